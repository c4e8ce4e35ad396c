// Look: the sprite that an entity is drawn as. To draw them, see paint.hpp.
#pragma once

#include <orrery/frame/sprite.hpp>

namespace orrery {

/// Drawn at the entity's Position, turned by its Rotation. The Position's Z is the depth.
struct Look {
  Name image;  ///< in the atlas; empty for a plain rectangle
  Vec2 size{1, 1};
  Color tint = colors::white;
  Vec2 pivot = pivots::center;  ///< the point of the picture that lies on the Position
  Flip flip = Flip::none;
};

}  // namespace orrery
