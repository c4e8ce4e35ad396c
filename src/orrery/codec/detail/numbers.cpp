#include <orrery/codec/detail/numbers.hpp>

#include <cmath>
#include <limits>
#include <optional>

namespace orrery::detail {
namespace {

__extension__ using Wide = __int128;

/// Empty for a real that is not a whole number of at most 64 bits.
std::optional<Wide> whole_number(ValueView value) {
  if (value.type().kind != TypeKind::real) {
    if (value.type().is_signed) return value.integer();
    return static_cast<std::uint64_t>(value.integer());
  }
  const double real = value.real();
  if (!(std::abs(real) <= 0x1p64) || std::floor(real) != real) return std::nullopt;
  return static_cast<Wide>(real);
}

bool set_whole_number(ValueRef to, Wide number) {
  if (to.type().kind == TypeKind::real) {
    to.set_real(static_cast<double>(number));
  } else {
    to.set_integer(static_cast<std::int64_t>(number));
  }
  return whole_number(to) == number;
}

bool set_real_number(ValueRef to, double real) {
  const bool too_large = to.type().size == sizeof(float) && std::isfinite(real) &&
                         std::abs(real) > std::numeric_limits<float>::max();
  if (too_large) return false;
  to.set_real(real);
  return std::isnan(real) || to.real() == real;
}

bool convert_time(ValueView from, ValueRef to) {
  const TimeUnit old = from.type().unit;
  const TimeUnit now = to.type().unit;
  const Wide times = Wide{old.seconds} * now.per;
  const Wide over = Wide{old.per} * now.seconds;
  // A time that is kept as a real is rounded by any arithmetic, so it may be here too.
  if (to.type().kind == TypeKind::real || from.type().kind == TypeKind::real) {
    const double count =
        from.type().kind == TypeKind::real ? from.real() : static_cast<double>(*whole_number(from));
    const double scaled = count * static_cast<double>(times) / static_cast<double>(over);
    if (!(std::abs(scaled) <= 0x1p64)) return false;
    if (to.type().kind != TypeKind::real) {
      return std::floor(scaled) == scaled && set_whole_number(to, static_cast<Wide>(scaled));
    }
    to.set_real(scaled);
    return true;
  }
  const Wide count = *whole_number(from);
  constexpr Wide most = std::numeric_limits<std::int64_t>::max();
  return times <= most && count * times % over == 0 && set_whole_number(to, count * times / over);
}

}  // namespace

bool convert_exactly(ValueView from, ValueRef to) {
  const Type& stored = from.type();
  if (stored.unit != to.type().unit) {
    // Nothing says what unit a bare number was in.
    return stored.unit.seconds != 0 && to.type().unit.seconds != 0 && convert_time(from, to);
  }
  if (stored.kind == TypeKind::real && to.type().kind == TypeKind::real) {
    return set_real_number(to, from.real());
  }
  const std::optional<Wide> number = whole_number(from);
  return number && set_whole_number(to, *number);
}

bool same_number(ValueView a, ValueView b) {
  if (a.type().kind == TypeKind::real && b.type().kind == TypeKind::real) {
    return a.real() == b.real() || (std::isnan(a.real()) && std::isnan(b.real()));
  }
  return whole_number(a) == whole_number(b);
}

}  // namespace orrery::detail
