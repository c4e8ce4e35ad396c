#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include <orrery/codec/detail/protobuf.hpp>
#include <orrery/codec/detail/wire_forms.hpp>
#include <orrery/codec/node.hpp>
#include <orrery/core/detail/utf8.hpp>

namespace orrery {
namespace {

struct WireItem {
  std::uint32_t number = 0;
  detail::WireForm form = detail::WireForm::varint;
  std::uint64_t bits = 0;
  std::string_view bytes;
};
using WireItems = std::vector<WireItem>;

Error bad_protobuf(std::string_view cause) {
  return {ErrorCode::malformed, fmt::format("not valid protobuf: {}.", cause)};
}

Result<std::uint64_t> take_varint(std::string_view& rest) {
  std::uint64_t value = 0;
  for (int shift = 0; shift < 64 && !rest.empty(); shift += 7) {
    const auto byte = static_cast<unsigned char>(rest[0]);
    rest.remove_prefix(1);
    value |= std::uint64_t{byte & 0x7fU} << shift;
    if (byte < 0x80) return value;
  }
  return bad_protobuf("a number is cut short or too long");
}

Result<WireItem> take_item(std::string_view& rest, std::uint32_t number, detail::WireForm form) {
  using detail::WireForm;
  WireItem item{number, form};
  if (form == WireForm::varint || form == WireForm::sized) {
    ORRERY_TRY_ASSIGN(item.bits, take_varint(rest));
    if (form == WireForm::varint) return item;
  } else if (form != WireForm::four_bytes && form != WireForm::eight_bytes) {
    return bad_protobuf("a field has a wire type that proto3 lacks");
  }
  const std::uint64_t size = form == WireForm::sized        ? item.bits
                             : form == WireForm::four_bytes ? 4
                                                            : 8;
  if (size > rest.size()) return bad_protobuf("a field is cut short");
  item.bytes = rest.substr(0, size);
  rest.remove_prefix(size);
  for (std::size_t i = 0; form != WireForm::sized && i < size; ++i)
    item.bits |= std::uint64_t{static_cast<unsigned char>(item.bytes[i])} << 8 * i;
  return item;
}

Result<> take_items(std::string_view rest, WireItems& items) {
  while (!rest.empty()) {
    ORRERY_TRY_ASSIGN(const std::uint64_t tag, take_varint(rest));
    if (tag >> 3 == 0 || tag >> 32 != 0) return bad_protobuf("a field's number is out of range");
    ORRERY_TRY_ASSIGN(items.emplace_back(), take_item(rest, static_cast<std::uint32_t>(tag >> 3),
                                                      static_cast<detail::WireForm>(tag & 7)));
  }
  return {};
}

WireItems numbered(const WireItems& items, std::uint32_t number) {
  WireItems chosen;
  std::ranges::copy_if(items, std::back_inserter(chosen),
                       [&](const WireItem& item) { return item.number == number; });
  return chosen;
}

/// A message that comes several times is merged.
Result<WireItems> items_within(std::span<const WireItem> parts) {
  WireItems items;
  for (const WireItem& part : parts) {
    if (part.form != detail::WireForm::sized) return bad_protobuf("expected a message");
    ORRERY_TRY(take_items(part.bytes, items));
  }
  return items;
}

Result<> set_if_it_fits(ValueRef value, detail::WideInteger whole) {
  const Type& type = value.type();
  const detail::WideInteger span = detail::WideInteger{1} << 8 * type.size;
  if (type.is_signed ? whole < -span / 2 || whole >= span / 2 : whole < 0 || whole >= span)
    return Error{ErrorCode::malformed, fmt::format("it does not fit in {}.", type.name)};
  value.set_integer(static_cast<std::int64_t>(whole));
  return {};
}

Result<> read_wire_time(const WireItems& items, ValueRef value) {
  std::array<std::int64_t, 2> parts{};
  for (const WireItem& item : items) {
    if (item.number > 2) continue;
    if (item.form != detail::WireForm::varint) return bad_protobuf("expected a number");
    parts.at(item.number - 1) = static_cast<std::int64_t>(item.bits);
  }
  const auto [seconds, nanos] = parts;
  constexpr std::int64_t most_seconds = 315'576'000'000;
  if (seconds < -most_seconds || seconds > most_seconds || nanos <= -detail::nanoseconds_a_second ||
      nanos >= detail::nanoseconds_a_second) {
    return bad_protobuf("a time is out of range");
  }
  const TimeUnit unit = value.type().unit;
  if (value.type().kind == TypeKind::real) {
    value.set_real((static_cast<double>(seconds) + static_cast<double>(nanos) / 1e9) *
                   static_cast<double>(unit.per) / static_cast<double>(unit.seconds));
    return {};
  }
  const auto scaled =
      (detail::WideInteger{seconds} * detail::nanoseconds_a_second + nanos) * unit.per;
  const auto one = detail::WideInteger{unit.seconds} * detail::nanoseconds_a_second;
  return set_if_it_fits(value, (scaled + (scaled < 0 ? -one : one) / 2) / one);
}

Result<> read_wire_text(const WireItem& item, ValueRef value) {
  if (item.form != detail::WireForm::sized) return bad_protobuf("expected a string");
  for (std::string_view rest = item.bytes; !rest.empty();) {
    const std::size_t length = detail::first_utf8_character(rest).length;
    if (length == 0) return bad_protobuf("a string is not UTF-8");
    rest.remove_prefix(length);
  }
  return read_value({Node::Kind::scalar, std::string(item.bytes)}, value);
}

}  // namespace

class ProtobufReader {
 public:
  explicit ProtobufReader(const Protobuf& schema) : schema_(schema) {}

  Result<> message(const WireItems& items, ValueRef value) {
    constexpr int deepest = 30;
    if (++depth_ > deepest) return bad_protobuf("its messages lie more than 30 deep");
    const Type& type = value.type();
    if (detail::is_time(type)) {
      ORRERY_TRY(read_wire_time(items, value));
    } else if (type.kind == TypeKind::variant) {
      ORRERY_TRY(alternative(items, value));
    } else if (type.kind == TypeKind::structure) {
      const std::vector<std::uint32_t>& numbers = schema_.numbers_.at(&type);
      for (std::size_t i = 0; i < numbers.size(); ++i) {
        if (const Result<> read = field(numbered(items, numbers[i]), value.part(i)); !read) {
          return Error{read.error().code,
                       fmt::format("{}: {}", type.fields[i].name, read.error().message)};
        }
      }
    } else {
      ORRERY_TRY(field(numbered(items, 1), value));
    }
    --depth_;
    return {};
  }

 private:
  Result<> alternative(const WireItems& items, ValueRef value) {
    const std::vector<std::uint32_t>& numbers = schema_.numbers_.at(&value.type());
    for (auto item = items.rbegin(); item != items.rend(); ++item) {
      const auto found = std::ranges::find(numbers, item->number);
      if (found == numbers.end()) continue;
      value.choose(static_cast<std::size_t>(found - numbers.begin()));
      // A message that comes again is merged, unless another alternative has come between.
      WireItems run;
      for (auto one = item; one != items.rend(); ++one) {
        if (one->number == item->number)
          run.push_back(*one);
        else if (std::ranges::count(numbers, one->number) > 0)
          break;
      }
      std::ranges::reverse(run);
      return element(run, value.part(0));
    }
    return items.empty() ? Result<>() : bad_protobuf("this build has no such alternative");
  }

  Result<> number(const WireItem& item, ValueRef value) const {
    using detail::WireForm;
    const Type& type = value.type();
    if (type.kind == TypeKind::real) {
      if (item.form == WireForm::varint || item.form == WireForm::sized)
        return bad_protobuf("expected a float or a double");
      value.set_real(item.form == WireForm::four_bytes
                         ? std::bit_cast<float>(static_cast<std::uint32_t>(item.bits))
                         : std::bit_cast<double>(item.bits));
      return {};
    }
    if (item.form != WireForm::varint) return bad_protobuf("expected a whole number");
    if (type.kind == TypeKind::boolean) return set_if_it_fits(value, item.bits != 0 ? 1 : 0);
    if (!detail::has_enumerators(type)) {
      const auto unfolded = static_cast<std::int64_t>(item.bits >> 1 ^ (0 - (item.bits & 1)));
      return type.is_signed ? set_if_it_fits(value, unfolded) : set_if_it_fits(value, item.bits);
    }
    if (item.bits == 0) return {};
    if (item.bits >> 63 != 0) return set_if_it_fits(value, ~item.bits);
    const std::vector<std::uint32_t>& numbers = schema_.numbers_.at(&type);
    const auto found = std::ranges::find(numbers, item.bits);
    if (found == numbers.end())
      return bad_protobuf(fmt::format("{} has no value {}", type.name, item.bits));
    value.set_integer(type.enumerators[static_cast<std::size_t>(found - numbers.begin())].value);
    return {};
  }

  /// `given` is not empty.
  Result<> element(std::span<const WireItem> given, ValueRef value) {
    const TypeKind kind = value.type().kind;
    if (kind == TypeKind::string || kind == TypeKind::name)
      return read_wire_text(given.back(), value);
    if (detail::wire_form_of(value.type()) != detail::WireForm::sized)
      return number(given.back(), value);
    ORRERY_TRY_ASSIGN(const WireItems items, items_within(given));
    return message(items, value);
  }

  Result<> entries(const WireItems& given, ValueRef map) {
    map.resize(0);
    for (const WireItem& pair : given) {
      ORRERY_TRY_ASSIGN(const WireItems items, items_within({&pair, 1}));
      Value key(map.type().key());
      ORRERY_TRY(field(numbered(items, 1), key.ref()));
      ORRERY_TRY(field(numbered(items, 2), map.entry(key.view())));
    }
    return {};
  }

  Result<> elements(const WireItems& given, ValueRef value) {
    const detail::WireForm form = detail::wire_form_of(value.type().element());
    WireItems each;
    for (const WireItem& item : given) {
      if (item.form != detail::WireForm::sized || form == detail::WireForm::sized) {
        each.push_back(item);
        continue;
      }
      for (std::string_view packed = item.bytes; !packed.empty();) {
        ORRERY_TRY_ASSIGN(each.emplace_back(), take_item(packed, item.number, form));
      }
    }
    if (value.type().kind == TypeKind::list) {
      value.resize(0);
      value.resize(each.size());
    } else if (!each.empty() && each.size() != value.size()) {
      return Error{ErrorCode::malformed,
                   fmt::format("expected {} values, and found {}.", value.size(), each.size())};
    }
    for (std::size_t i = 0; i < each.size(); ++i) ORRERY_TRY(element({&each[i], 1}, value.part(i)));
    return {};
  }

  Result<> field(const WireItems& given, ValueRef value) {
    const Type& type = value.type();
    if (type.kind == TypeKind::map) return entries(given, value);
    if (detail::is_repeated(type)) return elements(given, value);
    const bool optional = type.kind == TypeKind::optional;
    if (optional) value.resize(given.empty() ? 0 : 1);
    return given.empty() ? Result<>() : element(given, optional ? value.part(0) : value);
  }

  const Protobuf& schema_;
  int depth_ = 0;
};

Result<> Protobuf::decode(std::string_view bytes, ValueRef value) const {
  WireItems items;
  ORRERY_TRY(take_items(bytes, items));
  return ProtobufReader(*this).message(items, value);
}

}  // namespace orrery
