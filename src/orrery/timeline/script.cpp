#include <orrery/timeline/script.hpp>

#include <algorithm>
#include <limits>
#include <map>
#include <set>

#include <orrery/codec/json.hpp>
#include <orrery/codec/yaml.hpp>
#include <orrery/core/file.hpp>
#include <orrery/core/reflect.hpp>

namespace orrery {

namespace {

/// Each change of input lists all that is held, so a short script could fill the memory.
constexpr std::size_t most_holds = 4'000'000;

/// The node of each key of an entry, or null.
struct EntryNodes {
  const Node* tick;
  const Node* player;
  const Node* hold;
  const Node* until;
  const Node* release;
  const Node* tap;
  const Node* command;
  const Node* with;
  const Node* amount;
};

Result<EntryNodes> nodes_of(const Node& entry, std::vector<Error>& errors) {
  static const std::vector<std::string> keys{"tick", "player",  "hold", "until", "release",
                                             "tap",  "command", "with", "amount"};
  ORRERY_TRY_ASSIGN(const std::vector<const Node*> at, match_keys(entry, keys, "key", &errors));
  return EntryNodes{at[0], at[1], at[2], at[3], at[4], at[5], at[6], at[7], at[8]};
}

struct Entry {
  std::optional<std::int64_t> tick;
  int player = 0;
  std::vector<std::string> hold;
  std::optional<std::int64_t> until;
  std::vector<std::string> release;
  std::vector<std::string> tap;
  std::string command;
  Fields with{"null"};
  int amount = full_amount;
};

/// `json` is `original` written as JSON and parsed again, and `place` is in that JSON.
std::optional<Place> place_in(const Node& original, const Node& json, const Place& place) {
  const auto is = [&](const Error& at) {
    return at.place.line == place.line && at.place.column == place.column;
  };
  if (is(json.value_error(""))) return original.value_error("").place;
  if (is(json.error(""))) return original.error("").place;
  for (std::size_t i = 0; i < std::min(json.children.size(), original.children.size()); ++i) {
    if (auto found = place_in(original.children[i], json.children[i], place)) return found;
  }
  return std::nullopt;
}

}  // namespace

class ScriptReader {
 public:
  ScriptReader(std::string file, std::span<const std::string> actions)
      : file_(std::move(file)), actions_(actions) {}

  Result<Script> read(std::string_view text) {
    ORRERY_TRY_ASSIGN(const Node document, parse_yaml(text, &errors_));
    if (document.kind != Node::Kind::list && document.kind != Node::Kind::null) {
      return document.error("a script is a list of entries such as `- {tick: 30, tap: jump}`.");
    }
    for (const Node& node : document.children) {
      if (errors_.size() <= most_errors_told) note(add(node));
    }
    ORRERY_TRY(all_of_errors(file_, std::move(errors_)));
    for (const auto& [tick, now] : by_tick_) {
      script_.commands_.insert(script_.commands_.end(), now.commands.begin(), now.commands.end());
    }
    ORRERY_TRY_ASSIGN(std::vector<InputChange> all, changes());
    script_.input_ = InputLog::from(std::move(all), std::numeric_limits<Tick>::max()).value();
    return std::move(script_);
  }

 private:
  using Action = std::pair<std::string, int>;
  struct Hold {
    Tick until = 0;
    int amount = full_amount;
  };
  /// What happens at one tick. Holds that end there do so before those that begin.
  struct Happenings {
    std::vector<std::pair<Action, Hold>> holds;
    std::vector<Action> releases;
    std::vector<Script::Given> commands;
  };

  void note(const Result<>& result) {
    if (!result) errors_.push_back(result.error());
  }

  template <class T>
  void read_if_given(const Node* node, T& value) {
    if (node != nullptr) note(read_value(*node, ValueRef::of(value)));
  }

  /// As the game spells them.
  std::vector<std::string> actions_in(const Node* node) {
    std::vector<std::string> names;
    if (node == nullptr || node->kind == Node::Kind::null) return names;
    for (const Node& name :
         node->kind == Node::Kind::list ? std::span(node->children) : std::span(node, 1)) {
      const Result<std::size_t> index = match_value(name, actions_, "action");
      if (index) {
        names.push_back(actions_[*index]);
        continue;
      }
      Error& error = errors_.emplace_back(index.error());
      if (name.text.find(',') != std::string::npos) error.message += " Put several in brackets.";
      if (errors_.size() > most_errors_told) break;
    }
    return names;
  }

  Entry read_entry(const EntryNodes& at) {
    Entry entry;
    read_if_given(at.tick, entry.tick);
    read_if_given(at.player, entry.player);
    entry.hold = actions_in(at.hold);
    read_if_given(at.until, entry.until);
    entry.release = actions_in(at.release);
    entry.tap = actions_in(at.tap);
    read_if_given(at.command, entry.command);
    read_if_given(at.with, entry.with);
    read_if_given(at.amount, entry.amount);
    return entry;
  }

  static Result<> check(const Entry& entry, const EntryNodes& at, const Node& node) {
    if (!entry.tick || *entry.tick < 0) {
      return (at.tick != nullptr ? *at.tick : node)
          .value_error("an entry needs a `tick`, from 0 up.");
    }
    if (entry.player < 0) return at.player->value_error("players are numbered from 0.");
    if (at.until != nullptr && entry.hold.empty()) {
      return at.until->error("`until` ends a `hold`. Name an action to hold, or remove `until`.");
    }
    if (at.until != nullptr && (!entry.until || *entry.until <= *entry.tick)) {
      return at.until->value_error(
          fmt::format("`until` must be later than `tick`, {}.", *entry.tick));
    }
    if (at.amount != nullptr && entry.hold.empty() && entry.tap.empty()) {
      return at.amount->error("`amount` goes with a `hold` or a `tap`. Add one, or remove it.");
    }
    if (entry.amount < 1 || entry.amount > full_amount) {
      return at.amount->value_error("an `amount` is in hundredths: give 1 to 100.");
    }
    if (at.with != nullptr && entry.command.empty()) {
      return at.with->error("`with` gives the fields of a `command`. Add one, or remove it.");
    }
    if (entry.hold.empty() && entry.release.empty() && entry.tap.empty() && entry.command.empty()) {
      return node.error("this entry does nothing. Add `hold`, `release`, `tap` or `command`.");
    }
    return {};
  }

  Result<> add(const Node& node) {
    const std::size_t before = errors_.size();
    ORRERY_TRY_ASSIGN(const EntryNodes at, nodes_of(node, errors_));
    const Entry entry = read_entry(at);
    if (errors_.size() > before) return {};  // what `check` says would follow from those
    ORRERY_TRY(check(entry, at, node));

    const auto tick = static_cast<Tick>(*entry.tick);
    const Tick until = entry.until ? *entry.until : std::numeric_limits<Tick>::max();
    Happenings& now = by_tick_[tick];
    for (const auto& name : entry.hold) {
      now.holds.push_back({{name, entry.player}, {until, entry.amount}});
    }
    for (const auto& name : entry.tap) {
      now.holds.push_back({{name, entry.player}, {tick + 1, entry.amount}});
    }
    for (const auto& name : entry.release) now.releases.emplace_back(name, entry.player);
    if (!entry.command.empty()) {
      now.commands.push_back({tick,
                              {entry.command, entry.with.json, entry.player},
                              {file_, at.command->value_line, at.command->value_column},
                              at.with != nullptr ? std::make_shared<Node>(*at.with) : nullptr});
    }
    by_tick_.try_emplace(tick + 1);
    if (entry.until) by_tick_.try_emplace(until);
    script_.players_.insert(entry.player);
    script_.end_ = std::max(script_.end_, entry.until ? until : tick + 1);
    return {};
  }

  Result<std::vector<InputChange>> changes() {
    std::size_t listed = 0;
    std::vector<InputChange> all;
    std::map<Action, Hold> held;
    for (auto& [tick, now] : by_tick_) {
      std::erase_if(held, [at = tick](const auto& hold) { return hold.second.until <= at; });
      for (const Action& action : now.releases) held.erase(action);
      std::set<Action> begun;
      for (const auto& [action, hold] : now.holds) {
        const auto [running, is_new] = held.try_emplace(action, hold);
        // Moving a stick that is pushed already is no press.
        if (is_new || running->second.amount == hold.amount) begun.insert(action);
        running->second = {std::max(running->second.until, hold.until), hold.amount};
      }
      listed += held.size();
      if (listed > most_holds) {
        return Error{ErrorCode::too_large,
                     fmt::format("by tick {}, the actions held at each change of input add up to "
                                 "more than {}. Release some, or use fewer players.",
                                 tick, most_holds)};
      }
      Input input;
      for (Script::Given& given : now.commands) input.commands.push_back(std::move(given.command));
      for (const auto& [action, hold] : held) {
        input.held.push_back({action.first, action.second, begun.contains(action), hold.amount});
      }
      all.push_back({tick, std::move(input)});
    }
    return all;
  }

  std::string file_;
  std::span<const std::string> actions_;
  std::map<Tick, Happenings> by_tick_;
  std::vector<Error> errors_;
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
  std::vector<Error> errors;
  for (; given != commands_.end() && given->tick <= last && errors.size() <= most_errors_told;
       ++given) {
    const Result<> fits = check(given->command);
    if (fits) continue;
    std::optional<Place> field;
    if (const Result<Node> json = parse_json(given->command.json); json && given->fields) {
      field = place_in(*given->fields, *json, fits.error().place);
    }
    const Place& place = field ? *field : given->place;
    errors.push_back(
        {fits.error().code, fits.error().message, {given->place.file, place.line, place.column}});
  }
  return all_of_errors("", std::move(errors));
}

}  // namespace orrery
