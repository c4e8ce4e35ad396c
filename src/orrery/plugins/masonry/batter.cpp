// Which stones a Blow loosens, and how it throws them.
#include <algorithm>

#include <orrery/core/random.hpp>
#include <orrery/plugins/bodies/bodies.hpp>
#include <orrery/plugins/masonry/detail/bake.hpp>

namespace orrery {
namespace {

/// The joules that a stone takes of a blow. Both are in the wall's own metres.
float energy_on(const Blow& blow, const WallStone& stone, float thickness) {
  const Vec2 size = stone.rect.size();
  const Vec2 nearest = lesser(greater(blow.point.xy(), stone.rect.min), stone.rect.max);
  const float apart = length(
      to_vec3(blow.point.xy() - nearest, greater(magnitude(blow.point.z) - thickness / 2, 0)));
  const float energy = lesser(blow.energy, 1e12F);
  if (blow.kind == Blow::Kind::blast)
    return energy * size.x * size.y / (4 * pi * (apart * apart + 0.3F)) *
           greater(1 - apart / blow.radius, 0);
  return blow.kind == Blow::Kind::strike ? 0.3F * energy * greater(1 - apart / 0.35F, 0)
         : apart < 0.03F                 ? 0.25F * energy
                                         : 0;
}

/// Its middle must be over what stands of the course below, give or take what mortar holds.
bool is_borne(std::span<const WallStone> stones, std::size_t number, const WallDamage& damage) {
  const WallStone& stone = stones[number];
  Vec2 span{1e9F, -1e9F};
  for (std::size_t end = number; end > 0 && stones[end - 1].course + 1 >= stone.course; --end) {
    const std::size_t i = end - 1;
    const Rect& bed = stones[i].rect;
    if (stones[i].course < stone.course && !damage.is_loose(i) && bed.min.x < stone.rect.max.x &&
        stone.rect.min.x < bed.max.x)
      span = {lesser(span.x, bed.min.x), greater(span.y, bed.max.x)};
  }
  const float hold = 0.08F * stone.rect.size().x;
  return stone.course == 0 ||
         (span.x - hold < stone.rect.center().x && stone.rect.center().x < span.y + hold);
}

}  // namespace

std::size_t batter(const StoneWall& wall, WallDamage& damage, const WallSite& site,
                   std::span<const Blow> blows, Time time) {
  const std::vector<WallStone> stones = stones_of(wall);
  if (damage.strain.size() != stones.size()) damage = {std::vector<float>(stones.size())};
  std::vector<Blow> own;
  for (Blow blow : blows) {
    blow.point -= site.at;
    if (blow.energy > 0 && length(blow.point) + length(blow.direction) < 1e6F &&
        (blow.kind != Blow::Kind::blast || blow.radius > 0))
      own.push_back(blow);
  }
  const float mortar = wall.substance.toughness / 20 * (1 - 0.7F * site.age);
  const WallFall& old = damage.fall;
  const float seconds = old.seconds_at(time);
  auto track = old.tracks.begin();
  std::vector<detail::LooseStone> loose;
  std::size_t loosened = 0;
  bool any_thrown = false;
  for (std::uint32_t i = 0; i < stones.size(); ++i) {
    const Rect& rect = stones[i].rect;
    const float mass = rect.size().x * rect.size().y * wall.size.z * wall.substance.density;
    detail::LooseStone stone{i, rect.size(), {to_vec3(rect.center())}};
    Random random = hash_random(wall.seed, time.tick, i);
    if (track != old.tracks.end() && track->stone == i) {
      constexpr float soon = 1 / WallFall::frames_per_second;
      const StonePose next = old.pose_of(*track, seconds + soon);
      stone.pose = old.pose_of(*track++, seconds);
      stone.velocity = (next.at - stone.pose.at) / soon;
      stone.spin = (next.angle - stone.pose.angle) / soon;
    } else {
      if (stones[i].lost_at <= site.age) continue;
      Vec3 struck;
      for (const Blow& blow : own) {
        const float energy = energy_on(blow, stones[i], wall.size.z);
        const float share = energy / (mortar * rect.size().x * wall.size.z);
        damage.strain[i] += share > 0.1F ? share : 0;
        struck += normalized(blow.direction) * lesser(square_root(2 * energy / mass), 4);
      }
      if (!damage.is_loose(i) && is_borne(stones, i, damage)) continue;
      damage.strain[i] = 1;
      ++loosened;
      // A wall sheds its stones to both sides, and more of them to the one that is seen.
      const float side = random.chance(0.8F) ? 1 : -1;
      stone.velocity =
          struck + Vec3{0, 0.6F, side * random.between(0.2F, 2.6F) * square_root(2 * wall.size.z)};
      stone.spin = random.between(-3, 3);
    }
    for (const Blow& blow : own) {
      if (blow.kind != Blow::Kind::blast) continue;
      const Vec3 thrown = blast_velocity(blow, stone.pose.at, rect.size().x * rect.size().y, mass);
      stone.velocity += thrown * Vec3{0.8F, 0.5F, 0.5F};
      any_thrown = any_thrown || length(thrown) > 1;
    }
    loose.push_back(stone);
  }
  if (loosened == 0 && !any_thrown) return 0;
  damage.fall = detail::bake_fall(wall, site, standing_runs(stones, damage, site.age), loose);
  damage.fall.began = time.tick;
  return loosened;
}

}  // namespace orrery
