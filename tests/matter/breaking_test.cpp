// Voxel models, walls and windows under Blows, and all of matter together.
#include <orrery/core/random.hpp>

#include "yard.hpp"

namespace orrery::matter_test {
namespace {

constexpr float voxel_litres = 1000.0F / 4096;

VoxelModel television() {
  return VoxelModel::of({14, 12, 9}, 1.0F / 16,
                        {{{}, substances::plastic}, {{}, substances::glass, 1}},
                        [](int x, int y, int z) {
                          return x % 13 == 0 || y % 11 == 0 || z == 0 ? 1 : z == 8 ? 2 : 0;
                        });
}

VoxelModel plank() {
  VoxelModel model = VoxelModel::of({32, 4, 1}, 1.0F / 16, {{}}, [](int, int, int) { return 1; });
  model.nails = {{-0.9F, 0}, {0.9F, 0}};
  return model;
}

std::size_t count_of(Yard& yard, const Substance& substance) {
  std::size_t count = 0;
  yard.world().query<const VoxelModel>().each(
      [&](const VoxelModel& model) { count += model.count(&substance); });
  return count;
}

const Blow bomb{Blow::Kind::blast, {0, 0.5F, 0.4F}, {}, 6e5F, 3};

}  // namespace

TEST(Voxels, give_mass_and_balance_and_a_cavity_counts_only_while_it_is_sealed) {
  VoxelModel model = crate();
  const RigidBody whole = body_of(model);
  EXPECT_NEAR(whole.mass, (1728 - 1000) * voxel_litres * 0.6F, 1e-3);
  EXPECT_NEAR(whole.volume * 1000, 1728 * voxel_litres, 1e-2);
  EXPECT_NEAR(figures_of(whole.outline).area, 0.75 * 0.75, 1e-5);
  EXPECT_NEAR(whole.gyration, (1728 * 144.0 - 1000 * 100) / 728 / 6 / 256, 1e-5);
  model.cells[model.index_of({5, 11, 5})] = 0;
  EXPECT_NEAR(body_of(model).volume * 1000, 727 * voxel_litres, 1e-2);
  EXPECT_NEAR(body_of(model).balance->y, -5.5 / 16 / 727, 1e-6);

  const auto flat = [](const std::function<bool(Vec2)>& holds) {
    return body_of(VoxelModel::of({20, 20, 2}, 0.1F, {{}},
                                  [&](int x, int y, int) {
                                    return holds(to_vec2({x, y}) - Vec2{9.5F, 9.5F}) ? 1 : 0;
                                  }))
        .outline;
  };
  EXPECT_EQ(flat([](Vec2 at) { return length(at) < 10 && length(at) > 5; }),
            std::vector{Convex::circle(1)});
  EXPECT_NEAR(figures_of(flat([](Vec2 at) { return at.x < -6 || at.y < -6; })).area, 1.44, 0.2);
}

TEST(Voxels, a_sealed_crate_floats_at_its_draught_and_a_flat_thing_lies_down) {
  Yard yard;
  yard.spawn({0, 0.1F}, Tub{{5, 2, 1.5F}, 0.6F});
  const Entity hollow = yard.spawn(
      {-1.5F, 1.8F}, VoxelModel::of({24, 10, 12}, 1.0F / 16, {{}}, [](int x, int y, int z) {
        return x % 23 == 0 || y % 9 == 0 || z % 11 == 0 ? 1 : 0;
      }));
  const Entity board = yard.spawn(
      {1, 2.2F}, VoxelModel::of({14, 14, 3}, 1.0F / 16, {{}}, [](int, int, int) { return 1; }));
  yard.run(15);
  const float level = WaterLiquid(yard.world()).at({0, 1, 0})->level;
  const float draught = 0.6F * (2880 - 1760) / 2880 * 0.625F;
  EXPECT_NEAR(level - yard.at(hollow).y + 0.3125F, draught, 0.02F * draught);
  EXPECT_EQ(yard.get<VoxelModel>(board).size, (VoxelPlace{14, 3, 14}));
  EXPECT_NEAR(
      WaterLiquid(yard.world()).at(yard.get<Position>(board).xyz())->level - yard.at(board).y,
      0.1 * 3 / 16, 0.004);
}

TEST(Voxels, a_flat_thing_that_is_dropped_into_water_bobs_about_where_it_comes_to_rest) {
  Yard yard;
  yard.spawn({}, Pond{{10, 4}, 1.5F});
  const Entity board = yard.spawn(
      {0, 1.5F}, VoxelModel::of({14, 14, 3}, 1.0F / 16, {{}}, [](int, int, int) { return 1; }));
  std::vector<float> heights;
  yard.run(12, [&] { heights.push_back(yard.at(board).y); });
  const auto lowest = std::ranges::min_element(heights);
  EXPECT_LT(*lowest, heights.back() - 0.05F);
  EXPECT_GT(*std::max_element(lowest, heights.end()), heights.back() + 0.005F);
}

TEST(Voxels, breaking_and_burning_conserve_them) {
  Yard yard({.matter = {.fire = {.pace = 4}}});
  for (int i = 0; i < 6; ++i)
    yard.spawn({static_cast<float>(i) - 2.5F, 0.4F}, i % 3 == 0   ? crate()
                                                     : i % 3 == 1 ? television()
                                                                  : plank());
  const std::size_t all = voxels_in(yard);
  Random random{5};
  std::size_t most_pieces = 0;
  yard.run(40, [&] {
    if (yard.game.tick() % 20 != 0) return;
    ASSERT_EQ(voxels_in(yard) + yard.resource<Debris>().crumbled + yard.resource<Debris>().burnt,
              all);
    most_pieces = std::max(most_pieces, yard.count<VoxelModel>());
    const auto kind = static_cast<Blow::Kind>(random.below(4));
    const Vec3 point = random.within_bounds({{-3, 0, -0.2F}, {3, 0.6F, 0.2F}});
    const Vec3 way = to_vec3(random.direction());
    if (yard.game.tick() < 900)
      yard.world().emit(Blow{kind, point, way, kind == Blow::Kind::blast ? 1e5F : 3000, 1.5F});
    if (yard.game.tick() != 1200) return;
    yard.world().query<const Position, With<VoxelModel>>().each(
        [&](const Position& at) { yard.give(Kindle{at.xyz(), 5, 100, 0.5F}); });
  });
  EXPECT_GT(most_pieces, 15U);
  EXPECT_GT(yard.resource<Debris>().crumbled, 100U);
  EXPECT_GT(yard.resource<Debris>().burnt, 100U);
}

TEST(Voxels, a_television_loses_its_screen_before_its_case) {
  Yard yard;
  const Entity set = yard.spawn({0, 0.375F}, television());
  const std::size_t shell = count_of(yard, substances::plastic);
  const auto strike = [&](float energy) {
    yard.world().emit(Blow{Blow::Kind::strike,
                           yard.get<Position>(set).xyz() + Vec3{0, 0.37F, 0.2F},
                           {0, -1, 0},
                           energy,
                           0,
                           {},
                           set});
    return yard.events_in<Chipped>(0.5F).size();
  };
  yard.run(0.1F);
  EXPECT_EQ(strike(0.1F), 0U);
  EXPECT_EQ(strike(900), 1U);
  EXPECT_EQ(count_of(yard, substances::glass), 0U);
  EXPECT_EQ(count_of(yard, substances::plastic), shell);
  // Its top is dented, and the screen's light is out.
  EXPECT_EQ(yard.get<VoxelModel>(set).at({7, 11, 7}), 0);
  EXPECT_EQ(yard.get<VoxelModel>(set).at({7, 10, 7}), 1);
  EXPECT_EQ(yard.get<VoxelModel>(set).palette[1].glow, 0);
  EXPECT_EQ(yard.get<Scars>(set).decals.back().kind, Decal::Kind::dent);
  EXPECT_EQ(yard.count<VoxelModel>(), 1U);
  strike(12'000);
  EXPECT_GT(yard.count<VoxelModel>(), 1U);
}

TEST(Voxels, a_nailed_plank_is_chopped_through_and_its_ends_swing_or_drop) {
  Yard yard;
  const Entity whole = yard.spawn({0, 3}, plank());
  const auto chop = [&](float x, float energy) {
    yard.world().emit(Blow{Blow::Kind::cut, {x, 3.1F, 0}, {0, -1, 0}, energy});
    return yard.events_in<PieceCameOff>(0.05F);
  };
  yard.run(1);
  // Four voxels of 78 joules each.
  EXPECT_TRUE(chop(0.4F, 200).empty());
  yard.run(1);
  EXPECT_EQ(yard.at(whole), (Vec2{0, 3}));
  const Entity end = chop(0.4F, 200).at(0).other;
  const Entity middle = chop(-0.53F, 400).at(0).other;
  yard.run(8);
  EXPECT_NEAR(length(yard.at(end) - Vec2{0.9F, 3}), 0.18, 0.03);
  EXPECT_LT(yard.at(end).y, 2.9);
  EXPECT_LT(lesser(yard.at(whole).y, yard.at(middle).y), 1);
  EXPECT_EQ(yard.count<Joint>(), 2U);
}

TEST(Voxels, fire_eats_a_plank_from_where_it_was_lit_until_nothing_is_left) {
  Yard yard({.matter = {.fire = {.pace = 3}}});
  const Entity whole = yard.spawn({0, 3}, plank());
  yard.give(Kindle{{-0.6F, 3, 0}, 3, 5, 0.1F});
  yard.until([&] { return voxels_in(yard) < 120; });
  EXPECT_EQ(yard.get<VoxelModel>(whole).at({31, 0, 0}), 1);
  int burning = static_cast<int>(yard.resource<Blazes>().burning.size());
  std::size_t used_up = 0;
  yard.run(90, [&] {
    burning += static_cast<int>(yard.world().events<CaughtFire>().size()) -
               static_cast<int>(yard.world().events<FireWentOut>().size());
    used_up += yard.world().events<BurntUp>().size();
  });
  EXPECT_EQ(voxels_in(yard), 0U);
  EXPECT_EQ(burning, 0);
  EXPECT_GE(used_up, 1U);
}

TEST(Voxels, a_fixed_post_keeps_its_stump_a_torn_nail_stays_out_and_any_blow_leaves_its_mark) {
  Yard yard;
  const Entity post = yard.spawn(
      {5, 1.5F}, VoxelModel::of({2, 48, 2}, 1.0F / 16, {{}}, [](int, int, int) { return 1; }),
      RigidBody{.fixed = true});
  VoxelModel hanging = plank();
  hanging.nails.pop_back();
  const Entity torn = yard.spawn({0, 9}, hanging);
  yard.run(0.1F);
  yard.world().emit(Blow{Blow::Kind::cut, {5, 0.78F, 0}, {1, 0, 0}, 500});
  const Entity stump = yard.events_in<PieceCameOff>(0.1F).at(0).other;
  EXPECT_TRUE(yard.get<RigidBody>(stump).fixed && !yard.get<RigidBody>(post).fixed);
  EXPECT_EQ(yard.get<Scars>(post).decals.at(0).kind, Decal::Kind::cut);
  yard.give(PushBody{torn, {150, 0, 0}});
  EXPECT_EQ(yard.events_in<JointBroke>(0.2F).size(), 1U);
  yard.world().emit(
      Blow{Blow::Kind::shot, yard.get<Position>(torn).xyz(), {0, 0, -1}, 30, 0, {}, torn});
  yard.run(3);
  EXPECT_LT(yard.at(torn).y, 1.1);
}

TEST(Masonry, stones_tile_the_wall_and_age_takes_them_from_the_top) {
  const StoneWall wall{.size = {7, 3, 0.5F}, .seed = 3, .built = 2020};
  const std::vector<WallStone> stones = stones_of(wall);
  float area = 0;
  for (const WallStone& stone : stones) {
    area += stone.rect.size().x * stone.rect.size().y;
    for (const WallStone& other : stones) {
      ASSERT_TRUE(&stone == &other || !stone.rect.overlaps(other.rect));
      if (other.rect.moved({0, 0.01F}).overlaps(stone.rect)) {
        ASSERT_LE(stone.lost_at, other.lost_at);
      }
    }
  }
  EXPECT_NEAR(area, 21, 1e-3);

  Yard yard;
  const Entity entity = yard.spawn({}, wall);
  const auto standing_after = [&](float years) {
    yard.give(SetCalendar{.years_on = years});
    yard.run(0.1F);
    return figures_of(yard.get<RigidBody>(entity).outline).area;
  };
  EXPECT_NEAR(standing_after(0), 21, 1e-3);
  EXPECT_NEAR(standing_after(400), 12, 4);
  EXPECT_LT(standing_after(400), 5);
  EXPECT_NEAR(standing_after(-800), 21, 1e-3);
}

TEST(Masonry, a_blast_is_solved_at_once_and_played_back_in_dust) {
  Yard yard;
  const StoneWall wall{.size = {9, 3, 0.5F}, .built = 2026};
  const Entity entity = yard.spawn({}, wall);
  const Entity ball_on_top = yard.spawn({0, 3.3F}, box({0.5F, 0.5F}));
  yard.run(1.5F);
  yard.world().emit(Blow{Blow::Kind::shot, {3, 1, 0.25F}, {0, 0, -1}, 500, 0, {}, entity});
  EXPECT_TRUE(yard.events_in<StonesLoosened>(0.1F).empty());
  yard.world().emit(bomb);
  const std::uint32_t loosened = yard.events_in<StonesLoosened>(1.0F / 60).at(0).count;
  const WallFall fall = yard.get<WallDamage>(entity).fall;
  const std::vector<WallStone> stones = stones_of(wall);
  EXPECT_GT(loosened, 60U);
  EXPECT_LT(loosened, stones.size() - 20);
  ASSERT_EQ(fall.tracks.size(), loosened);
  EXPECT_LT(fall.lasts, 8);
  std::vector<Vec3> ends;
  for (const WallFall::Track& track : fall.tracks) {
    EXPECT_EQ(fall.pose_of(track, 0).at.xy(), stones[track.stone].rect.center());
    const Vec3 end = fall.pose_of(track, 99).at;
    EXPECT_GT(end.y, 0.07);
    for (const Vec3 other : ends)
      EXPECT_TRUE(length((other - end).xy()) > 0.14F || magnitude(other.z - end.z) > 0.2F);
    ends.push_back(end);
  }
  // None is left in the air.
  for (const Vec3 end : ends) {
    const auto bears = [&](Vec3 other) { return other.y < end.y && length(other - end) < 0.8F; };
    const auto is_bed = [&](const WallStone& stone) {
      return !yard.get<WallDamage>(entity).is_loose(&stone - stones.data()) &&
             bears(to_vec3(stone.rect.center()));
    };
    EXPECT_TRUE(end.y < 0.4F || std::ranges::any_of(ends, bears) ||
                std::ranges::any_of(stones, is_bed));
  }
  EXPECT_EQ(
      yard.events_in<StoneLanded>(2).size(),
      std::ranges::count_if(fall.thuds, [](const auto& thud) { return thud.seconds < 2.01F; }));
  EXPECT_GT(std::ranges::count(yard.resource<Puffs>().all, Fume::Kind::dust, &Puff::kind), 20);
  EXPECT_EQ(yard.get<WallDamage>(entity).fall.poses.size(), fall.poses.size());
  EXPECT_EQ(yard.get<Scars>(entity).decals.at(0).kind, Decal::Kind::hole);
  yard.run(2);
  EXPECT_LT(yard.at(ball_on_top).y, 2.5);
}

TEST(Masonry, a_snapshot_in_mid_collapse_has_the_same_future) {
  Yard yard;
  const Entity wall = yard.spawn({}, StoneWall{});
  yard.spawn({2, 0.4F}, crate());
  yard.run(0.2F);
  yard.world().emit(bomb);
  yard.run(0.5F);
  const GameState middle = yard.game.state();
  const auto go_on = [&](Yard& with) {
    const WallFall before = with.get<WallDamage>(wall).fall;
    const Time time = with.resource<Time>();
    with.world().emit(Blow{Blow::Kind::blast, {2.5F, 0.3F, 0}, {}, 4e5F, 2});
    with.run(1.0F / 60);
    // A second blast takes the stones up from where they are.
    const WallFall& after = with.get<WallDamage>(wall).fall;
    const auto again =
        std::ranges::find(after.tracks, before.tracks[9].stone, &WallFall::Track::stone);
    EXPECT_EQ(after.pose_of(*again, 0).at,
              before.pose_of(before.tracks[9], before.seconds_at(time)).at);
    with.run(3);
    return with.game.fingerprint();
  };
  const std::uint64_t unbroken = go_on(yard);
  Yard fresh;
  fresh.game.restore(middle).value();
  EXPECT_EQ(go_on(fresh), unbroken);
}

TEST(Windows, crack_at_each_hit_and_then_burst_into_shards_that_fall) {
  Yard yard;
  const WindowPane pane{{3, 2}, 0.5F, 1000};
  const Entity window = yard.spawn({0, 2}, pane);
  const auto shoot = [&](Vec3 point) {
    yard.world().emit(Blow{Blow::Kind::shot, point, {0, 0, -1}, 400});
  };
  yard.run(0.1F);
  for (const Vec3 point : {Vec3{0, 2, -1}, {1, 1.5F, 0}, {0, 2.8F, 0}, {0, 2, 1}, {2, 2, 0}})
    shoot(point);
  EXPECT_EQ(yard.events_in<PaneCracked>(0.1F).size(), 3U);
  shoot({-1, 2, 0});
  EXPECT_EQ(yard.events_in<PaneShattered>(0.1F).size(), 1U);
  const PaneDamage damage = yard.get<PaneDamage>(window);
  EXPECT_TRUE(damage.sheets[0].burst && !damage.sheets[1].burst);
  const float left =
      figures_of(burst_of(pane.sheets()[0], damage.sheets[0].cracks.back()).remains).area;
  EXPECT_GT(left, 0.3);
  yard.run(3);
  float fallen = 0;
  yard.world().query<const PaneShard, const Position>().each(
      [&](const PaneShard& shard, const Position& at) {
        fallen += figures_of({&shard.shape, 1}).area;
        EXPECT_LT(at.y, 0.4);
      });
  EXPECT_NEAR(fallen + left, 4.5, 1e-3);
  yard.run(40);
  EXPECT_EQ(yard.count<PaneShard>(), 0U);
}

TEST(Matter,
     a_blast_breaks_a_burning_crate_and_its_pieces_fall_into_the_pond_float_steam_and_go_out) {
  Yard yard({.land = Landform{.area = {{-30, -16}, {30, 16}}, .step = 0.5F},
             .matter = {.water = {.cell = 0.5F}}});
  yard.spawn({}, Pond{{40, 20}, 2});
  yard.spawn({0, 1}, block({0.3F, 0.2F}));
  const Entity box = yard.spawn({0, 1.5F}, crate());
  yard.give(Kindle{{0, 1.2F, 0}, 5, 100, 0.4F});
  yard.run(8);
  ASSERT_TRUE(yard.get<Fuel>(box).is_alight());
  yard.world().emit(Blow{Blow::Kind::blast, {-0.7F, 1.2F, 0}, {}, 3e5F, 2});
  EXPECT_GE(yard.events_in<PieceCameOff>(0.3F).size(), 2U);
  const std::size_t burning = std::ranges::count_if(
      yard.world().query<const Fuel>(), [](auto row) { return std::get<1>(row).is_alight(); });
  EXPECT_GE(burning, 3U);
  const std::vector<Fume> fumes = yard.events_in<Fume>(15);
  EXPECT_GE(std::ranges::count(fumes, Fume::Kind::steam, &Fume::kind), 5);
  EXPECT_GT(yard.resource<Blazes>().boiled, 0.05);
  EXPECT_TRUE(yard.resource<Blazes>().all.empty());
  EXPECT_GE(yard.count<VoxelModel>(), 3U);
  yard.world().query<const Immersion, const Position, const Fuel>().each(
      [](const Immersion& under, const Position& at, const Fuel& fuel) {
        EXPECT_GT(under.share, 0.2);
        EXPECT_LT(under.share, 0.9);
        EXPECT_NEAR(at.y, -0.3, 0.4);
        EXPECT_LT(fuel.burnt(), 0.9);
      });
}

TEST(Matter, wild_blows_harm_nothing_and_bad_things_are_named) {
  Yard yard;
  const Entity thing = yard.spawn({0, 0.4F}, crate());
  yard.spawn({3, 0}, StoneWall{.size = {2, 1, 0.5F}});
  yard.spawn({0, 1}, WindowPane{});
  for (const float wild : {NAN, INFINITY, -INFINITY, 0.0F, -1.0F, 1e38F}) {
    for (int i = 0; i < 16; ++i) {
      Blow blow{static_cast<Blow::Kind>(i % 4), {0, 0.4F, 0}, {0, -1, 0}, 10, 0.1F, {}, thing, 1};
      *std::array{&blow.point.x, &blow.direction.y, &blow.energy, &blow.radius}[i / 4] = wild;
      yard.world().emit(blow);
      ASSERT_EQ(yard.error(), "") << wild << " " << i;
    }
  }
  EXPECT_EQ(voxels_in(yard) + yard.resource<Debris>().crumbled + yard.resource<Debris>().burnt,
            728U);
  const auto error_of = [](auto component) {
    Yard fresh;
    fresh.spawn({}, component);

    return fresh.error();
  };
  EXPECT_TRUE(contains(error_of(VoxelModel{.size = {1, 1, 1}, .cells = {3}}), "`palette`"));
  EXPECT_TRUE(contains(error_of(StoneWall{.size = {900, 90, 1}}), "4,000"));
  EXPECT_TRUE(contains(error_of(WindowPane{{0, 1}}), "`size`"));
}

}  // namespace orrery::matter_test
