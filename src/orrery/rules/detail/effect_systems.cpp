// The systems that end effects and evaluate the rules of their moments.
#include <orrery/rules/detail/records.hpp>
#include <orrery/rules/detail/systems.hpp>

namespace orrery::detail::rules {

RunSystem bind_expiry(Book& book, Access& access) {
  EffectStore::claim(access, true);
  return [&book, turns = Resource<NextTurn>::Source(access)](const SystemRun& run) -> Result<> {
    const auto* hosts = run.storage.resources.find<Hosts>();
    if (hosts == nullptr || !std::ranges::all_of(hosts->all, [&](const Hosts::Host& host) {
          return run.storage.alive(host.entity);
        })) {
      run.changes.push([&book](Storage& storage) { add_missing_hosts(storage, book.mistakes); });
    }
    const Tick tick = run.storage.resources.find<Time>()->tick;
    book.effects.expire(run, std::exchange(turns.make(run)->tick, tick + 1) != tick);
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

}  // namespace orrery::detail::rules
