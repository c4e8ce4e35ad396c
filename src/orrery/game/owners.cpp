#include <orrery/game/owners.hpp>

#include <algorithm>

#include <orrery/ecs/world.hpp>
#include <orrery/game/served.hpp>

namespace orrery {

Owners::Source::Source(Access& access) : actions_(access) {
  access.claim(detail::Realm::resource, type_of<Players>(), false);
  access.claim(detail::Realm::component, type_of<OwnedBy>(), false);
  access.claim(detail::Realm::component, type_of<OnSide>(), false);
  access.claim({detail::Realm::component, type_of<PlayerKey>().slot, false});  // not a type in use
}

Owners Owners::Source::make(const SystemRun& run) const {
  return {run.world, Players::of(run.world), actions_.make(run)};
}

bool Owners::owns(int player, Entity entity) const {
  return players_->owns(player, *world_, entity);
}

bool Owners::may_command(int player, Entity entity) const {
  return player == no_player || owns(player, entity) || !of(entity) ||
         world_->has<PlayerKey>(entity);
}

std::optional<int> Owners::of(Entity entity) const {
  for (int player = 0; player == 0 || players_->has(player); ++player) {
    if (owns(player, entity)) return player;
  }
  return std::nullopt;
}

std::vector<Entity> Owners::units_of(int player) const {
  std::vector<Entity> units;
  for (const detail::Table* table : world_->storage().tables()) {
    if (table->readable<OwnedBy>() == nullptr && table->readable<OnSide>() == nullptr) continue;
    for (std::uint32_t row = 0; row < table->size(); ++row) {
      const auto entity = table->entities.read<Entity>(row);
      if (owns(player, entity)) units.push_back(entity);
    }
  }
  std::ranges::sort(units);
  return units;
}

}  // namespace orrery
