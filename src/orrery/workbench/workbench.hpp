// The workbench: F1 in any game's window. It scrubs the timeline, browses and edits the World, and
// shows where time goes. It works only through Play, so all that it changes is recorded.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include <orrery/app/instrument.hpp>
#include <orrery/contracts/time.hpp>

namespace orrery {

/// What is picked: an entity, or one of the stage's landmarks. With neither, the resources.
struct Pick {
  Entity entity;
  std::uint64_t landmark = 0;

  explicit operator bool() const { return entity || landmark != 0; }
  friend bool operator==(const Pick&, const Pick&) = default;
};

/// What the workbench shares with `orrery dev`.
struct Reloading {
  float again_seconds = 0;  ///< that are played again after a reload
  std::vector<Tick> ticks;  ///< of the latest reloads
  /// The path of what is picked through those seconds, under the old code and the new.
  std::vector<Vec3> old_path;
  std::vector<Vec3> new_path;
};

/// For the engine.
class Workbench final : public Instrument {
 public:
  /// Without a window it cannot switch renderers.
  explicit Workbench(Window* window = nullptr, Reloading* reloading = nullptr);
  ~Workbench() override;

  void attach(Play* play) override;
  bool take(const DeviceEvent& event) override;
  void before_ticks() override;
  void after_ticks(float seconds) override;
  void paint(Painting& painting) override;
  [[nodiscard]] std::optional<Rect> caret() const override;

  [[nodiscard]] bool is_open() const;
  [[nodiscard]] Pick picked() const;
  /// An entity by its name or index, or a landmark by its name or id.
  Result<> pick(std::string_view who);
  /// Where what is picked was at each of those ticks.
  [[nodiscard]] std::vector<Vec3> path_of_picked(Tick from, Tick to);

  // For tests.

  /// Where it last showed a control, by its label or a field's type and path, in pixels.
  [[nodiscard]] std::optional<Rect> locate(std::string_view label) const;
  /// Its latest message.
  [[nodiscard]] const std::string& status() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace orrery
