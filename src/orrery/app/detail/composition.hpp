// The live arrangement of a stage's scenes and feeds: which are shown and where, and so which of
// them an event is for.
#pragma once

#include <orrery/game/stage.hpp>
#include <orrery/input/detail/devices.hpp>

namespace orrery {

class Composition {
 public:
  using Placement = FeedPlacement;

  explicit Composition(Shared& shared) : shared_(&shared) {}

  /// With a fresh View. Fails for a name that is given twice, or a binding's local command that
  /// could not be obeyed. With a `seat`, all the feeds are that player's.
  Result<> begin(const Stage& stage, const World& world, std::shared_ptr<Scenes::Contents> contents,
                 std::optional<int> seat = std::nullopt);
  [[nodiscard]] const Scenes::Contents& contents() const { return *contents_; }
  /// It may be changed or replaced: what does not fit the stage is put right before it is used.
  [[nodiscard]] View& view() { return view_; }
  void adopt(View view);
  /// From the bottom to the top.
  [[nodiscard]] const std::vector<const Scenes::Scene*>& shown() const { return shown_; }
  /// The topmost shown scene that takes all input, or null.
  [[nodiscard]] const Scenes::Scene* modal() const;
  [[nodiscard]] bool pauses() const;
  [[nodiscard]] bool bars_saving() const;
  /// Of the screen that has the keys, while it wants text.
  [[nodiscard]] std::optional<Rect> caret() const;
  /// In the topmost screen that has it.
  [[nodiscard]] std::optional<Rect> locate(std::string_view label) const;

  void begin_frame(Int2 window);
  /// Gives whether it is the feed's first place in this frame.
  bool place(const Feed& feed, const Rect& area);
  [[nodiscard]] std::span<const Placement> placements() const { return placements_; }
  void note_camera(const Feed& feed, const Camera& camera);
  /// The topmost feed at a fraction of the window's size. In a drag, the one where it began.
  [[nodiscard]] Placement under(Vec2 where) const;
  [[nodiscard]] Vec2 to_world(Vec2 where) const;

  enum class Reception : std::uint8_t {
    none,  ///< it is for the bindings
    by_a_screen,
    by_a_handler,
    blocked,  ///< by a modal scene that had no use for it
  };
  /// Offers it to the screens from the top down, and then to the stage's handlers.
  Reception take(const DeviceEvent& event, std::optional<int> player = std::nullopt);
  /// Lets real time pass, in which a gamepad that is held on a screen repeats.
  void pass(float seconds);
  /// What the functions of `Scenes::each_tick` give for the coming tick.
  [[nodiscard]] std::vector<EncodedCommand> commands_for_tick();
  /// Whether it hides or toggles the topmost modal scene.
  [[nodiscard]] bool closes_modal(const EncodedCommand& command) const;
  [[nodiscard]] bool can_obey(const EncodedCommand& command) const;
  /// Hands a local command to its handlers.
  Result<> obey(const EncodedCommand& command);
  /// Gives the cue as a command, if it is a local one that a scene takes.
  void hear(const GivenCue& cue);
  /// The commands that scenes have given since the last call.
  [[nodiscard]] std::vector<EncodedCommand> take_given() { return std::exchange(given_, {}); }

 private:
  struct Held {
    Control control;
    int pad = 0;
    Reception reception = Reception::none;
    std::optional<int> player;
    float repeats_in = 0.4F;  ///< seconds
  };

  void reconcile();
  [[nodiscard]] const Scenes::Scene* find(std::string_view name) const;
  [[nodiscard]] const Scenes::Scene* focused() const;
  [[nodiscard]] Result<Value> decode(const EncodedCommand& command) const;
  [[nodiscard]] Situation situation(bool at_pointer, std::optional<int> player);
  Reception route(Interaction& interaction, bool of_pointer);
  /// Tells the stage's handlers that what they hold is let go.
  void interrupt_handlers();

  Shared* shared_;
  const World* world_ = nullptr;
  std::shared_ptr<Scenes::Contents> contents_ = std::make_shared<Scenes::Contents>();
  View view_;
  std::optional<int> seat_;
  std::vector<const Scenes::Scene*> shown_;
  std::vector<const Scenes::Scene*> shown_before_;
  Int2 window_;
  std::vector<Placement> placements_;
  std::optional<Placement> dragged_in_;
  Vec2 pointer_{-1, -1};
  Devices devices_;
  std::vector<Held> held_;
  std::vector<EncodedCommand> given_;
};

}  // namespace orrery
