// What the lane's simulation and its picture share.
#pragma once

#include <orrery/frame/pixels/pen.hpp>
#include <orrery/game/scenes.hpp>
#include <orrery/plugins/calendar/instant.hpp>

namespace lane {
using namespace orrery;

struct Options {
  std::string time;  ///< "21:30", or "2026-12-24 17:00"
  std::optional<Season> season;
  std::string weather;  ///< a spell, such as rain, fog or snow
  bool bare = false;    ///< with nothing over the picture
};

struct Hero {
  bool lantern_lit = true;
};

/// A command.
struct SwitchLantern {};

inline constexpr float length_of_lane = 30;
inline constexpr Vec3 street_lamp{17.5F, 3.7F, 1.3F};
inline constexpr Vec3 round_window{8.6F, 3.9F, -2.4F};
inline constexpr Rect porch{{3.6F, -2.5F}, {7, -0.7F}};  ///< of X and Z
inline constexpr float porch_height = 2.6F;

/// All that stands still.
void paint_lane(const Pen& pen, bool lit);
/// The round window's glass.
Image stained_glass();
Result<> add_picture(Scenes& scenes);

}  // namespace lane
