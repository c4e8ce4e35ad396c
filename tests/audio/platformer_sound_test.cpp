// The platformer's sounds, and through them the audio device.
#include <cstring>

#include <orrery/timeline/script.hpp>

#include "measures.hpp"
#include "play.hpp"
#include "support/display.hpp"

namespace orrery::testing {
namespace {

const std::filesystem::path platformer_assets = source_path("examples/platformer/assets");

std::map<Name, int> sounds_given(RunningGame& game, const std::filesystem::path& file, Tick ticks) {
  const std::vector<std::string> actions{"right", "up", "jump"};
  const Script script = Script::load(file, actions).value();
  std::map<Name, int> counts;
  while (game.tick() < ticks) {
    game.step(script.at(game.tick())).value();
    for (const GivenCue& cue : game.cues()) {
      if (const auto* sound = cue.value.view().as<Sound>()) ++counts[sound->name];
    }
  }
  return counts;
}

TEST(PlatformerSound, each_deed_on_the_way_to_the_goal_has_its_sound) {
  RunningGame game = RunningGame::start(define_game(), {.asset_folder = platformer_assets}).value();
  std::map<Name, int> counts =
      sounds_given(game, source_path("tests/platformer/finish.yaml"), 1800);
  EXPECT_EQ(counts["jump"], 3);
  EXPECT_EQ(counts["flip"], 2);
  EXPECT_GE(counts["land"], 3);
  EXPECT_GT(counts["coin"], 0);
  EXPECT_EQ(counts["coin"], game.world().resource<platformer::Progress>()->coins);
  EXPECT_GT(counts["lantern"], 0);
  EXPECT_EQ(counts["finish"], 1);
  EXPECT_EQ(counts["hurt"], 0);
}

TEST(PlatformerSound, a_fall_into_the_sky_hurts) {
  RunningGame game = RunningGame::start(define_game(), {.asset_folder = platformer_assets}).value();
  const Scratch scratch;
  const auto script = scratch.write("flip.yaml", "- {tick: 10, command: FlipGravity}");
  EXPECT_EQ(sounds_given(game, script, 300)["hurt"], 1);
}

TEST(PlatformerSound, the_tune_is_streamed_and_its_end_meets_its_start) {
  const SoundFile theme = load_sound(platformer_assets / "sounds/theme.ogg").value();
  EXPECT_TRUE(theme.streamed);
  EXPECT_NEAR(theme.seconds(), 16 * 4 * 60 / 104.0, 0.01);
  Mixer mixer(theme.rate);
  mixer.play(theme, {.loops = true, .from = static_cast<double>(theme.frames - 1000) / theme.rate});
  const Wave out = listen(mixer, 0.05, 0).left;
  constexpr int seam = 1000 + 128;
  const Wave before(out.begin() + 300, out.begin() + seam);
  EXPECT_GT(peak_of(before), 0.02);
  EXPECT_LE(std::abs(out[seam] - out[seam - 1]), 2 * largest_step(before));
}

struct OnADevice : ::testing::Test {
  Outcome platformer(const std::string& driver, std::vector<std::string> flags) {
    flags.insert(flags.begin(), {program("platformer"), "--renderer", "cpu", "--size", "160x90"});
    return run(flags, {"SDL_AUDIODRIVER=" + driver, "SDL_DISKAUDIOFILE=" + mix.string()});
  }
  VirtualDisplay display{320, 200};
  Scratch scratch;
  std::filesystem::path mix = scratch / "mix.raw";
};

TEST_F(OnADevice, the_tune_reaches_the_output) {
  ASSERT_EQ(platformer("disk", {"--ticks", "90"}).status, 0);
  const std::string bytes = read_file(mix).value();
  Wave samples(bytes.size() / sizeof(float));
  std::memcpy(samples.data(), bytes.data(), samples.size() * sizeof(float));
  Stereo out;
  out.append(samples);
  EXPECT_GT(peak_of(out.left), 0.05);
  // The bass begins on D3, and no note of the tune is an E flat.
  EXPECT_GT(level_at(out.left, 146.83), 5 * level_at(out.left, 155.56));
}

TEST_F(OnADevice, a_game_plays_on_without_one_and_a_headless_run_opens_none) {
  const Outcome without = platformer("none", {"--ticks", "5"});
  EXPECT_EQ(without.status, 0);
  EXPECT_TRUE(contains(without.error, "Playing without sound"));
  EXPECT_EQ(platformer("disk", {"--ticks", "5", "--headless"}).out, without.out);
  EXPECT_FALSE(std::filesystem::exists(mix));
}

}  // namespace
}  // namespace orrery::testing
