// Embers orbit a ward. A GLSL material draws them: they pulse at rest, and trail when driven.
#include <orrery/app/app.hpp>
#include <orrery/game/kinds.hpp>
#include <orrery/game/spawns.hpp>
#include <orrery/input/actions.hpp>
#include <orrery/plugins/looks/look.hpp>
#include <orrery/plugins/motion/motion.hpp>
#include <orrery/plugins/space/box.hpp>
#include <orrery/rules/rules.hpp>

#include "embers.hpp"

namespace embers {

struct EmberRow {
  Ember ember;
};

namespace {

void define_kinds(Kinds& kinds) {
  kinds.add("ward", Ward{}, Steering{.max_speed = 6, .max_acceleration = 22}, Box{{3, 3.5F}},
            Look{"ward", {15.0F / 16, 26.0F / 16}});
  kinds
      .add<EmberRow>("ember", Velocity{}, Rotation{}, Look{"ember", {9.0F / 16, 12.0F / 16}},
                     [](const EmberRow& row) { return row.ember; })
      .in("embers");
}

void kindle(KindSpawner spawns) {
  spawns.spawn("ward", Position{0, 0, 1});
  for (int i = 0; i < 8; ++i) {
    const bool inner = i < 3;
    const auto number = static_cast<float>(i);
    const Ember ember{.radius = inner ? 1.8F : 3.1F,
                      .angle = tau * number / (inner ? 3.0F : 5.0F),
                      .phase = 2.4F * number,
                      .color = inner ? rgb(0xffa630) : rgb(0xff5a1f)};
    spawns.spawn("ember", Position::at(direction(ember.angle) * ember.radius, 2), EmberRow{ember});
  }
}

void steer(Time time, Actions actions, Query<Ward, Course> wards) {
  wards.each([&](Ward& ward, Course& course) {
    course.direction = {actions.axis("left", "right"), actions.axis("down", "up")};
    ward.drive = approach(ward.drive, actions.held("drive") ? 1 : 0, 1.5F * time.dt());
  });
}

/// Each chases its place on the orbit, so it lags behind a ward that moves.
void orbit(Time time, Query<const Ward, const Position> wards,
           Query<Ember, Velocity, Rotation, const Position> all) {
  wards.each([&](const Ward& ward, const Position& center) {
    all.each([&](Ember& ember, Velocity& velocity, Rotation& rotation, const Position& position) {
      ember.angle = wrap_angle(ember.angle + mix(0.7F, 7.5F, ward.drive) /
                                                 greater(ember.radius, 0.1F) * time.dt());
      const Vec2 goal = center.xy() + direction(ember.angle) * ember.radius;
      velocity = Velocity::of((goal - position.xy()) * 7);
      const float heading = angle_of(velocity.xy());
      const float way = greater(length(velocity.xy()), 1) * time.dt();
      const float bend = wrap_angle(heading - rotation.angle()) / way;
      ember.bend = mix(ember.bend, clamp(bend, -0.65F, 0.65F), 0.15F);
      rotation = Rotation::from_angle(heading);
    });
  });
}

Stage hall() {
  using namespace orrery::language;
  return stage("hall")
      .space({hall_size, Edges::stop, hall_size / -2})
      .plugins([](Plugins& plugins) { plugins.add<Motion>(); })
      .rules([](Rules& rules) { rules.effect("doused", lasts(3s)); })
      .kinds(define_kinds)
      .spawn(kindle)
      .systems(before<Motion>(steer), before<Motion>(orbit))
      .controls({{"left", {Key::left, Key::a, Pad::left_stick_left}},
                 {"right", {Key::right, Key::d, Pad::left_stick_right}},
                 {"up", {Key::up, Key::w, Pad::left_stick_up}},
                 {"down", {Key::down, Key::s, Pad::left_stick_down}},
                 {"drive", {Key::space, Pad::south}},
                 {dousing(), {Key::e, Pad::west}, "Douse the embers"}})
      .scenes(draw_pictures, add_hall, add_embers);
}

}  // namespace

EncodedCommand dousing() {
  using namespace orrery::language;
  return command(put("doused").on(group("embers")));
}

}  // namespace embers

ORRERY_GAME { return orrery::Game{{.title = "Embers", .demo = "demo.yaml"}, embers::hall()}; }
