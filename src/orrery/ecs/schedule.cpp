#include <orrery/ecs/schedule.hpp>

#include <fmt/format.h>

#include <algorithm>

#include <orrery/core/jobs.hpp>
#include <orrery/core/trace.hpp>
#include <orrery/ecs/world.hpp>

namespace orrery {

struct Schedule::Entry : SystemFacts {
  Phase phase;
  detail::RunSystem function;
  detail::ChangeList changes;
  std::uint32_t earlier_place = 0;
  std::size_t wave = 0;
  Result<> outcome;
};

namespace {

/// A function pointer has no name at run time, so an unnamed system goes by what it touches.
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

Schedule& Schedule::add(System system, Phase phase) {
  auto entry = std::make_unique<Entry>(Entry{{system.name_, "", Access(*belongings_)}, phase});
  entry->function = system.bind_(entry->access);
  const std::string known_as = entry->name.empty() ? name_by_access(entry->access) : entry->name;
  if (entry->name.empty()) entry->name = fmt::format("system {} {}", entries_.size() + 1, known_as);
  entry->lasting_name = known_as;
  const auto is_namesake = [&](const auto& e) { return e->lasting_name == entry->lasting_name; };
  for (int nth = 2; std::ranges::any_of(entries_, is_namesake); ++nth) {
    entry->lasting_name = fmt::format("{} #{}", known_as, nth);
  }
  if (entry->access.exclusive() &&
      std::ranges::any_of(entry->access.claims(), [](const detail::Claim& claim) {
        return claim.realm != detail::Realm::cache;
      })) {
    stop(
        "{} takes World& beside other parameters that reach into the World, and a change to the "
        "World would leave those dangling. Take either World& or the others.",
        entry->name);
  }
  const auto later =
      std::ranges::find_if(entries_, [&](const auto& e) { return e->phase > phase; });
  entries_.insert(later, std::move(entry));
  stretches_.clear();
  return *this;
}

void Schedule::plan() {
  if (!stretches_.empty()) return;
  const Entry* before = nullptr;
  for (const auto& entry : entries_) {
    if (before == nullptr || before->phase != entry->phase || before->access.exclusive() ||
        entry->access.exclusive()) {
      stretches_.emplace_back();
    }
    Stretch& stretch = stretches_.back();
    entry->place = before != nullptr ? before->place + 1 : 0;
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

void Schedule::prepare(const Entry& entry, World& world) {
  detail::Storage& storage = *world.storage_;
  for (const detail::Claim& claim : entry.access.claims()) {
    if (claim.realm == detail::Realm::resource) storage.resources.filled_column(*claim.type);
    if (claim.realm == detail::Realm::events) storage.events.filled_column(*claim.type);
  }
}

void Schedule::prepare(World& world) {
  for (const auto& entry : entries_) prepare(*entry, world);
}

Result<> Schedule::run(const Stretch& stretch, World& world) {
  detail::Storage& storage = *world.storage_;
  for (const Entry* entry : stretch.in_order) prepare(*entry, world);
  storage.event_source = stretch.in_order.front()->place;

  // One thread takes the same waves as many, so that a failure stops both at the same system.
  Result<> outcome;
  for (const std::vector<Entry*>& wave : stretch.waves) {
    parallel_for(wave.size(), [&](std::size_t i) {
      Entry& entry = *wave[i];
      const Zone zone(entry.name);
      try {
        entry.outcome = entry.function(
            {world, storage, entry.access, entry.changes, entry.place, entry.earlier_place});
      } catch (const std::exception& thrown) {
        entry.outcome = Error{ErrorCode::fault, fmt::format("it threw: {}", thrown.what())};
      }
    });
    if (observer_ != nullptr) {
      for (const Entry* entry : wave) observer_->ran(*entry, world);
    }
    const auto failed = std::ranges::find_if(wave, [](const Entry* e) { return !e->outcome; });
    if (failed == wave.end()) continue;
    Error error = (*failed)->outcome.error();
    // An error about a file is the player's to mend, and the system's name would not help.
    if (error.place.file.empty()) {
      error.message = fmt::format("{}: {}", (*failed)->name, error.message);
    }
    outcome = std::move(error);
    break;
  }

  storage.event_source = detail::after_all_systems;
  storage.claim_reserved();
  for (Entry* entry : stretch.in_order) {
    if (entry->changes.empty()) continue;
    entry->changes.apply(storage);
    if (observer_ != nullptr) observer_->applied(*entry, world);
  }
  return outcome;
}

Result<> Schedule::run(World& world) {
  world.forbid_in_loop("Schedule::run");
  const StandardFloats floats;
  plan();
  const auto* earlier = world.resource<detail::EarlierPlaces>();
  for (const auto& entry : entries_) {
    const bool moved = earlier != nullptr && entry->place < earlier->by_place.size();
    entry->earlier_place = moved ? earlier->by_place[entry->place] : entry->place;
  }
  if (earlier != nullptr) world.remove_resource<detail::EarlierPlaces>();
  world.storage_->retire_events();
  for (const Stretch& stretch : stretches_) ORRERY_TRY(run(stretch, world));
  return {};
}

Result<> Schedule::run_once(World& world) {
  world.forbid_in_loop("Schedule::run_once");
  const StandardFloats floats;
  stretches_.clear();
  for (const auto& entry : entries_) {
    entry->place = entry->earlier_place = detail::after_all_systems;
    ORRERY_TRY(run({{entry.get()}, {{entry.get()}}}, world));
  }
  return {};
}

void Schedule::drop_caches() {
  for (auto& [slot, cached] : belongings_->caches) cached.reset(cached.object.get());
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
