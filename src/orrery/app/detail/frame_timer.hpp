// What --time-frames measures: a tick, its painting and its rendering, for every tick of a run.
#pragma once

#include <map>

#include <orrery/app/play.hpp>
#include <orrery/frame/renderer.hpp>

namespace orrery {

class FrameTimer {
 public:
  FrameTimer(Renderer& renderer, Int2 size) : renderer_(&renderer), size_(size) {}

  /// Plays one tick and draws it.
  Result<> time_frame(Play& play);
  /// Without the first frame, in which pictures are loaded and pipelines made.
  [[nodiscard]] std::string json() const;

 private:
  Renderer* renderer_;
  Int2 size_;
  Image picture_;
  bool warm_ = false;
  std::vector<double> frames_;
  std::map<std::string, double> laps_;
};

}  // namespace orrery
