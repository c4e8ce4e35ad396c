#include <orrery/plugins/minimap/paint.hpp>

#include <orrery/core/log.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/plugins/cameras/picking.hpp>

namespace orrery {
namespace {

constexpr float usual_map_pixels = 200;
constexpr float metres_of_endless_space = 100;
/// Below marks, unless they ask for less.
constexpr float outlines_z = -1;

/// `facing` is a unit vector on the screen.
void paint_mark(Canvas& canvas, const MinimapMark& mark, Vec2 at, Vec2 facing, float side) {
  const Color rim = Color{0, 0, 0, mark.color.a}.faded(0.6F);
  if (mark.image) {
    canvas.sprite({.image = mark.image,
                   .position = at,
                   .size = {side, side},
                   .tint = mark.color,
                   .z = mark.z});
    return;
  }
  for (const auto& [color, half] :
       {std::pair(rim, side / 2 + 1), std::pair(mark.color, side / 2)}) {
    if (mark.shape == MarkShape::dot) {
      canvas.disc(at, half, color, mark.z);
    } else if (mark.shape == MarkShape::square) {
      canvas.rounded({at - Vec2{half, half}, at + Vec2{half, half}}, 0, color, mark.z);
    } else if (mark.shape == MarkShape::diamond) {
      canvas.sprite({.position = at,
                     .size = Vec2{1.5F, 1.5F} * half,
                     .rotation = pi / 4,
                     .tint = color,
                     .z = mark.z});
    } else {
      const float reach = half + (half - side / 2);  // a sharp tip needs a wider rim
      const Vec2 aside = perpendicular(facing) * (0.8F * reach);
      for (const Vec2 wing : {aside, -aside}) {
        canvas.triangle(at + facing * reach, at - facing * (0.8F * reach) + wing,
                        at - facing * (0.4F * reach), color, mark.z);
      }
    }
  }
}

void paint_marks(const Minimap& map, const Painting& painting, float scale) {
  Frame& frame = painting.frame;
  painting.current.query<const Position, const MinimapMark>().each(
      [&](Entity entity, const Position& position, const MinimapMark& own) {
        MinimapMark mark = own;
        if (map.dress && !map.dress(painting, entity, mark)) return;
        const Vec2 at = painting.position_of(entity, position).xy();
        const float angle = mark.shape == MarkShape::arrow ? painting.angle_of(entity) : 0;
        const Vec2 facing = direction(frame.camera().rotation - angle);
        const float side = mark.size * scale;
        const Rect room = Rect::around(at, Vec2{2, 2} * (side * frame.pixel_size()));
        painting.space.each_copy(room, frame.visible(), [&](Vec2 shift) {
          paint_mark(frame.overlay(), mark, frame.to_screen(at + shift), facing, side);
        });
      });
}

void paint_outline(const Painting& painting, const FeedPlacement& seen, Color color, float scale) {
  Frame& frame = painting.frame;
  const Int2 size{static_cast<int>(seen.area.size().x), static_cast<int>(seen.area.size().y)};
  Camera camera = at_ground_level(painting.sharing, seen.camera);
  // A view to the horizon would fill the map.
  if (camera.range == 0) camera.range = greater(frame.camera().height / 2, 2 * camera.height);
  const Footprint print = camera.footprint(size);
  painting.space.each_copy(camera.visible(size), frame.visible(), [&](Vec2 shift) {
    Footprint shown = print;
    for (Vec2& corner : shown.room) corner = frame.to_screen(corner + shift);
    frame.overlay().polygon(shown.corners(), color.faded(0.14F), outlines_z);
    for (std::size_t i = 0; i < shown.count; ++i) {
      frame.overlay().line(shown.room[i], shown.room[(i + 1) % shown.count],
                           greater(1.5F * scale, 1), color, outlines_z);
    }
  });
}

}  // namespace

Camera Minimap::camera(const View& view, const Space& space, Int2 size) const {
  const Camera& own = feed_in(view).camera;
  const float rotation = turning ? own.rotation : 0;
  const Rect whole = area.value_or(space.bounds());
  if (metres > 0 || !(whole.size().x > 0 && whole.size().y > 0)) {
    return {own.center, metres > 0 ? metres : metres_of_endless_space, rotation};
  }
  // Room for the diagonal, so that the scale stays the same at every angle.
  const float diagonal = length(whole.size());
  Camera shown =
      Camera::showing(turning ? Rect::around(whole.center(), {diagonal, diagonal}) : whole, size);
  shown.rotation = rotation;
  return shown;
}

void Minimap::paint(const Painting& painting, Frame& into) const {
  into.set_background(background);
  into.set_camera(camera(painting.view, painting.space, into.size()));
  Feed own{.name = "minimap",
           .player = feed_in(painting.view).player,
           .camera = into.camera(),
           .aimed = true};
  Painting map = painting.on(into, own);
  if (ground) ground(map);
  const float scale = static_cast<float>(into.size().y) / usual_map_pixels;
  if (!outlines.empty() && painting.feeds != nullptr) {
    for (const FeedPlacement& seen : painting.feeds->placements()) {
      paint_outline(map, seen, outlines[seen.feed % outlines.size()], scale);
    }
  }
  paint_marks(*this, map, scale);
}

const Feed& Minimap::feed_in(const View& view) const {
  for (const Feed& one : view.feeds) {
    if (one.name == feed) return one;
  }
  if (!feed.empty()) notify_once("{}", view.unknown_feed(feed));
  return view.feeds.front();
}

}  // namespace orrery
