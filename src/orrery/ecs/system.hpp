// A system: a plain function or lambda whose parameters say what it reads and writes.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include <orrery/core/result.hpp>
#include <orrery/ecs/access.hpp>
#include <orrery/ecs/events.hpp>

namespace orrery {

/// The Source of a parameter type; see access.hpp. Specialise it for a type that cannot have one
/// nested in it.
template <class Parameter>
struct SourceOf {
  static_assert(
      requires { typename Parameter::Source; },
      "This is not a system parameter. A system takes Query<...>, Lookup<T>, "
      "Resource<T>, Spawner, Changes, Emit<T>, Events<T>, On<T>, Directory, Cache<T>, Service<T>, "
      "World&, "
      "or a type that the engine or a plugin offers, such as Time or Actions.");
  using Source = typename Parameter::Source;
};

/// A system that takes the whole World runs alone. Changes deferred so far apply before it.
template <>
struct SourceOf<World> {
  struct Source {
    explicit Source(Access& access) { access.claim_everything(); }
    static World& make(const SystemRun& run) { return run.world; }
  };
};

namespace detail {

/// The entities that a hook is called for.
struct Subjects {
  std::span<const Entity> entities;
  /// A trigger's value or a last one, for the entity at that index. Null for the entity's own.
  FunctionRef<std::byte*(const Type&, std::size_t)> stand_in;
};

using RunSystem = std::function<Result<>(const SystemRun&)>;
using RunHook = std::function<Result<>(const SystemRun&, const Subjects&)>;

struct SystemDefinition {
  // Not inline, which keeps a game's build short.
  explicit SystemDefinition(std::string called = {}, const Pattern* hooked = nullptr);
  SystemDefinition(const SystemDefinition&);
  SystemDefinition(SystemDefinition&&) noexcept;
  SystemDefinition& operator=(const SystemDefinition&);
  SystemDefinition& operator=(SystemDefinition&&) noexcept;
  ~SystemDefinition();

  std::string name;
  const Pattern* pattern;      ///< of the entities that its hooks are for
  std::uintptr_t address = 0;  ///< of a plain function, whose name messages then use
  std::vector<std::string> sets;
  std::vector<void (*)(Access&)> awaits;
  std::function<RunSystem(Access&)> pre;
  std::function<RunSystem(Access&)> each;
  std::function<RunSystem(Access&)> post;
  std::function<RunHook(Access&)> arrival;
  std::function<RunHook(Access&)> departure;
};

template <class Return, class... Parameters>
struct SystemShape {
  static_assert(std::is_void_v<Return> || std::is_same_v<Return, Result<>>,
                "A system returns void, or Result<> if it can fail.");

  template <class Function>
  static RunSystem bind(Function function, [[maybe_unused]] Access& access) {
    using Sources = std::tuple<typename SourceOf<std::remove_cvref_t<Parameters>>::Source...>;
    Sources sources{typename SourceOf<std::remove_cvref_t<Parameters>>::Source(access)...};
    return [function, sources](const SystemRun& run) mutable {
      return std::apply([&](auto&... source) { return call(function, source.make(run)...); },
                        sources);
    };
  }

  template <class Function, class... Made>
  static Result<> call(const Function& function, Made&&... made) {
    if constexpr (std::is_void_v<Return>) {
      function(made...);
      return {};
    } else {
      return function(made...);
    }
  }
};

template <class Return, class... Parameters>
SystemShape<Return, Parameters...> shape_of(Return (*)(Parameters...));
template <class Return, class Lambda, class... Parameters>
SystemShape<Return, Parameters...> shape_of(Return (Lambda::*)(Parameters...) const);
template <class Lambda>
auto shape_of(const Lambda&) -> decltype(shape_of(&Lambda::operator()));

template <class Function>
auto checked_shape_of() {
  static_assert(
      requires(Function function) { shape_of(function); },
      "A system is a function, or a lambda with typed parameters (no auto) that is not "
      "mutable. State belongs in a Resource, where it can be rewound.");
  return decltype(shape_of(std::declval<const Function&>()))();
}
template <class Function>
using ShapeOf = decltype(checked_shape_of<Function>());

}  // namespace detail

/// A function made ready for a Schedule. Functions convert to it by themselves; write
/// `System("poison", poison)` to give one a name that saves know it by.
class System {
 public:
  template <class Function>
    requires(!std::is_base_of_v<System, Function>)
  System(Function function) : System("", std::move(function)) {}

  template <class Function>
  System(std::string name, Function function) : definition_{std::move(name)} {
    if constexpr (std::is_pointer_v<Function>)
      definition_.address = reinterpret_cast<std::uintptr_t>(function);
    definition_.each = binder(std::move(function));
  }

  /// The same system, in that set too. A set can be run on its own.
  [[nodiscard]] System in_set(std::string set) const {
    System next = *this;
    next.definition_.sets.push_back(std::move(set));
    return next;
  }

  /// The same system, as if it took On<Event>.
  template <class Event>
  [[nodiscard]] System on() const {
    System next = *this;
    next.definition_.awaits.push_back([](Access& access) { typename On<Event>::Source{access}; });
    return next;
  }

 protected:
  System(std::string name, const detail::Pattern& pattern)
      : definition_{std::move(name), &pattern} {}

  template <class Function>
  static auto binder(Function function) {
    return [kept = std::move(function)](Access& access) {
      return detail::ShapeOf<Function>::bind(kept, access);
    };
  }

  detail::SystemDefinition definition_;

  friend class Schedule;
};

}  // namespace orrery
