#include <orrery/rules/commands.hpp>

namespace orrery {

void CommandTypes::add(const Type& type, Deliver delivery) {
  detail::check_distinct_names(
      *by_name_.emplace(type.name, Entry{&type, delivery}).first->second.type, type);
}

std::vector<const Type*> CommandTypes::types() const {
  std::vector<const Type*> all;
  all.reserve(by_name_.size());
  for (const auto& [name, entry] : by_name_) all.push_back(entry.type);
  return all;
}

Result<> CommandTypes::check(ValueView value) const {
  const auto found = checks_.find(value.type().name);
  return found != checks_.end() ? found->second(value) : Result<>();
}

Result<Value> CommandTypes::decode(const EncodedCommand& encoded) const {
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
  const auto by_name = [&](const Node& node, ValueRef field) -> std::optional<Result<>> {
    if (!find_ || node.kind != Node::Kind::scalar || field.as<Entity>() == nullptr) return {};
    const Result<Entity> entity = find_(node.text);
    if (!entity) return node.error(entity.error().message, entity.error().code);
    *const_cast<Entity*>(field.as<Entity>()) = *entity;
    return Result<>();
  };
  const Result<Node> fields = parse_json(encoded.json);
  Result<> read = fields ? read_value(*fields, value.ref(), {by_name}) : fields.error();
  if (read) read = check(value.view());
  if (!read) {
    return Error{read.error().code,
                 fmt::format("in the command {}: {}", encoded.type, read.error().message),
                 read.error().place};
  }
  return value;
}

Result<> CommandTypes::deliver(std::span<const EncodedCommand> commands, World& world) const {
  std::vector<Value> values;
  for (const EncodedCommand& encoded : commands) {
    Result<Value> value = decode(encoded);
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
