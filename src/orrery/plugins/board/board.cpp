#include <orrery/plugins/board/board.hpp>

#include <orrery/codec/node.hpp>
#include <orrery/contracts/side.hpp>
#include <orrery/game/spawns.hpp>
#include <orrery/plugins/board/detail/board_plan.hpp>
#include <orrery/plugins/board/detail/earthworks.hpp>
#include <orrery/plugins/board/detail/systems.hpp>
#include <orrery/rules/commands.hpp>
#include <orrery/rules/roles.hpp>

namespace orrery {
namespace {

using detail::BoardDefaults;

void spawn_thing(const LegendEntry& entry, Position at, const KindSpawner& spawns,
                 Mistakes& known) {
  const EntityRef thing = spawns.spawn(entry.thing, at);
  if (entry.side.empty()) return;
  thing.set(OnSide{entry.side});
  known.allow(Noun::side, entry.side);
}

Result<> spawn_cells(Resource<const BoardLayout> layout, Resource<const BoardDefaults> defaults,
                     Resource<Space> space, Resource<CellMap> map, Spawner spawner,
                     KindSpawner spawns, EffectWriter affects, Service<Mistakes> known) {
  if (!map->cells.empty()) return {};
  const BoardDefaults all = defaults->beneath(*layout);
  ORRERY_TRY(all_of_errors("", detail::mistakes_in(*layout, all, *known, nullptr)));
  ORRERY_TRY_ASSIGN(const detail::BoardPlan plan, detail::plan_board(*layout, all, *space));
  const Grid& grid = plan.grid;
  if (space->size == Vec2{}) *space = {grid.bounds().size(), space->edges, grid.origin};

  std::map<std::string_view, Name> names;
  for (const auto& [text, kind] : all.kinds) names.emplace(text, text);
  std::vector<Entity> cells;
  for (int number = 0; number < grid.size(); ++number) {
    const Int2 index = grid.numbered(number);
    const auto& [name, kind] = *plan.cells[number].kind;
    const Position at = Position::at(grid.center_of(index), plan.cells[number].height);
    Roles roles = plan.cells[number].roles;
    for (const std::string& role : kind.roles) roles.add(role);
    cells.push_back(
        spawner.spawn(GridCell{index, names[name]}, at, kind.traits(), std::move(roles)));
    for (const std::string& effect : kind.effects) affects.put(cells.back(), effect);
    const LegendEntry* entry = plan.cells[number].entry;
    if (entry != nullptr && !entry->thing.empty()) spawn_thing(*entry, at, spawns, *known);
  }
  *map = {*space, grid, List<Entity>::from(cells), all.kinds};
  return {};
}

struct KindChanger {
  void give_kind(Entity entity, Name name) const {
    const CellKind& kind = *map.kind_called(name);
    const CellKind* old = map.kind_called(std::exchange(cells.get(entity)->kind, name));
    if (Roles* roles = played.get(entity)) {
      roles->names.erase_if([&](Name role) {
        return old != nullptr && std::ranges::any_of(old->roles, [&](const std::string& text) {
                 return role.spells(text);
               });
      });
      for (const std::string& role : kind.roles) roles->add(role);
    }
    changes.set(entity, kind.traits());
    for (const std::string& effect : kind.effects) affects.put(entity, effect);
  }

  const CellMap& map;
  const Lookup<GridCell>& cells;
  const Lookup<Roles>& played;
  const Changes& changes;
  const EffectWriter& affects;
};

void change_cells(Commands<ChangeCell> asked, Commands<ShapeGround> shapings,
                  Resource<const BoardLayout> layout, Query<const Deck> decks,
                  Resource<const CellMap> map, Lookup<const Position> positions,
                  Lookup<GridCell> cells, Lookup<Roles> played, Changes changes,
                  EffectWriter affects, Notice<CellChangeRefused> refused) {
  const KindChanger changer{*map, cells, played, changes, affects};
  for (const auto& [change, player] : asked) {
    const auto kind = map->kinds.find(change.kind);
    if (!change.kind.empty() && kind == map->kinds.end()) {
      refused.on_return(
          {unknown_name("kind of cell", change.kind, detail::kind_names(map->kinds))});
      continue;
    }
    if (!(magnitude(change.height.value_or(0)) <= 1e6F)) {
      refused.on_return({"give a height within a million metres."});
      continue;
    }
    const Position* subject = positions.get(change.entity);
    if (!change.at && subject == nullptr) continue;
    const Entity entity = map->cell_at(change.at ? *change.at : subject->xy());
    GridCell* cell = cells.get(entity);
    if (cell == nullptr) {
      refused.on_return({"there is no cell at that place."});
      continue;
    }
    if (change.height)
      changes.set(entity, Position::at(map->grid.center_of(cell->index), *change.height));
    if (!change.kind.empty()) changer.give_kind(entity, Name(change.kind));
  }
  const auto read = [&](Entity entity) -> std::optional<detail::Earthworks::Plot> {
    const GridCell* cell = cells.get(entity);
    const Position* at = positions.get(entity);
    if (cell == nullptr || at == nullptr) return std::nullopt;
    return {{cell->kind, at->z}};
  };
  detail::Earthworks works(*map, layout->ways, read);
  if (shapings.begin() != shapings.end()) decks.each([&](const Deck& deck) { works.spare(deck); });
  for (const auto& [order, player] : shapings) {
    if (const Result<> done = works.shape(order); !done) refused.on_return({done.error().message});
  }
  for (const auto& [number, plot] : works.changed()) {
    const Entity entity = map->cells[number];
    changes.set(entity, Position::at(map->grid.center_of(map->grid.numbered(number)), plot.height));
    if (plot.kind != cells.get(entity)->kind) changer.give_kind(entity, plot.kind);
  }
}

}  // namespace

MobilityRule slope_mobility(float slowing, float steepest) {
  return {[=](const CellStep& step) {
    const float slope = step.rise / step.run;
    return slope > steepest ? MobilityRule::forbidden : 1 + slowing * greater(slope, 0);
  }};
}

System lay_cells() { return {"lay cells", spawn_cells}; }

void Board::install(Setup& setup) {
  const BoardDefaults defaults =
      BoardDefaults{standard_cell_kinds(), standard_legend()}.beneath(layout_);
  setup.world().set_resource(defaults);
  // A level changes kinds field by field, and entries of the legend whole.
  BoardLayout layout = layout_;
  layout.kinds = defaults.kinds;
  layout.legend.clear();
  setup.world().set_resource(std::move(layout));
  setup.kinds().section<BoardLayout>(
      "board", [defaults, known = &setup.mistakes()](const BoardLayout& given, const Node& node) {
        return detail::mistakes_in(given, defaults.beneath(given), *known, &node);
      });
  setup.kinds().supply<Mobility>(Stance{}, CellVisitor{}, Traction{});
  setup.kinds().supply<CellVisitor>(Position{});
  setup.kinds().supply<Fixture>(Position{});
  setup.provide<Ground, Survey>();
  setup.provide(mobility_);
  setup.on_entry(lay_cells());
  setup.add_helper(at_end_of(Phase::pre_update, System("changes of cells", change_cells)));
  setup.add_helper(during(Phase::pre_update, System("new units", detail::equip_units)));
  setup.add_helper(during(Phase::pre_update, System("walls as tiles", detail::mirror_walls)));
  setup.add(during(Phase::post_update, System("units on the board", detail::confine_units)));
  setup.add(during(Phase::post_update, System("visits to cells", detail::notice_visits)));
  setup.add(during(Phase::post_update, System("units that touch", detail::notice_bumps)));
}

}  // namespace orrery
