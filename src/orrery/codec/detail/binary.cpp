#include <orrery/codec/detail/binary.hpp>

#include <array>
#include <cstring>

#include <orrery/core/detail/huge_pages.hpp>

namespace orrery {
namespace {

constexpr std::size_t rows_a_piece = 1024;

void add_marks(detail::Marks& marks, const Type& type, std::size_t offset) {
  if (type.kind == TypeKind::boolean) marks.bools.push_back(offset);
  if (type.kind == TypeKind::name) marks.names.push_back(offset);
  if (type.kind == TypeKind::structure) {
    for (const Field& field : type.fields) add_marks(marks, field.type(), offset + field.offset);
  } else if (type.kind == TypeKind::array) {
    const Type& element = type.element();
    for (std::size_t i = 0; i < type.length; ++i)
      add_marks(marks, element, offset + i * element.size);
  }
}

/// Calls `visit(first row, its index, rows)` for pieces small enough to stay in the cache while
/// each of their bytes is visited in turn.
template <class Visit>
void for_pieces(const Type& type, std::size_t count, ValuesFrom from, Visit visit) {
  for (std::size_t index = 0; index < count;) {
    const detail::Neighbours run = from(index);
    const std::size_t rows = std::min(run.count, count - index);
    for (std::size_t done = 0; done < rows; done += rows_a_piece) {
      visit(run.first + done * type.size, index + done, std::min(rows_a_piece, rows - done));
    }
    index += rows;
  }
}

/// Puts the four bytes that each row has at one place into four planes.
void gather_word(char* planes, std::size_t plane_size, const std::byte* rows, std::size_t count,
                 std::size_t stride) {
  // Once the words lie together, the compiler splits them with vector instructions.
  std::array<std::uint32_t, rows_a_piece> words;
  for (std::size_t row = 0; row < count; ++row) std::memcpy(&words[row], rows + row * stride, 4);
  for (int shift = 0; shift < 32; shift += 8, planes += plane_size) {
    for (std::size_t row = 0; row < count; ++row)
      planes[row] = static_cast<char>(words[row] >> shift);
  }
}

void scatter_word(const char* __restrict planes, std::size_t plane_size, std::byte* __restrict rows,
                  std::size_t count, std::size_t stride) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(planes);
  for (std::size_t row = 0; row < count; ++row) {
    const std::uint32_t word = std::uint32_t{bytes[row]} |
                               std::uint32_t{bytes[plane_size + row]} << 8 |
                               std::uint32_t{bytes[2 * plane_size + row]} << 16 |
                               std::uint32_t{bytes[3 * plane_size + row]} << 24;
    std::memcpy(rows + row * stride, &word, 4);
  }
}

detail::Neighbours elements_from(ValueView container, std::size_t index) {
  return container.type().operations.contents(container.type(), container.data(), index);
}

}  // namespace

const detail::Marks& detail::MarksByType::of(const Type& flat) {
  const auto [found, is_new] = known_.try_emplace(&flat);
  if (is_new) {
    add_marks(found->second, flat, 0);
    for (const Leaf& leaf : flat.leaves) found->second.packed_size += leaf.size;
  }
  return found->second;
}

Error damaged(std::string_view cause) {
  return {ErrorCode::malformed, fmt::format("it is damaged: {}.", cause)};
}

void Encoder::reserve(std::size_t bytes) {
  bytes_.reserve(bytes_.size() + bytes);
  detail::prefer_huge_pages(bytes_.data(), bytes_.capacity());
}

void Encoder::number(std::uint64_t value) {
  for (; value >= 0x80; value >>= 7) bytes_ += static_cast<char>(value | 0x80);
  bytes_ += static_cast<char>(value);
}

void Encoder::word(std::uint64_t value) { bytes_.append(reinterpret_cast<const char*>(&value), 8); }

void Encoder::text(std::string_view value) {
  number(value.size());
  raw(value);
}

void Encoder::value(ValueView value) {
  values(value.type(), 1, [&](std::size_t) { return detail::Neighbours{value.data(), 1}; });
}

void Encoder::values(const Type& type, std::size_t count, ValuesFrom from) {
  if (count == 0) return;
  if (type.flat) return flat_values(type, count, from);
  if (++depth_ > deepest_value) too_deep_ = &type;
  for_pieces(type, count, from, [&](const std::byte* first, std::size_t, std::size_t rows) {
    for (std::size_t row = 0; row < rows && too_deep_ == nullptr; ++row) {
      parts({type, first + row * type.size});
    }
  });
  --depth_;
}

// The first byte of every value, then the second of every value, and so on. Like bytes then lie
// together, which compresses far better.
void Encoder::flat_values(const Type& type, std::size_t count, ValuesFrom from) {
  const detail::Marks& marks = marks_.of(type);
  const std::size_t start = bytes_.size();
  bytes_.resize(start + count * marks.packed_size);
  for_pieces(type, count, from, [&](const std::byte* first, std::size_t index, std::size_t rows) {
    char* plane = bytes_.data() + start + index;
    for (const detail::Leaf& leaf : type.leaves) {
      const std::byte* at = first + leaf.offset;
      const std::byte* end = at + leaf.size;
      for (; end - at >= 4; at += 4, plane += 4 * count)
        gather_word(plane, count, at, rows, type.size);
      for (; at < end; ++at, plane += count) {
        for (std::size_t row = 0; row < rows; ++row)
          plane[row] = static_cast<char>(at[row * type.size]);
      }
    }
    for (const std::size_t offset : marks.names) {
      for (std::size_t row = 0; row < rows; ++row) {
        names_.insert(*reinterpret_cast<const Name*>(first + row * type.size + offset));
      }
    }
  });
}

void Encoder::parts(ValueView whole) {
  const TypeKind kind = whole.type().kind;
  if (kind == TypeKind::string) {
    text(whole.string());
  } else if (kind == TypeKind::structure) {
    for (std::size_t i = 0; i < whole.size(); ++i) value(whole[i]);
  } else if (kind == TypeKind::variant) {
    number(whole.alternative());
    value(whole[0]);
  } else if (kind == TypeKind::map) {
    number(whole.size());
    whole.entries([&](ValueView key, ValueView element) {
      value(key);
      value(element);
    });
  } else {
    if (kind != TypeKind::array) number(whole.size());
    values(whole.type().element(), whole.size(),
           [&](std::size_t index) { return elements_from(whole, index); });
  }
}

Result<> Encoder::outcome() const {
  if (too_deep_ == nullptr) return {};
  return Error{ErrorCode::too_large,
               fmt::format("a value of type {} lies more than {} levels deep. Keep a long chain in "
                           "a list.",
                           too_deep_->name, deepest_value)};
}

Result<> Allowance::spend(std::uint64_t count, std::size_t bytes_each) {
  if (bytes_each != 0 && count > left_ / bytes_each) {
    return Error{ErrorCode::too_large,
                 fmt::format("its contents need more than the {} MiB of memory that are allowed.",
                             whole_ >> 20)};
  }
  left_ -= count * bytes_each;
  return {};
}

Result<std::uint64_t> Decoder::number() {
  std::uint64_t value = 0;
  for (std::size_t i = 0; i < std::min<std::size_t>(rest_.size(), 10); ++i) {
    const auto byte = static_cast<std::uint8_t>(rest_[i]);
    value |= std::uint64_t{byte & 0x7fU} << 7 * i;
    if (byte >= 0x80) continue;
    rest_.remove_prefix(i + 1);
    return value;
  }
  return damaged("a number has no end");
}

Result<std::string_view> Decoder::raw(std::uint64_t size) {
  if (size > rest_.size()) return damaged("a value runs past the end");
  const std::string_view taken = rest_.substr(0, size);
  rest_.remove_prefix(size);
  return taken;
}

Result<std::uint64_t> Decoder::word() {
  ORRERY_TRY_ASSIGN(const std::string_view bytes, raw(8));
  std::uint64_t value = 0;
  std::memcpy(&value, bytes.data(), 8);
  return value;
}

Result<std::string_view> Decoder::text() {
  ORRERY_TRY_ASSIGN(const std::uint64_t size, number());
  return raw(size);
}

Result<std::size_t> Decoder::count_of(const Type& type) {
  ORRERY_TRY_ASSIGN(const std::uint64_t count, number());
  const std::size_t least = type.flat ? marks_.of(type).packed_size : 0;
  if (least != 0 && count > rest_.size() / least) return damaged("a list runs past the end");
  ORRERY_TRY(allowance_->spend(count, type.size));
  return count;
}

Result<> Decoder::finish() const {
  if (!rest_.empty()) return damaged("there are bytes after the last value");
  return {};
}

Result<> Decoder::value(ValueRef value) {
  return values(value.type(), 1, [&](std::size_t) { return detail::Neighbours{value.data(), 1}; });
}

Result<> Decoder::values(const Type& type, std::size_t count, ValuesFrom into) {
  if (count == 0) return {};
  if (type.flat) return flat_values(type, count, into);
  if (depth_ == deepest_value) return damaged("its values lie too deep within each other");
  ++depth_;
  Result<> outcome;
  for_pieces(type, count, into, [&](const std::byte* first, std::size_t, std::size_t rows) {
    for (std::size_t row = 0; row < rows && outcome; ++row) {
      outcome = parts({type, const_cast<std::byte*>(first) + row * type.size});
    }
  });
  --depth_;
  return outcome;
}

Result<> Decoder::flat_values(const Type& type, std::size_t count, ValuesFrom into) {
  const detail::Marks& marks = marks_.of(type);
  ORRERY_TRY_ASSIGN(const std::string_view planes, raw(count * marks.packed_size));
  bool odd_bool = false;
  for_pieces(type, count, into, [&](const std::byte* values, std::size_t index, std::size_t rows) {
    auto* first = const_cast<std::byte*>(values);
    const char* plane = planes.data() + (planes.empty() ? 0 : index);
    for (const detail::Leaf& leaf : type.leaves) {
      std::byte* at = first + leaf.offset;
      const std::byte* end = at + leaf.size;
      for (; end - at >= 4; at += 4, plane += 4 * count)
        scatter_word(plane, count, at, rows, type.size);
      for (; at < end; ++at, plane += count) {
        for (std::size_t row = 0; row < rows; ++row)
          at[row * type.size] = static_cast<std::byte>(plane[row]);
      }
    }
    for (const std::size_t offset : marks.bools) {
      for (std::size_t row = 0; row < rows; ++row) {
        std::byte& truth = first[row * type.size + offset];
        odd_bool |= truth > std::byte{1};
        truth &= std::byte{1};
      }
    }
  });
  if (odd_bool) return damaged("a bool is neither true nor false");
  return {};
}

Result<> Decoder::entries(ValueRef map) {
  constexpr std::size_t node_bytes = 128;
  const Type& type = map.type();
  ORRERY_TRY_ASSIGN(const std::size_t count, count_of(type.element()));
  ORRERY_TRY(allowance_->spend(count, type.key().size + node_bytes));
  map.resize(0);
  for (std::size_t i = 0; i < count; ++i) {
    Value key(type.key());
    ORRERY_TRY(value(key.ref()));
    ORRERY_TRY(value(map.entry(key.view())));
    if (map.size() == i) return damaged("a map has a key twice");
  }
  return {};
}

Result<> Decoder::parts(ValueRef whole) {
  const Type& type = whole.type();
  if (type.kind == TypeKind::map) return entries(whole);
  if (type.kind == TypeKind::string) {
    ORRERY_TRY_ASSIGN(const std::string_view letters, text());
    ORRERY_TRY(allowance_->spend(letters.size()));
    whole.set_string(std::string(letters));
    return {};
  }
  if (type.kind == TypeKind::structure) {
    for (std::size_t i = 0; i < whole.size(); ++i) ORRERY_TRY(value(whole.part(i)));
    return {};
  }
  if (type.kind == TypeKind::variant) {
    ORRERY_TRY_ASSIGN(const std::uint64_t chosen, number());
    if (chosen >= type.fields.size()) return damaged("a variant holds none of its alternatives");
    ORRERY_TRY(allowance_->spend(type.fields[chosen].type().size));
    whole.choose(chosen);
    return value(whole.part(0));
  }
  if (type.kind != TypeKind::array) {
    ORRERY_TRY_ASSIGN(const std::size_t count, count_of(type.element()));
    if (type.kind == TypeKind::optional && count > 1) return damaged("an optional holds several");
    whole.resize(count);
  }
  return values(type.element(), whole.size(), [&](std::size_t index) {
    (void)whole.part(index);  // which unshares it
    return elements_from(whole, index);
  });
}

}  // namespace orrery
