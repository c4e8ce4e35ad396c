#include <orrery/app/app.hpp>
#include <orrery/core/file.hpp>
#include <orrery/frame/image_file.hpp>
#include <orrery/game/running_game.hpp>
#include <orrery/rules/commands.hpp>

#include "dungeon.hpp"
#include "support/files.hpp"

namespace mechanisms {
using orrery::testing::contains;
using orrery::testing::Outcome;

struct Dungeon : ::testing::Test {
  static RunningGame enter(std::string level) {
    const Options options{std::move(level)};
    return RunningGame::start(define_game(),
                              {.options = Value(ValueView::of(options)),
                               .asset_folder = orrery::testing::program("mechanisms-assets")})
        .value();
  }

  World& world() { return game.world(); }
  Entity hero() { return world().named("hero"); }
  Vec2 place() { return world().get<Position>(hero())->xy(); }
  void put_hero(Vec2 at) { world().set(hero(), Position::at(at)); }
  void run(Tick ticks, Input input = {}) { game.run(ticks, std::move(input)).value(); }
  void pull() { run(2, {.held = {{"use", 0, true}}}); }
  bool is_gate_open() { return bears(world(), world().named("gate"), "open"); }
  std::size_t guards() { return world().query<With<Guard>>().count(); }
  std::ptrdiff_t open_trapdoors() {
    return std::ranges::count_if(world().group("trapdoors"),
                                 [&](Entity one) { return bears(world(), one, "open"); });
  }
  /// With the keys alone.
  void walk(std::initializer_list<Vec2> stops) {
    for (const Vec2 stop : stops) {
      for (int tick = 0; tick < 400 && hero() && length(stop - place()) > 0.3F; ++tick) {
        const Vec2 way = stop - place();
        Input input;
        if (magnitude(way.x) > 0.15F) input.held.push_back({way.x > 0 ? "right" : "left"});
        if (magnitude(way.y) > 0.15F) input.held.push_back({way.y > 0 ? "up" : "down"});
        run(1, input);
      }
    }
  }

  RunningGame game = enter("vault.yaml");
};

Outcome play(std::vector<std::string> flags) {
  flags.insert(flags.begin(), {orrery::testing::program("mechanisms"), "--headless"});
  return orrery::testing::run(flags);
}

TEST_F(Dungeon, the_lever_works_the_gate_only_at_hand_and_once_a_press) {
  pull();
  EXPECT_FALSE(is_gate_open());
  put_hero({4, 9.5F});
  run(2);
  EXPECT_TRUE(bears(world(), world().named("lever"), "at hand"));
  EXPECT_FALSE(is_gate_open());
  pull();
  EXPECT_TRUE(is_gate_open());
  run(1);
  pull();
  EXPECT_FALSE(is_gate_open());
}

TEST_F(Dungeon, a_shut_gate_stops_the_hero_and_keeps_the_guards_in) {
  run(200, {.held = {{"up"}}});
  EXPECT_NEAR(place().y, 8 - 0.35F, 0.01F);
  EXPECT_FALSE(bears(world(), hero(), "caught"));
}

TEST_F(Dungeon, the_trapdoors_are_open_for_as_long_as_the_plate_is_pressed) {
  put_hero({18.5F, 3});
  run(90);
  EXPECT_EQ(open_trapdoors(), 8);
  put_hero({13, 3});
  run(3);
  EXPECT_EQ(open_trapdoors(), 0);
}

TEST_F(Dungeon, the_hero_falls_through_an_open_trapdoor_and_can_begin_again) {
  world().query<Position, With<Crate>>().each([](Position& at) { at = {18.5F, 3}; });
  run(120, {.held = {{"up"}}});
  EXPECT_FALSE(hero());
  run(1, {.commands = {command(PlayOn{})}});
  EXPECT_EQ(place(), (Vec2{13, 3}));
}

TEST_F(Dungeon, without_the_crate_the_guards_win_the_race_to_the_plate) {
  put_hero({4, 9.5F});
  pull();
  walk({{4, 5}, {18.5F, 3}});
  EXPECT_TRUE(bears(world(), hero(), "caught"));
  EXPECT_EQ(guards(), 3U);
}

TEST_F(Dungeon, the_cellar_can_be_solved_with_the_keys) {
  game = enter("cellar.yaml");
  walk({{3, 6},
        {4.5F, 4.5F},
        {6.8F, 4.5F},
        {6.8F, 5.6F},
        {9, 5.6F},
        {15, 4.5F},
        {21, 4.5F},
        {22.4F, 3.5F}});
  pull();
  walk({{19, 4.6F}, {14, 4.6F}, {9, 3.4F}, {6, 3.4F}, {6, 4.5F}});
  run(400);
  EXPECT_EQ(guards(), 0U);
  walk({{6, 5.6F}, {9, 5.6F}, {15, 4.5F}, {20, 4.5F}, {20, 10}, {23, 11}});
  EXPECT_TRUE(bears(world(), hero(), "rich"));
}

TEST_F(Dungeon, a_win_leads_to_the_next_level) {
  put_hero({13, 11});
  run(2);
  run(1, {.commands = {command(PlayOn{})}});
  EXPECT_EQ(world().resource<Briefing>()->title, "THE CELLAR");
}

TEST(Mechanisms, the_demo_drops_the_guards_and_takes_the_gold) {
  const Outcome outcome =
      play({"--input", orrery::testing::program("mechanisms-assets/demo.yaml"), "--dump", "-"});
  EXPECT_TRUE(contains(outcome.out, "\"rich\""));
  EXPECT_TRUE(contains(outcome.out, "Crate\""));
  EXPECT_FALSE(contains(outcome.out, "Guard\""));
}

TEST(Mechanisms, passes_the_checks) {
  const Outcome outcome = play({"--ticks", "300", "--check"});
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.error;
}

TEST(Mechanisms, draws_after_odd_spawns_and_effects_and_with_anything_gone) {
  const orrery::testing::Scratch scratch;
  std::string script = R"(
- {tick: 0, command: Spawn, with: {kind: gate, at: [1e30, 3], row: {width: 64}}}
- {tick: 0, command: Spawn, with: {kind: hero, at: [-500, 3], effects: [falling, caught, rich]}}
- {tick: 0, command: Spawn, with: {kind: torch, at: [1e30, -1e30]}}
- {tick: 1, command: ChangeEffect, with: {effect: falling, target: {role: heavy}}}
)";
  for (int index = 0; index < 80; ++index) {
    script += fmt::format("- {{tick: {}, command: Despawn, with: {{entity: [{}, 1]}}}}\n",
                          2 + index, index);
  }
  for (const char* ticks : {"4", "8", "30", "90"}) {
    const Outcome outcome =
        play({"--input", scratch.write("odd.yaml", script), "--ticks", ticks, "--renderer", "cpu",
              "--size", "160x90", "--screenshot", scratch / "odd.png"});
    EXPECT_EQ(outcome.status, 0) << outcome.error;
  }
}

TEST(Mechanisms, replays_commands_that_name_entities_and_places_a_slip_at_its_own_field) {
  const orrery::testing::Scratch scratch;
  const std::string script = scratch.write("names.yaml", R"(
- {tick: 1, command: Despawn, with: {entity: gate}}
- {tick: 2, command: ChangeEffect, with: {effect: down, target: {entities: [lever, plate]}}}
- {tick: 3, command: Spawn, with: {kind: crate, at: [3, 3], parent: lever}}
- {tick: 4, command: Spawn, with: {kind: crate, entity: gate}})");
  const Outcome live =
      play({"--ticks", "5", "--input", script, "--record", scratch / "a.replay", "--dump", "-"});
  ASSERT_EQ(live.status, 0) << live.error;
  EXPECT_TRUE(contains(live.out, "SpawnRefused"));
  EXPECT_EQ(play({"--replay", scratch / "a.replay", "--dump", "-"}).out, live.out);

  const std::string slip = scratch.write("slip.yaml", R"(- tick: 1
  command: ChangeEffect
  with:
    effect: open
    target: {name: open})");
  EXPECT_TRUE(contains(play({"--input", slip}).error, "slip.yaml:5:"));
}

TEST(Mechanisms, refuses_a_level_that_lacks_a_wired_name_or_has_a_bad_value) {
  const orrery::testing::Scratch scratch;
  const std::string vault =
      read_file(orrery::testing::program("mechanisms-assets/vault.yaml")).value();
  const auto load = [&](const std::string& text) {
    return play({"--set", "level=" + scratch.write("level.yaml", text).string()});
  };
  const Outcome nameless =
      load(std::string(vault).replace(vault.find("name: lever"), 11, "name: levre"));
  EXPECT_EQ(nameless.status, 2);
  EXPECT_TRUE(contains(nameless.error, "level.yaml: the level lacks what rules.cpp:"));
  EXPECT_TRUE(contains(nameless.error, R"("lever". Did you mean "levre"?)"));
  const Outcome vast =
      load(std::string(vault).replace(vault.find("board:"), 6, "board:\n  side: 9"));
  EXPECT_EQ(vast.status, 2);
  EXPECT_TRUE(contains(vast.error, "up to 64 by 36"));
  const Outcome odd = load(vault +
                           "  - {kind: guard, at: [2, 2], speed: -1}\n"
                           "  - {kind: gate, at: [2, 2], width: 0}\n");
  EXPECT_EQ(odd.status, 2);
  EXPECT_TRUE(contains(odd.error, "give a speed"));
  EXPECT_TRUE(contains(odd.error, "give a width"));
}

struct OwnLevel : ::testing::Test {
  /// The least that a level has, after these sections and before these entities.
  std::string write(const std::string& name, std::string_view sections,
                    std::string_view more = "") {
    return scratch
        .write(name, fmt::format(R"({}
entities:
- {{kind: hero, name: hero, at: [1, 1]}}
- {{kind: lever, name: lever, at: [4, 1]}}
- {{kind: gate, name: gate, at: [4, 4]}}
- {{kind: plate, name: plate, at: [1, 4]}}
- {{kind: trapdoor, at: [2, 4]}}
{})",
                                 sections, more))
        .string();
  }
  static std::string refusal(const std::string& level) {
    const Outcome outcome = play({"--ticks", "1", "--set", "level=" + level});
    EXPECT_EQ(outcome.status, 2);
    return outcome.error;
  }

  orrery::testing::Scratch scratch;
};

TEST_F(OwnLevel, bad_geometry_is_refused) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"torch", "needs `at`"},
      {"chest", "needs `at`"},
      {"gate, at: [1, 1], size: [3, 2]", "must be [3, 1]"}};
  for (const auto& [entry, cause] : cases) {
    EXPECT_TRUE(contains(refusal(write("a.yaml", "", "- {kind: " + entry + "}")), cause));
  }
}

TEST_F(OwnLevel, a_misspelt_entities_is_one_mistake) {
  const std::string text = refusal(scratch.write("a.yaml", "entites: [{kind: hero}]").string());
  EXPECT_TRUE(contains(text, R"(Did you mean "entities"?)"));
  EXPECT_FALSE(contains(text, "unknown entity"));
}

TEST_F(OwnLevel, a_tiled_map_gives_walls_by_its_tiles_and_a_gate_its_size) {
  save_png(scratch / "t.png", Image({16, 16})).value();
  const RunningGame game = Dungeon::enter(scratch
                                              .write("a.tmx", R"(<map orientation="orthogonal"
      width="3" height="1" tilewidth="16" tileheight="16">
      <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="t.png"/></tileset>
      <layer name="wall" width="3" height="1"><data encoding="csv">0,0,1</data></layer>
      <objectgroup name="o">
      <object id="1" class="hero" name="hero"/><object id="2" class="lever" name="lever"/>
      <object id="3" class="plate" name="plate"/><object id="4" class="trapdoor"/>
      <object id="5" class="gate" name="gate" x="32" y="32" width="80" height="16"/>
      </objectgroup></map>)")
                                              .string());
  const World& world = game.world();
  EXPECT_EQ(world.get<Box>(world.named("gate"))->size, (Vec2{5, 1}));
  EXPECT_TRUE(world.get<CellTraits>(world.resource<CellMap>()->cell({2, 0}))->solid);
}

TEST_F(OwnLevel, the_next_is_beside_it_and_must_be_there_from_the_start) {
  write("pack/cellar.yaml", "briefing: {title: MINE}");
  RunningGame game = Dungeon::enter(
      write("pack/a.yaml", "briefing: {next: cellar.yaml}", "- {kind: chest, at: [1, 1]}"));
  game.run(3).value();
  game.run(1, {.commands = {command(PlayOn{})}}).value();
  EXPECT_EQ(game.world().resource<Briefing>()->title, "MINE");
  EXPECT_TRUE(
      contains(refusal(write("b.yaml", "briefing: {next: c.yaml}")), "\"c.yaml\" is neither"));
}

TEST_F(OwnLevel, the_hud_shows_every_letter_at_one_size_whatever_the_space) {
  const auto count = [&](const char* size, int words, Color color) {
    std::string hint;
    for (int word = 0; word < words; ++word) hint += "word ";
    const std::string level =
        write("a.yaml",
              fmt::format("space: {{size: {}}}\nbriefing: {{title: A LONG TITLE OVER THE KEYS OF "
                          "THE GAME, hint: {}}}",
                          size, hint));
    EXPECT_EQ(play({"--set", "level=" + level, "--ticks", "1", "--renderer", "cpu", "--size",
                    "1280x720", "--screenshot", scratch / "a.png"})
                  .status,
              0);
    const Image image = load_image(scratch / "a.png").value();
    int pixels = 0;
    for (int y = 0; y < image.height(); ++y) {
      for (int x = 0; x < image.width(); ++x) pixels += image.at(x, y) == color ? 1 : 0;
    }
    return pixels;
  };
  constexpr Color cream = rgb(0xfff3dc);
  const int one_word = count("[26, 13]", 1, cream);
  EXPECT_GT(one_word, 100);
  for (const char* size : {"[12, 8]", "[64, 36]"}) EXPECT_EQ(count(size, 60, cream), 60 * one_word);
}

}  // namespace mechanisms
