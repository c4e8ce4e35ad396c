#include <orrery/timeline/pacer.hpp>

#include <algorithm>

namespace orrery {

int Pacer::advance(std::chrono::nanoseconds elapsed) {
  constexpr std::int64_t longest = 100'000'000'000;  // more than five of the slowest ticks
  phase_ += std::clamp<std::int64_t>(elapsed.count(), -longest, longest) * rate_ *
            (1 << (doublings_ - slowest));
  const std::int64_t steps = phase_ / whole_tick - (phase_ % whole_tick < 0 ? 1 : 0);
  phase_ -= steps * whole_tick;
  return static_cast<int>(std::clamp<std::int64_t>(steps, -most_steps, most_steps));
}

float Pacer::fraction() const {
  return static_cast<float>(static_cast<double>(phase_) / whole_tick);
}

void Pacer::change_tempo(int steps) {
  doublings_ = std::clamp(doublings_ + steps, slowest, fastest);
}

float Pacer::tempo() const {
  return static_cast<float>(1 << (doublings_ - slowest)) / (1 << -slowest);
}

}  // namespace orrery
