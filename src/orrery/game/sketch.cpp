#include <orrery/game/sketch.hpp>

namespace orrery {

void Sketch::add(SketchMark::Shape shape, Vec3 from, Vec3 to, Color color,
                 std::string_view words) const {
  detail::forbid_in_parallel("a Sketch");
  if (book_->open) book_->marks.push_back({shape, from, to, color, std::string(words)});
}

void Sketch::line(Point from, Point to, Color color) const {
  add(SketchMark::Shape::line, from, to, color);
}

void Sketch::arrow(Point from, Point to, Color color) const {
  add(SketchMark::Shape::arrow, from, to, color);
}

void Sketch::circle(Point center, float radius, Color color) const {
  add(SketchMark::Shape::circle, center, center + Vec3{radius, 0, 0}, color);
}

void Sketch::box(const Rect& area, Color color) const {
  for (const Vec2 corner : {Vec2{area.min.x, area.max.y}, Vec2{area.max.x, area.min.y}}) {
    line(area.min, corner, color);
    line(corner, area.max, color);
  }
}

void Sketch::text(Point at, std::string_view words, Color color) const {
  add(SketchMark::Shape::text, at, at, color, words);
}

}  // namespace orrery
