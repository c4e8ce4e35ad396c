// Every kind of random draw.
#include <numeric>

#include <orrery/core/random.hpp>

#include "portability/scene.hpp"

namespace portability::random_scene {
using namespace orrery;

struct Draws {
  float between;
  bool chance;
  std::uint64_t below;
  int integer;
  float normal;
  Vec2 direction;
  Vec2 in_disc;
  Vec3 within;
  std::uint64_t keyed;
};

const Scene scene("random", [](Trail& trail) {
  Random random = Random{7}.fork("draws");
  std::vector<int> cards(52);
  std::iota(cards.begin(), cards.end(), 0);
  for (int i = 0; i < 4000; ++i) {
    // Braces, unlike a call's parentheses, fix the order.
    const Draws draws{random.between(-3.7F, 11.1F),
                      random.chance(0.3F),
                      random.below(0xc000000000000000),
                      random.integer(-2'000'000'000, 2'000'000'000),
                      random.normal(0.1F, 1.7F),
                      random.direction(),
                      random.in_disc(2.3F),
                      random.within_bounds({{-1.1F, 0, 5}, {1.3F, 0.7F, 900}}),
                      hash_random(-i, std::int8_t{-3}, Tick{1} << 40).bits()};
    trail.mark_value(draws);
    if (draws.chance) trail.count("chances");
    if (draws.normal > 3.5F) trail.count("far draws");
    if (i % 40 != 0) continue;
    random.shuffle(std::span(cards));
    trail.mark_value(cards);
  }
  trail.require({{"chances", 1000}, {"far draws", 50}});
});

}  // namespace portability::random_scene
