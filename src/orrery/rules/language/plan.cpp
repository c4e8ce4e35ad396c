#include <orrery/rules/language/plan.hpp>

namespace orrery::detail::rules {

language::Plan join_plans(PlanText::Kind kind, std::initializer_list<language::Plan> parts) {
  PlanText text{.kind = kind, .is_named = false};
  for (const language::Plan& part : parts) text.parts.push_back(part.text());
  const SourceName& first = text.parts.front().name;
  text.name = first;
  text.name.text = fmt::format(
      "{} from {}", kind == PlanText::Kind::sequence ? "sequence" : "choice", first.text);
  text.name.name = text.name.text;
  return language::Plan(std::move(text));
}

}  // namespace orrery::detail::rules

namespace orrery::language {

using detail::rules::ConditionText;
using detail::rules::StepText;

Plan Plan::when(const Condition& condition) const {
  Plan next = *this;
  next.text_.when = joined(ConditionText::Kind::all, text_.when, condition.text());
  return next;
}

Plan Plan::until(const Condition& condition) const {
  Plan next = *this;
  next.text_.until = joined(ConditionText::Kind::any, text_.until, condition.text());
  return next;
}

Plan Plan::with(StepText Text::* part, const Step& steps) const {
  Plan next = *this;
  for (const StepText& step : steps.text().parts) (next.text_.*part).parts.push_back(step);
  return next;
}

Plan Plan::timeout(Interval time) const {
  Plan next = *this;
  next.text_.timeout = time.span();
  return next;
}

Plan Plan::cooldown(Interval time) const {
  Plan next = *this;
  next.text_.cooldown = time.span();
  return next;
}

Plan Plan::resuming() const {
  Plan next = *this;
  next.text_.resuming = true;
  return next;
}

Plan Plan::called(SourceName name) const {
  Plan next = *this;
  next.text_.name = std::move(name);
  next.text_.is_named = true;
  return next;
}

Plan loop(SourceName name) { return Plan({.name = std::move(name)}); }

}  // namespace orrery::language
