// The systems of Shots, and what lies in the way of a shot or a blast.
#pragma once

#include <orrery/contracts/ground.hpp>
#include <orrery/plugins/shots/shots.hpp>
#include <orrery/plugins/tiles/terrain.hpp>

namespace orrery::detail {

/// The first of the Ground and the solid tiles.
std::optional<GroundHit> scenery_hit(const Ground& ground, const TileQuery& terrain, Vec3 from,
                                     Vec3 to, Overlooked things);

System launching_system();
/// It must run before anything moves the colliders.
System collider_system();
System flight_system();

}  // namespace orrery::detail
