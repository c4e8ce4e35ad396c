// Scalar maths that gives the same bits on every platform. Simulation code calls these, never
// <cmath>'s sin, cos, atan2, exp, log or pow, whose results differ between libraries.
// Each is within one unit in the last place of the true value.
#pragma once

namespace orrery {

inline constexpr float pi = 3.14159265358979323846F;
inline constexpr float tau = 2 * pi;

/// An angle given in degrees, as radians.
constexpr float degrees(float angle) { return angle * (pi / 180); }

// Write `orrery::sin(x)` in full: outside the namespace a bare `sin(x)` may pick the C library's.
float sin(float angle);
float cos(float angle);
float tan(float angle);
float atan2(float y, float x);
float exp(float x);
float log(float x);
float pow(float base, float exponent);

/// IEEE 754 fixes the square root's bits, so the processor's own is safe.
inline float square_root(float x) { return __builtin_sqrtf(x); }

// The first argument wins a tie, and stays when either is NaN, on every processor. `fminf` and
// the vector instructions leave both cases open.
constexpr float lesser(float a, float b) { return b < a ? b : a; }
constexpr float greater(float a, float b) { return a < b ? b : a; }
constexpr float clamp(float x, float low, float high) { return lesser(greater(x, low), high); }
/// A NaN becomes `low`. Call it before converting to an integer, because processors disagree on
/// what a NaN or a number out of range becomes.
constexpr float clamp_number(float x, float low, float high) {
  return lesser(greater(low, x), high);
}
constexpr float magnitude(float x) { return __builtin_fabsf(x); }
/// -1, 0 or 1.
constexpr float sign(float x) { return x > 0 ? 1.0F : x < 0 ? -1.0F : 0.0F; }
/// From `a` at 0 to `b` at 1.
constexpr float mix(float a, float b, float fraction) { return a + (b - a) * fraction; }
/// Moves towards `target` by at most `step`, and lands on it exactly.
constexpr float approach(float from, float target, float step) {
  return from < target ? lesser(from + step, target) : greater(from - step, target);
}

/// `x` brought into [0, period).
float wrap(float x, float period);
/// The same direction as an angle in [-pi, pi).
float wrap_angle(float angle);

}  // namespace orrery
