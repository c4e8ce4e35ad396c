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
  if (found == by_name_.end()) found = by_name_.find("orrery." + encoded.type);
  if (found == by_name_.end()) {
    std::vector<std::string> names;
    names.reserve(by_name_.size());
    for (const auto& [name, entry] : by_name_) names.push_back(name);
    return Error{ErrorCode::not_found,
                 unknown_name("command", encoded.type, names) +
                     " A command is known once a system of the stage takes Commands<T>."};
  }
  Value value(*found->second.type);
  Result<> read = read_json(encoded.json, value.ref());
  if (read) read = check(value.view());
  if (!read) {
    return Error{read.error().code,
                 fmt::format("in the command {}: {}", encoded.type, read.error().message)};
  }
  return value;
}

Result<> CommandTypes::deliver(std::span<const EncodedCommand> commands, World& world) const {
  std::vector<Value> values;
  for (const EncodedCommand& encoded : commands) {
    ORRERY_TRY_ASSIGN(Value value, decode(encoded));
    values.push_back(std::move(value));
  }
  for (std::size_t i = 0; i < values.size(); ++i) {
    by_name_.at(values[i].type().name).deliver(world, values[i].view(), commands[i].player);
  }
  return {};
}

}  // namespace orrery
