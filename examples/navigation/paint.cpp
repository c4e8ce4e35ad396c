#include <orrery/frame/frame.hpp>
#include <orrery/plugins/board/paint.hpp>
#include <orrery/plugins/bridges/paint.hpp>
#include <orrery/plugins/cameras/controls.hpp>
#include <orrery/plugins/navigation/paint.hpp>
#include <orrery/plugins/selection/paint.hpp>
#include <orrery/plugins/vision/paint.hpp>
#include <orrery/ui/help.hpp>

#include "vale.hpp"

namespace vale {
namespace {

constexpr Color shadow = rgba(0x0a102848);

/// Draws in an entity's own metres, with X ahead of it.
struct Easel {
  Easel(Painting& painting, Entity entity)
      : frame(&painting.frame),
        at(painting.position_of(entity).value_or(Vec3{})),
        ahead(direction(painting.angle_of(entity))) {}

  [[nodiscard]] Vec2 operator[](Vec2 own) const {
    return at.xy() + ahead * own.x + perpendicular(ahead) * own.y;
  }
  void bar(Vec2 from, Vec2 to, float width, Color color) const {
    frame->line((*this)[from], (*this)[to], width, color, at.z);
  }
  void slab(const Rect& own, Color color) const {
    frame->polygon(std::array{(*this)[own.min], (*this)[{own.max.x, own.min.y}], (*this)[own.max],
                              (*this)[{own.min.x, own.max.y}]},
                   color, at.z);
  }
  void triangle(Vec2 a, Vec2 b, Vec2 c, Color color) const {
    frame->triangle((*this)[a], (*this)[b], (*this)[c], color, at.z);
  }

  Frame* frame;
  Vec3 at;
  Vec2 ahead;
};

void paint_wagon(const Easel& easel) {
  Easel below = easel;
  below.at += Vec3{0.15F, -0.2F, 0};
  below.slab({{-0.92F, -0.62F}, {0.38F, 0.62F}}, shadow);
  below.bar({0.6F, 0}, {0.75F, 0}, 0.8F, shadow);
  for (const float side : {-1.0F, 1.0F}) {
    for (const float axle : {-0.6F, 0.05F})
      easel.bar({axle - 0.17F, 0.68F * side}, {axle + 0.17F, 0.68F * side}, 0.16F, rgb(0x3a2818));
    easel.bar({0.55F, 0.27F * side}, {0.85F, 0.27F * side}, 0.36F, rgb(0x7a4a2a));
    easel.bar({1, 0.27F * side}, {1.12F, 0.27F * side}, 0.2F, rgb(0x4e2c18));
  }
  easel.slab({{-0.92F, -0.6F}, {0.38F, 0.6F}}, rgb(0x5e3d22));
  easel.slab({{-0.86F, -0.52F}, {0.22F, 0.52F}}, rgb(0xdccfae));
  easel.slab({{-0.86F, -0.2F}, {0.22F, 0.3F}}, rgb(0xfaf1d8));
  for (const float hoop : {-0.6F, -0.32F, -0.04F})
    easel.bar({hoop, -0.5F}, {hoop, 0.5F}, 0.04F, rgb(0xb4a37e));
}

void paint_hawk(Easel easel, float seconds) {
  const float span = 0.85F + 0.13F * orrery::sin(seconds * 6);
  const auto silhouette = [&](Color wings, Color tips, Color body) {
    for (const float side : {-1.0F, 1.0F}) {
      easel.triangle({0.24F, 0}, {0.2F, 0.6F * span * side}, {-0.2F, 0}, wings);
      easel.triangle({0.2F, 0.6F * span * side}, {-0.2F, span * side}, {-0.2F, 0}, tips);
    }
    easel.triangle({-0.1F, 0}, {-0.6F, 0.2F}, {-0.6F, -0.2F}, body);
  };
  const Vec3 aloft = easel.at;
  easel.at = {aloft.x + 0.5F, aloft.y - 0.7F, 2};
  silhouette(shadow, shadow, shadow);
  easel.at = aloft;
  silhouette(rgb(0xb87a44), rgb(0x6e4022), rgb(0xc8562e));
  easel.bar({-0.15F, 0}, {0.25F, 0}, 0.22F, rgb(0x8a5430));
  easel.triangle({0.4F, 0.06F}, {0.56F, 0}, {0.4F, -0.06F}, rgb(0xffc83c));
  easel.bar({0.3F, 0}, {0.34F, 0}, 0.2F, rgb(0xf8f0e0));
}

void paint_tent(const Easel& easel) {
  const Vec2 at = easel.at.xy();
  const auto panel = [&](std::array<Vec2, 4> corners, Color color) {
    for (Vec2& corner : corners) corner += at;
    easel.frame->polygon(corners, color, easel.at.z);
  };
  panel({{{-0.5F, -0.62F}, {0.85F, -0.62F}, {0.75F, 0.4F}, {0, 0.4F}}}, shadow);
  panel({{{-0.62F, -0.48F}, {0, 0.02F}, {0, 0.72F}, {-0.62F, 0.22F}}}, rgb(0xf3e6c4));
  panel({{{0, 0.02F}, {0.62F, -0.48F}, {0.62F, 0.22F}, {0, 0.72F}}}, rgb(0xc9b58a));
  panel({{{-0.62F, -0.48F}, {0, -0.48F}, {0.62F, -0.48F}, {0, 0.02F}}}, rgb(0xc8483c));
  panel({{{-0.2F, -0.48F}, {0, -0.48F}, {0.2F, -0.48F}, {0, -0.05F}}}, rgb(0x2c1c20));
  easel.frame->line(at + Vec2{0, 0.02F}, at + Vec2{0, 0.72F}, 0.06F, rgb(0x7a4a2a), easel.at.z);
}

void paint_things(Painting& painting) {
  const World& world = painting.current;
  painting.frame.set_background(rgb(0x18202a));
  world.query<With<Tent>>().each([&](Entity one) { paint_tent({painting, one}); });
  world.query<With<Rambler>>().each(
      [&](Entity one) { paint_figure(painting, one, rgb(0x3f7fe0)); });
  world.query<With<Wagon>>().each([&](Entity one) { paint_wagon({painting, one}); });
  world.query<With<Hawk>>().each(
      [&](Entity one) { paint_hawk({painting, one}, static_cast<float>(painting.seconds())); });
}

}  // namespace

Result<> add_picture(Scenes& scenes) {
  constexpr Color cone = rgba(0xfff4c038);
  scenes.add(look_at_board);
  ORRERY_TRY(scenes.add(board_painter()));
  scenes.add(cone_painter({.color = cone, .alert = cone, .selected_only = true}));
  scenes.add(paint_bridges);
  scenes.add(route_painter({.selected_only = false}));
  selection()(scenes);
  scenes.add(paint_things);
  scenes.add({.name = "fog", .shown = false}, fog_painter());
  bridge_tool(scenes);
  camera_controls()(scenes);
  ui::help_bar({"Navigation", {{"Drag", "select"}}})(scenes);
  return {};
}

}  // namespace vale
