// Steps: what a rule, a plan or a named command does. For commands, see `Subject::does`.
#pragma once

#include <orrery/input/input.hpp>
#include <orrery/rules/language/condition.hpp>
#include <orrery/rules/language/interval.hpp>

namespace orrery::language {

class Subject;

class [[nodiscard]] Step {
 public:
  explicit Step(detail::rules::StepText text) : text_(std::move(text)) {}

  /// It applies only then.
  Step when(const Condition& condition) const;
  /// Of an effect that is put or toggled, in place of its own time; or of a message.
  Step lasting(Interval time) const;
  /// For the effect's alterations to read.
  Step strength(float amount) const;
  /// For `Rules::command`: the command is given when one of these entities triggers.
  Step by(const Subject& trigger) const;

  [[nodiscard]] const detail::rules::StepText& text() const { return text_; }

 private:
  detail::rules::StepText text_;
};

/// A step that still lacks its subject.
class [[nodiscard]] Unaimed {
 public:
  explicit Unaimed(detail::rules::StepText text) : text_(std::move(text)) {}

  // Three words for one thing.
  Step on(const Subject& subject) const;
  Step from(const Subject& subject) const { return on(subject); }
  Step to(const Subject& subject) const { return on(subject); }

 private:
  detail::rules::StepText text_;
};

Unaimed put(SourceName effect);
/// The whole stack. It applies only where the effect is borne.
Unaimed take(SourceName effect);
/// Takes what has been put, or else puts. It leaves a hold alone.
Unaimed toggle(SourceName effect);
/// The effect lasts for as long as the rule goes on firing, or the part of the plan goes on.
Unaimed hold(SourceName effect);

/// A command of `Rules::command`.
Step give(SourceName command);

}  // namespace orrery::language

namespace orrery::detail::rules {
language::Step join_steps(StepText::Kind kind, std::initializer_list<language::Step> steps);

template <class... Steps>
language::Step join_checked(StepText::Kind kind, const Steps&... steps) {
  static_assert((!std::is_same_v<Steps, language::Unaimed> && ...),
                "This step lacks its subject. Write put(\"effect\").on(self), or "
                "send(Message{}).to(other).");
  static_assert(
      ((std::is_same_v<Steps, language::Step> || std::is_same_v<Steps, language::Unaimed>) && ...),
      "This is not a step. To give a command, write self.does(Command{}).");
  return join_steps(kind, {steps...});
}
}  // namespace orrery::detail::rules

namespace orrery::language {

/// Each sees what the last did to effects.
template <class... Steps>
Step in_order(const Steps&... steps) {
  return detail::rules::join_checked(detail::rules::StepText::Kind::in_order, steps...);
}

/// Only the first that applies: its `when` holds, and it finds someone to act on.
template <class... Steps>
Step first_of(const Steps&... steps) {
  return detail::rules::join_checked(detail::rules::StepText::Kind::first_of, steps...);
}

/// For a key, a button or a bot: `command(toggle("open").on(group("gates")))`. It takes a step on
/// an effect, `give` or `triggers`, whose subject a CommandTarget can hold.
EncodedCommand command(const Step& step, int player = 0);

}  // namespace orrery::language
