#include <orrery/ecs/detail/schedule_entry.hpp>

#include <algorithm>

#include <orrery/core/trace.hpp>
#include <orrery/ecs/world.hpp>

namespace orrery::detail {

Result<> Actor::attempt(const SystemRun& run, FunctionRef<Result<>()> function) const {
  const ProfileZone zone(name);
  Result<> outcome;
  try {
    outcome = function();
  } catch (const std::exception& thrown) {
    outcome = Error{ErrorCode::fault, fmt::format("it threw: {}", thrown.what())};
  } catch (...) {
    outcome = Error{ErrorCode::fault, "it threw what is no std::exception."};
  }
  for (const auto& finish : access.finishers()) finish(run);
  // An error about a file, in set-up, is the player's to mend, and the system's name would not
  // help.
  if (outcome || (place == after_all_systems && !outcome.error().place.file.empty()))
    return outcome;
  const Error& error = outcome.error();
  return Error{error.code, fmt::format("{}: {}", name, error.message), error.place};
}

void Actor::prepare(Storage& storage) const {
  for (const Claim& claim : access.claims()) {
    if (claim.type == nullptr) continue;
    if (claim.realm == Realm::resource) storage.resources.filled_column(*claim.type);
    if (claim.realm == Realm::events) storage.events.filled_column(*claim.type);
  }
}

void ScheduleEntry::apply_changes(World& world, ScheduleObserver* observer) {
  if (changes.empty()) return;
  changes.apply(world.storage());
  if (observer != nullptr) observer->applied(*this, world);
}

bool ScheduleEntry::is_in(std::string_view set) const {
  if (set == every_set) return !access.awaited();
  return std::ranges::find(sets, set) != sets.end();
}

void ScheduleEntry::run(World& world, std::string_view state_name) {
  SystemRun run{world, world.storage(), access, changes, place, earlier_place, state_name};
  const auto run_parts = [&]() -> Result<> {
    for (const RunSystem& part : parts) ORRERY_TRY(part(run));
    return {};
  };
  const std::optional<AwaitedEvent>& awaited = access.awaited();
  const Neighbours events = chosen && awaited ? awaited->unseen(run) : Neighbours{};
  const std::size_t calls = !chosen ? 0 : awaited ? events.count : 1;
  ran = calls != 0;
  outcome = {};
  for (std::size_t call = 0; call < calls && outcome; ++call) {
    if (awaited) run.event = events.first + call * awaited->type->size;
    run.again = call != 0;
    outcome = attempt(run, run_parts);
  }
  if (ran || phase == Phase::init) return;
  for (const EventReader& reader : access.event_readers()) reader.keep_for_later(run);
}

}  // namespace orrery::detail
