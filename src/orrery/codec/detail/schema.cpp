#include <orrery/codec/detail/schema.hpp>

#include <algorithm>
#include <bit>

#include <orrery/codec/detail/foreign.hpp>

namespace orrery {
namespace {

bool has_element(TypeKind kind) { return kind >= TypeKind::array && kind != TypeKind::variant; }

void write_description(Encoder& out, const Type& type,
                       const std::map<const Type*, std::uint32_t>& numbers) {
  if (type.kind <= TypeKind::name) {
    out.number(type.size);
    out.number(type.is_signed ? 1 : 0);
    out.number(static_cast<std::uint64_t>(type.unit.seconds));
    out.number(static_cast<std::uint64_t>(type.unit.per));
  }
  if (type.kind == TypeKind::enumeration) {
    out.number(type.enumerators.size());
    for (const auto& [name, value] : type.enumerators) {
      out.text(name);
      out.number(static_cast<std::uint64_t>(value));
    }
  }
  if (type.kind == TypeKind::structure || type.kind == TypeKind::variant) {
    out.number(type.fields.size());
    for (const Field& field : type.fields) {
      out.text(field.name);
      out.number(numbers.at(&field.type()));
    }
  }
  if (type.kind == TypeKind::array) out.number(type.length);
  if (type.kind == TypeKind::map) out.number(numbers.at(&type.key()));
  if (has_element(type.kind)) out.number(numbers.at(&type.element()));
}

Result<> read_scalar_description(Decoder& in, Type& type) {
  ORRERY_TRY_ASSIGN(type.size, in.number());
  ORRERY_TRY_ASSIGN(const std::uint64_t is_signed, in.number());
  ORRERY_TRY_ASSIGN(type.unit.seconds, in.number());
  ORRERY_TRY_ASSIGN(type.unit.per, in.number());
  type.is_signed = is_signed != 0;
  const std::size_t least = type.kind == TypeKind::name ? 8 : type.kind == TypeKind::real ? 4 : 1;
  const std::size_t most = type.kind == TypeKind::boolean ? 1 : 8;
  if (!std::has_single_bit(type.size) || type.size < least || type.size > most ||
      type.unit.seconds < 0 || type.unit.per < 1) {
    return damaged("a number has an impossible size or unit");
  }
  return {};
}

/// Reads a list whose entries begin with distinct names. `rest` reads the remainder of each.
template <class Named, class Rest>
Result<> read_named(Decoder& in, std::vector<Named>& all, Rest rest) {
  ORRERY_TRY_ASSIGN(const std::uint64_t count, in.number());
  ORRERY_TRY(in.allowance().spend(count, sizeof(Named)));
  std::set<std::string_view> seen;
  for (std::uint64_t i = 0; i < count; ++i) {
    ORRERY_TRY_ASSIGN(const std::string_view name, in.text());
    if (!seen.insert(name).second) return damaged("a type has two parts of one name");
    ORRERY_TRY(rest(all.emplace_back(Named{std::string(name)})));
  }
  return {};
}

Result<> read_description(Decoder& in, const Schema& schema, Type& type) {
  const auto read_part = [&](TypeRef& part) -> Result<> {
    ORRERY_TRY_ASSIGN(const Type* found, schema.read_type(in));
    part = TypeRef(*found);
    return {};
  };
  if (type.kind <= TypeKind::name) ORRERY_TRY(read_scalar_description(in, type));
  if (type.kind == TypeKind::enumeration) {
    return read_named(in, type.enumerators, [&](Enumerator& one) -> Result<> {
      ORRERY_TRY_ASSIGN(one.value, in.number());
      return {};
    });
  }
  if (type.kind == TypeKind::structure || type.kind == TypeKind::variant) {
    return read_named(in, type.fields, [&](Field& field) { return read_part(field.type); });
  }
  if (type.kind == TypeKind::array) {
    ORRERY_TRY_ASSIGN(type.length, in.number());
  }
  if (type.kind == TypeKind::map) ORRERY_TRY(read_part(type.key));
  return has_element(type.kind) ? read_part(type.element) : Result<>();
}

}  // namespace

std::uint32_t SchemaWriter::number_of(const Type& type) {
  const auto [found, is_new] = numbers_.try_emplace(&type, types_.size());
  if (!is_new) return found->second;
  // Breadth first, since a foreign type's chain of parts may be long.
  std::size_t next = types_.size();
  types_.push_back(&type);
  const auto add = [&](TypeRef part) {
    if (part && numbers_.try_emplace(&part(), types_.size()).second) types_.push_back(&part());
  };
  for (; next < types_.size(); ++next) {
    const Type& whole = *types_[next];
    for (const Field& field : whole.fields) add(field.type);
    add(whole.key);
    add(whole.element);
  }
  return found->second;
}

void SchemaWriter::write(Encoder& out, const std::set<Name>& names) const {
  out.number(types_.size());
  for (const Type* type : types_) {
    out.number(static_cast<std::uint64_t>(type->kind));
    out.text(type->name);
    out.number(type->foreign ? type->version : version_);
    write_description(out, *type, numbers_);
  }
  std::vector<std::string> texts;
  for (const Name name : names) {
    if (std::string text = name.text(); name && name.spells(text)) texts.push_back(std::move(text));
  }
  out.number(texts.size());
  for (const std::string& text : texts) out.text(text);
}

Result<std::shared_ptr<const Schema>> Schema::read(Decoder& in) {
  auto schema = std::make_shared<Schema>();
  ORRERY_TRY_ASSIGN(const std::uint64_t count, in.number());
  if (count > in.rest().size()) return damaged("it has more types than bytes");
  ORRERY_TRY(in.allowance().spend(count, sizeof(Type)));
  schema->types_.resize(count);
  for (Type& type : schema->types_) {
    ORRERY_TRY_ASSIGN(const std::uint64_t kind, in.number());
    if (kind > static_cast<std::uint64_t>(TypeKind::map)) return damaged("a type is of no kind");
    type.kind = static_cast<TypeKind>(kind);
    ORRERY_TRY_ASSIGN(type.name, in.text());
    ORRERY_TRY_ASSIGN(type.version, in.number());
    ORRERY_TRY(read_description(in, *schema, type));
  }
  ORRERY_TRY(detail::complete_foreign(schema->types_, in.allowance()));

  ORRERY_TRY_ASSIGN(const std::uint64_t names, in.number());
  for (std::uint64_t i = 0; i < names; ++i) {
    ORRERY_TRY_ASSIGN(const std::string_view text, in.text());
    ORRERY_TRY(in.allowance().spend(text.size() + 128));
    Name::remember(text);
  }
  return schema;
}

Schema::~Schema() {
  for (const Type& type : types_) {
    if (type.slot != 0) detail::release_slot(type.slot);
  }
}

Result<const Type*> Schema::read_type(Decoder& in) const {
  ORRERY_TRY_ASSIGN(const std::uint64_t number, in.number());
  if (number >= types_.size()) return damaged("it names a type that it does not describe");
  return &types_[number];
}

Result<Value> Schema::read_value(Decoder& in) const {
  ORRERY_TRY_ASSIGN(const Type* type, read_type(in));
  ORRERY_TRY(in.allowance().spend(type->size));
  Value value(*type);
  ORRERY_TRY(in.value(value.ref()));
  return value;
}

std::string describe_and_encode(ValueView value, std::uint32_t version) {
  SchemaWriter schema(version);
  Encoder body;
  body.number(schema.number_of(value.type()));
  body.value(value);
  Encoder whole;
  schema.write(whole, body.names());
  return whole.bytes() + body.bytes();
}

Result<DescribedValue> DescribedValue::read(std::string_view bytes, Allowance& allowance) {
  Decoder in(bytes, allowance);
  ORRERY_TRY_ASSIGN(const auto schema, Schema::read(in));
  ORRERY_TRY_ASSIGN(Value value, schema->read_value(in));
  ORRERY_TRY(in.finish());
  return DescribedValue{schema, std::move(value)};
}

}  // namespace orrery
