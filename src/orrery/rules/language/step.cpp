#include <orrery/rules/language/step.hpp>

#include <orrery/rules/language/subject.hpp>

namespace orrery::detail::rules {

language::Step join_steps(StepText::Kind kind, std::initializer_list<language::Step> steps) {
  StepText text{kind};
  for (const language::Step& step : steps) text.parts.push_back(step.text());
  return language::Step(std::move(text));
}

}  // namespace orrery::detail::rules

namespace orrery::language {

using detail::rules::ConditionText;
using detail::rules::StepText;
using detail::rules::SubjectText;

namespace {

Unaimed affecting(EffectVerb verb, SourceName effect) {
  std::string text = fmt::format(
      "{} \"{}\"", type_of<EffectVerb>().enumerators[static_cast<std::size_t>(verb)].name,
      effect.text);
  return Unaimed({StepText::Kind::effect, std::move(text), {}, std::move(effect), verb});
}

CommandTarget target_of(const SubjectText& subject) {
  using Kind = SubjectText::Kind;
  CommandTarget target{.world = subject.kind == Kind::world};
  if (subject.kind == Kind::found) target.entities = subject.entities;
  if (subject.kind == Kind::name) target.name = subject.word.text;
  if (subject.kind == Kind::group) target.group = subject.word.text;
  if (subject.kind == Kind::plugin) target.plugin = subject.word.text;
  if (subject.kind == Kind::role) target.role = subject.word.text;
  if (subject.kind <= Kind::it || subject.where || subject.kind == Kind::side || subject.bind ||
      subject.roles.size() > (target.role.empty() ? 1U : 0U)) {
    stop(
        "a command from a key or a bot cannot be aimed at {}. Aim it at a name, a group, the "
        "world, "
        "a plugin or entities, with at most one role; or define it with rules.command.",
        subject.text());
  }
  if (!subject.roles.empty()) target.role = subject.roles[0].text;
  return target;
}

}  // namespace

Step Step::when(const Condition& condition) const {
  Step next = *this;
  next.text_.when = joined(ConditionText::Kind::all, text_.when, condition.text());
  return next;
}

Step Step::lasting(Interval time) const {
  Step next = *this;
  next.text_.lasting = time.span();
  return next;
}

Step Step::strength(float amount) const {
  Step next = *this;
  next.text_.strength = amount;
  return next;
}

Step Step::by(const Subject& trigger) const {
  Step next = *this;
  next.text_.triggers.push_back(trigger.text());
  return next;
}

Step Unaimed::on(const Subject& subject) const {
  StepText text = text_;
  const bool sent = text.kind == StepText::Kind::message;
  text.text += fmt::format(" {} {}",
                           sent                            ? "to"
                           : text.verb == EffectVerb::take ? "from"
                                                           : "on",
                           subject.text().text());
  text.subject = subject.text();
  return Step(std::move(text));
}

Unaimed put(SourceName effect) { return affecting(EffectVerb::put, std::move(effect)); }
Unaimed take(SourceName effect) { return affecting(EffectVerb::take, std::move(effect)); }
Unaimed toggle(SourceName effect) { return affecting(EffectVerb::toggle, std::move(effect)); }
Unaimed hold(SourceName effect) { return affecting(EffectVerb::hold, std::move(effect)); }

Step give(SourceName command) {
  std::string text = fmt::format("give \"{}\"", command.text);
  return Step({StepText::Kind::give, std::move(text), {}, std::move(command)});
}

EncodedCommand command(const Step& step, int player) {
  const StepText& text = step.text();
  const bool plain = text.when.text.empty() && text.triggers.empty() &&
                     (!text.lasting || text.lasting->ticks == 0);
  if (plain && text.kind == StepText::Kind::give) {
    return orrery::command(NamedCommand{text.word.text}, player);
  }
  if (plain && text.kind == StepText::Kind::trigger) {
    return orrery::command(Triggering{target_of(text.subject)}, player);
  }
  if (!plain || text.kind != StepText::Kind::effect) {
    stop(
        "{}:{}: the step `{}` is not a plain value, so it cannot come from a key or a bot. Define "
        "it with "
        "rules.command(\"name\", ...), and use command(give(\"name\")).",
        text.word.place.file, text.word.place.line, text.text);
  }
  ChangeEffect affect{
      text.verb, text.word.text, target_of(text.subject), {}, text.strength.value_or(1)};
  if (text.lasting) affect.lasting = text.lasting->duration;
  return orrery::command(affect, player);
}

}  // namespace orrery::language
