// How an entity shows on a minimap. Give one to a kind: `kinds.add("tower", MinimapMark{red})`.
#pragma once

#include <cstdint>

#include <orrery/core/color.hpp>
#include <orrery/core/name.hpp>

namespace orrery {

enum class MarkShape : std::uint8_t {
  dot,
  square,
  diamond,
  arrow,  ///< points the way of the entity's Rotation
};

struct MinimapMark {
  Color color = colors::white;
  float size = 5;  ///< pixels across, on a map that is 200 pixels high
  MarkShape shape = MarkShape::dot;
  float z = 0;  ///< higher is on top
  Name image;   ///< drawn upright and tinted, in place of the shape
};

}  // namespace orrery
