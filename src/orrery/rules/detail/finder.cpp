// Cases, binders and the finding of subjects.
#include <orrery/contracts/side.hpp>
#include <orrery/core/hash.hpp>
#include <orrery/core/random.hpp>
#include <orrery/ecs/world.hpp>
#include <orrery/rules/detail/bound.hpp>
#include <orrery/rules/hosts.hpp>

namespace orrery::detail::rules {
namespace {

template <class Component, class Wanted>
std::vector<Entity> entities_where(const Storage& storage, const Wanted& wanted) {
  std::vector<Entity> found;
  for (const Table* table : storage.tables()) {
    const Column* column = table->readable<Component>();
    for (std::uint32_t row = 0; column != nullptr && row < table->size(); ++row) {
      if (wanted(column->read<Component>(row))) found.push_back(table->entities.read<Entity>(row));
    }
  }
  return found;
}

}  // namespace

Case::Case(const SystemRun& of, Book& in)
    : run(of),
      reading{of.world, of.storage, in.no_access, of.changes, of.place, of.earlier_place, of.name},
      book(in),
      time(*of.storage.resources.find<Time>()),
      luck(hash_random(of.storage.resources.find<Seed>()->value, time.tick).state) {}

bool Case::take_up(Entity entity) {
  const bool alive = run.storage.alive(entity);
  self = alive ? entity : Entity{};
  table = alive ? &run.storage.table(run.storage.record(entity)->table) : nullptr;
  row = alive ? run.storage.record(entity)->row : 0;
  return alive;
}

bool Case::is_host(Entity entity) const { return component<HostOf>(entity) != nullptr; }

const Effects* Case::effects_of(Entity entity) const {
  return book.effects.of(run.storage, entity);
}

Binder binder_for(Access& access, Book& book, const SourceName& word, std::string owner,
                  MomentType moment) {
  const std::uint64_t salt = hash_text(owner);
  return {.access = access,
          .book = book,
          .word = word,
          .owner = std::move(owner),
          .moment = moment,
          .salt = salt};
}

void Binder::mistake(const std::string& message) const {
  book.mistakes.add(word.error(fmt::format("{} {}", owner, message)));
}

void Binder::reads(const Type& type) const {
  access.claim(Realm::component, type, false);
  access.claim({Realm::resource, type.slot, false});  // with no type, so that none is added
}

void Binder::forbid_writes(std::size_t first) const {
  for (const Claim& claim : std::span(access.claims()).subspan(first)) {
    if (!claim.writes || claim.realm == Realm::cache) continue;
    return mistake(fmt::format(
        "has a function that would change {}. A rule only reads: give a command to change it.",
        claim.type != nullptr ? spoken(claim.type->name) : "the World"));
  }
}

void Binder::gives(const Type& command, std::optional<Value> constant) const {
  book.last_checks.emplace_back([&types = book.command_types, &mistakes = book.mistakes, &command,
                                 given = std::move(constant), at = word, who = owner] {
    if (!types.takes(command)) {
      mistakes.add(at.error(fmt::format(
          "{0} gives the command {1}, which nobody handles. Add its plugin, or a system that takes "
          "Commands<{1}>.",
          who, spoken(command.name))));
    } else if (const Result<> fits = given ? types.check(given->view()) : Result<>(); !fits) {
      mistakes.add(
          at.error(fmt::format("{} gives a wrong command: {}", who, fits.error().message)));
    }
  });
}

void Binder::asks_for_fact(const Type& fact) const {
  book.last_checks.emplace_back([&in = book, &fact, at = word, who = owner] {
    if (in.facts.contains(fact.name)) return;
    in.mistakes.add(at.error(fmt::format(
        "{0} asks for the fact {1}, which no plugin tells. Add its plugin, or a system that takes "
        "Tell<{1}>. For a plain component, write has<{1}>().",
        who, spoken(fact.name))));
  });
}

void Binder::waits_for(const Type& message) const {
  book.last_checks.emplace_back([&in = book, &message, at = word, who = owner] {
    if (in.sent.contains(message.name)) return;
    in.mistakes.add(at.error(fmt::format(
        "{0} waits for the message {1}, which nobody sends. Add a step send({1}{{}}), or a system "
        "that takes Send<{1}>.",
        who, spoken(message.name))));
  });
}

std::vector<Entity> players_of(const Storage& storage, Name role) {
  return entities_where<Roles>(storage, [&](const Roles& roles) { return roles.has(role); });
}

Finder::Finder(const SubjectText& text, Binder& binder)
    : kind_(text.kind),
      is_self_(kind_ == Kind::self && text.roles.empty() && !text.where),
      name_(text.word.name) {
  Mistakes& mistakes = binder.book.mistakes;
  if (kind_ == Kind::self && !binder.has_self) {
    binder.mistake("speaks of `self`, but has no such entity. Name one, or give it a trigger.");
  }
  if (kind_ == Kind::other && !binder.moment.has_other) {
    binder.mistake(fmt::format("speaks of `other`, but {} has no counterpart.",
                               binder.moment.type != nullptr
                                   ? fmt::format("the moment {}", spoken(binder.moment.type->name))
                                   : "it"));
  }
  if (kind_ == Kind::it && !binder.has_it) {
    binder.mistake("speaks of `it` outside a `where`. Say `self`, `other` or a name.");
  }
  if (text.where) {
    const bool had_it = std::exchange(binder.has_it, true);
    where_text_ = text.where;
    where_ = std::make_shared<const Test>(*where_text_, binder);
    binder.has_it = had_it;
  }
  if (kind_ == Kind::plugin) mistakes.mention(Noun::plugin, text.word);
  if (kind_ == Kind::name) mistakes.mention(Noun::entity, text.word);
  if (kind_ == Kind::group) mistakes.mention(Noun::group, text.word);
  if (kind_ == Kind::side) mistakes.mention(Noun::side, text.word);
  if (kind_ == Kind::role) mistakes.mention(Noun::role, text.word);
  if (kind_ == Kind::side) binder.access.claim(Realm::component, type_of<OnSide>(), false);
  for (const SourceName& plugin : text.plugins) {
    SourceName needed = binder.word;
    needed.text = plugin.text;
    needed.name = plugin.name;
    mistakes.mention(Noun::plugin, needed);
  }
  for (const SourceName& role : text.roles) {
    mistakes.mention(Noun::role, role);
    roles_.push_back(role.name);
  }
  if (kind_ == Kind::role || !roles_.empty()) {
    binder.access.claim(Realm::component, type_of<Roles>(), false);
  }
  if (text.bind) {
    find_ = text.bind(binder);
  } else if (kind_ == Kind::found) {
    find_ = [list = text.entities](const Case&, std::vector<Entity>& found) { found = list; };
  }
}

bool Finder::admits(const Case& now, Entity entity) const {
  if (!now.run.storage.alive(entity)) return false;
  const auto* roles = roles_.empty() ? nullptr : now.component<Roles>(entity);
  const auto plays = [&](Name role) { return roles != nullptr && roles->has(role); };
  if (!std::ranges::all_of(roles_, plays)) return false;
  if (where_ == nullptr) return true;
  Case inner = now;
  inner.it = entity;
  return where_->holds(inner);
}

std::function<Entity(const Case&)> bind_first(const SubjectText& subject, Binder& binder) {
  return [finder = Finder(subject, binder)](const Case& now) {
    Entity first;
    finder.any(now, [&](Entity entity) { return static_cast<bool>(first = entity); });
    return first;
  };
}

bool Finder::any_found(const Case& now, FunctionRef<bool(Entity)> visit) const {
  const auto offer = [&](Entity entity) { return admits(now, entity) && visit(entity); };
  const World& world = now.run.world;
  switch (kind_) {
    case Kind::self: return offer(now.self);
    case Kind::other: return offer(now.other);
    case Kind::it: return offer(now.it);
    case Kind::world:
    case Kind::plugin: return offer(plugin_entity(world, name_));
    case Kind::name: return offer(world.named(name_));
    case Kind::group: return std::ranges::any_of(world.group(name_), offer);
    case Kind::side:
      return std::ranges::any_of(
          entities_where<OnSide>(now.run.storage, [&](OnSide on) { return on.side == name_; }),
          offer);
    case Kind::role: return std::ranges::any_of(players_of(now.run.storage, name_), offer);
    case Kind::found: break;
  }
  std::vector<Entity> found;
  find_(now, found);
  return std::ranges::any_of(found, offer);
}

bool Finder::contains(const Case& now, Entity entity) const {
  if (!admits(now, entity)) return false;
  if (kind_ == Kind::name) {
    const auto* named = now.component<orrery::Named>(entity);
    return named != nullptr && named->name == name_;
  }
  if (kind_ == Kind::group) {
    const auto* groups = now.component<Groups>(entity);
    return groups != nullptr && std::ranges::count(groups->names, name_) != 0;
  }
  if (kind_ == Kind::side) {
    const auto* on = now.component<OnSide>(entity);
    return on != nullptr && on->side == name_;
  }
  if (kind_ == Kind::role) {
    const auto* roles = now.component<Roles>(entity);
    return roles != nullptr && roles->has(name_);
  }
  return any(now, [&](Entity one) { return one == entity; });
}

}  // namespace orrery::detail::rules
