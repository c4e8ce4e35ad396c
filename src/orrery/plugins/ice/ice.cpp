#include <orrery/plugins/ice/ice.hpp>

#include <orrery/contracts/placement.hpp>
#include <orrery/rules/commands.hpp>
#include <orrery/rules/facts.hpp>
#include <orrery/rules/moments.hpp>

namespace orrery {
namespace detail {

/// A resource: the hour for which the cells were last looked at.
struct IceLaid {
  std::optional<std::int64_t> hour;
};

}  // namespace detail

namespace {

using IcyCells = Query<const GridCell, const Position, Optional<const Frozen>>;

struct Freezer {
  void operator()(Resource<const WeatherNow> now, Resource<const Climate> climate,
                  Resource<const CellMap> map, Resource<detail::IceLaid> laid, IcyCells cells,
                  Commands<ChangeCell> changes, Commands<ShapeGround> shapings,
                  Lookup<CellTraits> traits_of, Tell<Frozen> tell, Notice<CellFroze> froze,
                  Notice<CellThawed> thawed) const {
    // The Board carries those out after this, so the cells are looked at again in the next tick.
    const bool will_change = changes.begin() != changes.end() || shapings.begin() != shapings.end();
    if (std::exchange(laid->hour, will_change ? std::nullopt : now->memory.hour) ==
        now->memory.hour)
      return;
    std::vector<Name> freezing;
    for (const auto& [name, kind] : map->kinds) {
      if (kind.water && std::ranges::count(open, name) == 0) freezing.emplace_back(name);
    }
    cells.each([&](Entity entity, const GridCell& cell, const Position& at, const Frozen* was) {
      const float enough = GroundCover::bearing_ice / (was != nullptr ? 2.0F : 1.0F);
      const bool is = std::ranges::count(freezing, cell.kind) > 0 &&
                      now->memory.cover.ice_at(at.z, *climate) > enough;
      if (!is && was == nullptr) return;
      const CellKind* kind = map->kind_called(cell.kind);
      if (CellTraits* traits = traits_of.get(entity); traits != nullptr && kind != nullptr) {
        traits->land = is || kind->land;
        traits->water = !is && kind->water;
        traits->cost = is ? 1 : kind->cost;
      }
      if (is == (was != nullptr)) return;
      is ? tell(entity) : tell.retract(entity);
      is ? froze.on_return({entity}) : thawed.on_return({entity});
    });
  }

  std::vector<std::string> open;
};

}  // namespace

void Ice::install(Setup& setup) {
  setup.add(during(Phase::pre_update, System("ice", Freezer{open_})));
}

}  // namespace orrery
