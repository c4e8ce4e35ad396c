// Easing curves: each maps a fraction of time to a fraction of the way, from 0 at 0 to 1 at 1.
// Time outside that range counts as the nearer end.
#pragma once

namespace orrery {

enum class Curve { linear, quadratic, cubic, sine, exponential, back, elastic, bounce };

/// Starts gently.
float ease_in(Curve curve, float time);
/// Ends gently.
float ease_out(Curve curve, float time);
float ease_in_out(Curve curve, float time);

}  // namespace orrery
