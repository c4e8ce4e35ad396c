// The example's state, and what its simulation and its picture share.
#pragma once

#include <orrery/game/scenes.hpp>
#include <orrery/plugins/animation/figures.hpp>
#include <orrery/plugins/particles/style.hpp>

namespace garden {
using namespace orrery;

inline constexpr float texels_per_metre = 16;

struct Gnome {};
struct Cat {};

struct Sunflower {
  static constexpr int stages = 5;
  static constexpr int strokes_per_stage = 2;
  int water = 0;  ///< strokes of the pump
};

struct Butterfly {
  Vec2 home;
  float phase = 0;
};

void define_figures(Figures& figures);
void define_particles(ParticleStyles& styles);
Result<> add_garden(Scenes& scenes);

}  // namespace garden
