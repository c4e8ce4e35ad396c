// A game as a player has it: keys and real time in, ticks and frames out, with history, pause,
// tempo, rewind and saves. It has no window and reads no clock, so a test can drive it.
#pragma once

#include <chrono>
#include <limits>

#include <orrery/app/detail/device_log.hpp>
#include <orrery/app/detail/history.hpp>
#include <orrery/app/detail/online.hpp>
#include <orrery/app/detail/screens/screens.hpp>
#include <orrery/app/detail/settings_file.hpp>
#include <orrery/app/instrument.hpp>
#include <orrery/app/presenter.hpp>
#include <orrery/input/detail/collector.hpp>
#include <orrery/input/rebinding.hpp>
#include <orrery/saves/slots.hpp>
#include <orrery/timeline/detail/pacer.hpp>
#include <orrery/timeline/script.hpp>

namespace orrery {

struct ControlHints;

/// For that game, whose actions and commands it must use. A file that is not at its path is looked
/// for among the game's assets.
Result<Script> load_script(const std::filesystem::path& file, const RunningGame& running);

struct PlaySettings {
  std::size_t history_bytes = 256 << 20;
  Script script;   ///< added to what the keys give
  InputLog input;  ///< played in place of the keys, as far as it goes
  /// Likewise, and play is compared with it. It must have started the game.
  std::optional<ReplayPlayer> replay;
  Tick stop_at = std::numeric_limits<Tick>::max();
  float tempo = 1;  ///< below zero for backwards
  Pacing pacing = Pacing::real_time;
  Result<SaveSlots> slots = Error{ErrorCode::not_found, "there is no folder for saves."};
  bool unattended = false;      ///< SaveGame and ContinueGame do nothing
  bool keeps_settings = false;  ///< reads and writes the settings file beside the saves
};

/// Its own keys control play and are not input; docs/command-line.md lists them. A stage that binds
/// one that needs no Shift takes that key over.
class Play {
 public:
  /// The game must outlive it.
  Play(RunningGame& game, PlaySettings settings);
  Play(const Play&) = delete;
  Play& operator=(const Play&) = delete;
  ~Play();

  /// Offers it to the scenes, and what they leave to the bindings.
  void take(const DeviceEvent& event);
  /// A local command acts at once. Any other goes to the next tick, with the selected and the
  /// cursor filled in.
  void give(const EncodedCommand& command) { give(command, true); }

  // Short for events.
  void press(Control control) { take(ControlMoved{control}); }
  void release(Control control) { take(ControlMoved{control, 0}); }
  /// `where` is a fraction of the latest frame's size, from its top left.
  void point(Vec2 where, PointerButton button = PointerButton::none, bool down = true);
  void lose_focus() { take(FocusLost{}); }

  void pause(bool paused) { paused_ = paused; }
  /// Plays the input that this branch has from here on, and pauses at its end.
  void redo();
  void set_tempo(float tempo) { pacer_.set_tempo(tempo); }
  void set_pacing(Pacing pacing) { pacing_ = pacing; }
  void quit() { quit_ = true; }
  void set_full_screen(bool on);

  /// It gets each event first, and paints last. It must outlive this play.
  void attach(Instrument& instrument);

  /// From now on the match has the clock: only `pass` moves the game, and nothing moves it back.
  Result<> go_online(Online::MatchMaker make);
  /// Null unless it is.
  [[nodiscard]] Online* online() const { return online_.get(); }

  /// Lets real time pass, which runs a few steps forwards or backwards.
  Result<> pass(std::chrono::nanoseconds elapsed);
  /// One step forwards, whatever the time.
  Result<> step();
  /// The same, and the next picture is of the step as a window would show it.
  Result<> step_shown();
  /// One step with the command added to its input: see `History::amend`.
  Result<> amend(const EncodedCommand& command);
  /// To a tick that has been played or is in the replay.
  Result<> seek(Tick tick);
  Result<> save(std::string_view slot);
  /// On failure, play is as it was.
  Result<> load(std::string_view slot);
  /// To the end of this branch, or from there of the one before it, and so round all. It pauses.
  Result<> return_to_abandoned();
  /// To the end of that one. It pauses.
  Result<> return_to(std::size_t branch);
  /// For after a change made through `history`: the picture is of the present tick alone.
  void show_present_tick();

  /// Loads what the stage's painters need, so that a broken file is reported even if none runs.
  Result<> prepare();
  /// The picture of this instant, between the last two ticks.
  Result<const Frame*> paint(Int2 size);
  /// The picture of the present tick itself.
  Result<const Frame*> paint_tick(Int2 size);

  [[nodiscard]] bool finished() const;
  [[nodiscard]] Tick stop_at() const { return stop_at_; }
  [[nodiscard]] bool rewinding() const;
  /// By the player, or by a scene.
  [[nodiscard]] bool is_paused() const { return paused_ || presenter_.composition().pauses(); }
  [[nodiscard]] bool is_paused_by_player() const { return paused_; }
  /// What the player has asked of the window.
  [[nodiscard]] bool full_screen() const { return full_screen_; }
  /// While a screen wants text: where its caret is, in pixels.
  [[nodiscard]] std::optional<Rect> caret() const;
  /// Where the latest frame shows an element with that text or key, in pixels.
  [[nodiscard]] std::optional<Rect> locate(std::string_view label) const {
    return presenter_.composition().locate(label);
  }
  template <class T>
  [[nodiscard]] T& shared() {
    return presenter_.shared<T>();
  }
  [[nodiscard]] RunningGame& game() const { return *game_; }
  [[nodiscard]] float tempo() const { return pacer_.tempo(); }
  [[nodiscard]] View& view() { return presenter_.view(); }
  [[nodiscard]] Presenter& presenter() { return presenter_; }
  /// The user's changes to the controls. They count from the next event or tick.
  [[nodiscard]] Rebinding& rebinding() { return rebinding_; }
  /// The stage's and the standard ones, with those changes.
  [[nodiscard]] const Bindings& bindings() const;
  [[nodiscard]] History& history() { return history_; }
  [[nodiscard]] const Timeline& timeline() const { return history_.timeline(); }
  /// What the last key that saved, loaded or changed the pace came to, while it is on show.
  [[nodiscard]] const std::string& notice() const { return notice_; }

 private:
  friend class Online;

  /// The one whose all the devices are, in a match.
  [[nodiscard]] std::optional<int> seat() const {
    return online_ ? online_->player() : std::nullopt;
  }
  [[nodiscard]] Result<> check_offline() const;
  void give_out_pads();
  void add_standard_scenes(Scenes& scenes);
  void add_time_commands(Scenes& scenes);
  void list_saves();
  void store_changed_settings();
  /// To the scenes, and then to the bindings.
  void offer(const DeviceEvent& event, const Gesture& gesture, std::optional<int> player);
  /// Lets go of what is held as a modal scene comes, and takes it up again as that goes.
  void follow_modal();
  void obey_cues();
  /// An insistent command is not dropped in a pause: it gets a tick of its own.
  void give(EncodedCommand command, bool insistent);
  void give_from_scenes(bool insistent);
  Input take_input();
  [[nodiscard]] bool holds_rewind() const;
  /// Tells the devices whose the mouse and the pads are, as of that event.
  void seat_players(const DeviceEvent& event);
  void log(const DeviceEvent& event, const Gesture& gesture, std::optional<int> player);
  void discard_presses();
  void show(const std::string& success, const Result<>& outcome = {});
  Result<> run_due_ticks(std::chrono::nanoseconds elapsed);
  [[nodiscard]] bool is_input_waiting() const;

  RunningGame* game_;
  Script script_;
  Tick stop_at_;
  Pacing pacing_;
  Result<SaveSlots> slots_;
  Presenter presenter_;
  ControlHints* hints_;
  History history_;
  Pacer pacer_;
  InputCollector input_;
  DeviceLog device_log_;
  std::vector<Instrument*> instruments_;
  std::vector<EncodedCommand> insistent_;
  Rebinding rebinding_;
  std::optional<UserSettings> stored_;  ///< what the file has, if one is kept
  float since_storing_ = 0;             ///< seconds
  struct Bound {
    const Stage* stage = nullptr;
    Rebinding rebinding;
    std::optional<int> seat;
    Bindings bindings;
  };
  mutable Bound bound_;  ///< what `bindings` last worked out, and from what
  World previous_;
  float since_painting_ = 0;  ///< seconds
  std::string notice_;
  float notice_left_ = 0;  ///< seconds
  bool under_modal_ = false;
  std::optional<Control> used_on_modal_;  ///< the latest, which may be what closes it
  bool unattended_;
  bool paused_ = false;
  bool redoing_ = false;
  bool waiting_ = false;  ///< for input, with time at a standstill
  bool quit_ = false;
  bool full_screen_ = false;
  std::unique_ptr<Online> online_;
};

}  // namespace orrery
