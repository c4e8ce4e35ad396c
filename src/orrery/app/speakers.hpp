// The sound of a run in a window.
#pragma once

#include <orrery/app/sdl/audio.hpp>
#include <orrery/audio/soundscape.hpp>

namespace orrery {

/// It opens the audio device once the game has loaded a sound, and does without if there is none.
class Speakers {
 public:
  explicit Speakers(Soundscape& soundscape) : soundscape_(&soundscape) {}

  /// For each turn of the window's loop. A window that is not seen is silent.
  void serve(bool seen);

 private:
  Soundscape* soundscape_;
  std::unique_ptr<AudioDevice> device_;
  bool tried_ = false;
};

}  // namespace orrery
