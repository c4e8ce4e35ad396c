// Drawing of the objects that have no image: text, and shapes as the editor marks them.
#pragma once

#include <vector>

#include <orrery/assets/tiled/geometry.hpp>
#include <orrery/frame/canvas.hpp>

namespace orrery::tiled {

struct ShapeMark {
  std::vector<Vec2> points;  ///< in the world
  bool closed = false;
  bool marks_start = false;
  bool is_pin = false;
  Vec2 shadow;  ///< its offset in pixels of the screen
  Color color;
};

struct TextMark {
  Text text;
  Rect box;  ///< in the world
  float pixels_per_metre = 1;
};

ShapeMark shape_mark(const MapGeometry& geometry, const Layer& layer, const Object& object);
TextMark text_mark(const MapGeometry& geometry, const Layer& layer, const Object& object);

void draw_mark(Canvas& canvas, const ShapeMark& mark, Vec2 shift, float z);
void draw_mark(Canvas& canvas, const TextMark& mark, Vec2 shift, float z);

}  // namespace orrery::tiled
