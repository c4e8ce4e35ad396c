// History: the input of every tick and a few keyframes, from which any tick can be recomputed.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include <orrery/timeline/detail/keyframes.hpp>
#include <orrery/timeline/input_log.hpp>

namespace orrery {

/// One line of play. Until its fork, it is the same as its parent.
struct TimelineBranch {
  std::size_t parent = 0;  ///< an index into Timeline::branches; the first has none
  Tick fork = 0;           ///< the first tick whose input is its own
  Tick last = 0;
};

/// All the input of a play, on every branch. It holds nothing of the game's code.
struct PlayedInput {
  struct Line : TimelineBranch {
    std::vector<InputChange> input;  ///< from the fork on; `log` has that of the one in play
  };

  InputLog log;
  std::vector<Line> lines{1};
  std::size_t branch = 0;
};

/// Drives a Simulation, which must outlive it and be stepped through it alone. A long game seeks
/// more slowly, as its keyframes are thinned to fit the budget, but loses nothing.
class Timeline {
 public:
  /// Gives a state from after the first tick up to the second, if it has one.
  using KeyframeSource = std::function<Result<std::optional<GameState>>(Tick after, Tick latest)>;

  /// Starts from the simulation's present state. `recorded` may hold input for ticks to come.
  Timeline(Simulation& simulation, std::size_t budget_bytes, InputLog recorded = {});

  [[nodiscard]] Tick tick() const { return simulation_->tick(); }
  [[nodiscard]] Tick first() const { return keyframes_.first(); }
  /// The latest tick that `seek` can reach.
  [[nodiscard]] Tick last() const { return log_.length(); }

  /// The tick whose step has failed, until a seek. The simulation is then in mid-tick.
  [[nodiscard]] std::optional<Tick> failed_at() const { return failed_at_; }

  /// Plays one tick, with its cues. Before the last tick, input that is not the logged one begins a
  /// new branch. The input of a step that fails stays in the log.
  Result<> advance(const Input& input);
  /// To any tick from `first` to `last`, in silence. Going back tick by tick costs about one step
  /// each.
  Result<> seek(Tick target);

  [[nodiscard]] std::vector<TimelineBranch> branches() const;
  /// The index of the one in play.
  [[nodiscard]] std::size_t branch() const { return branch_; }
  /// The one that was in play before it.
  [[nodiscard]] std::optional<std::size_t> abandoned() const { return abandoned_; }
  /// Goes to a branch's last tick.
  Result<> return_to(std::size_t branch);

  /// Null for none. It must outlive the timeline.
  void listen(CueListener* listener) { cues_.listen(listener); }
  /// Called after every step, those of seeks too.
  void after_each_step(std::function<void()> call) { after_step_ = std::move(call); }
  /// More keyframes for the input that is in the log now, such as a replay's.
  void borrow_keyframes(KeyframeSource source);

  /// Appends input for ticks to come: a slice that begins at the last tick, as far as `to`.
  void extend(std::span<const InputChange> slice, Tick to) { log_.append(slice, to); }

  // For a play that goes on under other code.

  [[nodiscard]] PlayedInput played_input() const { return {log_, lines_, branch_}; }
  /// Takes over a play, whose states up to `until` came about under other code. Play goes on from
  /// those as they are, and a tick between two of them is computed from the one before. To play a
  /// tick before `until` lets go of the later ones.
  void inherit(PlayedInput played, Tick until, KeyframeSource states);
  [[nodiscard]] Tick inherited_until() const { return inherited_until_; }
  /// Lets go of them as if the present tick were being played.
  void recompute_future();

  // For looking into history with a copy of the simulation.

  /// The latest that is at or before the tick, which must not be before the first.
  Result<GameState> keyframe_for(Tick tick) { return nearest_keyframe(tick, first()); }
  /// Grows whenever a tick that was played may have come to have another state.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  /// From the first tick, for one of `branches` that is not in play.
  [[nodiscard]] InputLog log_of(std::size_t branch) const;
  /// Of the branch in play.
  [[nodiscard]] const InputLog& log() const { return log_; }
  [[nodiscard]] std::size_t keyframe_count() const { return keyframes_.count(); }
  /// The memory that history holds, without the input.
  [[nodiscard]] std::size_t bytes() const { return keyframes_.bytes(); }

 private:
  using Line = PlayedInput::Line;

  Result<> step();
  /// Of the keyframes up to `target`, the latest. It borrows none from `reached` or before.
  Result<GameState> nearest_keyframe(Tick target, Tick reached);
  Result<> go_to(Tick target, bool state_is_stale);
  void leave_branch(Tick shared_until);

  Simulation* simulation_;
  InputLog log_;
  std::vector<Line> lines_{1};
  std::size_t branch_ = 0;
  std::optional<std::size_t> abandoned_;
  detail::Keyframes keyframes_;
  KeyframeSource source_;
  Tick source_holds_until_ = 0;
  Tick inherited_until_ = 0;
  std::uint64_t revision_ = 0;
  detail::CueGate cues_;
  std::function<void()> after_step_;
  std::optional<Tick> failed_at_;  ///< while set, the simulation is in mid-tick
};

}  // namespace orrery
