#include <orrery/core/random.hpp>

#include "pixels.hpp"

namespace orrery::pixels_test {

const Projection tenths = Projection::oblique(10, {0, 0.5F});
constexpr Bounds ample{{-6, -6, -2}, {6, 6, 2}};

/// Of pixels that are not black, joined by sides or corners.
int pieces_in(Image image) {
  int pieces = 0;
  for (int start = 0; start < std::ssize(image.pixels()); ++start) {
    std::vector<Int2> open{{start % image.width(), start / image.width()}};
    pieces += image.pixels()[start] != colors::black ? 1 : 0;
    while (!open.empty()) {
      const Int2 at = open.back();
      open.pop_back();
      if (!holds({{}, image.size()}, at) ||
          std::exchange(image.at(at.x, at.y), colors::black) == colors::black)
        continue;
      for (int i = 0; i < 9; ++i) open.push_back(at + Int2{i % 3 - 1, i / 3 - 1});
    }
  }
  return pieces;
}

TEST(PosedPainting, at_rest_it_shows_what_a_pen_would) {
  const auto body = [](const Pen& pen) { pen.ball({0, 1, 0}, 1.2F, Brush::shaded({red, green})); };
  const auto arm = [](const Pen& pen) { pen.box({{0, 1, -0.5F}, {3, 1.6F, 0.5F}}, blue); };
  const PosedPainting painting(tenths, ample, [&](Easel& easel) {
    body(easel.part());
    arm(easel.part(0, {0.2F, 1.2F, 0}));
  });
  for (const Vec3 at : {Vec3{1.23F, -0.4F, -2}, Vec3{-8.5F, 4.7F, 0}}) {
    Scenery posed;
    posed.layer().draw(painting, {at});
    Scenery direct;
    const Pen pen = direct.layer().pen().moved(at);
    body(pen);
    arm(pen);
    EXPECT_LE(differences(posed.picture(), direct.picture()), 1);
  }
}

TEST(PosedPainting, a_part_turns_by_its_angle_and_keeps_every_pixel) {
  const PosedPainting bar(tenths, ample, [](Easel& easel) {
    const Pen pen = easel.part(Easel::no_part, {0.05F, -0.05F, 0});
    pen.rectangle({{-5, -5}, {50, 11}}, 0, red);
    pen.put({40, 0}, -1, green);
  });
  for (int step = -40; step <= 40; ++step) {
    const float angle = static_cast<float>(step) * 0.19F;
    Scenery scene;
    scene.layer().draw(bar, {}, std::array{PartPose{.angle = angle}});
    const Image picture = scene.picture();
    EXPECT_EQ(count_of(picture, red), 549) << angle;
    const auto tip =
        static_cast<int>(std::ranges::find(picture.pixels(), green) - picture.pixels().begin());
    EXPECT_LE(length(to_vec2({tip % 160 - 80, 60 - tip / 160}) -
                     Vec2{std::cos(angle), std::sin(angle)} * 40),
              1.5F)
        << angle;
  }
}

TEST(PosedPainting, no_pose_opens_a_gap_in_a_chain_of_thin_limbs) {
  Random random{4};
  for (int round = 0; round < 150; ++round) {
    const float radius = static_cast<float>(round % 3) * 0.07F;
    const PosedPainting chain(tenths, ample, [&](Easel& easel) {
      Vec3 at;
      for (int link = 0; link < 4; ++link) {
        const Vec3 next = at + to_vec3(random.direction() * 1.3F);
        easel.part(link - 1, at).stroke(at, radius, next, radius, red);
        at = next;
      }
    });
    std::array<PartPose, 4> poses;
    for (PartPose& pose : poses) pose.angle = random.between(-1, 1) * (round % 2 == 0 ? 0.2F : 4);
    Scenery scene;
    scene.layer().draw(chain, {.mirrored = round % 5 == 0}, poses);
    EXPECT_EQ(pieces_in(scene.picture()), 1) << round;
  }
}

TEST(PosedPainting, is_mirrored_tinted_shifted_and_hidden_part_by_part) {
  const PosedPainting pair(tenths, ample, [](Easel& easel) {
    easel.part().box({{1, 0, -0.01F}, {2, 1, 0}}, colors::white);
    easel.part(0, {2, 1, 0}).box({{2, 1, -0.01F}, {3, 2, 0}}, blue);
    easel.part(1, {3, 2, 0}).box({{3, 2, -0.01F}, {4, 3, 0}}, green);
  });
  Scenery scene;
  PixelLayer& layer = scene.layer();
  layer.draw(pair, {.mirrored = true, .tint = rgb(0xff00ff)},
             std::array{PartPose{}, PartPose{.shift = {10, 0}}});
  layer.draw(pair, {}, std::array{PartPose{}, PartPose{.hidden = true}});
  EXPECT_EQ(scene.at({-1.05F, 0.5F, 0}), rgb(0xff00ff));
  EXPECT_EQ(scene.at({-0.95F, 0.5F, 0}), colors::black);
  EXPECT_EQ(scene.at({-3.5F, 1.5F, 0}), blue);
  EXPECT_EQ(scene.at({1.5F, 0.5F, 0}), colors::white);
  EXPECT_EQ(scene.at({2.5F, 1.5F, 0}), colors::black);
  EXPECT_EQ(scene.at({3.5F, 2.5F, 0}), colors::black);
  EXPECT_STOPS(PosedPainting(tenths, ample, [](Easel& easel) { easel.part(0); }),
               "not painted yet");
}

TEST(PixelLayer, pick_finds_the_pixel_that_is_shown_with_its_part_and_depth) {
  Scenery scene;
  PixelLayer& layer = scene.begin({{0.33F, 1.27F}, 12}, {480, 360}).begin_pixels(plain_style);
  const PosedPainting mobile =
      mobile_for(layer.projection()).stained(layer.projection(), [](const Pen& pen) {
        pen.blending(PenBlend::multiply, 9)
            .rectangle(pen.visible(), 0, colors::white);  // which puts out its glow
      });
  layer.pen().floor({{-5, -3}, {5, 3}}, 0, grey);
  layer.draw(mobile, {.position = {0, 0, 1}, .mark = 7},
             std::array{PartPose{}, PartPose{.angle = 0.7F}});
  const Image picture = scene.picture();
  std::set<int> parts;
  for (int i = 0; i < 480 * 360; i += 97) {
    const std::optional<PixelHit> hit = layer.pick(to_vec2({i % 480, i / 480}));
    ASSERT_EQ(hit ? hit->texel.color() : colors::black, picture.pixels()[i]);
    if (!hit) continue;
    parts.insert(hit->part);
    EXPECT_EQ(hit->mark, hit->part < 0 ? 0U : 7U);
    if (hit->part < 0) {
      EXPECT_NEAR(hit->point.y, 0, 0.005F);
    } else if (hit->part == 1) {
      EXPECT_NEAR(hit->at_rest.y, 3, 0.45F);
    }
  }
  EXPECT_EQ(parts, (std::set{-1, 0, 1, 2}));
  EXPECT_FALSE(layer.pick({-1, 300}));
}

TEST(Flipbook, paints_each_frame_once) {
  std::vector<float> shares;
  Flipbook book(4, ample, [&](const Pen& pen, float share) {
    shares.push_back(share);
    pen.dot({share, 0, 0}, red);
  });
  for (const double cycles : {0.3, 5.26, -0.1, 0.8, 0.0})
    EXPECT_FALSE(book.frame(tenths, cycles).empty());
  EXPECT_EQ(shares, (std::vector{0.25F, 0.75F, 0.0F}));
}

}  // namespace orrery::pixels_test
