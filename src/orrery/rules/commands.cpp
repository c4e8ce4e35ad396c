#include <orrery/rules/commands.hpp>

namespace orrery {
namespace {

const Node* node_with(const Node& node, std::string Node::* part, std::string_view text) {
  if (node.*part == text) return &node;
  for (const Node& child : node.children) {
    if (const Node* found = node_with(child, part, text)) return found;
  }
  return nullptr;
}

const Node* value_under(const Node& node, std::string_view key, std::string_view text) {
  if (node.key.starts_with(key)) return node_with(node, &Node::text, text);
  for (const Node& child : node.children) {
    if (const Node* found = value_under(child, key, text)) return found;
  }
  return nullptr;
}

/// The place of the first "value" or `key` in the message, if the fields have it.
Place place_of_quote(std::string_view message, const Node& fields) {
  const std::size_t open = message.find_first_of("\"`");
  if (open == std::string_view::npos) return {};
  const std::size_t close = message.find(message[open], open + 1);
  if (close == std::string_view::npos || close == open + 1) return {};
  const std::string_view quoted = message.substr(open + 1, close - open - 1);
  // Of equal values, `unknown role "x"` is about the one under `role` or `roles`.
  std::string_view noun = message.substr(0, open > 0 ? open - 1 : 0);
  noun.remove_prefix(noun.rfind(' ') + 1);
  const Node* node = message[open] == '`'
                         ? node_with(fields, &Node::key, quoted)
                         : value_under(fields, noun == "entity" ? "name" : noun, quoted);
  if (node == nullptr && message[open] == '"') node = node_with(fields, &Node::text, quoted);
  return node != nullptr ? node->value_error("").place : Place{};
}

}  // namespace

void CommandTypes::add(const Type& type, bool for_players, Deliver delivery) {
  detail::check_distinct_names(
      *by_name_.emplace(type.name, Entry{&type, for_players, delivery}).first->second.type, type);
}

std::vector<const Type*> CommandTypes::types() const {
  std::vector<const Type*> all;
  all.reserve(by_name_.size());
  for (const auto& [name, entry] : by_name_) all.push_back(entry.type);
  return all;
}

void CommandTypes::vet_with(const Type& type, Vetting vetting) {
  vettings_[type.name] = std::move(vetting);
}

Result<Entity> CommandTypes::find(const std::string& name) const {
  return find_ ? find_(name) : Entity{};
}

Result<> CommandTypes::check(ValueView value) const {
  const auto found = vettings_.find(value.type().name);
  if (found == vettings_.end()) return {};
  return found->second.check(value, nullptr, given_by_constants_);
}

Result<> CommandTypes::check_next(const EncodedCommand& encoded) const {
  ORRERY_TRY(decode(encoded, given_since_delivery_));
  return {};
}

Result<> CommandTypes::read(const std::string& json, ValueRef value, GivenNames& given) const {
  const auto by_name = [&](const Node& node, ValueRef field) -> std::optional<Result<>> {
    if (!find_ || node.kind != Node::Kind::scalar || field.as<Entity>() == nullptr) return {};
    const Result<Entity> entity = find_(node.text);
    if (!entity) return node.value_error(entity.error().message, entity.error().code);
    *const_cast<Entity*>(field.as<Entity>()) = *entity;
    return Result<>();
  };
  ORRERY_TRY_ASSIGN(Node fields, parse_json(json));
  const auto found = vettings_.find(value.type().name);
  if (found == vettings_.end()) return read_value(fields, value, {by_name});
  const Vetting& vetting = found->second;
  if (vetting.prepare) ORRERY_TRY(vetting.prepare(fields));
  ORRERY_TRY(read_value(fields, value, {by_name}));
  const Result<> checked = vetting.check(value, &fields, given);
  if (checked) return {};
  Error error = checked.error();
  if (error.place.line == 0) error.place = place_of_quote(error.message, fields);
  return error;
}

Result<Value> CommandTypes::decode(const EncodedCommand& encoded) const {
  GivenNames none;
  return decode(encoded, none);
}

Result<Value> CommandTypes::decode(const EncodedCommand& encoded, GivenNames& given) const {
  auto found = by_name_.find(encoded.type);
  if (found == by_name_.end()) {
    std::vector<std::string> names;
    names.reserve(by_name_.size());
    for (const auto& [name, entry] : by_name_) names.push_back(name);
    const Result<std::size_t> index = match_name(encoded.type, names, "command");
    if (!index) {
      return Error{ErrorCode::not_found,
                   index.error().message +
                       " A command is known once a system of the stage takes Commands<T>."};
    }
    found = by_name_.find(names[*index]);
  }
  Value value(*found->second.type);
  if (const Result<> outcome = read(encoded.json, value.ref(), given); !outcome) {
    return Error{outcome.error().code,
                 fmt::format("in the command {}: {}", encoded.type, outcome.error().message),
                 outcome.error().place};
  }
  return value;
}

Result<> CommandTypes::deliver(std::span<const EncodedCommand> commands, World& world) const {
  given_since_delivery_.clear();
  GivenNames given;
  std::vector<Value> values;
  for (const EncodedCommand& encoded : commands) {
    Result<Value> value = decode(encoded, given);
    // The place is within the command's JSON, which is no file.
    if (!value) return Error{value.error().code, value.error().message};
    values.push_back(std::move(*value));
  }
  for (std::size_t i = 0; i < values.size(); ++i) {
    by_name_.at(values[i].type().name).deliver(world, values[i].view(), commands[i].player);
  }
  return {};
}

}  // namespace orrery
