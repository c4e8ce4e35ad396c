// The subcommands of `orrery`. Each has a file of its own, and main.cpp gives it its flags.
#pragma once

#include <string>

#include <orrery/core/result.hpp>

namespace orrery::tool {

struct InspectOptions {
  std::string file;
  bool json = false;
};
Result<> inspect(const InspectOptions& options);

struct RenderOptions {
  std::string map;
  std::string output;
  float scale = 1;
  double seconds = 0;
  bool no_smoothing = false;
  bool no_shapes = false;
};
Result<> render(const RenderOptions& options);

}  // namespace orrery::tool
