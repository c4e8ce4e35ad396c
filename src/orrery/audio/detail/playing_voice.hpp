// One voice of the mixer: its place in a sound, and gains that never jump.
#pragma once

#include <orrery/audio/detail/resampler.hpp>
#include <orrery/audio/mixer.hpp>

namespace orrery::detail::audio {

struct BusState {
  float volume = 1;
  bool held = false;
};

class PlayingVoice {
 public:
  PlayingVoice(const SoundFile& sound, const VoiceSettings& settings, int mixer_rate);

  void adjust(VoiceTone tone);
  void stop(float seconds);
  /// Adds its next block to the mix.
  void add_to(Block& mix, BusState state);

  [[nodiscard]] bool is_stopping() const { return fade_speed_ < 0; }
  /// It is within moments of silence, and no longer counts towards the limit.
  [[nodiscard]] bool is_leaving() const;
  [[nodiscard]] bool is_over() const;
  [[nodiscard]] float volume() const { return is_stopping() ? tone_.volume * fade_ : tone_.volume; }

  Voice handle = Voice::none;
  Bus bus;
  int priority;

 private:
  Resampler source_;
  float mixer_rate_;
  VoiceTone tone_;
  bool begun_ = false;
  float pitch_ = 1;
  std::array<float, 2> levels_{};  ///< on their way to the tone's and the bus's
  std::array<float, 2> gains_{};   ///< the levels under the fades, as the last block ended
  float fade_;                     ///< from 0 to 1
  float fade_speed_;               ///< a second
  float presence_ = 0;             ///< goes to 0 while the bus is held
};

}  // namespace orrery::detail::audio
