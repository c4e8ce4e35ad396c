#include <orrery/rules/language/subject.hpp>

namespace orrery::detail::rules {

std::string SubjectText::text() const {
  constexpr std::array words{"self",  "other", "it",   "the world",  "the plugin",
                             "named", "group", "side", "players of", ""};
  std::string said = words[static_cast<std::size_t>(kind)];
  if (kind == Kind::found) said = word.text;
  if (kind > Kind::world && kind < Kind::found) said += fmt::format(" \"{}\"", word.text);
  for (const SourceName& role : roles) said += fmt::format(" playing \"{}\"", role.text);
  if (where) said += fmt::format(" where ({})", where->text);
  return all ? fmt::format("all of {}", said) : said;
}

}  // namespace orrery::detail::rules

namespace orrery::language {

using detail::rules::ConditionText;
using detail::rules::StepText;
using detail::rules::SubjectText;

namespace {

Condition naming(ConditionText::Kind kind, const SubjectText& subject, std::string_view verb,
                 SourceName word, double number = 0) {
  std::string text = fmt::format("{} {} \"{}\"", subject.text(), verb, word.text);
  if (number > 1) text += fmt::format(" {} times", number);
  return Condition({kind, std::move(text), subject, std::move(word), number});
}

}  // namespace

Subject Subject::playing(SourceName role) const {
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

Condition Subject::bears(SourceName effect, int stacked) const {
  return naming(ConditionText::Kind::bears, text_, "bears", std::move(effect), stacked);
}

Condition Subject::plays(SourceName role) const {
  return naming(ConditionText::Kind::plays, text_, "plays", std::move(role));
}

Condition Subject::is_on_side(SourceName side) const {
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

Subject plugin(SourceName name) { return Subject({SubjectText::Kind::plugin, std::move(name)}); }
Subject named(SourceName name) { return Subject({SubjectText::Kind::name, std::move(name)}); }
Subject group(SourceName name) { return Subject({SubjectText::Kind::group, std::move(name)}); }
Subject side(SourceName name) { return Subject({SubjectText::Kind::side, std::move(name)}); }
Subject players_of(SourceName role) { return Subject({SubjectText::Kind::role, std::move(role)}); }

Subject entities(std::vector<Entity> list) {
  return Subject(
      {.kind = SubjectText::Kind::found, .word = "the listed", .entities = std::move(list)});
}

Subject all_of(const Subject& subject) {
  SubjectText text = subject.text();
  text.all = true;
  return Subject(std::move(text));
}

}  // namespace orrery::language
