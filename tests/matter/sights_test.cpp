// What a player sees of water, glass, fire and timber: each scene beside one without the cause.
#include <orrery/raster/cpu_renderer.hpp>
#include <orrery/testing.hpp>

#include "yard.hpp"

namespace orrery::matter_test {
namespace {

struct SightPlan {
  float hour = 12;
  std::string spell = "clear";
  float wind = 0;
  FireStyle fire;
  std::function<void(PixelLayer&)> props = [](PixelLayer&) {};
};

/// 20 m wide at 16 pixels a metre, with no sky, so that only the matter changes.
class Onlooker {
 public:
  explicit Onlooker(const SightPlan& plan = {}) : game_(start(plan)), play_(game_, {}) {}

  World& world() { return game_.world(); }
  Image after(float seconds) {
    for (long tick = 0; tick < std::lround(seconds * 60); ++tick) play_.step().value();
    frame_ = play_.paint_tick({320, 180}).value();
    return CpuRenderer().render(*frame_).value();
  }
  [[nodiscard]] Int2 pixel_of(Vec3 point) const {
    return pixel_holding(frame_->pixels().to_screen(point));
  }

 private:
  static RunningGame start(const SightPlan& plan) {
    const auto add_plugins = [plan](Plugins& plugins) {
      auto& calendar = plugins.add<Calendar>(CalendarSettings{{2026, 7, 1}, plan.hour, 0});
      Climate climate{.wind = {plan.wind, 0}, .gustiness = 0, .side_view = true};
      climate.keep_to(plan.spell).value();
      plugins.add<Weather>(calendar, climate);
      plugins.add<Land>(Landform{.area = {{-30, -16}, {30, 16}}});
      Bodies& bodies = add_matter(plugins, calendar);
      plugins.add<Felling>(plugins.add<Plants>(calendar, northern_wood()), bodies);
    };
    const Painter props = [plan](Painting& painting) {
      PixelLayer& layer = painting.frame.pixels();
      if (plan.hour == 0)
        layer.lighting = {
            .sun = {.strength = 0}, .sky = rgb(0x101018), .ground = rgb(0x101018), .darkness = 1};
      plan.props(layer);
    };
    const Painter matter = [fire = fire_painter(plan.fire)](Painting& painting) {
      paint_bodies(painting);
      fire(painting);
      water_painter()(painting);
      paint_windows(painting);
    };
    return RunningGame::start(
               Game{{},
                    stage("sight")
                        .plugins(add_plugins)
                        .scenes(free_camera({.height = 11.25F}, Vec2{0, 2}), pixel_layer_painter(),
                                land_painter(), props, plant_painter(), timber_painter(), matter)})
        .value();
  }

  RunningGame game_;
  Play play_;
  const Frame* frame_ = nullptr;
};

/// The pixels in which two pictures differ.
struct Difference {
  Difference(const Image& one, const Image& other) {
    for (int y = 0; y < 180; ++y) {
      for (int x = 0; x < 320; ++x) {
        if (one.at(x, y) == other.at(x, y)) continue;
        ++count;
        low = {std::min(low.x, x), std::min(low.y, y)};
        high = {std::max(high.x, x), std::max(high.y, y)};
      }
    }
  }

  int count = 0;
  Int2 low{320, 180};
  Int2 high;
};

int brightness(Color color) { return color.r + color.g + color.b; }

}  // namespace

TEST(WaterSights, a_falling_body_makes_a_ring_that_widens_about_it_and_dies_away) {
  Onlooker struck;
  struck.world().spawn(Position{}, Pond{{14, 8}});
  struck.after(0.2F);
  struck.world().spawn(Position{2, 2}, ball(0.3F));
  const auto& ripples = [&] { return struck.world().resource<GroundWater>()->ripples; };
  for (int tick = 0; tick < 60 && ripples().empty(); ++tick) struck.after(1.0F / 60);
  ASSERT_EQ(ripples().size(), 1);
  EXPECT_NEAR(ripples()[0].point.x, 2, 0.01);

  const auto ring_after = [&](float seconds) {
    const Image with = struck.after(seconds);
    const GroundWater whole = *struck.world().resource<GroundWater>();
    GroundWater calm = whole;
    calm.ripples.clear();
    struck.world().set_resource(calm);
    const Difference ring(with, struck.after(0));
    struck.world().set_resource(whole);
    return ring;
  };
  const Difference early = ring_after(0.2F);
  const Difference late = ring_after(0.8F);
  EXPECT_GT(early.count, 20);
  EXPECT_GT(late.high.x - late.low.x, 1.5 * (early.high.x - early.low.x));
  EXPECT_NEAR((late.low.x + late.high.x) / 2.0, struck.pixel_of({2, 0, 0}).x, 3);
  EXPECT_EQ(ring_after(12).count, 0);
}

TEST(WaterSights, wind_raises_crests_and_rain_draws_rings) {
  const auto pale_pixels = [](const SightPlan& plan) {
    Onlooker pond(plan);
    pond.world().spawn(Position{}, Pond{{14, 8}});
    int count = 0;
    for (int look = 0; look < 4; ++look) {
      const Image picture = pond.after(0.5F);
      const Int2 low = pond.pixel_of({-3, -0.15F, -1.5F});
      const Int2 high = pond.pixel_of({3, -0.15F, 1.5F});
      std::vector<int> all;
      for (int y = low.y; y < high.y; ++y) {
        for (int x = low.x; x < high.x; ++x) all.push_back(brightness(picture.at(x, y)));
      }
      const int darkest = std::ranges::min(all);
      count += std::ranges::count_if(all, [&](int one) { return one > darkest + 20; });
    }
    return count;
  };
  const int calm = pale_pixels({});
  EXPECT_GT(pale_pixels({.wind = 9}), 3 * calm);
  EXPECT_GT(pale_pixels({.spell = "rain"}), 2 * calm);
}

TEST(WaterSights, a_post_shows_upside_down_as_far_below_the_surface_as_it_is_above) {
  const auto props = [](PixelLayer& layer) {
    layer.pen().box({{-1, -1, -2.1F}, {1, 0.35F, -2}}, rgb(0xff0000));
    layer.pen().box({{-1, 0.35F, -2.1F}, {1, 0.85F, -2}}, rgb(0xffff00));
  };
  Onlooker pond({.props = props});
  pond.world().spawn(Position{}, Pond{{16, 12}});
  const Image picture = pond.after(0.2F);
  const float level = WaterLiquid(pond.world()).at({0, 0, -2}).value().level;
  const auto mirrored = [&](float x, float y) {
    const Int2 pixel = pond.pixel_of({x, 2 * level - y, -2});
    return picture.at(pixel.x, pixel.y);
  };
  EXPECT_GT(mirrored(0, 0.1F).r, mirrored(0, 0.1F).g + 100);
  EXPECT_GT(mirrored(0, 0.6F).g, mirrored(0, 0.6F).b + 100);
  for (const Color clear : {mirrored(0, 1.2F), mirrored(2, 0.1F)}) EXPECT_LE(clear.r, clear.b);
}

TEST(PaneSights, rain_streaks_the_glass_alone_and_the_streaks_move) {
  for (const std::string spell : {"clear", "rain"}) {
    Onlooker street({.spell = spell});
    street.world().spawn(Position{0, 4.5F}, WindowPane{.size = {4, 3}});
    const Image first = street.after(1);
    const Difference moved(first, street.after(0.2F));
    if (spell == "clear") {
      EXPECT_EQ(moved.count, 0);
      continue;
    }
    EXPECT_GT(moved.count, 20);
    const Int2 low = street.pixel_of({-2, 6, 0});
    const Int2 high = street.pixel_of({2, 3, 0});
    EXPECT_TRUE(moved.low.x >= low.x && moved.low.y >= low.y);
    EXPECT_TRUE(moved.high.x <= high.x && moved.high.y <= high.y);
  }
}

TEST(PaneSights, a_transom_is_a_bar_at_its_height_and_parts_two_sheets_that_burst_apart) {
  Onlooker plain;
  Onlooker barred;
  plain.world().spawn(Position{0, 4.5F}, WindowPane{.size = {4, 3}});
  const Entity pane =
      barred.world().spawn(Position{0, 4.5F}, WindowPane{.size = {4, 3}, .transom = 1});
  const Difference bar(plain.after(0.1F), barred.after(0.1F));
  EXPECT_NEAR((bar.low.y + bar.high.y) / 2.0, barred.pixel_of({0, 5, 0}).y, 1.5);
  EXPECT_LE(bar.high.y - bar.low.y, 4);
  EXPECT_NEAR(bar.high.x - bar.low.x, 64, 3);

  barred.world().emit(Blow{Blow::Kind::strike, {0, 5.5F, 0}, {0, 0, -1}, 4000});
  barred.after(0.1F);
  const auto& [below, above] = barred.world().get<PaneDamage>(pane)->sheets;
  EXPECT_TRUE(above.burst);
  EXPECT_TRUE(!below.burst && below.cracks.empty());
}

TEST(PaneSights, a_burst_leaves_glass_round_the_rim_and_shards_that_fall) {
  Onlooker street;
  const Image empty = street.after(0.1F);
  street.world().spawn(Position{0, 3.5F}, WindowPane{.size = {4, 3}});
  street.after(0.1F);
  street.world().emit(Blow{Blow::Kind::strike, {0, 3.5F, 0}, {0, 0, -1}, 4000});
  const auto glass_in = [&](const Image& picture, const Rect& area) {
    const Int2 low = street.pixel_of({area.min.x, area.max.y, 0});
    const Int2 high = street.pixel_of({area.max.x, area.min.y, 0});
    int count = 0;
    for (int y = low.y; y < high.y; ++y) {
      for (int x = low.x; x < high.x; ++x) count += picture.at(x, y) != empty.at(x, y) ? 1 : 0;
    }
    return count;
  };
  const Rect below{{-2, 0.8F}, {2, 1.8F}};
  EXPECT_GT(glass_in(street.after(0.6F), below), 100);
  const Image late = street.after(3);
  EXPECT_EQ(glass_in(late, Rect::around({0, 3.5F}, {1, 1})), 0);
  EXPECT_GT(glass_in(late, {{-1.85F, 2.15F}, {1.85F, 4.85F}}), 50);
}

TEST(BlowSights, a_plain_body_with_scars_shows_a_hole_and_a_standing_tree_a_notch) {
  Onlooker yard;
  const Entity stone = yard.world().spawn(Position{4, 1}, block({2, 2}), BodyLook{}, Scars{});
  yard.world().spawn(Position{-6, 0}, Plant{"oak", 3, 1900});
  const Image whole = yard.after(0.1F);
  const Vec3 face{4.5F, 1.5F, yard.world().get<RigidBody>(stone)->depth / 2};
  yard.world().emit(Blow{Blow::Kind::shot, face, {0, 0, -1}, 900, 0, {}, stone});
  const Difference hole(whole, yard.after(0.1F));
  EXPECT_GT(hole.count, 3);
  EXPECT_LT(length(to_vec2(hole.low + hole.high) / 2 - to_vec2(yard.pixel_of(face))), 2);

  const PlantShape tree = shape_of(specimens_in(yard.world(), 2026.5).value().at(0), 2026.5);
  const Vec3 bark = Vec3{-6, 0, 0} + tree.along(tree.limbs[0], 1).at;
  const Image unhurt = yard.after(0);
  yard.world().emit(Blow{Blow::Kind::cut, bark, {1, 0, 0}, 2000});
  const Difference notch(unhurt, yard.after(0.1F));
  EXPECT_GT(notch.count, 0);
  EXPECT_NEAR((notch.low.y + notch.high.y) / 2.0, yard.pixel_of(bark).y, 5);
}

TEST(BlowSights, each_blow_leaves_its_own_decal_on_the_land_a_tub_and_a_standing_tree) {
  using Kind = Blow::Kind;
  for (const auto& [kind, mark] : {std::pair(Kind::shot, Decal::Kind::hole),
                                   {Kind::strike, Decal::Kind::dent},
                                   {Kind::cut, Decal::Kind::cut},
                                   {Kind::blast, Decal::Kind::burn}}) {
    SCOPED_TRACE(static_cast<int>(kind));
    Onlooker yard;
    const Entity tub = yard.world().spawn(Position{6, 0.5F}, Tub{.full = 0});
    yard.world().spawn(Position{-6, 0}, Plant{"oak", 3, 1900});
    yard.after(0.1F);
    const Specimen oak = specimens_in(yard.world(), 2026.5).value().at(0);
    const PlantShape tree = shape_of(oak, 2026.5);
    const LimbNode trunk = tree.along(tree.limbs[0], 1.5F);
    const auto deal = [&, kind = kind](Vec3 point) {
      const Image before = yard.after(0);
      yard.world().emit(Blow{kind, point, {1, 0, 0}, 900, kind == Kind::blast ? 0.8F : 0});
      yard.after(1.0F / 60);
      yard.world().set_resource(Blazes{});
      const Difference change(before, yard.after(0));
      EXPECT_GT(change.count, 2);
      EXPECT_LT(length(to_vec2(change.low + change.high) / 2 - to_vec2(yard.pixel_of(point))), 4);
    };
    const auto expect_one = [mark = mark](const Scars& scars) {
      ASSERT_EQ(scars.decals.size(), 1U);
      EXPECT_EQ(scars.decals[0].kind, mark);
    };
    deal({1, 0, 4});
    deal({6, 1.4F, 0.55F});
    if (kind != Kind::cut) deal(oak.position + trunk.at + Vec3{0, 0, trunk.radius});
    expect_one(yard.world().resource<GroundScars>()->scars);
    expect_one(*yard.world().get<Scars>(tub));
    if (kind == Kind::cut) continue;
    const BarkScars bark = *yard.world().resource<BarkScars>();
    expect_one(bark.on(oak.id, 2027));
    EXPECT_TRUE(bark.on(oak.id, 2026).decals.empty());
    EXPECT_TRUE(bark.on(oak.id, 2032).decals.empty());

    yard.world().emit(Command<Prune>{{oak.position + tree.along(tree.limbs[0], 0.5F).at}});
    yard.after(0.05F);
    int logs = 0;
    yard.world().query<const Scars, With<Timber>>().each([&](const Scars& scars) {
      ++logs;
      EXPECT_EQ(scars.decals.at(0).kind, mark);
    });
    EXPECT_EQ(logs, 1);
  }
}

TEST(BlowSights, a_burn_in_a_hollow_leaves_the_bank_before_it_clean) {
  Onlooker yard;
  yard.world().spawn(Position{}, Pond{{7, 5}, 2, 0});
  const Image before = yard.after(0.1F);
  const Decal burn{Decal::Kind::burn, {0, -2, 0}, 1};
  yard.world().set_resource(GroundScars{{.decals = {burn}}});
  EXPECT_EQ(Difference(before, yard.after(0)).count, 0);
}

TEST(FireSights, rain_that_is_ordered_boils_on_what_burns) {
  for (const bool rains : {false, true}) {
    Onlooker camp;
    camp.world().spawn(Position{0, 0.3F}, Fuel::box({2, 0.5F, 0.5F}, substances::wood),
                       Burner{.kilowatts = 100});
    camp.after(5);
    if (rains) camp.world().emit(Command<SetWeather>{{"rain"}});
    camp.after(20);
    EXPECT_EQ(camp.world().resource<Blazes>()->boiled > 0, rains);
  }
}

TEST(FireSights, a_blaze_lights_what_is_near_by_night_in_a_warm_colour) {
  const auto wall = [](PixelLayer& layer) {
    layer.pen().box({{-10, 0, -1.2F}, {10, 7, -1}}, colors::white);
  };
  const auto color_at = [&](float light, float x) {
    Onlooker camp({.hour = 0, .fire = {.light = light}, .props = wall});
    camp.world().spawn(Position{-6, 0.2F}, Burner{.kilowatts = 200});
    const Image picture = camp.after(0.5F);
    const Int2 pixel = camp.pixel_of({x, 1, -1});
    return picture.at(pixel.x, pixel.y);
  };
  const Color near = color_at(1, -4);
  EXPECT_GT(brightness(near), brightness(color_at(0, -4)) + 100);
  EXPECT_GT(near.r, near.b + 50);
  EXPECT_GT(brightness(near), brightness(color_at(1, -1)));
  EXPECT_EQ(color_at(1, 9), color_at(0, 9));
}

TEST(FireSights, hot_air_bends_what_is_behind_and_above_a_blaze) {
  const auto stripes = [](PixelLayer& layer) {
    layer.pen().box({{-10, 0, -3.2F}, {10, 7, -3}}, [](const Dab& dab) {
      return (dab.pixel.x & 2) != 0 ? rgb(0x0000ff) : rgb(0x00ff00);
    });
  };
  Onlooker cold({.props = stripes});
  Onlooker hot({.props = stripes});
  hot.world().spawn(Position{0, 0.2F}, Burner{.kilowatts = 200});
  const Image straight = cold.after(0.5F);
  const Image bent = hot.after(0.5F);
  // Neither a flame nor a spark has the colour of a stripe.
  const auto swapped_above = [&](float x) {
    int count = 0;
    const Int2 corner = hot.pixel_of({x - 1, 5, 0});
    for (int i = 0; i < 32 * 48; ++i) {
      const Int2 at = corner + Int2{i % 32, i / 32};
      count += bent.at(at.x, at.y) == straight.at(at.x + 2, at.y) ? 1 : 0;
    }
    return count;
  };
  EXPECT_GT(swapped_above(0), 60);
  EXPECT_EQ(swapped_above(7), 0);
}

TEST(TimberSights, each_kind_of_blow_leaves_its_decal_where_it_fell_on_a_lying_trunk) {
  Onlooker wood;
  wood.world().spawn(Position{-6, 0}, Plant{"oak", 3, 1900});
  const PlantShape tree = shape_of(specimens_in(wood.world(), 2026.5).value().at(0), 2026.5);
  wood.world().emit(
      Blow{Blow::Kind::cut, Vec3{-6, 0, 0} + tree.along(tree.limbs[0], 1).at, {1, 0, 0}, 1e9F});
  wood.after(15);
  const auto [log, timber] = *wood.world().query<const Timber>().begin();
  const PlantShape shape = timber.shape;
  const Axes axes(*wood.world().get<Position>(log), wood.world().get<Rotation>(log));
  const auto decals = [&] { return wood.world().get<Scars>(log)->decals; };

  float along = shape.nodes[0].along;
  for (const auto& [kind, mark] : {std::pair(Blow::Kind::shot, Decal::Kind::hole),
                                   {Blow::Kind::cut, Decal::Kind::cut},
                                   {Blow::Kind::strike, Decal::Kind::dent},
                                   {Blow::Kind::blast, Decal::Kind::burn}}) {
    const LimbNode node = shape.along(shape.limbs[0], along += 0.5F);
    const Vec3 point = axes.to_world(node.at - shape.nodes[0].at) + Vec3{0, 0, node.radius};
    const Image before = wood.after(0);
    const std::size_t count = decals().size();
    wood.world().emit(Blow{kind, point, {0, -1, 0}, 100, kind == Blow::Kind::blast ? 0.5F : 0.0F});
    const Difference stain(before, wood.after(2));
    ASSERT_EQ(decals().size(), count + 1);
    EXPECT_EQ(decals().back().kind, mark);
    EXPECT_GT(stain.count, 3);
    EXPECT_LT(length(to_vec2(stain.low + stain.high) / 2 - to_vec2(wood.pixel_of(point))), 6);
  }
  const std::size_t count = decals().size();
  wood.world().emit(Blow{Blow::Kind::shot, {-9, 6, 0}, {0, -1, 0}, 100});
  wood.after(0.1F);
  EXPECT_EQ(decals().size(), count);
}

}  // namespace orrery::matter_test
