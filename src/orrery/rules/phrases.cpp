#include <orrery/rules/phrases.hpp>

#include <orrery/rules/detail/bound.hpp>

namespace orrery {
namespace detail::rules {

/// What is bound points into this, so it must not move.
struct Phrase {
  Phrase(Access& access, SourceName called)
      : book(access.service<Book>()), name(std::move(called)) {}

  [[nodiscard]] Binder binder(Access& access, std::string_view noun) const {
    return binder_for(access, book, name, fmt::format("the {} \"{}\"", noun, name.text),
                      {.has_self = true, .has_other = true});
  }
  [[nodiscard]] Case between(const SystemRun& run, language::Parties parties) const {
    Case now(run, book);
    now.take_up(parties.self);
    now.other = parties.other;
    return now;
  }

  Book& book;
  SourceName name;
};

}  // namespace detail::rules

struct BoundCondition::Bound : detail::rules::Phrase {
  using Phrase::Phrase;
  detail::rules::ConditionText text;
  detail::rules::Test test;
};

BoundCondition::BoundCondition(Access& access, const SourceName& name,
                               const language::Condition& condition) {
  const auto bound = std::make_shared<Bound>(access, name);
  detail::rules::Binder binder = bound->binder(access, "condition");
  bound->text = condition.text();
  bound->test = {bound->text, binder};
  bound_ = bound;
}

bool BoundCondition::holds(const SystemRun& run, language::Parties parties) const {
  return bound_->test.holds(bound_->between(run, parties));
}

struct BoundStep::Bound : detail::rules::Phrase {
  using Phrase::Phrase;
  detail::rules::StepText text;
  detail::rules::Act act;
};

BoundStep::BoundStep(Access& access, const SourceName& name, const language::Step& step) {
  const auto bound = std::make_shared<Bound>(access, name);
  detail::rules::Binder binder = bound->binder(access, "change");
  bound->text = step.text();
  bound->act = {bound->text, binder};
  bound_ = bound;
}

void BoundStep::apply(const SystemRun& run, language::Parties parties) const {
  bound_->act.apply(bound_->between(run, parties));
}

struct BoundReading::Bound : detail::rules::Phrase {
  using Phrase::Phrase;
  detail::rules::SubjectText subject;
  std::function<Entity(const detail::rules::Case&)> first;
  Reading::Read read;
};

BoundReading::BoundReading(Access& access, const SourceName& name, const Reading& reading) {
  const auto bound = std::make_shared<Bound>(access, name);
  detail::rules::Binder binder = bound->binder(access, "argument");
  bound->subject = reading.subject_;
  bound->first = detail::rules::bind_first(bound->subject, binder);
  bound->read = reading.bind_(binder);
  bound_ = bound;
}

std::optional<Reading::Outcome> BoundReading::read(const SystemRun& run,
                                                   language::Parties parties) const {
  const detail::rules::Case now = bound_->between(run, parties);
  const Entity entity = bound_->first(now);
  return entity ? bound_->read(now, entity) : std::nullopt;
}

}  // namespace orrery
