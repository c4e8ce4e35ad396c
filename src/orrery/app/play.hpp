// A game as a player has it: keys and real time in, ticks and frames out, with history, pause,
// tempo, rewind and saves. It has no window and reads no clock, so a test can drive it.
#pragma once

#include <chrono>
#include <limits>

#include <orrery/app/device_log.hpp>
#include <orrery/app/history.hpp>
#include <orrery/app/presenter.hpp>
#include <orrery/input/collector.hpp>
#include <orrery/input/rebinding.hpp>
#include <orrery/saves/slots.hpp>
#include <orrery/timeline/pacer.hpp>
#include <orrery/timeline/script.hpp>

namespace orrery {

struct PlaySettings {
  std::size_t history_bytes = 256 << 20;
  Script script;   ///< added to what the keys give
  InputLog input;  ///< played in place of the keys, as far as it goes
  /// Likewise, and play is compared with it. It must have started the game.
  std::optional<ReplayPlayer> replay;
  Tick stop_at = std::numeric_limits<Tick>::max();
  float speed = 1;  ///< below zero for backwards
  Pacing pacing = Pacing::real_time;
  Result<SaveSlots> slots = Error{ErrorCode::not_found, "there is no folder for saves."};
};

/// Its own keys control play and are not input; docs/command-line.md lists them. A stage that binds
/// one that needs no Shift takes that key over.
class Play {
 public:
  /// The game must outlive it.
  Play(RunningGame& game, PlaySettings settings);

  /// Offers it to the scenes, and what they leave to play's own keys and to the bindings.
  void take(const DeviceEvent& event);
  /// A local command acts at once. Any other goes to the next tick, with the selected and the
  /// cursor filled in.
  void give(const EncodedCommand& command);

  // Short for events.
  void press(Control control) { take(ControlMoved{control}); }
  void release(Control control) { take(ControlMoved{control, 0}); }
  /// `where` is a fraction of the latest frame's size, from its top left.
  void point(Vec2 where, PointerButton button = PointerButton::none, bool down = true);
  void lose_focus() { take(FocusLost{}); }

  void pause(bool paused) { paused_ = paused; }
  void set_speed(float speed) { pacer_.set_tempo(speed); }
  void set_pacing(Pacing pacing) { pacing_ = pacing; }
  void quit() { quit_ = true; }

  /// Lets real time pass, which runs a few steps forwards or backwards.
  Result<> pass(std::chrono::nanoseconds elapsed);
  /// One step forwards, whatever the time.
  Result<> step();
  /// To a tick that has been played or is in the replay.
  Result<> seek(Tick tick);
  Result<> save(std::string_view slot);
  /// On failure, play is as it was.
  Result<> load(std::string_view slot);
  /// To the end of this branch, or from there of the one before it, and so round all. It pauses.
  Result<> return_to_abandoned();

  /// Loads what the stage's painters need, so that a broken file is reported even if none runs.
  Result<> prepare() { return presenter_.prepare(*game_); }
  /// The picture of this instant, between the last two ticks.
  Result<const Frame*> paint(Int2 size);
  /// The picture of the present tick itself.
  Result<const Frame*> paint_tick(Int2 size) { return presenter_.paint(*game_, size); }

  [[nodiscard]] bool finished() const {
    return quit_ || (game_->tick() >= stop_at_ && pacer_.tempo() > 0);
  }
  [[nodiscard]] bool rewinding() const;
  [[nodiscard]] View& view() { return presenter_.view(); }
  [[nodiscard]] Presenter& presenter() { return presenter_; }
  /// The user's changes to the controls. They count from the next event or tick.
  [[nodiscard]] Rebinding& rebinding() { return rebinding_; }
  /// The stage's, with those changes.
  [[nodiscard]] const Bindings& bindings() const;
  [[nodiscard]] History& history() { return history_; }
  [[nodiscard]] const Timeline& timeline() const { return history_.timeline(); }
  /// What the last key that saved, loaded or changed the pace came to, while it is on show.
  [[nodiscard]] const std::string& notice() const { return notice_; }

 private:
  /// Gives whether it is one of play's own keys.
  bool control(Key key);
  /// Tells the devices whose the mouse and the pads are, as of that event.
  void seat_players(const DeviceEvent& event);
  void log(const DeviceEvent& event, const Gesture& gesture, std::optional<int> player);
  void discard_presses();
  void scale_tempo(float factor);
  void show(const std::string& success, const Result<>& outcome = {});
  void show_present_tick();
  [[nodiscard]] bool is_input_waiting() const;

  RunningGame* game_;
  Script script_;
  Tick stop_at_;
  Pacing pacing_;
  Result<SaveSlots> slots_;
  Presenter presenter_;
  History history_;
  Pacer pacer_;
  InputCollector input_;
  DeviceLog device_log_;
  Rebinding rebinding_;
  struct Bound {
    const Stage* stage = nullptr;
    Rebinding rebinding;
    Bindings bindings;
  };
  mutable Bound bound_;  ///< what `bindings` last worked out, and from what
  World previous_;
  float since_painting_ = 0;  ///< seconds
  std::string notice_;
  float notice_left_ = 0;  ///< seconds
  bool paused_ = false;
  bool waiting_ = false;  ///< for input, with time at a standstill
  bool quit_ = false;
};

}  // namespace orrery
