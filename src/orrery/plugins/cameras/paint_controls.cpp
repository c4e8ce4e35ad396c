#include <orrery/plugins/cameras/controls.hpp>

#include <orrery/core/log.hpp>
#include <orrery/game/control_hints.hpp>
#include <orrery/game/scenes.hpp>
#include <orrery/plugins/cameras/commands.hpp>
#include <orrery/plugins/cameras/picking.hpp>

namespace orrery {
namespace {

/// Seconds. After a stall, a held key moves the camera by no more than this much time.
constexpr float longest_frame = 0.1F;

class CameraHand {
 public:
  explicit CameraHand(CameraControls controls) : controls_(std::move(controls)) {}

  bool take(Interaction& event) {
    if (event.as<FocusLost>() != nullptr) {
      holds_.clear();
      dragging_ = PointerButton::none;
    }
    if (event.as<PointerMoved>() != nullptr) drag(event);
    const auto* moved = event.as<ControlMoved>();
    return moved != nullptr && (roll(event, *moved) || grip(event) || hold(event, *moved));
  }

  void pass(View& view, float seconds) const {
    for (const Hold& hold : holds_) {
      if (Feed* feed = view.feed(hold.feed)) {
        move(*feed, hold.what->move, hold.amount * lesser(seconds, longest_frame));
      } else {
        notify_once("{}", view.unknown_feed(hold.feed));
      }
    }
  }

 private:
  struct Hold {
    const CameraControl* what;
    int pad;
    float amount;
    std::string feed;
  };

  bool roll(Interaction& event, const ControlMoved& moved) const {
    if (controls_.wheel_zoom == 1 || !(event.is(Wheel::up) || event.is(Wheel::down))) return false;
    const float notches = event.is(Wheel::up) ? moved.amount : -moved.amount;
    move_camera(event.feed, ZoomCamera{pow(controls_.wheel_zoom, notches), true},
                event.in_feed() / event.feed_area.size());
    return true;
  }

  bool grip(const Interaction& event) {
    for (const PointerButton button : {controls_.pan, controls_.orbit}) {
      if (button == PointerButton::none || !event.is(button)) continue;
      if (event.pressed(button)) dragging_ = button;
      if (event.released(dragging_)) dragging_ = PointerButton::none;
      last_ = event.in_feed();
      return true;
    }
    return false;
  }

  void drag(const Situation& now) {
    Feed& feed = now.feed;
    const Vec2 pixel = now.in_feed();
    const Int2 size = now.feed_size();
    const Vec2 from = std::exchange(last_, pixel);
    if (dragging_ == PointerButton::none || size.y == 0) return;
    const Camera camera = at_ground_level(now.sharing, feed.camera);
    const Vec2 way = (pixel - from) / static_cast<float>(size.y);
    if (dragging_ == controls_.orbit) {
      move_camera(feed, TurnCamera{-way.x * pi});
      move_camera(feed, TiltCamera{-way.y * pi / 2});
      return;
    }
    if (camera.edge_on()) return move_camera(feed, PanCamera{{-way.x, way.y}});
    const Vec2 step = camera.to_world(from, size) - camera.to_world(pixel, size);
    // Near the horizon a pixel is a long way, and in the sky there is nothing to hold.
    const float most = 8 * length(way) * camera.height;
    move_camera(feed, CenterCamera{camera.center + normalized(step) * lesser(length(step), most)});
  }

  bool hold(const Interaction& event, const ControlMoved& moved) {
    const float dead_zone = 0.25F;
    const bool is_bound = event.shared<ControlHints>().bindings.uses(moved.control);
    bool used = false;
    for (const CameraControl& what : controls_.held) {
      if (what.control != moved.control) continue;
      std::erase_if(holds_,
                    [&](const Hold& one) { return one.what == &what && one.pad == moved.pad; });
      used = !is_bound;
      if (used && moved.amount > dead_zone && !event.covered &&
          !std::holds_alternative<Wheel>(moved.control)) {
        holds_.push_back({&what, moved.pad, (moved.amount - dead_zone) / (1 - dead_zone),
                          what.feed.empty() ? event.feed.name : what.feed});
      }
    }
    return used;
  }

  void move(Feed& feed, CameraMove what, float seconds) const {
    const float way = controls_.pan_speed * seconds;
    const float angle = controls_.turn_speed * seconds;
    switch (what) {
      case CameraMove::left: return move_camera(feed, PanCamera{{-way, 0}});
      case CameraMove::right: return move_camera(feed, PanCamera{{way, 0}});
      case CameraMove::ahead: return move_camera(feed, PanCamera{{0, way}});
      case CameraMove::back: return move_camera(feed, PanCamera{{0, -way}});
      case CameraMove::turn_left: return move_camera(feed, TurnCamera{angle});
      case CameraMove::turn_right: return move_camera(feed, TurnCamera{-angle});
      case CameraMove::tilt_up: return move_camera(feed, TiltCamera{angle / 2});
      case CameraMove::tilt_down: return move_camera(feed, TiltCamera{-angle / 2});
      case CameraMove::zoom_in:
        return move_camera(feed, ZoomCamera{pow(controls_.zoom_speed, seconds)});
      case CameraMove::zoom_out:
        return move_camera(feed, ZoomCamera{pow(controls_.zoom_speed, -seconds)});
    }
  }

  CameraControls controls_;
  std::vector<Hold> holds_;
  PointerButton dragging_ = PointerButton::none;
  Vec2 last_;  ///< the pointer, in pixels of the feed's picture
};

}  // namespace

std::vector<CameraControl> camera_keys() {
  using enum CameraMove;
  return {{Key::left, left},       {Key::right, right},         {Key::up, ahead},
          {Key::down, back},       {Key::q, turn_left},         {Key::e, turn_right},
          {Key::page_up, tilt_up}, {Key::page_down, tilt_down}, {Key::equals, zoom_in},
          {Key::minus, zoom_out}};
}

std::vector<CameraControl> camera_stick() {
  using enum CameraMove;
  return {{Pad::right_stick_left, turn_left}, {Pad::right_stick_right, turn_right},
          {Pad::right_stick_up, tilt_up},     {Pad::right_stick_down, tilt_down},
          {Pad::right_shoulder, zoom_in},     {Pad::left_shoulder, zoom_out}};
}

std::function<void(Scenes&)> camera_controls(CameraControls controls) {
  return [controls = std::move(controls)](Scenes& scenes) {
    take_camera_commands(scenes);
    const auto hand = std::make_shared<CameraHand>(controls);
    scenes.on_input([hand](Interaction& event) { return hand->take(event); });
    scenes.each_frame(
        [hand](Painting& painting) { hand->pass(painting.view, painting.pace.elapsed); });
  };
}

}  // namespace orrery
