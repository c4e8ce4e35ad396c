// What the rule book does to a World as its stage is entered, afresh or from a save.
#include <orrery/contracts/side.hpp>
#include <orrery/ecs/world.hpp>
#include <orrery/rules/detail/bound.hpp>
#include <orrery/rules/detail/records.hpp>
#include <orrery/rules/detail/systems.hpp>
#include <orrery/rules/hosts.hpp>
#include <orrery/rules/plan_state.hpp>

namespace orrery::detail::rules {
namespace {

void add_sorted(std::vector<Name>& names, std::span<const std::string> more) {
  names.insert(names.end(), more.begin(), more.end());
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
}

/// Tells `mistakes` of the names that entities have, and of the roles, plans and players that they
/// name.
KnownNames survey_names(const World& world, Mistakes& mistakes, bool has_rules) {
  std::map<Noun, std::set<Name>> found;
  world.query<const orrery::Named>().each([&](const orrery::Named& one) {
    if (found[Noun::entity].insert(one.name).second || !one.name || !has_rules) return;
    // Objects of a Tiled map may share a name, as long as no rule goes by it.
    if (mistakes.knows(Noun::entity, one.name) && !mistakes.was_mentioned(Noun::entity, one.name))
      return;
    mistakes.add_about_entities(
        fmt::format("the name \"{}\" is defined twice. Rename one entity, or put both in a group.",
                    one.name.text()));
  });
  world.query<const Groups>().each(
      [&](const Groups& one) { found[Noun::group].insert(one.names.begin(), one.names.end()); });
  world.query<const OnSide>().each([&](OnSide one) { found[Noun::side].insert(one.side); });
  world.query<const OwnedBy>().each([&](OwnedBy one) { found[Noun::player].insert(one.player); });
  world.query<const Roles>().each(
      [&](const Roles& one) { found[Noun::role].insert(one.names.begin(), one.names.end()); });
  world.query<const PlanState>().each(
      [&](const PlanState& one) { found[Noun::plan].insert(one.plan); });
  for (const auto& [noun, names] : found) {
    for (const Name name : names) {
      const bool borne = noun >= Noun::entity && noun <= Noun::side;
      if (!name || mistakes.knows(noun, name)) continue;
      if (!borne && mistakes.was_mentioned(noun, name)) continue;  // by its kind or its level
      SourceName word(name.text(), Place{"in `spawn`"});
      word.name = name;
      word.code = ErrorCode::fault;
      borne ? mistakes.allow(noun, word) : mistakes.mention(noun, word);
    }
  }
  return {{found[Noun::entity].begin(), found[Noun::entity].end()},
          {found[Noun::group].begin(), found[Noun::group].end()}};
}

}  // namespace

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

void Book::add_hosts() {
  if (has_rules_) add_missing_hosts(world.storage(), mistakes);
}

Result<> Book::begin(Schedule& once, bool resumed) {
  const auto* before = world.resource<KnownNames>();
  KnownNames known = before != nullptr ? *before : KnownNames{};
  if (!resumed || (has_rules_ && before == nullptr))
    known = survey_names(world, mistakes, has_rules_);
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

}  // namespace orrery::detail::rules
