// Drawing a stage. It only reads the World: a painter gets the last two ticks, and fills a Frame.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include <orrery/contracts/placement.hpp>
#include <orrery/contracts/space.hpp>
#include <orrery/contracts/time.hpp>
#include <orrery/ecs/world.hpp>
#include <orrery/frame/camera.hpp>
#include <orrery/input/input.hpp>
#include <orrery/timeline/cues.hpp>

namespace orrery {

class Assets;
class Atlas;
class Frame;
class Preview;

/// What belongs to one player's picture and not to the simulation. Systems cannot read it.
struct View {
  Camera camera;
  /// False until a painter has aimed the camera in this stage. Until then it shows the Space.
  bool aimed = false;
};

/// Two neighbouring ticks, and a point in time between them.
class Interpolation {
 public:
  /// On the first tick of a stage both Worlds are the same.
  Interpolation(const World& from, const World& to, float how_far);

  /// Where to draw an entity; empty if it has no Position now. One that has just been spawned or
  /// teleported is drawn where it is, and one that crosses a wrapping edge takes the short way.
  [[nodiscard]] std::optional<Vec3> position_of(Entity entity) const;
  /// The same, when its current position is at hand.
  [[nodiscard]] Vec3 position_of(Entity entity, const Position& now) const {
    const auto* before = previous.get<Position>(entity);
    if (before == nullptr || (!teleported_.empty() && was_teleported(entity))) return now.xyz();
    if (wraps_) return across_seams(*before, now);
    return now.xyz() + (before->xyz() - now.xyz()) * (1 - fraction);
  }
  /// Its Rotation in the plane, or 0.
  [[nodiscard]] float angle_of(Entity entity) const;
  /// Between the two ticks.
  [[nodiscard]] bool was_teleported(Entity entity) const;
  /// Game time, for animations that pause and rewind with the game.
  [[nodiscard]] double seconds() const;

  const World& previous;
  const World& current;
  const float fraction;  ///< 0 at `previous`, 1 at `current`
  const Space space;

 private:
  [[nodiscard]] Vec3 across_seams(const Position& before, const Position& now) const;

  std::vector<Entity> teleported_;  ///< sorted
  bool wraps_;
};

/// How play is going, for a painter that shows it. The simulation cannot know this.
struct Playback {
  float elapsed = 0;  ///< real seconds since the last frame
  float tempo = 1;    ///< below zero while time runs backwards by itself
  bool paused = false;
  bool rewinding = false;
  std::string_view notice;  ///< such as "Saved", for a moment after
};

/// All that a painter gets.
struct Painting : Interpolation {
  /// Shows where a move would lead: plays the input for some ticks on a throwaway copy of the game,
  /// and hands `see` its World after each. See preview.hpp.
  Result<> try_out(Input input, Tick ticks, FunctionRef<void(const World&)> see) const;

  Frame& frame;
  View& view;
  Playback pace;
  Preview* preview = nullptr;
};

using Painter = std::function<void(Painting&)>;
/// It gets every cue, and picks those of its type.
using CueHandler = std::function<void(const GivenCue&)>;

/// What a stage's `scenes` section fills in, each time the stage comes to be shown.
class Scenes {
 public:
  Scenes(Atlas& atlas, Assets& assets, const World& world)
      : atlas_(&atlas), assets_(&assets), world_(&world) {}

  /// Painters run in the order they are added. One that aims the camera goes first.
  void add(Painter painter) { painters_.push_back(std::move(painter)); }

  /// Calls `function(const T&)` or `function(const T&, const CueKey&)` for each cue of that type
  /// as it comes to be heard.
  template <class T, class Function>
  void on(Function function) {
    handlers_.emplace_back([function](const GivenCue& cue) mutable {
      const T* value = cue.value.view().as<T>();
      if (value == nullptr) return;
      if constexpr (std::is_invocable_v<Function&, const T&>) {
        function(*value);
      } else {
        function(*value, cue.key);
      }
    });
  }

  [[nodiscard]] Atlas& atlas() const { return *atlas_; }
  [[nodiscard]] Assets& assets() const { return *assets_; }
  /// For the game's options and what else stays the same throughout the stage. Do not keep it.
  [[nodiscard]] const World& world() const { return *world_; }
  [[nodiscard]] const std::vector<Painter>& painters() const { return painters_; }
  [[nodiscard]] const std::vector<CueHandler>& handlers() const { return handlers_; }

 private:
  Atlas* atlas_;
  Assets* assets_;
  const World* world_;
  std::vector<Painter> painters_;
  std::vector<CueHandler> handlers_;
};

}  // namespace orrery
