// What the forest's simulation and its picture share.
#pragma once

#include <orrery/frame/pixels/layer.hpp>
#include <orrery/game/scenes.hpp>
#include <orrery/plugins/calendar/instant.hpp>
#include <orrery/plugins/decals/paint.hpp>

namespace forest {
using namespace orrery;

struct Options {
  std::string time;  ///< "21:30", "2120" or "2120-10-12 7:00"
  std::optional<Season> season;
  std::string weather;  ///< a spell, such as storm
  bool bare = false;    ///< with nothing over the picture
};

enum class Tool : std::uint8_t { shears, axe, torch };

// Commands.

struct TakeTool {
  Tool tool = Tool::shears;
};
/// With no tool, it is the one in hand.
struct Use {
  std::optional<Tool> tool;
  Vec3 point;
};

/// A resource.
struct Toolbelt {
  Tool tool = Tool::shears;
};

struct Hero {};
struct Campfire {};
struct Deer {
  float pace = 0;  ///< metres a second along X
  bool leftwards = false;
  float stride = 0;  ///< the share of a cycle of its legs
  float stoop = 0;   ///< 1 while it grazes
};

inline constexpr float length_of_wood = 150;
inline constexpr Rect pond{{80, 3.8F}, {97, 14}};  ///< of X and Z
inline constexpr Bounds ruin{{57, 0, -3.4F}, {64, 3.6F, -2.8F}};

class LandPainter {
 public:
  void operator()(Painting& painting);

 private:
  PixelBackdrop hills_;
  ScarredGround ground_;
};

Painter deer_painter();
Result<> add_picture(Scenes& scenes);

}  // namespace forest
