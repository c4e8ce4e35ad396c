// The words of the language only build sentences as data.
#include <fmt/format.h>

#include <cmath>

#include <orrery/contracts/side.hpp>
#include <orrery/input/actions.hpp>
#include <orrery/rules/detail/book.hpp>
#include <orrery/rules/rules.hpp>

namespace orrery::detail::rules {

std::string spoken(std::string_view stored_name) {
  constexpr std::string_view prefix = "orrery.";
  std::string name(stored_name);
  if (const std::size_t at = name.find(prefix); at != std::string::npos)
    name.erase(at, prefix.size());
  return name;
}

std::string SubjectText::text() const {
  constexpr std::array words{"self",  "other", "it",   "the world",  "the plugin",
                             "named", "group", "side", "players of", ""};
  std::string said = words[static_cast<std::size_t>(kind)];
  if (kind == Kind::found) said = word.text;
  if (kind > Kind::world && kind < Kind::found) said += fmt::format(" \"{}\"", word.text);
  for (const Word& role : roles) said += fmt::format(" playing \"{}\"", role.text);
  if (where) said += fmt::format(" where ({})", where->text);
  return all ? fmt::format("all of {}", said) : said;
}

std::string test_text(const Word& label, const std::vector<std::string>& reads) {
  if (!label.text.empty()) return label.text;
  std::vector<std::string> named = reads;
  std::erase(named, "");
  std::ranges::transform(named, named.begin(), spoken);
  return fmt::format("{} as tested at {}:{}",
                     named.empty() ? "values" : fmt::format("{}", fmt::join(named, " and ")),
                     label.place.file, label.place.line);
}

language::Condition probe(const SubjectText& subject, std::string text,
                          std::function<Probe(Binder&)> bind) {
  return language::Condition({.kind = ConditionText::Kind::probe,
                              .text = std::move(text),
                              .subject = subject,
                              .bind = std::move(bind)});
}

void require_moment(const Binder& binder, int reads_before, const std::vector<std::string>& reads) {
  if (binder.moment_reads != reads_before) return;
  binder.mistake(fmt::format(
      "tests a moment of the type {}, but {}. To test a component, write self.has(...).",
      spoken(fmt::format("{}", fmt::join(reads, " or "))),
      binder.moment.type != nullptr ? fmt::format("its own is {}", spoken(binder.moment.type->name))
                                    : "has no such moment"));
}

language::Step join_steps(StepText::Kind kind, std::initializer_list<language::Step> steps) {
  StepText text{kind};
  for (const language::Step& step : steps) text.parts.push_back(step.text());
  return language::Step(std::move(text));
}

language::Plan join_plans(PlanText::Kind kind, std::initializer_list<language::Plan> parts) {
  PlanText text{kind};
  for (const language::Plan& part : parts) text.parts.push_back(part.text());
  const Word& first = text.parts.front().name;
  text.name = first;
  text.name.text = fmt::format(
      "{} from {}", kind == PlanText::Kind::sequence ? "sequence" : "choice", first.text);
  text.name.name = text.name.text;
  return language::Plan(std::move(text));
}

}  // namespace orrery::detail::rules

namespace orrery::language {
namespace {

using detail::rules::Binder;
using detail::rules::ConditionText;
using detail::rules::RuleText;
using detail::rules::StepText;
using detail::rules::SubjectText;

std::string bracketed(const ConditionText& text, ConditionText::Kind within) {
  const bool joined = text.kind <= ConditionText::Kind::any && text.kind != within;
  return joined && text.word.text.empty() ? fmt::format("({})", text.text) : text.text;
}

/// An empty `one` stands for none.
ConditionText joined(ConditionText::Kind kind, const ConditionText& one,
                     const ConditionText& another) {
  if (one.text.empty()) return another;
  ConditionText both{
      kind, fmt::format("{} {} {}", bracketed(one, kind),
                        kind == ConditionText::Kind::all ? "and" : "or", bracketed(another, kind))};
  for (const ConditionText* part : {&one, &another}) {
    if (part->kind == kind && part->word.text.empty()) {
      both.parts.insert(both.parts.end(), part->parts.begin(), part->parts.end());
    } else {
      both.parts.push_back(*part);
    }
  }
  return both;
}

Condition naming(ConditionText::Kind kind, const SubjectText& subject, std::string_view verb,
                 Word word, double number = 0) {
  std::string text = fmt::format("{} {} \"{}\"", subject.text(), verb, word.text);
  if (number > 1) text += fmt::format(" {} times", number);
  return Condition({kind, std::move(text), subject, std::move(word), number});
}

Condition action_is(bool (Actions::*state)(std::string_view, int) const, std::string_view verb,
                    Word action, int player) {
  std::string text = fmt::format("\"{}\" is {}", action.text, verb);
  return detail::rules::probe(the_world.text(), std::move(text),
                              [state, kept = std::move(action), player](Binder& binder) {
                                binder.book.mistakes.mention(Noun::action, kept);
                                return detail::rules::bind_predicate(
                                    [state, name = kept.text, player](Actions actions) {
                                      return (actions.*state)(name, player);
                                    },
                                    binder);
                              });
}

Unaimed affecting(EffectVerb verb, Word effect) {
  std::string text = fmt::format(
      "{} \"{}\"", type_of<EffectVerb>().enumerators[static_cast<std::size_t>(verb)].name,
      effect.text);
  return Unaimed({StepText::Kind::effect, std::move(text), {}, std::move(effect), verb});
}

Rule on_change(Word effect, Word name, std::string_view what,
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

Duration Interval::of_seconds(double seconds) {
  constexpr double longest = 9e9;
  const double limited = seconds > longest ? longest : seconds >= 0 ? seconds : -1;
  return Duration(static_cast<Duration::rep>(std::floor(limited * 1e9 + 0.5)));
}

// Conditions.

Condition Condition::called(std::string label) const {
  ConditionText whole{.text = label, .word = std::move(label), .parts = {text_}};
  return Condition(std::move(whole));
}

Condition operator&&(const Condition& one, const Condition& another) {
  return Condition(joined(ConditionText::Kind::all, one.text_, another.text_));
}

Condition operator||(const Condition& one, const Condition& another) {
  return Condition(joined(ConditionText::Kind::any, one.text_, another.text_));
}

Condition operator!(const Condition& opposite) {
  return Condition({.kind = ConditionText::Kind::negation,
                    .text = fmt::format("not ({})", opposite.text_.text),
                    .parts = {opposite.text_}});
}

Condition chance(double probability) {
  return Condition({.kind = ConditionText::Kind::chance,
                    .text = fmt::format("a chance of {:g}", probability),
                    .number = probability});
}

Condition pressed(Word action, int player) {
  return action_is(&Actions::pressed, "pressed", std::move(action), player);
}

Condition held(Word action, int player) {
  return action_is(&Actions::held, "held", std::move(action), player);
}

// Subjects.

Subject Subject::playing(Word role) const {
  Subject next = *this;
  next.text_.roles.push_back(std::move(role));
  return next;
}

Subject Subject::where(const Condition& condition) const {
  Subject next = *this;
  next.text_.where = std::make_shared<const ConditionText>(joined(
      ConditionText::Kind::all, text_.where ? *text_.where : ConditionText{}, condition.text()));
  return next;
}

Condition Subject::about(const std::string& predicate,
                         std::function<detail::rules::Probe(Binder&)> bind) const {
  return detail::rules::probe(
      text_, fmt::format("{} {}", text_.text(), detail::rules::spoken(predicate)), std::move(bind));
}

Step Subject::deed(const std::string& predicate,
                   std::function<detail::rules::Deed(Binder&)> bind) const {
  return Step({.kind = StepText::Kind::deed,
               .text = fmt::format("{} {}", text_.text(), detail::rules::spoken(predicate)),
               .subject = text_,
               .bind = std::move(bind)});
}

Condition Subject::exists() const {
  return about("exists", [](Binder& binder) {
    return detail::rules::bind_predicate([] { return true; }, binder);
  });
}

Condition Subject::bears(Word effect, int stacked) const {
  return naming(ConditionText::Kind::bears, text_, "bears", std::move(effect), stacked);
}

Condition Subject::plays(Word role) const {
  return naming(ConditionText::Kind::plays, text_, "plays", std::move(role));
}

Condition Subject::is_on_side(Word side) const {
  return Condition(
      ConditionText{.kind = ConditionText::Kind::among,
                    .text = fmt::format("{} is on the side \"{}\"", text_.text(), side.text),
                    .subject = text_,
                    .object = SubjectText{SubjectText::Kind::side, side}});
}

Condition Subject::sides_with(const Subject& another) const {
  return Condition({.kind = ConditionText::Kind::side,
                    .text = fmt::format("{} sides with {}", text_.text(), another.text_.text()),
                    .subject = text_,
                    .object = another.text_});
}

Condition Subject::is(const Subject& another) const {
  return Condition({.kind = ConditionText::Kind::among,
                    .text = fmt::format("{} is {}", text_.text(), another.text_.text()),
                    .subject = text_,
                    .object = another.text_});
}

Step Subject::triggers() const {
  return Step({StepText::Kind::trigger, fmt::format("{} triggers", text_.text()), text_});
}

Subject plugin(Word name) { return Subject({SubjectText::Kind::plugin, std::move(name)}); }
Subject named(Word name) { return Subject({SubjectText::Kind::name, std::move(name)}); }
Subject group(Word name) { return Subject({SubjectText::Kind::group, std::move(name)}); }
Subject side(Word name) { return Subject({SubjectText::Kind::side, std::move(name)}); }
Subject players_of(Word role) { return Subject({SubjectText::Kind::role, std::move(role)}); }

Subject entities(std::vector<Entity> list) {
  return Subject(
      {.kind = SubjectText::Kind::found, .word = "the listed", .entities = std::move(list)});
}

Subject all_of(const Subject& subject) {
  SubjectText text = subject.text();
  text.all = true;
  return Subject(std::move(text));
}

// Steps.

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

Unaimed put(Word effect) { return affecting(EffectVerb::put, std::move(effect)); }
Unaimed take(Word effect) { return affecting(EffectVerb::take, std::move(effect)); }
Unaimed toggle(Word effect) { return affecting(EffectVerb::toggle, std::move(effect)); }
Unaimed hold(Word effect) { return affecting(EffectVerb::hold, std::move(effect)); }

Step give(Word command) {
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
        "the step `{}` is not a plain value, so it cannot come from a key or a bot. Define it with "
        "rules.command(\"name\", ...), and use command(give(\"name\")).",
        text.text);
  }
  Affect affect{text.verb, text.word.text, target_of(text.subject), {}, text.strength.value_or(1)};
  if (text.lasting) affect.lasting = text.lasting->duration;
  return orrery::command(affect, player);
}

// Rules.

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

Rule every_tick(Word name) {
  return Rule({.name = std::move(name),
               .time = {.ticks = 1},
               .repeats = true,
               .moment_text = "every tick"});
}

Rule every(Interval period, Word name) {
  return Rule({.name = std::move(name),
               .time = period.span(),
               .repeats = true,
               .moment_text = fmt::format("every {}", span_text(period.span()))});
}

Rule at(Interval time, Word name) {
  return Rule({.name = std::move(name),
               .time = time.span(),
               .moment_text = fmt::format("the time {}", span_text(time.span()))});
}

Rule on_start_of(Word effect, Word name) {
  return on_change(std::move(effect), std::move(name), "start", {EffectChanged::Change::began});
}

Rule on_end_of(Word effect, Word name) {
  return on_change(std::move(effect), std::move(name), "end",
                   {EffectChanged::Change::expired, EffectChanged::Change::taken});
}

Rule on_expiry_of(Word effect, Word name) {
  return on_change(std::move(effect), std::move(name), "expiry", {EffectChanged::Change::expired});
}

// Plans.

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

Plan Plan::called(Word name) const {
  Plan next = *this;
  next.text_.name = std::move(name);
  return next;
}

Plan loop(Word name) { return Plan({.name = std::move(name)}); }

}  // namespace orrery::language
