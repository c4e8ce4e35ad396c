#include <orrery/plugins/masonry/detail/bake.hpp>

#include <orrery/core/trace.hpp>
#include <orrery/plugins/bodies/detail/heap.hpp>

namespace orrery::detail {
namespace {

using bodies::Heap;

/// The site's ground, from the wall's Position.
class GroundAtWall final : public Ground {
 public:
  explicit GroundAtWall(const WallSite& site)
      : site_(site), is_level_(site.ground.side_step() == 0 || site.ground.is_bare()) {}

  [[nodiscard]] float side_step() const override {
    return is_level_ ? 64 : greater(site_.ground.side_step(), 0.5F);
  }
  [[nodiscard]] float side_height(Vec2 point) const override {
    return is_level_ ? 0
                     : site_.ground.side_height(point + Vec2{site_.at.x, site_.at.z}) - site_.at.y;
  }

  [[nodiscard]] Vec2 depths() const override {
    return site_.ground.depths() - Vec2{site_.at.z, site_.at.z};
  }
  [[nodiscard]] float top() const { return is_level_ ? 0 : 1e30F; }

 private:
  const WallSite& site_;
  bool is_level_;
};

class FallBaker {
 public:
  FallBaker(const StoneWall& wall, const WallSite& site, std::span<const Rect> standing,
            std::span<const LooseStone> loose)
      : ground_(site), pull_(site.pull), loose_(loose), ways_(loose.size()), still_(loose.size()) {
    // Thinner than they are, so that they slip off each other in depth as real ones would topple.
    RigidBody body{.density = wall.substance.density,
                   .friction = 0.7F * wall.substance.friction,
                   .depth = wall.size.z * 0.6F};
    const auto add = [&](Vec2 size) -> bodies::Mover& {
      body.outline = {Convex::box(size)};
      return heap_.movers[heap_.add({static_cast<std::uint32_t>(heap_.figures.size()), 1}, body)];
    };
    for (std::size_t i = 0; i < loose.size(); ++i) {
      const LooseStone& stone = loose[i];
      add(stone.size * Vec2{0.9F, 0.97F}) = {stone.pose.at.xy(),  direction(stone.pose.angle),
                                             stone.velocity.xy(), stone.spin,
                                             stone.pose.at.z,     stone.velocity.z};
      ways_[i] = {stone.pose};
    }
    body.fixed = true;
    for (const Rect& run : standing) add(run.size()).center = run.center();
  }

  /// False once all lie still.
  bool step(WallFall& fall) {
    fall.lasts += dt;
    for (bodies::Mover& mover : heap_.movers) mover.acceleration = {pull_.x, pull_.y};
    heap_.place();
    heap_.step({.substeps = 3, .max_push = 1.5F, .sleep = false},
               {.ground = &ground_, .top = ground_.top()}, dt, memory_);
    heap_.remember(memory_);
    find_supports();
    bool any_moves = false;
    for (std::size_t i = 0; i < loose_.size(); ++i) {
      bodies::Figure& figure = heap_.figures[i + 1];
      bodies::Mover& mover = heap_.movers[i + 1];
      if (figure.lightness == 0) continue;
      // Until it is clear of the wall, only the ground slows it in depth.
      if (fall.lasts < 0.6F && mover.center.y > 2 * figure.swing)
        mover.z_speed = loose_[i].velocity.z;
      ways_[i].push_back({to_vec3(mover.center, mover.z), ways_[i].back().angle + mover.way.angle});
      const float jolt = length(mover.velocity - Vec2{mover.before.x, mover.before.y});
      if (jolt > 3)
        fall.thuds.push_back(
            {fall.lasts, ways_[i].back().at, jolt * jolt / (4 * figure.lightness)});
      // The later it is, the less it has to slow down, so that the last few do not go on rocking.
      const float speed =
          length(mover.velocity) + magnitude(mover.z_speed) + magnitude(mover.spin) * figure.swing;
      still_[i] = speed < 0.12F * (1 + fall.lasts) ? still_[i] + 1 : 0;
      // One that is wedged has no such bed, and waits longer.
      if (still_[i] < (supports_[i + 1] == firm ? 2 : 10)) {
        any_moves = true;
        continue;
      }
      figure.lightness = figure.turning = mover.spin = mover.z_speed = 0;
      mover.velocity = {};
    }
    return any_moves;
  }

  void record(WallFall& fall) const {
    for (std::size_t i = 0; i < loose_.size(); ++i) {
      fall.tracks.push_back({loose_[i].stone, static_cast<std::uint32_t>(fall.poses.size()),
                             static_cast<std::uint32_t>(ways_[i].size())});
      fall.poses.insert(fall.poses.end(), ways_[i].begin(), ways_[i].end());
    }
  }

 private:
  static constexpr float dt = 1 / WallFall::frames_per_second;
  static constexpr std::uint8_t firm = 1;
  static constexpr std::uint8_t shifting = 2;

  /// A stone that lies only on what is fixed may be fixed too, and then costs nothing.
  void find_supports() {
    supports_.assign(heap_.figures.size(), 0);
    for (const std::vector<bodies::Link>& run : heap_.links()) {
      for (const bodies::Link& link : run) {
        if (!link.touching || magnitude(link.normal.y) < 0.5F) continue;
        const auto [upper, lower] =
            link.normal.y < 0 ? std::pair(link.a, link.b) : std::pair(link.b, link.a);
        supports_[upper] |= heap_.figures[lower].lightness == 0 ? firm : shifting;
      }
    }
  }

  GroundAtWall ground_;
  Vec2 pull_;
  std::span<const LooseStone> loose_;
  Heap heap_;
  bodies::BodyMemory memory_;
  std::vector<std::vector<StonePose>> ways_;
  std::vector<int> still_;
  std::vector<std::uint8_t> supports_;
};

}  // namespace

WallFall bake_fall(const StoneWall& wall, const WallSite& site, std::span<const Rect> standing,
                   std::span<const LooseStone> loose) {
  constexpr float longest = 12;  // seconds
  const ProfileZone zone("masonry.bake");
  FallBaker baker(wall, site, standing, loose);
  WallFall fall;
  while (baker.step(fall) && fall.lasts < longest) {
  }
  baker.record(fall);
  return fall;
}

}  // namespace orrery::detail
