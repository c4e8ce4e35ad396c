// A flock that keeps apart and flees by sight alone, and a wolf that hunts it round walls and
// woods.
#include <orrery/app/app.hpp>
#include <orrery/contracts/side.hpp>
#include <orrery/core/random.hpp>
#include <orrery/game/kinds.hpp>
#include <orrery/game/play_commands.hpp>
#include <orrery/game/spawns.hpp>
#include <orrery/level_files/level_files.hpp>
#include <orrery/plugins/board/survey.hpp>
#include <orrery/plugins/driving/driving.hpp>
#include <orrery/plugins/navigation/navigation.hpp>
#include <orrery/plugins/vision/fog.hpp>
#include <orrery/rules/rules.hpp>

#include "pasture.hpp"

namespace pasture {

struct Round {
  std::vector<Vec2> posts;
};

namespace {

void define_rules(Rules& rules) {
  using namespace orrery::language;
  rules.effect("scared", lasts(1.5s), alter([](Steering& legs) { legs.max_speed *= 2.4F; }));
  rules.effect("caught", lasts(6s), alter([](Steering& legs) { legs.max_speed = 0; }),
               alter([](Seeable& body) { body.layers = Layers::none; }));
  rules.effect("running", alter([](Steering& legs) { legs.max_speed *= 2; }));
  rules.effect("fed", lasts(2s));
  rules.role("sheep",
             on<Sighting>("takes fright").when(other.plays("wolf")).then(put("scared").on(self)));
  rules.role("wolf",
             on<Bumped>("catches")
                 .when(!other.bears("caught"))
                 .then(put("caught").on(other), put("fed").on(self)),
             on<Sighting>("gives chase")
                 .when(other.is(nearest_seen()) && !self.bears("fed"))
                 .then(self.does(GoTo{}, &GoTo::target, other), hold("running").on(self)));
  rules.plan("hunt",
             choice(loop("rest").when(self.bears("fed")).then(self.does(ComeToHalt{})),
                    loop("chase").when(!self.is<SeesNobody>()),
                    loop("prowl").then(self.does(GoToNextPost{})).until(self.is<Arrived>())));
}

void define_kinds(Kinds& kinds) {
  kinds
      .add("sheep", Sheep{}, Mobility{.width = 0.7F}, Steering{1.4F, 10, 5}, Seeable{0.8F},
           Sight{.radius = 4, .angle = degrees(220), .eye = 0.8F, .most = 8})
      .plays("sheep");
  kinds
      .add<Round>("wolf", Wolf{}, Mobility{.width = 0.7F}, Steering{2.1F}, Driver{.turn_speed = 5},
                  Seeable{0.8F}, Sight{.radius = 10, .angle = degrees(75), .eye = 0.8F, .near = 1},
                  [](const Round& round) { return PatrolPosts{round.posts}; })
      .plays("wolf")
      .follows("hunt");
}

void gather_flock(KindSpawner spawns, Resource<Random> random) {
  for (int i = 0; i < 48; ++i) {
    const Vec2 place = (i % 2 == 0 ? Vec2{17, 9} : Vec2{31, 12}) + random->in_disc(3);
    spawns.spawn("sheep", Position::at(place))
        .set(Rotation::from_angle(random->between(0, 2)), OwnedBy{"flock"});
  }
}

/// A sheep knows only what it sees, and whether there is a wall before its nose.
void flock(Query<Course, const Position, const Rotation, const Sightings, With<Sheep>> sheep,
           Lookup<const Position> positions, Lookup<const Rotation> rotations,
           Lookup<const Wolf> wolves, Survey survey) {
  sheep.each(
      [&](Course& course, const Position& at, const Rotation& rotation, const Sightings& seen) {
        const Vec2 ahead = rotation.facing();
        Vec2 urge = ahead * 2;
        for (const Sighting& one : seen.all) {
          const Position* there = positions.get(one.other);
          const Rotation* their = rotations.get(one.other);
          if (there == nullptr || their == nullptr) continue;
          const Vec2 towards = normalized(there->xy() - at.xy());
          urge += wolves.has(one.other)
                      ? towards * -12
                      : their->facing() * 0.25F + towards * lesser(one.distance - 1.5F, 0.08F) * 3;
        }
        for (const float side : {-0.6F, 0.5F}) {
          const Vec2 feeler = rotated(ahead, side);
          if (!survey.at(survey.grid().cell_at(at.xy() + feeler * 1.2F)).admits(Medium::land))
            urge += rotated(ahead, side < 0 ? 2.2F : -1.9F) * 5;
        }
        course.direction = normalized(urge);
      });
}

void add_plugins(Plugins& plugins) {
  auto& motion = plugins.add<Motion>();
  auto& board = plugins.add<Board>();
  plugins.add<Driving>(motion);
  plugins.add<Navigation>(board, plugins.add<Travel>(motion));
  plugins.add<FogOfWar>(plugins.add<Vision>(), FogSettings{.side = 0.5F, .height = 0.8F});
}

std::vector<Binding> controls() {
  std::vector<Binding> all = driving_controls();
  all.insert(all.end(), {{command(ToggleScene{"fog"}), {Key::f}, "see as the wolf does"},
                         {command(ToggleScene{"cones"}), {Key::c}, "the sheep's cones"}});
  return all;
}

}  // namespace
}  // namespace pasture

ORRERY_GAME {
  using namespace pasture;
  return Game{{.title = "Vision", .demo = "demo.yaml"},
              stage("pasture")
                  .plugins(add_plugins)
                  .rules(define_rules)
                  .kinds(define_kinds)
                  .spawn(from_file("pasture.yaml"), gather_flock)
                  .systems(before<Motion>(flock))
                  .players({{"hunter"}, {.name = "flock", .mouse = false, .pad = false}})
                  .controls(controls())
                  .scenes(add_picture)};
}
