#include <orrery/contracts/blow.hpp>
#include <orrery/core/hash.hpp>
#include <orrery/core/random.hpp>
#include <orrery/frame/pixels/detail/plan.hpp>
#include <orrery/level_files/level_files.hpp>
#include <orrery/plugins/flora/flora.hpp>
#include <orrery/plugins/plants/paint.hpp>
#include <orrery/plugins/sky/pixel_sky.hpp>
#include <orrery/plugins/weather/weather.hpp>
#include <orrery/rules/commands.hpp>

#include "pixels.hpp"
#include "support/pictures.hpp"

namespace orrery::pixels_test {

const Herbarium flora = northern_wood();
constexpr std::array tree_names{"birch", "oak", "pine", "spruce", "rowan", "apple"};

Specimen specimen(const std::string& name, std::uint64_t seed = 1) {
  return {&flora.species.at(name), seed, 2000, {}, 9};
}

float height_of(const PlantShape& shape) {
  float height = 0;
  for (const LimbNode& node : shape.nodes) height = std::max(height, node.at.y);
  return height;
}

std::uint64_t print_of(const PlantShape& shape) { return hash_value(ValueView::of(shape.nodes)); }

RunningGame grove(const std::function<void(World&)>& sow,
                  Climate climate = {.wind = {7, 0}, .side_view = true}) {
  RunningGame game = start(stage("grove").plugins([climate](Plugins& plugins) {
    auto& calendar = plugins.add<Calendar>(CalendarSettings{{2040, 7, 1}, 12, 0});
    plugins.add<Weather>(calendar, climate);
    plugins.add<Plants>(calendar, flora);
  }));
  sow(game.world());
  return game;
}

Image picture_of(const World& world, PlantPainter& plants) {
  Scenery scene;
  PixelLayer& layer =
      scene.begin({{0, 9}, 22.5F}, {240, 180}).begin_pixels({.pixels_per_metre = 8});
  paint_pixel_sky(layer, world, 1, {.horizon = 2});
  layer.pen().floor({{-20, -8}, {20, 9}}, 0, rgb(0x5c9038));
  plants.paint(layer, world).value();
  paint_pixel_fall(layer, world, 1);
  return scene.picture();
}

TEST(Plants, each_woody_species_grows_to_its_table_in_one_piece_and_rots_away) {
  for (const auto& [name, species] : flora.species) {
    if (!species.is_woody()) continue;
    const Specimen plant = specimen(name);
    float before = 0;
    for (const double share : {0.05, 0.2, 0.5, 1.0, 1.8}) {
      const PlantShape shape = shape_of(plant, 2000 + share * species.growth.years);
      EXPECT_GT(height_of(shape), before) << name;
      before = height_of(shape);
      for (const Limb& limb : shape.limbs) {
        const Vec3 fork = limb.parent < 0 ? shape.nodes[limb.first].at * Vec3{1, 0, 1}
                                          : shape.along(shape.limbs[limb.parent], limb.forks_at).at;
        ASSERT_TRUE(is_near(shape.nodes[limb.first].at, fork)) << name;
      }
    }
    EXPECT_NEAR(before / species.growth.height, 0.95F, 0.3F) << name;
    EXPECT_NEAR((plant.death() - 2000) / species.growth.lifespan, 1, 0.25);
    EXPECT_TRUE(shape_of(plant, 1999.9).limbs.empty());
    EXPECT_FALSE(shape_of(plant, plant.death() + 0.1).crown);
    EXPECT_LT(height_of(shape_of(plant, plant.gone() - 0.2)), before / 2);
    EXPECT_TRUE(shape_of(plant, plant.gone()).limbs.empty());
    EXPECT_NE(print_of(shape_of(plant, 2004)), print_of(shape_of(specimen(name, 2), 2004)));
  }
}

TEST(Plants, the_year_brings_blossom_fruit_and_bare_twigs_in_their_months) {
  const auto in_month = [](const char* name, int month, double latitude = 55) {
    return season_of(specimen(name),
                     Instant::of({2026, month, 15}, 12, {latitude, 0}).share_of_year());
  };
  EXPECT_EQ(in_month("apple", 5).flowers, 1);
  EXPECT_EQ(in_month("apple", 11, -40).flowers, 1);
  EXPECT_EQ(in_month("apple", 9).fruit, 1);
  EXPECT_EQ(in_month("apple", 9).flowers + in_month("apple", 5).fruit, 0);
  EXPECT_EQ(in_month("birch", 7).turned, 0);
  EXPECT_GT(in_month("birch", 10).turned, 0.8F);
  EXPECT_EQ(in_month("oak", 1).leaves, 0);
  EXPECT_EQ(in_month("spruce", 1).leaves, 1);
}

TEST(Plants, a_cut_changes_nothing_before_its_time_and_then_takes_the_limb_and_brings_shoots) {
  for (const char* name : tree_names) {
    const Specimen plant = specimen(name);
    const PlantShape whole = shape_of(plant, 2030);
    const Limb& limb = *std::ranges::max_element(whole.limbs, {}, [&](const Limb& one) {
      return one.order == 1 ? whole.nodes_of(one).back().along * one.forks_at : 0;
    });
    const float along = whole.nodes_of(limb).back().along * 0.4F;
    const std::array cuts{LimbCut{plant.id, limb.id, along, 2030},
                          LimbCut{plant.id + 1, whole.limbs[0].id, 1, 2001}};
    for (const double year : {2003.0, 2029.99})
      EXPECT_EQ(print_of(shape_of(plant, year, cuts)), print_of(shape_of(plant, year))) << name;
    for (const double year : {2030.0, 2033.0}) {
      const PlantShape cut = shape_of(plant, year, cuts);
      const PlantShape uncut = shape_of(plant, year);
      int shoots = 0;
      for (const Limb& one : cut.limbs) {
        const bool is_on_it = one.parent >= 0 && cut.limbs[one.parent].id == limb.id;
        EXPECT_TRUE(!is_on_it || one.forks_at < along);
        shoots += is_on_it && one.is_shoot ? 1 : 0;
        const auto same = std::ranges::find(uncut.limbs, one.id, &Limb::id);
        if (one.id == limb.id) {
          EXPECT_FLOAT_EQ(cut.nodes_of(one).back().along, along);
        } else if (same != uncut.limbs.end()) {
          EXPECT_EQ(cut.nodes_of(one).back().at, uncut.nodes_of(*same).back().at);
        }
      }
      EXPECT_EQ(shoots, year > 2030 ? plant.species->branching.shoots : 0) << name;
    }
  }
}

TEST(Plants, a_command_or_a_blow_with_enough_energy_prunes_what_it_reaches) {
  RunningGame game =
      grove([](World& world) { world.spawn(Position{5, 0, 0}, Plant{"birch", 1, 2010}); });
  const auto cuts = [&] { return game.world().resource<Prunings>()->cuts; };
  const Specimen birch = specimens_in(game.world(), 2040.5).value().at(0);
  const PlantShape shape = shape_of(birch, 2040.5);
  const LimbNode node = shape.along(shape.limbs[0], 2);
  const float needed = birch.species->stems.toughness * pi * node.radius * node.radius;
  game.step({.commands = {command(Prune{{20, 2, 0}}), command(Prune{{NAN, 0, 0}})}}).value();
  for (const float share : {0.9F, 1.1F}) {
    EXPECT_TRUE(cuts().empty());
    game.world().emit(Blow{Blow::Kind::cut, birch.position + node.at, {1, 0, 0}, needed * share});
    game.step({}).value();
  }
  ASSERT_EQ(cuts().size(), 1U);
  EXPECT_NEAR(height_of(shape_of(birch, 2040.51, cuts())), 2, 0.2F);
  EXPECT_GT(height_of(shape_of(birch, 2052, cuts())), 7);
  game.step({.commands = {command(Prune{{5, 1, 0}})}}).value();
  EXPECT_NEAR(cuts().at(1).along, 1, 0.1F);
  game.step({.commands = {command(Prune{{5, 1.2F, 0}})}}).value();
  EXPECT_EQ(cuts().size(), 2U);
}

TEST(Plants, in_a_stand_trees_die_and_those_that_bear_shade_follow_the_pioneers) {
  const TreeStand stand{{"birch", "spruce"}, {400, 10}, 300, 5, 2000};
  const auto share_of_spruce = [&](double year) {
    std::vector<Specimen> trees;
    add_specimens(stand, {}, flora, year, trees).value();
    EXPECT_GT(trees.size(), 270U);
    EXPECT_LE(trees.size(), 300U);
    for (const Specimen& tree : trees)
      EXPECT_TRUE(Rect::around({}, stand.size).contains({tree.position.x, tree.position.z}));
    return static_cast<double>(
               std::ranges::count(trees, &flora.species.at("spruce"), &Specimen::species)) /
           static_cast<double>(trees.size());
  };
  EXPECT_LT(share_of_spruce(2050), 0.25);
  EXPECT_GT(share_of_spruce(2500), 0.7);
}

TEST(Plants, in_a_meadow_shade_decides_and_felling_brings_the_sun_back_from_the_next_year) {
  RunningGame game = grove([](World& world) {
    world.spawn(Position{}, Plant{"spruce", 1, 1970});
    world.spawn(Position{}, Meadow{{"daisy", "wood anemone"}, {30, 2}, 30});
  });
  const auto anemones = [&](double year, float from, float to) {
    std::array<double, 2> counts{};
    for (const Specimen& plant : undergrowth_in(game.world(), year).value()) {
      if (plant.position.x > from && plant.position.x < to)
        ++counts[plant.species->growth.shade > 0.5F ? 1 : 0];
    }
    return counts[1] / (counts[0] + counts[1]);
  };
  EXPECT_GT(anemones(2040.6, -2, 2), 0.9);
  EXPECT_LT(anemones(2040.6, 6, 15), 0.1);
  EXPECT_LT(anemones(1971, -2, 2), 0.3);
  game.step({.commands = {command(Prune{{0, 0.5F, 0}, 0.1F})}}).value();
  EXPECT_GT(anemones(2040.6, -2, 2), 0.9);
  EXPECT_LT(anemones(2041.6, -2, 2), 0.1);
}

TEST(Plants, mistakes_in_a_table_or_a_name_keep_the_stage_from_starting) {
  const auto why = [](const Herbarium& herbarium, const auto& sown) {
    const Stage wood = stage("wood")
                           .plugins([=](Plugins& plugins) {
                             plugins.add<Plants>(plugins.add<Calendar>(), herbarium);
                           })
                           .spawn([=](Spawner spawner) { spawner.spawn(Position{}, sown); });
    const Result<RunningGame> game = RunningGame::start(Game{{}, wood});
    return game ? "it started" : game.error().text();
  };
  EXPECT_TRUE(contains(why(flora, Plant{"brich"}), "Did you mean \"birch\"?"));
  EXPECT_TRUE(contains(why(flora, TreeStand{}), "at least one of `species`"));
  EXPECT_TRUE(contains(why(flora, Meadow{{"oak"}}), "trees belong in a TreeStand"));
  EXPECT_TRUE(contains(why({{{"ash", {.growth = {.height = NAN}}}}}, Plant{"ash"}),
                       "species \"ash\": give `growth.height` from"));
}

TEST(Plants, a_level_may_bring_its_own_species) {
  const testing::Scratch scratch;
  const auto level = [&](const std::string& text) {
    return RunningGame::start(
        Game{{},
             stage("wood")
                 .plugins([](Plugins& plugins) { plugins.add<Plants>(plugins.add<Calendar>()); })
                 .spawn(from_file(scratch.write("a.yaml", text)))});
  };
  const Species box = level(
                          "herbarium:\n  species:\n    box: {form: shrub, growth: {height: 2}, "
                          "look: {summer: '#204020'}}\n")
                          .value()
                          .world()
                          .resource<Herbarium>()
                          ->species.at("box");
  EXPECT_EQ(box.form, PlantForm::shrub);
  EXPECT_EQ(box.look.summer, rgb(0x204020));
  EXPECT_TRUE(
      contains(level("\nherbarium: {species: {box: {stiffness: 0}}}").error().text(), "a.yaml:2:"));
}

TEST(PlantPainter, pictures_are_the_same_in_any_order_of_time_and_are_pinned) {
  RunningGame game = grove([](World& world) {
    world.spawn(Position{-7, 0, 0}, Plant{"apple", 1, 2015});
    world.spawn(
        Position{0, 0, -4},
        TreeStand{{"birch", "oak", "pine", "spruce", "rowan", "hazel"}, {28, 4}, 5, 3, 1990});
    world.spawn(Position{}, Meadow{{"meadow grass", "poppy", "fern", "haircap"}, {30, 8}, 1});
  });
  std::vector<GameState> moments;
  const auto leap = [&](const EncodedCommand& order) {
    game.step({.commands = {order}}).value();
    game.run(20).value();
    moments.push_back(game.state());
  };
  leap(command(SetWeather{"storm", 0}));
  leap(command(Prune{{-7, 1.2F, 0}, 1}));
  leap(command(SetCalendar{.date = Date{2040, 10, 15}}));
  leap(command(SetCalendar{.date = Date{2140, 1, 20}}));
  leap(command(SetCalendar{.date = Date{2020, 5, 10}, .hour = 22}));

  std::vector<Image> fresh;
  std::uint64_t print = 0;
  for (const GameState& moment : moments) {
    game.restore(moment).value();
    PlantPainter painter;
    const Image& picture = fresh.emplace_back(picture_of(game.world(), painter));
    print = print * 31 + hash_value(ValueView::of(picture.pixels()[0]), picture.pixels().size());
  }
  EXPECT_EQ(print, 3146785883246917449U);
  PlantPainter painter;
  for (const std::size_t i : {3, 1, 0, 4, 2, 1, 3, 0}) {
    game.restore(moments[i]).value();
    EXPECT_EQ(differences(picture_of(game.world(), painter), fresh[i]), 0) << i;
  }
}

TEST(PlantPainter, a_cut_changes_no_pixel_before_its_time_and_still_air_moves_none) {
  const auto sow = [](World& world) { world.spawn(Position{}, Plant{"oak", 1, 1990}); };
  Climate still{.wind = {}, .side_view = true};
  still.keep_to("clear").value();
  RunningGame cut = grove(sow, still);
  RunningGame whole = grove(sow, still);
  PlantPainter painter;
  const auto apart = [&] {
    return differences(picture_of(cut.world(), painter), picture_of(whole.world(), painter));
  };
  cut.step({.commands = {command(Prune{{0, 6, 0}, 2})}}).value();
  EXPECT_GT(apart(), 300);
  for (RunningGame* game : {&cut, &whole})
    game->step({.commands = {command(SetCalendar{.hours_on = -0.01F})}}).value();
  whole.run(30).value();
  EXPECT_EQ(apart(), 0);

  RunningGame windy = grove(sow);
  const Image before = picture_of(windy.world(), painter);
  windy.run(30).value();
  EXPECT_GT(differences(before, picture_of(windy.world(), painter)), 1000);
}

TEST(PlantPainter, in_perspective_a_plant_is_painted_once_wherever_the_camera_goes) {
  std::set<int> counts;
  for (const Vec3 foot : {Vec3{}, Vec3{200, 0, 0}, Vec3{0, 0, -30}}) {
    RunningGame game = grove(
        [&](World& world) { world.spawn(Position::at(foot.xy(), foot.z), Plant{"oak", 1, 1990}); },
        {.wind = {}});
    PlantPainter painter;
    std::set<std::shared_ptr<const PosedPainting::Contents>> paintings;
    for (const float x : {0.0F, 0.03F}) {
      Scenery scene;
      Camera camera = Camera::looking_at({0, 8, 35}, {0, 8, 0}, degrees(40), {0, 1, 0});
      camera.center += foot.xy() + Vec2{x, 0};
      camera.elevation += foot.z;
      PixelLayer& layer = scene.begin(camera, {200, 200}).begin_pixels({.pixels_per_metre = 8});
      painter.paint(layer, game.world()).value();
      counts.insert(200 * 200 - count_of(scene.picture(), colors::black));
      paintings.insert(layer.plan().draws.at(0).painting);
    }
    EXPECT_EQ(paintings.size(), 1U);
  }
  EXPECT_EQ(counts.size(), 1U);
  EXPECT_GT(*counts.begin(), 2000);
}

TEST(PlantPainter, a_giant_keeps_its_top_and_one_too_large_to_paint_is_an_error) {
  const Species giant{.growth = {.height = 40, .spread = 18},
                      .branching = {.spacing = 0.4F, .whorl = 8, .side_limbs = 1}};
  giant.check().value();
  const PlantShape shape = shape_of({&giant, 1}, 90);
  EXPECT_GT(std::ranges::max(shape.limbs, {}, &Limb::forks_at).forks_at,
            0.95F * shape.nodes_of(shape.limbs[0]).back().along);
  RunningGame game = grove([](World& world) { world.spawn(Position{}, Plant{"spruce", 1, 1990}); });
  Scenery scene;
  EXPECT_TRUE(contains(
      PlantPainter().paint(scene.layer({.pixels_per_metre = 200}), game.world()).error().message,
      "too large to paint"));
}

TEST(PlantPainter, the_manual_shows_each_tree_at_four_ages_in_four_seasons) {
  constexpr std::array shares{0.2F, 0.43F, 0.635F, 0.88F};
  constexpr std::array ages{0.13, 0.36, 0.8, 2.0};
  constexpr std::array heights{200, 190, 225, 230, 120, 90};
  constexpr std::array skies{rgb(0x78b0e0), rgb(0x5898e0), rgb(0x6c94d0), rgb(0x4868b0)};
  constexpr std::array grasses{rgb(0x70a844), rgb(0x5c9038), rgb(0x8c8440), rgb(0x787050)};
  constexpr int width = 400;
  Scenery scene;
  Frame& sheet = scene.begin({}, {4 * width, 1055});
  int top = 0;
  for (std::size_t row = 0; row < tree_names.size(); top += heights[row++]) {
    const Specimen tree = specimen(tree_names[row], 2);
    for (int season = 0; season < 4; ++season) {
      Frame& cell = sheet.overlay().inset({{season * width, top}, {width, heights[row]}});
      const float metres = static_cast<float>(heights[row]) / 10;
      cell.set_camera({{20, metres / 2 - 1.2F}, metres});
      PixelLayer& layer = cell.begin_pixels({.pixels_per_metre = 10});
      layer.sky = {skies[season], season == 3 ? rgb(0xa8b8e0) : rgb(0xd8e8f0), metres * 10 - 15};
      layer.weather.snow = season == 3 ? 0.8F : 0;
      layer.lighting.sun = {{0, 1, 0}, colors::white, season == 3 ? 0.2F : 0};
      for (int i = 0; i < 90; ++i) {
        constexpr std::array herbs{"meadow grass", "sedge", "buttercup", "meadow grass",
                                   "timothy",      "daisy", "sedge"};
        const Vec2 at = hash_random(row, i).within({{0, -1.4F}, {40, 4}});
        layer.draw(portrait_of(specimen(herbs[i % 7], i), 2001, shares[season], layer.projection()),
                   {{at.x, 0, at.y}});
      }
      layer.pen().floor({{-1, -1.5F}, {41, 5}}, 0,
                        Brush::dithered(grasses[season], toned(grasses[season], -0.3F)));
      layer.sky_pen().text(
          fmt::format("{}, {}", tree_names[row], name_of(static_cast<Season>(season))),
          {0.5F, -0.5F, 0}, colors::white, pivots::top_left);
      for (std::size_t age = 0; age < ages.size(); ++age) {
        const PosedPainting portrait =
            portrait_of(tree, 2000 + ages[age] * tree.species->growth.years, shares[season],
                        layer.projection());
        const float x = std::array{2.6F, 8.2F, 18.2F, 32.0F}[age];
        layer.draw(portrait, {{x, 0, 0}});
        if (season == 0)
          layer.pen().glowing(1).text(fmt::format("{:.0f}", ages[age] * tree.species->growth.years),
                                      {x + 0.9F, 0.5F, 5}, rgb(0x183018));
      }
    }
  }
  testing::expect_picture(scene.picture(), "trees");
}

TEST(PlantPainter, fungi_come_with_death_and_flowers_and_fruit_with_their_seasons) {
  const auto shows = [](const Specimen& plant, double year, float share, Color color) {
    Scenery scene;
    PixelLayer& layer = scene.layer();
    layer.draw(portrait_of(plant, year, share, layer.projection()), {{0, -5, 0}});
    return count_of(scene.picture(), color) > 0;
  };
  const Specimen apple = specimen("apple");
  const PlantLook& look = apple.species->look;
  EXPECT_FALSE(shows(apple, 2020, 0.9F, look.fungi));
  EXPECT_TRUE(shows(apple, apple.death() + 2, 0.9F, look.fungi));
  for (const bool spring : {false, true}) {
    EXPECT_EQ(shows(apple, 2020, spring ? 0.2F : 0.5F, look.flowers.heart), spring);
    EXPECT_EQ(shows(apple, 2020, spring ? 0.2F : 0.5F, look.fruit.color), !spring);
  }
}

TEST(PlantPainter, leaves_fall_in_autumn_and_not_in_a_summer_breeze) {
  RunningGame game = grove([](World& world) { world.spawn(Position{}, Plant{"oak", 1, 1990}); },
                           {.wind = {1, 0}, .side_view = true});
  for (const int month : {7, 10}) {
    game.step({.commands = {command(SetCalendar{.date = Date{2040, month, 25}})}}).value();
    Scenery scene;
    PixelLayer& layer = scene.begin({{0, 8}, 20}, {300, 200}).begin_pixels(plain_style);
    PlantPainter().paint(layer, game.world()).value();
    // The tree is a posed painting, so only loose leaves are in the raster.
    EXPECT_EQ(std::ranges::all_of(layer.raster().texels(), &Texel::empty), month == 7);
  }
}

}  // namespace orrery::pixels_test
