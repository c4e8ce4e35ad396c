#include <orrery/rules/detail/effect_store.hpp>

#include <orrery/ecs/world.hpp>
#include <orrery/rules/detail/book.hpp>
#include <orrery/rules/detail/records.hpp>

namespace orrery {
namespace detail::rules {
namespace {

const Time& time_in(const SystemRun& run) { return *run.storage.resources.find<Time>(); }

void announce(const SystemRun& run, Entity entity, const RunningEffect& running,
              EffectChanged::Change change) {
  Emit<EffectChanged>::Source::make(run)({entity, running.by, running.effect, change});
}

/// When it ends, or its hold does.
Tick next_change(const RunningEffect& one) {
  return one.held_until != 0 ? one.held_until : one.until;
}

Tick first_end(const Effects& effects) {
  Tick first = RunningEffect::until_taken;
  for (const RunningEffect& one : effects.running) first = std::min(first, next_change(one));
  return first;
}

/// Its hold has lapsed. What is left is the newest hold beneath, or else what was put.
void let_go(RunningEffect& one, std::vector<HoldBeneath>& beneath, const EffectKind& kind,
            Tick tick) {
  std::erase_if(beneath, [&](const HoldBeneath& hold) { return hold.until <= tick; });
  const auto next = std::find_if(beneath.rbegin(), beneath.rend(), [&](const HoldBeneath& hold) {
    return hold.effect == one.effect && (!kind.stacks || hold.by == one.by);
  });
  one.held_until = 0;
  if (next != beneath.rend()) {
    one.held_until = next->until;
    one.by = next->by;
    one.strength = next->strength;
    beneath.erase(std::prev(next.base()));
  } else if (one.until > tick) {
    one.strength = one.put_strength;
  }
}

void expire_by(Storage& storage, Entity entity, Tick tick) {
  const auto* next = storage.get<NextExpiry>(entity);
  if (next != nullptr && tick < next->tick) storage.write<NextExpiry>(entity)->tick = tick;
}

bool change_effect(EffectStore& store, const SystemRun& run, Entity entity, Name effect,
                   EffectVerb verb, const EffectOptions& how) {
  forbid_in_parallel("changing an effect");
  const EffectKind& kind = store.known_kind(effect);
  const bool spawns =
      std::ranges::count(run.access.claims(), Realm::entity_slots, &Claim::realm) != 0;
  if (!run.storage.alive(entity) && !(spawns && run.storage.is_reserved(entity))) return false;
  Tick ticks = verb == EffectVerb::hold ? 1 : 0;
  if (how.lasting) ticks = std::max<Tick>(time_in(run).ticks_in(*how.lasting), 1);
  return store.change(run, entity, kind, {verb, ticks, how.strength, how.by});
}

}  // namespace

void prefetch_row(const Storage& storage, const Table& table, std::uint32_t row) {
  const Column* effects = table.column<Effects>();
  if (effects == nullptr) return;
  __builtin_prefetch(&effects->read<Effects>(row));
  __builtin_prefetch(bytes_of(&effects->read<Effects>(row)) + sizeof(Effects) - 1);
  __builtin_prefetch(storage.record(table.entities.read<Entity>(row)));
}

void EffectStore::claim(Access& access, bool writes) {
  if (access.writes(Realm::component, type_of<Effects>())) {
    if (!writes || access.writes(Realm::events, type_of<EventList<EffectChanged>>())) return;
  }
  access.claim(Realm::component, type_of<Effects>(), writes);
  if (!writes) return;
  access.claim(Realm::component, type_of<NextExpiry>(), true);
  Emit<EffectChanged>::Source{access};
}

const EffectKind* EffectStore::kind(Name name) const {
  const auto found = kinds_.find(name);
  return found != kinds_.end() ? &found->second : nullptr;
}

const EffectKind& EffectStore::known_kind(Name name) const {
  const EffectKind* found = kind(name);
  if (found == nullptr) {
    stop("{}", mistakes_->unknown(Noun::effect, likely_text(name, mistakes_->names(Noun::effect))));
  }
  return *found;
}

const Effects* EffectStore::newcomer(Entity entity) const {
  const auto found = newcomers_.find(entity);
  return found != newcomers_.end() ? &found->second : nullptr;
}

Effects& EffectStore::edit(const SystemRun& run, Entity entity) {
  if (auto* own = run.storage.write<Effects>(entity)) {
    knobs_->count_own_write(run.storage.record(entity)->table);
    return *own;
  }
  const auto [waiting, added] = newcomers_.try_emplace(entity);
  if (!added) return waiting->second;
  run.changes.push([this, entity](Storage& storage) {
    Effects effects = std::move(newcomers_.extract(entity).mapped());
    if (const auto* given = storage.get<Effects>(entity)) {
      for (const RunningEffect& one : given->running) effects.running.push_back(one);
    }
    storage.set(entity, std::move(effects));
    storage.set(entity, NextExpiry{});
  });
  return waiting->second;
}

void EffectStore::put(const SystemRun& run, Entity entity, const EffectKind& kind,
                      const Change& how) {
  const Tick tick = time_in(run).tick;
  const bool holds = how.verb == EffectVerb::hold;
  auto& [all, beneath] = edit(run, entity);
  // Each holder has one place in a stack.
  const auto is_it = [&](const RunningEffect& one) {
    return one.effect == kind.name && (!kind.stacks || (one.until == 0 && one.by == how.by));
  };
  RunningEffect* running = kind.stacks && !holds ? all.end() : std::ranges::find_if(all, is_it);
  if (running == all.end()) {
    running = &all.push_back({.effect = kind.name, .since = tick, .by = how.by});
    announce(run, entity, *running, EffectChanged::Change::began);
  }
  if (holds && running->held_until > tick + how.ticks + 1 && running->strength != how.strength) {
    std::erase_if(beneath, [&](const HoldBeneath& one) { return one.until <= tick; });
    beneath.push_back(
        {kind.name, running->by, std::exchange(running->held_until, 0), running->strength});
  }
  running->by = how.by;
  if (!holds) running->put_strength = how.strength;
  if (holds || running->held_until == 0) running->strength = how.strength;
  if (holds) {
    running->held_until = std::max(running->held_until, tick + how.ticks + 1);
  } else {
    const Tick ticks = how.ticks != 0 ? how.ticks : kind.lasts;
    running->until =
        std::max(running->until, ticks != 0 ? tick + ticks : RunningEffect::until_taken);
  }
  expire_by(run.storage, entity, next_change(*running));
}

bool EffectStore::take(const SystemRun& run, Entity entity, const EffectKind& kind,
                       bool holds_too) {
  const Tick tick = time_in(run).tick;
  const auto is_meant = [&](const RunningEffect& one) {
    return one.effect == kind.name && (holds_too || one.until > tick);
  };
  const Effects* borne = of(run.storage, entity);
  if (borne == nullptr || std::ranges::none_of(borne->running, is_meant)) return false;
  auto& [all, beneath] = edit(run, entity);
  std::erase_if(beneath,
                [&](const HoldBeneath& one) { return holds_too && one.effect == kind.name; });
  for (RunningEffect& one : all) {
    if (!is_meant(one)) continue;
    one.until = 0;
    if (holds_too || one.held_until <= tick) one.held_until = 0;
    if (one.end() == 0) announce(run, entity, one, EffectChanged::Change::taken);
    if (one.end() != 0) expire_by(run.storage, entity, next_change(one));
  }
  all.erase_if([](const RunningEffect& one) { return one.end() == 0; });
  return true;
}

bool EffectStore::change(const SystemRun& run, Entity entity, const EffectKind& kind,
                         const Change& how) {
  if (how.verb == EffectVerb::take) {
    if (!take(run, entity, kind, true)) return false;
  } else if (how.verb != EffectVerb::toggle || !take(run, entity, kind, false)) {
    put(run, entity, kind, how);
  }
  knobs_->mark(entity, kind.knobs);
  return true;
}

void EffectStore::expire(const SystemRun& run, Entity entity, Tick tick, bool resumed) {
  const auto is_over = [&](const RunningEffect& one) { return one.end() <= tick; };
  auto& [all, beneath] = edit(run, entity);
  SmallList<RunningEffect, 4> over;
  for (RunningEffect& one : all) {
    if (one.held_until != 0 && one.held_until <= tick) {
      if (resumed) {
        one.held_until = tick + 1;  // its holder has had no chance to renew it
      } else if (const EffectKind* held = kind(one.effect)) {
        let_go(one, beneath, *held, tick);
        knobs_->mark(entity, held->knobs);
      } else {
        one.held_until = 0;
      }
    }
    if (is_over(one)) over.push_back(one);
  }
  all.erase_if(is_over);
  for (const RunningEffect& one : over) {
    announce(run, entity, one, EffectChanged::Change::expired);
    const EffectKind* ended = kind(one.effect);  // an old save may have others
    if (ended == nullptr) continue;
    knobs_->mark(entity, ended->knobs);
    if (const EffectKind* next = ended->successor ? kind(ended->successor) : nullptr) {
      change(run, entity, *next, {.strength = one.strength, .by = one.by});
    }
  }
}

void EffectStore::expire(const SystemRun& run, bool resumed) {
  const Tick tick = time_in(run).tick;
  for (const Table* table : run.storage.tables()) {
    const Column* effects = table->column<Effects>();
    if (effects == nullptr) continue;
    Column* timers = table->column<NextExpiry>();
    for (std::uint32_t first = 0; first < table->size(); first += page_rows) {
      std::array<std::uint32_t, page_rows> due;
      std::uint32_t count = 0;
      const NextExpiry* page = timers != nullptr ? &timers->read<NextExpiry>(first) : nullptr;
      for (std::uint32_t i = 0, rows = rows_in_page(table->size(), first / page_rows); i < rows;
           ++i) {
        due[count] = first + i;
        count += page == nullptr || page[i].tick <= tick ? 1 : 0;
      }
      for (const std::uint32_t row : std::span(due).first(count)) {
        prefetch_row(run.storage, *table, row);
      }
      for (const std::uint32_t row : std::span(due).first(count)) {
        const auto entity = table->entities.read<Entity>(row);
        if (first_end(effects->read<Effects>(row)) <= tick) expire(run, entity, tick, resumed);
        if (timers != nullptr) {
          timers->write<NextExpiry>(row).tick = first_end(effects->read<Effects>(row));
        } else {  // the game has copied the component from another entity
          Changes(run.changes).set(entity, NextExpiry{});
        }
      }
    }
  }
}

}  // namespace detail::rules

bool bears(const World& world, Entity entity, Name effect) {
  const auto* effects = world.get<Effects>(entity);
  return effects != nullptr && effects->has(effect);
}

EffectReader::Source::Source(Access& access)
    : store_(&access.service<detail::rules::Book>().effects) {
  detail::rules::EffectStore::claim(access, false);
}

EffectWriter::Source::Source(Access& access) : EffectReader::Source(access) {
  detail::rules::EffectStore::claim(access, true);
}

const Effects* EffectReader::of(Entity entity) const { return store_->of(run_->storage, entity); }

bool EffectReader::bears(Entity entity, Name effect) const {
  const Name known = store_->known_kind(effect).name;
  const Effects* effects = of(entity);
  return effects != nullptr && effects->has(known);
}

bool EffectWriter::put(Entity entity, Name effect, const EffectOptions& how) const {
  return detail::rules::change_effect(*store_, *run_, entity, effect, EffectVerb::put, how);
}

bool EffectWriter::take(Entity entity, Name effect) const {
  return detail::rules::change_effect(*store_, *run_, entity, effect, EffectVerb::take, {});
}

bool EffectWriter::toggle(Entity entity, Name effect, const EffectOptions& how) const {
  return detail::rules::change_effect(*store_, *run_, entity, effect, EffectVerb::toggle, how);
}

bool EffectWriter::hold(Entity entity, Name effect, const EffectOptions& how) const {
  return detail::rules::change_effect(*store_, *run_, entity, effect, EffectVerb::hold, how);
}

}  // namespace orrery
