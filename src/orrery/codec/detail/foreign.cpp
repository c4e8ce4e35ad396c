#include <orrery/codec/detail/foreign.hpp>

#include <cstring>

#include <orrery/core/reflect.hpp>

namespace orrery::detail {
namespace {

/// A foreign list, optional or variant. A variant that has not been read yet holds nothing.
class Boxed {
 public:
  Boxed() = default;
  Boxed(const Type& type, std::size_t count, std::size_t chosen = 0)
      : type_(&type), first_(room_for(type, count)), count_(count), chosen_(chosen) {
    for (std::size_t i = 0; i < count; ++i) type.operations.construct(type, first_ + i * type.size);
  }
  Boxed(const Boxed& other) : type_(other.type_), count_(other.count_), chosen_(other.chosen_) {
    if (count_ == 0) return;
    first_ = room_for(*type_, count_);
    copy_values(*type_, first_, other.first_, count_);
  }
  Boxed(Boxed&& other) noexcept { swap(other); }
  Boxed& operator=(Boxed other) noexcept {
    swap(other);
    return *this;
  }
  ~Boxed() {
    if (count_ != 0 && !type_->flat) type_->operations.destroy(*type_, first_, count_);
    ::operator delete(first_);
  }

  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] std::size_t chosen() const { return chosen_; }
  [[nodiscard]] Neighbours from(std::size_t index) const {
    return {first_ + index * type_->size, count_ - index};
  }
  void resize(const Type& type, std::size_t count) {
    Boxed resized(type, count);
    if (const std::size_t kept = std::min(count, count_); kept != 0) {
      if (!type.flat) type.operations.destroy(type, resized.first_, kept);
      copy_values(type, resized.first_, first_, kept);
    }
    swap(resized);
  }

 private:
  static std::byte* room_for(const Type& type, std::size_t count) {
    return count == 0 ? nullptr : static_cast<std::byte*>(::operator new(type.size * count));
  }
  void swap(Boxed& other) noexcept {
    std::swap(type_, other.type_);
    std::swap(first_, other.first_);
    std::swap(count_, other.count_);
    std::swap(chosen_, other.chosen_);
  }

  const Type* type_ = nullptr;
  std::byte* first_ = nullptr;
  std::size_t count_ = 0;
  std::size_t chosen_ = 0;
};

/// A foreign map, whose order of keys is the file's.
using ForeignEntries = std::vector<std::pair<Value, Value>>;

template <class T>
void lay_out_as(Type& type) {
  type.size = sizeof(T);
  type.alignment = alignof(T);
  describe_lifetime<T>(type.operations);
}

void lay_out_boxed(Type& type) {
  lay_out_as<Boxed>(type);
  type.operations.shape = [](const Type& own, const std::byte* at) {
    return own.kind == TypeKind::variant ? as<Boxed>(at).chosen() : as<Boxed>(at).count();
  };
  type.operations.reshape = [](const Type& own, std::byte* at, std::size_t shape) {
    if (own.kind != TypeKind::variant) return as<Boxed>(at).resize(own.element(), shape);
    as<Boxed>(at) = Boxed(own.fields[shape].type(), 1, shape);
  };
  type.operations.contents = [](const Type&, const std::byte* at, std::size_t index) {
    return as<Boxed>(at).from(index);
  };
}

void lay_out_map(Type& type) {
  using Entries = ForeignEntries;
  lay_out_as<Entries>(type);
  type.operations.shape = [](const Type&, const std::byte* at) { return as<Entries>(at).size(); };
  type.operations.reshape = [](const Type&, std::byte* at, std::size_t) {
    as<Entries>(at).clear();
  };
  type.operations.entries = [](const Type&, const std::byte* at,
                               FunctionRef<void(const std::byte*, const std::byte*)> visit) {
    for (const auto& [key, element] : as<Entries>(at))
      visit(key.view().data(), element.view().data());
  };
  type.operations.entry = [](const Type& own, std::byte* at, const std::byte* key) {
    auto& added = as<Entries>(at).emplace_back(Value({own.key(), key}), Value(own.element()));
    return const_cast<std::byte*>(added.second.view().data());
  };
}

/// Calls `visit(part's type, offset)` for each field or element of `count` values.
template <class Visit>
void for_inline_parts(const Type& type, std::size_t count, Visit visit) {
  for (std::size_t start = 0; start < count * type.size; start += type.size) {
    for (const Field& field : type.fields) visit(field.type(), start + field.offset);
    for (std::size_t i = 0; i < type.length; ++i)
      visit(type.element(), start + i * type.element().size);
  }
}

void copy_parts(const Type& type, std::byte* to, const std::byte* from, std::size_t count) {
  for_inline_parts(type, count, [&](const Type& part, std::size_t offset) {
    copy_values(part, to + offset, from + offset, 1);
  });
}

void destroy_parts(const Type& type, std::byte* at, std::size_t count) {
  for_inline_parts(type, count, [&](const Type& part, std::size_t offset) {
    if (!part.flat) part.operations.destroy(part, at + offset, 1);
  });
}

void relocate_parts(const Type& type, std::byte* to, std::byte* from, std::size_t count) {
  for_inline_parts(type, count, [&](const Type& part, std::size_t offset) {
    if (part.flat) {
      std::memcpy(to + offset, from + offset, part.size);
    } else {
      part.operations.relocate(part, to + offset, from + offset, 1);
    }
  });
}

void give_inline_operations(Type& type) {
  if (type.kind == TypeKind::array) {
    type.operations.shape = [](const Type& own, const std::byte*) { return own.length; };
    type.operations.contents = [](const Type& own, const std::byte* at, std::size_t index) {
      return Neighbours{at + index * own.element().size, own.length - index};
    };
  }
  if (type.flat) {
    type.operations.construct = [](const Type& own, std::byte* at) {
      std::memset(at, 0, own.size);
    };
    return;
  }
  type.operations.construct = [](const Type& own, std::byte* at) {
    for_inline_parts(own, 1, [&](const Type& part, std::size_t offset) {
      part.operations.construct(part, at + offset);
    });
  };
  type.operations.copy = copy_parts;
  type.operations.relocate = relocate_parts;
  type.operations.destroy = destroy_parts;
}

class Completion {
 public:
  explicit Completion(Allowance& allowance) : allowance_(&allowance) {}

  /// Gives how many levels of structs and arrays the type has.
  Result<int> complete(Type& type, int depth) {
    if (type.slot != 0) return heights_[&type];
    if (type.foreign) return damaged("a struct holds itself");
    type.foreign = true;
    type.source_name = type.name;
    int height = 0;
    if (type.kind <= TypeKind::name) {
      type.alignment = type.size;
    } else if (type.kind == TypeKind::string) {
      lay_out_as<std::string>(type);
    } else if (type.kind == TypeKind::map) {
      lay_out_map(type);
    } else if (type.kind > TypeKind::array) {
      lay_out_boxed(type);
    } else {
      ORRERY_TRY_ASSIGN(height, lay_out_inline(type, depth));
    }
    find_leaves(type);
    if (type.operations.construct == nullptr) give_inline_operations(type);
    type.slot = take_slot();
    return heights_[&type] = height;
  }

 private:
  Result<int> lay_out_inline(Type& type, int depth) {
    constexpr int deepest = 32;
    constexpr std::size_t largest = 1 << 28;
    const Error too_deep = damaged("its types lie too deep within each other");
    if (depth > deepest) return too_deep;
    const auto aligned = [](std::size_t size, std::size_t to) { return (size + to - 1) / to * to; };
    int height = 1;
    type.alignment = 1;
    const auto append = [&](TypeRef reference, std::size_t count) -> Result<std::size_t> {
      Type& part = const_cast<Type&>(reference());
      ORRERY_TRY_ASSIGN(const int below, complete(part, depth + 1));
      height = std::max(height, below + 1);
      if (count > largest / part.size || type.size > largest) return damaged("a type is too large");
      // For its leaves, and the places of its bools and names.
      ORRERY_TRY(allowance_->spend(count * part.size, 16));
      type.alignment = std::max(type.alignment, part.alignment);
      const std::size_t offset = aligned(type.size, part.alignment);
      type.size = offset + count * part.size;
      return offset;
    };
    for (Field& field : type.fields) {
      ORRERY_TRY_ASSIGN(field.offset, append(field.type, 1));
    }
    if (type.kind == TypeKind::array) ORRERY_TRY(append(type.element, type.length));
    type.size = aligned(std::max<std::size_t>(type.size, 1), type.alignment);
    if (height > deepest) return too_deep;
    return height;
  }

  Allowance* allowance_;
  std::map<const Type*, int> heights_;
};

}  // namespace

Result<> complete_foreign(std::deque<Type>& types, Allowance& allowance) {
  Completion completion(allowance);
  for (Type& type : types) ORRERY_TRY(completion.complete(type, 0));
  return {};
}

}  // namespace orrery::detail
