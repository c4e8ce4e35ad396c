// The model: all that the game remembers. Add, remove or reorder fields while it runs.
#pragma once

#include <orrery/pure.hpp>

// In here, the game's names win over the engine's.
namespace game {
using namespace orrery;

struct Model {
  Vec3 ball;
  float climb = 0;  ///< metres a second
  pure::Vector<Vec3> coins;
  int score = 0;
};

Model init(const pure::Config& config);
Model step(Model model, const pure::Input& input, float dt);

}  // namespace game
