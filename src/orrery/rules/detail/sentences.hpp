// Sentences as data: what the words of the language build, and the rule book binds.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include <orrery/rules/effects.hpp>
#include <orrery/rules/mistakes.hpp>
#include <orrery/rules/moments.hpp>
#include <orrery/rules/plan_state.hpp>
#include <orrery/rules/ready_commands.hpp>

namespace orrery::detail::rules {

class Book;
class Wiring;

/// A type's name as messages give it.
std::string spoken(std::string_view stored_name);

/// One evaluation of a rule, a plan or a named command.
struct Case {
  Case(const SystemRun& of, Book& in);

  /// Sets `self`. False if it is dead.
  bool take_up(Entity entity);

  template <class T>
  [[nodiscard]] const T* component(Entity entity) const {
    if (entity != self || table == nullptr) return run.storage.get<T>(entity);
    const Column* column = table->readable<T>();
    if (column == nullptr) return nullptr;
    if constexpr (std::is_empty_v<T>) return &tag_instance<T>;
    return &column->read<T>(row);
  }
  /// For the world and the plugins, a resource serves too.
  template <class T>
  [[nodiscard]] const T* value(Entity entity) const {
    if constexpr (std::is_same_v<T, Effects>) return effects_of(entity);
    const T* own = component<T>(entity);
    return own != nullptr || !is_host(entity) ? own : run.storage.resources.find_effective<T>();
  }
  [[nodiscard]] bool is_host(Entity entity) const;
  [[nodiscard]] const Effects* effects_of(Entity entity) const;

  const SystemRun& run;
  /// The same with no access, so that what the system writes is read as anyone else would read it.
  const SystemRun reading;
  Book& book;
  Time time;
  std::uint64_t luck;  ///< from the seed and the tick
  Entity self;
  const Table* table = nullptr;  ///< where `self` is
  std::uint32_t row = 0;
  Entity other;
  Entity it;  ///< the one that a `where` is asked about
  const std::byte* moment = nullptr;
  Tick next_chance = 1;                      ///< ticks until a hold can be renewed
  std::vector<PlanHold>* holds = nullptr;    ///< for a plan: those that the steps began
  std::vector<std::string>* done = nullptr;  ///< for a trace: the steps that applied
};

/// Where a sentence is being bound.
struct Binder {
  void mistake(const std::string& message) const;
  /// As a component, and as a resource.
  void reads(const Type& type) const;
  /// A mistake if the claims from `first` on write anything.
  void forbid_writes(std::size_t first) const;
  /// `constant` is the command itself, if it is known now.
  void gives(const Type& command, std::optional<Value> constant) const;
  void asks_for_fact(const Type& fact) const;
  void waits_for(const Type& message) const;

  Access& access;
  Book& book;
  const SourceName& word;  ///< the name of what it belongs to
  std::string owner;       ///< such as `the rule "caught" of the role "hunter"`
  MomentType moment;
  bool has_self = true;
  bool has_it = false;
  Wiring* wiring = nullptr;  ///< within a named command
  std::uint64_t salt = 0;    ///< it moves on with each chance
  int moment_reads = 0;
};

/// Some rows of one page of a table.
struct RowSet {
  /// `wanted` gets a row's place in the page.
  template <class Wanted>
  void keep(const Wanted& wanted) {
    std::size_t kept = 0;
    for (std::size_t i = 0, before = count; i < before; ++i) {
      const std::uint16_t place = places[i];
      places[kept] = place;
      kept += wanted(place) ? 1 : 0;
    }
    count = kept;
  }

  const Table* table = nullptr;
  std::uint32_t first = 0;           ///< the page's first row
  const Entity* entities = nullptr;  ///< the page's
  std::size_t count = 0;
  std::array<std::uint16_t, page_rows> places;
};

struct Probe {
  std::function<bool(const Case&, Entity)> holds;
  /// The same test of many at once, each as `self`.
  std::function<void(const Case&, RowSet&)> sift;
};
using Find = std::function<void(const Case&, std::vector<Entity>&)>;
/// False if it did not apply.
using Deed = std::function<bool(const Case&, Entity, Tick lasting)>;

struct TimeSpan {
  Duration duration{};
  std::int64_t ticks = 0;  ///< in place of the duration
};

struct ConditionText;

struct SubjectText {
  enum class Kind : std::uint8_t { self, other, it, world, plugin, name, group, side, role, found };

  Kind kind = Kind::self;
  SourceName word;
  std::vector<SourceName> roles;  ///< that narrow it
  std::shared_ptr<const ConditionText> where;
  bool all = false;  ///< a condition must hold of each, and not of any
  std::vector<Entity> entities;
  std::vector<SourceName> plugins;  ///< that it needs
  std::function<Find(Binder&)> bind;

  [[nodiscard]] std::string text() const;
};

/// Gives the subject's first entity, or null.
std::function<Entity(const Case&)> bind_first(const SubjectText& subject, Binder& binder);

struct ConditionText {
  enum class Kind : std::uint8_t { all, any, negation, bears, plays, side, among, chance, probe };

  Kind kind = Kind::all;
  std::string text;
  SubjectText subject;
  SourceName word;
  double number = 0;  ///< a probability, or the least size of a stack
  std::optional<SubjectText> object;
  std::function<Probe(Binder&)> bind;
  std::vector<ConditionText> parts;
};

/// With "and" or "or". An empty `one` stands for none.
ConditionText joined(ConditionText::Kind kind, const ConditionText& one,
                     const ConditionText& another);

struct StepText {
  enum class Kind : std::uint8_t { in_order, first_of, effect, deed, message, trigger, give };

  Kind kind = Kind::in_order;
  std::string text;
  SubjectText subject;
  SourceName word;
  EffectVerb verb = EffectVerb::put;
  std::optional<TimeSpan> lasting;
  std::optional<float> strength;
  std::function<Deed(Binder&)> bind;
  ConditionText when;
  std::vector<SubjectText> triggers;
  std::vector<StepText> parts;
};

struct RuleText {
  SourceName name;
  MomentType moment;
  TimeSpan time;  ///< of the clock's moments
  bool repeats = false;
  /// For a moment of one effect: the others are not its moment at all.
  std::function<bool(const std::byte*)> concerns;
  SourceName effect;
  std::string moment_text;
  const Type* message = nullptr;  ///< if the moment is its arrival
  void (*prepare)(Access&) = nullptr;
  ConditionText when;
  StepText then;
};

struct PlanText {
  enum class Kind : std::uint8_t { loop, sequence, choice };

  Kind kind = Kind::loop;
  SourceName name;
  bool is_named = true;  ///< or else it goes by its first part
  ConditionText when;
  ConditionText until;
  StepText then;
  StepText on_timeout;
  StepText finally;
  std::optional<TimeSpan> timeout;
  std::optional<TimeSpan> cooldown;
  bool resuming = false;
  std::vector<PlanText> parts;
};

struct Alteration {
  const Type* knob = nullptr;
  const Type* effective = nullptr;
  std::function<void(std::byte*, const RunningEffect&)> alter;
};

struct EffectText {
  std::optional<TimeSpan> lasts;
  bool stacks = false;
  std::optional<SourceName> successor;
  std::optional<Alteration> alteration;
};

}  // namespace orrery::detail::rules
