#include <orrery/plugins/ice/ice.hpp>

#include <orrery/contracts/placement.hpp>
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
                  Changes changes, Tell<Frozen> tell, Notice<CellFroze> froze,
                  Notice<CellThawed> thawed) const {
    if (std::exchange(laid->hour, now->memory.hour) == now->memory.hour) return;
    std::vector<Name> freezing;
    for (const auto& [name, kind] : map->kinds) {
      if (kind.water && std::ranges::count(open, name) == 0) freezing.emplace_back(name);
    }
    cells.each([&](Entity entity, const GridCell& cell, const Position& at, const Frozen* was) {
      const float enough = GroundCover::bearing_ice / (was != nullptr ? 2.0F : 1.0F);
      const bool is = std::ranges::count(freezing, cell.kind) > 0 &&
                      now->memory.cover.ice_at(at.z, *climate) > enough;
      if (is == (was != nullptr)) return;
      const CellKind* kind = map->kind_called(cell.kind);
      CellTraits traits = kind != nullptr ? kind->traits() : CellTraits{};
      if (is) {
        traits.land = true;
        traits.water = false;
        traits.cost = 1;
      }
      changes.set(entity, traits);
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
