#include "studio.hpp"

namespace looks_test {
namespace {

struct Vigour {
  int points = 3;
};
struct Crowned {};

void define_frost(Rules& rules) {
  rules.effect("frozen");
  rules.effect("burning");
}

Input putting(const char* effect) { return {.commands = {command(put(effect).on(named("wolf")))}}; }

TEST(Looks, a_kind_has_a_look_and_the_last_listed_of_those_under_its_effects) {
  RunningGame game =
      started(stage("s")
                  .space(studio)
                  .rules(define_frost)
                  .kinds([](Kinds& kinds) {
                    kinds.add("wolf", Look{},
                              look_under("burning", {.tint = red})
                                  .and_under("frozen", {.size = {3, 1}, .tint = blue}));
                  })
                  .spawn([](KindSpawner spawns) {
                    spawns.spawn("wolf", Position{1.5F, 3.5F}).name("wolf");
                    spawns.spawn("wolf", Position{5.5F, 3.5F});
                  })
                  .scenes(paint_looks));
  const auto top_row = [&] { return letters_of(game).substr(0, 8); };
  EXPECT_EQ(top_row(), ".w...w..");
  game.step(putting("frozen")).value();
  EXPECT_EQ(top_row(), "bbb..w..");
  game.step(putting("burning")).value();
  EXPECT_EQ(top_row(), "bbb..w..");
  game.step({.commands = {command(take("frozen").from(named("wolf")))}}).value();
  EXPECT_EQ(top_row(), ".r...w..");
}

TEST(Looks, a_function_is_called_for_those_that_have_its_components) {
  RunningGame game = started(
      stage("s")
          .space(studio)
          .spawn([](Spawner spawner) {
            spawner.spawn(Position{0.5F, 2.5F}, Look{});
            spawner.spawn(Position{2.5F, 2.5F}, Look{}, Vigour{3});
            spawner.spawn(Position{4.5F, 2.5F}, Look{}, Vigour{1});
            spawner.spawn(Position{6.5F, 2.5F}, Look{}, Vigour{1}, Crowned{});
          })
          .scenes(Looks().each([](const Vigour& vigour, Appearance& one, const Crowned* crowned) {
            one.sprite.tint = vigour.points > 1 ? green : red;
            if (crowned != nullptr) one.overlay({.position = {0, 1}, .tint = blue});
          })));
  EXPECT_EQ(letters_of(game), "......b.|w.g.r.r.|........|........|");
}

TEST(Looks, functions_under_an_effect_follow_each_other_and_get_the_effect) {
  const auto widen = [](Appearance& one, const RunningEffect& frost) {
    one.sprite.size.x = 1 + static_cast<float>(frost.since);
  };
  RunningGame game = started(
      stage("s")
          .space(studio)
          .rules(define_frost)
          .spawn([](Spawner spawner) {
            spawner.create(Position{2.5F, 3.5F}, Look{.tint = rgb(0xff00ff)}).name("wolf");
          })
          .scenes(
              Looks().under("frozen", rgb(0x00ffff)).under("frozen", widen).under("burning", red)));
  game.run(4).value();
  game.step(putting("frozen")).value();
  EXPECT_EQ(letters_of(game).substr(0, 8), "bbbbb...");
}

TEST(Looks, a_mistyped_effect_keeps_the_stage_from_showing) {
  RunningGame game = started(stage("s").rules(define_frost).scenes(Looks().under("frozne", red)));
  const std::string told = Presenter().prepare(game).error().text();
  EXPECT_TRUE(contains(told, "looks_test.cpp:"));
  EXPECT_TRUE(contains(told, R"(unknown effect "frozne". Did you mean "frozen"?)"));
}

TEST(Looks, a_function_may_give_a_shader_or_draw_in_place_also_across_a_seam) {
  static const std::array<std::uint32_t, 5> code{0x07230203, 0x10000, 0, 1, 0};
  static const Shader lit(
      code, [](const ShaderFragment& at) { return at.parameters[0] > 2 ? green : red; });
  RunningGame game = started(
      stage("s")
          .space({{8, 4}, Edges::wrap})
          .spawn([](Spawner spawner) {
            spawner.spawn(Position{2.5F, 3.5F}, Look{}, Vigour{3});
            spawner.spawn(Position{4.5F, 3.5F}, Look{}, Vigour{1});
            spawner.spawn(Position{0.5F, 1.5F}, Look{}, Crowned{});
          })
          .scenes(Looks()
                      .each([](Appearance& one, Vigour vigour) {
                        one.shade(lit, {static_cast<float>(vigour.points)});
                      })
                      .each([](Painting& painting, Appearance& one, Crowned) {
                        one.hidden = true;
                        painting.frame.rectangle(Rect::around(one.sprite.position, {3, 1}), blue);
                      })));
  EXPECT_EQ(letters_of(game), "..g.r...|........|bb.....b|........|");
}

TEST(Looks, sort_by_height_or_by_how_low_they_are_on_the_screen) {
  const auto column = [](Staging staging, float rotation, float green_z) {
    RunningGame game = started(
        stage("s")
            .spawn([green_z](Spawner spawner) {
              spawner.spawn(Position{0, -0.5F, 0}, Look{.size = {1, 3}, .tint = red});
              spawner.spawn(Position{0, 0.5F, green_z}, Look{.size = {1, 3}, .tint = green});
            })
            .scenes(
                [rotation](Painting& painting) {
                  painting.frame.set_camera({.height = 4, .rotation = rotation});
                },
                Looks(staging)));
    return letters_of(game, {1, 4});
  };
  EXPECT_EQ(column({}, 0, 0.5F), "g|g|g|r|");
  EXPECT_EQ(column({}, 0, -0.5F), "g|r|r|r|");
  EXPECT_EQ(column({Sorting::y}, 0, 0.5F), "g|r|r|r|");
  EXPECT_EQ(column({Sorting::y}, 0, 1), "g|g|g|r|");
  EXPECT_EQ(column({Sorting::y}, pi, 0), "r|g|g|g|");
  EXPECT_EQ(column({Sorting::height, 2}, 0, 0.5F), "g|g|r|r|");
}

TEST(Looks, one_under_an_effect_keeps_what_it_does_not_state) {
  RunningGame game = started(stage("s")
                                 .space(studio)
                                 .rules(define_frost)
                                 .spawn([](Spawner spawner) {
                                   spawner
                                       .create(Position{1.5F, 3.5F}, Look{.size = {3, 1}},
                                               look_under("burning", {.tint = red}))
                                       .name("wolf");
                                 })
                                 .scenes(paint_looks));
  game.step(putting("burning")).value();
  EXPECT_EQ(letters_of(game).substr(0, 8), "rrr.....");
}

TEST(Looks, stand_over_a_painted_map_whose_tiles_move_with_the_games_time) {
  const orrery::testing::Scratch assets;
  save_png(assets / "tiles.png", Image({2, 1}, red).rectangle({{1, 0}, {1, 1}}, green)).value();
  assets.write("a.tmx", R"(<map orientation="orthogonal" width="8" height="1" tilewidth="1"
      tileheight="1" backgroundcolor="#0000ff">
    <tileset firstgid="1" name="t" tilewidth="1" tileheight="1" tilecount="2" columns="2">
      <image source="tiles.png" width="2" height="1"/>
      <tile id="0"><animation>
        <frame tileid="0" duration="1000"/><frame tileid="1" duration="1000"/>
      </animation></tile>
    </tileset>
    <layer width="8" height="1"><data encoding="csv">1,1,0,2,0,0,0,0</data></layer></map>)");
  const Stage yard =
      stage("yard")
          .space({{8, 1}})
          .spawn([](Spawner spawner) { spawner.spawn(Position{0.5F, 0.5F}, Look{}); })
          .scenes(map_painter("a.tmx", {.placement = {.pixels_per_metre = 1}}), paint_looks);
  RunningGame game = RunningGame::start(Game{{}, yard}, {.asset_folder = assets / ""}).value();
  game.run(30).value();
  EXPECT_EQ(letters_of(game, {8, 1}), "wrbgbbbb|");
  game.run(60).value();
  EXPECT_EQ(letters_of(game, {8, 1}), "wgbgbbbb|");
}

}  // namespace
}  // namespace looks_test
