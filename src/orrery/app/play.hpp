// A game as a player has it: keys and real time in, ticks and frames out, with history, pause,
// tempo and rewind. It has no window and reads no clock, so a test can drive it.
#pragma once

#include <chrono>
#include <limits>

#include <orrery/app/presenter.hpp>
#include <orrery/input/keyboard.hpp>
#include <orrery/timeline/pacer.hpp>
#include <orrery/timeline/script.hpp>
#include <orrery/timeline/timeline.hpp>

namespace orrery {

struct PlaySettings {
  std::size_t history_bytes = 256 << 20;
  Script script;    ///< added to what the keys give
  InputLog replay;  ///< played in place of the keys, as far as it goes
  Tick stop_at = std::numeric_limits<Tick>::max();
};

/// Its own keys are R (held: rewind), Shift+P (pause), [ and ] (tempo) and Shift+Escape (quit).
/// They control play and are not input. A stage that binds R, [ or ] takes that key over.
class Play {
 public:
  /// The game must outlive it.
  Play(RunningGame& game, PlaySettings settings);

  void press(Key key);
  void release(Key key) { keyboard_.release(key); }
  void lose_focus() { keyboard_.release_all(); }
  void pause(bool paused) { paused_ = paused; }
  void quit() { quit_ = true; }

  /// Lets real time pass, which runs up to five steps forwards or backwards.
  Result<> pass(std::chrono::nanoseconds elapsed);
  /// One step forwards, whatever the time.
  Result<> step();
  /// To a tick that has been played or is in the replay.
  Result<> seek(Tick tick);

  /// Loads what the stage's painters need, so that a broken file is reported even if none runs.
  Result<> prepare() { return presenter_.prepare(*game_); }
  /// The picture of this instant, between the last two ticks.
  Result<const Frame*> paint(Int2 size);
  /// The picture of the present tick itself.
  Result<const Frame*> paint_tick(Int2 size) { return presenter_.paint(*game_, size); }

  [[nodiscard]] bool finished() const { return quit_ || game_->tick() >= stop_at_; }
  [[nodiscard]] bool rewinding() const;
  /// The fingerprint at the last tick of the replay, once play has been there.
  [[nodiscard]] std::optional<std::uint64_t> after_replay() const { return after_replay_; }
  [[nodiscard]] const Timeline& timeline() const { return timeline_; }

 private:
  Result<> go_to(Tick tick);

  RunningGame* game_;
  Script script_;
  Tick replay_end_;
  std::optional<std::uint64_t> after_replay_;
  Tick stop_at_;
  Timeline timeline_;
  Pacer pacer_;
  Keyboard keyboard_;
  Presenter presenter_;
  World previous_;
  float since_painting_ = 0;  ///< seconds
  bool paused_ = false;
  bool quit_ = false;
};

}  // namespace orrery
