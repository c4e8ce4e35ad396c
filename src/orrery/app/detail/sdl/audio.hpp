// The system's audio output.
#pragma once

#include <cstdint>

#include <orrery/audio/mixer.hpp>

namespace orrery {

/// While it lives, a thread of its own plays what the mixer mixes.
class AudioDevice {
 public:
  /// The default output, or `unavailable` if there is none. The mixer must outlive it.
  static Result<std::unique_ptr<AudioDevice>> open(Mixer& mixer);
  AudioDevice(const AudioDevice&) = delete;
  AudioDevice& operator=(const AudioDevice&) = delete;
  ~AudioDevice();

  /// It has been unplugged, or the sound server has ended. It will not play again.
  [[nodiscard]] bool is_lost() const;

 private:
  explicit AudioDevice(std::uint32_t id) : id_(id) {}

  std::uint32_t id_;
};

}  // namespace orrery
