// A tool that lies over a game and works its controls, as the workbench does.
#pragma once

#include <memory>
#include <optional>

#include <orrery/input/device.hpp>

namespace orrery {

class Play;
class Window;
struct Painting;

/// For the engine. In each frame: `take` for each event, `before_ticks`, `after_ticks` and `paint`.
class Instrument {
 public:
  Instrument() = default;
  Instrument(const Instrument&) = delete;
  Instrument& operator=(const Instrument&) = delete;
  virtual ~Instrument() = default;

  /// It must let go of all that it has of the play before. Null for none.
  virtual void attach(Play* play) = 0;
  /// Gives whether it has used the event, which the game then does not get.
  virtual bool take(const DeviceEvent& /*event*/) { return false; }
  virtual void before_ticks() {}
  /// Only here may it seek or step.
  virtual void after_ticks(float /*seconds*/) {}
  /// On the overlay of a frame that lies over everything.
  virtual void paint(Painting& painting) = 0;
  /// While it wants text: where the caret is, in pixels.
  [[nodiscard]] virtual std::optional<Rect> caret() const { return std::nullopt; }
};

/// What `run_game` makes a window's instrument with.
using InstrumentMaker = std::unique_ptr<Instrument> (*)(Window& window);

/// In the library orrery::workbench.
std::unique_ptr<Instrument> make_workbench(Window& window);

}  // namespace orrery
