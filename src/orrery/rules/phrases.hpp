// For a plugin that takes conditions and steps from the game, and decides itself when to use them.
// Make each of these as a system is bound: what it touches becomes that system's access, and its
// mistakes keep the stage from starting. `name` says where it was defined.
#pragma once

#include <variant>

#include <orrery/rules/language/subject.hpp>

namespace orrery {

class BoundCondition {
 public:
  BoundCondition(Access& access, const SourceName& name, const language::Condition& condition);
  [[nodiscard]] bool holds(const SystemRun& run, language::Parties parties) const;

 private:
  struct Bound;
  std::shared_ptr<const Bound> bound_;
};

class BoundStep {
 public:
  BoundStep(Access& access, const SourceName& name, const language::Step& step);
  void apply(const SystemRun& run, language::Parties parties) const;

 private:
  struct Bound;
  std::shared_ptr<const Bound> bound_;
};

/// A whole number or a text that a function reads from a subject's first entity. The function takes
/// what one of `self.has` may.
class Reading {
 public:
  using Outcome = std::variant<std::int64_t, std::string>;

  template <class Function>
  Reading(const language::Subject& subject, Function function)
      : subject_(subject.text()), bind_([function](detail::rules::Binder& binder) -> Read {
          return detail::rules::ReaderOf<Function>::bind(function, binder);
        }) {
    static_assert(
        std::is_convertible_v<typename detail::rules::ReaderOf<Function>::Result, Outcome>,
        "This function must return a whole number or a std::string.");
  }

 private:
  friend class BoundReading;
  using Read = std::function<std::optional<Outcome>(const detail::rules::Case&, Entity)>;

  detail::rules::SubjectText subject_;
  std::function<Read(detail::rules::Binder&)> bind_;
};

class BoundReading {
 public:
  BoundReading(Access& access, const SourceName& name, const Reading& reading);
  /// Empty if there is no such entity, or it lacks a component.
  [[nodiscard]] std::optional<Reading::Outcome> read(const SystemRun& run,
                                                     language::Parties parties) const;

 private:
  struct Bound;
  std::shared_ptr<const Bound> bound_;
};

}  // namespace orrery
