#include <orrery/app/detail/frame_timer.hpp>

#include <algorithm>
#include <numeric>

#include <orrery/codec/json.hpp>
#include <orrery/core/trace.hpp>

namespace orrery {

struct FrameReport {
  std::string renderer;
  Int2 size;
  std::uint64_t frames = 0;
  double mean_ms = 0;
  double p95_ms = 0;
  std::vector<ZoneLap> laps;  ///< means, the dearest first
};

Result<> FrameTimer::time_frame(Play& play) {
  keep_laps(true);
  const auto start = std::chrono::steady_clock::now();
  ORRERY_TRY(play.step_shown());
  ORRERY_TRY_ASSIGN(const Frame* frame, play.paint(size_));
  ORRERY_TRY(renderer_->render_into(*frame, picture_));
  const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
  keep_laps(false);
  const std::vector<ZoneLap> laps = take_laps();
  if (!std::exchange(warm_, true)) return {};
  frames_.push_back(taken.count());
  for (const ZoneLap& lap : laps) laps_[lap.name] += lap.milliseconds;
  return {};
}

std::string FrameTimer::json() const {
  FrameReport report{renderer_->name(), size_, frames_.size()};
  if (!frames_.empty()) {
    std::vector<double> sorted = frames_;
    std::ranges::sort(sorted);
    const auto count = static_cast<double>(sorted.size());
    report.mean_ms = std::accumulate(sorted.begin(), sorted.end(), 0.0) / count;
    report.p95_ms = sorted[(sorted.size() * 95 + 99) / 100 - 1];
    for (const auto& [name, sum] : laps_) report.laps.push_back({name, sum / count});
    std::ranges::sort(report.laps, std::greater(), &ZoneLap::milliseconds);
  }
  return to_json(ValueView::of(report)) + "\n";
}

}  // namespace orrery
