// A pure 3D game in which eight drops of dew lift a garden's door.
#include "garden.hpp"

ORRERY_GAME {
  return orrery::pure_game({.title = "Sprout", .demo = "demo.yaml"}, sprout::init, sprout::step,
                           sprout::view);
}
