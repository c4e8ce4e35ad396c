// The live arrangement of a stage's scenes and feeds: which are shown and where, and so which of
// them an event is for.
#pragma once

#include <orrery/game/stage.hpp>

namespace orrery {

class Composition {
 public:
  using Placement = FeedPlacement;

  explicit Composition(Shared& shared) : shared_(&shared) {}

  /// With a fresh View. Fails for a name that is given twice, or a binding's local command that
  /// could not be obeyed.
  Result<> begin(const Stage& stage, const World& world,
                 std::shared_ptr<Scenes::Contents> contents);
  [[nodiscard]] const Scenes::Contents& contents() const { return *contents_; }
  /// It may be changed or replaced: what does not fit the stage is put right before it is used.
  [[nodiscard]] View& view() { return view_; }
  /// From the bottom to the top.
  [[nodiscard]] const std::vector<const Scenes::Scene*>& shown() const { return shown_; }
  /// The topmost shown scene that takes all input, or null.
  [[nodiscard]] const Scenes::Scene* modal() const;
  [[nodiscard]] bool pauses() const;
  /// Of the screen that has the keys, while it wants text.
  [[nodiscard]] std::optional<Rect> caret() const;
  /// In the topmost screen that has it.
  [[nodiscard]] std::optional<Rect> locate(std::string_view label) const;
  [[nodiscard]] std::string unknown_feed(std::string_view name) const;

  void begin_frame(Int2 window);
  /// Gives whether it is the feed's first place in this frame.
  bool place(const Feed& feed, const Rect& area);
  [[nodiscard]] std::span<const Placement> placements() const { return placements_; }
  void note_camera(const Feed& feed, const Camera& camera);
  /// The topmost feed at a fraction of the window's size. In a drag, the one where it began.
  [[nodiscard]] Placement under(Vec2 where) const;
  [[nodiscard]] Vec2 to_world(Vec2 where) const;

  /// Offers it to the screens from the top down, and then to the stage's handlers. Gives whether
  /// one took it, so that the stage's bindings must not. `player` is a gamepad's.
  bool take(const DeviceEvent& event, std::optional<int> player = std::nullopt);
  /// Hands a local command to its handlers.
  Result<> obey(const EncodedCommand& command);
  /// The commands that scenes have given since the last call.
  [[nodiscard]] std::vector<EncodedCommand> take_given() { return std::exchange(given_, {}); }

 private:
  struct Held {
    Control control;
    int pad = 0;
    bool taken = false;
  };

  void reconcile();
  [[nodiscard]] const Scenes::Scene* find(std::string_view name) const;
  [[nodiscard]] const Scenes::Scene* focused() const;
  [[nodiscard]] Result<Value> decode(const EncodedCommand& command) const;
  [[nodiscard]] bool is_down(Key left, Key right) const;
  [[nodiscard]] Situation situation(bool at_pointer, std::optional<int> player);
  bool route(Interaction& interaction, bool of_pointer);

  Shared* shared_;
  const World* world_ = nullptr;
  std::shared_ptr<Scenes::Contents> contents_ = std::make_shared<Scenes::Contents>();
  View view_;
  std::vector<const Scenes::Scene*> shown_;
  std::vector<const Scenes::Scene*> shown_before_;
  Int2 window_;
  std::vector<Placement> placements_;
  std::optional<Placement> dragged_in_;
  Vec2 pointer_{-1, -1};
  std::vector<Held> held_;
  std::vector<EncodedCommand> given_;
};

}  // namespace orrery
