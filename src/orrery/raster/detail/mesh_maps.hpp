// Reading a surface's maps as a GPU's sampler does: between texels, and between two levels.
#pragma once

#include <orrery/frame/mesh_shelf.hpp>
#include <orrery/raster/detail/lanes.hpp>

namespace orrery::detail {

/// Four places in a map, and how they change from one pixel to the next.
struct MapPlaces {
  Lanes u;
  Lanes v;
  Lanes u_across;
  Lanes v_across;
  Lanes u_down;
  Lanes v_down;
};

struct MapColors {
  Lanes3 rgb;  ///< linear
  Lanes alpha;
};

// These two give red, green, blue and alpha in the four lanes. Level 0 is the largest.
Lanes read_mipmaps(const Mipmaps& picture, const SurfaceMap& map, Vec2 uv, float level);
/// Quicker, for a square that repeats and whose side is a power of two.
Lanes read_tiling(const Mipmaps& picture, Vec2 uv, float level);

/// Only the first `count` lanes are read.
MapColors read_map(const ReadyMesh& mesh, const SurfaceMap& map, const MapPlaces& places,
                   int count);

}  // namespace orrery::detail
