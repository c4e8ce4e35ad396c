#include <fmt/format.h>

#include <algorithm>
#include <set>

#include <orrery/codec/detail/protobuf.hpp>
#include <orrery/codec/detail/wire_forms.hpp>

namespace orrery {
namespace {

/// FNV-1a, brought above the range that protobuf reserves and within a tag of four bytes.
std::uint32_t field_number_of(std::string_view name) {
  constexpr std::uint32_t lowest = 20'000;
  constexpr std::uint32_t end = 1 << 25;
  std::uint32_t sum = 0x811c9dc5;
  for (const char letter : name) sum = (sum ^ static_cast<unsigned char>(letter)) * 0x01000193;
  return lowest + sum % (end - lowest);
}

bool is_small_letter(char letter) { return letter >= 'a' && letter <= 'z'; }
bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }
char capital_of(char letter) {
  return is_small_letter(letter) ? static_cast<char>(letter - 'a' + 'A') : letter;
}

/// "orrery.Vec2" becomes "OrreryVec2".
std::string as_type_name(std::string_view text) {
  std::string name;
  bool begins = true;
  for (const char letter : text) {
    const bool fits =
        is_small_letter(letter) || is_capital(letter) || (letter >= '0' && letter <= '9');
    if (fits) name += begins ? capital_of(letter) : letter;
    begins = !fits;
  }
  return name.empty() || !is_capital(name[0]) ? "Type" + name : name;
}

/// "MobKind" becomes "MOB_KIND".
std::string as_constant(std::string_view text) {
  std::string name;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (i > 0 && is_capital(text[i]) && is_small_letter(text[i - 1])) name += '_';
    name += capital_of(text[i]);
  }
  return name;
}

/// With the structs that it lies in: Blow::Kind is OrreryBlowKind.
std::string own_name_of(const Type& type) {
  const std::size_t own = type.name.rfind('.') + 1;
  std::string name = type.name.substr(own);
  std::string_view outer = type.source_name;
  if (!outer.ends_with("::" + name)) return as_type_name(type.name);
  for (outer.remove_suffix(name.size()); outer.ends_with("::");) {
    outer.remove_suffix(2);
    const std::string_view scope = outer.substr(outer.rfind(':') + 1);
    if (scope.empty() || !is_capital(scope[0])) break;
    name.insert(0, scope);
    outer.remove_suffix(scope.size());
  }
  return as_type_name(type.name.substr(0, own) + name);
}

/// protoc takes names that differ only in case and "_" for one. The wire has no names, so the
/// later one can have its number added.
std::string distinct_name(const std::string& name, std::uint32_t number,
                          std::set<std::string>& taken) {
  std::string plain = as_constant(name);
  std::erase(plain, '_');
  return taken.insert(plain).second ? name : fmt::format("{}_{}", name, number);
}

std::string short_name_of(const Type& type) {
  const std::string name = Protobuf::name_of(type);
  return as_type_name(std::string_view(name).substr(name.rfind('.') + 1));
}

std::string pair_name_of(const Type& map) {
  return fmt::format("PairOf{}And{}", short_name_of(map.key()), short_name_of(map.element()));
}

/// A field named as a message would hide it, unless the type is given from the root.
std::string qualified(const std::string& type, std::string_view package) {
  return is_capital(type[0]) ? fmt::format(".{}.{}", package, type) : type;
}

}  // namespace

std::string Protobuf::name_of(const Type& type) {
  if (detail::is_time(type))
    return std::string(type.name.starts_with("duration") ? duration : timestamp);
  switch (type.kind) {
    case TypeKind::boolean: return "bool";
    case TypeKind::enumeration:
      if (detail::has_enumerators(type)) return own_name_of(type);
      [[fallthrough]];
    case TypeKind::signed_integer:
    case TypeKind::unsigned_integer:
      return fmt::format("{}int{}", type.is_signed ? 's' : 'u', type.size > 4 ? 64 : 32);
    case TypeKind::real: return type.size == 4 ? "float" : "double";
    case TypeKind::name:
    case TypeKind::string: return "string";
    case TypeKind::array:
    case TypeKind::list: return "ListOf" + short_name_of(type.element());
    case TypeKind::optional: return "Maybe" + short_name_of(type.element());
    case TypeKind::map: return "ListOf" + pair_name_of(type);
    case TypeKind::variant: {
      std::string name = "OneOf";
      for (const Field& one : type.fields) name += as_type_name(one.name);
      return name;
    }
    case TypeKind::structure: break;
  }
  return own_name_of(type);
}

Result<ProtoField> Protobuf::field_for(std::string name, std::uint32_t number, const Type& type) {
  using Label = ProtoField::Label;
  if (type.kind == TypeKind::map) {
    ORRERY_TRY_ASSIGN(const ProtoField key, field_for("key", 1, type.key()));
    ORRERY_TRY_ASSIGN(const ProtoField value, field_for("value", 2, type.element()));
    messages_.insert({pair_name_of(type), {ProtoMessage::Shape::pair, {key, value}}});
    return ProtoField{std::move(name), number, Label::repeated, pair_name_of(type)};
  }
  const Type& element = detail::needs_wrapper(type) ? type.element() : type;
  ORRERY_TRY(add(element));
  const Label label = detail::is_repeated(type) ? Label::repeated
                      : &element != &type       ? Label::nullable
                                                : Label::optional;
  return ProtoField{std::move(name), number, label, name_of(element)};
}

std::uint32_t Protobuf::number_in_choice(const Type& type) const {
  return field_number_of(migrations_.first_name(Migrations::Renamed::type, type.name));
}

Result<ProtoMessage> Protobuf::message_for(const Type& type) {
  using Shape = ProtoMessage::Shape;
  const auto number_of = [&](const std::string& member) {
    return field_number_of(migrations_.first_name(Migrations::Renamed::member, member, &type));
  };
  ProtoMessage message;
  if (detail::needs_wrapper(type)) {
    message.shape = Shape::wrapper;
    ORRERY_TRY_ASSIGN(message.fields.emplace_back(),
                      field_for(detail::is_repeated(type) ? "values" : "value", 1, type));
  } else if (type.kind == TypeKind::variant) {
    message.shape = Shape::one_of;
    for (const Field& one : type.fields) {
      ORRERY_TRY(add(one.type()));
      message.fields.push_back({as_type_name(one.name), number_in_choice(one.type()),
                                ProtoField::Label::optional, name_of(one.type())});
    }
  } else if (type.kind == TypeKind::enumeration) {
    message.shape = Shape::enumeration;
    for (const Enumerator& one : type.enumerators)
      message.fields.push_back({one.name, number_of(one.name)});
  } else {
    for (const Field& one : type.fields) {
      ORRERY_TRY_ASSIGN(message.fields.emplace_back(),
                        field_for(one.name, number_of(one.name), one.type()));
    }
  }
  return message;
}

Result<> Protobuf::add(const Type& type) {
  const std::string name = name_of(type);
  if (!is_capital(name[0]) || !numbers_.try_emplace(&type).second) return {};
  ORRERY_TRY_ASSIGN(const ProtoMessage message, message_for(type));
  for (const ProtoField& field : message.fields) numbers_[&type].push_back(field.number);
  // A vector and an array of one element share a wrapper, as two variants may.
  const auto is_made_up = [](const Type& one) {
    return detail::needs_wrapper(one) || one.kind == TypeKind::variant;
  };
  const auto [first, fresh] = named_.try_emplace(name, &type);
  if (!fresh && is_made_up(type) && is_made_up(*first->second)) return {};
  return add_message(name, message);
}

Result<> Protobuf::add_choice(const std::string& name, std::span<const Type* const> types) {
  ProtoMessage message;
  for (const Type* type : types) {
    ORRERY_TRY(add(*type));
    message.fields.push_back({as_type_name(type->name), number_in_choice(*type),
                              ProtoField::Label::optional, name_of(*type)});
  }
  return add_message(name, std::move(message));
}

Result<> Protobuf::add_message(const std::string& name, ProtoMessage message) {
  std::map<std::uint32_t, std::string_view> taken;
  for (const ProtoField& field : message.fields) {
    if (const auto [other, fresh] = taken.try_emplace(field.number, field.name); !fresh) {
      return Error{ErrorCode::fault,
                   fmt::format("in {}, {} and {} would have one field number in protobuf. Give the "
                               "newer one another name, with no migration.",
                               name, other->second, field.name)};
    }
  }
  if (messages_.try_emplace(name, std::move(message)).second) return {};
  return Error{
      ErrorCode::fault,
      fmt::format("two types would be {} in protobuf. Rename one, or give it a stored_name.",
                  name)};
}

std::string Protobuf::schema(std::string_view package) const {
  std::string body;
  std::set<std::string_view> imports;
  std::set<std::string> constants;  // they all share the package
  for (const auto& [name, message] : messages_) {
    if (message.shape == ProtoMessage::Shape::enumeration) {
      const std::string prefix = as_constant(name);
      body += fmt::format("\nenum {} {{\n  {} = 0;\n", name,
                          distinct_name(prefix + "_NOT_GIVEN", 0, constants));
      for (const ProtoField& one : message.fields) {
        const std::string constant = prefix + "_" + as_constant(one.name);
        body +=
            fmt::format("  {} = {};\n", distinct_name(constant, one.number, constants), one.number);
      }
      body += "}\n";
      continue;
    }
    const bool one_of = message.shape == ProtoMessage::Shape::one_of;
    std::set<std::string> names;
    body += fmt::format("\nmessage {} {{\n{}", name, one_of ? "  oneof held {\n" : "");
    for (const ProtoField& field : message.fields) {
      const bool repeated = field.label == ProtoField::Label::repeated;
      body += fmt::format("  {} {} {} = {};\n",
                          one_of     ? " "
                          : repeated ? "repeated"
                                     : "optional",
                          qualified(field.type, package),
                          distinct_name(field.name, field.number, names), field.number);
      if (field.type == timestamp) imports.insert("timestamp");
      if (field.type == duration) imports.insert("duration");
    }
    body += one_of ? "  }\n}\n" : "}\n";
  }
  std::string text = fmt::format("syntax = \"proto3\";\n\npackage {};\n", package);
  for (const std::string_view file : imports)
    text += fmt::format("\nimport \"google/protobuf/{}.proto\";", file);
  return text + (imports.empty() ? "" : "\n") + body;
}

}  // namespace orrery
