#include <orrery/app/speakers.hpp>

#include <orrery/core/log.hpp>

namespace orrery {

void Speakers::serve(bool seen) {
  if (!seen) soundscape_->rest();
  if (!soundscape_->has_sounds() || std::exchange(tried_, true)) return;
  Result<std::unique_ptr<AudioDevice>> opened = AudioDevice::open(soundscape_->mixer());
  if (opened) {
    device_ = std::move(*opened);
  } else {
    notify("Playing without sound, because there is no audio device: {}", opened.error().message);
  }
}

}  // namespace orrery
