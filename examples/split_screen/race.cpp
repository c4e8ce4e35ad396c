// What is on the meadow, how the hens run, and who gets a crystal.
#include "race.hpp"

#include <orrery/plugins/animation/animator.hpp>
#include <orrery/plugins/collision/contact.hpp>
#include <orrery/plugins/looks/look.hpp>
#include <orrery/plugins/minimap/mark.hpp>
#include <orrery/plugins/motion/motion.hpp>
#include <orrery/plugins/selection/selectable.hpp>
#include <orrery/plugins/space/box.hpp>
#include <orrery/rules/commands.hpp>

namespace race {
namespace {

constexpr Rect whole_meadow{{0, 0}, {meadow_side, meadow_side}};
constexpr std::array<Vec2, 2> starts{Vec2{18, 21}, Vec2{21.5F, 18}};

Look standing(Name image, Vec2 size) {
  return {.image = image, .size = size, .pivot = {0.5F, 0.04F}};
}

/// Trees stand near the points of a grid, and crystals lie between those.
Vec2 place_for_crystal(Random& random) {
  const Vec2 anywhere = random.within(whole_meadow);
  return {anywhere.x, 5 * std::floor(anywhere.y / 5) + random.between(0, 0.5F)};
}

}  // namespace

void define_kinds(Kinds& kinds) {
  const MinimapMark leaves{rgb(0x1f5c3c), 6, MarkShape::dot, -1};
  kinds.add("oak", standing("oak", {3, 3.75F}), Box{{0.7F, 0.7F}}, Collider{}, leaves);
  kinds.add("fir", standing("fir", {2.25F, 4}), Box{{0.7F, 0.7F}}, Collider{}, leaves);
  kinds.add("rock", standing("rock", {1.25F, 0.875F}), Box{{0.9F, 0.9F}}, Collider{});
  kinds.add("crystal", Crystal{}, standing("crystal", {0.6875F, 1.125F}),
            MinimapMark{rgb(0x9ff6ff), 9, MarkShape::diamond});
  for (std::size_t team = 0; team < team_names.size(); ++team) {
    const std::string name = team_names[team];
    const OwnedBy owner{Name(name)};
    kinds.add(name + " hen", owner, Gatherer{}, Animator{Name(name)}, standing({}, {1.5F, 1.5F}),
              Runner{team == 0 ? degrees(135) : degrees(100), team == 1}, Velocity{},
              Rotation::from_angle(team == 0 ? 0 : degrees(100)), Box{{0.8F, 0.8F}}, Collider{},
              MinimapMark{team_colors[team], 17, MarkShape::arrow, 2});
    kinds.add(name + " chick", owner, Gatherer{}, Animator{Name(name)},
              standing({}, {0.85F, 0.85F}), Steering{.max_speed = 3.5F},
              Selectable{0.45F, {0, 0, 0.4F}}, Box{{0.45F, 0.45F}}, Collider{},
              MinimapMark{team_colors[team], 6, MarkShape::dot, 1});
  }
}

void define_figures(Figures& figures) {
  for (const std::string team : team_names) {
    AnimatedFigure& bird = figures.add(team);
    for (int way = 0; way < 8; ++way) {
      const auto pose = [&](int step) {
        return Cel{Name(fmt::format("{} {} {}", team, way, step))};
      };
      bird.clip("idle").frames(static_cast<Compass>(way), {pose(0)});
      bird.clip("walk").frames(static_cast<Compass>(way), {pose(1), pose(0), pose(2), pose(0)});
    }
    bird.clip("walk").paced(4);
  }
}

void define_particles(ParticleStyles& styles) {
  styles.add("shards", {.count = 24,
                        .life = {0.5F, 0.8F},
                        .speed = {0.5F, 2.5F},
                        .climb = {2, 5},
                        .gravity = {0, 0, -9},
                        .images = {Name("crystal")},
                        .sizes = {0.4F, 0}});
}

void lay_out(KindSpawner spawns, Resource<Random> random, Resource<Scores> scores) {
  *scores = {};
  for (std::size_t team = 0; team < team_names.size(); ++team) {
    const std::string name = team_names[team];
    spawns.spawn(name + " hen", Position::at(starts[team]));
    for (const float angle : {3.3F, 4.2F, 5.4F}) {
      spawns.spawn(name + " chick", Position::at(starts[team] + direction(angle) * 1.7F));
    }
  }
  for (int cell = 0; cell < 64; ++cell) {
    const Vec2 place =
        to_vec2({cell % 8, cell / 8}) * 5 + random->within({{0.5F, 1.7F}, {4.5F, 3.8F}});
    const float draw = random->unit();
    if (length(place - whole_meadow.center()) < 6.5F || draw > 0.85F) continue;
    spawns.spawn(draw < 0.36F ? "oak" : draw < 0.66F ? "fir" : "rock", Position::at(place));
  }
  for (int crystal = 0; crystal < 16; ++crystal) {
    spawns.spawn("crystal", Position::at(place_for_crystal(*random)));
  }
}

void run(Time time, Owners owners, Query<Runner, Velocity, Rotation> runners) {
  runners.each([&](Entity entity, Runner& runner, Velocity& velocity, Rotation& rotation) {
    const PlayerActions actions = owners.actions_of(entity);
    const float sideways = actions.axis("left", "right");
    const float turn =
        runner.turns_on_the_spot ? sideways : actions.axis("turn left", "turn right");
    runner.bearing = wrap_angle(runner.bearing - 2.4F * turn * time.dt());

    const Vec2 ahead = direction(runner.bearing);
    Vec2 wish = ahead * actions.axis("down", "up");
    if (!runner.turns_on_the_spot) wish -= perpendicular(ahead) * sideways;
    if (length(wish) > 1) wish = normalized(wish);
    velocity.set_xy(mix(velocity.xy(), wish * 5.5F, 0.2F));
    if (runner.turns_on_the_spot) {
      rotation = Rotation::from_angle(runner.bearing);
    } else if (wish != Vec2{}) {
      rotation = Rotation::towards(wish);
    }
  });
}

void gather(Owners owners, Query<Position, With<Crystal>> crystals,
            Query<const Position, With<Gatherer>> gatherers, Resource<const Space> space,
            Resource<Random> random, Resource<Scores> scores, Emit<Teleported> teleported,
            Emit<Command<Burst>> burst) {
  crystals.each([&](Entity crystal, Position& place) {
    std::optional<int> finder;
    float nearest = 0.9F;
    gatherers.each([&](Entity bird, const Position& position) {
      const float distance = length(space->offset(place.xy(), position.xy()));
      if (distance >= nearest) return;
      nearest = distance;
      finder = owners.of(bird);
    });
    if (!finder || scores->winner()) return;
    ++scores->crystals[static_cast<std::size_t>(*finder)];
    burst({{.style = "shards", .at = to_vec3(place.xy(), 0.5F)}});
    place.set_xy(place_for_crystal(*random));
    teleported({crystal});
  });
}

}  // namespace race
