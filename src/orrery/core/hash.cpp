#include <orrery/core/hash.hpp>

#include <algorithm>
#include <limits>

#include <orrery/core/detail/hash_kernels.hpp>
#include <orrery/core/simd.hpp>

namespace orrery {
namespace {

const detail::HashKernels& hash_kernels() {
  static constexpr detail::HashKernels portable{detail::hash_kernel, detail::odd_float_kernel};
  return detail::use_avx2 ? detail::avx2_hash_kernels : portable;
}

template <class Real>
void copy_canonical(std::byte* to, const std::byte* from) {
  Real value;
  std::memcpy(&value, from, sizeof value);
  if (value == 0) value = 0;
  if (__builtin_isnan(value)) value = std::numeric_limits<Real>::quiet_NaN();
  std::memcpy(to, &value, sizeof value);
}

std::size_t encoded_size(const Type& flat) {
  std::size_t size = 0;
  for (const detail::Leaf& leaf : flat.leaves) size += leaf.size;
  return size;
}

/// Whether these values' bytes are their canonical encoding already, as they nearly always are.
bool is_canonical(const Type& type, const std::byte* values, std::size_t count) {
  if (!type.flat || encoded_size(type) != type.size) return false;
  bool floats = false;
  for (const detail::Leaf& leaf : type.leaves) {
    if (leaf.real && (leaf.size != 4 || leaf.offset % 4 != 0 || type.size % 4 != 0)) return false;
    floats = floats || leaf.real;
  }
  return !floats || !hash_kernels().any_odd_float(values, count * type.size / 4);
}

class CanonicalEncoder {
 public:
  explicit CanonicalEncoder(std::vector<std::byte>& bytes) : bytes_(bytes) { bytes_.clear(); }

  void add(ValueView first, std::size_t count = 1) {
    const Type& type = first.type();
    if (type.flat) {
      add_flat(type, first.data(), count);
      return;
    }
    for (std::size_t i = 0; i < count; ++i) add_one({type, first.data() + i * type.size});
  }

 private:
  std::byte* extend(std::size_t size) {
    bytes_.resize(bytes_.size() + size);
    return bytes_.data() + bytes_.size() - size;
  }

  void add_number(std::uint64_t number) { std::memcpy(extend(8), &number, 8); }

  void add_flat(const Type& type, const std::byte* values, std::size_t count) {
    const std::size_t stride = encoded_size(type);
    std::byte* to = extend(stride * count);
    for (const detail::Leaf& leaf : type.leaves) {
      const auto for_all = [&](auto copy) {
        const std::byte* from = values + leaf.offset;
        for (std::size_t i = 0; i < count; ++i) copy(to + i * stride, from + i * type.size);
      };
      if (leaf.real && leaf.size == 4) {
        for_all([](std::byte* out, const std::byte* in) { copy_canonical<float>(out, in); });
      } else if (leaf.real) {
        for_all([](std::byte* out, const std::byte* in) { copy_canonical<double>(out, in); });
      } else {
        for_all([&](std::byte* out, const std::byte* in) { std::memcpy(out, in, leaf.size); });
      }
      to += leaf.size;
    }
  }

  void add_one(ValueView value) {
    const TypeKind kind = value.type().kind;
    if (kind == TypeKind::string) {
      const std::string& text = value.string();
      add_number(text.size());
      std::memcpy(extend(text.size()), text.data(), text.size());
    } else if (kind == TypeKind::structure) {
      for (std::size_t i = 0; i < value.size(); ++i) add(value[i]);
    } else if (kind == TypeKind::map) {
      add_number(value.size());
      value.entries([&](ValueView key, ValueView element) {
        add(key);
        add(element);
      });
    } else if (kind == TypeKind::variant) {
      add_number(value.alternative());
      add(value[0]);
    } else {
      if (kind != TypeKind::array) add_number(value.size());
      value.stretches([&](ValueView first, std::size_t count) { add(first, count); });
    }
  }

  std::vector<std::byte>& bytes_;
};

}  // namespace

std::uint64_t hash_bytes(std::span<const std::byte> bytes) {
  return hash_kernels().hash(bytes.data(), bytes.size());
}

std::uint64_t hash_value(ValueView first, std::size_t count) {
  const Type& type = first.type();
  if (is_canonical(type, first.data(), count)) return hash_bytes({first.data(), count * type.size});
  thread_local std::vector<std::byte> bytes;
  CanonicalEncoder(bytes).add(first, count);
  return hash_bytes(bytes);
}

}  // namespace orrery
