#include <orrery/rules/language/condition.hpp>

#include <fmt/format.h>
#include <orrery/input/actions.hpp>
#include <orrery/rules/detail/book.hpp>
#include <orrery/rules/language/subject.hpp>

namespace orrery::detail::rules {

namespace {

std::string bracketed(const ConditionText& text, ConditionText::Kind within) {
  const bool joined = text.kind <= ConditionText::Kind::any && text.kind != within;
  return joined && text.word.text.empty() ? fmt::format("({})", text.text) : text.text;
}

}  // namespace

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

std::string spoken(std::string_view stored_name) {
  constexpr std::string_view prefix = "orrery.";
  std::string name(stored_name);
  if (const std::size_t at = name.find(prefix); at != std::string::npos)
    name.erase(at, prefix.size());
  return name;
}

std::string test_text(const SourceName& label, const std::vector<std::string>& reads) {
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

}  // namespace orrery::detail::rules

namespace orrery::language {

using detail::rules::Binder;
using detail::rules::ConditionText;

namespace {

Condition action_is(bool (Actions::*state)(std::string_view, int) const, std::string_view verb,
                    SourceName action, int player) {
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

}  // namespace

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

Condition pressed(SourceName action, int player) {
  return action_is(&Actions::pressed, "pressed", std::move(action), player);
}

Condition held(SourceName action, int player) {
  return action_is(&Actions::held, "held", std::move(action), player);
}

}  // namespace orrery::language
