// Arrivals, departures and triggers.
#include <algorithm>
#include <deque>
#include <tuple>

#include <orrery/ecs/detail/schedule_entry.hpp>
#include <orrery/ecs/world.hpp>

namespace orrery::detail {
namespace {

/// Pairs of an entity and a place in a list, sorted to find the entity's last place.
class LastPlaces {
 public:
  template <class EntityAt>
  LastPlaces(std::size_t count, EntityAt entity_at) {
    places_.reserve(count);
    for (std::size_t i = 0; i < count; ++i) places_.emplace_back(entity_at(i), i);
    std::ranges::sort(places_);
  }

  [[nodiscard]] std::optional<std::size_t> find(Entity entity) const {
    const auto after = std::ranges::upper_bound(places_, entity, {}, &Pair::first);
    if (after == places_.begin() || std::prev(after)->first != entity) return std::nullopt;
    return std::prev(after)->second;
  }

 private:
  using Pair = std::pair<Entity, std::size_t>;
  std::vector<Pair> places_;
};

Entity holder_in(ValueView list, std::size_t index) { return as<Entity>(list[index][0].data()); }

std::byte* held_in(ValueView list, std::size_t index) {
  return const_cast<std::byte*>(list[index][1].data());
}

/// One pass over everything that hooks have yet to hear of. The structure stands still meanwhile.
class Round {
 public:
  Round(World& world, std::span<Hooks* const> hooks, std::uint32_t place,
        ScheduleObserver* observer)
      : world_(world),
        storage_(world.storage()),
        hooks_(hooks),
        place_(place),
        observer_(observer) {}

  Result<> run() {
    for (Column* column : storage_.resources.triggers()) {
      if (column->size() == 0) continue;
      triggers_.emplace_back(column->view(0));
      column->clear();
    }
    for (Hooks* one : hooks_) {
      news_.push_back(one->watch.look(run_of(*one)));
      if (news_.back().remembered && observer_ != nullptr) observer_->ran(*one, world_);
    }
    const Result<> departed = depart();
    forget_departures();
    ORRERY_TRY(departed);
    for (std::size_t nth = 0; nth < hooks_.size(); ++nth) {
      if (!hooks_[nth]->arrival) continue;
      ORRERY_TRY(arrive(*hooks_[nth], news_[nth].fresh));
      for (const Value& record : triggers_) ORRERY_TRY(trigger(*hooks_[nth], record.view()));
    }
    return {};
  }

  /// In the order that the hooks ran. Gives the last that had any.
  const Hooks* apply_changes() {
    storage_.claim_reserved();
    const Hooks* busy = nullptr;
    for (auto& [one, changes] : deferred_) {
      if (changes.empty()) continue;
      changes.apply(storage_);
      if (observer_ != nullptr) observer_->applied(*one, world_);
      busy = one;
    }
    return busy;
  }

 private:
  SystemRun run_of(Hooks& one) {
    if (!deferred_.empty() && deferred_.back().second.empty()) deferred_.back().first = &one;
    if (deferred_.empty() || deferred_.back().first != &one)
      deferred_.emplace_back(&one, ChangeList());
    return {world_, storage_, one.access,      deferred_.back().second,
            place_, place_,   one.lasting_name};
  }

  Result<> call(Hooks& one, const RunHook& hook, const Subjects& subjects) {
    if (subjects.entities.empty()) return {};
    const SystemRun run = run_of(one);
    Result<> outcome = one.attempt(run, [&] { return hook(run, subjects); });
    if (observer_ != nullptr) observer_->ran(one, world_);
    return outcome;
  }

  Result<> depart() {
    // Those that live on come first, and then the dead as they died, so children precede parents.
    std::vector<std::tuple<std::optional<std::size_t>, std::size_t, Entity>> order;
    for (std::size_t nth = 0; nth < hooks_.size(); ++nth) {
      if (!hooks_[nth]->departure) continue;
      for (const Entity entity : news_[nth].gone) order.emplace_back(std::nullopt, nth, entity);
    }
    if (order.empty()) return {};
    const std::vector<Entity>& dead = storage_.resources.find<Despawns>()->in_order;
    const LastPlaces deaths(dead.size(), [&](std::size_t i) { return dead[i]; });
    for (auto& [death, nth, entity] : order) death = deaths.find(entity);
    std::ranges::sort(order);

    std::vector<Entity> entities;
    const auto last = [&](const Type& type, std::size_t i) {
      return last_value(type, entities[i]);
    };
    for (auto at = order.begin(); at != order.end();) {
      const std::size_t nth = std::get<1>(*at);
      entities.clear();
      for (; at != order.end() && std::get<1>(*at) == nth; ++at) {
        entities.push_back(std::get<2>(*at));
      }
      ORRERY_TRY(call(*hooks_[nth], hooks_[nth]->departure, {entities, last}));
    }
    return {};
  }

  /// Null if the entity still has one.
  std::byte* last_value(const Type& type, Entity entity) {
    if (storage_.alive(entity) &&
        storage_.table(storage_.record(entity)->table).by_type[type.slot] != nullptr) {
      return nullptr;
    }
    for (const Column* log : storage_.resources.last_values()) {
      if (log->size() == 0 || &held_type(log->type()) != &type) continue;
      const ValueView list = log->view(0)[0];
      const auto holder = [&](std::size_t i) { return holder_in(list, i); };
      const auto& places = last_places_.try_emplace(type.slot, list.size(), holder).first->second;
      if (const auto place = places.find(entity)) return held_in(list, *place);
    }
    return nullptr;
  }

  void forget_departures() {
    const auto empty = [](Column& log) {
      if (log.size() == 0 || log.view(0)[0].size() == 0) return;
      ValueRef(log.type(), log.write_bytes(0)).part(0).resize(0);
    };
    for (Column* log : storage_.resources.last_values()) empty(*log);
    if (storage_.resources.find<Despawns>() == nullptr) return;
    Column& despawns = storage_.resources.column(type_of<Despawns>());
    // After a load by a build that has no departure hooks, nothing need be kept any more.
    const bool wanted = std::ranges::any_of(hooks_, [](Hooks* one) { return !!one->departure; });
    wanted ? empty(despawns) : despawns.clear();
  }

  Result<> arrive(Hooks& one, std::span<const RowPlace> rows) {
    if (rows.empty()) return {};
    const std::span<Table* const> tables = storage_.matches(one.pattern);
    std::vector<Entity> entities;
    entities.reserve(rows.size());
    for (const RowPlace place : rows) {
      entities.push_back(tables[place.table]->entities.read<Entity>(place.row));
    }
    const auto none = [](const Type&, std::size_t) -> std::byte* { return nullptr; };
    return call(one, one.arrival, {entities, none});
  }

  Result<> trigger(Hooks& one, ValueView record) {
    const Type& type = held_type(record.type());
    if (std::ranges::none_of(one.pattern.terms, [&](const Term& term) {
          return term.presence == Presence::required && &term.type() == &type;
        })) {
      return {};
    }
    const Value own(record);  // a hook may write to the value, and the next must not see that
    const ValueView list = own.view()[0];
    std::vector<Entity> entities;
    std::vector<std::byte*> values;
    for (std::size_t i = 0; i < list.size(); ++i) {
      const Entity entity = holder_in(list, i);
      if (!storage_.alive(entity)) continue;
      if (!storage_.table(storage_.record(entity)->table).fits(one.pattern, &type)) continue;
      entities.push_back(entity);
      values.push_back(held_in(list, i));
    }
    const auto given = [&](const Type& asked, std::size_t i) {
      return &asked == &type ? values[i] : nullptr;
    };
    return call(one, one.arrival, {entities, given});
  }

  World& world_;
  Storage& storage_;
  std::span<Hooks* const> hooks_;
  std::uint32_t place_;
  ScheduleObserver* observer_;
  std::vector<News> news_;  ///< for each of the hooks
  std::vector<Value> triggers_;
  std::deque<std::pair<const Hooks*, ChangeList>> deferred_;
  std::map<Slot, LastPlaces> last_places_;
};

}  // namespace

// Saves hold the lasting name, so its ending must stay as it is.
Hooks::Hooks(const SystemFacts& owner, const SystemDefinition& definition)
    : Actor({owner.name + " (hooks)", owner.lasting_name + " (hooks)",
             Access(owner.access.belongings())}),
      pattern(*definition.pattern),
      watch(access, pattern, memory_in<Arrivals>, nullptr) {
  if (definition.arrival) arrival = definition.arrival(access);
  if (definition.departure) {
    departure = definition.departure(access);
    access.claim(Realm::resource, type_of<Despawns>(), true);
  }
  if (access.exclusive() || !access.event_readers().empty()) {
    stop(
        "a hook of {} takes World&, Events or On. A hook runs many times a tick or never, so it "
        "cannot read events, and it changes the World through Changes or Spawner.",
        owner.name);
  }
}

Result<> settle(World& world, std::span<Hooks* const> hooks, std::uint32_t place,
                ScheduleObserver* observer) {
  Storage& storage = world.storage();
  if (hooks.empty() && storage.resources.triggers().empty() &&
      storage.resources.find<Despawns>() == nullptr) [[likely]] {
    return {};
  }
  for (const Hooks* one : hooks) one->prepare(storage);
  for (std::size_t round = 1;; ++round) {
    Round pass(world, hooks, place, observer);
    Result<> outcome = pass.run();
    const Hooks* busy = pass.apply_changes();
    if (!outcome || busy == nullptr) return outcome;
    if (round == most_hook_rounds) {
      return Error{ErrorCode::fault,
                   fmt::format("{}: hooks are still setting each other off after {} rounds. Break "
                               "the circle, or spread the chain over several ticks.",
                               busy->name, most_hook_rounds)};
    }
  }
}

}  // namespace orrery::detail
