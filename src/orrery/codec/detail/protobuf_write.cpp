#include <algorithm>
#include <bit>
#include <cmath>

#include <orrery/codec/detail/protobuf.hpp>
#include <orrery/codec/detail/wire_forms.hpp>
#include <orrery/core/detail/utf8.hpp>

namespace orrery {
namespace {

void append_tag(std::string& out, std::uint32_t number, detail::WireForm form) {
  Protobuf::append_varint(out, std::uint64_t{number} << 3 | static_cast<std::uint64_t>(form));
}

void append_fixed(std::string& out, std::uint64_t bits, std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) out += static_cast<char>(bits >> 8 * i);
}

/// Protobuf's strings hold nothing else.
std::string as_valid_utf8(std::string_view text) {
  std::string valid;
  while (!text.empty()) {
    const std::size_t length = detail::first_utf8_character(text).length;
    valid += length != 0 ? text.substr(0, length) : "\xef\xbf\xbd";
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return valid;
}

/// A Timestamp's nanoseconds count forwards, and a Duration's have its sign.
std::string time_body_of(ValueView value) {
  using detail::nanoseconds_a_second;
  using detail::WideInteger;
  const Type& type = value.type();
  constexpr std::int64_t most_seconds = 253'402'300'799;  // the end of the year 9999
  WideInteger total = 0;
  if (type.kind == TypeKind::real) {
    const double seconds =
        value.real() * static_cast<double>(type.unit.seconds) / static_cast<double>(type.unit.per);
    const auto most = static_cast<double>(most_seconds);
    if (!std::isnan(seconds))
      total = static_cast<WideInteger>(std::round(std::clamp(seconds, -most, most) * 1e9));
  } else {
    const WideInteger count = type.is_signed
                                  ? WideInteger{value.integer()}
                                  : WideInteger{static_cast<std::uint64_t>(value.integer())};
    const WideInteger most = WideInteger{most_seconds} * type.unit.per;
    total =
        std::clamp(count * type.unit.seconds, -most, most) * nanoseconds_a_second / type.unit.per;
  }
  auto seconds = static_cast<std::int64_t>(total / nanoseconds_a_second);
  auto nanos = static_cast<std::int64_t>(total % nanoseconds_a_second);
  if (nanos < 0 && Protobuf::name_of(type) == Protobuf::timestamp) {
    --seconds;
    nanos += nanoseconds_a_second;
  }
  std::string body;
  for (const auto& [number, part] : {std::pair(1U, seconds), std::pair(2U, nanos)}) {
    if (part == 0) continue;
    append_tag(body, number, detail::WireForm::varint);
    Protobuf::append_varint(body, static_cast<std::uint64_t>(part));
  }
  return body;
}

}  // namespace

void Protobuf::append_varint(std::string& out, std::uint64_t value) {
  for (; value >= 0x80; value >>= 7) out += static_cast<char>(value | 0x80);
  out += static_cast<char>(value);
}

void Protobuf::append_bytes(std::string& out, std::uint32_t number, std::string_view bytes) {
  append_tag(out, number, detail::WireForm::sized);
  append_varint(out, bytes.size());
  out += bytes;
}

void Protobuf::append_number(std::string& out, ValueView value) const {
  const Type& type = value.type();
  if (type.kind == TypeKind::real) {
    append_fixed(out,
                 type.size == 4 ? std::bit_cast<std::uint32_t>(static_cast<float>(value.real()))
                                : std::bit_cast<std::uint64_t>(value.real()),
                 type.size);
    return;
  }
  const std::int64_t whole = value.integer();
  auto bits = static_cast<std::uint64_t>(whole);
  if (detail::has_enumerators(type)) {
    const auto found = std::ranges::find(type.enumerators, whole, &Enumerator::value);
    // A value with no name, such as a union of flags, goes below zero.
    bits = found != type.enumerators.end()
               ? numbers_.at(&type)[static_cast<std::size_t>(found - type.enumerators.begin())]
           : bits >> 31 == 0 ? ~bits
                             : 0;
  } else if (type.is_signed) {
    bits = bits << 1 ^ static_cast<std::uint64_t>(whole >> 63);
  }
  append_varint(out, bits);
}

std::string Protobuf::body_of(ValueView value) const {
  const Type& type = value.type();
  if (detail::is_time(type)) return time_body_of(value);
  if (type.kind == TypeKind::string) return as_valid_utf8(value.string());
  if (type.kind == TypeKind::name)
    return as_valid_utf8(Name::from_id(static_cast<std::uint64_t>(value.integer())).text());
  std::string body;
  if (type.kind == TypeKind::variant) {
    append_element(body, numbers_.at(&type)[value.alternative()], value[0]);
  } else if (type.kind == TypeKind::structure) {
    const std::vector<std::uint32_t>& numbers = numbers_.at(&type);
    for (std::size_t i = 0; i < numbers.size(); ++i) append_field(body, numbers[i], value[i]);
  } else {
    append_field(body, 1, value);
  }
  return body;
}

void Protobuf::append_element(std::string& out, std::uint32_t number, ValueView value) const {
  const detail::WireForm form = detail::wire_form_of(value.type());
  if (form == detail::WireForm::sized) {
    append_bytes(out, number, body_of(value));
  } else {
    append_tag(out, number, form);
    append_number(out, value);
  }
}

void Protobuf::append_field(std::string& out, std::uint32_t number, ValueView value) const {
  const Type& type = value.type();
  if (!detail::needs_wrapper(type)) {
    append_element(out, number, value);
  } else if (type.kind == TypeKind::map) {
    value.entries([&](ValueView key, ValueView element) {
      std::string pair;
      append_field(pair, 1, key);
      append_field(pair, 2, element);
      append_bytes(out, number, pair);
    });
  } else if (type.kind == TypeKind::optional ||
             detail::wire_form_of(type.element()) == detail::WireForm::sized) {
    for (std::size_t i = 0; i < value.size(); ++i) append_element(out, number, value[i]);
  } else if (value.size() > 0) {
    std::string packed;
    for (std::size_t i = 0; i < value.size(); ++i) append_number(packed, value[i]);
    append_bytes(out, number, packed);
  }
}

void Protobuf::append_choice(std::string& out, ValueView value) const {
  append_element(out, number_in_choice(value.type()), value);
}

std::string Protobuf::encode(ValueView value) const { return body_of(value); }

}  // namespace orrery
