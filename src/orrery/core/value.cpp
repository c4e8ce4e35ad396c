#include <orrery/core/value.hpp>

#include <bit>
#include <cstring>
#include <utility>

#include <orrery/core/result.hpp>

namespace orrery {
namespace {

static_assert(std::endian::native == std::endian::little);

bool holds_integer(const Type& type) {
  return type.kind <= TypeKind::name && type.kind != TypeKind::real;
}

std::byte* room_for(const Type& type) {
  return static_cast<std::byte*>(::operator new(type.size, std::align_val_t{type.alignment}));
}

}  // namespace

void detail::copy_values(const Type& type, std::byte* to, const std::byte* from,
                         std::size_t count) {
  if (type.operations.copy != nullptr) {
    type.operations.copy(type, to, from, count);
  } else {
    std::memcpy(to, from, count * type.size);
  }
}

void ValueView::expect(bool right_kind, std::string_view asked) const {
  if (!right_kind) stop("a value of type {} has no {}. Check its kind first.", type_->name, asked);
}

std::int64_t ValueView::integer() const {
  expect(holds_integer(*type_), "integer");
  std::int64_t value = 0;
  std::memcpy(&value, data_, type_->size);
  const std::size_t spare = 64 - 8 * type_->size;
  return type_->is_signed ? (value << spare) >> spare : value;
}

double ValueView::real() const {
  expect(type_->kind == TypeKind::real, "real number");
  if (type_->size == sizeof(float)) return *reinterpret_cast<const float*>(data_);
  return *reinterpret_cast<const double*>(data_);
}

const std::string& ValueView::string() const {
  expect(type_->kind == TypeKind::string, "string");
  return *reinterpret_cast<const std::string*>(data_);
}

std::size_t ValueView::size() const {
  expect(type_->kind >= TypeKind::structure, "parts");
  if (type_->kind == TypeKind::structure) return type_->fields.size();
  return type_->kind == TypeKind::variant ? 1 : type_->operations.shape(*type_, data_);
}

ValueView ValueView::operator[](std::size_t index) const {
  expect(type_->kind != TypeKind::map && index < size(), "such part");
  if (type_->kind == TypeKind::structure) {
    return {type_->fields[index].type(), data_ + type_->fields[index].offset};
  }
  const Type& element =
      type_->kind == TypeKind::variant ? type_->fields[alternative()].type() : type_->element();
  return {element, type_->operations.contents(*type_, data_, index).first};
}

void ValueView::stretches(FunctionRef<void(ValueView, std::size_t)> visit) const {
  expect(static_cast<bool>(type_->element) && type_->kind != TypeKind::map, "elements");
  for (std::size_t index = 0, end = size(); index < end;) {
    const detail::Neighbours stretch = type_->operations.contents(*type_, data_, index);
    visit({type_->element(), stretch.first}, stretch.count);
    index += stretch.count;
  }
}

std::size_t ValueView::alternative() const {
  expect(type_->kind == TypeKind::variant, "alternatives");
  return type_->operations.shape(*type_, data_);
}

void ValueView::entries(FunctionRef<void(ValueView, ValueView)> visit) const {
  expect(type_->kind == TypeKind::map, "entries");
  type_->operations.entries(*type_, data_, [&](const std::byte* key, const std::byte* element) {
    visit({type_->key(), key}, {type_->element(), element});
  });
}

std::size_t ValueView::heap_bytes() const {
  if (type_->flat) return 0;
  if (type_->kind == TypeKind::string) return string().size();
  std::size_t bytes = 0;
  if (type_->kind == TypeKind::map) {
    constexpr std::size_t node = 48;
    entries([&](ValueView key, ValueView element) {
      bytes += node + key.type().size + key.heap_bytes() + element.type().size;
      bytes += element.heap_bytes();
    });
    return bytes;
  }
  const std::size_t count = size();
  if (type_->kind == TypeKind::list) bytes = count * type_->element().size;
  if (type_->element && type_->element().flat) return bytes;
  for (std::size_t i = 0; i < count; ++i) bytes += (*this)[i].heap_bytes();
  return bytes;
}

void ValueRef::assign(ValueView other) const {
  expect(&other.type() == &type(), "value of that type");
  if (type().operations.destroy != nullptr) type().operations.destroy(type(), writable(), 1);
  detail::copy_values(type(), writable(), other.data(), 1);
}

void ValueRef::set_integer(std::int64_t value) const {
  expect(holds_integer(type()), "integer");
  if (type().kind == TypeKind::boolean) value = value != 0 ? 1 : 0;
  std::memcpy(writable(), &value, type().size);
}

void ValueRef::set_real(double value) const {
  expect(type().kind == TypeKind::real, "real number");
  if (type().size == sizeof(float)) {
    *reinterpret_cast<float*>(writable()) = static_cast<float>(value);
  } else {
    *reinterpret_cast<double*>(writable()) = value;
  }
}

void ValueRef::set_string(std::string value) const {
  const_cast<std::string&>(string()) = std::move(value);
}

void ValueRef::resize(std::size_t size) const {
  const TypeKind kind = type().kind;
  expect(kind == TypeKind::list || (kind == TypeKind::optional && size <= 1) ||
             (kind == TypeKind::map && size == 0),
         "such size");
  type().operations.reshape(type(), writable(), size);
}

void ValueRef::choose(std::size_t alternative) const {
  expect(type().kind == TypeKind::variant && alternative < type().fields.size(),
         "such alternative");
  type().operations.reshape(type(), writable(), alternative);
}

ValueRef ValueRef::part(std::size_t index) const {
  if (type().operations.unshare != nullptr && index < size()) {
    type().operations.unshare(writable(), index);
  }
  const ValueView found = (*this)[index];
  return {found.type(), const_cast<std::byte*>(found.data())};
}

ValueRef ValueRef::entry(ValueView key) const {
  expect(type().kind == TypeKind::map && &key.type() == &type().key(), "keys of that type");
  return {type().element(), type().operations.entry(type(), writable(), key.data())};
}

Value::Value(const Type& type) : type_(&type), data_(room_for(type)) {
  type.operations.construct(type, data_);
}

Value::Value(ValueView original) : type_(&original.type()), data_(room_for(*type_)) {
  detail::copy_values(*type_, data_, original.data(), 1);
}

Value::Value(Value&& other) noexcept
    : type_(other.type_), data_(std::exchange(other.data_, nullptr)) {}

Value& Value::operator=(Value other) noexcept {
  std::swap(type_, other.type_);
  std::swap(data_, other.data_);
  return *this;
}

Value::~Value() {
  if (data_ == nullptr) return;
  if (type_->operations.destroy != nullptr) type_->operations.destroy(*type_, data_, 1);
  ::operator delete(data_, std::align_val_t{type_->alignment});
}

}  // namespace orrery
