#include <orrery/rules/detail/book.hpp>

#include <orrery/ecs/world.hpp>
#include <orrery/rules/detail/bound.hpp>
#include <orrery/rules/detail/systems.hpp>
#include <orrery/rules/facts.hpp>
#include <orrery/rules/messages.hpp>

namespace orrery::detail::rules {

Book* book_of(const Access& access) {
  const auto& services = access.belongings().services;
  return services.contains(slot_of<Book>()) ? &access.service<Book>() : nullptr;
}

void offer_fact(Access& access, const Type& fact) {
  if (Book* book = book_of(access)) book->facts.insert(fact.name);
}

void carry_messages(Access& access, const Type& message, System (*delivery)(), bool sends) {
  if (sends) access.service<Book>().sent.insert(message.name);
  access.service<Book>().deliveries.emplace(message.name, delivery);
}

Book::Book(World& of, Mistakes& found, CommandTypes& taken)
    : world(of),
      mistakes(found),
      command_types(taken),
      rate(of.resource<Time>()->rate),
      effects(knobs, found) {}

bool Book::accepts(const SourceName& definition) {
  if (closed_) {
    mistakes.add(definition.error(fmt::format(
        "\"{}\" is defined in the wrong section. Roles, effects, plans and commands go in `rules`.",
        definition.text)));
  }
  return !closed_;
}

Tick Book::ticks_in(const TimeSpan& span, const SourceName& word, std::string_view what) {
  if (span.ticks > 0) return static_cast<Tick>(span.ticks);
  if (span.duration.count() <= 0) {
    mistakes.add(
        word.error(fmt::format("{} has a time of 0 or less. Give one tick or more.", what)));
  }
  return std::max<Tick>(Time{0, rate}.ticks_in(span.duration), 1);
}

void Book::schedule(Schedule& schedule, bool has_rules, bool has_kinds) {
  has_rules_ = has_rules;
  command_types.find_names_with(
      [this](const std::string& name) { return entity_called(*this, name); });
  const auto grouped = [&](System system) {
    for (const std::string& set : sets) system = system.in_set(set);
    return system;
  };
  const auto own = [&](std::string name, RunSystem (*bind)(Book&, Access&)) {
    return grouped(
        BookSystem(std::move(name), [this, bind](Access& access) { return bind(*this, access); }));
  };
  // A rule may be the first to speak of a message, whose delivery brings more rules.
  Belongings unused{.services = {{slot_of<Book>(), this}}};
  for (const OwnedRule& rule : rules) {
    Access access(unused);
    if (rule.text.prepare != nullptr) rule.text.prepare(access);
  }
  std::set<std::string> delivered;
  const auto add_deliveries = [&] {
    while (delivered.size() < deliveries.size()) {
      for (const auto& [message, delivery] : std::map(deliveries)) {
        if (delivered.insert(message).second)
          schedule.add_first(grouped(delivery()), Phase::pre_update);
      }
    }
  };

  if (has_rules) {
    add_command_checks(*this);
    schedule.add(own("changes of role", bind_role_changes), Phase::post_update);
    // Each goes before the last.
    schedule.add_first(own("rules of effects", bind_effect_moments), Phase::pre_update);
    schedule.add_first(own("plans", bind_plans), Phase::pre_update);
    schedule.add_first(own("rules of the clock", bind_clock), Phase::pre_update);
    add_deliveries();
    // Deferred changes apply before a system that takes the World, and knobs follow them.
    schedule.add_first(grouped(System("knobs", [](World& /*world*/) {})), Phase::pre_update);
    schedule.add_first(own("changes of plan", bind_changes_of_plan), Phase::pre_update);
    schedule.add_first(own("ready-made commands", bind_commands), Phase::pre_update);
  }
  add_deliveries();
  if (has_rules) schedule.add_first(own("expiry of effects", bind_expiry), Phase::pre_update);
  if (has_rules || has_kinds) schedule.add(own("despawning", bind_despawns), Phase::post_update);
}

void Book::check(Schedule& schedule, Schedule& scratch) {
  std::vector<std::string> offered;
  offered.reserve(moments.size());
  for (auto& [name, offer] : moments) {
    offered.push_back(spoken(name));
    offer.heeded = std::ranges::any_of(rules, [&, events = offer.events](const OwnedRule& rule) {
      return rule.text.moment.events == events;
    });
    for (const SystemFacts* system : schedule.systems()) {
      for (const Claim& claim : system->access.claims()) {
        offer.heeded |= claim.type == offer.events && !claim.writes;
      }
    }
  }
  for (const OwnedRule& rule : rules) {
    const RuleText& text = rule.text;
    if (text.moment.type == nullptr || moments.contains(text.moment.type->name)) continue;
    mistakes.add(text.name.error(fmt::format(
        "the rule \"{0}\" of the role \"{1}\" waits for {2}, which no plugin notices. Add its "
        "plugin, or a system that takes Notice<{2}>. Noticed here: {3}.",
        text.name.text, rule.role.text, moment_text(text), fmt::join(offered, ", "))));
    // For its other mistakes.
    scratch.add(BookSystem("unheard", [&](Access& access) {
      const BoundRule bound(rule, access, *this);
      return RunSystem();
    }));
  }
  for (const auto& last_check : std::exchange(last_checks, {})) last_check();
}

}  // namespace orrery::detail::rules
