#include <orrery/rules/detail/book.hpp>

#include <orrery/contracts/side.hpp>
#include <orrery/ecs/world.hpp>
#include <orrery/rules/detail/bound.hpp>
#include <orrery/rules/detail/records.hpp>
#include <orrery/rules/detail/systems.hpp>
#include <orrery/rules/facts.hpp>
#include <orrery/rules/hosts.hpp>
#include <orrery/rules/messages.hpp>
#include <orrery/rules/plan_state.hpp>

namespace orrery::detail::rules {
namespace {

/// A system whose access is known only once the rules are.
class BookSystem : public System {
 public:
  BookSystem(std::string name, std::function<RunSystem(Access&)> bind)
      : System(std::move(name), [] {}) {
    definition_.each = std::move(bind);
  }
};

void add_sorted(std::vector<Name>& names, std::span<const std::string> more) {
  names.insert(names.end(), more.begin(), more.end());
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
}

/// Tells `mistakes` of the names that entities have, and of the roles and plans that they use.
KnownNames survey_names(const World& world, Mistakes& mistakes) {
  std::map<Noun, std::set<Name>> found;
  world.query<const orrery::Named>().each(
      [&](const orrery::Named& one) { found[Noun::entity].insert(one.name); });
  world.query<const Groups>().each(
      [&](const Groups& one) { found[Noun::group].insert(one.names.begin(), one.names.end()); });
  world.query<const OnSide>().each([&](OnSide one) { found[Noun::side].insert(one.side); });
  world.query<const Roles>().each(
      [&](const Roles& one) { found[Noun::role].insert(one.names.begin(), one.names.end()); });
  world.query<const PlanState>().each(
      [&](const PlanState& one) { found[Noun::plan].insert(one.plan); });
  for (const auto& [noun, names] : found) {
    for (const Name name : names) {
      const bool borne = noun >= Noun::entity;
      if (!name || mistakes.knows(noun, name)) continue;
      if (!borne && mistakes.was_mentioned(noun, name)) continue;  // by its kind or its level
      Word word(name.text(), Place{"in `spawn`"});
      word.name = name;
      word.code = ErrorCode::fault;
      borne ? mistakes.allow(noun, word) : mistakes.mention(noun, word);
    }
  }
  return {{found[Noun::entity].begin(), found[Noun::entity].end()},
          {found[Noun::group].begin(), found[Noun::group].end()}};
}

}  // namespace

Book* book_of(const Access& access) {
  const auto& services = access.belongings().services;
  return services.contains(slot_of<Book>()) ? &access.service<Book>() : nullptr;
}

void offer_fact(Access& access, const Type& fact) {
  if (Book* book = book_of(access)) book->facts.insert(fact.name);
}

void carry_messages(Access& access, const Type& message, System (*delivery)()) {
  access.service<Book>().deliveries.emplace(message.name, delivery);
}

void add_missing_hosts(Storage& storage, const Mistakes& mistakes) {
  const auto* before = storage.resources.find<Hosts>();
  Hosts hosts = before != nullptr ? *before : Hosts{};
  std::vector<std::string> names = mistakes.names(Noun::plugin);
  names.insert(names.begin(), "");
  for (const Name name : names) {
    auto host = std::ranges::find(hosts.all, name, &Hosts::Host::plugin);
    if (host == hosts.all.end()) host = hosts.all.insert(host, {name});
    if (storage.alive(host->entity)) continue;
    host->entity = storage.allocate();
    storage.spawn(host->entity, HostOf{name});
  }
  std::erase_if(hosts.all, [&](const Hosts::Host& host) { return !storage.alive(host.entity); });
  storage.resources.filled_column(type_of<Hosts>()).write<Hosts>(0) = std::move(hosts);
}

Result<> check_in_use(const Book& book, const Storage& storage, Noun noun, Name name) {
  if (book.mistakes.knows(noun, name)) return {};
  const auto* known = storage.resources.find<KnownNames>();
  if (known != nullptr &&
      std::ranges::binary_search(noun == Noun::role ? known->roles : known->plans, name)) {
    return {};
  }
  return Error{
      ErrorCode::fault,
      fmt::format("an entity has an {}",
                  book.mistakes.unknown(noun, likely_text(name, book.mistakes.names(noun))))};
}

RunSystem bind_expiry(Book& book, Access& access) {
  EffectStore::claim(access, true);
  return [&book](const SystemRun& run) -> Result<> {
    const auto* hosts = run.storage.resources.find<Hosts>();
    if (hosts == nullptr || !std::ranges::all_of(hosts->all, [&](const Hosts::Host& host) {
          return run.storage.alive(host.entity);
        })) {
      run.changes.push([&book](Storage& storage) { add_missing_hosts(storage, book.mistakes); });
    }
    book.effects.expire(run);
    return {};
  };
}

RunSystem bind_effect_moments(Book& /*book*/, Access& access) {
  return
      [changes = Events<EffectChanged>::Source(access),
       notice = Notice<EffectChanged>::Source(access)](const SystemRun& run) mutable -> Result<> {
        const Notice<EffectChanged> rules = notice.make(run);
        for (const EffectChanged& change : changes.make(run)) rules.hear(change);
        return {};
      };
}

Book::Book(World& of, Mistakes& found, CommandTypes& taken)
    : world(of),
      mistakes(found),
      command_types(taken),
      rate(of.resource<Time>()->rate),
      effects(knobs, found) {}

bool Book::accepts(const Word& definition) {
  if (closed_) {
    mistakes.add(definition.error(fmt::format(
        "\"{}\" is defined in the wrong section. Roles, effects, plans and commands go in `rules`.",
        definition.text)));
  }
  return !closed_;
}

Tick Book::ticks_of(const TimeSpan& span, const Word& word, std::string_view what) {
  if (span.ticks > 0) return static_cast<Tick>(span.ticks);
  if (span.duration.count() <= 0) {
    mistakes.add(
        word.error(fmt::format("{} has a time of 0 or less. Give one tick or more.", what)));
  }
  return std::max<Tick>(Time{0, rate}.ticks_of(span.duration), 1);
}

void Book::schedule(Schedule& schedule, bool has_rules, bool has_kinds) {
  has_rules_ = has_rules;
  command_types.find_names_with(
      [this](const std::string& name) { return entity_called(*this, name); });
  const auto grouped = [&](System system) {
    for (const std::string& group : groups) system = system.in(group);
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

void Book::add_hosts() {
  if (has_rules_) add_missing_hosts(world.storage(), mistakes);
}

Result<> Book::begin(Schedule& once, bool resumed) {
  const auto* before = world.resource<KnownNames>();
  KnownNames known = before != nullptr ? *before : KnownNames{};
  if (!resumed || (has_rules_ && before == nullptr)) known = survey_names(world, mistakes);
  if (!has_rules_) return {};

  for (const auto& [role, text] : castings) {
    if (std::ranges::binary_search(known.roles, role.name)) continue;
    once.add(BookSystem("casting", [&, this](Access& access) -> RunSystem {
      Binder binder = binder_for(access, *this, role, fmt::format("the role \"{}\"", role.text));
      binder.has_self = false;
      return [this, name = role.name,
              finder = Finder(text, binder)](const SystemRun& run) -> Result<> {
        finder.any(Case(run, *this), [&](Entity entity) {
          const auto* had = run.storage.base<Roles>(entity);
          Roles roles = had != nullptr ? *had : Roles{};
          roles.add(name);
          Changes(run.changes).set(entity, std::move(roles));
          return false;
        });
        return {};
      };
    }));
  }
  add_sorted(known.roles, mistakes.names(Noun::role));
  add_sorted(known.plans, mistakes.names(Noun::plan));
  world.set_resource(std::move(known));
  ORRERY_TRY(once.run_once(world));
  knobs.settle(world.storage());
  return {};
}

void Book::note(const SystemRun& run, RuleTrace::Line line) {
  const std::lock_guard lock(trace_mutex_);
  noted_.emplace(run.place, std::move(line));
}

void Book::begin_trace(RuleTrace& trace) {
  trace_ = &trace;
  const auto* roles = world.get<Roles>(trace.entity);
  traced_roles_ = roles != nullptr ? *roles : Roles{};
}

void Book::end_trace() {
  using Verdict = RuleTrace::Verdict;
  RuleTrace& trace = *std::exchange(trace_, nullptr);
  for (auto& [place, line] : std::exchange(noted_, {})) trace.lines.push_back(std::move(line));
  for (const EffectChanged& one : world.events<EffectChanged>()) {
    if (one.entity != trace.entity) continue;
    const bool began = one.change == EffectChanged::Change::began;
    const bool taken = one.change == EffectChanged::Change::taken;
    trace.lines.push_back({began ? Verdict::began : Verdict::ended, "effect", one.effect.text(), "",
                           began   ? ""
                           : taken ? "it was taken"
                                   : "it ran out"});
  }
  for (const OwnedRule& rule : rules) {
    const RuleTrace::Line missed{Verdict::no_moment, fmt::format("role \"{}\"", rule.role.text),
                                 rule.text.name.text, "",
                                 fmt::format("waits for {}", moment_text(rule.text))};
    const auto is_it = [&](const auto& line) {
      return line.name == missed.name && line.owner == missed.owner;
    };
    if (traced_roles_.has(rule.role.name) && std::ranges::none_of(trace.lines, is_it)) {
      trace.lines.push_back(missed);
    }
  }
}

}  // namespace orrery::detail::rules
