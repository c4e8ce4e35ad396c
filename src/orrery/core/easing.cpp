#include <orrery/core/easing.hpp>

#include <orrery/core/math.hpp>

namespace orrery {
namespace {

/// A ball dropped from height 1 that keeps half its speed at each of three bounces.
float ball_height(float time) {
  float since_top = time * 2.75F;
  float speed = 1;
  while (since_top > speed && speed > 0.125F) {
    since_top -= speed * 1.5F;
    speed /= 2;
  }
  return speed * speed - since_top * since_top;
}

}  // namespace

float ease_in(Curve curve, float time) {
  if (!(time > 0)) return 0;
  if (time >= 1) return 1;
  constexpr float overshoot = 1.70158F;  // a tenth of the way
  const auto doubling = [&] { return (pow(2, 10 * time) - 1) / 1023; };
  switch (curve) {
    case Curve::linear: return time;
    case Curve::quadratic: return time * time;
    case Curve::cubic: return time * time * time;
    case Curve::sine: return 1 - cos(time * pi / 2);
    case Curve::exponential: return doubling();
    case Curve::back: return time * time * (time + overshoot * (time - 1));
    case Curve::elastic: return doubling() * cos((1 - time) * tau / 0.3F);
    case Curve::bounce: return ball_height(1 - time);
  }
  return time;
}

float ease_out(Curve curve, float time) { return 1 - ease_in(curve, 1 - time); }

float ease_in_out(Curve curve, float time) {
  return time < 0.5F ? ease_in(curve, 2 * time) / 2 : 1 - ease_in(curve, 2 - 2 * time) / 2;
}

}  // namespace orrery
