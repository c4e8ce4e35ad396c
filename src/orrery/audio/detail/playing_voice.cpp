#include <orrery/audio/detail/playing_voice.hpp>

#include <cmath>

#include <orrery/core/math.hpp>

namespace orrery::detail::audio {
namespace {

constexpr float shortest_stop = 0.01F;  ///< seconds
constexpr float longest_fade = 3600;
constexpr float holding_seconds = 0.04F;
/// A change of tone is two thirds done in this many seconds.
constexpr float glide_seconds = 0.01F;

Resampler source_for(const SoundFile& sound, const VoiceSettings& settings) {
  const auto frame_at = [&](double seconds) {
    return static_cast<std::uint64_t>(seconds > 0 ? std::min(seconds * sound.rate + 0.5, 0x1p62)
                                                  : 0);
  };
  std::uint64_t from = frame_at(settings.from);
  if (!settings.loops || sound.frames == 0) return {sound, from, std::nullopt};
  const std::uint64_t loop_from = std::min(frame_at(settings.loop_from), sound.frames - 1);
  if (from >= sound.frames) from = loop_from + (from - loop_from) % (sound.frames - loop_from);
  return {sound, from, loop_from};
}

/// Mono keeps its power wherever it is, and has its own level in the middle. Stereo only loses the
/// far side.
std::array<float, 2> pan_gains(float pan, int channels) {
  const std::array gains{square_root(1 - pan), square_root(1 + pan)};
  return channels == 1 ? gains : std::array{lesser(gains[0], 1), lesser(gains[1], 1)};
}

float glide(float from, float to, float seconds) {
  return magnitude(to - from) < 1e-5F ? to : mix(from, to, seconds / (seconds + glide_seconds));
}

}  // namespace

PlayingVoice::PlayingVoice(const SoundFile& sound, const VoiceSettings& settings, int mixer_rate)
    : bus(settings.bus),
      priority(settings.priority),
      source_(source_for(sound, settings)),
      mixer_rate_(static_cast<float>(mixer_rate)),
      fade_(settings.fade_in > 0 ? 0 : 1),
      fade_speed_(1 / clamp_number(settings.fade_in, 1e-3F, longest_fade)) {
  adjust(settings.tone);
}

void PlayingVoice::adjust(VoiceTone tone) {
  tone_ = {clamp_number(tone.volume, 0, 16), clamp_number(tone.pitch, 0.125F, 8),
           std::isnan(tone.pan) ? 0 : clamp(tone.pan, -1, 1)};
}

void PlayingVoice::stop(float seconds) {
  fade_speed_ = lesser(fade_speed_, -1 / clamp_number(seconds, shortest_stop, longest_fade));
}

bool PlayingVoice::is_leaving() const { return fade_speed_ <= -1 / shortest_stop || is_over(); }

bool PlayingVoice::is_over() const {
  return source_.has_ended() || (is_stopping() && (fade_ == 0 || presence_ == 0));
}

void PlayingVoice::add_to(Block& mix, BusState state) {
  if (state.held && presence_ == 0) return;
  const float seconds = block_frames / mixer_rate_;
  // A new voice has its tone at once, and rises from silence within its first block.
  const bool fresh = !std::exchange(begun_, true);
  presence_ = fresh ? 1 : approach(presence_, state.held ? 0 : 1, seconds / holding_seconds);
  pitch_ = fresh ? tone_.pitch : glide(pitch_, tone_.pitch, seconds);
  fade_ = clamp(fade_ + fade_speed_ * seconds, 0, 1);
  // Along a sine, two pieces that cross keep their power.
  const float envelope = presence_ * (fade_ < 1 ? orrery::sin(fade_ * pi / 2) : 1);
  const std::array<float, 2> pans = pan_gains(tone_.pan, source_.channels());

  Block own;
  source_.render(static_cast<double>(pitch_) * source_.rate() / mixer_rate_, own);
  for (std::size_t side = 0; side < 2; ++side) {
    const float wanted = tone_.volume * state.volume * pans[side];
    levels_[side] = fresh ? wanted : glide(levels_[side], wanted, seconds);
    const float gain = levels_[side] * envelope;
    const float before = std::exchange(gains_[side], gain);
    const Channel& samples = own[source_.channels() == 2 ? side : 0];
    for (std::size_t i = 0; i < block_frames; ++i) {
      mix[side][i] += samples[i] * ramp_at(before, gain, i);
    }
  }
}

}  // namespace orrery::detail::audio
