#include <orrery/codec/detail/scalars.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>

#include <orrery/codec/detail/spelling.hpp>
#include <orrery/core/color.hpp>
#include <orrery/core/detail/time_text.hpp>

namespace orrery::detail {
namespace {

template <class Number>
std::optional<Number> parse_all(const std::string& text, auto... base) {
  Number number{};
  const char* end = text.data() + text.size();
  const auto [stop, problem] = std::from_chars(text.data(), end, number, base...);
  if (problem != std::errc() || stop != end) return std::nullopt;
  return number;
}

/// A number as it was typed: in lower case, and without its sign, its base and its underscores.
struct Numeral {
  explicit Numeral(std::string_view text) : negative(text.starts_with('-')) {
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    digits = lower_case(text);
    base = digits.starts_with("0x")   ? 16
           : digits.starts_with("0o") ? 8
           : digits.starts_with("0b") ? 2
                                      : 10;
    if (base != 10) digits.erase(0, 2);
    if (digits.find_first_of("+-_") == 0 || digits.ends_with('_')) digits.clear();
    std::erase(digits, '_');
  }

  /// Exact, so that 1e3 and 3.0 are whole and 9007199254740993.5 is not.
  [[nodiscard]] std::optional<std::uint64_t> whole() const {
    if (const auto plain = parse_all<std::uint64_t>(digits, base); plain || base != 10)
      return plain;
    const std::size_t e = digits.find('e');
    std::string figures = digits.substr(0, e);
    std::int64_t zeros = 0;
    if (e != std::string::npos) {
      const Numeral exponent(digits.substr(e + 1));
      const auto size = parse_all<std::uint16_t>(exponent.digits);
      if (!size || exponent.base != 10) return std::nullopt;
      zeros = exponent.negative ? -*size : *size;
    }
    if (const std::size_t point = figures.find('.'); point != std::string::npos) {
      figures.erase(point, 1);
      zeros -= static_cast<std::int64_t>(figures.size() - point);
    }
    if (figures.empty()) return std::nullopt;
    for (; zeros < 0 && figures.ends_with('0'); ++zeros) figures.pop_back();
    if (figures.empty()) return 0;
    if (zeros < 0) return std::nullopt;
    return parse_all<std::uint64_t>(figures.append(static_cast<std::size_t>(zeros), '0'));
  }

  template <class Real>
  [[nodiscard]] std::optional<double> real() const {
    std::optional<Real> size;
    if (base == 10) {
      size = parse_all<Real>(digits == ".inf" || digits == ".nan" ? digits.substr(1) : digits);
    } else if (const auto count = whole()) {
      size = static_cast<Real>(*count);
    }
    if (!size) return std::nullopt;
    return negative ? -*size : *size;
  }

  bool negative;
  int base = 10;
  std::string digits;
};

/// What to write for a number that was typed as in prose or in another country, or nothing.
std::string number_fix(std::string text, bool whole) {
  constexpr std::string_view minus_sign = "\u2212";
  if (text.starts_with(minus_sign) || text.starts_with("\u2013")) {
    return fmt::format("Write {}, with a plain hyphen.",
                       shown(text.replace(0, minus_sign.size(), "-")));
  }
  if (text.size() > 60 || text.find_first_of("0123456789") > 2) return "";
  const std::size_t comma = text.find(',');
  std::string joined = text;
  std::erase_if(joined, [](char one) {
    return one == ',' || one == '\'' || one == ' ' || (one & 0x80) != 0;
  });
  if (joined == text) return "";
  const bool groups = text.size() > 4 && !is_digit(text[text.size() - 4]) &&
                      std::all_of(text.end() - 3, text.end(), is_digit);
  const bool decimal = comma != std::string::npos && comma == text.rfind(',') &&
                       text.find('.', comma) == std::string::npos &&
                       text.find(", ") == std::string::npos;
  if (!decimal) {
    return groups || comma != std::string::npos
               ? "Write one number, with no marks between its digits."
               : "";
  }
  if (whole) {
    return groups ? fmt::format("Write {}, with no comma.", joined)
                  : "It takes no decimal comma and no fraction.";
  }
  std::erase(text, '.');
  std::ranges::replace(text, ',', '.');
  return fmt::format("Write {}, with a decimal point{}.", text,
                     groups ? fmt::format(", or {} if the comma marks thousands", joined) : "");
}

/// "1.000" is one in some countries and a thousand in others.
bool may_be_thousands(const std::string& digits) {
  return digits.size() > 4 && digits.size() <= 7 && digits[0] != '0' && digits.ends_with(".000");
}

Result<> read_integer(const Node& node, ValueRef value) {
  const bool is_signed = value.type().is_signed;
  const std::size_t spare = 64 - 8 * value.type().size + (is_signed ? 1 : 0);
  const std::uint64_t most = std::numeric_limits<std::uint64_t>::max() >> spare;
  const std::uint64_t most_below = is_signed ? most + 1 : 0;
  const Numeral numeral(node.text);
  const std::optional<std::uint64_t> size = numeral.whole();
  if (size && may_be_thousands(numeral.digits)) {
    return expected("a whole number", node,
                    fmt::format("Write {0}{1}, or {0}{1}000 if the point marks thousands.",
                                numeral.negative ? "-" : "", *size));
  }
  if (!size || *size > (numeral.negative ? most_below : most)) {
    return expected(
        fmt::format("a whole number from {}{} to {}", is_signed ? "-" : "", most_below, most), node,
        number_fix(node.text, true));
  }
  value.set_integer(static_cast<std::int64_t>(numeral.negative ? 0 - *size : *size));
  return {};
}

Result<> read_real(const Node& node, ValueRef value) {
  const Numeral numeral(node.text);
  // A float is parsed as one, since going through a double would round twice.
  const std::optional<double> number =
      value.type().size == sizeof(float) ? numeral.real<float>() : numeral.real<double>();
  if (!number && numeral.real<double>()) {
    return expected("a number that a float can hold (1e-45 to 3.4e38 in size)", node);
  }
  if (!number) return expected("a number", node, number_fix(node.text, false));
  value.set_real(*number);
  return {};
}

/// A count, or a number with a unit.
Result<> read_time(const Node& node, ValueRef value) {
  const Type& type = value.type();
  const bool real = type.kind == TypeKind::real;
  if (Numeral(node.text).real<double>()) {
    return real ? read_real(node, value) : read_integer(node, value);
  }
  std::string text = lower_case(node.text);
  std::erase(text, '_');
  const std::optional<TimeCount> count = parse_time(text, type.unit);
  if (!count) {
    const bool comma = text.find(',') != std::string::npos;
    return expected("a count, or a time such as 1.5s in ns, us, ms, s, min, h or d", node,
                    comma ? number_fix(node.text, false) : "");
  }
  if (real) {
    value.set_real(count->real());
    return {};
  }
  const std::optional<std::string> whole = count->whole();
  const std::string unit = time_unit_text(type.unit);
  if (!whole) return expected(fmt::format("a whole number of units of {}", unit), node);
  if (!read_integer({Node::Kind::scalar, *whole}, value)) {
    return expected(fmt::format("a time that {} {} bits can count in units of {}",
                                type.is_signed ? "signed" : "unsigned", type.size * 8, unit),
                    node);
  }
  return {};
}

Result<> read_boolean(const Node& node, ValueRef value) {
  const std::string word = lower_case(node.text);
  const bool yes = word == "true" || word == "yes" || word == "y" || word == "on" || word == "1";
  const bool no = word == "false" || word == "no" || word == "n" || word == "off" || word == "0";
  if (!yes && !no) return expected("true or false", node);
  value.set_integer(yes ? 1 : 0);
  return {};
}

/// The bits of a number that an enum of this size keeps.
std::uint64_t bits_of(std::int64_t number, const Type& type) {
  return static_cast<std::uint64_t>(number) & (~std::uint64_t{0} >> (64 - 8 * type.size));
}

/// Whether a person may mean it: an enumerator's number, or a union of flags. Flags are
/// enumerators of one bit each that go beyond 2, since 0, 1 and 2 may as well be a plain count.
bool is_meaningful(std::int64_t number, const Type& type) {
  const std::uint64_t bits = bits_of(number, type);
  std::uint64_t flags = 0;
  bool only_flags = true;
  for (const Enumerator& one : type.enumerators) {
    const std::uint64_t own = bits_of(one.value, type);
    if (own == bits) return true;
    only_flags = only_flags && ((own & (own - 1)) == 0 || own == bits_of(-1, type));
    flags |= own;
  }
  return type.enumerators.empty() || (only_flags && flags > 3 && (bits & ~flags) == 0);
}

Result<> read_enumerator(const Node& node, ValueRef value) {
  const auto& enumerators = value.type().enumerators;
  constexpr std::string_view unnamed = "unnamed ";
  if (node.text.starts_with(unnamed) && Numeral(node.text.substr(unnamed.size())).whole()) {
    Node number = node;
    number.text.erase(0, unnamed.size());
    return read_integer(number, value);
  }
  if (Numeral(node.text).whole()) {
    const std::int64_t before = value.integer();
    Result<> read = read_integer(node, value);
    if (node.json_number || enumerators.empty()) return read;
    if (read && is_meaningful(value.integer(), value.type())) return {};
    value.set_integer(before);
    return expected(
        fmt::format("one of {}", fmt::join(names_of(enumerators), ", ")), node,
        read ? fmt::format("If a value with no name is meant, write `unnamed {}`.", node.text)
             : "");
  }
  ORRERY_TRY_ASSIGN(const std::size_t index, match_value(node, names_of(enumerators), "value"));
  value.set_integer(enumerators[index].value);
  return {};
}

void read_name(const Node& node, ValueRef value) {
  const auto id = node.text.size() == 17 && node.text[0] == '#'
                      ? parse_all<std::uint64_t>(node.text.substr(1), 16)
                      : std::nullopt;
  value.set_integer(static_cast<std::int64_t>(id ? *id : Name::remember(node.text).id()));
}

Error not_a_scalar(const Node& node, const Type& type) {
  const bool text = type.kind == TypeKind::string || type.kind == TypeKind::name;
  const std::string wanted = fmt::format("a single value ({})", type.name);
  if (node.kind != Node::Kind::null) {
    return expected(wanted, node, text ? "If it is text, put it in quotes." : "");
  }
  return expected(wanted, node,
                  text ? R"(Put the text in quotes, as in "" or "#1", or leave the key out.)"
                       : "Give a value, or leave the key out to keep its default.");
}

}  // namespace

Result<> read_scalar(const Node& node, ValueRef value) {
  if (node.kind != Node::Kind::scalar) return not_a_scalar(node, value.type());
  if (value.type().unit.seconds != 0) return read_time(node, value);
  switch (value.type().kind) {
    case TypeKind::boolean: return read_boolean(node, value);
    case TypeKind::real: return read_real(node, value);
    case TypeKind::enumeration: return read_enumerator(node, value);
    case TypeKind::name: read_name(node, value); return {};
    case TypeKind::string: value.set_string(node.text); return {};
    default: return read_integer(node, value);
  }
}

Result<> read_color(const Node& node, ValueRef value) {
  std::string text = node.text;
  if (text.starts_with('#') && (text.size() == 4 || text.size() == 5)) {
    for (std::size_t i = text.size() - 1; i > 0; --i) text.insert(i, 1, text[i]);
  }
  const std::optional<Color> color = parse_color(text);
  if (!color) return expected("a colour such as \"#00cc00\", in quotes", node);
  const std::array channels{color->r, color->g, color->b, color->a};
  for (std::size_t i = 0; i < channels.size(); ++i) value.part(i).set_integer(channels[i]);
  return {};
}

}  // namespace orrery::detail
