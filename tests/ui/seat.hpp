// A player in front of a game that has no window. Each act is followed by a frame.
#pragma once

#include <orrery/raster/cpu_renderer.hpp>
#include <orrery/testing.hpp>

#include "support/files.hpp"

namespace orrery::testing {

struct Said {
  std::string words;
};
struct Heard {
  std::vector<std::string> all;
};

inline EncodedCommand say(std::string words) { return command(Said{std::move(words)}); }

/// It writes down each Said, each click that reaches the world, and each jump.
template <class Define>
Stage listening_stage(Define define, std::vector<Binding> more = {}) {
  more.push_back({"jump", {Key::j, Pad::west}});
  return stage("room")
      .spawn([](Resource<Heard> heard) { *heard = {}; })
      .systems([](Commands<Said> said, Events<PointerEvent> points, Actions actions,
                  Resource<Heard> heard) {
        for (const auto& [one, player] : said) heard->all.push_back(one.words);
        for (const PointerEvent& point : points) {
          if (point.button != PointerButton::none && point.down)
            heard->all.push_back(fmt::format("world {:.0f} {:.0f}", point.place.x, point.place.y));
        }
        if (actions.pressed("jump")) heard->all.emplace_back("jump");
        if (actions.released("jump")) heard->all.emplace_back("land");
      })
      .controls(std::move(more))
      .scenes(define);
}

class Seat {
 public:
  explicit Seat(Game definition, PlaySettings settings = {}, Int2 window = {1280, 720})
      : game(RunningGame::start(std::move(definition)).value()),
        play(game, std::move(settings)),
        size(window) {
    look();
  }
  Seat(std::function<ui::Element(const Painting&)> describe, Focus focus)
      : Seat(Game{{}, listening_stage([=](Scenes& scenes) {
                    scenes.add({"screen", true, focus}, ui::screen(describe));
                  })}) {}
  explicit Seat(const ui::Element& element, Focus focus = Focus::modal)
      : Seat([=](const Painting&) { return element; }, focus) {}

  const Frame& look() { return *play.paint(size).value(); }
  Image picture() { return CpuRenderer().render(look()).value(); }
  void wait(int ticks) {
    for (int tick = 0; tick < ticks; ++tick)
      play.pass(std::chrono::nanoseconds(16'666'667)).value();
    look();
  }
  void take(const DeviceEvent& event) {
    play.take(event);
    look();
  }
  void tap(std::initializer_list<Control> controls) {
    for (const Control control : controls) {
      take(ControlMoved{control});
      take(ControlMoved{control, 0});
    }
  }
  void chord(Key held, Key key) {
    play.press(held);
    tap({key});
    play.release(held);
  }
  void point(Vec2 pixel) { take(PointerMoved{pixel / to_vec2(size)}); }
  void click(Vec2 pixel) {
    point(pixel);
    tap({PointerButton::left});
  }
  void click(std::string_view label) { click(at(label).center()); }
  void drag(Vec2 from, Vec2 to) {
    point(from);
    take(ControlMoved{PointerButton::left});
    point(to);
    take(ControlMoved{PointerButton::left, 0});
  }
  bool shows(std::string_view label) { return play.locate(label).has_value(); }
  Rect at(std::string_view label) {
    EXPECT_TRUE(shows(label)) << label;
    return play.locate(label).value_or(Rect());
  }
  /// Since the last call, with a tick for it to arrive.
  std::vector<std::string> heard() {
    play.step().value();
    look();
    const std::vector<std::string>& all = game.world().resource<Heard>()->all;
    return {all.begin() + static_cast<std::ptrdiff_t>(std::exchange(told_, all.size())), all.end()};
  }

  RunningGame game;
  Play play;
  Int2 size;

 private:
  std::size_t told_ = 0;
};

using Words = std::vector<std::string>;

}  // namespace orrery::testing
