// Debug drawing from a system: `void steer(Sketch sketch, ...) { sketch.arrow(from, to); }`
// The workbench shows the marks of the tick that is on show. They are no part of the state, and
// nothing is kept while it is closed.
#pragma once

#include <string>
#include <vector>

#include <orrery/core/color.hpp>
#include <orrery/core/vector.hpp>
#include <orrery/ecs/parameters.hpp>

namespace orrery {

struct SketchMark {
  enum class Shape : std::uint8_t { line, arrow, circle, text };

  Shape shape = Shape::line;
  Vec3 from;
  Vec3 to;  ///< of a circle, a point on it
  Color color;
  std::string text;
};

namespace detail {
struct Sketchbook {
  bool open = false;
  std::vector<SketchMark> marks;
};
}  // namespace detail

/// Systems that take one run in turn. It cannot be used in a parallel loop.
class Sketch {
 public:
  static constexpr Color usual = rgb(0xffe14d);

  /// A Vec2 is on the ground.
  struct Point : Vec3 {
    Point(Vec3 point) : Vec3(point) {}
    Point(Vec2 point) : Vec3(to_vec3(point)) {}
    Point(float across, float along, float up = 0) : Vec3{across, along, up} {}
  };

  explicit Sketch(detail::Sketchbook& book) : book_(&book) {}

  void line(Point from, Point to, Color color = usual) const;
  void arrow(Point from, Point to, Color color = usual) const;
  /// These two lie level.
  void circle(Point center, float radius, Color color = usual) const;
  void box(const Rect& area, Color color = usual) const;
  void text(Point at, std::string_view words, Color color = usual) const;

  class Source {
   public:
    explicit Source(Access& access) : book_(access) {}
    [[nodiscard]] Sketch make(const SystemRun& run) const { return Sketch(*book_.make(run)); }

   private:
    Service<detail::Sketchbook>::Source book_;
  };

 private:
  void add(SketchMark::Shape shape, Vec3 from, Vec3 to, Color color,
           std::string_view words = {}) const;

  detail::Sketchbook* book_;
};

}  // namespace orrery
