#include <orrery/plugins/vision/fog.hpp>

#include <orrery/contracts/cadence.hpp>
#include <orrery/contracts/ground.hpp>
#include <orrery/contracts/side.hpp>
#include <orrery/contracts/space.hpp>
#include <orrery/game/players.hpp>
#include <orrery/plugins/vision/detail/cone.hpp>

namespace orrery {
namespace {

Result<> lay_fog(Resource<const FogSettings> settings, Resource<const Space> space,
                 Resource<const Players> players, Resource<FogMap> fog) {
  const Vec2 exact = space->size / settings->side;
  if (!(settings->side > 0 && exact.x > 0 && exact.y > 0 &&
        (exact.x + 1) * (exact.y + 1) <= FogSettings::most_squares)) {
    return Error{ErrorCode::malformed, fmt::format("the fog of war needs a Space with a size, and "
                                                   "a `side` that cuts it into at most {} squares.",
                                                   FogSettings::most_squares)};
  }
  const auto enough = [](float squares) { return std::max(static_cast<int>(squares + 0.999F), 1); };
  if (fog->players.empty())
    *fog = {space->origin, settings->side, {enough(exact.x), enough(exact.y)}};
  const std::vector<std::uint64_t> none(
      (static_cast<std::size_t>(fog->count.x) * fog->count.y + 63) / 64);
  fog->players.resize(std::max({players->all.size(), fog->players.size(), std::size_t{1}}),
                      {none, none});
  return {};
}

void reveal(const FogMap& fog, std::vector<std::uint64_t>& seen, const Ground& ground,
            const Space& space, float height, Vec3 eye, const detail::SightCone& cone) {
  const Rect area = cone.bounds().moved(eye.xy() - fog.origin);
  const auto range = [&](int axis, int count) {
    const auto reach = static_cast<float>(space.wraps(axis) ? count : 0);
    const auto limit = [&](float metres) {
      return static_cast<int>(
                 clamp_number(metres / fog.side, -reach, static_cast<float>(count - 1) + reach) +
                 reach) -
             static_cast<int>(reach);
    };
    return std::pair(limit(area.min[axis]), limit(area.max[axis]));
  };
  const auto [left, right] = range(0, fog.count.x);
  const auto [bottom, top] = range(1, fog.count.y);
  for (int y = bottom; y <= top; ++y) {
    for (int x = left; x <= right; ++x) {
      const int square =
          (y + fog.count.y) % fog.count.y * fog.count.x + (x + fog.count.x) % fog.count.x;
      std::uint64_t& word = seen[square / 64];
      const Vec2 center = fog.center_of({x, y});
      const float distance = length(center - eye.xy());
      if ((word >> (square % 64) & 1) != 0 ||
          (distance > fog.side * 0.71F && !cone.holds(center - eye.xy(), distance)))
        continue;
      // The face of a wall is seen, though its middle is not.
      const Sightline line = ground.look(eye, to_vec3(center, ground.height(center) + height));
      if ((1 - line.reach) * distance <= fog.side * 0.75F)
        word |= std::uint64_t{1} << (square % 64);
    }
  }
}

using Scouts = Query<const Position, const Sight, Optional<const Rotation>, Optional<const OwnedBy>,
                     Optional<const OnSide>, Without<Dormant>>;

void lift_fog(Time time, Resource<const StageEntry> entry, Commands<ResetFog> resets,
              Resource<const FogSettings> settings, Resource<const Space> space,
              Resource<const Players> players, Resource<const FogMap> kept, Provided<Ground> ground,
              Scouts scouts, Changes changes) {
  if (resets.empty() && (time.tick - entry->tick) % std::max(settings->every, 1U) != 0) return;
  FogMap fog = *kept;
  for (int player = 0; std::cmp_less(player, fog.players.size()); ++player) {
    FogMap::Knowledge& known = fog.players[player];
    for (const auto& [reset, by] : resets) {
      if (reset.player == player)
        std::ranges::fill(known.explored, reset.explored ? ~std::uint64_t{0} : 0);
    }
    std::ranges::fill(known.seen, 0);
    scouts.each([&](const Position& at, const Sight& sight, const Rotation* rotation,
                    const OwnedBy* owner, const OnSide* side) {
      if (!players->owns(player, owner, side)) return;
      reveal(fog, known.seen, *ground, *space, settings->height, sight.eye_of(at),
             {sight, rotation != nullptr ? rotation->facing() : Vec2{1, 0}});
    });
    for (std::size_t i = 0; i < known.seen.size(); ++i) known.explored[i] |= known.seen[i];
  }
  if (fog.players != kept->players) changes.set_resource(std::move(fog));
}

}  // namespace

bool FogMap::has(std::vector<std::uint64_t> Knowledge::* bits, int player, Vec2 point) const {
  const Vec2 place = (point - origin) / side;
  if (player < 0 || std::cmp_greater_equal(player, players.size()) ||
      !Rect{{}, to_vec2(count)}.contains(place))
    return false;
  const int square = static_cast<int>(place.y) * count.x + static_cast<int>(place.x);
  return ((players[player].*bits)[square / 64] >> (square % 64) & 1) != 0;
}

void FogOfWar::install(Setup& setup) {
  setup.world().set_resource(settings_);
  setup.on_entry({"lay the fog", lay_fog});
  setup.add(during(Phase::post_update, System("fog of war", lift_fog)));
}

}  // namespace orrery
