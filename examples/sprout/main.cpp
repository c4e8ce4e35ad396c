// A pure 3D game: gather eight drops of dew, and the garden's door lifts.
#include "garden.hpp"

ORRERY_GAME {
  return orrery::pure_game({.title = "Sprout", .demo = "demo.yaml"}, sprout::init, sprout::step,
                           sprout::view);
}
