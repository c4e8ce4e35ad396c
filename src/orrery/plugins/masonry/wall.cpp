#include <orrery/plugins/masonry/wall.hpp>

#include <algorithm>

#include <orrery/core/noise.hpp>
#include <orrery/core/random.hpp>

namespace orrery {

Result<> StoneWall::check() const {
  if (!(stone.x >= 0.05F && stone.y >= 0.05F && size.x >= stone.x && size.y >= stone.y &&
        size.z >= 0.05F && length(size) < 1000))
    return Error{ErrorCode::malformed,
                 "a StoneWall needs a `stone` of at least 0.05 metres each way, and a `size` that "
                 "holds one and is under 1,000."};
  if (size.x / stone.x * size.y / stone.y > most_stones)
    return Error{ErrorCode::too_large,
                 "a StoneWall has at most 4,000 stones. Raise its `stone`, or make it two walls."};
  if (!(lifespan > 0 && built > -1e7 && built < 1e7))
    return Error{ErrorCode::malformed,
                 "a StoneWall needs a `lifespan` above 0, and a year in which it was `built`."};
  return substance.check();
}

std::vector<WallStone> stones_of(const StoneWall& wall) {
  const auto nearest = [](float x) { return (static_cast<int>(2 * x) + 1) / 2; };
  const int courses = nearest(wall.size.y / wall.stone.y);
  const int columns = nearest(wall.size.x / wall.stone.x);
  const auto level = [&](int course) {
    const float off =
        course % courses == 0 ? 0 : hash_random(wall.seed, course).between(-0.14F, 0.14F);
    return wall.size.y * (static_cast<float>(course) + off) / static_cast<float>(courses);
  };
  std::vector<WallStone> stones;
  std::size_t below = 0;
  for (int course = 0; course < courses; ++course) {
    const std::size_t first = stones.size();
    const auto joint = [&](int column) {
      const float place = static_cast<float>(column) - 0.5F * static_cast<float>(course % 2);
      const float off = hash_random(wall.seed, course, column).between(-0.2F, 0.2F);
      return wall.size.x * (column == 0 ? -0.5F
                            : column == columns + course % 2
                                ? 0.5F
                                : (place + off) / static_cast<float>(columns) - 0.5F);
    };
    for (int column = 0; column < columns + course % 2; ++column) {
      WallStone stone{{{joint(column), level(course)}, {joint(column + 1), level(course + 1)}},
                      course};
      const float under = 1 - stone.rect.center().y / wall.size.y;
      if (course > 0)
        stone.lost_at =
            0.06F + under * (0.9F + 0.6F * smooth_noise(wall.seed, stone.rect.center().x / 1.7F)) +
            0.1F * hash_random(wall.seed, stones.size()).unit();
      for (const WallStone& bed : std::span(stones).subspan(below, first - below)) {
        if (bed.rect.min.x < stone.rect.max.x && stone.rect.min.x < bed.rect.max.x)
          stone.lost_at = lesser(stone.lost_at, bed.lost_at);
      }
      stones.push_back(stone);
    }
    below = first;
  }
  return stones;
}

StonePose WallFall::pose_of(const Track& track, float seconds) const {
  if (track.count == 0 || std::size_t{track.first} + track.count > poses.size()) return {};
  const float frame =
      clamp_number(seconds * frames_per_second, 0, static_cast<float>(track.count - 1));
  const auto whole = static_cast<std::uint32_t>(frame);
  const StonePose& from = poses[track.first + whole];
  const StonePose& to = poses[track.first + std::min(whole + 1, track.count - 1)];
  const float share = frame - static_cast<float>(whole);
  return {mix(from.at, to.at, share), mix(from.angle, to.angle, share)};
}

std::vector<Rect> standing_runs(std::span<const WallStone> stones, const WallDamage& damage,
                                float age) {
  std::vector<Rect> runs;
  for (std::size_t i = 0; i < stones.size(); ++i) {
    if (damage.is_loose(i) || stones[i].lost_at <= age) continue;
    const Rect& rect = stones[i].rect;
    if (!runs.empty() && runs.back().max == Vec2{rect.min.x, rect.max.y}) {
      runs.back().max = rect.max;
    } else {
      runs.push_back(rect);
    }
  }
  return runs;
}

}  // namespace orrery
