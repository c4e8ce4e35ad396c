// In place of the audio device where ORRERY_WITH_AUDIO is off.
#include <orrery/app/detail/sdl/audio.hpp>

namespace orrery {

Result<std::unique_ptr<AudioDevice>> AudioDevice::open(Mixer& /*mixer*/) {
  return Error{ErrorCode::unavailable, "this game was built without ORRERY_WITH_AUDIO."};
}

bool AudioDevice::is_lost() const { return id_ == 0; }

AudioDevice::~AudioDevice() { id_ = 0; }

}  // namespace orrery
