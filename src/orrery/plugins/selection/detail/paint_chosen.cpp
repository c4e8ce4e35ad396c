#include <orrery/plugins/selection/detail/paint_chosen.hpp>

#include <algorithm>

#include <orrery/game/players.hpp>
#include <orrery/plugins/selection/paint.hpp>

namespace orrery {

std::span<const Entity> selected_by(int player, const View& view) {
  const auto found = std::ranges::find(view.selections, player, &PlayerSelection::player);
  return found != view.selections.end() ? found->entities : std::span<const Entity>();
}

namespace detail {
namespace {

PlayerSelection all_units_of(const Situation& now) {
  PlayerSelection all{now.player};
  now.world.query<const Selectable>().each(
      [&](Entity entity, const Selectable&) { all.entities.push_back(entity); });
  extend(all, now.world);
  return all;
}

}  // namespace

PlayerSelection& selection_of(int player, View& view) {
  const auto found = std::ranges::find(view.selections, player, &PlayerSelection::player);
  return found != view.selections.end() ? *found
                                        : view.selections.emplace_back(PlayerSelection{player});
}

bool may_select(int player, const World& world, Entity entity) {
  return world.has<Selectable>(entity) && Players::of(world).owns(player, world, entity);
}

void extend(PlayerSelection& chosen, const World& world, std::span<const Entity> more) {
  std::vector<Entity>& all = chosen.entities;
  all.insert(all.end(), more.begin(), more.end());
  std::erase_if(all, [&](Entity entity) { return !may_select(chosen.player, world, entity); });
  if (!std::ranges::is_sorted(all)) std::ranges::sort(all);
  all.erase(std::unique(all.begin(), all.end()), all.end());
}

void take_selection_commands(Scenes& scenes) {
  scenes.on_command<Select>([](const Select& select, Situation& now) {
    PlayerSelection& chosen = selection_of(now.player, now.view);
    if (!select.add) chosen.entities.clear();
    extend(chosen, now.world, select.entities);
  });
  scenes.on_command<SelectAll>([](const SelectAll&, Situation& now) {
    selection_of(now.player, now.view).entities = all_units_of(now).entities;
  });
  scenes.on_command<SelectNext>([](const SelectNext&, Situation& now) {
    const std::vector<Entity> all = all_units_of(now).entities;
    std::vector<Entity>& chosen = selection_of(now.player, now.view).entities;
    if (all.empty()) return;
    const auto next = chosen.empty() ? all.begin() : std::ranges::upper_bound(all, chosen.back());
    chosen = {next != all.end() ? *next : all.front()};
  });
}

}  // namespace detail
}  // namespace orrery
