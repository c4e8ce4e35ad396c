// Sentries patrol a castle yard by night. Draw them to the gate, and make off with the gold.
#include <orrery/app/app.hpp>
#include <orrery/game/kinds.hpp>
#include <orrery/input/actions.hpp>
#include <orrery/level_files/level_files.hpp>
#include <orrery/plugins/collision/collision.hpp>
#include <orrery/plugins/travel/travel.hpp>
#include <orrery/rules/rules.hpp>

#include "paint.hpp"

namespace guard {

struct SentryRow {
  std::vector<Vec2> posts;
  Vec2 station;
};

struct PavingRow {
  Vec2 size;
};

namespace {

void define_kinds(Kinds& kinds) {
  kinds
      .add<SentryRow>("sentry", Steering{.max_speed = 1.6F, .max_turn = 7}, Rotation{}, Lantern{},
                      Box{{0.7F, 0.6F}, layers(Layer::sentry)}, Collider{},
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
  kinds.add("barrel", Prop{"barrel"}, Box{{0.8F, 0.5F}}, Collider{});
  kinds.add("crate", Prop{"crate"}, Box{{0.9F, 0.5F}}, Collider{});
  kinds.add("well", Prop{"well"}, Box{{1.5F, 0.8F}}, Collider{});
  kinds.add("tree", Prop{"tree"}, Box{{0.5F, 0.4F}}, Collider{});
  for (const char* picture : {"bush", "gate", "vault", "torch", "banner"}) {
    kinds.add(picture, Prop{Name(std::string_view(picture))});
  }
  kinds.add<PavingRow>("paving", [](const PavingRow& row) { return Paving{row.size}; });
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
        plugins.add<Travel>(motion);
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
