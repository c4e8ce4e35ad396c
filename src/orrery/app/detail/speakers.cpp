#include <orrery/app/detail/speakers.hpp>

#include <orrery/core/log.hpp>

namespace orrery {

void Speakers::serve(bool seen) {
  if (!seen) soundscape_->rest();
  if (device_ && device_->is_lost()) device_.reset();
  const auto now = std::chrono::steady_clock::now();
  if (device_ || !soundscape_->has_sounds() || now < next_try_) return;
  Result<std::unique_ptr<AudioDevice>> opened = AudioDevice::open(soundscape_->mixer());
  // Looking takes time, so a machine that has never had one is not asked again.
  has_played_ = has_played_ || opened;
  next_try_ = has_played_ ? now + std::chrono::seconds(3) : decltype(now)::max();
  if (opened) {
    device_ = std::move(*opened);
  } else {
    notify_once("Playing without sound, because there is no audio device: {}",
                opened.error().message);
  }
}

}  // namespace orrery
