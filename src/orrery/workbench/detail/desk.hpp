// What the workbench's panels share.
#pragma once

#include <orrery/app/detail/sdl/window.hpp>
#include <orrery/core/trace.hpp>
#include <orrery/workbench/detail/gui.hpp>
#include <orrery/workbench/detail/probe.hpp>
#include <orrery/workbench/workbench.hpp>

namespace orrery::workbench {

/// Something that a World holds, over the ticks near the present one. They are worked out a few at
/// a time, so that no frame waits for them.
class Series {
 public:
  using Reader = FunctionRef<std::optional<Vec3>(const World&)>;

  void fill(Play& play, Probe& probe, Tick from, Tick to, Reader read);
  [[nodiscard]] const std::map<Tick, std::optional<Vec3>>& samples() const { return samples_; }

 private:
  std::map<Tick, std::optional<Vec3>> samples_;
  std::pair<std::uint64_t, std::uint64_t> revision_;
};

struct Plot {
  FieldAddress field;
  Series series;
};

/// Milliseconds by name, smoothed over the latest frames.
struct Timings {
  void add(const std::vector<ZoneLap>& laps, double divisor = 1);

  std::map<std::string, double> means;
};

struct Overlays {
  bool sketches = true;
  bool boxes = false;
  bool velocities = false;
  bool names = false;
  bool trail = true;
};

struct Desk {
  [[nodiscard]] RunningGame& game() const { return play->game(); }
  [[nodiscard]] const World& world() const { return game().world(); }
  [[nodiscard]] Tick ticks_in(float seconds) const {
    return Time{0, game().game().settings.tick_rate}.ticks_in(seconds);
  }
  [[nodiscard]] std::vector<Landmark> landmarks(const World& of) const;
  [[nodiscard]] std::optional<Vec3> place_of_pick(const World& in) const;
  void choose(Pick next);

  /// Pauses there, with the later input ready to be played again.
  void scrub_to(Tick tick);
  void step_forward();
  /// Shows an error, and leaves the game at a whole tick.
  void report(const Result<>& outcome);
  void say(std::string text, Color color = hues::warm);

  Play* play = nullptr;
  Window* window = nullptr;
  Reloading* reloading = nullptr;
  std::optional<Probe> probe;
  std::optional<Gui> gui;  ///< from the first opening on

  Pick pick;
  bool picks = true;  ///< a click in the picture is the workbench's
  std::vector<Plot> plots;
  Series trail;
  Overlays overlays;
  Timings systems;
  Timings passes;
  std::string status;
  Color status_color;
  /// A panel asks for this to be done once all have been laid out, since it changes the World.
  std::function<void()> deed;
};

/// "orrery.Position" is "Position".
std::string_view shown_name(std::string_view type);
/// "Position.x"
std::string shown_name(const FieldAddress& field);
/// Its index, and its name or else the types that tell most about it.
std::string describe(const World& world, Entity entity);
/// Its numbers, if it is a number or a vector. `count` gets how many there are.
std::optional<Vec3> numbers_in(ValueView value, int& count);

}  // namespace orrery::workbench
