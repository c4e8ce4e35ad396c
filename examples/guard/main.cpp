// Sentries patrol a castle yard by night. Draw them to the gate, and make off with the gold.
#include <orrery/app/app.hpp>
#include <orrery/game/kinds.hpp>
#include <orrery/input/actions.hpp>
#include <orrery/level_files/level_files.hpp>
#include <orrery/plugins/collision/collision.hpp>
#include <orrery/plugins/navigation/navigation.hpp>
#include <orrery/rules/rules.hpp>

#include "paint.hpp"

namespace guard {

struct SentryRow {
  std::vector<Vec2> posts;
  Vec2 station;
};

namespace {

void define_kinds(Kinds& kinds) {
  kinds
      .add<SentryRow>("sentry", Steering{.max_speed = 1.6F, .max_turn = 7}, Rotation{}, Lantern{},
                      Box{{0.7F, 0.6F}, layers(Layer::sentry)}, Collider{}, Mobility{.width = 0.5F},
                      [](const SentryRow& row) {
                        return std::tuple(PatrolPosts{row.posts}, Station{row.station});
                      })
      .plays("watch")
      .follows("sentry")
      .in("sentries");
  kinds
      .add("thief", Thief{}, Steering{.max_speed = 4.5F, .max_acceleration = 40}, Rotation{},
           Box{{0.5F, 0.5F}}, Collider{})
      .plays("thief");
  kinds.add("bell", Prop{"belfry"}, Box{{1.6F, 1}}, Sensor{}).plays("bell");
  kinds.add("chest", Prop{"chest"}, Box{{1.2F, 1}}, Sensor{}).plays("chest");
  kinds.add("drain", Prop{"drain"}, Box{{0.8F, 0.6F}}, Sensor{}).plays("way out");
  kinds.add("barrel", Prop{"barrel"}, Fixture{{0.8F, 0.5F}});
  kinds.add("crate", Prop{"crate"}, Fixture{{0.9F, 0.5F}});
  kinds.add("well", Prop{"well"}, Fixture{{1.5F, 0.8F}});
  kinds.add("tree", Prop{"tree"}, Fixture{{0.5F, 0.4F}});
  for (const char* picture : {"bush", "gate", "vault", "torch", "banner"}) {
    kinds.add(picture, Prop{Name(std::string_view(picture))});
  }
}

void sneak(Actions actions, Query<Course, With<Thief>> thieves) {
  const Vec2 way{actions.axis("left", "right"), actions.axis("down", "up")};
  thieves.each([&](Course& course) { course.direction = way; });
}

Stage yard() {
  using namespace orrery::language;
  return stage("yard")
      .plugins([](Plugins& plugins) {
        auto& motion = plugins.add<Motion>();
        plugins.add<Collision>(motion);
        auto& board = plugins.add<Board>();
        // The plan says how sentries pass each other.
        plugins.add<Navigation>(board, plugins.add<Travel>(motion),
                                NavigationSettings{.swerve = 0});
      })
      .rules(define_rules)
      .kinds(define_kinds)
      .spawn(from_file("yard.yaml"))
      .systems(before<Motion>(sneak))
      .controls({{"left", {Key::left, Key::a}},
                 {"right", {Key::right, Key::d}},
                 {"up", {Key::up, Key::w}},
                 {"down", {Key::down, Key::s}},
                 {command(put("alarm").on(the_world)), {Key::space}}})
      .scenes(draw_pictures, paint_yard, paint_captions);
}

}  // namespace
}  // namespace guard

ORRERY_GAME { return orrery::Game{{.title = "Guard", .demo = "demo.yaml"}, guard::yard()}; }
