// The lines of the telemetry overlay. Painters add theirs with `Painting::report`.
#pragma once

#include <string>
#include <vector>

namespace orrery {

struct Telemetry {
  struct Line {
    std::string label;
    std::string text;
  };
  bool shown = false;
  std::vector<Line> lines;  ///< of this frame
};

}  // namespace orrery
