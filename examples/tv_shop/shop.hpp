// What the shop's simulation and its picture share. The street is the skyline example's.
#pragma once

#include <orrery/plugins/voxels/model.hpp>

#include "../skyline/city.hpp"

namespace shop {
using namespace orrery;

enum class Arm : std::uint8_t { gun, blade, bomb };

// Commands.

struct TakeArm {
  Arm weapon = Arm::gun;
};
/// With no weapon, it is the one in hand.
struct Wield {
  std::optional<Arm> weapon;
  Vec3 point;
};

/// A resource.
struct Armed {
  Arm weapon = Arm::gun;
  Vec3 point;  ///< at which it was last used
  Tick used = 0;
};

struct Bomb {
  Tick goes_off = 0;
};
/// The house itself, which takes marks.
struct Facade {};
struct Television {
  int channel = 0;
};

inline constexpr float front = city::house_fronts;
inline constexpr Rect shop_front{{36, 0}, {46, 8.4F}};
inline constexpr Rect show_window{{37, 0.5F}, {42, 4.2F}};
inline constexpr Rect doorway{{43.2F, 0}, {44.8F, 2.7F}};
inline constexpr float room_depth = 1.7F;
inline constexpr float end_of_yard = 52;

VoxelModel television(Color shell);
VoxelModel plank(std::uint64_t seed);
Result<> add_picture(Scenes& scenes);

}  // namespace shop
