// The workbench in the game's own picture: what a click picks, and what is drawn over it.
#include <algorithm>

#include <orrery/game/sketch.hpp>
#include <orrery/plugins/looks/look.hpp>
#include <orrery/plugins/meshes/mesh_look.hpp>
#include <orrery/plugins/motion/velocity.hpp>
#include <orrery/plugins/space/box.hpp>
#include <orrery/workbench/detail/panels.hpp>

namespace orrery::workbench {
namespace {

constexpr float least_pick_radius = 14;  ///< pixels

/// One feed, as it lies in the window.
class Viewport {
 public:
  explicit Viewport(const FeedPlacement& placement)
      : camera_(placement.camera),
        corner_(placement.area.min),
        size_{static_cast<int>(placement.area.size().x), static_cast<int>(placement.area.size().y)},
        lens_(camera_.to_pixels(size_)) {}

  [[nodiscard]] PixelRect area() const {
    return {{static_cast<int>(corner_.x), static_cast<int>(corner_.y)}, size_};
  }
  /// In its own pixels.
  [[nodiscard]] std::optional<Vec2> pixel_of(Vec3 point) const {
    const Vec4 place = lens_ * Vec4{point.x, point.y, point.z, 1};
    return place.w > 0.01F ? std::optional(Vec2{place.x, place.y} / place.w) : std::nullopt;
  }
  [[nodiscard]] float pixels_across(Vec3 point, float metres) const {
    return metres * camera_.pixels_per_metre(size_) /
           (lens_ * Vec4{point.x, point.y, point.z, 1}).w;
  }

 private:
  Camera camera_;
  Vec2 corner_;
  Int2 size_;
  Mat4 lens_;
};

struct Ball {
  Vec3 middle;
  float radius = 0;
};

Ball ball_of(const World& world, Entity entity, Vec3 at, const MeshShelf& meshes) {
  if (const auto* look = world.get<MeshLook>(entity);
      look != nullptr && meshes.find(look->mesh) != nullptr) {
    const Bounds box = meshes.find(look->mesh)->bounds;
    const auto* rotation = world.get<Rotation>(entity);
    return {at + (rotation != nullptr ? rotation->turn : Quat()) *
                     (look->offset + box.center() * look->scale),
            length(box.size() * look->scale) / 2.5F};
  }
  if (const auto* box = world.get<Box>(entity)) return {at, length(box->half())};
  if (const auto* look = world.get<Look>(entity))
    return {at + to_vec3((pivots::center - look->pivot) * look->size), length(look->size) / 2};
  return {at, 0.4F};
}

Ball ball_of(const Landmark& mark) { return {mark.middle, mark.radius * 0.8F}; }

class Pen {
 public:
  Pen(const FeedPlacement& placement, Canvas& overlay)
      : view_(placement), canvas_(overlay.inset(view_.area()).overlay()) {}

  void line(Vec3 from, Vec3 to, Color color, float width = 1.5F) const {
    const std::optional<Vec2> start = view_.pixel_of(from);
    const std::optional<Vec2> end = view_.pixel_of(to);
    if (start && end) canvas_.line(*start, *end, width, color);
  }
  void arrow(Vec3 from, Vec3 to, Color color) const {
    line(from, to, color);
    const std::optional<Vec2> start = view_.pixel_of(from);
    const std::optional<Vec2> end = view_.pixel_of(to);
    if (!start || !end) return;
    const Vec2 back = normalized(*start - *end) * lesser(9, length(*start - *end));
    for (const float side : {-0.45F, 0.45F})
      canvas_.line(*end, *end + back + perpendicular(back) * side, 1.5F, color);
  }
  void box(const Rect& area, float z, Color color) const {
    for (const Vec2 corner : {Vec2{area.min.x, area.max.y}, Vec2{area.max.x, area.min.y}}) {
      for (const Vec2 end : {area.min, area.max}) line(to_vec3(corner, z), to_vec3(end, z), color);
    }
  }
  void text(Vec3 at, std::string_view words, Color color) const {
    if (const std::optional<Vec2> pixel = view_.pixel_of(at))
      canvas_.text(
          words, *pixel,
          {.height = 20, .color = color, .shadow = colors::black, .pivot = pivots::bottom});
  }
  void ring(const Ball& ball) const {
    const std::optional<Vec2> pixel = view_.pixel_of(ball.middle);
    if (!pixel) return;
    const float radius =
        greater(view_.pixels_across(ball.middle, ball.radius), least_pick_radius) + 3;
    canvas_.ring(*pixel, radius + 1, 4, rgba(0x00000070));
    canvas_.ring(*pixel, radius, 2, hues::accent);
  }
  /// It leaves out a jump over a wrapping edge.
  void path(std::span<const Vec3> points, const Space& space, Color color) const {
    for (const bool under : {true, false}) {
      for (std::size_t i = 1; i < points.size(); ++i) {
        const Vec2 step = points[i].xy() - points[i - 1].xy();
        if (points[i] == points[i - 1] ||
            length(space.offset(points[i - 1].xy(), points[i].xy()) - step) > length(step) / 2)
          continue;
        line(points[i - 1], points[i], under ? rgb(0x14202c) : color, under ? 4.5F : 2.5F);
      }
    }
  }
  void sketch(const SketchMark& mark) const {
    switch (mark.shape) {
      case SketchMark::Shape::line: return line(mark.from, mark.to, mark.color);
      case SketchMark::Shape::arrow: return arrow(mark.from, mark.to, mark.color);
      case SketchMark::Shape::text: return text(mark.from, mark.text, mark.color);
      case SketchMark::Shape::circle: break;
    }
    constexpr int sides = 32;
    const auto on_it = [&](int i) {
      return mark.from +
             to_vec3(direction(tau * static_cast<float>(i) / sides) * length(mark.to - mark.from));
    };
    for (int i = 0; i < sides; ++i) line(on_it(i), on_it(i + 1), mark.color);
  }

 private:
  Viewport view_;
  Canvas& canvas_;
};

void draw_overlays(const Overlays& on, const Painting& painting, const Pen& pen) {
  const World& world = painting.current;
  if (on.boxes) {
    world.query<const Position, const Box>().each(
        [&](Entity entity, const Position& now, const Box& box) {
          const Vec3 at = painting.position_of(entity, now);
          pen.box(box.at(Position::at(at.xy())), at.z, hues::good);
        });
  }
  if (on.velocities) {
    world.query<const Position, const Velocity>().each(
        [&](Entity entity, const Position& now, const Velocity& velocity) {
          const Vec3 at = painting.position_of(entity, now);
          if (velocity.xyz() != Vec3{}) pen.arrow(at, at + velocity.xyz() / 4, hues::warm);
        });
  }
  if (on.names) {
    world.query<const Position, const Named>().each(
        [&](Entity entity, const Position& now, const Named& named) {
          pen.text(painting.position_of(entity, now), named.name.text(), colors::white);
        });
  }
}

void draw_pick(const Desk& desk, const Painting& painting, const Pen& pen) {
  if (desk.overlays.trail) {
    std::array<std::vector<Vec3>, 2> paths;
    const Tick now = desk.game().tick();
    for (const auto& [tick, place] : desk.trail.samples()) {
      if (place && tick <= now) paths[0].push_back(*place);
      if (place && tick >= now) paths[1].push_back(*place);
    }
    pen.path(paths[1], painting.space, colors::white);
    pen.path(paths[0], painting.space, hues::accent);
  }
  if (const std::optional<Vec3> at = painting.position_of(desk.pick.entity))
    pen.ring(ball_of(painting.current, desk.pick.entity, *at, painting.atlas.meshes()));
  for (const Landmark& mark :
       desk.pick.landmark != 0 ? desk.landmarks(painting.current) : std::vector<Landmark>()) {
    if (mark.id == desk.pick.landmark) pen.ring(ball_of(mark));
  }
}

}  // namespace

Pick pick_at(const Desk& desk, Vec2 pixel) {
  const FeedPlacement placement =
      desk.play->presenter().composition().under(pixel / from_gui(ImGui::GetIO().DisplaySize));
  const Viewport view(placement);
  Pick best;
  float best_score = std::numeric_limits<float>::infinity();
  // Small things win over the large ones that they stand on.
  const auto offer = [&](Pick pick, const Ball& ball) {
    const std::optional<Vec2> middle = view.pixel_of(ball.middle);
    if (!middle) return;
    const float radius = greater(view.pixels_across(ball.middle, ball.radius), least_pick_radius);
    const float distance = length(placement.area.min + *middle - pixel);
    // A sprite may stand well above its Position, so with no hit the nearest miss counts.
    constexpr float near_miss = 70;
    const float score = distance <= radius ? distance + radius : 1e6F + distance - radius;
    if (distance > radius + near_miss || !(score < best_score)) return;
    best = pick;
    best_score = score;
  };
  const World& world = desk.world();
  const MeshShelf& meshes = desk.play->presenter().atlas().meshes();
  world.query<const Position>().each([&](Entity entity, const Position& at) {
    offer({entity}, ball_of(world, entity, at.xyz(), meshes));
  });
  for (const Landmark& mark : desk.landmarks(world)) offer({.landmark = mark.id}, ball_of(mark));
  return best;
}

void paint_marks(const Desk& desk, Painting& painting, const std::vector<SketchMark>& sketches,
                 bool open) {
  for (const FeedPlacement& placement : painting.feeds->placements()) {
    const Pen pen(placement, painting.frame.overlay());
    if (open) {
      draw_overlays(desk.overlays, painting, pen);
      for (const SketchMark& mark : sketches) pen.sketch(mark);
      draw_pick(desk, painting, pen);
    }
    if (desk.reloading == nullptr) continue;
    pen.path(desk.reloading->old_path, painting.space, hues::bad);
    pen.path(desk.reloading->new_path, painting.space, hues::good);
  }
}

}  // namespace orrery::workbench
