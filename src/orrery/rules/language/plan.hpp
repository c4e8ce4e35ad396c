// Plans: behaviour over time. A plan is a loop, or a sequence or a choice of plans. When the whole
// has ended, it begins again as soon as it can.
#pragma once

#include <orrery/rules/language/step.hpp>

namespace orrery::language {

class [[nodiscard]] Plan {
  using Text = detail::rules::PlanText;

 public:
  explicit Plan(Text text) : text_(std::move(text)) {}

  /// It may begin only then.
  Plan when(const Condition& condition) const;
  /// Done as it begins. Its holds last until it ends.
  template <class... Steps>
  Plan then(const Steps&... steps) const {
    return with(&Text::then, in_order(steps...));
  }
  /// It ends then, from the tick after it began. Said twice, either will do.
  Plan until(const Condition& condition) const;
  Plan timeout(Interval time) const;
  /// For this long after it has ended, it cannot begin.
  Plan cooldown(Interval time) const;
  template <class... Steps>
  Plan on_timeout(const Steps&... steps) const {
    return with(&Text::on_timeout, in_order(steps...));
  }
  /// Done however it ends, an interruption too.
  template <class... Steps>
  Plan finally(const Steps&... steps) const {
    return with(&Text::finally, in_order(steps...));
  }
  /// For a sequence: after an interruption it begins with the part that it was at.
  Plan resuming() const;
  /// For a sequence or a choice, which otherwise goes by its first loop in traces and saves.
  Plan called(SourceName name) const;

  [[nodiscard]] const Text& text() const { return text_; }

 private:
  Plan with(detail::rules::StepText Text::* part, const Step& steps) const;

  Text text_;
};

/// With neither `until` nor `timeout`, it lasts while its `when` holds, or with none for one tick.
Plan loop(SourceName name);

}  // namespace orrery::language

namespace orrery::detail::rules {
language::Plan join_plans(PlanText::Kind kind, std::initializer_list<language::Plan> parts);
}

namespace orrery::language {

/// One after another. It can begin when its first part can, and waits for each later one.
template <class... Plans>
Plan sequence(const Plan& first, const Plans&... rest) {
  return detail::rules::join_plans(detail::rules::PlanText::Kind::sequence, {first, rest...});
}

/// The first that can begin. An earlier one interrupts it as soon as that can begin.
template <class... Plans>
Plan choice(const Plan& first, const Plans&... rest) {
  return detail::rules::join_plans(detail::rules::PlanText::Kind::choice, {first, rest...});
}

}  // namespace orrery::language
