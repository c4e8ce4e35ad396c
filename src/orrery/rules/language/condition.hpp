// Conditions. Most come from a Subject: `other.plays("prey")`.
#pragma once

#include <orrery/rules/detail/reader.hpp>

namespace orrery::language {

/// They combine with `&&`, `||` and `!`, or `and`, `or` and `not`.
class [[nodiscard]] Condition {
 public:
  explicit Condition(detail::rules::ConditionText text) : text_(std::move(text)) {}

  /// What traces call it.
  Condition called(std::string label) const;

  friend Condition operator&&(const Condition& one, const Condition& another);
  friend Condition operator||(const Condition& one, const Condition& another);
  friend Condition operator!(const Condition& opposite);

  [[nodiscard]] const detail::rules::ConditionText& text() const { return text_; }

 private:
  detail::rules::ConditionText text_;
};

/// True that share of the time. It follows from the seed, the tick, the entity, its counterpart and
/// the rule's name, so one chance tells nothing of another.
Condition chance(double probability);

/// A player's action: `pressed("use")`.
Condition pressed(SourceName action, int player = 0);
Condition held(SourceName action, int player = 0);

}  // namespace orrery::language

namespace orrery::detail::rules {
language::Condition probe(const SubjectText& subject, std::string text,
                          std::function<Probe(Binder&)> bind);
void require_moment(const Binder& binder, int reads_before, const std::vector<std::string>& reads);

template <class Predicate>
Probe bind_predicate(const Predicate& predicate, Binder& binder) {
  static_assert(std::is_same_v<typename ReaderOf<Predicate>::Result, bool>,
                "A condition's function returns bool.");
  const auto read = ReaderOf<Predicate>::bind(predicate, binder);
  return {[read](const Case& now, Entity entity) { return read(now, entity).value_or(false); },
          [read](const Case& now, RowSet& set) { read.sift(now, set); }};
}
}  // namespace orrery::detail::rules

namespace orrery::language {

/// `moment([](const Landed& landed) { return landed.speed > 20; })`. The function may read all that
/// one of `self.has` may.
template <class Predicate>
Condition moment(Predicate predicate, const SourceName& label = "") {
  using namespace detail::rules;
  const auto reads = ReaderOf<Predicate>::names();
  return probe({}, test_text(label, reads), [predicate, reads](Binder& binder) {
    const int before = binder.moment_reads;
    Probe bound = bind_predicate(predicate, binder);
    require_moment(binder, before, reads);
    return bound;
  });
}

}  // namespace orrery::language
