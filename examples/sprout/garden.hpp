// Sprout's model, and the three functions that make the game.
#pragma once

#include <orrery/pure.hpp>

namespace sprout {

using orrery::Vec2;
namespace pure = orrery::pure;

inline constexpr float garden_radius = 8.5F;  ///< metres from the middle to the wall
inline constexpr float ring_radius = 5.5F;
inline constexpr int drop_count = 8;

struct Drop {
  Vec2 place;
  float spin = 0;
  bool taken = false;
  float taken_for = 0;  ///< seconds
};

struct Model {
  struct Sprout {
    Vec2 place;
    Vec2 velocity;
    float heading = -orrery::pi / 2;
    float stride = 0;  ///< metres walked
  };
  struct Meshes {
    pure::MeshId sprout;
    pure::MeshId drop;
    pure::MeshId door;
    pure::MeshId garden;
  };

  Sprout sprout;
  pure::Vector<Drop> drops;
  int score = 0;
  float door = 0;  ///< from 0, shut, to 1, open
  bool outside = false;
  Vec2 camera;
  double seconds = 0;
  Meshes meshes;
};

Model init(const pure::Config& config);
Model step(Model model, const pure::Input& input, float dt);
pure::Scene view(const Model& model);

}  // namespace sprout
