// From a World to a buffer, through Play. Each sound is a tone, by which it is known in the mix.
#include <orrery/app/play.hpp>
#include <orrery/check/gtest.hpp>
#include <orrery/core/file.hpp>

#include "measures.hpp"
#include "sound.snippets.hpp"

namespace orrery::testing {
namespace {

constexpr double ping = 1200;
constexpr double hum = 240;
constexpr double march = 600;
constexpr double waltz = 840;
constexpr double click = 1800;
/// The piece "scale" is a second of each of 120, 240, 360... Hz.
constexpr double scale_step = 120;

struct Clang {
  float weight = 1;
};
struct Strike {};
struct Leave {
  std::string stage;
};
struct Smith {};

void direct(Commands<Music> pieces, Commands<SoundLoop> loops, Commands<Position> moves,
            Commands<Strike> strikes, Commands<Leave> leaves, Query<Position, With<Smith>> smiths,
            Resource<Music> music, Cue<Clang> clang, Spawner spawner, Stages stages) {
  for (const auto& piece : pieces) *music = piece.value;
  smiths.each([&](Entity smith, Position& position) {
    for (const auto& loop : loops) spawner.set(smith, loop.value);
    for (const auto& move : moves) position = move.value;
    if (!strikes.empty()) clang({0.5F}, smith);
  });
  for (const auto& leave : leaves) stages.enter(leave.value.stage);
}

void add_tones(Scenes& scenes) {
  auto& soundscape = scenes.shared<Soundscape>();
  soundscape.add("ping", tone(ping, 0.5));
  soundscape.add("hum", tone(hum, 0.05));
  soundscape.add("march", tone(march, 0.05));
  soundscape.add("waltz", tone(waltz, 0.05));
  soundscape.add("click", tone(click, 0.5), {.bus = Bus::menus});
  Wave scale;
  for (int step = 1; step <= 4; ++step) {
    std::ranges::copy(sine(step * scale_step, 1), std::back_inserter(scale));
  }
  soundscape.add("scale", SoundFile::of_samples(scale, output_rate));
  sound_for<Clang>(scenes, [](const Clang& clang) { return Sound{"ping", clang.weight}; });
  // 20 m across a square window.
  scenes.add([](Painting& painting) {
    painting.feed.camera.center = {5, 0};
    painting.feed.camera.height = 20;
    painting.feed.aimed = true;
  });
}

RunningGame start_smithy() {
  const Stage smithy = stage("smithy")
                           .space({{100, 100}, Edges::wrap})
                           .plugins([](Plugins& plugins) { plugins.add<SoundCommands>(); })
                           .spawn([](Spawner spawner) { spawner.spawn(Smith{}, Position{5, 0}); })
                           .systems(direct)
                           .scenes(add_tones);
  const Stage hall = stage("hall").spawn([](Resource<Music> music) { music->name = "march"; });
  return RunningGame::start(Game{{}, smithy, hall, stage("void")}).value();
}

/// Runs frames of a sixtieth of a second, and mixes their sound.
Stereo frames_of(Play& play, int count) {
  Stereo out;
  while (count-- > 0) {
    play.pass(std::chrono::nanoseconds(16'666'667)).value();
    play.paint({64, 64}).value();
    out.record(play.presenter().shared<Soundscape>().mixer(), 1.0 / 60);
  }
  return out;
}

struct InPlay : ::testing::Test {
  /// As the input of the next tick.
  template <class... Commands>
  void give(const Commands&... commands) {
    play.prepare().value();
    play.history().advance({.commands = {command(commands)...}}).value();
  }
  Stereo frames(int count) { return frames_of(play, count); }
  /// Once what glides has settled.
  Stereo soon() {
    frames(10);
    return frames(3);
  }
  double level(double hertz) { return level_at(soon().left, hertz); }
  Soundscape& soundscape() { return play.presenter().shared<Soundscape>(); }

  Scratch scratch;
  RunningGame game = start_smithy();
  Play play{game, {.slots = SaveSlots(scratch / "saves")}};
};

TEST_F(InPlay, a_cue_sounds_once_with_its_volume_and_pitch) {
  give(Sound{"ping", 2, 1.5F});
  EXPECT_NEAR(level(ping * 1.5), 0.5, 0.002);
  frames(8);
  EXPECT_EQ(peak_of(frames(40).left), 0);
}

TEST_F(InPlay, rewinding_over_a_sound_is_silent_and_play_that_goes_forward_sounds_it_again) {
  RunningGame scripted = start_smithy();
  Play again(
      scripted,
      {.script =
           Script::load(scratch.write("s.yaml", "- {tick: 20, command: Strike}"), {}).value()});
  const Wave first = frames_of(again, 60).left;
  EXPECT_NEAR(level_at(first, ping), 0.125 / 2, 0.002);  // for half of the time

  again.press(Key::r);
  EXPECT_EQ(peak_of(frames_of(again, 55).left), 0);
  again.release(Key::r);
  ASSERT_LT(scripted.tick(), 20U);
  EXPECT_NEAR(level_at(frames_of(again, 60).left, ping), 0.125 / 2, 0.002);

  again.seek(5).value();
  again.seek(50).value();
  EXPECT_EQ(peak_of(frames_of(again, 30).left), 0);
}

TEST_F(InPlay, a_rewind_ends_what_is_sounding_and_a_pause_keeps_it) {
  frames(30);
  give(Sound{"ping"});
  frames(2);
  play.pause(true);
  soundscape().play({"click"});
  const Wave paused = soon().left;
  EXPECT_NEAR(level_at(paused, click), 0.25, 1e-3);
  EXPECT_LT(peak_beside(paused, click), 1e-4);
  frames(60);
  play.pause(false);
  EXPECT_NEAR(level(ping), 0.25, 1e-3);

  play.press(Key::r);
  frames(4);
  play.release(Key::r);
  EXPECT_EQ(peak_of(frames(20).left), 0);
}

TEST_F(InPlay, a_sound_comes_from_its_source_and_moves_with_it_across_a_wrapping_edge) {
  frames(2);
  give(Position{15, 0}, Strike{});
  Stereo out = soon();
  EXPECT_NEAR(level_at(out.right, ping), 0.125 * std::sqrt(1.8), 1e-3);
  EXPECT_NEAR(level_at(out.left, ping), 0.125 * std::sqrt(0.2), 1e-3);
  give(Position{85, 0});  // 20 m to the left
  out = soon();
  EXPECT_NEAR(level_at(out.left, ping), 0.125 * std::sqrt(1.8) / 4, 1e-3);
  EXPECT_NEAR(level_at(out.right, ping), 0.125 * std::sqrt(0.2) / 4, 1e-3);
}

TEST_F(InPlay, a_rollback_fades_out_the_cue_that_it_cancels_and_repeats_no_other) {
  Presenter presenter;
  Game open = start_smithy().game();
  open.settings.online.open_commands = {&type_of<Sound>(), &type_of<Strike>()};
  RunningGame peer = RunningGame::start(open, start_smithy().beginning()).value();
  struct Ears final : net::RollbackListener {
    void play(const GivenCue& cue) override { presenter->play(cue); }
    void cancel(const CueKey& key) override { presenter->cancel(key); }
    Presenter* presenter = nullptr;
  } ears;
  ears.presenter = &presenter;
  net::Rollback rollback(peer, ears);
  const auto heard = [&] {
    presenter.paint(peer, {64, 64}).value();
    return listen(presenter.shared<Soundscape>().mixer(), 0.05, 0.07).left;
  };
  heard();
  heard();
  const Input kept{.commands = {command(Sound{"click"})}};
  std::array inputs{kept, Input{.commands = {command(Strike{})}}};
  const auto input_at = [&](Tick tick) { return inputs.at(tick); };
  rollback.play_to(2, 0, input_at).value();
  EXPECT_NEAR(level_at(heard(), ping), 0.125, 1e-3);
  inputs[0].held.push_back({"other"});  // so that the click is computed again
  inputs[1] = {};
  rollback.play_to(2, 2, input_at).value();
  const Wave after = heard();
  EXPECT_NEAR(level_at(after, click), 0.25, 1e-3);
  EXPECT_LT(peak_beside(after, click), 1e-4);
}

TEST_F(InPlay, loops_and_music_are_as_the_world_has_them_after_a_rewind_and_a_load) {
  give(Music{.name = "march", .fade = 0.1F});
  frames(40);
  play.save("early").value();
  give(Music{.name = "waltz", .volume = 0.5F, .fade = 0.1F}, SoundLoop{"hum"});
  const auto levels = [&] {
    const Wave out = soon().left;
    const auto percent = [&](double hertz) { return std::lround(level_at(out, hertz) * 400); };
    return std::array{percent(march), percent(waltz), percent(hum)};
  };
  const std::array<long, 3> early{100, 0, 0};
  const std::array<long, 3> late{0, 50, 100};
  EXPECT_EQ(levels(), late);
  play.save("late").value();
  play.pause(true);
  EXPECT_EQ(peak_of(soon().left), 0);
  play.pause(false);
  EXPECT_EQ(levels(), late);

  play.press(Key::r);
  frames(4);
  EXPECT_EQ(peak_of(frames(46).left), 0);
  play.release(Key::r);
  EXPECT_EQ(levels(), early);
  play.load("late").value();
  EXPECT_EQ(levels(), late);
  play.load("early").value();
  EXPECT_EQ(levels(), early);
}

TEST_F(InPlay, music_that_says_when_it_began_goes_back_with_time) {
  give(Music{.name = "scale", .loops = false, .began = 30});
  EXPECT_EQ(peak_of(frames(25).left), 0);
  frames(145);
  EXPECT_NEAR(level(3 * scale_step), 0.25, 1e-3);
  play.seek(100).value();
  EXPECT_NEAR(level(2 * scale_step), 0.25, 1e-3);
  frames(170);
  EXPECT_EQ(peak_of(frames(30).left), 0);
}

TEST_F(InPlay, a_change_of_stage_lets_sounds_ring_out_ends_loops_and_leaves_the_same_music_be) {
  give(Music{.name = "march", .fade = 0}, SoundLoop{"hum"});
  const std::complex<double> before = part_at(soon().left, march);
  give(Leave{"hall"}, Strike{});
  const Wave out = soon().left;
  EXPECT_NEAR(std::abs(part_at(out, march) - before), 0, 1e-3);  // in phase too
  EXPECT_NEAR(level_at(out, ping), 0.125, 1e-3);
  EXPECT_LT(level_at(out, hum), 1e-4);
}

TEST_F(InPlay, music_fades_out_in_a_stage_that_has_none) {
  give(Music{.name = "march", .fade = 0.5F});
  frames(40);
  give(Leave{"void"});
  EXPECT_NEAR(level(march), 0.25 * std::cos(std::numbers::pi * 11.5 / 60), 0.005);
  frames(20);
  EXPECT_EQ(peak_of(frames(5).left), 0);
}

TEST_F(InPlay, of_many_loops_the_nearest_are_heard) {
  for (int i = 0; i < 200; ++i) game.world().spawn(Position{5, 25}, SoundLoop{"hum"});
  frames(3);
  game.world().spawn(Position{5, 1}, SoundLoop{"waltz"});
  EXPECT_NEAR(level(waltz), 0.25, 1e-3);
  EXPECT_EQ(soundscape().mixer().voices(), 24U);
}

TEST_F(InPlay, the_settings_turn_down_a_bus_or_the_whole) {
  give(Music{.name = "march", .fade = 0}, SoundLoop{"hum"});
  auto& preferences = play.presenter().shared<Preferences>();
  preferences.change("Music volume", 0.5F).value();
  EXPECT_NEAR(level(march), 0.25 / 4, 1e-3);
  EXPECT_NEAR(level(hum), 0.25, 1e-3);
  preferences.change("Volume", 0.0F).value();
  EXPECT_EQ(peak_of(soon().left), 0);
  EXPECT_TRUE(preferences.change("Menu volume", 1.0F));
  EXPECT_FALSE(preferences.change("Speech volume", 1.0F));
}

TEST_F(InPlay, a_mistyped_name_is_reported_with_the_right_one) {
  frames(1);
  const detail::LogCapture log;
  soundscape().play({"pimg"});
  EXPECT_TRUE(
      contains(log.first_line().value_or(""), R"(unknown sound "pimg". Did you mean "ping"?)"));
  EXPECT_EQ(peak_of(soon().left), 0);
}

TEST(SoundManual, the_bell_of_the_page_rings_on_the_right) {
  const Game definition{{}, manual::sound::belfry()};
  RunningGame game =
      RunningGame::start(definition, {.asset_folder = source_path("examples/platformer/assets")})
          .value();
  Play play(game, {});
  play.prepare().value();
  play.presenter().shared<Preferences>().change("Music volume", 0.0F).value();
  frames_of(play, 110);
  EXPECT_LT(level_at(frames_of(play, 10).right, 440), 0.005);
  const Stereo out = frames_of(play, 4);  // its first note is A5, played an octave down
  EXPECT_GT(level_at(out.right, 440), 0.05);
  EXPECT_NEAR(level_at(out.right, 440) / level_at(out.left, 440), 3, 0.2);
  EXPECT_TRUE(passes_checks(definition, {.ticks = 130, .wait_for_clock = false}));
}

TEST_F(InPlay, a_crowd_of_one_sound_is_four_and_those_are_the_loudest) {
  Input crowd{.commands = std::vector(40, command(Sound{"ping", 0.01F}))};
  crowd.commands.push_back(command(Sound{"ping", 1}));
  play.prepare().value();
  play.history().advance(crowd).value();
  EXPECT_NEAR(level(ping), 0.25 * 1.03, 0.001);
}

TEST(Soundscape, a_dying_entity_sounds_from_its_place_at_any_frame_rate) {
  const auto die = [](Time time, Query<With<Smith>> smiths, Cue<Sound> cue,
                      Emit<Command<Sound>> order, Changes changes) {
    if (time.tick != 9) return;
    smiths.each([&](Entity smith) {
      cue({.name = "ping", .entity = smith});
      order({{.name = "click", .entity = smith}});
      changes.despawn(smith);
    });
  };
  for (const int ticks_a_frame : {1, 4}) {
    RunningGame game =
        RunningGame::start(
            Game{{},
                 stage("a")
                     .plugins([](Plugins& plugins) { plugins.add<SoundCommands>(); })
                     .spawn([](Spawner spawner) { spawner.spawn(Smith{}, Position{15, 0}); })
                     .systems(die)
                     .scenes(add_tones)})
            .value();
    Play play(game, {.tempo = static_cast<float>(ticks_a_frame)});
    frames_of(play, 15);
    const Stereo out = frames_of(play, 3);
    for (const double hertz : {ping, click})
      EXPECT_NEAR(level_at(out.left, hertz), 0.25 * std::sqrt(0.2), 1e-3);
  }
}

TEST(Soundscape, two_files_of_one_name_are_refused) {
  const Scratch scratch;
  const auto define = [&](Scenes& scenes) -> Result<> {
    for (const char* file : {"hero/hit.wav", "hero/hit.wav", "orc/hit.wav"}) {
      const auto path = scratch.write(
          file, read_file(source_path("examples/platformer/assets/sounds/coin.wav")).value());
      ORRERY_TRY(add_sound(scenes, path));
    }
    return {};
  };
  RunningGame game = RunningGame::start(Game{{}, stage("a").scenes(define)}).value();
  const Error error = Presenter().prepare(game).error();
  EXPECT_TRUE(contains(error.place.file, "orc/hit.wav"));
  EXPECT_TRUE(contains(error.message, "hero/hit.wav already"));
}

TEST_F(InPlay, a_chord_of_one_sound_is_whole) {
  Input chord;
  for (int note = 0; note < 6; ++note)
    chord.commands.push_back(command(Sound{"ping", 0.2F, 1 + 0.25F * static_cast<float>(note)}));
  play.prepare().value();
  play.history().advance(chord).value();
  frames(2);
  const Wave out = frames(3).left;
  for (int note = 0; note < 6; ++note)
    EXPECT_NEAR(level_at(out, ping * (1 + 0.25 * note)), 0.05, 0.002);
}

}  // namespace
}  // namespace orrery::testing
