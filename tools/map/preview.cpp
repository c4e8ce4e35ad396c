#include "preview.hpp"

#include <algorithm>
#include <cmath>

#include <orrery/frame/frame.hpp>
#include <orrery/raster/cpu_renderer.hpp>
#include <orrery/text/fonts.hpp>

#include "level_text.hpp"

namespace orrery::maps {
namespace {

constexpr Color paper = rgb(0xf7f3e8);
constexpr Color ink = rgb(0x2b2620);

/// The largest of 1, 2, 5, 10, 20 and so on that is no larger.
float round_figure(float most) {
  float figure = 1;
  while (figure * 10 <= most) figure *= 10;
  return figure * (figure * 5 <= most ? 5.F : figure * 2 <= most ? 2.F : 1.F);
}

/// `light` is 0 on level ground. Sun is warm, and shade is cool.
Color lit(Color color, float light) {
  const Vec3 gain = light > 0 ? Vec3{0.75F, 0.65F, 0.55F} : Vec3{0.58F, 0.54F, 0.44F};
  const auto channel = [&](float value, float share) {
    return static_cast<std::uint8_t>(
        clamp(mix(value, 235, 0.1F) * (1 + greater(light, -1) * share), 0, 255));
  };
  return {channel(color.r, gain.x), channel(color.g, gain.y), channel(color.b, gain.z)};
}

/// The ground, lit from the north-west, with contours.
void shade_land(const Land& land, const Recipe& recipe, int scale, Image& image) {
  const Grid& grid = land.grid;
  std::vector<float> metres(grid.size());
  for (int cell = 0; cell < grid.size(); ++cell) metres[cell] = land.metres(cell);
  std::vector<Vec2> gradients(grid.size());
  float mean_slope = 1e-3F;
  for (int cell = 0; cell < grid.size(); ++cell) {
    gradients[cell] = gradient_at(grid, metres, grid.numbered(cell));
    mean_slope += length(gradients[cell]) / static_cast<float>(grid.size());
  }
  const float emphasis = clamp(0.36F / mean_slope, 0.8F, 4);
  const auto [lowest, highest] = std::ranges::minmax(metres);
  const float interval = round_figure((highest - lowest) / 10);
  const float pixel = grid.side / static_cast<float>(scale);
  std::vector<Color> palette;
  palette.reserve(land.kinds.size());
  for (const std::string& kind : land.kinds) palette.push_back(recipe.kinds.at(kind).color);

  for (int row = 0; row < grid.count.y * scale; ++row) {
    for (int column = 0; column < grid.count.x * scale; ++column) {
      const Vec2 at = grid.to_lattice(
          (to_vec2({column, grid.count.y * scale - 1 - row}) + Vec2{0.5F, 0.5F}) * pixel);
      const Int2 low{Grid::whole_below(at.x), Grid::whole_below(at.y)};
      Vec2 gradient;
      Color dry = paper, wet = paper;
      float height = 0, dryness = 0, wetness = 0;
      for (const Int2 corner : {low, low + Int2{1, 0}, low + Int2{0, 1}, low + Int2{1, 1}}) {
        const Vec2 off = at - to_vec2(corner);
        const float weight = (1 - magnitude(off.x)) * (1 - magnitude(off.y)) + 1e-6F;
        const int cell = grid.number_of(grid.clamped(corner));
        gradient += gradients[cell] * weight;
        height += metres[cell] * weight;
        const bool is_still = land.still[cell] >= 0;
        float& sum = is_still ? wetness : dryness;
        Color& color = is_still ? wet : dry;
        sum += weight;
        color = mix(color, palette[land.ground[cell]], weight / sum);
      }
      const float light = dot(normalized(to_vec3(gradient * -emphasis, 1)), {-0.5F, 0.5F, 0.707F});
      dry = lit(dry, light / 0.707F - 1);
      const float to_contour = magnitude(std::remainder(height, interval)) /
                               greater(length(gradient) * pixel, interval / 200);
      dry = mix(dry, rgb(0x4a3a20), 0.2F * clamp(1 - to_contour, 0, 1));
      const float water = clamp((wetness - 0.42F) * static_cast<float>(scale) + 0.5F, 0, 1);
      image.at(column, row) = wetness > 0 ? mix(dry, wet, water) : dry;
    }
  }
}

/// What is drawn over the ground.
class Lettering {
 public:
  Lettering(const Land& land, const Recipe& recipe, int scale)
      : land_(land),
        recipe_(recipe),
        scale_(static_cast<float>(scale)),
        map_(to_vec2(land.grid.count) * scale_),
        width_(greater(map_.x, 480)),
        credit_(fonts_.shape(printable(land.credit.substr(0, 2000)),
                             {.size = 12, .width = width_ - 200})) {}

  [[nodiscard]] Int2 size() const {
    return {static_cast<int>(width_), static_cast<int>(map_.y + credit_->size.y + 18)};
  }

  Result<Image> draw() {
    frame_.begin(atlas_, size());
    frame_.set_background(colors::clear);
    draw_ways();
    draw_places();
    draw_footer();
    frame_.finish();
    return CpuRenderer().render(frame_);
  }

 private:
  [[nodiscard]] Vec2 pixel_of(int cell) const {
    const Vec2 at = (to_vec2(land_.grid.numbered(cell)) + Vec2{0.5F, 0.5F}) * scale_;
    return {at.x, map_.y - at.y};
  }

  void ribbon(const std::vector<int>& path, float width, Color color) {
    std::vector<Vec2> points;
    points.reserve(path.size());
    for (const int cell : path) points.push_back(pixel_of(cell));
    for (int round = 0; round < 2; ++round) {
      std::vector<Vec2> cut{points.front()};
      for (std::size_t i = 1; i < points.size(); ++i) {
        for (const float part : {0.25F, 0.75F}) cut.push_back(mix(points[i - 1], points[i], part));
      }
      cut.push_back(points.back());
      points = std::move(cut);
    }
    for (std::size_t i = 1; i < points.size(); ++i)
      frame_.overlay().line(points[i - 1], points[i], width, color);
  }

  void draw_ways() {
    const float pen = clamp(scale_, 4, 10);
    for (const auto& [size, path] : land_.courses)
      ribbon(path, width_of(size) * pen * 1.1F, recipe_.kinds.at(name_of(size)).color);
    for (const Road& road : land_.roads) ribbon(road.path, 0.3F * pen + 2, rgb(0x5c3a22));
    for (const Road& road : land_.roads) ribbon(road.path, 0.3F * pen, rgb(0xffe3a0));
    for (const Road& road : land_.roads) {
      for (const int cell : road.path) {
        if (land_.is_wet(cell))
          frame_.overlay().disc(pixel_of(cell), 0.45F * pen, recipe_.kinds.at("ford").color);
      }
    }
    for (const auto& [type, from, to] : land_.bridges) {
      const Vec2 a = pixel_of(from);
      const Vec2 b = pixel_of(to);
      const Vec2 aside = perpendicular(normalized(b - a)) * (0.42F * pen);
      frame_.overlay().line(a, b, 0.7F * pen, mix(recipe_.bridges.at(type).color, paper, 0.4F));
      for (const Vec2 rail : {aside, -aside}) frame_.overlay().line(a + rail, b + rail, 1.6F, ink);
    }
  }

  void draw_places() {
    Canvas& canvas = frame_.overlay();
    std::vector<Rect> taken;
    for (const auto& [name, cell] : land_.places) {
      const Vec2 at = pixel_of(cell);
      canvas.disc(at, 5.5F, ink);
      canvas.disc(at, 3.8F, rgb(0xe8503a));
      taken.push_back(Rect::around(at, {12, 12}));
    }
    for (const auto& [name, cell] : land_.places) {
      const auto text = fonts_.shape(printable(name), {.size = 13, .bold = true});
      const Rect box = free_box(pixel_of(cell), text->size + Vec2{8, 2}, taken);
      taken.push_back(box);
      canvas.rounded(box, 4, paper.faded(0.85F));
      fonts_.draw(canvas, atlas_, *text, box.min + Vec2{4, 1}, ink);
    }
  }

  /// Of eight round a place, the one that hides least.
  [[nodiscard]] Rect free_box(Vec2 place, Vec2 size, const std::vector<Rect>& taken) const {
    Rect best;
    int least = std::numeric_limits<int>::max();
    for (int direction = 0; direction < 8; ++direction) {
      const Vec2 way = to_vec2(land_.grid.neighbour({}, direction));
      const Rect box = Rect::around(place + way * (size / 2 + Vec2{8, 8}), size);
      int hidden = Rect{{}, map_}.joined(box) == Rect{{}, map_} ? 0 : 10'000;
      for (const Rect& other : taken) hidden += box.overlaps(other) ? 1000 : 0;
      for (const Road& road : land_.roads) {
        for (const int cell : road.path) hidden += box.contains(pixel_of(cell)) ? 1 : 0;
      }
      if (hidden < least) best = box;
      least = std::min(least, hidden);
    }
    return best;
  }

  void draw_footer() {
    Canvas& canvas = frame_.overlay();
    const float top = map_.y + 9;
    fonts_.draw(canvas, atlas_, *credit_, {10, top}, ink);
    const float metres = round_figure(120 / scale_ * land_.grid.side);
    const float left = width_ - 10 - metres / land_.grid.side * scale_;
    canvas.rectangle({{left, top + 6}, {width_ - 10, top + 10}}, ink);
    const auto label = fonts_.shape(
        metres < 1000 ? fmt::format("{} m", metres) : fmt::format("{} km", metres / 1000),
        {.size = 12});
    fonts_.draw(canvas, atlas_, *label, {left - 6 - label->size.x, top}, ink);
  }

  const Land& land_;
  const Recipe& recipe_;
  float scale_;  ///< pixels a cell
  Vec2 map_;
  float width_;
  Fonts fonts_;
  std::shared_ptr<const ShapedText> credit_;
  Atlas atlas_;
  Frame frame_;
};

}  // namespace

Result<Image> draw_preview(const Land& land, const Recipe& recipe) {
  const int scale = std::clamp(1200 / std::max(land.grid.count.x, land.grid.count.y), 2, 10);
  Lettering lettering(land, recipe, scale);
  Image image(lettering.size(), paper);
  shade_land(land, recipe, scale, image);
  ORRERY_TRY_ASSIGN(const Image over, lettering.draw());
  image.paste(over, {});
  return image;
}

}  // namespace orrery::maps
