#include <orrery/plugins/bands/bands.hpp>

#include <orrery/contracts/placement.hpp>
#include <orrery/rules/commands.hpp>
#include <orrery/rules/facts.hpp>
#include <orrery/rules/moments.hpp>

namespace orrery {
namespace detail {

struct BandScratch {
  std::vector<std::uint8_t> wanted;
  std::vector<float> gaps;
};

}  // namespace detail

namespace {

/// A sleeper that something has moved is found after at most this many.
constexpr Tick ticks_between_rounds = 64;

Result<> lay_sectors(Resource<const BandSettings> settings, Resource<const Space> space,
                     Resource<SectorMap> map) {
  const auto refusal = [](const std::string& why) {
    return Error{ErrorCode::malformed, "the bands " + why};
  };
  const Vec2 exact = space->size / settings->sector;
  if (!(settings->sector > 0 && exact.x > 0 && exact.y > 0 &&
        exact.x * exact.y <= BandSettings::most_sectors &&
        exact.x + exact.y <= BandSettings::most_sectors)) {
    return refusal(
        fmt::format("need a Space with a size, and a `sector` that cuts it into at most {}.",
                    BandSettings::most_sectors));
  }
  if (settings->bands.empty() || settings->bands.size() > BandSettings::most_bands)
    return refusal(fmt::format("are {}. Give from 1 to {}.", settings->bands.size(),
                               BandSettings::most_bands));
  TickBand inner{-1, 1};
  for (const TickBand& band : settings->bands) {
    if (!(band.radius > inner.radius && band.radius >= 0) || band.every < inner.every)
      return refusal(
          "go from the inside: give each a larger radius than the last, and an `every` from 1 that "
          "is no smaller.");
    inner = band;
  }
  if (!map->bands.empty()) return {};
  const Int2 count{std::max(static_cast<int>(exact.x + 0.999F), 1),
                   std::max(static_cast<int>(exact.y + 0.999F), 1)};
  *map = {space->origin, space->size / to_vec2(count), count,
          std::vector(static_cast<std::size_t>(count.x) * count.y, SectorMap::asleep)};
  return {};
}

void take_band_commands(Commands<PlaceAnchor> placings, Commands<SwitchBands> switches,
                        Resource<PlacedAnchors> anchors, Changes changes) {
  for (const auto& [placing, player] : placings) {
    std::erase_if(anchors->all,
                  [own = std::pair(player, placing.number)](const PlacedAnchors::Anchor& one) {
                    return std::pair(one.player, one.number) == own;
                  });
    if (placing.place && length(*placing.place) < 1e15F && placing.number < PlaceAnchor::most_each)
      anchors->all.push_back({player, placing.number, *placing.place});
  }
  for (const auto& [change, player] : switches) {
    changes.edit_resource<BandSettings>(
        [on = change.on](BandSettings& settings) { settings.on = on.value_or(!settings.on); });
  }
}

/// Lowers `wanted` to the bands that one anchor gives.
void reach_from(Vec2 anchor, const BandSettings& settings, const Space& space, const SectorMap& map,
                detail::BandScratch& scratch) {
  const auto gap = [&](int axis, int index) {
    Vec2 middle = anchor;
    middle[axis] = map.origin[axis] + (static_cast<float>(index) + 0.5F) * map.size[axis];
    return greater(magnitude(space.offset(anchor, middle)[axis]) - map.size[axis] / 2, 0);
  };
  scratch.gaps.clear();
  for (int x = 0; x < map.count.x; ++x) scratch.gaps.push_back(gap(0, x));
  const std::size_t bands = std::min(settings.bands.size(), BandSettings::most_bands);
  const float margin = greater(0, settings.margin);
  const float farthest = bands > 0 ? settings.bands[bands - 1].radius + margin : 0;
  for (int y = 0; y < map.count.y; ++y) {
    const float rise = gap(1, y);
    for (int x = 0; x < map.count.x && rise <= farthest; ++x) {
      if (!(scratch.gaps[x] <= farthest)) continue;
      const float distance = length(Vec2{scratch.gaps[x], rise});
      const int sector = y * map.count.x + x;
      for (std::size_t band = 0; band < std::min<std::size_t>(bands, scratch.wanted[sector]);
           ++band) {
        if (distance <= settings.bands[band].radius + (map.bands[sector] <= band ? margin : 0))
          scratch.wanted[sector] = static_cast<std::uint8_t>(band);
      }
    }
  }
}

/// Whether any sector has woken.
bool band_sectors(const BandSettings& settings, const Space& space, const PlacedAnchors& placed,
                  const Query<const Position, With<BandAnchor>>& anchors, SectorMap& map,
                  detail::BandScratch& scratch) {
  scratch.wanted.assign(map.bands.size(), settings.on ? SectorMap::asleep : 0);
  for (const PlacedAnchors::Anchor& one : placed.all)
    reach_from(one.place, settings, space, map, scratch);
  anchors.each([&](const Position& at) { reach_from(at.xy(), settings, space, map, scratch); });
  if (scratch.wanted == map.bands) return false;
  bool any_woke = false;
  for (std::size_t i = 0; i < map.bands.size(); ++i)
    any_woke =
        any_woke || (map.bands[i] == SectorMap::asleep && scratch.wanted[i] != SectorMap::asleep);
  map.bands = scratch.wanted;
  return any_woke;
}

void keep_bands(Time time, Resource<const BandSettings> settings, Resource<const Space> space,
                Resource<const PlacedAnchors> placed, Resource<SectorMap> sectors,
                Cache<detail::BandScratch> scratch, Query<const Position, With<BandAnchor>> anchors,
                Query<const Position, Optional<Lagging>, With<Banded>, Without<Dormant>> awake,
                Query<const Position, With<Banded>, With<Dormant>> sleepers,
                Query<With<Dormant>, Without<Banded>> freed,
                Query<With<Lagging>, Without<Banded>> hastened, Tell<Dormant> dormant,
                Tell<Lagging> lagging, Notice<BecameDormant> fell_asleep,
                Notice<LeftDormancy> woke) {
  const bool any_woke = band_sectors(*settings, *space, *placed, anchors, *sectors, *scratch);
  const SectorMap& map = *sectors;
  std::array<std::uint16_t, 256> every{};
  std::array<bool, 256> is_due{};
  for (std::size_t band = 0; band < BandSettings::most_bands; ++band) {
    every[band] = settings->on && band < settings->bands.size()
                      ? std::max<std::uint16_t>(settings->bands[band].every, 1)
                      : 1;
    is_due[band] = time.tick % every[band] == 0;
  }
  const auto begin_to_lag = [&](Entity entity, std::uint8_t band) {
    if (every[band] > 1) lagging(entity, is_due[band] ? Lagging{1, 0, band} : Lagging{0, 1, band});
  };
  const float margin = greater(0, settings->margin);
  awake.each([&](Entity entity, const Position& at, Lagging* lag) {
    const std::uint8_t own = lag != nullptr ? lag->band : 0;
    std::uint8_t band = map.band_at(at.xy());
    for (const Vec2 way : {Vec2{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}) {
      if (band <= own) break;
      band = std::max(own, std::min(band, map.band_at(space->wrapped(at.xy() + way * margin))));
    }
    if (band == SectorMap::asleep) {
      if (lag != nullptr) lagging.retract(entity);
      dormant(entity);
      if (fell_asleep.is_heeded()) fell_asleep.on_return({entity});
    } else if (lag == nullptr) {
      begin_to_lag(entity, band);
    } else if (every[band] == 1 && lag->waited == 0) {
      lagging.retract(entity);
    } else {
      // A step makes up for all the waiting, so no time is lost from band to band.
      const auto owed = static_cast<std::uint16_t>(std::min(lag->waited + 1, 0xffff));
      *lag = is_due[band] ? Lagging{owed, 0, band} : Lagging{0, owed, band};
    }
  });
  freed.each([&](Entity entity) { dormant.retract(entity); });
  hastened.each([&](Entity entity) { lagging.retract(entity); });
  if (!any_woke && time.tick % ticks_between_rounds != 0) return;
  sleepers.each([&](Entity entity, const Position& at) {
    const std::uint8_t band = map.band_at(at.xy());
    if (band == SectorMap::asleep) [[likely]]
      return;
    dormant.retract(entity);
    begin_to_lag(entity, band);
    if (woke.is_heeded()) woke.on_return({entity});
  });
}

}  // namespace

void Bands::install(Setup& setup) {
  setup.world().set_resource(settings_);
  setup.kinds().supply<Banded>(Position{});
  setup.kinds().supply<BandAnchor>(Position{});
  setup.kinds().section<BandSettings>("bands");
  setup.on_entry({"lay the sectors", lay_sectors});
  setup.add(during(Phase::pre_update, System("commands of bands", take_band_commands)));
  setup.add(during(Phase::pre_update, System("bands", keep_bands)));
}

}  // namespace orrery
