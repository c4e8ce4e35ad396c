// The example's pictures, drawn in code at 16 pixels to a metre.
#include <orrery/core/random.hpp>
#include <orrery/frame/atlas.hpp>

#include "race.hpp"

namespace race {
namespace {

constexpr Color ink = rgb(0x22283a);

/// Smooth noise from 0 to 1, which repeats with the meadow. `place` runs from 0 to 1.
float patches(Vec2 place, int across) {
  const Vec2 scaled = place * static_cast<float>(across);
  const Int2 cell{static_cast<int>(scaled.x), static_cast<int>(scaled.y)};
  const Vec2 inside = scaled - to_vec2(cell);
  const Vec2 eased = inside * inside * (Vec2{3, 3} - inside * 2);
  const auto corner = [&](int x, int y) {
    return hash_random(across, (cell.x + x) % across, (cell.y + y) % across).unit();
  };
  return mix(mix(corner(0, 0), corner(1, 0), eased.x), mix(corner(0, 1), corner(1, 1), eased.x),
             eased.y);
}

Image meadow_art() {
  constexpr int side = static_cast<int>(meadow_side) * 16;
  constexpr std::array greens{rgb(0x4f9e4c), rgb(0x5aab50), rgb(0x68b757), rgb(0x7cc45f)};
  Image image({side, side});
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const Vec2 place = to_vec2({x, y}) / side;
      const float grain = 0.03F * hash_random(x / 2, y / 2).unit();
      const float lush = 0.6F * patches(place, 9) + 0.37F * patches(place, 23) + grain;
      const float off_path =
          magnitude(patches(place, 4) + 0.06F * patches(place, 31) - 0.55F) + grain / 4;
      Color& pixel = image.at(x, y);
      pixel = greens[static_cast<std::size_t>(clamp(lush * 6 - 1, 0, 3))];
      if (off_path < 0.05F) pixel = rgb(0xa5bd68);
      if (off_path < 0.038F) pixel = grain < 0.003F ? rgb(0xcbb079) : rgb(0xe0c88e);
    }
  }
  Random random{7};
  for (int speck = 0; speck < 2600; ++speck) {
    const Int2 at{random.integer(0, side - 3), random.integer(0, side - 3)};
    const Color under = image.at(at.x, at.y);
    if (under.r > 0xa0) continue;
    constexpr std::array petals{rgb(0xffffff), rgb(0xffe56b), rgb(0xffa8c8)};
    const bool flower = speck % 5 == 0;
    image.rectangle({at, {2, flower ? 2 : 1}},
                    flower ? petals[random.below(petals.size())] : mix(under, ink, 0.16F));
  }
  return image;
}

/// With a dark line around it.
Image outlined(const Image& plain) {
  Image image(plain.size());
  Image shape = plain;
  for (Color& pixel : shape.pixels()) pixel = pixel.a > 0 ? ink : colors::clear;
  for (const Int2 step : {Int2{1, 0}, Int2{-1, 0}, Int2{0, 1}, Int2{0, -1}})
    image.paste(shape, step);
  return image.paste(plain, {0, 0});
}

/// Lit from the top left.
void ball(Image& image, Vec2 center, float radius, Color color) {
  image.disc(center, radius, mix(color, ink, 0.25F));
  image.disc(center - Vec2{0.1F, 0.16F} * radius, radius * 0.8F, color);
  image.disc(center - Vec2{0.28F, 0.42F} * radius, radius * 0.36F,
             mix(color, rgb(0xfffbd0), 0.28F));
}

Image oak_art() {
  Image image({48, 60});
  image.rectangle({{20, 34}, {8, 25}}, rgb(0x7a5236)).rectangle({{25, 34}, {3, 25}}, rgb(0x5c3b2c));
  image.rectangle({{18, 56}, {12, 3}}, rgb(0x6b4630));
  for (const Vec2 clump : {Vec2{24, 13}, Vec2{13, 20}, Vec2{35, 21}, Vec2{12, 31}, Vec2{36, 32},
                           Vec2{24, 33}, Vec2{23, 22}}) {
    ball(image, clump, 10.5F, rgb(0x3f9a4d));
  }
  return outlined(image);
}

Image fir_art() {
  Image image({36, 64});
  image.rectangle({{15, 50}, {6, 13}}, rgb(0x6b4630));
  for (int tier = 3; tier >= 0; --tier) {
    for (int row = 0; row < 20; ++row) {
      const int half = 1 + tier * 2 + row * 10 / 19;
      const int y = 1 + tier * 11 + row;
      image.rectangle({{18 - half, y}, {2 * half, 1}}, row > 17 ? rgb(0x1d5a4a) : rgb(0x24705a));
      if (row < 18) image.rectangle({{18 - half, y}, {half, 1}}, rgb(0x348c66));
    }
  }
  return outlined(image);
}

Image rock_art() {
  Image image({20, 14});
  ball(image, {8, 8.5F}, 7, rgb(0x9aa3b5));
  ball(image, {14, 11}, 4.8F, rgb(0x8a93a8));
  return outlined(image);
}

Image crystal_art() {
  return outlined(pixel_art(
      {"", ".....w.....", "....wwc....", "...wwwcc...", "..wwwwccd..", ".lwwwwccdd.", ".llwwcccdd.",
       ".lllccccdd.", ".lllccccdd.", ".lllccccdd.", ".lllccccdd.", ".lllccccdd.", "..llcccdd..",
       "..llcccdd..", "...lccdd...", "....cdd....", ".....d.....", ""},
      {{'w', rgb(0xf0ffff)}, {'l', rgb(0xa5f3ff)}, {'c', rgb(0x52d4f5)}, {'d', rgb(0x2b9bd8)}}));
}

/// `way` is 0 for the screen's right and 2 for away. Steps 1 and 2 lift a foot.
Image bird_art(Color color, int way, int step) {
  const Vec2 facing = direction(tau * static_cast<float>(way) / 8);
  const Vec2 middle{12, step == 0 ? 13.5F : 12.5F};
  Image image({24, 24});
  // What is behind the body is drawn before it, and the rest after.
  const auto parts = [&](bool in_front) {
    const auto part = [&](float turn, float out, float up, float radius, Color paint) {
      const Vec2 from_middle = rotated(facing, turn);
      if ((from_middle.y < 0.1F) != in_front) return;
      image.disc(middle + Vec2{from_middle.x * out, -from_middle.y * 1.5F - up}, radius, paint);
    };
    part(pi, 8, 2.5F, 2.8F, mix(color, colors::white, 0.55F));
    for (const float side : {-1.0F, 1.0F}) {
      part(side * pi / 2, 7.2F, step == 0 ? -1.5F : 0.5F, 2.6F, mix(color, ink, 0.3F));
      part(side * 0.55F, 6, 3.6F, 1.9F, colors::white);
      part(side * 0.5F, 6.4F, 3.4F, 1.1F, ink);
    }
    part(0, 8.6F, 0.8F, 1.9F, rgb(0xff6b35));
  };
  for (const int foot : {1, 2}) {
    image.rectangle({{3 + 5 * foot, step == foot ? 18 : 20}, {3, 3}}, rgb(0xff6b35));
  }
  parts(false);
  for (const float along : {-1.0F, 1.0F}) {
    image.disc(middle + Vec2{facing.x * 1.8F * along, -8.3F}, 2.2F, rgb(0xf0424f));
  }
  ball(image, middle, 7.8F, color);
  parts(true);
  return outlined(image);
}

/// White, with an opacity by the distance from its middle, which is 1 at the edge.
Image radial(FunctionRef<float(float)> opacity) {
  Image image({128, 128});
  for (int y = 0; y < 128; ++y) {
    for (int x = 0; x < 128; ++x) {
      image.at(x, y) =
          colors::white.faded(opacity(length(to_vec2({x, y}) - Vec2{63.5F, 63.5F}) / 64));
    }
  }
  return image;
}

}  // namespace

void draw_pictures(Scenes& scenes) {
  Atlas& atlas = scenes.atlas();
  atlas.add("meadow", meadow_art());
  atlas.add("oak", oak_art());
  atlas.add("fir", fir_art());
  atlas.add("rock", rock_art());
  atlas.add("crystal", crystal_art());
  atlas.add("spot", radial([](float away) { return (1 - away) * 4; }), Filter::smooth);
  atlas.add("haze", radial([](float away) { return away * 5 - 1.5F; }), Filter::smooth);
  for (std::size_t team = 0; team < team_names.size(); ++team) {
    for (int pose = 0; pose < 24; ++pose) {
      atlas.add(fmt::format("{} {} {}", team_names[team], pose / 3, pose % 3),
                bird_art(team_colors[team], pose / 3, pose % 3));
    }
  }
}

}  // namespace race
