// Draws each entity that has a Position, and a MeshLook or a LampLook.
#pragma once

#include <orrery/game/scenes.hpp>
#include <orrery/plugins/looks/appearance.hpp>
#include <orrery/plugins/meshes/mesh_look.hpp>

namespace orrery {

/// For the `scenes` section, after the camera's painter. It loads the asset folder "meshes". If the
/// World has a Lighting resource, that lights them, with the Sun of the first entity that has one.
/// Under a sky, which is painted first, that does.
ScenesPart mesh_painter();

/// A function for Looks, `Looks({.upright = true}).each(take_light)`. A sprite whose entity has a
/// Shading is then lit and shadowed as a mesh is, and each of its pixels is solid or clear.
void take_light(Appearance& appearance, Painting& painting, Entity entity, const Shading& shading);

/// Of the first entity that has one.
std::optional<Sun> sun_of(const World& world);

}  // namespace orrery
