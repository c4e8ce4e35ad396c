#include <orrery/timeline/detail/pacer.hpp>

#include <algorithm>
#include <cmath>

namespace orrery {

int Pacer::advance(std::chrono::nanoseconds elapsed) {
  __extension__ using Wide = __int128;
  const Wide phase = phase_ + Wide{elapsed.count()} * rate_ * tempo_;
  const Wide steps = phase / whole_tick - (phase % whole_tick < 0 ? 1 : 0);
  phase_ = static_cast<std::int64_t>(phase - steps * whole_tick);
  const Wide most = std::max<std::int64_t>(most_steps, std::abs(tempo_) * most_steps / 4 / fastest);
  return static_cast<int>(std::clamp(steps, -most, most));
}

float Pacer::fraction() const {
  return static_cast<float>(static_cast<double>(phase_) / whole_tick);
}

void Pacer::set_tempo(double tempo) {
  tempo_ =
      std::isnan(tempo) ? 0 : std::llround(std::clamp<double>(tempo, -fastest, fastest) * fastest);
}

float Pacer::tempo() const { return static_cast<float>(tempo_) / fastest; }

}  // namespace orrery
