// A system written as functions of one entity.
#pragma once

#include <orrery/ecs/detail/entity_function.hpp>

namespace orrery {

///     SystemOver<Fuse, const Position>("fuses")
///         .arrival([](Fuse& fuse, Time time) { fuse.lit = time.tick; })
///         .each([](Entity bomb, const Fuse& fuse, Time time, Changes changes) { ... })
///         .departure([](const Position& at, Spawner spawner) { spawner.spawn(Smoke{}, at); })
///
/// Each part may be left out, and may return a Result<>. `each` and the hooks take any of the
/// Entity, the terms' components and system parameters, in any order.
///
/// Hooks run one at a time, whichever sets are running: at the start of a tick, and whenever
/// deferred changes have applied. docs/hooks.md gives their order.
template <class... Terms>
class SystemOver : public System {
 public:
  /// The World keeps who has arrived under this name, so renaming the system starts it afresh.
  explicit SystemOver(std::string name)
      : System(std::move(name), detail::PatternOf<Terms...>::pattern) {}

  /// An ordinary system function, called before the entities even if there are none.
  template <class Function>
  [[nodiscard]] SystemOver pre(Function function) const {
    return with(&Definition::pre, binder(std::move(function)));
  }

  template <class Function>
  [[nodiscard]] SystemOver each(Function function) const {
    return with(&Definition::each, [kept = std::move(function)](Access& access) {
      return Caller<Function, detail::Occasion::each>::bind_each(kept, access);
    });
  }

  /// Likewise, after them.
  template <class Function>
  [[nodiscard]] SystemOver post(Function function) const {
    return with(&Definition::post, binder(std::move(function)));
  }

  /// For an entity that has started to match, or has been triggered.
  template <class Function>
  [[nodiscard]] SystemOver arrival(Function function) const {
    return with(&Definition::arrival, [kept = std::move(function)](Access& access) {
      return Caller<Function, detail::Occasion::arrival>::bind_hook(kept, access);
    });
  }

  /// For one that has stopped matching, and may be dead. Each component has its latest value.
  template <class Function>
  [[nodiscard]] SystemOver departure(Function function) const {
    return with(&Definition::departure, [kept = std::move(function)](Access& access) {
      return Caller<Function, detail::Occasion::departure>::bind_hook(kept, access);
    });
  }

  // These two are System's, and keep this type so that the chain can go on.
  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method)
  [[nodiscard]] SystemOver in_set(std::string set) const {
    return {std::in_place, System::in_set(std::move(set))};
  }
  template <class Event>
  [[nodiscard]] SystemOver on() const {
    return {std::in_place, System::on<Event>()};
  }

 private:
  using Definition = detail::SystemDefinition;
  template <class Function, detail::Occasion occasion>
  using Caller = detail::EntityFunction<detail::ShapeOf<Function>, occasion, Terms...>;

  SystemOver(std::in_place_t /*tag*/, System same) : System(std::move(same)) {}

  template <class Part, class Bind>
  SystemOver with(Part Definition::* part, Bind bind) const {
    SystemOver next = *this;
    if (next.definition_.*part) {
      stop("the system {} is given the same part twice. Join the two functions.", definition_.name);
    }
    next.definition_.*part = std::move(bind);
    return next;
  }
};

}  // namespace orrery
