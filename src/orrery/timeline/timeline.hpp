// History: the input of every tick and a few keyframes, from which any tick can be recomputed.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include <orrery/timeline/input_log.hpp>
#include <orrery/timeline/simulation.hpp>

namespace orrery {

/// Drives a Simulation, which must outlive it and be stepped through it alone.
///
/// Keyframes are evenly spaced. When they outgrow the budget, every other one goes and the spacing
/// doubles, so a long game seeks more slowly but loses nothing. The first is always kept.
class Timeline {
 public:
  /// Starts from the simulation's present state. `recorded` may hold input for ticks to come.
  Timeline(Simulation& simulation, std::size_t budget_bytes, InputLog recorded = {});

  [[nodiscard]] Tick tick() const { return simulation_->tick(); }
  [[nodiscard]] Tick first() const { return keyframes_.front().state.tick; }
  /// The latest tick that `seek` can reach.
  [[nodiscard]] Tick last() const { return log_.length(); }

  /// Records the input and steps. Whatever lay ahead of the present tick is dropped. The input of
  /// a step that fails stays in the log, so a replay shows the failure again.
  Result<> advance(const Input& input);
  /// To any tick from `first` to `last`. Going back tick by tick costs about one step each.
  Result<> seek(Tick target);

  [[nodiscard]] const InputLog& log() const { return log_; }
  [[nodiscard]] std::size_t keyframe_count() const { return keyframes_.size(); }
  /// The memory that history holds, without the input log.
  [[nodiscard]] std::size_t bytes() const { return keyframe_bytes_ + trail_bytes_; }

 private:
  struct Kept {
    GameState state;
    std::size_t bytes = 0;  ///< beyond what it shares with the one before
  };

  Result<> step();
  void add_keyframe(GameState state);
  void thin_keyframes();
  void extend_trail();
  void drop_future();
  [[nodiscard]] const GameState& latest_at_or_before(Tick target) const;

  Simulation* simulation_;
  std::size_t budget_;
  InputLog log_;
  Tick spacing_ = 8;
  std::vector<Kept> keyframes_;
  std::size_t keyframe_bytes_ = 0;
  /// Consecutive ticks that a short seek backwards passed through, for the next such seek.
  std::deque<Kept> trail_;
  std::size_t trail_bytes_ = 0;
  std::optional<Tick> failed_at_;  ///< while set, the simulation is in mid-tick
};

}  // namespace orrery
