#include <orrery/audio/detail/limiter.hpp>

#include <algorithm>
#include <cmath>

namespace orrery::detail::audio {

void Limiter::pass(Block& block) {
  // Longer than half a wave of the deepest bass, which the gain would otherwise follow and distort.
  constexpr float hold_seconds = 0.04F;
  constexpr float doublings_a_second = 5;

  float peak = 1;
  for (const Channel& channel : block) {
    for (const float sample : channel) peak = std::max(peak, std::abs(sample));
  }
  const float allowed = 1 / peak;
  // Near the ceiling counts as at it. So the gain rises only over blocks that have room for that.
  since_peak_ = allowed < gain_ * 1.05F && allowed < 1 ? 0 : since_peak_ + block_seconds_;
  float next = gain_;
  if (since_peak_ > hold_seconds) next *= 1 + 0.69F * doublings_a_second * block_seconds_;
  next = std::min(next, allowed);

  std::swap(block, waiting_);
  for (Channel& channel : block) {
    for (std::size_t i = 0; i < block_frames; ++i) {
      channel[i] = std::clamp(channel[i] * ramp_at(gain_, next, i), -1.0F, 1.0F);  // for rounding
    }
  }
  gain_ = next;
}

}  // namespace orrery::detail::audio
