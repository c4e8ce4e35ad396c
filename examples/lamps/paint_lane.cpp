// The lane, as it looks by day. The light is the renderer's.
#include <orrery/core/noise.hpp>
#include <orrery/core/random.hpp>

#include "lane.hpp"

namespace lane {
namespace {

/// Rows of blocks, each set off by half, with a joint of one pixel.
Brush courses(Int2 block, Color color, float joint) {
  return [=](const Dab& dab) {
    const int y = dab.pixel.y + 6000;
    const int x = dab.pixel.x + 6000 + y / block.y % 2 * block.x / 2;
    if (x % block.x == 0 || y % block.y == 0) return toned(color, joint);
    return toned(color, hash_random(x / block.x, y / block.y).between(-0.45F, 0.3F) +
                            (y % block.y == 1 ? 0.25F : 0));
  };
}

void paint_window(const Pen& pen, Vec3 corner, bool lit) {
  const Pen own = pen.moved(corner);
  const Color frame = rgb(0x40302c);
  own.box({{-0.06F, -0.06F, 0}, {0.94F, 1.19F, 0.04F}}, frame);
  for (int pane = 0; pane < 4; ++pane) {
    const Vec3 low{pane % 2 == 0 ? 0 : 0.47F, pane < 2 ? 0 : 0.6F, 0.05F};
    own.glowing(lit ? 1.25F : 0)
        .box({low, low + Vec3{0.41F, 0.53F, 0.001F}}, !lit       ? rgb(0x587898)
                                                      : pane < 2 ? rgb(0xf0a850)
                                                                 : rgb(0xffc870));
  }
  own.box({{-0.15F, -0.16F, 0}, {1.03F, -0.06F, 0.2F}}, rgb(0xb0a898));
}

void paint_house(const Pen& pen, bool lit) {
  constexpr float front = -2.5F;
  pen.box({{-2, 0, -7}, {11, 5.2F, front}}, courses({8, 4}, rgb(0xb07c60), -1.3F));
  pen.quad({-2.4F, 5.1F, front + 0.4F}, {11.4F, 5.1F, front + 0.4F}, {10.9F, 6.6F, -4.8F},
           {-2.4F, 6.6F, -4.8F}, courses({5, 4}, rgb(0x606878), -1.5F));
  pen.box({{8.6F, 5.5F, -4.4F}, {9.5F, 7.2F, -3.8F}}, courses({5, 3}, rgb(0x986050), -1.3F));
  for (const Vec2 at : {Vec2{1.4F, 1}, Vec2{8, 1}, Vec2{4.8F, 3.5F}})
    paint_window(pen, to_vec3(at, front), lit);
  paint_window(pen, {1.4F, 3.5F, front}, false);
  pen.disc(round_window - Vec3{0, 0, 0.04F}, 0.66F, rgb(0xc8bca8));
  pen.glowing(lit ? 1.3F : 0).sprite(stained_glass(), round_window, pivots::center);

  const Brush wood = Brush::shaded({rgb(0x584030), rgb(0x806040), rgb(0xa07c50)});
  pen.box({{4.8F, 0, front}, {5.8F, 2.1F, front + 0.05F}},
          [](const Dab& dab) { return dab.pixel.x % 4 == 0 ? rgb(0x244038) : rgb(0x38685c); });
  pen.dot({5.65F, 1, front + 0.1F}, rgb(0xf0d060));
  pen.box(
      {{porch.min.x, porch_height, porch.min.y}, {porch.max.x, porch_height + 0.15F, porch.max.y}},
      courses({5, 4}, rgb(0x707888), -1.2F));
  for (const float x : {porch.min.x + 0.1F, porch.max.x - 0.25F})
    pen.box({{x, 0, porch.max.y - 0.25F}, {x + 0.15F, porch_height, porch.max.y - 0.1F}}, wood);
  pen.glowing(lit ? 3 : 0).ball({porch.center().x, 2.3F, -1.7F}, 0.1F, rgb(0xffe0a0));
  pen.cone({11.6F, 0, -1.3F}, 0.36F, {11.6F, 0.5F, -1.3F}, 0.44F, wood);
  pen.cone({11.6F, 0.5F, -1.3F}, 0.44F, {11.6F, 1, -1.3F}, 0.36F, wood);
}

void paint_furniture(const Pen& pen, bool lit) {
  for (int picket = 0; picket < 44; ++picket) {
    const float x = 11 + static_cast<float>(picket) * 0.5F;
    pen.box({{x, 0, -2.2F}, {x + 0.19F, 1.05F, -2.12F}}, rgb(0xd0ccc0));
  }
  for (const float y : {0.3F, 0.75F})
    pen.box({{11, y, -2.28F}, {33, y + 0.1F, -2.22F}}, rgb(0x98948c));

  const Brush iron = Brush::shaded({rgb(0x283034), rgb(0x405054), rgb(0x607478)});
  const Vec3 foot{street_lamp.x + 0.9F, 0, street_lamp.z};
  pen.cone(foot, 0.2F, foot + Vec3{0, 0.8F, 0}, 0.11F, iron);
  pen.stroke(foot, 0.07F, foot + Vec3{0, 4, 0}, 0.06F, iron);
  pen.stroke(foot + Vec3{0, 4, 0}, 0.05F, foot + Vec3{-0.4F, 4.4F, 0}, 0.05F, iron);
  pen.stroke(foot + Vec3{-0.4F, 4.4F, 0}, 0.05F, street_lamp + Vec3{0, 0.5F, 0}, 0.05F, iron);
  pen.cone(street_lamp + Vec3{0, 0.2F, 0}, 0.42F, street_lamp + Vec3{0, 0.5F, 0}, 0.08F, iron);
  pen.glowing(lit ? 4 : 0).ball(street_lamp, 0.17F, rgb(0xfff4c8));

  const Color slat = rgb(0xa07448);
  pen.box({{19.3F, 0.45F, -1.2F}, {21.3F, 0.55F, -0.6F}},
          Brush::shaded({toned(slat, -1), slat, toned(slat, 0.6F)}));
  for (const float y : {0.7F, 0.95F})
    pen.box({{19.3F, y, -1.25F}, {21.3F, y + 0.15F, -1.2F}}, slat);
  for (const float x : {19.4F, 21.1F}) pen.box({{x, 0, -1.3F}, {x + 0.1F, 0.45F, -0.65F}}, iron);
  for (const float x : {12.0F, 15.3F, 20.6F, 24.0F}) {
    pen.cone({x, 0, 2.2F}, 0.19F, {x, 0.85F, 2.2F}, 0.14F, iron);
    pen.ball({x, 0.9F, 2.2F}, 0.15F, iron);
  }
}

}  // namespace

Image stained_glass() {
  Image glass({17, 17}, colors::clear);
  glass.disc({8.5F, 8.5F}, 8.5F, rgb(0x303880));
  for (int petal = 0; petal < 8; ++petal) {
    glass.disc(Vec2{8.5F, 8.5F} + direction(static_cast<float>(petal) * tau / 8) * 5.4F, 1.9F,
               petal % 2 == 0 ? rgb(0xe04858) : rgb(0x68b0e8));
  }
  glass.disc({8.5F, 8.5F}, 2.4F, rgb(0xf8d060));
  return glass;
}

void paint_lane(const Pen& pen, bool lit) {
  pen.finished(PixelFinish::paved)
      .floor({{-20, -2.2F}, {50, 30}}, 0, courses({7, 3}, rgb(0x848080), -0.7F));
  pen.floor({{-20, -8}, {50, -2.2F}}, 0, Brush::dithered(rgb(0x4c7c38), rgb(0x407034)));
  // A far hedge.
  const auto [corner, size] = pen.visible();
  for (int x = corner.x; x < corner.x + size.x; ++x) {
    const int height =
        static_cast<int>(26 + 14 * rough_noise(2, {static_cast<float>(x) / 26, 0.3F}, 3));
    pen.rectangle({{x, -48 - height}, {1, height}}, 8, rgb(0x305838));
  }
  paint_house(pen, lit);
  paint_furniture(pen, lit);
}

}  // namespace lane
