#include <orrery/rules/language/rule.hpp>

namespace orrery::language {

using detail::rules::ConditionText;
using detail::rules::RuleText;
using detail::rules::StepText;

namespace {

Rule on_change(SourceName effect, SourceName name, std::string_view what,
               std::vector<EffectChanged::Change> changes) {
  RuleText text = on<EffectChanged>(std::move(name)).text();
  text.moment_text = fmt::format("the {} of \"{}\"", what, effect.text);
  text.concerns = [wanted = effect.name, kept = std::move(changes)](const std::byte* moment) {
    const auto& changed = detail::as<EffectChanged>(moment);
    return changed.effect == wanted && std::ranges::count(kept, changed.change) != 0;
  };
  text.effect = std::move(effect);
  return Rule(std::move(text));
}

std::string span_text(const detail::rules::TimeSpan& span) {
  if (span.ticks != 0) return fmt::format("{} ticks", span.ticks);
  return fmt::format("{} s", static_cast<double>(span.duration.count()) / 1e9);
}

}  // namespace

Rule Rule::when(const Condition& condition) const {
  Rule next = *this;
  next.text_.when = joined(ConditionText::Kind::all, text_.when, condition.text());
  return next;
}

Rule Rule::with(const Step& steps) const {
  Rule next = *this;
  for (const StepText& step : steps.text().parts) next.text_.then.parts.push_back(step);
  return next;
}

Rule every_tick(SourceName name) {
  return Rule({.name = std::move(name),
               .time = {.ticks = 1},
               .repeats = true,
               .moment_text = "every tick"});
}

Rule every(Interval period, SourceName name) {
  return Rule({.name = std::move(name),
               .time = period.span(),
               .repeats = true,
               .moment_text = fmt::format("every {}", span_text(period.span()))});
}

Rule at(Interval time, SourceName name) {
  return Rule({.name = std::move(name),
               .time = time.span(),
               .moment_text = fmt::format("the time {}", span_text(time.span()))});
}

Rule on_start_of(SourceName effect, SourceName name) {
  return on_change(std::move(effect), std::move(name), "start", {EffectChanged::Change::began});
}

Rule on_end_of(SourceName effect, SourceName name) {
  return on_change(std::move(effect), std::move(name), "end",
                   {EffectChanged::Change::expired, EffectChanged::Change::taken});
}

Rule on_expiry_of(SourceName effect, SourceName name) {
  return on_change(std::move(effect), std::move(name), "expiry", {EffectChanged::Change::expired});
}

}  // namespace orrery::language
