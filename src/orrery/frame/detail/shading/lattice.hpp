// lattice.glsl, for C++.
#pragma once

#include <orrery/frame/detail/shading/dialect.hpp>
#include <orrery/frame/relief.hpp>

namespace orrery::shading {

#include <orrery/frame/detail/shading/outdoors.glsl>

struct Lattice : Dialect {
  Lattice() = default;
  explicit Lattice(const Landscape& land)
      : lattice{land.origin,
                to_vec2(land.count),
                land.spacing,
                1 / land.spacing,
                land.beyond == Beyond::mirrored ? 1.0F : 0.0F,
                0},
        heights(land.heights.data()) {}

  LatticeShape lattice{};
  const float* heights = nullptr;

#include <orrery/frame/detail/shading/lattice.glsl>
};

}  // namespace orrery::shading
