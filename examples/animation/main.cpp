// A walker with eight directions, an idler who grows bored, and a worker whose frames set things
// off. All of it is in game time: Shift+P freezes them, and R runs them backwards.
#include <orrery/app/app.hpp>
#include <orrery/game/kinds.hpp>
#include <orrery/game/play_commands.hpp>
#include <orrery/game/spawns.hpp>
#include <orrery/input/actions.hpp>
#include <orrery/plugins/animation/animation.hpp>
#include <orrery/plugins/looks/look.hpp>
#include <orrery/plugins/particles/particles.hpp>
#include <orrery/plugins/travel/travel.hpp>
#include <orrery/rules/rules.hpp>

#include "garden.hpp"

namespace garden {

struct Water {
  Entity entity;
};

namespace {
using namespace orrery::language;

/// A pixel of garden.png.
Position at_texel(float x, float y) {
  return Position::at(Vec2{x - 224, 128 - y} / texels_per_metre);
}

PatrolPosts round_the_path() {
  PatrolPosts round;
  for (int corner = 0; corner < 8; ++corner) {
    const float angle = tau * (static_cast<float>(corner) + 0.5F) / 8;
    round.posts.push_back(at_texel(141, 150).xy() + direction(angle) * 2.5F);
  }
  return round;
}

void define_rules(Rules& rules) {
  const Condition is_steered = held("left") or held("right") or held("up") or held("down");
  rules.plan(
      "stroll",
      choice(loop("be steered").when(is_steered).then(self.does(ComeToHalt{})),
             sequence(loop("look about").timeout(0.4s),
                      loop("walk").then(self.does(GoToNextPost{})).until(self.is<Arrived>()))));
  rules.role("walker", on_frame("step", "raises dust").then(self.does(Burst{"dust"})));

  rules.effect("startled", lasts(0.8s));
  rules.role("idler", on_frame("snore", "snores").then(self.does(Burst{"snore", {0.2F, 0.8F, 1}})),
             on_start_of("startled", "starts up").then(self.does(PlayClip{"start"})));
  rules.command("call the cat", put("startled").on(players_of("idler")));

  rules.role("worker", on_frame("stroke", "draws water")
                           .then(named("pump").does(Burst{"water", {0.7F, 0.85F, 1}}),
                                 group("sunflowers").does(Water{})));
}

void define_kinds(Kinds& kinds) {
  const auto prop = [&](const std::string& name, Vec2 texels) {
    kinds.add(name,
              Look{.image = Name(name), .size = texels / texels_per_metre, .pivot = {0.5F, 0.08F}});
  };
  prop("pump", {24, 28});
  prop("tree", {52, 60});
  prop("bush", {28, 20});
  kinds.add("gnome", Gnome{}, Animator{"gnome"}, Steering{.max_speed = 1.8F}, round_the_path())
      .plays("walker")
      .follows("stroll");
  kinds.add("cat", Cat{}, Animator{"cat"}).plays("idler");
  kinds.add("mole", Animator{"mole"}).plays("worker");
}

void plant(KindSpawner spawns, Spawner spawner) {
  spawns.spawn("gnome", at_texel(156, 113)).name("gnome");
  spawns.spawn("cat", at_texel(234, 151)).name("cat");
  spawns.spawn("mole", at_texel(286, 157)).name("mole");
  spawns.spawn("pump", at_texel(309, 158)).name("pump");
  for (const Vec2 texel : {Vec2{62, 112}, Vec2{372, 104}, Vec2{420, 190}, Vec2{30, 210}}) {
    spawns.spawn("tree", at_texel(texel.x, texel.y));
  }
  for (const Vec2 texel : {Vec2{188, 92}, Vec2{338, 94}, Vec2{392, 206}, Vec2{82, 208}}) {
    spawns.spawn("bush", at_texel(texel.x, texel.y));
  }
  for (int index = 0; index < 3; ++index) {
    const auto number = static_cast<float>(index);
    spawner.create(at_texel(335 + 14 * number, 151), Sunflower{3 - index}, Look{})
        .join("sunflowers");
    const Position home = at_texel(200 + 70 * number, 112 + 3 * number);
    spawner.spawn(Position::at(home.xy(), 1), Butterfly{home.xy(), 2.3F * number},
                  Animator{.figure = "butterfly", .speed = 0.8F + 0.23F * number});
  }
}

void steer(Actions actions, Query<Course, const PlanState, With<Gnome>> gnomes) {
  gnomes.each([&](Course& course, const PlanState& plan) {
    if (plan.doing == Name("walk")) return;
    course.direction = {actions.axis("left", "right"), actions.axis("down", "up")};
  });
}

/// A flower stays in bloom for a while, and then begins again.
void grow(Commands<Water> waterings, Lookup<Sunflower> flowers) {
  constexpr int life = 2 * Sunflower::stages * Sunflower::strokes_per_stage;
  for (const auto& [water, player] : waterings) {
    if (Sunflower* flower = flowers.get(water.entity)) flower->water = (flower->water + 1) % life;
  }
}

void flutter(Time time, Query<Position, Butterfly> butterflies) {
  butterflies.each([&](Position& position, Butterfly& butterfly) {
    const float phase = butterfly.phase = wrap(butterfly.phase + 0.5F * time.dt(), tau);
    position.set_xy(butterfly.home +
                    Vec2{1.6F * orrery::sin(phase),
                         0.4F * orrery::sin(2 * phase) + 0.1F * orrery::sin(11 * phase)});
  });
}

Stage garden() {
  return stage("garden")
      .space({{19, 7.5F}, Edges::stop, {-8.8F, -5}})
      .plugins([](Plugins& plugins) {
        plugins.add<Travel>(plugins.add<Motion>());
        plugins.add<Animation>(define_figures);
        plugins.add<Particles>(define_particles);
      })
      .rules(define_rules)
      .kinds(define_kinds)
      .spawn(plant)
      .systems(before<Motion>(steer), grow, flutter)
      .controls({{"left", {Key::left, Key::a, Pad::left_stick_left}},
                 {"right", {Key::right, Key::d, Pad::left_stick_right}},
                 {"up", {Key::up, Key::w, Pad::left_stick_up}},
                 {"down", {Key::down, Key::s, Pad::left_stick_down}},
                 {command(give("call the cat")), {Key::c, Pad::south}, "Call the cat"},
                 {command(Pause{}), {Key::space, Pad::start}}})
      .scenes(add_garden);
}

}  // namespace
}  // namespace garden

ORRERY_GAME { return orrery::Game{{.title = "The Garden", .demo = "demo.yaml"}, garden::garden()}; }
