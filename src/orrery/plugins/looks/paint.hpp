// Painters for what most games need: a sprite for each Look, and a camera that follows.
#pragma once

#include <orrery/plugins/looks/paint_looks.hpp>

namespace orrery {

struct Following {
  float height = 10;  ///< metres in view
  /// Seconds in which the camera closes about two thirds of the gap; 0 holds it fast.
  float lag = 0.15F;
  Vec2 offset;               ///< from the entity to the middle of the picture
  bool within_space = true;  ///< never look past an edge that does not wrap
};

/// Moves the view's camera towards an entity, and sets the frame's. It cuts to one that has been
/// teleported, and stays put while there is none.
void follow_entity(Painting& painting, Entity entity, const Following& how = {});

/// A painter that follows the first entity with a Marker: `.scenes(follow<Hero>(), paint_looks)`.
template <class Marker>
Painter follow(Following how = {}) {
  return [how](Painting& painting) {
    Entity first;
    painting.current.query<With<Marker>, With<Position>>().each_batch([&](const Batch& batch) {
      if (!first) first = batch.entities[0];
    });
    follow_entity(painting, first, how);
  };
}

}  // namespace orrery
