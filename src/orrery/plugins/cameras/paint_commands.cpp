#include <orrery/plugins/cameras/commands.hpp>

#include <cmath>

#include <orrery/core/log.hpp>
#include <orrery/game/scenes.hpp>

namespace orrery {
namespace {

bool is_usable(float number, std::string_view what) {
  if (!std::isfinite(number))
    notify_once("a camera cannot move by that {}: it must be finite.", what);
  return std::isfinite(number);
}

/// Null, and reported, if there is none of that name.
Feed* feed_meant(Situation& now, const std::string& name) {
  Feed* feed = name.empty() ? &now.feed : now.view.feed(name);
  if (feed == nullptr) notify_once("{}", now.view.unknown_feed(name));
  return feed;
}

template <class... Commands>
void take_plain_commands(Scenes& scenes) {
  const auto obey = [](const auto& command, Situation& now) {
    if (Feed* feed = feed_meant(now, command.feed)) move_camera(*feed, command);
  };
  (scenes.on_command<Commands>(obey), ...);
}

}  // namespace

void move_camera(Feed& feed, const TurnCamera& turn) {
  if (is_usable(turn.angle, "angle")) feed.aim.turn = wrap_angle(feed.aim.turn + turn.angle);
}

void move_camera(Feed& feed, const TiltCamera& tilt) {
  if (is_usable(tilt.angle, "angle")) feed.aim.tilt += tilt.angle;
}

void move_camera(Feed& feed, const PanCamera& pan) {
  const Camera& camera = feed.camera;
  if (!is_usable(pan.by.x + pan.by.y, "distance")) return;
  Vec2 way = pan.by * camera.height;
  if (camera.edge_on()) {
    feed.camera.elevation += way.y;
    feed.aim.rise += std::exchange(way.y, 0);
  }
  move_camera(feed, CenterCamera{camera.center + rotated(way, camera.rotation)});
}

void move_camera(Feed& feed, const ZoomCamera& zoom, Vec2 pointer) {
  if (!(zoom.factor > 0))
    return notify_once("a zoom's factor must be above 0, not {}.", zoom.factor);
  if (!is_usable(zoom.factor, "factor")) return;
  feed.aim.zoom *= zoom.factor;
  feed.aim.anchor =
      zoom.at_pointer && Rect{{}, {1, 1}}.contains(pointer) ? pointer : CameraAim().anchor;
}

void move_camera(Feed& feed, const CenterCamera& center) {
  if (!is_usable(center.on.x + center.on.y, "distance")) return;
  feed.camera.center = center.on;
  feed.aimed = true;
  feed.aim.free = true;
}

void move_camera(Feed& feed, const FollowEntity& follow) {
  feed.aim.chosen = follow.entity;
  feed.aim.free = false;
  if (!follow.vantage || follow.vantage == feed.aim.vantage) return;
  feed.aim.vantage = follow.vantage;
  feed.aim.turn = 0;
  feed.aim.tilt = 0;
}

void move_camera(Feed& feed, const ResetCamera& /*reset*/) {
  feed.camera.elevation -= feed.aim.rise;
  feed.aim = {};
  feed.aimed = false;
}

void take_camera_commands(Scenes& scenes) {
  if (scenes.takes<ResetCamera>()) return;
  take_plain_commands<TurnCamera, TiltCamera, PanCamera, CenterCamera, FollowEntity, ResetCamera>(
      scenes);
  scenes.on_command<ZoomCamera>([](const ZoomCamera& zoom, Situation& now) {
    Feed* feed = feed_meant(now, zoom.feed);
    if (feed != nullptr)
      move_camera(*feed, zoom,
                  feed == &now.feed ? now.in_feed() / now.feed_area.size() : Vec2{-1, -1});
  });
}

}  // namespace orrery
