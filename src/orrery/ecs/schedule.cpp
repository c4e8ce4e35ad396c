#include <orrery/ecs/schedule.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include <orrery/core/detail/function_name.hpp>
#include <orrery/core/jobs.hpp>
#include <orrery/ecs/detail/schedule_entry.hpp>
#include <orrery/ecs/world.hpp>

namespace orrery {

namespace detail {
/// A resource: the init phase has run. A schedule with no such systems does not add it.
struct Initialised {};
}  // namespace detail

namespace {

/// Not every build knows a function's name, so in saves an unnamed system goes by what it touches.
std::string name_by_access(const Access& access) {
  std::vector<std::string_view> touched;
  if (access.exclusive()) touched.emplace_back("World");
  for (const detail::Claim& claim : access.claims()) {
    if (claim.type != nullptr) touched.emplace_back(claim.type->name);
  }
  return fmt::format("({})", fmt::join(touched, ", "));
}

}  // namespace

Schedule::Schedule() : belongings_(std::make_unique<detail::Belongings>()) {}
Schedule::Schedule(Schedule&&) noexcept = default;
Schedule& Schedule::operator=(Schedule&&) noexcept = default;
Schedule::~Schedule() = default;

std::unique_ptr<Schedule::Entry> Schedule::entry_for(const System& system, Phase phase) {
  const detail::SystemDefinition& definition = system.definition_;
  auto entry = std::make_unique<Entry>(SystemFacts{definition.name, "", Access(*belongings_)});
  entry->phase = phase;
  entry->sets = definition.sets;
  for (const auto await : definition.awaits) await(entry->access);
  for (const auto* bind : {&definition.pre, &definition.each, &definition.post}) {
    if (*bind) entry->parts.push_back((*bind)(entry->access));
  }
  const std::string known_as = entry->name.empty() ? name_by_access(entry->access) : entry->name;
  if (entry->name.empty() && definition.address != 0)
    entry->name = detail::function_name(definition.address);
  if (entry->name.empty()) entry->name = fmt::format("system {} {}", entries_.size() + 1, known_as);
  entry->lasting_name = known_as;
  const auto is_namesake = [&](const auto& e) { return e->lasting_name == entry->lasting_name; };
  for (int nth = 2; std::ranges::any_of(entries_, is_namesake); ++nth) {
    entry->lasting_name = fmt::format("{} #{}", known_as, nth);
  }
  const auto reaching_in = std::ranges::count_if(entry->access.claims(), [](const auto& claim) {
    return claim.realm != detail::Realm::cache;
  });
  // The event that a system runs on is a copy, so it cannot dangle.
  if (entry->access.exclusive() && reaching_in > (entry->access.awaited() ? 1 : 0)) {
    stop(
        "{} takes World& beside other parameters that reach into the World, and a change to the "
        "World would leave those dangling. Take either World& or the others.",
        entry->name);
  }
  if (definition.arrival || definition.departure) {
    entry->hooks = std::make_unique<detail::Hooks>(*entry, definition);
  }
  if (knobs_ != nullptr) knobs_->attend(entry->access);
  stretches_.clear();
  return entry;
}

Schedule& Schedule::add(const System& system, Phase phase) {
  const auto later =
      std::ranges::find_if(entries_, [&](const auto& e) { return e->phase > phase; });
  entries_.insert(later, entry_for(system, phase));
  return *this;
}

Schedule& Schedule::add_first(const System& system, Phase phase) {
  const auto first =
      std::ranges::find_if(entries_, [&](const auto& e) { return e->phase >= phase; });
  entries_.insert(first, entry_for(system, phase));
  return *this;
}

Result<> Schedule::settle(World& world, std::uint32_t place) {
  ORRERY_TRY(detail::settle(world, hooks_, place, observer_));
  if (knobs_ != nullptr && !hooks_.empty()) knobs_->settle(world.storage());
  return {};
}

void Schedule::plan() {
  if (!stretches_.empty()) return;
  hooks_.clear();
  const Entry* before = nullptr;
  for (const auto& entry : entries_) {
    if (before == nullptr || before->phase != entry->phase || before->access.exclusive() ||
        entry->access.exclusive()) {
      stretches_.emplace_back();
    }
    Stretch& stretch = stretches_.back();
    entry->place = before != nullptr ? before->place + 1 : 0;
    if (entry->hooks) hooks_.emplace_back(entry->hooks.get())->place = entry->place;
    entry->wave = 0;
    for (const Entry* earlier : stretch.in_order) {
      if (earlier->access.conflicts_with(entry->access)) {
        entry->wave = std::max(entry->wave, earlier->wave + 1);
      }
    }
    if (entry->wave == stretch.waves.size()) stretch.waves.emplace_back();
    stretch.waves[entry->wave].push_back(entry.get());
    stretch.in_order.push_back(entry.get());
    before = entry.get();
  }
}

void Schedule::prepare(World& world) {
  for (const auto& entry : entries_) {
    entry->prepare(world.storage());
    if (entry->hooks) entry->hooks->prepare(world.storage());
  }
}

Result<> Schedule::run(const Stretch& stretch, World& world, std::string_view state_name) {
  detail::Storage& storage = world.storage();
  for (const Entry* entry : stretch.in_order) entry->prepare(storage);
  storage.event_source = stretch.in_order.front()->place;

  // One thread takes the same waves as many, so that a failure stops both at the same system.
  Result<> outcome;
  for (const std::vector<Entry*>& wave : stretch.waves) {
    parallel_for(wave.size(), [&](std::size_t i) {
      wave[i]->run(world, state_name.empty() ? wave[i]->lasting_name : state_name);
    });
    for (const Entry* entry : wave) {
      if (observer_ != nullptr && entry->ran) observer_->ran(*entry, world);
      if (outcome && !entry->outcome) outcome = entry->outcome;
    }
    if (!outcome) break;
  }

  storage.event_source = detail::after_all_systems;
  storage.claim_reserved();
  for (Entry* entry : stretch.in_order) entry->apply_changes(world, observer_);
  if (knobs_ != nullptr) knobs_->settle(storage);
  return outcome;
}

Result<> Schedule::choose(std::span<const std::string> sets) {
  for (const std::string& set : sets) {
    const auto is_member = [&](const auto& entry) { return entry->is_in(set); };
    if (set == every_set || std::ranges::any_of(entries_, is_member)) continue;
    std::set<std::string> known{std::string(every_set)};
    for (const auto& entry : entries_) known.insert(entry->sets.begin(), entry->sets.end());
    return Error{ErrorCode::fault,
                 unknown_name("set of systems", set, std::vector(known.begin(), known.end()))};
  }
  for (const auto& entry : entries_) {
    entry->chosen =
        entry->phase == Phase::init || (entry->access.awaited() && entry->sets.empty()) ||
        std::ranges::any_of(
            sets, [&](const std::string& set) { return set == every_set || entry->is_in(set); });
  }
  return {};
}

Result<> Schedule::choose_running(const World& world) {
  static const RunningSets all;
  const auto* running = world.resource<RunningSets>();
  return choose((running != nullptr ? *running : all).names);
}

bool Schedule::has_init() const {
  return !entries_.empty() && entries_.front()->phase == Phase::init;
}

void Schedule::pass_over_init(World& world) const {
  if (has_init()) world.set_resource(detail::Initialised{});
}

Result<> Schedule::run(World& world) {
  ORRERY_TRY(choose_running(world));
  return run_chosen(world, true);
}

Result<> Schedule::run(World& world, std::string_view set) {
  const std::string name(set);
  ORRERY_TRY(choose({&name, 1}));
  return run_chosen(world, false);
}

Result<> Schedule::run_chosen(World& world, bool follows_world) {
  world.forbid_in_loop("Schedule::run");
  const StandardFloats floats;
  plan();
  const auto* earlier = world.resource<detail::EarlierPlaces>();
  for (const auto& entry : entries_) {
    const bool moved = earlier != nullptr && entry->place < earlier->by_place.size();
    entry->earlier_place = moved ? earlier->by_place[entry->place] : entry->place;
  }
  if (earlier != nullptr) world.remove_resource<detail::EarlierPlaces>();

  if (knobs_ != nullptr) knobs_->settle(world.storage());
  const bool starting = has_init() && world.resource<detail::Initialised>() == nullptr;
  if (starting) {
    pass_over_init(world);
  } else {
    ORRERY_TRY(settle(world, detail::after_all_systems));
  }
  world.storage().retire_events();
  for (const Stretch& stretch : stretches_) {
    const Entry& last = *stretch.in_order.back();
    if (last.phase == Phase::init && !starting) continue;
    ORRERY_TRY(run(stretch, world));
    // No hook runs before all of init has.
    if (last.place + 1 < entries_.size() && entries_[last.place + 1]->phase == Phase::init)
      continue;
    ORRERY_TRY(settle(world, last.place));
    if (last.phase == Phase::init && follows_world) ORRERY_TRY(choose_running(world));
  }
  return {};
}

Result<> Schedule::run_once(World& world) {
  world.forbid_in_loop("Schedule::run_once");
  const StandardFloats floats;
  stretches_.clear();
  for (const auto& entry : entries_) {
    if (entry->hooks) {
      return Error{ErrorCode::fault,
                   fmt::format("{} has hooks, which set-up never calls. Put it among the systems "
                               "that run every tick.",
                               entry->name)};
    }
    entry->place = entry->earlier_place = detail::after_all_systems;
    entry->chosen = true;
    // A namesake may run every tick, and must not find this one's state.
    ORRERY_TRY(run({{entry.get()}, {{entry.get()}}}, world, entry->lasting_name + " (set-up)"));
  }
  return {};
}

void Schedule::drop_caches() {
  for (auto& [slot, cached] : belongings_->caches) cached.reset(cached.object.get());
  for (const auto& forget : belongings_->forgetters) forget();
}

std::vector<std::string> Schedule::systems_in(std::string_view name) const {
  std::vector<std::string> names;
  for (const auto& entry : entries_) {
    if (entry->is_in(name)) names.push_back(entry->name);
  }
  return names;
}

std::vector<const SystemFacts*> Schedule::systems() {
  plan();
  std::vector<const SystemFacts*> all;
  all.reserve(entries_.size());
  for (const auto& entry : entries_) all.push_back(entry.get());
  return all;
}

std::vector<std::vector<std::string>> Schedule::waves() {
  plan();
  std::vector<std::vector<std::string>> names;
  for (const Stretch& stretch : stretches_) {
    for (const std::vector<Entry*>& wave : stretch.waves) {
      names.emplace_back();
      for (const Entry* entry : wave) names.back().push_back(entry->name);
    }
  }
  return names;
}

}  // namespace orrery
