// What the city's simulation and its picture share.
#pragma once

#include <orrery/contracts/blow.hpp>
#include <orrery/contracts/time.hpp>
#include <orrery/ecs/spawner.hpp>
#include <orrery/frame/pixels/posed.hpp>
#include <orrery/game/scenes.hpp>
#include <orrery/plugins/calendar/calendar.hpp>

namespace city {
using namespace orrery;

struct Options {
  std::string time;  ///< "21:30", or "2026-12-24 17:00"
  std::optional<Season> season;
  std::string weather;  ///< a spell, in place of the rain
  bool bare = false;    ///< with nothing over the picture
};

struct Hero {};
struct Tram {};
struct StreetLamp {};

/// Its Position is the bottom left corner of its front.
struct House {
  float width = 8;
  int floors = 2;  ///< above the shop
  std::uint64_t seed = 0;

  [[nodiscard]] float height() const { return 4.6F + 2.5F * static_cast<float>(floors); }
};

/// A command.
struct Deal {
  Blow::Kind kind = Blow::Kind::shot;
  Vec3 point;
  Entity target;
};

inline constexpr float length_of_street = 110;
inline constexpr float house_fronts = -3;  ///< their Z
inline constexpr float kerb = 1;
inline constexpr float awning_height = 2.7F;
inline constexpr float awning_depth = 1.3F;

/// Houses, their signs and the lamps. None stands in the `vacant` stretch of X.
void build_street(const Spawner& spawner, std::uint64_t seed, Vec2 vacant = {});
/// A September evening, in drizzle.
Calendar& add_evening(Plugins& plugins);

void paint_towers(const Pen& sky, std::uint64_t seed, Color haze, bool lit);
void paint_street(const Pen& pen);
PosedPainting house_painting(const Projection& projection, const House& house, bool lit);
PosedPainting tram_painting(const Projection& projection);
/// After the camera.
Result<> add_street(Scenes& scenes, bool armed = false);
Result<> add_picture(Scenes& scenes);

}  // namespace city
