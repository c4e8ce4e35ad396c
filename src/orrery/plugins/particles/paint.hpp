// Draws the particles of all Sprays.
#pragma once

#include <orrery/game/scenes.hpp>
#include <orrery/plugins/looks/paint_placing.hpp>
#include <orrery/plugins/particles/particles.hpp>

namespace orrery {

/// A part of the `scenes` section, with the definition that the Particles plugin has:
/// `.scenes(paint_looks, particle_painter(styles))`.
/// `staging` is that of the Looks among which they are to be sorted.
ScenesPart particle_painter(ParticleStyles::Definition styles, Staging staging = {});

}  // namespace orrery
