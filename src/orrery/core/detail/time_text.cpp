#include <orrery/core/detail/time_text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

namespace orrery {
namespace {

struct TimeSymbol {
  std::string_view text;
  TimeUnit unit;
};

constexpr std::array<TimeSymbol, 7> time_symbols{{{"ns", {1, 1'000'000'000}},
                                                  {"us", {1, 1'000'000}},
                                                  {"ms", {1, 1000}},
                                                  {"s", {1, 1}},
                                                  {"min", {60, 1}},
                                                  {"h", {3600, 1}},
                                                  {"d", {86'400, 1}}}};

std::optional<std::uint64_t> product_of(const std::vector<std::uint64_t>& factors) {
  std::uint64_t product = 1;
  for (const std::uint64_t factor : factors) {
    if (__builtin_mul_overflow(product, factor, &product)) return std::nullopt;
  }
  return product;
}

}  // namespace

double TimeCount::real() const {
  return (negative ? -1 : 1) * static_cast<double>(numerator) / static_cast<double>(denominator);
}

std::optional<std::string> TimeCount::whole() const {
  if (denominator != 1) return std::nullopt;
  return fmt::format("{}{}", negative ? "-" : "", numerator);
}

std::optional<TimeCount> parse_time(std::string_view text, TimeUnit unit) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  std::string_view number = text.substr(0, text.find_first_not_of("0123456789."));
  text.remove_prefix(number.size());
  if (text.starts_with(' ')) text.remove_prefix(1);
  const auto symbol = std::ranges::find(time_symbols, text, &TimeSymbol::text);
  const auto points = static_cast<std::size_t>(std::ranges::count(number, '.'));
  if (symbol == time_symbols.end() || points > 1 || points == number.size()) return std::nullopt;
  while (points != 0 && number.ends_with('0')) number.remove_suffix(1);
  const std::size_t decimals = points == 0 ? 0 : number.size() - number.find('.') - 1;

  std::uint64_t digits = 0;
  for (const char digit : number) {
    if (digit != '.' && (__builtin_mul_overflow(digits, 10, &digits) ||
                         __builtin_add_overflow(digits, digit - '0', &digits))) {
      return std::nullopt;
    }
  }
  // Factors cancel before they are multiplied, so only a result that is too large overflows.
  const auto factor = [](std::int64_t value) { return static_cast<std::uint64_t>(value); };
  std::vector above{digits, factor(symbol->unit.seconds), factor(unit.per)};
  std::vector below{factor(symbol->unit.per), factor(unit.seconds)};
  below.insert(below.end(), decimals, 10);
  for (std::uint64_t& top : above) {
    for (std::uint64_t& bottom : below) {
      const std::uint64_t common = std::gcd(top, bottom);
      top /= common;
      bottom /= common;
    }
  }
  const std::optional<std::uint64_t> numerator = product_of(above);
  const std::optional<std::uint64_t> denominator = product_of(below);
  if (!numerator || !denominator) return std::nullopt;
  return TimeCount{negative && digits != 0, *numerator, *denominator};
}

std::string time_unit_text(TimeUnit unit) {
  const auto symbol = std::ranges::find(time_symbols, unit, &TimeSymbol::unit);
  if (symbol != time_symbols.end()) return fmt::format("1{}", symbol->text);
  if (unit.per == 1) return fmt::format("{}s", unit.seconds);
  return fmt::format("{}/{}s", unit.seconds, unit.per);
}

}  // namespace orrery
