#include <orrery/game/served.hpp>

#include <algorithm>

namespace orrery {

const PlayerKey& Serving::key_of(int player) const {
  static const PlayerKey nobody;
  const auto place = static_cast<std::size_t>(player);
  return player >= 0 && place < accounts.size() ? accounts[place].key : nobody;
}

bool Serving::has_peer(std::string_view name) const { return std::ranges::count(peers, name) > 0; }

bool HandOver::operator()(Entity entity, std::string_view shard) const {
  if (!serving_->has_peer(shard)) return false;
  changes_.set(entity, detail::LeavingFor{std::string(shard)});
  return true;
}

// A system sees what was kept for it, then the last tick's, then the input's, then this tick's.
detail::FromInput detail::FromInput::among(std::size_t seen, const SystemRun& run,
                                           const Type& event_list) {
  const auto sources_in = [&](Singles& singles) -> std::span<const std::uint32_t> {
    const Column* column = singles.find(event_list);
    if (column == nullptr || column->size() == 0) return {};
    return *column->view(0)[1].as<std::vector<std::uint32_t>>();
  };
  const auto given = static_cast<std::size_t>(
      std::ranges::count(sources_in(run.storage.earlier_events), after_all_systems));
  const std::size_t end = seen - sources_in(run.storage.events).size();
  return {end - std::min(given, end), end};
}

}  // namespace orrery
