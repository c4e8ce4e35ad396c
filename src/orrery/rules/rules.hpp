// What a stage's `rules` section fills in. Its words are in the namespace orrery::language.
//
//     using namespace orrery::language;
//     rules.effect("haste", lasts(3s), alter([](Steering& s) { s.max_speed *= 2; }));
//     rules.role("hunter",
//     on<Meeting>("fed").when(other.plays("prey")).then(put("haste").on(self)));
#pragma once

#include <orrery/rules/facts.hpp>
#include <orrery/rules/language/effect.hpp>
#include <orrery/rules/language/plan.hpp>
#include <orrery/rules/language/rule.hpp>
#include <orrery/rules/language/subject.hpp>
#include <orrery/rules/plan_state.hpp>
#include <orrery/rules/roles.hpp>

namespace orrery {

class Rules {
 public:
  explicit Rules(detail::rules::Book& book) : book_(&book) {}
  Rules(const Rules&) = delete;
  Rules& operator=(const Rules&) = delete;

  class Role {
   public:
    /// Gives them the role as the stage starts. Others get it from their kind, or from `plays`.
    Role played_by(const language::Subject& subject) const;

   private:
    friend class Rules;
    Role(detail::rules::Book& book, SourceName name) : book_(&book), name_(std::move(name)) {}

    detail::rules::Book* book_;
    SourceName name_;
  };

  /// The rules of one moment are evaluated in the order in which they were defined.
  template <class... Sentences>
  Role role(const SourceName& name, const Sentences&... rules) {
    static_assert((std::is_same_v<Sentences, language::Rule> && ...),
                  "A role owns rules: on<Moment>(\"name\").when(...).then(...). An effect goes in "
                  "rules.effect, and a plan in rules.plan.");
    return role(name, std::vector<language::Rule>{rules...});
  }
  Role role(const SourceName& name, const std::vector<language::Rule>& rules);

  /// Overlapping effects alter a knob in the order in which they were defined.
  template <class... Traits>
  void effect(const SourceName& name, const Traits&... traits) {
    static_assert((std::is_same_v<Traits, language::EffectTrait> && ...),
                  "An effect takes lasts, stacks, followed_by and alter. A rule goes in "
                  "rules.role.");
    effect(name, std::vector<language::EffectTrait>{traits...});
  }
  void effect(const SourceName& name, const std::vector<language::EffectTrait>& traits);

  void plan(const SourceName& name, const language::Plan& plan);
  /// `command("open gates", put("open").on(group("gates")).by(named("plate")))`
  void command(const SourceName& name, const language::Step& step);

  /// Says that a name, a group or a side is no slip, though nobody has it as the stage starts.
  void expect(const language::Subject& subject);
  /// Puts the systems behind rules in a set too: see RunningSets.
  void run_in(std::string set);

  /// For reading the game's options.
  [[nodiscard]] const World& world() const;

 private:
  detail::rules::Book* book_;
};

}  // namespace orrery
