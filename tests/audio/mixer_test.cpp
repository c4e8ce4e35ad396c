#include <orrery/audio/detail/listener.hpp>
#include <orrery/core/random.hpp>

#include "measures.hpp"

namespace orrery::testing {
namespace {

constexpr double seventy_decibels_down = 0.25 / 3162;

/// It shows every gain as it is.
SoundFile steady(float level, double seconds = 5) {
  return SoundFile::of_samples(Wave(std::lround(seconds * output_rate), level), output_rate);
}

TEST(Mixer, a_sound_at_its_own_rate_comes_out_as_it_is_and_ends) {
  Mixer mixer;
  const Wave left = sine(440, 0.1);
  const Wave right = sine(700, 0.1);
  const Voice voice = mixer.play(SoundFile::of_samples(interleaved(left, right), output_rate, 2));
  const Stereo out = listen(mixer, 0.2, 0);
  for (std::size_t i = 128; i < left.size() - 96; ++i) {
    ASSERT_EQ(std::pair(out.left[i + 128], out.right[i + 128]), std::pair(left[i], right[i])) << i;
  }
  EXPECT_EQ(peak_of(std::span(out.left).subspan(left.size() + 128)), 0);
  EXPECT_FALSE(mixer.is_playing(voice));
  EXPECT_EQ(mixer.voices(), 0U);
}

TEST(Mixer, any_rate_and_pitch_give_a_clean_tone_of_the_right_frequency_and_level) {
  for (const int rate : {8000, 11'025, 22'050, 44'100, 48'000, 96'000, 192'000}) {
    for (const float pitch : {0.125F, 0.75F, 1.0F, 1.5F, 4.0F}) {
      for (const double hertz : {240, 2800}) {
        Mixer mixer;
        mixer.play(tone(hertz, 0.2 * pitch, rate), {{.pitch = pitch}});
        const Wave out = listen(mixer, 0.1, 0.04).left;
        SCOPED_TRACE(fmt::format("{} Hz at {} times {}", hertz, rate, pitch));
        EXPECT_NEAR(level_at(out, hertz * pitch), 0.25, 0.001);
        EXPECT_LT(peak_beside(out, hertz * pitch), seventy_decibels_down);
      }
    }
  }
}

TEST(Mixer, what_is_too_high_for_the_output_is_dropped_and_not_folded_back) {
  Mixer mixer;
  mixer.play(tone(30'000, 1, 96'000));
  mixer.play(tone(15'000, 1, 44'100), {{.pitch = 2}});
  EXPECT_LT(peak_of(listen(mixer).left), seventy_decibels_down);
}

TEST(Mixer, pan_keeps_the_power_of_mono_and_only_lowers_a_side_of_stereo) {
  for (const float pan : {-1.0F, -0.5F, 0.0F, 0.3F, 1.0F}) {
    Mixer mixer;
    mixer.play(tone(1000, 1), {{.pan = pan}});
    mixer.play(SoundFile::of_samples(interleaved(sine(300, 1), sine(500, 1)), output_rate, 2),
               {{.pan = pan}});
    const Stereo out = listen(mixer);
    const double left = std::pow(level_at(out.left, 1000) / 0.25, 2);
    const double right = std::pow(level_at(out.right, 1000) / 0.25, 2);
    EXPECT_NEAR(left + right, 2, 1e-4);
    EXPECT_NEAR((right - left) / 2, pan, 1e-4);
    EXPECT_NEAR(pan < 0 ? level_at(out.left, 300) : level_at(out.right, 500), 0.25, 1e-4);
    EXPECT_LT(level_at(out.left, 500) + level_at(out.right, 300), 1e-5);
  }
}

TEST(Mixer, the_volumes_of_voice_bus_and_whole_multiply) {
  Mixer mixer;
  mixer.set_volume(0.5F);
  mixer.set_volume(Bus::music, 0.2F);
  mixer.play(tone(300, 1), {{.volume = 2}, Bus::music});
  mixer.play(tone(500, 1));
  const Wave out = listen(mixer).right;
  EXPECT_NEAR(level_at(out, 300), 0.05, 1e-5);
  EXPECT_NEAR(level_at(out, 500), 0.125, 1e-5);
}

TEST(Mixer, nothing_that_is_done_to_a_voice_clicks) {
  Mixer mixer;
  Stereo out;
  const auto settles_at = [&](double level) {
    EXPECT_NEAR(out.record(mixer, 0.1503).left.back(), level, 1e-3);
  };
  settles_at(0);
  const Voice voice = mixer.play(steady(0.5F));
  settles_at(0.5);
  mixer.adjust(voice, {.volume = 0.1F, .pitch = 1.7F});
  settles_at(0.05);
  mixer.adjust(voice, {.pan = 1});
  settles_at(0);
  mixer.adjust(voice, {});
  mixer.set_volume(Bus::effects, 1.5F);
  settles_at(0.75);
  mixer.hold(Bus::effects, true);
  settles_at(0);
  mixer.hold(Bus::effects, false);
  mixer.set_volume(Bus::effects, 1);
  settles_at(0.5);
  mixer.stop(voice);
  settles_at(0);
  mixer.play(steady(0.5F, 0.05));  // it breaks off
  settles_at(0);
  // No change takes less than 2 ms.
  EXPECT_LT(largest_step(out.left), 0.5 / 95);
  EXPECT_LT(largest_step(out.right), 0.5 / 95);
}

TEST(Mixer, a_held_voice_goes_on_from_where_it_was_while_other_buses_play) {
  Mixer mixer;
  const Voice held = mixer.play(tone(300, 0.3));
  mixer.play(tone(500, 3), {.bus = Bus::menus});
  mixer.hold(Bus::effects, true);
  const Wave waiting = listen(mixer, 0.1, 1).left;
  EXPECT_LT(peak_beside(waiting, 500), 1e-5);
  EXPECT_NEAR(level_at(waiting, 500), 0.25, 1e-4);
  mixer.hold(Bus::effects, false);
  EXPECT_NEAR(level_at(listen(mixer, 0.1, 0.15).left, 300), 0.25, 1e-4);
  listen(mixer);
  EXPECT_FALSE(mixer.is_playing(held));
}

TEST(Mixer, a_loop_has_no_seam_and_plays_its_introduction_once) {
  Wave wave = sine(3000, 0.05, 44'100);
  const Wave body = sine(700, 0.01, 44'100);
  wave.insert(wave.end(), body.begin(), body.end());
  for (const double from : {0.0, 1000.003}) {
    Mixer mixer;
    mixer.play(SoundFile::of_samples(wave, 44'100),
               {.loops = true, .loop_from = 0.05, .from = from});
    EXPECT_NEAR(level_at(listen(mixer, 0.02).left, 3000), from == 0 ? 0.25 : 0, 1e-3);
    const Wave out = listen(mixer, 0.5).left;
    EXPECT_NEAR(level_at(out, 700), 0.25, 1e-3);
    EXPECT_LT(peak_beside(out, 700), seventy_decibels_down);
  }
}

TEST(Mixer, streamed_music_loops_to_the_sample) {
  const Scratch scratch;
  const SoundFile music =
      load_sound(write_ogg(scratch, "long.ogg", sine(1000, 10.5, 32'000), 32'000)).value();
  ASSERT_TRUE(music.streamed);
  for (const double loop_from : {0.0, 10.3}) {
    Mixer mixer;
    mixer.play(music, {.loops = true, .loop_from = loop_from, .from = 10.23});
    // One frame too many or too few at a seam would leave 0.025 or more. The rest is the codec's.
    const Wave out = listen(mixer, 0.5).left;
    EXPECT_NEAR(level_at(out, 1000), 0.25, 0.005);
    EXPECT_LT(peak_beside(out, 1000), 0.015);
  }
}

TEST(Mixer, two_pieces_that_cross_keep_their_power) {
  Mixer mixer;
  const Voice old = mixer.play(tone(300, 3));
  listen(mixer);
  mixer.stop(old, 1);
  mixer.play(tone(500, 3), {.fade_in = 1});
  const Wave middle = listen(mixer, 0.02, 0.49).left;
  EXPECT_NEAR(level_at(middle, 300), 0.25 / std::sqrt(2), 0.003);
  EXPECT_NEAR(level_at(middle, 500), 0.25 / std::sqrt(2), 0.003);
  const Wave after = listen(mixer, 0.02, 0.51).left;
  EXPECT_NEAR(level_at(after, 500), 0.25, 1e-4);
  EXPECT_LT(peak_beside(after, 500), 1e-5);
}

TEST(Mixer, a_mix_that_is_too_loud_is_turned_down_undistorted_and_recovers) {
  for (const double hertz : {30, 1000}) {
    Mixer mixer;
    mixer.play(tone(200, 5), {{.pan = 1}});
    for (int i = 0; i < 10; ++i) mixer.play(tone(hertz, 0.5, output_rate, 0.5), {{.pan = -1}});
    const Wave onset = listen(mixer, 0.2, 0).left;
    EXPECT_LE(peak_of(onset), 1);
    const auto flat = [](float a, float b) { return std::abs(a) == 1 && a == b; };
    EXPECT_EQ(std::ranges::adjacent_find(onset, flat), onset.end());
    const Wave out = listen(mixer, 0.2, 0).left;
    EXPECT_NEAR(level_at(out, hertz), 1, 0.01);
    EXPECT_LT(peak_beside(out, hertz), 1e-3);
    EXPECT_NEAR(level_at(listen(mixer, 0.1, 1).right, 200), 0.25 * std::sqrt(2), 1e-4);
  }
}

TEST(Mixer, at_the_limit_the_least_important_voice_gives_way) {
  Mixer mixer;
  const SoundFile sound = steady(0.01F);
  const Voice music = mixer.play(sound, {.tone = {0.1F}, .priority = 1});
  const Voice oldest = mixer.play(sound);
  const Voice quiet = mixer.play(sound, {{0.5F}});
  while (mixer.voices() < 64) mixer.play(sound);
  Stereo out = listen(mixer);
  EXPECT_EQ(mixer.play(sound, {{0.2F}}), Voice::none);
  EXPECT_TRUE(mixer.is_playing(mixer.play(sound)));
  EXPECT_FALSE(mixer.is_playing(quiet));
  EXPECT_TRUE(mixer.is_playing(oldest));
  EXPECT_TRUE(mixer.is_playing(mixer.play(sound)));
  EXPECT_FALSE(mixer.is_playing(oldest));
  EXPECT_LT(largest_step(out.record(mixer, 0.05).left), 2e-4);
  for (int i = 0; i < 500; ++i) mixer.play(sound);
  EXPECT_EQ(mixer.voices(), 64U);
  EXPECT_TRUE(mixer.is_playing(music));
  EXPECT_NEAR(listen(mixer).left.back(), 0.631, 1e-4);
}

TEST(Mixer, the_size_of_the_buffer_changes_nothing_and_bad_numbers_do_no_harm) {
  const float nan = std::nanf("");
  Mixer whole;
  Mixer pieces;
  for (Mixer* mixer : {&whole, &pieces}) {
    mixer->play(tone(440, 0.03, 22'050), {.tone = {1, 1.3F, 0.4F}, .loops = true});
    mixer->play(tone(440, 1), {.tone = {nan, nan, nan}, .from = nan, .fade_in = nan});
    mixer->play(tone(440, 0.01),
                {.tone = {1e30F, -1e30F, 1e30F}, .loops = true, .loop_from = 1e30});
    mixer->play(SoundFile::of_samples({}, 8000), {.loops = true});
  }
  Wave expected(9000);
  whole.mix(expected);
  Wave out(expected.size());
  Random random{1};
  for (std::span<float> rest = out; !rest.empty();) {
    const std::size_t count = std::min<std::size_t>(random.below(700), rest.size());
    pieces.mix(rest.first(count));
    rest = rest.subspan(count);
  }
  EXPECT_EQ(out, expected);
  EXPECT_GT(peak_of(out), 0.2);
}

TEST(Listener, hears_what_is_in_view_in_full_and_on_its_side) {
  const Listener listeners[] = {{{100, 50}, {0, 10}}, {{100, 90}, {0, 10}}};  // turned a quarter
  const auto heard = [&](Vec2 place, float range = 0) {
    return hear(place, std::span(listeners, 1), {}, range);
  };
  EXPECT_FLOAT_EQ(heard({100, 55}).volume, 1);
  EXPECT_FLOAT_EQ(heard({100, 55}).pan, 0.4F);
  EXPECT_FLOAT_EQ(heard({100, 30}).pan, -0.8F);
  EXPECT_NEAR(heard({120, 50}).volume, 0.25, 1e-6);
  EXPECT_EQ(heard({120, 50}).pan, 0);
  EXPECT_EQ(heard({130, 50}).volume, 0);
  EXPECT_NEAR(heard({102, 50}, 3).volume, 0.25, 1e-6);
  EXPECT_FLOAT_EQ(hear({100, 91}, listeners, {}).volume, 1);
  EXPECT_NEAR(hear({100, 70}, listeners, {}).pan, 0, 1e-6);
}

}  // namespace
}  // namespace orrery::testing
