// Mixes sounds into a buffer of stereo samples. It knows no device and no World. Any thread may
// call it at any time.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include <orrery/audio/sound_file.hpp>

namespace orrery {

/// A group of voices with a volume of its own.
enum class Bus : std::uint8_t { effects, music, speech, menus };
inline constexpr std::size_t bus_count = 4;

/// One playing of a sound. It is never given out twice, and zero is none.
enum class Voice : std::uint64_t { none };

/// What may change while a voice plays. Changes glide, so they do not click.
struct VoiceTone {
  float volume = 1;  ///< a factor of the amplitude, up to 16
  float pitch = 1;   ///< a factor of the speed, from 1/8 to 8
  float pan = 0;     ///< from -1, left, to 1
};

struct VoiceSettings {
  VoiceTone tone;
  Bus bus = Bus::effects;
  bool loops = false;
  double loop_from = 0;  ///< seconds: what comes before is heard once
  double from = 0;       ///< seconds that count as played already
  float fade_in = 0;     ///< seconds
  int priority = 0;
};

class Mixer {
 public:
  /// At the limit, the voice of the lowest priority gives way, then the quietest, then the oldest.
  static constexpr std::size_t most_voices = 64;

  /// In frames a second.
  explicit Mixer(int rate = 48'000);
  Mixer(const Mixer&) = delete;
  Mixer& operator=(const Mixer&) = delete;
  ~Mixer();

  /// Gives none if the new voice is the one that gives way.
  Voice play(const SoundFile& sound, const VoiceSettings& settings = {});
  // These two do nothing to a voice that has ended.
  void adjust(Voice voice, VoiceTone tone);
  /// Fades it out, over at least 10 ms.
  void stop(Voice voice, float seconds = 0);
  /// It has neither ended nor been stopped.
  [[nodiscard]] bool is_playing(Voice voice) const;
  /// Those that count towards the limit.
  [[nodiscard]] std::size_t voices() const;

  void set_volume(float volume);
  void set_volume(Bus bus, float volume);
  /// The voices of a held bus fade out, and wait where they are.
  void hold(Bus bus, bool held);

  /// Overwrites `samples` with what comes next: left, right, left, right. None lies beyond ±1, as a
  /// mix that is too loud is turned down. The result does not depend on the size of the buffer.
  void mix(std::span<float> samples);
  [[nodiscard]] int rate() const;

 private:
  struct Inside;
  std::unique_ptr<Inside> inside_;
};

}  // namespace orrery
