#include <orrery/plugins/bodies/detail/heap.hpp>

#include <bit>

#include <orrery/core/random.hpp>
#include <orrery/core/trace.hpp>
#include <orrery/plugins/space/detail/pieces.hpp>

namespace orrery::detail::bodies {
namespace {

float half_width_of(const Placed& piece) {
  float least = piece.count < 3 ? 0 : 1e30F;
  for (const Corner& side : piece.all()) {
    float width = 0;
    for (const Corner& other : piece.all())
      width = greater(width, dot(side.out, side.at - other.at));
    least = lesser(least, width);
  }
  return least / 2 + piece.radius;
}

}  // namespace

void Heap::clear() {
  figures.assign(1, {.layers = Layers::tiles, .hits = Layers::all, .core = 1e9F});
  movers.assign(1, {});
  pieces_.clear();
  own_.clear();
  roomy_.clear();
}

std::uint32_t Heap::add(Entity entity, const RigidBody& body) {
  const PlaneFigures plane = figures_of(body.outline);
  const float mass = body.mass > 0 ? body.mass : plane.area * body.depth * body.density;
  const float inertia = mass * (body.gyration > 0 ? body.gyration : plane.gyration);
  const bool moves = !body.fixed && mass > 0;
  Figure figure{.entity = entity,
                .may_sleep = body.may_sleep,
                .quiet = body.quiet,
                .lightness = moves ? 1 / mass : 0,
                .turning = moves && !body.upright && inertia > 1e-20F ? 1 / inertia : 0,
                .grip = square_root(body.friction),
                .restitution = body.restitution,
                .half_depth = body.depth / 2,
                .layers = body.layers,
                .hits = body.hits,
                .first_piece = static_cast<std::uint32_t>(pieces_.size()),
                .pieces = static_cast<std::uint32_t>(body.outline.size()),
                .core = 1e9F,
                .balance = body.balance.value_or(plane.centroid),
                .area = plane.area,
                .volume = body.volume > 0 ? body.volume : plane.area * body.depth,
                .rolling = body.rolling,
                .pull_scale = body.pull_scale,
                .drag = body.drag};
  for (const Convex& convex : body.outline) {
    Corners room;
    const Placed own = bodies::place(convex, -figure.balance, {1, 0}, room);
    pieces_.push_back({static_cast<std::uint32_t>(own_.size()), own.count, own.radius});
    own_.insert(own_.end(), own.all().begin(), own.all().end());
    figure.core = lesser(figure.core, half_width_of(own));
    for (const Corner& corner : own.all()) figure.swing = greater(figure.swing, length(corner.at));
  }
  const auto bits = [](float x) { return std::bit_cast<std::uint32_t>(x + 0.0F); };
  figure.stamp = static_cast<std::uint32_t>(
      hash_random(bits(figure.lightness), bits(figure.grip), bits(figure.pull_scale),
                  bits(figure.balance.x), bits(figure.balance.y))
          .state);
  figures.push_back(figure);
  movers.emplace_back();
  return static_cast<std::uint32_t>(figures.size() - 1);
}

void Heap::place() {
  const ProfileZone zone("bodies.place");
  threaded_ = figures.size() >= 1024 && available_threads() > 1;
  placed_.resize(own_.size());
  boxes_.resize(figures.size());
  in_pieces(figures.size(), 1024, threaded_,
            [&](std::size_t, std::uint32_t begin, std::uint32_t end) {
              for (std::uint32_t slot = begin; slot < end; ++slot) {
                const Vec2 center = movers[slot].center;
                const Vec2 turn = movers[slot].turn;
                Rect all{center, center};
                for (const Piece& one :
                     std::span(pieces_).subspan(figures[slot].first_piece, figures[slot].pieces)) {
                  for (std::uint32_t i = one.first; i < one.first + one.count; ++i) {
                    const Vec2 at = center + turned(own_[i].at, turn);
                    placed_[i] = {at, turned(own_[i].out, turn)};
                    all = all.joined(Rect{at, at}.grown({one.radius, one.radius}));
                  }
                }
                boxes_[slot] = all;
              }
            });
}

void Heap::step(const BodySettings& settings, const Scenery& scenery, float dt,
                const BodyMemory& old) {
  settings_ = settings;
  dt_ = dt;
  figures[scenery_slot].grip = square_root(settings.ground_friction);
  for (Mover& mover : movers) {
    if (mover.z_speed != 0 && scenery.ground != nullptr)
      mover.z_speed = scenery.ground->kept_within(mover.z, mover.z_speed, dt);
  }
  recall_joints(old.joints);
  sweep();
  find_pairs();
  find_links(scenery, old.grips);
  settle(scenery);
  number_bodies();
  colour_links();
  fill_blocks();
  run_substeps();
  read_blocks();
  bounce();
  stop_the_struck();
  move();
}

void Heap::remember(BodyMemory& memory) const {
  const ProfileZone zone("bodies.remember");
  std::size_t count = 0;
  for (const std::vector<Link>& run : links_) count += run.size();
  make_room(memory.grips, count);
  memory.grips.resize(count);
  in_pieces(links_.size(), 1, threaded_, [&](std::size_t run, std::uint32_t, std::uint32_t) {
    std::size_t next = 0;
    for (std::size_t earlier = 0; earlier < run; ++earlier) next += links_[earlier].size();
    for (const Link& link : links_[run]) {
      // Field by field, since a copy of a whole one would wait for its parts to be stored.
      Grip& grip = memory.grips[next++];
      prefetch_beyond(link);
      prefetch_beyond(grip);
      const Figure& a = figures[link.a];
      const Figure& b = figures[link.b];
      grip.a = a.entity;
      grip.b = b.entity;
      grip.piece_a = link.piece_a;
      grip.piece_b = link.piece_b;
      for (std::size_t i = 0; i < 2; ++i) {
        grip.ids[i] = link.points[i].id;
        grip.push[i] = link.points[i].push;
        grip.rub[i] = link.points[i].rub;
      }
      grip.normal = link.normal;
      grip.touching = link.touching;
      grip.told = link.touching && !a.quiet && !b.quiet;
    }
  });
  memory.joints.clear();
  for (const Tie& tie : ties) memory.joints.push_back(tie.load);
}

float Heap::closing_speed(const Link& link, const Link::Point& point) const {
  const Twist& a = movers[link.a].before;
  const Twist& b = movers[link.b].before;
  const float at_first = dot(Vec2{a.x - b.x, a.y - b.y}, link.normal) +
                         a.angle * cross(point.arm_a, link.normal) -
                         b.angle * cross(point.arm_b, link.normal);
  const Twist& of_a = movers[link.a].acceleration;
  const Twist& of_b = movers[link.b].acceleration;
  // With what it gains across the gap. Only one that falls on what does not can gain anything.
  const float gain = 2 * dot(Vec2{of_a.x - of_b.x, of_a.y - of_b.y}, link.normal) * point.gap;
  return at_first > 0 ? square_root(greater(at_first * at_first + gain, 0)) : 0;
}

}  // namespace orrery::detail::bodies
