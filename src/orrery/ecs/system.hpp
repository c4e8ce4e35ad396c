// A system: a plain function or lambda whose parameters say what it reads and writes.
#pragma once

#include <functional>
#include <string>
#include <tuple>

#include <orrery/core/result.hpp>
#include <orrery/ecs/access.hpp>

namespace orrery {

/// The Source of a parameter type; see access.hpp. Specialise it for a type that cannot have one
/// nested in it.
template <class Parameter>
struct SourceOf {
  static_assert(
      requires { typename Parameter::Source; },
      "This is not a system parameter. A system takes Query<...>, Lookup<T>, "
      "Resource<T>, Spawner, Changes, Emit<T>, Events<T>, Cache<T>, Service<T>, World&, "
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

using RunSystem = std::function<Result<>(const SystemRun&)>;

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

}  // namespace detail

/// A function made ready for a Schedule. Functions convert to it by themselves; write
/// `System("poison", poison)` to give one a name for traces and errors.
class System {
 public:
  template <class Function>
    requires(!std::is_base_of_v<System, Function>)
  System(Function function) : System("", std::move(function)) {}

  template <class Function>
  System(std::string name, Function function) : name_(std::move(name)) {
    static_assert(
        requires { detail::shape_of(function); },
        "A system is a function, or a lambda with typed parameters (no auto) that is not "
        "mutable. State belongs in a Resource, where it can be rewound.");
    bind_ = [kept = std::move(function)](Access& access) {
      return decltype(detail::shape_of(kept))::bind(kept, access);
    };
  }

 private:
  friend class Schedule;
  std::string name_;
  std::function<detail::RunSystem(Access&)> bind_;
};

}  // namespace orrery
