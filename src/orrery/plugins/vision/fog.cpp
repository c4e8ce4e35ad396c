#include <orrery/plugins/vision/fog.hpp>

#include <orrery/contracts/cadence.hpp>
#include <orrery/contracts/ground.hpp>
#include <orrery/contracts/side.hpp>
#include <orrery/contracts/space.hpp>
#include <orrery/game/players.hpp>
#include <orrery/plugins/vision/detail/cone.hpp>
#include <orrery/plugins/vision/detail/screens.hpp>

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

struct Scout {
  /// Its middle; or if that is in a wall, the wall's face.
  [[nodiscard]] bool sees_square(Vec2 center, float side) const {
    const Vec2 off = eye.xy() - center;
    if (greater(magnitude(off.x), magnitude(off.y)) <= side / 2) return true;
    const float distance = length(off);
    if (distance > side * 0.71F && !cone.holds(-off)) return false;
    const Vec3 middle = point_over(center);
    const Sightline line = ground->look(eye, middle, {entity});
    if (line.clarity > 0) return true;
    if (ground->look(middle, middle, {entity}).clarity > 0) return false;
    if ((1 - line.reach) * distance <= side * 0.75F) return true;
    const Vec2 face = Vec2{off.x < 0 ? -side : side, off.y < 0 ? -side : side} * 0.52F;
    return std::ranges::any_of(std::array{Vec2{face.x, 0}, Vec2{0, face.y}, face}, [&](Vec2 out) {
      return ground->look(eye, point_over(center + out), {entity}).clarity > 0;
    });
  }
  [[nodiscard]] Vec3 point_over(Vec2 place) const {
    return to_vec3(place, ground->height(place) + height);
  }

  Entity entity;
  Vec3 eye;
  detail::SightCone cone;
  const Ground* ground;
  float height;
};

void reveal(const FogMap& fog, std::vector<std::uint64_t>& seen, const Space& space,
            const Scout& scout) {
  const Rect area = scout.cone.bounds().moved(scout.eye.xy() - fog.origin);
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
      if ((word >> (square % 64) & 1) == 0 && scout.sees_square(fog.center_of({x, y}), fog.side))
        word |= std::uint64_t{1} << (square % 64);
    }
  }
}

using Scouts = Query<const Position, const Sight, Optional<const Rotation>, Optional<const OwnedBy>,
                     Optional<const OnSide>, Without<Dormant>>;

void lift_fog(Time time, Resource<const StageEntry> entry, Commands<ResetFog> resets,
              Resource<const FogSettings> settings, Resource<const Space> space,
              Resource<const Players> players, Resource<const FogMap> kept, Provided<Ground> ground,
              Resource<const SolidTiles> tiles, Scouts scouts, Changes changes) {
  if (resets.empty() && (time.tick - entry->tick) % std::max(settings->every, 1U) != 0) return;
  const detail::SightScreens screens(*ground, *tiles, *space);
  FogMap fog = *kept;
  for (int player = 0; std::cmp_less(player, fog.players.size()); ++player) {
    FogMap::Knowledge& known = fog.players[player];
    for (const auto& [reset, by] : resets) {
      if (reset.player == player && (by == no_player || by == player))
        std::ranges::fill(known.explored, reset.explored ? ~std::uint64_t{0} : 0);
    }
    std::ranges::fill(known.seen, 0);
    scouts.each([&](Entity entity, const Position& at, const Sight& sight, const Rotation* rotation,
                    const OwnedBy* owner, const OnSide* side) {
      if (!players->owns(player, owner, side)) return;
      const detail::SightCone cone(sight, rotation != nullptr ? rotation->facing() : Vec2{1, 0});
      reveal(fog, known.seen, *space, {entity, sight.eye_of(at), cone, &screens, settings->height});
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
