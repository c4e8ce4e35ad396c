// Checks and carries out the commands of ready_commands.hpp.
#include <cmath>

#include <orrery/ecs/world.hpp>
#include <orrery/rules/detail/records.hpp>
#include <orrery/rules/detail/systems.hpp>
#include <orrery/rules/detail/wiring.hpp>
#include <orrery/rules/hosts.hpp>

namespace orrery::detail::rules {
namespace {

bool names_some(const CommandTarget& target) {
  return !target.name.empty() || !target.group.empty() || target.world || !target.plugin.empty() ||
         target.entities;
}

/// Each once, in order of handles.
std::vector<Entity> entities_of(const CommandTarget& target, const World& world) {
  const Name role(target.role);
  std::vector<Entity> all = names_some(target) ? target.entities.value_or(std::vector<Entity>())
                                               : players_of(world.storage(), role);
  if (!target.name.empty()) all.push_back(world.named(target.name));
  if (!target.group.empty()) std::ranges::copy(world.group(target.group), std::back_inserter(all));
  if (target.world) all.push_back(world_entity(world));
  if (!target.plugin.empty()) all.push_back(plugin_entity(world, target.plugin));
  std::erase_if(all, [&](Entity entity) {
    const auto* roles = world.get<Roles>(entity);
    return !world.alive(entity) || (role && (roles == nullptr || !roles->has(role)));
  });
  std::ranges::sort(all);
  all.erase(std::unique(all.begin(), all.end()), all.end());
  return all;
}

/// A name counts if someone has it now or had it as the stage started, or if it is expected.
Result<> check_bearer(Book& book, Noun noun, const std::string& text, bool borne) {
  if (text.empty() || borne || book.looks_ahead) return {};
  const auto* known = book.world.resource<KnownNames>();
  if (known == nullptr && book.has_rules()) {  // nothing has been spawned yet
    SourceName word(text, Place{"in a command"});
    word.code = ErrorCode::fault;
    book.mistakes.mention(noun, word);
    return {};
  }
  static const KnownNames none;
  if (known == nullptr) known = &none;
  const std::vector<Name>& names = noun == Noun::entity ? known->entities : known->groups;
  if (std::ranges::binary_search(names, Name(text)) || book.mistakes.expects(noun, text)) return {};
  std::set<std::string> texts;
  for (const Name name : names) texts.insert(name.text());
  if (noun == Noun::entity) {
    std::as_const(book.world).query<const orrery::Named>().each([&](const orrery::Named& named) {
      texts.insert(named.name.text());
    });
  }
  return Error{ErrorCode::not_found, unknown_name(noun == Noun::entity ? "entity" : "group", text,
                                                  std::vector(texts.begin(), texts.end()))};
}

Result<> check_target(const Book& book, const CommandTarget& target) {
  if (!names_some(target) && target.role.empty()) {
    return Error{ErrorCode::malformed,
                 "it has no target. Give `target` a name, group, world, plugin, entities or role."};
  }
  if (!target.role.empty()) ORRERY_TRY(book.mistakes.check(Noun::role, target.role));
  if (!target.plugin.empty()) ORRERY_TRY(book.mistakes.check(Noun::plugin, target.plugin));
  return {};
}

Result<> check_bearers(Book& book, const CommandTarget& target) {
  ORRERY_TRY(check_bearer(book, Noun::entity, target.name, !!book.world.named(target.name)));
  return check_bearer(book, Noun::group, target.group, !book.world.group(target.group).empty());
}

Result<> check_affect(const Book& book, const ChangeEffect& affect) {
  ORRERY_TRY(book.mistakes.check(Noun::effect, affect.effect));
  if (affect.verb > EffectVerb::hold) {
    return Error{ErrorCode::malformed, "`verb` must be put, take, toggle or hold."};
  }
  if (affect.lasting && affect.lasting->count() <= 0) {
    return Error{ErrorCode::malformed, "`lasting` must be more than 0, such as 1.5s."};
  }
  if (!std::isfinite(affect.strength)) {
    return Error{ErrorCode::malformed, "`strength` must be a finite number."};
  }
  return check_target(book, affect.target);
}

/// For a command that a system or a rule's function has made, which nothing has checked yet.
Result<> as_fault(const Result<>& check) {
  if (check) return {};
  return Error{ErrorCode::fault,
               fmt::format("a command that the game made is wrong: {}", check.error().message)};
}

}  // namespace

Result<Entity> entity_called(Book& book, const std::string& name) {
  const Entity entity = book.world.named(name);
  ORRERY_TRY(check_bearer(book, Noun::entity, name, !!entity));
  constexpr Entity gone{0xffffffff, 1};
  return entity ? entity : gone;
}

void add_command_checks(Book& book) {
  CommandTypes& types = book.command_types;
  const Mistakes& known = book.mistakes;
  types.check_with<ChangeEffect>([&](const ChangeEffect& affect) {
    const Result<> fits = check_affect(book, affect);
    return fits ? check_bearers(book, affect.target) : fits;
  });
  types.check_with<Triggering>([&](const Triggering& one) {
    const Result<> fits = check_target(book, one.target);
    return fits ? check_bearers(book, one.target) : fits;
  });
  types.check_with<NamedCommand>(
      [&](const NamedCommand& one) { return known.check(Noun::command, one.name); });
  types.check_with<ChangeRole>(
      [&](const ChangeRole& one) { return known.check(Noun::role, one.role); });
  types.check_with<FollowPlan>([&](const FollowPlan& one) {
    return one.plan.empty() ? Result<>() : known.check(Noun::plan, one.plan);
  });
}

RunSystem bind_commands(Book& book, Access& access) {
  EffectWriter::Source effects(access);
  access.claim(Realm::component, type_of<Roles>(), false);
  const auto wiring = std::make_shared<Wiring>(book);
  wiring->bind(access, book, [](const auto& /*command*/) { return true; });
  return
      [&book, effects, wiring, changes = Commands<ChangeEffect>::Source(access),
       named = Commands<NamedCommand>::Source(access), rounds = Events<CameRound>::Source(access),
       triggers = Commands<Triggering>::Source(access)](const SystemRun& run) mutable -> Result<> {
        // First, or what these commands give would be carried out in this tick.
        const auto come_round = rounds.make(run);
        const auto asked = changes.make(run);
        const auto given = named.make(run);
        const auto triggered = triggers.make(run);
        const EffectWriter affects = effects.make(run);
        for (const auto& [affect, player] : asked) {
          ORRERY_TRY(as_fault(check_affect(book, affect)));
          const Name effect(affect.effect);
          const EffectOptions how{affect.lasting, affect.strength};
          for (const Entity entity : entities_of(affect.target, run.world)) {
            if (affect.verb == EffectVerb::put) affects.put(entity, effect, how);
            if (affect.verb == EffectVerb::take) affects.take(entity, effect);
            if (affect.verb == EffectVerb::toggle) affects.toggle(entity, effect, how);
            if (affect.verb == EffectVerb::hold) affects.hold(entity, effect, how);
          }
        }
        const Case now(run, book);
        wiring->go_on(now, come_round);
        for (const auto& [order, player] : given) {
          ORRERY_TRY(as_fault(book.mistakes.check(Noun::command, order.name)));
          wiring->give(now, order.name);
        }
        for (const auto& [order, player] : triggered) {
          ORRERY_TRY(as_fault(check_target(book, order.target)));
          for (const Entity entity : entities_of(order.target, run.world))
            wiring->trigger(now, entity);
        }
        return {};
      };
}

RunSystem bind_role_changes(Book& book, Access& access) {
  return [&book,
          orders = Commands<ChangeRole>::Source(access)](const SystemRun& run) mutable -> Result<> {
    for (const auto& [order, player] : orders.make(run)) {
      ORRERY_TRY(as_fault(book.mistakes.check(Noun::role, order.role)));
      run.changes.push([entity = order.entity, role = Name(order.role),
                        playing = order.playing](Storage& storage) {
        const auto* before = storage.base<Roles>(entity);
        Roles roles = before != nullptr ? *before : Roles{};
        if (roles.has(role) == playing) return;
        if (playing) roles.add(role);
        if (!playing) roles.names.erase_if([&](Name one) { return one == role; });
        storage.set(entity, std::move(roles));
      });
    }
    return {};
  };
}

}  // namespace orrery::detail::rules
