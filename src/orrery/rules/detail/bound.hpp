// Sentences made ready for one system. Binding one claims what it touches, and reports its
// mistakes.
#pragma once

#include <orrery/rules/detail/book.hpp>
#include <orrery/rules/roles.hpp>

namespace orrery::detail::rules {

/// Chances are salted by `owner`.
Binder binder_for(Access& access, Book& book, const SourceName& word, std::string owner,
                  MomentType moment = {});

class Test;

class Finder {
  using Kind = SubjectText::Kind;

 public:
  Finder() = default;
  Finder(const SubjectText& text, Binder& binder);

  /// Visits the entities in order, until `visit` gives true.
  template <class Visit>
  bool any(const Case& now, const Visit& visit) const {
    if (is_self_) [[likely]]
      return now.self && visit(now.self);
    return any_found(now, visit);
  }
  [[nodiscard]] bool contains(const Case& now, Entity entity) const;
  [[nodiscard]] bool is_self() const { return is_self_; }

 private:
  bool any_found(const Case& now, FunctionRef<bool(Entity)> visit) const;
  [[nodiscard]] bool admits(const Case& now, Entity entity) const;

  Kind kind_ = Kind::self;
  bool is_self_ = true;
  Name name_;
  std::vector<Name> roles_;
  Find find_;
  std::shared_ptr<const ConditionText> where_text_;
  std::shared_ptr<const Test> where_;
};

/// Those that play a role, in the order of queries.
std::vector<Entity> players_of(const Storage& storage, Name role);

class Test {
  using Kind = ConditionText::Kind;

 public:
  /// It always holds.
  Test() = default;
  /// The text must outlive it.
  Test(const ConditionText& text, Binder& binder);

  [[nodiscard]] bool is_empty() const { return is_empty_; }
  [[nodiscard]] bool holds(const Case& now) const { return is_empty_ || evaluate(now); }
  /// The first clause that keeps it from holding.
  [[nodiscard]] std::string blame(const Case& now) const;
  /// Drops rows of which it is sure not to hold, whatever steps are taken first.
  void sift(const Case& now, RowSet& set) const;

 private:
  [[nodiscard]] bool evaluate(const Case& now) const;
  [[nodiscard]] bool evaluate_in_full(const Case& now) const;
  [[nodiscard]] bool holds_of(const Case& now, Entity entity) const;

  Kind kind_ = Kind::all;
  bool is_empty_ = true;
  bool of_self_ = false;
  const ConditionText* text_ = nullptr;
  Finder subject_;
  Finder object_;
  Name name_;
  std::uint64_t least_ = 0;  ///< the size of a stack, or the bound of a chance
  std::uint64_t salt_ = 0;
  bool steady_ = false;  ///< a probe of `self` that no step can change
  Probe probe_;
  std::vector<Test> parts_;
};

class Act {
  using Kind = StepText::Kind;

 public:
  /// It does nothing.
  Act() = default;
  /// The text must outlive it. `heads_command`: it may have triggers.
  Act(const StepText& text, Binder& binder, bool heads_command = false);

  /// False if it did not apply.
  bool apply(const Case& now) const;

 private:
  void bind_commands(Binder& binder);
  bool apply_to(const Case& now, Entity entity) const;

  Kind kind_ = Kind::in_order;
  const StepText* text_ = nullptr;
  Finder subject_;
  Test when_;
  const EffectKind* effect_ = nullptr;
  Tick lasting_ = 0;
  Deed deed_;
  const SourceName* owner_ = nullptr;
  std::vector<Act> parts_;
  const Wiring* wiring_ = nullptr;
  std::shared_ptr<Wiring> own_wiring_;  ///< unless it is within a named command
};

struct BoundRule {
  BoundRule(const Book::OwnedRule& rule, Access& access, Book& book);

  /// For an entity that plays its role.
  void evaluate(Case& now) const {
    if (now.book.traces(now.self)) [[unlikely]]
      return evaluate_traced(now);
    if (when.holds(now)) then.apply(now);
  }
  void evaluate_traced(Case& now) const;

  const Book::OwnedRule* definition;
  Name role;
  Test when;
  Act then;
};

/// What a trace says of the steps that `act` takes.
std::string apply_traced(const Act& act, Case& now);
std::string moment_text(const RuleText& rule);

}  // namespace orrery::detail::rules
