#include <orrery/contracts/side.hpp>
#include <orrery/plugins/tiles/solid_tiles.hpp>
#include <orrery/plugins/vision/fog.hpp>

#include "field.hpp"

namespace orrery::board_test {

auto watched(const BoardLayout& layout) {
  return stage("watched").plugins([layout](Plugins& plugins) {
    plugins.add<Motion>();
    plugins.add<Board>(layout);
    plugins.add<FogOfWar>(plugins.add<Vision>(), FogSettings{.every = 1});
  });
}

/// By small steps, with everything `raised` by that much.
double clarity_by_steps(const RunningGame& game, const Survey& survey, Vec3 from, Vec3 to,
                        float raised, Vec2 aside) {
  constexpr int steps = 1500;
  double clarity = 1;
  for (int i = 0; i < steps; ++i) {
    const Vec3 at = mix(from, to, (static_cast<float>(i) + 0.5F) / steps) + to_vec3(aside);
    const Entity cell = game.world().resource<CellMap>()->cell_at(at.xy());
    if (at.z < survey.height(at.xy()) + raised) return 0;
    if (!cell) continue;
    const CellTraits& traits = *game.world().get<CellTraits>(cell);
    if (at.z >= game.world().get<Position>(cell)->z + traits.height + raised) continue;
    if (traits.solid) return 0;
    clarity -= traits.cover * length(to - from) / steps;
  }
  return std::max(clarity, 0.0);
}

TEST(Vision, with_no_board_a_solid_tile_hides_what_is_behind_it_and_keeps_the_fog_there) {
  RunningGame game = start(stage("tiles").space({.size = {16, 8}}).plugins([](Plugins& plugins) {
    plugins.add<FogOfWar>(plugins.add<Vision>(), FogSettings{.every = 1});
  }));
  World& world = game.world();
  SolidTiles tiles;
  tiles.add(Rect{{6, 3}, {7, 5}});
  world.set_resource(tiles);
  const Entity guard = world.spawn(Position{2, 4}, Sight{.angle = degrees(120)}, OwnedBy{});
  world.spawn(Position{10, 4}, Seeable{});
  const Entity beside = world.spawn(Position{8, 7}, Seeable{});
  game.run(3).value();
  ASSERT_EQ(world.get<Sightings>(guard)->all.size(), 1U);
  EXPECT_EQ(world.get<Sightings>(guard)->all[0].other, beside);
  EXPECT_TRUE(world.resource<FogMap>()->sees(0, {4.5F, 4.5F}));
  EXPECT_FALSE(world.resource<FogMap>()->sees(0, {10.5F, 4.5F}));
}

TEST(Vision, the_land_passes_through_each_centre_and_is_even_between_neighbours) {
  Random random{9};
  for (const Tiling tiling : all_tilings) {
    BoardLayout layout = random_rows(random, {6, 7}, ".", tiling);
    layout.relief.assign(7, std::vector<float>(6));
    for (std::vector<float>& row : layout.relief)
      std::ranges::generate(row, [&] { return random.between(-4, 4); });
    const RunningGame game = start(watched(layout));
    SurveyMemory memory;
    const Survey survey(game.world(), memory);
    const Grid& grid = grid_of(game);
    for (int number = 0; number < grid.size(); ++number) {
      const Int2 cell = grid.numbered(number);
      for (int edge = 0; std::cmp_less(edge, grid.normals().size()); ++edge) {
        const Int2 next = grid.neighbour(cell, edge);
        if (!grid.holds(next)) continue;
        ASSERT_NEAR(
            survey.height(mix(grid.center_of(cell), grid.center_of(next), 0.25F)),
            mix(layout.relief[6 - cell.y][cell.x], layout.relief[6 - next.y][next.x], 0.25F),
            1e-4F);
      }
    }
  }
}

TEST(Vision, agrees_with_rays_of_small_steps_over_walls_cover_and_hills) {
  Random random{10};
  std::array<int, 4> counts{};  // clear, dimmed, hidden, and too close to call
  for (const Tiling tiling : all_tilings) {
    BoardLayout layout = random_rows(random, {20, 20}, "..............TTT#h", tiling);
    layout.kinds["hedge"] = {.solid = true, .height = 0.9F};
    layout.legend["h"] = {"hedge"};
    layout.relief.assign(5, std::vector<float>(5));
    for (std::vector<float>& row : layout.relief)
      std::ranges::generate(row, [&] { return random.between(0, 3); });
    RunningGame game = start(watched(layout));
    SurveyMemory memory;
    const Survey survey(game.world(), memory);
    std::vector<Entity> all;
    for (int i = 0; i < 40; ++i) {
      const Vec2 place = random.within(grid_of(game).bounds());
      all.push_back(game.world().spawn(Position::at(place, survey.height(place)),
                                       Rotation::from_angle(random.between(0, tau)),
                                       Sight{.radius = 11,
                                             .angle = random.between(0.5F, 7),
                                             .eye = random.between(0.5F, 5),
                                             .most = 99},
                                       Seeable{random.between(0.2F, 3)}));
    }
    game.step().value();
    const World& world = game.world();
    for (const Entity observer : all) {
      const Sight& sight = *world.get<Sight>(observer);
      const auto& seen = world.get<Sightings>(observer)->all;
      EXPECT_TRUE(std::ranges::is_sorted(seen, {}, &Sighting::distance));
      EXPECT_EQ(is<SeesNobody>(game, observer), seen.empty());
      for (const Entity target : all) {
        const Vec3 from = sight.eye_of(*world.get<Position>(observer));
        const Vec3 to =
            world.get<Position>(target)->xyz() + Vec3{0, 0, world.get<Seeable>(target)->height};
        const Vec2 off = (to - from).xy();
        const auto* found = std::ranges::find(seen, target, &Sighting::other);
        const float clarity = found != seen.end() ? found->clarity : 0;
        const double askew = std::abs(std::remainder(
            std::atan2(off.y, off.x) - world.get<Rotation>(observer)->angle(), 2 * M_PI));
        if (target == observer || length(off) > 11 || askew > sight.angle / 2) {
          ASSERT_EQ(clarity, 0);
          continue;
        }
        const Vec2 aside = perpendicular(normalized(off)) * 0.01F;
        const auto [low, high] =
            std::minmax({clarity_by_steps(game, survey, from, to, 0.01F, aside),
                         clarity_by_steps(game, survey, from, to, 0.01F, -aside),
                         clarity_by_steps(game, survey, from, to, -0.01F, {})});
        ASSERT_GE(clarity, low - 0.02);
        ASSERT_LE(clarity, high + 0.02);
        ++counts[high - low > 0.1 ? 3 : clarity == 1 ? 0 : clarity > 0 ? 1 : 2];
      }
    }
  }
  for (const int count : std::span(counts).first(3)) EXPECT_GT(count, 300);
  EXPECT_LT(counts[3], 100);
}

TEST(Vision, rules_hear_who_is_spotted_and_lost_across_a_seam_with_no_board) {
  RunningGame game =
      start(stage("plain")
                .space({{20, 20}, Edges::wrap})
                .plugins([](Plugins& plugins) {
                  plugins.add<Motion>();
                  plugins.add<Vision>();
                })
                .rules([](Rules& rules) {
                  using namespace language;
                  for (const char* effect : {"spotted", "watched", "lost", "bored"})
                    rules.effect(effect, stacks());
                  rules.role(
                      "watch", on<Spotted>("spots").then(put("spotted").on(other)),
                      on<LostSight>("loses").then(put("lost").on(other)),
                      on<Sighting>("watches")
                          .when(other.is(nearest_seen()))
                          .then(put("watched").on(other)),
                      every_tick("yawns").when(self.is<SeesNobody>()).then(hold("bored").on(self)));
                }));
  const Entity watch = game.world().spawn(Position{18, 10}, Sight{6, degrees(90)}, plays("watch"));
  // Three metres ahead, where the cone is six wide, at a tenth of a metre a tick.
  const Entity passer = game.world().spawn(Position{1, 5.05F}, Velocity{0, 6}, Seeable{});
  game.run(100).value();
  const Effects& effects = *game.world().get<Effects>(passer);
  EXPECT_EQ(effects.count("spotted"), 1U);
  EXPECT_EQ(effects.count("watched"), 60U);
  EXPECT_EQ(effects.count("lost"), 1U);
  EXPECT_TRUE(bears(game.world(), watch, "bored"));
}

TEST(Vision, each_player_has_their_own_fog_and_remembers_what_they_saw) {
  RunningGame game = start(
      watched(rows({"....#......", "....#......", "....#......"})).players({{"ann"}, {"bob"}}));
  const Entity scout = game.world().spawn(Position{0.5F, 1.5F}, Sight{2.1F, tau}, OwnedBy{"ann"});
  game.world().spawn(Position{8.5F, 1.5F}, Rotation::from_angle(pi), Sight{30}, OwnedBy{"bob"});
  const auto middle_row = [&](int player) {
    game.step().value();
    const FogMap& fog = *game.world().resource<FogMap>();
    std::string row;
    for (int x = 0; x < 11; ++x)
      row += fog.sees(player, fog.center_of({x, 1}))           ? 'o'
             : fog.has_explored(player, fog.center_of({x, 1})) ? '-'
                                                               : ' ';
    return row;
  };
  EXPECT_EQ(middle_row(0), "ooo        ");
  EXPECT_EQ(middle_row(1), "    ooooo  ");
  game.world().set(scout, Position{3.5F, 1.5F});
  EXPECT_EQ(middle_row(0), "-oooo      ");
  give(game, ResetFog{1, true});
  EXPECT_EQ(middle_row(1), "    ooooo  ") << "another player gave that";
  game.step({.commands = {command(ResetFog{1, true}, 1)}}).value();
  EXPECT_EQ(middle_row(1), "----ooooo--");
}

TEST(Vision, the_fog_shows_all_the_walls_of_a_room_and_nothing_behind_them) {
  std::vector<std::string> lines(11, ".#" + std::string(22, '.') + "#.");
  lines[0] = lines[10] = std::string(26, '.');
  lines[1] = lines[9] = "." + std::string(24, '#') + ".";
  RunningGame game = start(watched(rows(lines)));
  game.world().spawn(Position{3.3F, 3.4F}, Sight{30, tau});
  game.step().value();
  const FogMap& fog = *game.world().resource<FogMap>();
  for (int number = 0; number < 26 * 11; ++number) {
    const Vec2 center = fog.center_of({number % 26, number / 26});
    EXPECT_EQ(fog.sees(0, center), (Rect{{1, 1}, {25, 10}}.contains(center))) << number;
  }
}

TEST(Vision, walls_and_cover_beyond_a_seam_count_for_sight_and_for_the_fog) {
  RunningGame game =
      start(stage("ring").space({{20, 1}, {Edge::wrap}}).plugins([](Plugins& plugins) {
        plugins.add<Board>(rows({"T..#...............T"}));
        plugins.add<FogOfWar>(plugins.add<Vision>());
      }));
  const Entity watch = game.world().spawn(Position{18.5F, 0.5F}, Sight{.radius = 9, .eye = 1.5F});
  for (const float x : {1.5F, 4.5F}) game.world().spawn(Position{x, 0.5F}, Seeable{});
  game.run(7).value();
  const auto& seen = game.world().get<Sightings>(watch)->all;
  ASSERT_EQ(seen.size(), 1U);
  EXPECT_NEAR(seen[0].clarity, 0.5F, 1e-5F);
  EXPECT_TRUE(game.world().resource<FogMap>()->sees(0, {3.5F, 0.5F}));
  EXPECT_FALSE(game.world().resource<FogMap>()->sees(0, {4.5F, 0.5F}));
}

TEST(Vision, a_tower_sees_and_is_seen_and_hides_what_is_behind_it) {
  RunningGame game = start(watched(rows({"............"})));
  const auto add = [&](float x) {
    return game.world().spawn(Position{x, 0.5F}, Sight{.radius = 0, .near = 20}, Seeable{});
  };
  const std::array all{add(0.5F), add(5.5F), add(11.5F)};
  game.world().set(all[1], Fixture{.size = {3, 1}});
  game.run(2).value();
  for (const Entity one : all)
    EXPECT_EQ(game.world().get<Sightings>(one)->all.size(), one == all[1] ? 2U : 1U);
  EXPECT_EQ(game.world().get<Sightings>(all[0])->all[0].other, all[1]);
}

}  // namespace orrery::board_test
