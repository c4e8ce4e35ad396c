#include <orrery/plugins/flora/flora.hpp>
#include <orrery/plugins/plants/detail/fuel.hpp>
#include <orrery/plugins/timber/timber.hpp>

#include "yard.hpp"

namespace orrery::matter_test {
namespace {

float seconds_to_catch(const Substance& substance, float wetness = 0) {
  Yard yard({.matter = {.water = {.drying = 0}}});
  Fuel fuel = Fuel::box({0.2F, 0.2F, 0.2F}, substance);
  fuel.patches[0].water = wetness * fuel.patches[0].most_water();
  const Entity thing = yard.spawn({0, 1}, fuel);
  yard.spawn({0, 0.8F}, Burner{});
  return yard.until([&] { return yard.get<Fuel>(thing).is_alight(); }, 30);
}

/// How far a fire has got along a beam that is lit in the middle: towards its low end, and its
/// high.
Vec2 spread_along(float angle, float wind, float seconds) {
  Yard yard({.wind = wind});
  const Entity beam =
      yard.spawn({0, 5}, Fuel::box({4, 0.1F, 0.2F}, substances::wood), Rotation::from_angle(angle));
  yard.give(Kindle{{0, 5, 0}, 2, 3, 0.1F});
  yard.run(seconds);
  Vec2 reach;
  for (const FuelPatch& patch : yard.get<Fuel>(beam).patches) {
    if (patch.burnt > 0) reach = greater(reach, {-patch.at.x, patch.at.x});
  }
  return reach;
}

Yard wood(float wind = 0, float rain = 0) {
  return Yard({.land = Landform{.area = {{-40, -3}, {40, 3}}},
               .wind = wind,
               .rain = rain,
               .more = [](Plugins& plugins, Bodies& bodies, Calendar& calendar) {
                 plugins.add<Felling>(plugins.add<Plants>(calendar, northern_wood()), bodies);
               }});
}

float burnt_in(Yard& yard, bool woody) {
  float most = 0;
  yard.world().query<const PlantFire, const Fuel>().each(
      [&](const PlantFire& fire, const Fuel& fuel) {
        if ((fire.plant != 0) == woody) most = greater(most, fuel.burnt());
      });
  return most;
}

}  // namespace

TEST(Fire, each_substance_catches_in_its_turn_and_stone_never) {
  using namespace substances;
  float before = 0;
  for (const Substance& substance : {grass, foliage, substances::wood, plastic, rubber, vinyl}) {
    const float seconds = seconds_to_catch(substance);
    EXPECT_GT(seconds, before);
    EXPECT_LT(seconds, 5);
    before = seconds;
  }
  EXPECT_LT(seconds_to_catch(moss), 1);
  for (const Substance& substance : {stone, glass, steel})
    EXPECT_EQ(seconds_to_catch(substance), 30);
}

TEST(Fire, wet_wood_catches_later_by_the_time_that_its_water_takes_to_boil) {
  const float dry = seconds_to_catch(substances::wood);
  // 0.6 litres a square metre, at 2,260 kJ a litre, under 97 kW a square metre less its losses.
  for (const float wetness : {0.5F, 1.0F})
    EXPECT_NEAR(seconds_to_catch(substances::wood, wetness) - dry, wetness * 0.6 * 2260 / 94,
                0.05 * wetness * 14.4);
}

TEST(Fire, runs_faster_upwards_and_downwind) {
  const Vec2 still = spread_along(0, 0, 12);
  const Vec2 windy = spread_along(0, 6, 12);
  const Vec2 upright = spread_along(pi / 2, 0, 8);
  EXPECT_EQ(still.x, still.y);
  EXPECT_GT(still.y, 0.3);
  EXPECT_GT(windy.y, 1.5F * still.y);
  EXPECT_GT(windy.y, 1.5F * windy.x);
  EXPECT_GT(upright.y, 2 * upright.x);
}

TEST(Fire, flames_within_half_a_metre_are_one_taller_blaze) {
  for (const float apart : {0.45F, 0.55F}) {
    Yard yard;
    for (const float x : {0.0F, apart}) yard.spawn({x, 1}, Burner{.kilowatts = 32, .radius = 0});
    yard.run(0.1F);
    const std::vector<Blaze>& all = yard.resource<Blazes>().all;
    ASSERT_EQ(all.size(), apart < 0.5F ? 1U : 2U);
    EXPECT_NEAR(all[0].flame.y, apart < 0.5F ? 0.8 * std::pow(2, 0.4) : 0.8, 1e-3);
    EXPECT_NEAR(all[0].foot.x, apart < 0.5F ? apart / 2 : 0, 1e-5);
    EXPECT_GT(FireHeat(yard.resource<Blazes>()).flux({0, 1.6F, 0}, 0),
              10 * FireHeat(yard.resource<Blazes>()).flux({0, 0.4F, 0}, 0));
  }
}

TEST(Fire, no_two_blazes_stay_within_half_a_metre_and_no_power_is_lost) {
  for (int seed = 0; seed < 20; ++seed) {
    Yard yard;
    Random random = hash_random(seed);
    double power = 0;
    for (int i = 0; i < 60; ++i) {
      const Burner burner{.kilowatts = random.between(1.0F, 100.0F), .radius = 0};
      yard.spawn(random.within({{0, 1}, {4, 3}}), burner);
      power += burner.kilowatts;
    }
    yard.run(0.05F);
    const std::vector<Blaze>& all = yard.resource<Blazes>().all;
    EXPECT_GT(all.size(), 5U);
    for (std::size_t i = 0; i < all.size(); ++i) {
      power -= all[i].kilowatts;
      for (std::size_t j = 0; j < i; ++j) ASSERT_GE(length(all[i].foot - all[j].foot), 0.5F);
    }
    EXPECT_NEAR(power, 0, 0.01);
  }
}

TEST(Fire, uses_a_thing_up_and_tells_of_it_and_its_smoke_drifts_in_its_colour) {
  std::vector<int> greys;
  for (const Substance& substance : {substances::wood, substances::rubber}) {
    Yard yard({.wind = 3});
    const Entity thing = yard.spawn({0, 1}, Fuel::box({0.5F, 0.01F, 0.5F}, substance));
    yard.give(Kindle{{0, 1, 0}, 3, 20, 0.4F});
    EXPECT_EQ(yard.events_in<CaughtFire>(9).size(), 1U);
    const Puff oldest = yard.resource<Puffs>().all.at(0);
    EXPECT_GT(oldest.at.x, 6);
    EXPECT_GT(oldest.at.y, 3);
    EXPECT_GT(yard.resource<Puffs>().thickness(oldest.at), 0);
    greys.push_back(oldest.color.g);
    EXPECT_EQ(yard.events_in<BurntUp>(25).size(), 1U);
    EXPECT_EQ(yard.get<Fuel>(thing).burnt(), 1);
    EXPECT_TRUE(yard.resource<Blazes>().all.empty() && yard.resource<Puffs>().all.empty());
  }
  EXPECT_GT(greys[0], 3 * greys[1]);
}

TEST(Fire, a_sprinkle_boils_off_and_a_bucket_puts_it_out) {
  for (const float litres : {0.01F, 12.0F}) {
    Yard yard;
    const Entity log = yard.spawn({0, 0.1F}, Fuel::box({0.2F, 0.2F, 0.2F}, substances::wood));
    yard.give(Kindle{{0, 0.1F, 0}, 3});
    yard.run(5);
    yard.give(Pour{{0, 0.6F, 0}, litres});
    const std::vector<FireWentOut> out = yard.events_in<FireWentOut>(3);
    EXPECT_GT(yard.resource<Blazes>().boiled, 0.009);
    EXPECT_EQ(yard.get<Fuel>(log).is_alight(), litres < 1);
    EXPECT_EQ(out.size() == 1 && out[0].doused, litres > 1);
  }
}

TEST(Fire, a_stream_from_above_puts_out_a_whole_heap) {
  Yard yard;
  for (const Vec2 at :
       {Vec2{-0.8F, 0.4F}, {0, 0.4F}, {0.8F, 0.4F}, {-0.4F, 1.15F}, {0.4F, 1.15F}, {0, 1.9F}})
    yard.spawn(at, crate());
  yard.give(Kindle{{0, 0.5F, 0}, 4, 400, 1});
  yard.run(12);
  EXPECT_EQ(yard.resource<Blazes>().burning.size(), 6U);
  yard.spawn({0.05F, 3.5F}, Spout{240});
  EXPECT_LT(yard.until([&] { return yard.resource<Blazes>().all.empty(); }, 10), 6);
}

TEST(Fire, bad_fuel_is_named_and_a_torch_drowns) {
  Yard yard;
  yard.spawn({}, Pond{});
  const Entity torch = yard.spawn({0, -0.6F}, Burner{});
  yard.run(0.1F);
  EXPECT_FALSE(yard.get<Burner>(torch).lit);
  yard.spawn({9, 1}, Burner{}, Fuel{{}, {FuelPatch{}}});
  EXPECT_TRUE(contains(yard.error(), "`substances`"));
  EXPECT_TRUE(contains(Substances().find("rubbre").error().message, "Did you mean \"rubber\""));
}

TEST(Fire, rules_hear_its_moments) {
  const auto define = [](Rules& rules) {
    using namespace orrery::language;
    rules.role("tinder", on<CaughtFire>("flash").then(self.does(Despawn{})));
  };
  const auto lay = [](Spawner spawner) {
    spawner.spawn(Position{}, Fuel::box({0.2F, 0.2F, 0.2F}, substances::grass), Burner{},
                  plays("tinder"));
  };
  RunningGame game =
      RunningGame::start(Game{{},
                              stage("hearth")
                                  .plugins([](Plugins& plugins) { plugins.add<Fire>(); })
                                  .rules(define)
                                  .spawn(lay)})
          .value();
  EXPECT_EQ(game.world().query<With<Fuel>>().count(), 1U);
  game.run(60).value();
  EXPECT_EQ(game.world().query<With<Fuel>>().count(), 0U);
}

TEST(Wildfire, runs_through_grass_and_up_a_tree_and_the_wood_heals_in_a_year) {
  Yard yard = wood(5);
  yard.spawn({}, Meadow{{"meadow grass", "fern"}, {30, 4}, 4});
  yard.spawn({4, 0}, Plant{"spruce", 1, 1990});
  yard.run(1);
  EXPECT_EQ(yard.count<PlantFire>(), 0U);
  yard.give(Kindle{{-4, 0, 0}, 3, 60, 0.6F});
  yard.run(70);
  EXPECT_GT(burnt_in(yard, false), 0.9);
  EXPECT_GT(burnt_in(yard, true), 0.7);
  yard.give(SetCalendar{.years_on = 1});
  yard.run(1);
  EXPECT_EQ(yard.count<PlantFire>(), 0U);
  EXPECT_GT(yard.resource<Prunings>().cuts.size(), 10U);
}

TEST(Wildfire, does_not_start_in_the_rain) {
  Yard yard = wood(5, 0.6F);
  yard.spawn({}, Meadow{{"meadow grass"}, {30, 4}, 2});
  yard.give(Kindle{{-4, 0, 0}, 3, 60, 0.6F});
  yard.run(30);
  EXPECT_LT(burnt_in(yard, false), 0.1);
  EXPECT_TRUE(yard.resource<Blazes>().all.empty());
}

TEST(FireFromAbove, heats_alike_in_every_direction_along_the_ground) {
  Yard yard({.land = {}, .matter = {.fire = {.up = {0, 0, 1}}}});
  yard.spawn({}, Burner{.kilowatts = 300, .radius = 0.5F});
  yard.run(0.1F);
  const FireHeat heat(yard.resource<Blazes>());
  const float north = heat.flux({0, 0.6F, 0}, 0.3F);
  EXPECT_GT(north, 1);
  for (const Vec3 point : {Vec3{0, -0.6F, 0}, {0.6F, 0, 0}, {-0.6F, 0, 0}})
    EXPECT_FLOAT_EQ(heat.flux(point, 0.3F), north);
  EXPECT_GT(heat.flux({0, 0, 0.6F}, 0.3F), north);
}

TEST(Timber, chops_add_up_and_the_tree_topples_with_the_blow_and_then_burns) {
  for (const float side : {-1.0F, 1.0F}) {
    Yard yard = wood();
    yard.spawn({}, Plant{"birch", 3, 1980});
    const Specimen birch = specimens_in(yard.world(), 2026.5).value().at(0);
    const PlantShape whole = shape_of(birch, 2026.5);
    const LimbNode node = whole.along(whole.limbs[0], 1);
    const float needed = birch.species->stems.toughness * pi * node.radius * node.radius;
    for (int chop = 1; chop <= 3; ++chop) {
      yard.world().emit(Blow{Blow::Kind::cut, node.at, {side, 0, 0}, 0.4F * needed});
      EXPECT_EQ(yard.events_in<Felled>(0.1F).size(), chop / 3U);
    }
    const auto [log, timber] = *yard.world().query<const Timber>().begin();
    EXPECT_EQ(timber.shape.limbs.size(), whole.limbs.size());
    yard.run(12);
    EXPECT_NEAR(yard.angle(log), -side * pi / 2, 0.4);
    EXPECT_TRUE(yard.get<Repose>(log).asleep);
    yard.give(Kindle{yard.get<Position>(log).xyz() + Vec3{side * 8, 0, 0}, 5, 300, 1});
    yard.run(30);
    EXPECT_GT(std::ranges::count_if(yard.get<Fuel>(log).patches, &FuelPatch::is_spent), 3);
  }
}

TEST(Timber, a_pruned_limb_falls_to_the_ground_and_rots_away) {
  Yard yard = wood();
  yard.spawn({}, Plant{"oak", 1, 1940});
  const PlantShape whole = shape_of(specimens_in(yard.world(), 2026.5).value().at(0), 2026.5);
  const Limb& limb = *std::ranges::find(whole.limbs, 1, &Limb::order);
  yard.give(Prune{whole.along(limb, 1).at});
  const Entity branch = yard.events_in<Felled>(8).at(0).other;
  EXPECT_LT(yard.at(branch).y, 1.2);
  yard.give(SetCalendar{.years_on = 7});
  yard.run(0.1F);
  EXPECT_FALSE(yard.world().alive(branch));
}

}  // namespace orrery::matter_test
