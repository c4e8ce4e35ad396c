// Drawing a stage. It only reads the World: a painter gets the last two ticks, and fills a Frame.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include <orrery/contracts/placement.hpp>
#include <orrery/contracts/space.hpp>
#include <orrery/contracts/time.hpp>
#include <orrery/ecs/world.hpp>
#include <orrery/game/shared.hpp>
#include <orrery/game/view.hpp>
#include <orrery/input/input.hpp>

namespace orrery {

class Assets;
class Atlas;
class Frame;
class Preview;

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
  bool for_scene = false;   ///< it is `paused` only because a scene that pauses is up
};

struct Painting;

/// Where a feed has been drawn.
struct FeedPlacement {
  std::size_t feed = 0;  ///< in the View
  Rect area;             ///< in pixels of the window
  Camera camera;         ///< as its painters left it
};

class FeedPainter {
 public:
  /// Those of this frame so far.
  [[nodiscard]] virtual std::span<const FeedPlacement> placements() const = 0;
  /// Runs the stage's painters for a feed, on a frame that lies at `corner` of the window.
  virtual void paint_feed(const Painting& outer, std::string_view name, Frame& into,
                          Vec2 corner) = 0;

 protected:
  ~FeedPainter() = default;
};

/// All that a painter gets.
struct Painting : Interpolation {
  /// Shows where a move would lead: plays the input for some ticks on a throwaway copy of the game,
  /// and hands `see` its World after each. See preview.hpp.
  Result<> try_out(Input input, Tick ticks, FunctionRef<void(const World&)> see) const;
  /// A line of the telemetry overlay, for this frame.
  void report(std::string_view label, std::string_view text) const;
  /// The one T of this run.
  template <class T>
  [[nodiscard]] T& shared() const {
    return sharing.get<T>();
  }
  /// The same moment, for another frame and feed.
  [[nodiscard]] Painting on(Frame& other, Feed& through) const {
    return {*this, other, view, through, pace, atlas, sharing, preview, feeds};
  }

  Frame& frame;  ///< of the feed's size; for a Screen, the window's
  View& view;
  Feed& feed;  ///< that is being drawn; for a Screen, the first
  Playback pace;
  Atlas& atlas;
  Shared& sharing;
  Preview* preview = nullptr;
  FeedPainter* feeds = nullptr;
};

using Painter = std::function<void(Painting&)>;

}  // namespace orrery
