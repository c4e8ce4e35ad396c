// Commands: typed values that players, scripts and bots send into the simulation. A command is a
// plain struct. Taking `Commands<T>` in a system is all the registration it needs.
#pragma once

#include <map>
#include <set>

#include <orrery/codec/json.hpp>
#include <orrery/ecs/events.hpp>
#include <orrery/ecs/parameters.hpp>
#include <orrery/ecs/world.hpp>
#include <orrery/input/input.hpp>

namespace orrery {

/// A command as it arrives. It is an event, so a system may give one with Emit<Command<T>>.
template <class T>
struct Command {
  static_assert(detail::is_storable<T>());
  static_assert(
      !requires { requires T::local; },
      "A local command does not pass through the World. A system gives one with Cue<T>, and a "
      "scene takes one with `scenes.on_command`.");
  static std::string stored_name() { return "command " + type_of<T>().name; }

  T value;
  int player = 0;  ///< `no_player` for one that a rule or a plan gives
};

inline constexpr int no_player = -1;

namespace detail {
/// A game's own commands are, and the engine's are not, unless the type says otherwise with
/// `static constexpr bool for_players`.
template <class T>
bool is_for_players() {
  if constexpr (requires { T::for_players; })
    return T::for_players;
  else
    return !type_of<T>().name.starts_with("orrery.");
}
}  // namespace detail

/// Encodes a command for an Input or a Binding.
template <class T>
EncodedCommand command(const T& value, int player = 0) {
  static_assert(detail::is_storable<T>());
  constexpr bool local = requires { requires T::local; };
  return {std::string(local ? local_prefix : "") + type_of<T>().name, to_json(ValueView::of(value)),
          player};
}

/// The commands that a stage's systems take.
class CommandTypes {
 public:
  /// Of the entities that the earlier commands of a tick will spawn.
  using GivenNames = std::set<std::string>;
  /// For a command that needs more than `check_with`. An error may be at a node of the fields.
  struct Vetting {
    /// Optional. It may change the fields before they are read.
    std::function<Result<>(Node& fields)> prepare;
    /// `fields` is null for a rule's constant. It adds the names that the command gives.
    std::function<Result<>(ValueView value, const Node* fields, GivenNames& given)> check;
  };

  template <class T>
  void add() {
    add(type_of<T>(), detail::is_for_players<T>(), [](World& world, ValueView value, int player) {
      world.emit(Command<T>{*value.as<T>(), player});
    });
  }

  /// For what arrives as a command, and is read as a plain event that has a `player`.
  template <class Event>
  void add_event() {
    add(type_of<Event>(), true, [](World& world, ValueView value, int player) {
      Event event = *value.as<Event>();
      event.player = player;
      world.emit(event);
    });
  }

  /// A T that fails the check is refused as if its fields did not fit. A rule that gives such a
  /// constant keeps its stage from starting. A script's error points at the first "value" or `key`
  /// that the message quotes.
  template <class T>
  void check_with(std::function<Result<>(const T&)> check) {
    vet_with(type_of<T>(),
             {.check = [kept = std::move(check)](ValueView value, const Node*, GivenNames&) {
               return kept(*value.as<T>());
             }});
  }
  void vet_with(const Type& type, Vetting vetting);

  /// How an Entity field that holds a name is read.
  void find_names_with(std::function<Result<Entity>(const std::string&)> find) {
    find_ = std::move(find);
  }

  [[nodiscard]] bool takes(const Type& type) const { return by_name_.contains(type.name); }
  /// Fails for an unknown name. It gives null for a known one that nobody has now.
  [[nodiscard]] Result<Entity> find(const std::string& name) const;
  /// For a rule's constant.
  [[nodiscard]] Result<> check(ValueView value) const;
  /// As `decode`, for a command that follows those which this was given since the last `deliver`.
  [[nodiscard]] Result<> check_next(const EncodedCommand& encoded) const;
  /// In order of name.
  [[nodiscard]] std::vector<const Type*> types() const;
  /// Fails if no system takes the command or its fields do not fit.
  [[nodiscard]] Result<Value> decode(const EncodedCommand& encoded) const;
  /// The same, after commands of its tick that have given those names.
  Result<Value> decode(const EncodedCommand& encoded, GivenNames& given) const;
  /// Whether a player who is not trusted may give one of a type that it takes.
  [[nodiscard]] bool is_for_players(const Type& type) const {
    return by_name_.at(type.name).for_players;
  }
  /// All of them, or on failure none.
  Result<> deliver(std::span<const EncodedCommand> commands, World& world) const;

 private:
  using Deliver = void (*)(World& world, ValueView value, int player);
  struct Entry {
    const Type* type;
    bool for_players;
    Deliver deliver;
  };
  void add(const Type& type, bool for_players, Deliver delivery);
  Result<> read(const std::string& json, ValueRef value, GivenNames& given) const;

  std::map<std::string, Entry> by_name_;
  std::map<std::string, Vetting> vettings_;
  // These two decide only what is told early. `deliver` does not read them.
  mutable GivenNames given_by_constants_;
  mutable GivenNames given_since_delivery_;
  std::function<Result<Entity>(const std::string&)> find_;
};

/// A system parameter: this tick's commands of one type, in order.
/// `for (const auto& [order, player] : orders)`
template <class T>
class Commands : public std::span<const Command<T>> {
 public:
  explicit Commands(Events<Command<T>> events) : std::span<const Command<T>>(events) {}

  class Source {
   public:
    explicit Source(Access& access) : events_(access) { access.service<CommandTypes>().add<T>(); }
    Commands make(const SystemRun& run) { return Commands(events_.make(run)); }

   private:
    typename Events<Command<T>>::Source events_;
  };
};

}  // namespace orrery
