// The maths functions, on ordinary numbers and on every kind of bit pattern.
#include <bit>
#include <cmath>

#include <orrery/core/color.hpp>
#include <orrery/core/easing.hpp>
#include <orrery/core/random.hpp>
#include <orrery/core/transform.hpp>

#include "portability/scene.hpp"

namespace portability::maths_scene {
using namespace orrery;

/// Zero's sign is kept, which a fingerprint would drop. A NaN's bits are the processor's own.
void mark_all(Trail& trail, std::initializer_list<float> values) {
  std::vector<std::uint32_t> bits;
  for (const float value : values) {
    bits.push_back(std::isnan(value) ? 1 : std::bit_cast<std::uint32_t>(value));
    if (std::isnan(value)) trail.count("NaNs");
    if (std::isinf(value)) trail.count("infinities");
    if (std::fpclassify(value) == FP_SUBNORMAL) trail.count("denormals");
  }
  trail.mark_value(bits);
}

void mark_functions(Trail& trail, float x, float y) {
  mark_all(trail,
           {orrery::sin(x), orrery::cos(x), orrery::tan(x), orrery::atan2(y, x), orrery::exp(x),
            orrery::log(x), orrery::pow(x, y), square_root(x), lesser(x, y), greater(x, y),
            mix(x, y, 0.3F), approach(x, y, 0.1F), wrap(x, 7.3F), wrap_angle(x), x * y, x / y});
  // The functions of <cmath> that the lint allows, because they are exact.
  mark_all(trail, {std::floor(x), std::ceil(x), std::round(x), std::trunc(x), std::fmod(x, y),
                   std::copysign(y, x), std::sqrt(y), std::abs(x)});
}

void mark_geometry(Trail& trail, Random& random) {
  const Bounds room{{-9, -9, -9}, {9, 9, 9}};
  Quat turn;
  for (int i = 0; i < 500; ++i) {
    const Vec3 axis = random.within_bounds(room);
    const Vec3 point = random.within_bounds(room);
    const float time = random.unit();
    turn = normalized(mix(turn, turn * Quat::around(normalized(axis), point.x), time));
    const Mat4 matrix = Mat4::perspective(0.5F + time, 1.6F, 0.1F, 90) *
                        Mat4::looking_at(point, axis, {0, 1, 0}) * Mat4::placing(axis, turn);
    trail.mark_value(inverse(matrix));
    trail.mark_value(transformed(matrix, turn * point));
    trail.mark_value(rotated(normalized(point.xy()), angle_of(axis.xy())));
    trail.mark_value(mix(hsv(time, 0.8F, 0.9F), rgb(0x35b0a0), time));
    const auto curve = static_cast<Curve>(i % (static_cast<int>(Curve::bounce) + 1));
    mark_all(trail, {ease_in(curve, time), ease_out(curve, time), ease_in_out(curve, time)});
  }
}

const Scene scene("maths", [](Trail& trail) {
  using Limits = std::numeric_limits<float>;
  const std::array edges{0.0F,
                         -0.0F,
                         1.0F,
                         -1.0F,
                         0.5F,
                         -2.5F,
                         pi,
                         Limits::denorm_min(),
                         Limits::max(),
                         Limits::infinity(),
                         -Limits::infinity(),
                         Limits::quiet_NaN()};
  for (const float x : edges) {
    for (const float y : edges) mark_functions(trail, x, y);
  }
  Random random{1};
  for (int i = 0; i < 3000; ++i) {
    const Vec2 ordinary = random.within({{-20, -20}, {20, 20}});
    mark_functions(trail, ordinary.x, ordinary.y);
    const auto any = std::bit_cast<std::array<float, 2>>(random.bits());
    mark_functions(trail, any[0], any[1]);
  }
  mark_geometry(trail, random);
  trail.require({{"NaNs", 100}, {"infinities", 100}, {"denormals", 100}});
});

}  // namespace portability::maths_scene
