// --set and --input take what YAML files take, and refuse what they refuse.
#include <orrery/app/detail/flags.hpp>
#include <orrery/core/color.hpp>
#include <orrery/core/file.hpp>
#include <orrery/game/running_game.hpp>
#include <orrery/rules/commands.hpp>
#include <orrery/timeline/script.hpp>

#include "headless.hpp"

namespace typed_input_test {
using namespace orrery;
using namespace orrery::testing;

enum class Gait { walk, slow_trot };

struct Hero {
  float max_speed = 1;
  Gait gait = Gait::walk;
  Vec2 at;

  friend bool operator==(const Hero&, const Hero&) = default;
};

struct Options {
  Hero hero;
  int count = 0;
  bool fog = false;
  Color tint;
  std::vector<Color> flags;
  std::optional<int> limit = 5;
  std::string level;
};

struct SetHero {
  Hero to;
};

void obey(Commands<SetHero> orders, Resource<Hero> hero) {
  for (const auto& order : orders) *hero = order.value.to;
}

Game paddock() { return Game{{.title = "Paddock"}, Options{}, stage("paddock").systems(obey)}; }

Result<Options> options_from(const std::vector<const char*>& settings) {
  std::vector<const char*> arguments{"paddock"};
  for (const char* setting : settings) arguments.insert(arguments.end(), {"--set", setting});
  ORRERY_TRY_ASSIGN(const Flags flags, parse_flags(paddock(), arguments));
  return *flags.options->view().as<Options>();
}

TEST(SetFlag, takes_values_as_people_type_them) {
  const Options options = options_from({"Hero.MaxSpeed=.5", "hero={GAIT: Slow Trot, at: [1, 2]}",
                                        "COUNT = 0008", "fog=Yes", "tint=#00cc00",
                                        "flags='#ff0000'", "limit=null", "level=C:\\maps #2: a=b"})
                              .value();
  EXPECT_EQ(options.hero, (Hero{0.5F, Gait::slow_trot, {1, 2}}));
  EXPECT_EQ(options.count, 8);
  EXPECT_TRUE(options.fog);
  EXPECT_EQ(options.tint, rgb(0x00cc00));
  EXPECT_EQ(options.flags, std::vector{rgb(0xff0000)});
  EXPECT_EQ(options.limit, std::nullopt);
  EXPECT_EQ(options.level, "C:\\maps #2: a=b");
}

TEST(SetFlag, mistakes_name_the_flag_the_key_and_the_fix) {
  const std::vector<std::pair<std::vector<const char*>, std::string>> cases{
      {{"cuont=1"}, R"(--set cuont: unknown field "cuont". Did you mean "count"?)"},
      {{"count"}, R"(--set: expected KEY=VALUE, and found "count".)"},
      {{"count="}, "--set count: expected a single value"},
      {{"tint="}, "--set tint: give a value"},
      {{"hero.max_speed=1,5"},
       R"(--set hero.max_speed: expected a number, and found "1,5". Write 1.5)"},
      {{"hero={max_speed: 1,5}"}, "--set hero:1:13: the comma in 1,5"},
      {{"hero.at=3,4"}, "Write a list in brackets"},
      {{"flags=[#00cc00]"}, "--set flags:1:2: YAML takes #00cc00 for a comment"},
      {{"count=1", "Count=2"}, R"(--set Count: this is given twice, first as "count=1".)"},
      {{"hero.at.y=1", "hero={gait: walk, at: [2, 3]}"}, "--set hero:1:22: this is given twice"},
      {{"tint=#00cc00", "tint.a=9"}, "given twice"},
  };
  for (const auto& [settings, message] : cases) {
    EXPECT_TRUE(contains(options_from(settings).error().text(), message));
  }
}

Result<Script> checked_script(std::string_view yaml) {
  const Scratch scratch;
  const std::vector<std::string> actions{"jump", "move_left"};
  ORRERY_TRY_ASSIGN(Script script, Script::load(scratch.write("s.yaml", yaml), actions));
  const RunningGame game = RunningGame::start(paddock()).value();
  ORRERY_TRY(script.check_commands(
      0, script.end(), [&](const EncodedCommand& command) { return game.check(command); }));
  return script;
}

TEST(InputScript, takes_keys_actions_commands_and_fields_in_any_letter_case) {
  const Script script = checked_script(
                            "- &first {Tick: 0008, TAP: [Jump, Move Left]}\r\n"
                            "- <<: *first\r\n"
                            "  tick: 1e1\r\n"
                            "  Command: set_hero\r\n"
                            "  With: {To: {MaxSpeed: 2.5, gait: SLOW_TROT}}\r\n")
                            .value();
  for (const Tick tick : {8, 10}) {
    EXPECT_EQ(script.at(tick).held,
              (std::vector<HeldAction>{{"jump", 0, true}, {"move_left", 0, true}}));
  }
  RunningGame game = RunningGame::start(paddock()).value();
  game.step({.commands = script.at(10).commands}).value();
  EXPECT_EQ(*game.world().resource<Hero>(), (Hero{2.5F, Gait::slow_trot}));
}

TEST(InputScript, mistakes_get_file_line_and_column_also_within_a_command) {
  const std::string order = "- tick: 1\n  command: SetHero\n  with:\n    to:\n      ";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"- {tick: 1, tpa: jump}", R"(1:13: unknown key "tpa". Did you mean "tap"?)"},
      {"- {tick: 1, tap: jump, Tick: 2}", R"(1:24: "Tick" is given twice)"},
      {"- {tick: 1, tap: [jump, jupm]}", R"(1:25: unknown action "jupm")"},
      {"- {tick: -1, tap: jump}", "1:10: an entry needs a `tick`"},
      {"- {tick: 1, tap: jump, With: {}}", "1:24: `with` gives the fields"},
      {"- tick: 1\n\ttap: jump", "2:1: a tab indents"},
      {"- {tick: 1, tap: jump, until: 5}", "1:24: `until` ends a `hold`"},
      {"- tick: 1\n  hold: jump\n  until:", "3:3: `until` must be later"},
      {"- tick:1", "1:3: expected a map"},
      {"- {tick: 1, command: SetHeor}", R"(1:22: unknown command "SetHeor". Did you mean)"},
      {order + "gate: walk", R"(5:7: in the command SetHero: unknown field "gate")"},
      {order + "gait: wlak", R"(5:13: in the command SetHero: unknown value "wlak")"},
      {order + "at: [1, x]", "5:15: in the command SetHero: expected a number"},
      {order + "max_speed: 1,5", "5:18: in the command SetHero: expected a number"},
      {order + "max_speed:", "5:7: in the command SetHero: expected a single value"},
      {order + "at: [1,5, 2]", R"(5:12: "1,5" looks like a decimal comma)"},
      {order + "gait: walk\n      Gait: walk", R"(6:7: in the command SetHero: "Gait" is given)"},
  };
  for (const auto& [yaml, message] : cases) {
    EXPECT_TRUE(contains(checked_script(yaml).error().text(), "s.yaml:" + message));
  }
}

TEST(InputScript, that_would_fill_the_memory_with_holds_is_refused) {
  std::string yaml;
  for (int i = 0; i < 3000; ++i)
    yaml += fmt::format("- {{tick: {0}, hold: jump, player: {0}}}\n", i);
  // Tick N lists N + 1 holds, and 2828 * 2829 / 2 is the first such sum above four million.
  EXPECT_TRUE(contains(checked_script(yaml).error().text(), "s.yaml: by tick 2827, "));
}

TEST(InputScript, saved_by_a_windows_editor_plays_as_the_original) {
  const std::string original = source_path("examples/platformer/assets/demo.yaml");
  std::string wide = "\xff\xfe";
  for (const char letter : read_file(original).value()) {
    if (letter == '\n') wide += {'\r', '\0'};
    wide += {letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter, '\0'};
  }
  const Scratch scratch;
  const Outcome typed = headless("platformer", {"--input", scratch.write("wide.yaml", wide)});
  ASSERT_EQ(typed.status, 0) << typed.error;
  EXPECT_EQ(typed.out, headless("platformer", {"--input", original}).out);
}

}  // namespace typed_input_test
