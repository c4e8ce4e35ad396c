#include <orrery/rules/moments.hpp>

#include <orrery/rules/detail/bound.hpp>
#include <orrery/rules/detail/records.hpp>

namespace orrery::detail::rules {
namespace {

/// So that the moments that one system puts off keep their order, whatever their types.
struct PutOff {
  std::shared_ptr<ChangeList> list = std::make_shared<ChangeList>();
  void operator()(const SystemRun& run) const { list->apply(run.storage); }
};

std::shared_ptr<ChangeList> list_on_return(Access& access) {
  for (const auto& finisher : access.finishers()) {
    if (const auto* known = finisher.target<PutOff>()) return known->list;
  }
  const PutOff fresh;
  access.afterwards(fresh);
  return fresh.list;
}

}  // namespace

struct Hearing::BoundRules {
  Book* book;
  std::vector<BoundRule> all;
};

Hearing::Hearing(Access& access, const MomentType& moment) {
  Book* book = book_of(access);
  if (book == nullptr) return;
  heeded_ = &book->moments.try_emplace(moment.type->name, moment.events).first->second.heeded;
  BoundRules bound{book};
  for (const Book::OwnedRule& rule : book->rules) {
    if (rule.text.moment.type == moment.type) bound.all.emplace_back(rule, access, *book);
  }
  if (bound.all.empty()) return;
  rules_ = std::make_shared<const BoundRules>(std::move(bound));
  on_return_ = list_on_return(access);
}

void Hearing::hear(const SystemRun& run, const Parties& parties, const std::byte* moment) const {
  if (rules_ == nullptr) return;
  const auto hear_for = [&](Entity entity) {
    const auto* roles = run.storage.get<Roles>(entity);
    if (roles == nullptr) return;
    std::optional<Case> now;
    for (const BoundRule& rule : rules_->all) {
      const auto& concerns = rule.definition->text.concerns;
      if (!roles->has(rule.role) || (concerns && !concerns(moment))) continue;
      if (!now) {
        now.emplace(run, *rules_->book).take_up(entity);
        now->other = parties.other;
        now->moment = moment;
      }
      rule.evaluate(*now);
    }
  };
  if (parties.self) return hear_for(parties.self);
  if (const auto* hosts = run.storage.resources.find<Hosts>()) {
    for (const Hosts::Host& host : hosts->all) hear_for(host.entity);
  }
}

}  // namespace orrery::detail::rules
