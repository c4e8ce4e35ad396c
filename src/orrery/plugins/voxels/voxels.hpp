// Voxels: makes each VoxelModel a rigid body and Fuel, breaks it under Blows, and takes away what
// has burnt. Parts that come off are entities of their own, and crumbs are Debris.
#pragma once

#include <orrery/contracts/time.hpp>
#include <orrery/plugins/bodies/bodies.hpp>
#include <orrery/plugins/voxels/model.hpp>

namespace orrery {

/// Running state. Remove it after changing the model, and the body and the Fuel are made anew.
struct VoxelState {
  float strain = 0;   ///< at 1 it cracks right through
  float tipping = 0;  ///< from 1 to 0, while a flat thing lies down in the water
};

/// A voxel that has come off alone, or a flake of ash. It meets only the ground and the water.
struct Crumb {
  Vec3 at;
  Vec3 velocity;
  Color color;
  Tick until = 0;
};

/// A resource. Each voxel that there ever was is in a model, or is counted here.
struct Debris {
  static constexpr std::size_t most_crumbs = 2000;  ///< then the oldest goes

  std::vector<Crumb> crumbs;
  std::uint64_t crumbled = 0;
  std::uint64_t burnt = 0;
};

// Moments.

/// A Blow has dented it, or has knocked voxels out.
struct Chipped {
  Entity entity;
  Entity other;  ///< who dealt it
  Vec3 point;
  std::uint32_t lost = 0;
};

struct PieceCameOff {
  Entity entity;
  Entity other;  ///< the piece, which is alive from the end of the phase
};

/// Nothing is left of it, and it is despawned at the end of the phase.
struct CrumbledAway {
  Entity entity;
};

class Voxels : public Plugin {
 public:
  /// A part of fewer voxels crumbles.
  static constexpr std::size_t least_piece = 6;

  explicit Voxels(Bodies& /*needed*/) {}
  void install(Setup& setup) override;
};

}  // namespace orrery
