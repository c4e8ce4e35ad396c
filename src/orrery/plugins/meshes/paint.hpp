// Draws each entity that has a Position, and a MeshLook or a LampLook.
#pragma once

#include <orrery/game/scenes.hpp>
#include <orrery/plugins/meshes/mesh_look.hpp>

namespace orrery {

/// For the `scenes` section, after the camera's painter. It loads the asset folder "meshes". If the
/// World has a Lighting resource, that lights them.
Result<> paint_meshes(Scenes& scenes);

}  // namespace orrery
