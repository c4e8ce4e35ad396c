// Rounds and grenades among walls and kegs, with wounds and fuses written as rules.
#include <orrery/app/app.hpp>
#include <orrery/game/kinds.hpp>
#include <orrery/game/play_commands.hpp>
#include <orrery/level_files/level_files.hpp>
#include <orrery/plugins/blows/blows.hpp>
#include <orrery/plugins/driving/driving.hpp>
#include <orrery/plugins/navigation/navigation.hpp>
#include <orrery/plugins/particles/particles.hpp>
#include <orrery/plugins/shots/shots.hpp>
#include <orrery/plugins/space/box.hpp>
#include <orrery/plugins/vision/vision.hpp>
#include <orrery/rules/ready_commands.hpp>
#include <orrery/rules/rules.hpp>

#include "range.hpp"

namespace range {

struct Round {
  std::vector<Vec2> posts;
};

void define_particles(ParticleStyles& styles) {
  styles.add("sparks", {.count = 7,
                        .life = {0.1F, 0.3F},
                        .speed = {1, 5},
                        .sizes = {0.1F, 0.03F},
                        .colors = {rgb(0xfff0b0), rgba(0xff903000)}});
  styles.add("blast",
             {.count = 70,
              .life = {0.35F, 0.9F},
              .speed = {1, 13},
              .drag = 4.5F,
              .images = {"puff"},
              .sizes = {0.7F, 1.3F, 1.6F},
              .scale = {0.5F, 1},
              .colors = {rgb(0xfff8d0), rgb(0xffa030), rgba(0x584038b0), rgba(0x38343800)}});
}

namespace {
using namespace orrery::language;

void define_shots(Rules& rules) {
  const Step vanishes = self.does(Despawn{});
  rules.effect("range", lasts(1.5s));
  rules.role("round", on<ShotRested>("strikes").then(self.does(Burst{"sparks"}), vanishes),
             on_expiry_of("range", "is spent").then(vanishes));
  rules.effect("fuse", lasts(2s));
  rules.role("explosive",
             on_expiry_of("fuse", "bursts")
                 .then(self.does(Detonate{3.2F}), self.does(Burst{"blast"}), vanishes));
  rules.role(
      "keg",
      on<Struck>("is lit").when(!self.bears("fuse")).then(put("fuse").on(self).lasting(0.4s)));
}

void define_soldiers(Rules& rules) {
  rules.effect("wound", lasts(20s), stacks(),
               alter([](Steering& legs) { legs.max_speed *= 0.85F; }));
  rules.effect("flinch", lasts(0.12s));
  rules.effect("down", alter([](Steering& legs) { legs.max_speed = 0; }),
               alter([](Arms& arms) { arms.weapons.clear(); }),
               alter([](Sight& eyes) { eyes.radius = 0; }),
               alter([](Seeable& body) { body.layers = Layers::none; }),
               alter([](Collider& body) { body.hits = Layers::none; }),
               alter([](Driver& driver) { driver.by_hand = false; }));
  const auto is_close_blast = [](const Struck& blow) {
    return blow.kind == Blow::Kind::blast && blow.energy > 350;
  };
  rules.role(
      "soldier", on<Struck>("is wounded").then(put("wound").on(self), put("flinch").on(self)),
      on<Struck>("falls")
          .when(self.bears("wound", mortal_wounds) || moment(is_close_blast, "a blast close by"))
          .then(put("down").on(self)));
  rules.role("sentry",
             on<Sighting>("opens fire")
                 .when(!other.sides_with(self))
                 .then(self.does(Shoot{}, &Shoot::target, other)),
             on<Struck>("goes to look")
                 .when(other.exists() && !other.sides_with(self))
                 .then(self.does(GoTo{.radius = 5}, &GoTo::target, other)));
  rules.plan("watch",
             sequence(loop("walk").then(self.does(GoToNextPost{})).until(self.is<Arrived>()),
                      loop("stand").timeout(1.5s)));
}

void define_kinds(Kinds& kinds) {
  // A Box's height is centred on its Position, which is at the feet.
  kinds.supply<Soldier>(Mobility{.width = 0.75F}, Box{.size = {0.7F, 0.7F}, .height = 3.6F},
                        Collider{});
  const Launcher rifle{.name = "rifle",
                       .kind = "round",
                       .speed = 26,
                       .height = 1.2F,
                       .spread = 0.02F,
                       .reload = 0.18F,
                       .action = "fire"};
  const Launcher arm{.name = "arm",
                     .kind = "grenade",
                     .speed = 13,
                     .min_speed = 4,
                     .wind_up = 1,
                     .pitch = 0.7F,
                     .reload = 0.6F,
                     .action = "throw"};
  kinds.add("hero", Soldier{rgb(0x3f7fe0)}, Driver{}, Steering{4}, Seeable{}, Arms{{rifle, arm}})
      .plays("soldier");
  kinds
      .add<Round>(
          "sentry", Soldier{rgb(0xd8483c)}, Steering{1.5F, 20, 5}, Sight{9, degrees(70)},
          Arms{{{.kind = "round", .speed = 18, .height = 1.2F, .spread = 0.12F, .reload = 0.7F}}},
          [](const Round& round) { return PatrolPosts{round.posts}; })
      .plays("soldier", "sentry")
      .follows("watch");
  kinds
      .add("keg", Keg{}, Box{.size = {0.8F, 0.8F}, .height = 2.8F}, Collider{},
           Fixture{.height = 0.2F})
      .plays("keg", "explosive");
  kinds.add("round", Projectile{}).plays("round").bears("range");
  kinds
      .add("grenade", Projectile{.pull = {0, 0, -9.81F},
                                 .radius = 0.16F,
                                 .mass = 0.4F,
                                 .bounces = true,
                                 .friction = 0.55F})
      .plays("explosive")
      .bears("fuse");
}

void add_plugins(Plugins& plugins) {
  auto& motion = plugins.add<Motion>();
  auto& board = plugins.add<Board>();
  plugins.add<Driving>(motion);
  plugins.add<Navigation>(board, plugins.add<Travel>(motion));
  plugins.add<Shots>(motion);
  plugins.add<Blows>();
  plugins.add<Vision>();
  plugins.add<Particles>(define_particles);
}

std::vector<Binding> controls() {
  std::vector<Binding> all = driving_controls();
  all.insert(all.end(), {{"fire", {Key::f, Pad::right_trigger}, "fire"},
                         {"throw", {Key::g, Pad::left_trigger}, "hold and let go to throw"},
                         {command(EnterStage{"range"}), {Key::enter}, "again"}});
  return all;
}

}  // namespace
}  // namespace range

ORRERY_GAME {
  using namespace range;
  return Game{{.title = "Bullets", .demo = "demo.yaml"},
              stage("range")
                  .plugins(add_plugins)
                  .rules(define_shots, define_soldiers)
                  .kinds(define_kinds)
                  .spawn(from_file("range.yaml"))
                  .players({{.name = "you", .side = "blue"}})
                  .controls(controls())
                  .scenes(add_picture)};
}
