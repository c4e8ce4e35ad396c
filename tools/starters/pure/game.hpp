// The model: all that the game remembers. Add, remove or reorder fields while it runs.
#pragma once

#include <orrery/pure.hpp>

struct Model {
  orrery::Vec3 ball;
  float climb = 0;  ///< metres a second
  orrery::pure::Vector<orrery::Vec3> coins;
  int score = 0;
};

Model init(const orrery::pure::Config& config);
Model step(Model model, const orrery::pure::Input& input, float dt);
