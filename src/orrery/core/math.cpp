// Everything here is Taylor series in doubles, using only the operations whose bits IEEE 754
// fixes. The 29 spare bits make the rounding to float almost always the correct one.
#include <orrery/core/math.hpp>

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

namespace orrery {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr float infinite = std::numeric_limits<float>::infinity();
constexpr double half_pi = std::numbers::pi / 2;

template <std::size_t count>
double polynomial(double x, const std::array<double, count>& coefficients) {
  double sum = coefficients[count - 1];
  for (std::size_t i = count - 1; i-- > 0;) sum = sum * x + coefficients[i];
  return sum;
}

/// 1/first!, 1/(first + stride)!, ...
template <std::size_t count>
constexpr std::array<double, count> inverse_factorials(std::size_t first, std::size_t stride) {
  std::array<double, count> terms{};
  for (std::size_t i = 0; i < count; ++i) {
    double factorial = 1;
    for (std::size_t k = 2; k <= first + i * stride; ++k) factorial *= static_cast<double>(k);
    terms[i] = 1 / factorial;
  }
  return terms;
}

/// 1, 1/3, 1/5, ...
template <std::size_t count>
constexpr std::array<double, count> inverse_odd_numbers() {
  std::array<double, count> terms{};
  for (std::size_t i = 0; i < count; ++i) terms[i] = 1 / static_cast<double>(2 * i + 1);
  return terms;
}

/// An angle as whole quarter turns and a rest within pi/4 either way.
struct Quarters {
  unsigned whole = 0;
  double rest = 0;
};

/// Multiplies by as many bits of 2/pi as matter for this exponent, so that huge angles stay exact.
Quarters in_quarters(float angle) {
  if (magnitude(angle) <= pi / 4) return {0, angle};
  static constexpr std::array<std::uint32_t, 9> two_over_pi{0,          0xa2f9836e, 0x4e441529,
                                                            0xfc2757d1, 0xf534ddc0, 0xdb629599,
                                                            0x3c439041, 0xfe5163ab, 0xdebbc561};
  const auto bits = std::bit_cast<std::uint32_t>(angle);
  const std::uint64_t mantissa = (bits & 0x7fffff) | 0x800000;
  // Earlier bits only add whole turns. The 32 leading zeros above serve the small exponents.
  const unsigned first_bit = ((bits >> 23) & 0xff) - 150 + 30;
  const auto word = [&](unsigned index) {
    const unsigned at = first_bit / 32 + index;
    const std::uint64_t pair = (std::uint64_t{two_over_pi[at]} << 32) | two_over_pi[at + 1];
    return (pair >> (32 - first_bit % 32)) & 0xffffffff;
  };
  // Quarter turns modulo 4, with 62 bits after the point.
  const std::uint64_t turns =
      ((mantissa * word(0)) << 32) + mantissa * word(1) + ((mantissa * word(2)) >> 32);
  const std::uint64_t whole = (turns + (std::uint64_t{1} << 61)) >> 62;
  const auto fraction = static_cast<std::int64_t>(turns - (whole << 62));
  const double rest = static_cast<double>(fraction) * (half_pi * 0x1p-62);
  if (angle < 0) return {0U - static_cast<unsigned>(whole), -rest};
  return {static_cast<unsigned>(whole), rest};
}

double sine_of_quarters(unsigned whole, double rest) {
  static constexpr auto sine_terms = inverse_factorials<7>(1, 2);
  static constexpr auto cosine_terms = inverse_factorials<7>(0, 2);
  const double value = (whole & 1) != 0 ? polynomial(-rest * rest, cosine_terms)
                                        : rest * polynomial(-rest * rest, sine_terms);
  return (whole & 2) != 0 ? -value : value;
}

/// For a ratio in [0, 1].
double arc_tangent(double ratio) {
  static constexpr auto terms = inverse_odd_numbers<14>();
  const bool high = ratio > std::numbers::sqrt2 - 1;
  const double x = high ? (ratio - 1) / (ratio + 1) : ratio;
  return (high ? half_pi / 2 : 0) + x * polynomial(-x * x, terms);
}

float exponential(double x) {
  static constexpr auto terms = inverse_factorials<11>(0, 1);
  if (x > 89) return infinite;
  if (x < -105) return 0;
  const int twos = static_cast<int>(x * std::numbers::log2e + (x < 0 ? -0.5 : 0.5));
  const double scale = std::bit_cast<double>(static_cast<std::uint64_t>(1023 + twos) << 52);
  return static_cast<float>(polynomial(x - twos * std::numbers::ln2, terms) * scale);
}

/// For a finite, positive float.
double logarithm(double x) {
  static constexpr auto terms = inverse_odd_numbers<9>();
  const auto bits = std::bit_cast<std::uint64_t>(x);
  int twos = static_cast<int>(bits >> 52) - 1023;
  double mantissa = std::bit_cast<double>((bits & 0xfffffffffffff) | (std::uint64_t{1023} << 52));
  if (mantissa > std::numbers::sqrt2) {
    mantissa /= 2;
    ++twos;
  }
  const double ratio = (mantissa - 1) / (mantissa + 1);
  return twos * std::numbers::ln2 + 2 * ratio * polynomial(ratio * ratio, terms);
}

}  // namespace

float sin(float angle) {
  if (!std::isfinite(angle)) return not_a_number;
  const auto [whole, rest] = in_quarters(angle);
  return static_cast<float>(sine_of_quarters(whole, rest));
}

float cos(float angle) {
  if (!std::isfinite(angle)) return not_a_number;
  const auto [whole, rest] = in_quarters(angle);
  return static_cast<float>(sine_of_quarters(whole + 1, rest));
}

float tan(float angle) {
  if (!std::isfinite(angle)) return not_a_number;
  const auto [whole, rest] = in_quarters(angle);
  return static_cast<float>(sine_of_quarters(whole, rest) / sine_of_quarters(whole + 1, rest));
}

float atan2(float y, float x) {
  if (std::isnan(x) || std::isnan(y)) return not_a_number;
  const double across = magnitude(x);
  const double up = magnitude(y);
  double angle = 0;
  if (up == across) {
    angle = up == 0 ? 0 : half_pi / 2;
  } else {
    angle = up < across ? arc_tangent(up / across) : half_pi - arc_tangent(across / up);
  }
  if (std::signbit(x)) angle = std::numbers::pi - angle;
  return std::copysign(static_cast<float>(angle), y);
}

float exp(float x) { return std::isnan(x) ? not_a_number : exponential(x); }

float log(float x) {
  if (std::isnan(x) || x < 0) return not_a_number;
  if (x == 0) return -infinite;
  return x == infinite ? x : static_cast<float>(logarithm(x));
}

float pow(float base, float exponent) {
  if (exponent == 0 || base == 1) return 1;
  if (std::isnan(base) || std::isnan(exponent)) return not_a_number;
  const bool whole = std::floor(exponent) == exponent;
  const bool odd = whole && std::isfinite(exponent) && std::fmod(exponent, 2.0F) != 0;
  const float size = magnitude(base);
  float result = 1;
  if (size == 0 || size == infinite) {
    result = (size == 0) == (exponent > 0) ? 0 : infinite;
  } else if (base < 0 && !whole) {
    return not_a_number;
  } else if (size != 1) {
    result = exponential(exponent * logarithm(size));
  }
  return odd && std::signbit(base) ? -result : result;
}

float wrap(float x, float period) {
  if (x >= 0 && x < period) return x;
  const float rest = std::fmod(x, period);  // exact, so the same everywhere
  if (rest >= 0) return rest + 0.0F;
  return rest + period == period ? 0 : rest + period;
}

float wrap_angle(float angle) {
  return angle >= -pi && angle < pi ? angle : wrap(angle + pi, tau) - pi;
}

}  // namespace orrery
