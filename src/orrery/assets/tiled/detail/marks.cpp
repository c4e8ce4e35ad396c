#include <orrery/assets/tiled/detail/marks.hpp>

#include <algorithm>
#include <array>

#include <orrery/assets/tiled/detail/layout.hpp>

namespace orrery::tiled {
namespace {

// Measured in tmxrasterizer's pictures, in pixels.
constexpr float stroke_width = 2;
constexpr float dot_radius = 4;
constexpr float pin_radius = 10;
constexpr float pin_height = 20;
constexpr float empty_shape_side = 20;
constexpr float fill_opacity = 50.0F / 255;
constexpr Color usual_outline = rgb(0xa0a0a4);

/// Fills any polygon by the even-odd rule, as a band of trapezoids between each two heights.
void fill_polygon(Canvas& canvas, std::span<const Vec2> points, Color color, float z) {
  // The work grows with the square of the corners.
  constexpr std::size_t most_corners = 1000;
  if (points.size() > most_corners) return;
  std::vector<float> heights;
  for (const Vec2 point : points) heights.push_back(point.y);
  std::ranges::sort(heights);
  std::vector<std::array<float, 3>> edges;  // x at the band's middle, bottom and top
  for (std::size_t band = 1; band < heights.size(); ++band) {
    const float low = heights[band - 1];
    const float high = heights[band];
    if (low == high) continue;
    edges.clear();
    for (std::size_t index = 0; index < points.size(); ++index) {
      const Vec2 a = points[index];
      const Vec2 b = points[(index + 1) % points.size()];
      if (lesser(a.y, b.y) > low || greater(a.y, b.y) < high) continue;
      const auto x_at = [&](float y) { return mix(a.x, b.x, (y - a.y) / (b.y - a.y)); };
      edges.push_back({x_at((low + high) / 2), x_at(low), x_at(high)});
    }
    std::ranges::sort(edges);
    for (std::size_t index = 1; index < edges.size(); index += 2) {
      const auto& left = edges[index - 1];
      const auto& right = edges[index];
      const std::array<Vec2, 4> corners{
          {{left[1], low}, {right[1], low}, {right[2], high}, {left[2], high}}};
      canvas.polygon(corners, color, z);
    }
  }
}

std::vector<Vec2> pin_points(Vec2 tip, float pixel) {
  constexpr int steps = 24;
  std::vector<Vec2> points{tip};
  for (int step = 0; step <= steps; ++step) {
    const float angle = degrees(mix(-28, 208, static_cast<float>(step) / steps));
    points.push_back(tip + (Vec2{0, pin_height} + direction(angle) * pin_radius) * pixel);
  }
  return points;
}

/// The longest run of whole words at the start of a paragraph that fits, and at least one word.
std::string_view first_line(const Canvas& canvas, std::string_view paragraph,
                            const TextStyle& style, float width) {
  std::size_t end = paragraph.find(' ');
  while (end != std::string_view::npos) {
    const std::size_t next = paragraph.find(' ', end + 1);
    if (canvas.text_size(paragraph.substr(0, next), style).x > width) break;
    end = next;
  }
  return paragraph.substr(0, end);
}

}  // namespace

ShapeMark shape_mark(const MapGeometry& geometry, const Layer& layer, const Object& object) {
  const bool has_points = object.shape == Shape::polygon || object.shape == Shape::polyline;
  ShapeMark mark{.closed = object.shape != Shape::polyline,
                 .marks_start = has_points,
                 .is_pin = object.shape == Shape::point,
                 .shadow = {geometry.map().orientation == Orientation::isometric ? 0.0F : 1.0F, -1},
                 .color = object.color.value_or(layer.color.value_or(usual_outline))
                              .faded(layer.opacity * object.opacity)};
  Object shown = object;
  if (!has_points && !mark.is_pin && object.size == Vec2{}) {
    shown.size = {empty_shape_side, empty_shape_side};
    shown.position -= shown.size / 2;
  }
  mark.points = pixel_outline(geometry.map(), shown);
  for (Vec2& point : mark.points) point = geometry.to_world(point + layer.offset);
  return mark;
}

TextMark text_mark(const MapGeometry& geometry, const Layer& layer, const Object& object) {
  // The built-in font cannot turn, so turned text stands upright about the same centre.
  const Vec2 center = geometry.outline(layer, object).bounds.center();
  TextMark mark{*object.text, Rect::around(center, object.size / geometry.pixels_per_metre()),
                geometry.pixels_per_metre()};
  mark.text.color = mark.text.color.faded(layer.opacity * object.opacity);
  return mark;
}

void draw_mark(Canvas& canvas, const ShapeMark& mark, Vec2 shift, float z) {
  if (mark.points.empty()) return;
  const float pixel = canvas.pixel_size();
  std::vector<Vec2> points = mark.is_pin ? pin_points(mark.points[0], pixel) : mark.points;
  for (Vec2& point : points) point += shift;
  const auto stroke = [&](Vec2 offset, Color color) {
    for (std::size_t index = mark.closed ? 0 : 1; index < points.size(); ++index) {
      const Vec2 from = points[(index + points.size() - 1) % points.size()];
      canvas.line(from + offset, points[index] + offset, stroke_width * pixel, color, z);
    }
    if (mark.marks_start) canvas.disc(points[0] + offset, dot_radius * pixel, color, z);
  };
  stroke(mark.shadow * pixel, {0, 0, 0, mark.color.a});
  if (mark.closed) fill_polygon(canvas, points, mark.color.faded(fill_opacity), z);
  stroke({}, mark.color);
  if (mark.is_pin) {
    canvas.disc(points[0] + Vec2{0, pin_height * pixel}, (dot_radius + 0.5F) * pixel, mark.color,
                z);
  }
}

void draw_mark(Canvas& canvas, const TextMark& mark, Vec2 shift, float z) {
  const Rect box = mark.box.moved(shift);
  if (!box.overlaps(canvas.visible())) return;
  const Text& text = mark.text;
  const float size = static_cast<float>(text.pixel_size) / mark.pixels_per_metre;
  const float across = text.align_x == TextAlignX::center  ? 0.5F
                       : text.align_x == TextAlignX::right ? 1.0F
                                                           : 0.0F;
  // At this height the built-in font is about as wide as the usual sans-serif.
  const TextStyle style{
      .height = size * 0.9F, .color = text.color, .pivot = {across, 0.5F}, .z = z};
  std::vector<std::string_view> lines;
  const std::string_view all = text.text;
  for (std::size_t start = 0; start <= all.size(); start += lines.back().size() + 1) {
    const std::string_view paragraph = all.substr(start, all.find('\n', start) - start);
    lines.push_back(text.wrap ? first_line(canvas, paragraph, style, box.size().x) : paragraph);
  }
  const float spacing = size * 1.19F;
  const float spare = box.size().y - spacing * static_cast<float>(lines.size());
  Vec2 pen{mix(box.min.x, box.max.x, across),
           box.max.y - spacing / 2 - spare * static_cast<float>(text.align_y) / 2};
  for (const std::string_view line : lines) {
    if (pen.y >= box.min.y && pen.y <= box.max.y) canvas.text(line, pen, style);
    pen.y -= spacing;
  }
}

}  // namespace orrery::tiled
