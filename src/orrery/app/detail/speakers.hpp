// The sound of a run in a window.
#pragma once

#include <chrono>

#include <orrery/app/detail/sdl/audio.hpp>
#include <orrery/audio/soundscape.hpp>

namespace orrery {

/// It opens the audio device once the game has loaded a sound, and does without if there is none.
/// It looks for another when it loses one.
class Speakers {
 public:
  explicit Speakers(Soundscape& soundscape) : soundscape_(&soundscape) {}

  /// For each turn of the window's loop. A window that is not seen is silent.
  void serve(bool seen);

 private:
  Soundscape* soundscape_;
  std::unique_ptr<AudioDevice> device_;
  std::chrono::steady_clock::time_point next_try_;
  bool has_played_ = false;
};

}  // namespace orrery
