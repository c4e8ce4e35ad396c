#include <orrery/plugins/relief/detail/paint_grains.hpp>

#include <orrery/core/jobs.hpp>
#include <orrery/core/noise.hpp>
#include <orrery/core/random.hpp>

namespace orrery::detail {
namespace {

/// Scattered points, `period` of them along each side.
struct Pebble {
  float nearest = 9;
  float second = 9;
  float own = 0;  ///< a number of the nearest, from -1 to 1
};

Pebble pebble_at(Vec2 place, int period) {
  const Vec2 at = place * static_cast<float>(period);
  Pebble found;
  for (int near = 0; near < 9; ++near) {
    const Int2 cell{static_cast<int>(at.x) + near % 3 - 1, static_cast<int>(at.y) + near / 3 - 1};
    Random random = hash_random((cell.x + period) % period, (cell.y + period) % period);
    const float away = length(to_vec2(cell) + random.within({{0.1F, 0.1F}, {0.9F, 0.9F}}) - at);
    found.second = lesser(found.second, greater(away, found.nearest));
    if (away < found.nearest) found = {away, found.second, random.between(-1, 1)};
  }
  return found;
}

/// How much lighter it is than its colour, and how much warmer.
Vec2 grain_at(Grain grain, Vec2 place) {
  const auto noise = [&](std::uint64_t key, int period, int layers) {
    return rough_noise(key * 16, place * static_cast<float>(period), layers, period, 0.6F);
  };
  switch (grain) {
    case Grain::meadow:
      return {-0.08F + 0.1F * noise(1, 6, 2) + 0.11F * noise(2, 48, 2), 0.16F * noise(3, 4, 3)};
    case Grain::woods: {
      const Pebble crown = pebble_at(place, 22);
      return {-0.1F - 0.32F * crown.nearest * crown.nearest + 0.06F * crown.own +
                  0.14F * noise(4, 48, 2),
              0.1F * crown.own + 0.1F * noise(5, 3, 2)};
    }
    case Grain::scrub: {
      const float bush = clamp(5 * noise(6, 20, 3) - 0.6F, 0, 1);
      return {0.04F + 0.14F * noise(7, 8, 3) - 0.24F * bush, 0.16F * noise(8, 5, 2) - 0.16F * bush};
    }
    case Grain::rock: {
      const float crack = greater(1 - 9 * magnitude(noise(9, 7, 3)), 0);
      return {0.05F + 0.24F * noise(10, 10, 4) - 0.24F * crack, 0.08F * noise(11, 3, 2)};
    }
    case Grain::sand:
      return {0.05F * noise(12, 5, 2) + 0.07F * noise(13, 80, 1), 0.03F * noise(14, 4, 1)};
    case Grain::paving: {
      const Pebble stone = pebble_at(place, 14);
      const float joint = clamp(1 - 7 * (stone.second - stone.nearest), 0, 1);
      return {0.06F + 0.08F * stone.own + 0.08F * noise(15, 40, 2) - 0.4F * joint,
              0.025F * stone.own};
    }
    default: return {};
  }
}

}  // namespace

Image grain_image(Grain grain, Color color) {
  constexpr int side = GroundImages::side;
  Image image({side, side});
  parallel_for(side, [&](std::size_t row) {
    const auto y = static_cast<int>(row);
    for (int x = 0; x < side; ++x) {
      const auto [lighter, warmer] = grain_at(grain, to_vec2({x, y}) / side);
      const auto channel = [gain = 1 + lighter](float own, float more) {
        return to_channel(own * gain * (1 + more));
      };
      image.at(x, y) = {channel(color.r, warmer), channel(color.g, warmer / 4),
                        channel(color.b, -warmer / 2)};
    }
  });
  return image;
}

}  // namespace orrery::detail
