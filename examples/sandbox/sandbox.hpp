// What the sandbox's simulation and its picture share.
#pragma once

#include <orrery/ecs/spawner.hpp>
#include <orrery/game/scenes.hpp>
#include <orrery/plugins/voxels/model.hpp>

namespace sandbox {
using namespace orrery;

struct Options {
  std::string time;     ///< "21:30"
  std::string weather;  ///< a spell, such as rain
  bool bare = false;    ///< with nothing over the picture
};

enum class Tool : std::uint8_t { crate, ball, duck, tyre, pour, light, strike, blast };

// Commands.

struct TakeTool {
  Tool tool = Tool::crate;
};
/// The button has gone down. With no tool, it is the one in hand.
struct Use {
  std::optional<Tool> tool;
  Vec3 point;
};
struct Drag {
  Vec3 point;
};

/// A resource.
struct Hand {
  Tool tool = Tool::crate;
  Vec3 point;
};

inline constexpr float pixels_per_metre = 20;

VoxelModel crate();
VoxelModel tyre();
Result<VoxelModel> load_duck(const std::filesystem::path& file);
Result<> add_picture(Scenes& scenes);

}  // namespace sandbox
