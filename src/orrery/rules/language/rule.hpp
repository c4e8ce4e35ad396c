// Rules: a name, a moment, a condition and steps. A role owns them.
#pragma once

#include <orrery/rules/language/step.hpp>
#include <orrery/rules/messages.hpp>

namespace orrery::language {

class [[nodiscard]] Rule {
 public:
  explicit Rule(detail::rules::RuleText text) : text_(std::move(text)) {}

  /// Said twice, both must hold.
  Rule when(const Condition& condition) const;
  template <class... Steps>
  Rule then(const Steps&... steps) const {
    return with(in_order(steps...));
  }

  [[nodiscard]] const detail::rules::RuleText& text() const { return text_; }

 private:
  Rule with(const Step& steps) const;

  detail::rules::RuleText text_;
};

/// A moment that a plugin or a system notices; or `Received<Message>`, or `EffectChanged`.
template <class Moment>
Rule on(SourceName name) {
  detail::rules::RuleText text{std::move(name), detail::rules::moment_type<Moment>()};
  if constexpr (requires(Moment one) {
                  requires std::is_same_v<Moment, Received<decltype(one.message)>>;
                }) {
    text.message = &type_of<decltype(Moment::message)>();
    text.prepare = [](Access& access) {
      detail::rules::carry_messages<decltype(Moment::message)>(access);
    };
  }
  return Rule(std::move(text));
}

// The clock's moments come as a tick begins, and count from the stage's entry.

Rule every_tick(SourceName name);
/// First after one period. A period that is no whole number of ticks does not drift.
Rule every(Interval period, SourceName name);
/// Once. The time may be 0s.
Rule at(Interval time, SourceName name);

// The counterpart of these three is who put the effect.

Rule on_start_of(SourceName effect, SourceName name);
/// It ran out or was taken.
Rule on_end_of(SourceName effect, SourceName name);
Rule on_expiry_of(SourceName effect, SourceName name);

}  // namespace orrery::language
