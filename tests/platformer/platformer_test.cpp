// Runs the program as a player would, and reads the world from --dump.
#include <nlohmann/json.hpp>

#include <orrery/core/file.hpp>
#include <orrery/frame/image_file.hpp>

#include "support/files.hpp"

namespace platformer_test {
using namespace orrery;
using namespace orrery::testing;
using Json = nlohmann::json;

struct Moment {
  Json resources;
  Json hero;

  [[nodiscard]] float x() const { return hero.at("orrery.Position").at("x"); }
  [[nodiscard]] float feet() const {
    return hero.at("orrery.Position").at("y").get<float>() - 0.95F / 2;
  }
  [[nodiscard]] bool standing() const { return hero.at("orrery.Footing").at("standing"); }
  [[nodiscard]] bool is_stunned() const { return !!contains(hero.dump(), R"("effect":"stunned")"); }
  [[nodiscard]] const Json& progress() const { return resources.at("Progress"); }
  [[nodiscard]] float pull() const {
    return resources.at("orrery.Pull").at("acceleration").at("y");
  }
};

Moment play(int ticks, const std::string& script, const std::string& level = "") {
  const Scratch scratch;
  const Outcome outcome =
      run({program("platformer"), "--headless", "--ticks", std::to_string(ticks), "--set",
           "level=" + level, "--input", scratch.write("input.yaml", script), "--dump", "-"});
  EXPECT_EQ(outcome.status, 0) << outcome.error;
  const Json world = Json::parse(outcome.out);
  for (const Json& entity : world.at("entities")) {
    if (entity.at("components").contains("Hero")) return {world["resources"], entity["components"]};
  }
  return {};
}

std::string finishing() { return read_file(source_path("tests/platformer/finish.yaml")).value(); }

TEST(Platformer, a_level_on_the_command_line_is_the_players_even_if_ours_has_its_name) {
  const Scratch scratch;
  scratch.write("level.tmx", "not a map");
  const Outcome outcome = run(
      {"env", "-C", scratch / "", program("platformer"), "--headless", "--set", "level=level.tmx"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_TRUE(outcome.error.starts_with("./level.tmx:1:1: "));
}

TEST(Platformer, a_script_finishes_the_level_and_enter_starts_it_again) {
  const Moment end = play(1800, finishing());
  EXPECT_FALSE(end.progress().at("finished").is_null());
  EXPECT_GT(end.progress().at("coins"), 20);

  const Moment again = play(1820, finishing() + "- {tick: 1810, command: PlayAgain}\n");
  EXPECT_TRUE(again.progress().at("finished").is_null());
  EXPECT_EQ(again.progress().at("coins"), 0);
  EXPECT_EQ(again.x(), 4.5F);
}

TEST(Platformer, a_long_fall_stuns_for_a_second) {
  const Moment early = play(1100, finishing());
  const Moment late = play(1135, finishing());
  EXPECT_TRUE(early.is_stunned());
  EXPECT_EQ(late.x(), early.x());  // though right is held
  EXPECT_FALSE(play(1150, finishing()).is_stunned());
}

TEST(Platformer, the_hero_walks_on_the_ceiling_after_a_flip) {
  const Moment moment = play(1320, finishing());
  EXPECT_GT(moment.pull(), 0);
  EXPECT_TRUE(moment.standing());
  EXPECT_NEAR(moment.feet() + 0.95F, 14, 1e-3F);
}

TEST(Platformer, falling_out_of_the_level_either_way_respawns) {
  for (const char* script :
       {"- {tick: 0, hold: right, until: 215}", "- {tick: 180, command: FlipGravity}"}) {
    EXPECT_GT(std::abs(play(220, script).feet() - 8), 1) << script;
    const Moment back = play(300, script);
    EXPECT_EQ(back.x(), 4.5F) << script;
    EXPECT_LT(back.pull(), 0);
    EXPECT_TRUE(back.standing());
  }
}

TEST(Platformer, spikes_send_the_hero_to_the_last_lantern) {
  std::string script = finishing();
  script.erase(script.find("- {tick: 975"));
  const Moment back = play(1260, script + "- {tick: 975, hold: right, until: 1196}");
  EXPECT_EQ(back.x(), 73.5F);
}

TEST(Platformer, the_demo_ends_in_a_leap_and_is_drawn_without_complaint) {
  const std::string demo = source_path("examples/platformer/assets/demo.yaml");
  const Scratch scratch;
  const Outcome outcome = run({program("platformer"), "--headless", "--ticks", "272", "--input",
                               demo, "--renderer", "cpu", "--screenshot", scratch / "demo.png"});
  EXPECT_EQ(outcome.error, "");
  const Image picture = load_image(scratch / "demo.png").value();
  EXPECT_GT(std::ranges::count(picture.pixels(), rgb(0xf47b34)), 200);  // the fox's fur
  EXPECT_FALSE(play(272, read_file(demo).value()).standing());
}

TEST(Platformer, explain_tells_of_the_hard_landing_in_play_and_in_its_replay) {
  const Scratch scratch;
  const auto told = [&](std::vector<std::string> flags) {
    flags.insert(flags.begin(), {program("platformer"), "--headless", "--ticks", "1100"});
    return run(flags);
  };
  const Outcome live = told({"--input", source_path("tests/platformer/finish.yaml"), "--record",
                             scratch / "a.replay", "--explain", "hero@1000-1099"});
  EXPECT_TRUE(
      contains(live.out, R"(fired      "lands hard" (role "hero"): put "stunned" on self)"));
  EXPECT_TRUE(contains(live.out, R"(no moment  "finds a coin")"));
  EXPECT_EQ(told({"--replay", scratch / "a.replay", "--explain", "hero@1000-1099"}).out, live.out);
  EXPECT_TRUE(live.out.ends_with(told({"--replay", scratch / "a.replay"}).out));

  for (const auto& [who, cause] : {std::pair("heor@5", "Did you mean \"hero\"?"),
                                   {"hero@2000", "tick 2000 was not played"},
                                   {"hero@9-3", "WHO@FIRST-LAST"}}) {
    const Outcome refused = told({"--explain", who});
    EXPECT_EQ(refused.status, 2);
    EXPECT_TRUE(contains(refused.error, cause));
  }
}

TEST(Platformer, walks_up_another_levels_slope_and_collects_its_coins) {
  ORRERY_NEEDS_DATA("tiled");
  const Moment top = play(105, "- {tick: 0, hold: right}",
                          data_path("tiled/arcade/tiled_maps/map_with_ladders.json"));
  EXPECT_NEAR(top.feet(), 5, 1e-3F);
  EXPECT_EQ(top.progress().at("coins"), 3);
}

TEST(Platformer, every_map_plays_or_is_refused_with_its_reason) {
  ORRERY_NEEDS_DATA("tiled");
  for (const char* map :
       {"arcade/tiled_maps/map_with_ladders.json", "arcade/tiled_maps/level_1.json",
        "bevy_ecs_tiled/demo_platformer/demo.tmx", "tiled-examples/sticker-knight/map/sandbox.tmx",
        "tiled-examples/forest/forest.tmx", "rs-tiled/tiled_csv.tmx",
        "rs-tiled/tiled_base64_external.tmx", "rs-tiled/tiled_base64_zlib.tmx",
        "rs-tiled/tiled_base64_gzip.tmx", "rs-tiled/tiled_base64_zstandard.tmx",
        "rs-tiled/tiled_base64_zlib_infinite.tmx", "tileson/test-maps/ultimate_test_v1.5.tmj",
        "tileson/test-maps/ultimate_test_base64.json", "tileson/test-maps/infinite.json",
        "tileson/test-maps/margin-space-map.json"}) {
    EXPECT_TRUE(play(90, "[]", data_path("tiled") / map).standing()) << map;
  }
  const std::vector<std::pair<const char*, const char*>> refused{
      {"tiled-examples/orthogonal-outside.tmx", "no floor"},
      {"tiled-examples/rpg/island.tmx", "no floor"},
      {"rs-tiled/tiled_xml.tmx", "no floor"},
      {"rs-tiled/tiled_flipped.tmx", "no floor"},
      {"rs-tiled/tiled_group_layers.tmx", "no floor"},
      {"rs-tiled/tiled_object_template.tmx", "no floor"},
      {"bevy_ecs_tiled/maps/isometric/finite_diamond.tmx", "is isometric"},
      {"tiled-examples/isometric_staggered_grass_and_water.tmx", "is staggered"},
      {"tiled-examples/hexagonal-mini.tmx", "is hexagonal"},
      {"bevy_ecs_tiled/maps/hexagonal/infinite_flat_top_even.tmx", "is hexagonal"}};
  for (const auto& [map, reason] : refused) {
    const Outcome outcome = run({program("platformer"), "--headless", "--ticks", "1", "--set",
                                 "level=" + (data_path("tiled") / map).string()});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(contains(outcome.error, map));
    EXPECT_TRUE(contains(outcome.error, reason));
  }
}

std::string ldtk_sample() { return data_path("ldtk/Typical_2D_platformer_example.ldtk"); }

TEST(Platformer, a_script_finds_the_chests_in_three_levels_of_the_ldtk_sample) {
  ORRERY_NEEDS_DATA("ldtk");
  const Moment start = play(60, "[]", ldtk_sample());
  EXPECT_TRUE(start.standing());
  EXPECT_EQ(start.x(), 184.0F / 16);
  EXPECT_NEAR(start.feet(), 37 - 208.0F / 16, 1e-3F);

  const std::string tour = read_file(source_path("tests/platformer/ldtk_tour.yaml")).value();
  EXPECT_EQ(play(1360, tour, ldtk_sample()).progress().at("coins"), 2);
  const Moment end = play(1420, tour, ldtk_sample());
  EXPECT_EQ(end.progress().at("coins"), 3);
  EXPECT_FALSE(end.progress().at("finished").is_null());
  EXPECT_NEAR(end.feet(), 59 - 160.0F / 16, 1e-3F);
}

TEST(Platformer, a_ladder_leads_down_into_the_ldtk_samples_cellar_and_its_monster_hurts) {
  ORRERY_NEEDS_DATA("ldtk");
  const std::string script = "- {tick: 0, hold: right, until: 78}\n- {tick: 84, hold: down}";
  const Moment below = play(300, script, ldtk_sample());
  EXPECT_TRUE(below.standing());
  EXPECT_NEAR(below.feet(), 5, 1e-3F);
  EXPECT_EQ(play(480, script, ldtk_sample()).x(), 11.5F);
}

TEST(Platformer, the_ldtk_sample_is_drawn_with_rock_between_its_levels_and_passes_the_checks) {
  ORRERY_NEEDS_DATA("ldtk");
  const Scratch scratch;
  const Outcome outcome =
      run({program("platformer"), "--headless", "--ticks", "130", "--set", "level=" + ldtk_sample(),
           "--input", source_path("tests/platformer/ldtk_tour.yaml"), "--check", "--renderer",
           "cpu", "--screenshot", scratch / "cave.png"});
  EXPECT_EQ(outcome.status, 0) << outcome.out;
  EXPECT_EQ(outcome.error, "");
  const Image picture = load_image(scratch / "cave.png").value();
  const Image art = load_image(data_path("ldtk/atlas/SunnyLand_by_Ansimuz-extended.png")).value();
  EXPECT_EQ(picture.at(picture.width() - 1, picture.height() - 1), art.at(40, 40));
  EXPECT_GT(std::ranges::count(picture.pixels(), rgb(0x9c5234)), 200);  // the chest's wood
  EXPECT_GT(std::ranges::count(picture.pixels(), rgb(0x4cc9d6)), 200);  // slime
}

}  // namespace platformer_test
