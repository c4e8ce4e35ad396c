#include <orrery/rules/rules.hpp>

#include <orrery/rules/detail/book.hpp>

namespace orrery {

Rules::Role Rules::Role::played_by(const language::Subject& subject) const {
  if (book_->accepts(name_)) book_->castings.push_back({name_, subject.text()});
  return *this;
}

Rules::Role Rules::role(const SourceName& name, const std::vector<language::Rule>& rules) {
  if (!book_->accepts(name)) return {*book_, name};
  book_->mistakes.define(Noun::role, name);
  std::set<Name> taken;
  for (const language::Rule& rule : rules) {
    const SourceName& own = rule.text().name;
    if (own.text.empty()) {
      book_->mistakes.add(own.error("this rule has an empty name. Give it one."));
    } else if (!taken.insert(own.name).second) {
      book_->mistakes.add(own.error(
          fmt::format(R"(the rule "{}" is defined twice in the role "{}". Rename or remove one.)",
                      own.text, name.text)));
    }
    book_->rules.push_back({name, rule.text()});
  }
  return {*book_, name};
}

void Rules::effect(const SourceName& name, const std::vector<language::EffectTrait>& traits) {
  if (!book_->accepts(name)) return;
  Mistakes& mistakes = book_->mistakes;
  const std::string owner = fmt::format("the effect \"{}\"", name.text);
  mistakes.define(Noun::effect, name);
  detail::rules::EffectKind kind{name.name};
  for (const auto& [trait] : traits) {
    if ((trait.lasts && kind.lasts != 0) || (trait.successor && kind.successor)) {
      mistakes.add(name.error(
          fmt::format("{} has two {}. Keep one.", owner, trait.lasts ? "times" : "successors")));
    }
    kind.stacks |= trait.stacks;
    if (trait.lasts) kind.lasts = book_->ticks_in(*trait.lasts, name, owner);
    if (trait.successor) {
      mistakes.mention(Noun::effect, *trait.successor);
      kind.successor = trait.successor->name;
    }
    if (trait.alteration) kind.knobs.push_back(book_->knobs.add(name.name, *trait.alteration));
  }
  book_->effects.define(std::move(kind));
}

void Rules::plan(const SourceName& name, const language::Plan& plan) {
  if (!book_->accepts(name)) return;
  book_->mistakes.define(Noun::plan, name);
  book_->plans.push_back({name, plan.text()});
}

void Rules::command(const SourceName& name, const language::Step& step) {
  if (!book_->accepts(name)) return;
  book_->mistakes.define(Noun::command, name);
  book_->commands.push_back({name, step.text()});
}

void Rules::expect(const language::Subject& subject) {
  using Kind = detail::rules::SubjectText::Kind;
  const detail::rules::SubjectText& text = subject.text();
  if (!book_->accepts(text.word)) return;
  if (text.kind < Kind::name || text.kind > Kind::side) {
    book_->mistakes.add(text.word.error(
        fmt::format("rules.expect takes named, group or side, and not {}.", text.text())));
    return;
  }
  const Noun noun = text.kind == Kind::name    ? Noun::entity
                    : text.kind == Kind::group ? Noun::group
                                               : Noun::side;
  book_->mistakes.expect(noun, text.word.name);
}

void Rules::run_in(std::string set) {
  if (book_->accepts(set)) book_->sets.push_back(std::move(set));
}

const World& Rules::world() const { return book_->world; }

}  // namespace orrery
