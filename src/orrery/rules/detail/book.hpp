// A stage's rule book: what its `rules` section defined, and what its systems offer to that. It
// holds no state of the simulation.
#pragma once

#include <mutex>
#include <set>

#include <orrery/ecs/schedule.hpp>
#include <orrery/rules/commands.hpp>
#include <orrery/rules/detail/effect_store.hpp>
#include <orrery/rules/roles.hpp>
#include <orrery/rules/trace.hpp>

namespace orrery::detail::rules {

class Book {
 public:
  /// All three must outlive it.
  Book(World& of, Mistakes& found, CommandTypes& taken);

  /// Ends the `rules` section.
  void close() { closed_ = true; }
  /// False, and a mistake, after that.
  bool accepts(const SourceName& definition);
  /// After the plugins' systems and the stage's: adds the book's own.
  void schedule(Schedule& schedule, bool has_rules, bool has_kinds);
  /// Once all systems are there: checks that each sentence can be served. `scratch` is an empty
  /// schedule with the same services.
  void check(Schedule& schedule, Schedule& scratch);
  /// Before the `spawn` section, and after a load.
  void add_hosts();
  /// After those: gives out the roles that are new, and notes the names in use.
  Result<> begin(Schedule& once, bool resumed);

  [[nodiscard]] bool has_rules() const { return has_rules_; }
  /// At least 1. A mistake unless the span is more than nothing.
  Tick ticks_in(const TimeSpan& span, const SourceName& word, std::string_view what);

  /// Until `end_trace`, what happens to the trace's entity is added to it.
  void begin_trace(RuleTrace& trace);
  void end_trace();
  [[nodiscard]] bool is_tracing() const { return trace_ != nullptr; }
  [[nodiscard]] bool traces(Entity entity) const {
    return trace_ != nullptr && trace_->entity == entity;
  }
  void note(const SystemRun& run, RuleTrace::Line line);

  struct OwnedRule {
    SourceName role;
    RuleText text;
  };
  template <class Text>
  struct Definition {
    SourceName name;
    Text text;
  };

  World& world;
  Mistakes& mistakes;
  CommandTypes& command_types;
  const std::uint32_t rate;
  Knobs knobs;
  EffectStore effects;
  Belongings no_belongings;
  const Access no_access{no_belongings};
  bool looks_ahead = false;  ///< a command is checked before its tick, so any name may be there

  std::vector<OwnedRule> rules;
  std::vector<Definition<PlanText>> plans;
  std::vector<Definition<StepText>> commands;
  std::vector<Definition<SubjectText>> castings;  ///< under the name of the role
  std::vector<std::string> sets;                  ///< that its systems are in

  // What systems and sentences have said as they were bound, by the names of types.
  struct Offer {
    const Type* events = nullptr;
    bool heeded = true;
  };
  std::map<std::string, Offer> moments;
  std::set<std::string> facts;
  std::set<std::string> sent;  ///< messages
  std::map<std::string, System (*)()> deliveries;
  std::vector<std::function<void()>> last_checks;

 private:
  bool closed_ = false;
  bool has_rules_ = false;
  RuleTrace* trace_ = nullptr;
  Roles traced_roles_;
  std::mutex trace_mutex_;
  std::multimap<std::uint32_t, RuleTrace::Line> noted_;  ///< by the place of the system
};

/// Null in a schedule that is not a stage's.
Book* book_of(const Access& access);

/// Spawns the entities of the world and of the plugins that have none.
void add_missing_hosts(Storage& storage, const Mistakes& mistakes);

}  // namespace orrery::detail::rules
