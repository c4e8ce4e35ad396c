// Draws an actor in a pixel layer, and ghosts of it from other times.
#pragma once

#include <map>

#include <orrery/frame/pixels/pen.hpp>
#include <orrery/game/painting.hpp>
#include <orrery/plugins/actor/actor.hpp>

namespace orrery {

/// All that its picture depends on.
struct ActorPose {
  /// Empty if the entity is no actor.
  static std::optional<ActorPose> of(const World& world, Entity entity);
  /// Between the two ticks.
  static std::optional<ActorPose> of(const Interpolation& moment, Entity entity);

  /// Where it would hold something out before it.
  [[nodiscard]] Vec3 hand() const;

  Vec3 feet;
  float height = 1.8F;
  Vec2 velocity;
  Posture posture;
  bool standing = true;
};

struct ActorStyle {
  Color skin = rgb(0xf0c098);
  Color hair = rgb(0x583420);
  Color coat = rgb(0xd84830);
  Color trousers = rgb(0x384868);
  Color sail = rgb(0xf8c838);
  Color stripes = rgb(0xe85038);
  bool carries = false;  ///< one hand stays at `ActorPose::hand`
};

void paint_actor(const Pen& pen, const ActorPose& pose, const ActorStyle& look = {});

/// Asks the timeline where actors were, and would be. It keeps the answers while they hold.
class ActorTimes {
 public:
  /// Oldest first, up to the present.
  std::vector<ActorPose> past(const Painting& painting, Entity entity, Tick ticks);
  /// What it did from the present on before time was turned back: on this branch if that goes on,
  /// or else on the one that play last left, for up to a minute past their parting.
  std::vector<ActorPose> forsaken(const Painting& painting, Entity entity, Tick ticks);
  /// With that input held, until it lands or the ticks are up.
  static std::vector<ActorPose> planned(const Painting& painting, Entity entity, const Input& input,
                                        Tick ticks);

 private:
  struct Line {
    std::optional<std::size_t> branch;
    Tick first = 0;
    std::vector<std::optional<ActorPose>> poses;
  };
  /// Its line on the branch in play, or else on another.
  Line& line_of(const Painting& painting, Entity entity, bool other);
  static std::vector<ActorPose> recalled(const Painting& painting, Entity entity, Line& line,
                                         Tick first, Tick last);

  std::uint64_t edition_ = 0;
  std::map<std::pair<Entity, bool>, Line> lines_;
};

/// Translucent dots along the way, and a ghost at one of its poses.
void paint_actor_trail(const Pen& pen, std::span<const ActorPose> poses, std::size_t ghost,
                       Color color);

}  // namespace orrery
