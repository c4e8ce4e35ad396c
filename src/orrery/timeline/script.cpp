#include <orrery/timeline/script.hpp>

#include <algorithm>
#include <limits>
#include <map>

#include <orrery/codec/json.hpp>
#include <orrery/codec/yaml.hpp>
#include <orrery/core/file.hpp>

namespace orrery {

struct ScriptEntry {
  std::optional<std::int64_t> tick;
  int player = 0;
  std::vector<std::string> hold;
  std::optional<std::int64_t> until;
  std::vector<std::string> release;
  std::vector<std::string> tap;
  std::string command;
  std::optional<std::string> with;  ///< listed for the error message; its node is taken apart
};

class ScriptReader {
 public:
  ScriptReader(std::string file, std::span<const std::string> actions)
      : file_(std::move(file)), actions_(actions) {}

  Result<Script> read(std::string_view text) {
    ORRERY_TRY_ASSIGN(Node document, parse_yaml(text));
    if (document.kind != Node::Kind::list && document.kind != Node::Kind::null) {
      return document.error("a script is a list of entries such as `- {tick: 30, tap: jump}`.");
    }
    for (Node& node : document.children) ORRERY_TRY(add(node));
    std::ranges::sort(script_.commands_, {}, [](const Script::Given& given) {
      return std::tie(given.tick, given.place.line, given.place.column);
    });
    script_.input_ = InputLog::from(changes(), std::numeric_limits<Tick>::max()).value();
    return std::move(script_);
  }

 private:
  using Action = std::pair<std::string, int>;
  /// What happens at one tick. Holds that end there do so before those that begin.
  struct Happenings {
    std::vector<std::pair<Action, Tick>> holds;  ///< with the tick at which each ends
    std::vector<Action> releases;
    std::vector<EncodedCommand> commands;
  };

  Result<> check(const ScriptEntry& entry, const Node& node) const {
    if (!entry.tick || *entry.tick < 0) return node.error("an entry needs a `tick`, from 0 up.");
    if (entry.player < 0) return node.error("players are numbered from 0.");
    if (entry.until && (entry.hold.empty() || *entry.until <= *entry.tick)) {
      return node.error("`until` goes with `hold`, and must be later than `tick`.");
    }
    if (entry.hold.empty() && entry.release.empty() && entry.tap.empty() && entry.command.empty()) {
      return node.error("this entry does nothing. Add `hold`, `release`, `tap` or `command`.");
    }
    for (const auto* names : {&entry.hold, &entry.release, &entry.tap}) {
      for (const std::string& name : *names) {
        if (std::ranges::count(actions_, name) != 0) continue;
        return node.error(unknown_name("action", name, actions_), ErrorCode::not_found);
      }
    }
    return {};
  }

  Result<> add(Node& node) {
    if (node.kind != Node::Kind::map) return node.error("expected a map, such as {tick: 0, ...}.");
    std::optional<std::string> fields;
    for (Node& child : node.children) {
      if (child.key != "with") continue;
      fields = to_json(child);
      child = {Node::Kind::null, "", "with", {}, child.line, child.column};
    }
    ScriptEntry entry;
    ORRERY_TRY(read_value(node, ValueRef::of(entry)));
    ORRERY_TRY(check(entry, node));
    if (entry.with || (fields && entry.command.empty())) {
      return node.error("`with`, in lower case, gives the fields of a `command`.");
    }

    const auto tick = static_cast<Tick>(*entry.tick);
    const Tick until = entry.until ? *entry.until : std::numeric_limits<Tick>::max();
    Happenings& now = by_tick_[tick];
    for (const auto& name : entry.hold) now.holds.push_back({{name, entry.player}, until});
    for (const auto& name : entry.tap) now.holds.push_back({{name, entry.player}, tick + 1});
    for (const auto& name : entry.release) now.releases.emplace_back(name, entry.player);
    if (!entry.command.empty()) {
      now.commands.push_back({entry.command, fields.value_or("null"), entry.player});
      script_.commands_.push_back({tick, now.commands.back(), {file_, node.line, node.column}});
    }
    by_tick_.try_emplace(tick + 1);
    if (entry.until) by_tick_.try_emplace(until);
    script_.end_ = std::max(script_.end_, entry.until ? until : tick + 1);
    return {};
  }

  std::vector<InputChange> changes() {
    std::vector<InputChange> all;
    std::map<Action, Tick> held;
    for (auto& [tick, now] : by_tick_) {
      std::erase_if(held, [at = tick](const auto& hold) { return hold.second <= at; });
      for (const Action& action : now.releases) held.erase(action);
      for (const auto& [action, until] : now.holds) held[action] = std::max(held[action], until);
      Input input{{}, std::move(now.commands)};
      for (const auto& [action, until] : held) {
        const bool begins =
            std::ranges::count(now.holds, action, &std::pair<Action, Tick>::first) > 0;
        input.held.push_back({action.first, action.second, begins});
      }
      all.push_back({tick, std::move(input)});
    }
    return all;
  }

  std::string file_;
  std::span<const std::string> actions_;
  std::map<Tick, Happenings> by_tick_;
  Script script_;
};

Result<Script> Script::load(const std::filesystem::path& path,
                            std::span<const std::string> actions) {
  ORRERY_TRY_ASSIGN(const std::string text, read_file(path, most_yaml_bytes));
  return in_file(path.string(), ScriptReader(path.string(), actions).read(text));
}

Result<> Script::check_commands(Tick first, Tick last,
                                FunctionRef<Result<>(const EncodedCommand&)> check) const {
  auto given = std::ranges::lower_bound(commands_, first, {}, &Given::tick);
  for (; given != commands_.end() && given->tick <= last; ++given) {
    if (const Result<> fits = check(given->command); !fits) {
      return Error{fits.error().code, fits.error().message, given->place};
    }
  }
  return {};
}

}  // namespace orrery
