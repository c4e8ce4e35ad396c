// The standard flags, tried on the example programs.
#include <orrery/codec/json.hpp>
#include <orrery/core/file.hpp>
#include <orrery/frame/image_file.hpp>

#include "headless.hpp"

namespace orrery::testing {

const std::vector<std::string> no_display{"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"};
const std::vector<std::string> no_driver{"VK_ICD_FILENAMES=none.json", "VK_DRIVER_FILES=none.json"};

TEST(CommandLine, fingerprints_agree_across_threads_and_vector_widths) {
  for (const std::string edges : {"stop", "wrap"}) {
    std::set<std::string> lines;
    for (const char* threads : {"1", "2", "4"}) {
      for (const char* simd : {"none", "native"}) {
        lines.insert(headless("collision", {"--ticks", "60", "--set", "count=20000", "--set",
                                            "edges=" + edges, "--threads", threads, "--simd", simd})
                         .out);
      }
    }
    ASSERT_EQ(lines.size(), 1U);
    EXPECT_TRUE(lines.begin()->starts_with("tick 60 fingerprint "));
    EXPECT_EQ(lines.begin()->size(), 20U + 16 + 1);
  }
}

TEST(CommandLine, a_soak_plays_its_minutes_at_random_and_then_checks_from_there) {
  const std::string out = headless("minimal", {"--soak", "0.5"}).out;
  EXPECT_TRUE(contains(out, "\n      1800 ")) << out;
  EXPECT_TRUE(contains(out, "ok     history gives each")) << out;
  EXPECT_TRUE(contains(out, "Checking 300 ticks from tick 1800, under random input")) << out;
  // Random commands despawn the one's skiff, and stun the other's coins.
  for (const char* example : {"scenes", "platformer"})
    EXPECT_EQ(headless(example, {"--soak", "0.4"}).status, 0) << example;
  EXPECT_EQ(headless("minimal", {"--soak", "-1"}).status, 2);
  EXPECT_EQ(headless("minimal", {"--soak", "1", "--ticks", "5"}).status, 2);
}

// g++ 12 and clang 19 agree on these. A change to the simulation moves them; a change of compiler,
// flags or processor must not.
TEST(CommandLine, the_examples_end_on_their_pinned_fingerprints) {
  EXPECT_EQ(headless("minimal", {"--ticks", "600"}).out, "tick 600 fingerprint d655a3550eae7070\n");
  const std::string script = source_path("tests/platformer/finish.yaml");
  EXPECT_EQ(headless("platformer", {"--ticks", "1800", "--input", script}).out,
            "tick 1800 fingerprint feb8cbd442148525\n");
}

TEST(CommandLine, a_replay_brings_its_seed_and_options_and_seeking_equals_running) {
  const Scratch scratch;
  const std::string file = scratch / "run.replay";
  const auto running_to = [&](const char* ticks, const std::string& record) {
    return headless("collision",
                    {"--seed", "9", "--set", "count=300", "--ticks", ticks, "--record", record})
        .out;
  };
  const std::string whole = running_to("200", file);
  EXPECT_NE(whole, headless("collision", {"--set", "count=300", "--ticks", "200"}).out);
  EXPECT_EQ(headless("collision", {"--replay", file}).out, whole);
  EXPECT_EQ(headless("collision", {"--replay", file, "--seed", "1", "--ticks", "999"}).out, whole);
  EXPECT_EQ(headless("collision", {"--replay", file, "--seek", "77"}).out,
            running_to("77", scratch / "b"));

  EXPECT_TRUE(contains(headless("collision", {"--replay", file, "--seek", "201"}).error,
                       "ends at tick 200"));
  EXPECT_TRUE(
      contains(headless("minimal", {"--replay", file}).error, R"(a replay of "Collision")"));
}

TEST(CommandLine, a_dump_to_standard_output_is_json_and_a_trace_names_the_systems) {
  const Scratch scratch;
  const Outcome outcome =
      headless("minimal", {"--ticks", "3", "--dump", "-", "--trace", scratch / "t"});
  EXPECT_EQ(parse_json(outcome.out)->children.back().children.size(), 300U);
  EXPECT_TRUE(outcome.error.starts_with("tick 3 fingerprint "));
  const std::string trace = read_file(scratch / "t").value();
  EXPECT_TRUE(parse_json(trace));
  EXPECT_TRUE(contains(trace, R"("name":"tick")"));
  EXPECT_TRUE(contains(trace, R"("name":"motion)"));
}

TEST(CommandLine, both_renderers_take_the_same_screenshot_with_no_validation_message) {
  const Scratch scratch;
  for (const char* renderer : {"cpu", "gpu"}) {
    const Outcome outcome = headless("collision",
                                     {"--ticks", "50", "--size", "641x359", "--renderer", renderer,
                                      "--screenshot", scratch / renderer},
                                     {"ORRERY_VULKAN_VALIDATION=1"});
    ASSERT_EQ(outcome.error, "");
  }
  const Image cpu = load_image(scratch / "cpu").value();
  const Image gpu = load_image(scratch / "gpu").value();
  ASSERT_EQ(cpu.size(), (Int2{641, 359}));
  ASSERT_EQ(gpu.size(), cpu.size());
  std::size_t different = 0;
  std::size_t bright = 0;
  for (std::size_t i = 0; i < cpu.pixels().size(); ++i) {
    const Color a = cpu.pixels()[i];
    const Color b = gpu.pixels()[i];
    different += std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}) > 3;
    bright += a.r > 200;
  }
  EXPECT_LT(different, cpu.pixels().size() / 500);
  EXPECT_GT(bright, 500U);  // the boxes that flash
}

TEST(CommandLine, with_no_vulkan_driver_it_says_so_and_uses_the_cpu_unless_told_not_to) {
  const Scratch scratch;
  const Outcome fallen = headless("minimal", {"--screenshot", scratch / "a.png"}, no_driver);
  EXPECT_EQ(fallen.status, 0);
  EXPECT_TRUE(contains(fallen.error, "Drawing on the CPU, because Vulkan is not available"));
  EXPECT_TRUE(load_image(scratch / "a.png"));
  EXPECT_EQ(headless("minimal", {"--screenshot", scratch / "b.png", "--renderer", "gpu"}, no_driver)
                .status,
            1);
  EXPECT_FALSE(std::filesystem::exists(scratch / "b.png"));
}

TEST(CommandLine, with_no_display_it_plays_a_script_writes_a_picture_and_says_so) {
  const Scratch scratch;
  const Outcome outcome = run({"env", "-C", scratch / "", program("minimal")}, no_display);
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(contains(outcome.error, "There is no display"));
  EXPECT_TRUE(contains(outcome.out, "tick 300 "));
  EXPECT_EQ(load_image(scratch / "minimal.png")->size(), (Int2{1280, 720}));
}

TEST(CommandLine, bad_input_gets_status_2_and_one_message) {
  const Scratch scratch;
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"--ticks", "-1"}, "--ticks: expected a whole number"},
      {{"--ticks", "1.5"}, "--ticks: expected a whole number"},
      {{"--ticks"}, "--ticks"},
      {{"--tocks", "1"}, "--tocks"},
      {{"--threads", "9999"}, "--threads: give 1 to 256"},
      {{"--simd", "7"}, "Known: native, none"},
      {{"--renderer", "gpus"}, R"(Did you mean "gpu"?)"},
      {{"--size", "0x10"}, "--size: expected pixels"},
      {{"--size", "99999x99999"}, "--size: expected pixels"},
      {{"--stage", "areena"}, R"(Did you mean "arena"?)"},
      {{"--set", "cuont=1"}, R"(Did you mean "count"?)"},
      {{"--set", "count"}, "KEY=VALUE"},
      {{"--set", "count=many"}, "expected a whole number"},
      {{"--set", "count=-1"}, "count must be from 0"},
      {{"--seek", "1"}, "it needs --replay"},
      {{"--replay", scratch / "absent"}, "absent: cannot read the file"},
      {{"--replay", scratch.write("map.json", "{}")}, "map.json: this is not a replay"},
      {{"--input", scratch.write("in.yaml", "- {tick: 1, tap: x}")},
       "in.yaml:1:18: unknown action"},
      {{"--input", scratch / "in.yaml", "--record", scratch / "./in.yaml"},
       "another flag names it"},
      {{"--dump", scratch / "out", "--screenshot", scratch / "out"}, "another flag names it"},
      {{"--trace", "-"}, "only --dump"},
      {{"--load", scratch.write("cut", "OrrerySv")}, "cut: it is cut short"},
      {{"--load", scratch / "cut", "--replay", scratch / "map.json"}, "one or the other"},
      {{"--load", scratch / "cut", "--record", scratch / "cut"}, "another flag names it"},
      {{"--load", "slot:"}, "--load: a slot's name has 1 to"},
      {{"--save", "/dev/full"}, "No space left"},
      {{"--record", "/dev/full"}, "No space left"},
      {{"--tempo", "0"}, "--tempo: expected `input`, or a tempo"},
      {{"--tempo", "nan"}, "--tempo: expected `input`, or a tempo"},
      {{"--tempo", "-1"}, "only a replay"},
      {{"--screenshot", scratch / "no/folder.png"}, "no such folder"},
  };
  for (const auto& [flags, message] : cases) {
    const Outcome outcome = headless("collision", flags);
    EXPECT_EQ(outcome.status, 2) << flags[0];
    EXPECT_TRUE(contains(outcome.error, message));
    EXPECT_EQ(std::ranges::count(outcome.error, '\n'), 1) << outcome.error;
    EXPECT_EQ(outcome.out, "");
  }
}

}  // namespace orrery::testing
