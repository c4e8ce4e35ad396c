#include "play.hpp"

namespace platformer {
namespace {

constexpr Vec2 hero_size = LevelOptions{}.hero_size;
constexpr Walker fox_legs{
    .speed = 7, .climb_speed = 5, .jump_height = 3.25F, .falling_pull = 1.25F};
constexpr float stunning_speed = 28;  ///< after a fall of 7.5 m
constexpr float headroom = 3;         ///< metres of sky above the map

}  // namespace

void define_rules(Rules& rules) {
  using namespace orrery::language;
  const auto is_hard = [](const Landed& landed) { return landed.speed >= stunning_speed; };
  rules.effect("stunned", lasts(1s), alter([](WalkerInput& input) { input = {}; }),
               alter([](Animator& animator) { animator.state = "stunned"; }));
  rules.role("coin");
  rules.role(
      "hero",
      on<Landed>("lands hard").when(moment(is_hard, "a long fall")).then(put("stunned").on(self)),
      on<SensorEntered>("finds a coin")
          .when(other.plays("coin"))
          .then(other.does(CountCoin{}), other.does(Despawn{})));
}

Result<> spawn_level(Time time, Resource<const Options> options, Service<Assets> assets,
                     Resource<Space> space, Resource<SolidTiles> solids,
                     Resource<Progress> progress, Spawner spawner) {
  ORRERY_TRY_ASSIGN(const auto level, assets->load(options->level_file(), load_level));
  *space = {level->bounds.size() + Vec2{0, headroom}, {.x = Edge::stop}, level->bounds.min};
  *solids = level->solids;
  *progress = {.restart = level->start, .began = time.tick};
  spawner.spawn(Hero{}, plays("hero"), Position::at(level->start), Box{hero_size}, fox_legs,
                WalkerInput{}, Animator{"fox"}, Sensor{Layers::standard});

  for (std::uint32_t index = 0; index < level->items.size(); ++index) {
    const LevelItem& item = level->items[index];
    const Entity thing = spawner.spawn(Thing{item.role, index}, Position::at(item.box.center()),
                                       Box{item.box.size()});
    if (item.role == LevelRole::coin || item.role == LevelRole::chest) {
      spawner.set(thing, plays("coin"));
      ++progress->all_coins;
    }
    // Other maps' coins keep their own pictures.
    if (item.role == LevelRole::coin && (!item.gid || options->level.empty())) {
      const float speed = 1 + static_cast<float>(index % 5) / 32;
      spawner.set(thing, Animator{.figure = "spinning coin", .speed = speed});
    }
    if (item.role == LevelRole::moving) spawner.set(thing, Platform{});
    if (!item.route.empty()) {
      spawner.set(thing, Route{item.route, item.speed, 0.8F, static_cast<float>(time.seconds())});
    }
  }
  return {};
}

void flip_gravity(Commands<FlipGravity> flips, Resource<Pull> pull) {
  if (flips.size() % 2 == 1) pull->acceleration.y *= -1;
}

void steer(Actions actions, Resource<const Pull> pull, Resource<const Progress> progress,
           Query<WalkerInput, Animator> heroes, Borne effects) {
  heroes.each([&](Entity hero, WalkerInput& input, Animator& animator) {
    input = {};
    if (progress->finished) return;
    input = {.move = {actions.axis("left", "right"), actions.axis("down", "up")},
             .jump = actions.pressed("jump"),
             .hold_jump = actions.held("jump"),
             .drop = actions.pressed(pull->acceleration.y < 0 ? "down" : "up")};
    if (input.move.x != 0 && !effects.bears(hero, "stunned")) animator.heading.x = input.move.x;
  });
}

void count_coins(Commands<CountCoin> coins, Lookup<const Position> positions,
                 Resource<Progress> progress, Bursts burst) {
  for (const auto& [coin, player] : coins) {
    const Position* place = positions.get(coin.entity);
    if (place == nullptr) continue;
    ++progress->coins;
    burst({{"sparkle", place->xyz()}});
  }
}

void touch_things(Time time, Events<SensorEntered> touches, Lookup<const Thing> things,
                  Lookup<const Position> positions, Resource<Progress> progress, Emit<Hurt> hurt,
                  Bursts burst) {
  for (const SensorEntered& touch : touches) {
    const Thing* thing = things.get(touch.other);
    if (thing == nullptr) continue;
    const Position place = *positions.get(touch.other);
    if (thing->role == LevelRole::hazard) hurt({});
    if (thing->role == LevelRole::goal && !progress->finished) progress->finished = time.tick;
    if (thing->role == LevelRole::checkpoint && progress->checkpoint != touch.other) {
      progress->checkpoint = touch.other;
      progress->restart = place.xy();
      burst({{"sparkle", place.xyz()}});
    }
  }
}

void respawn(Events<Hurt> hurts, Resource<const Space> space, Resource<Pull> pull,
             Resource<const Progress> progress, Query<Position, Stride, With<Hero>> heroes,
             Emit<Teleported> teleported, Affects effects, Bursts burst) {
  heroes.each([&](Entity hero, Position& position, Stride& stride) {
    const Rect level = space->bounds().grown(hero_size * 2);
    const bool fell =
        pull->acceleration.y < 0 ? position.y < level.min.y : position.y > level.max.y;
    if (!fell && hurts.empty()) return;
    position = Position::at(progress->restart);
    stride = {};
    pull->acceleration = downwards;
    teleported({hero});
    effects.take(hero, "stunned");
    burst({{"magic", position.xyz()}});
  });
}

void play_again(Commands<PlayAgain> asked, Resource<const Progress> progress, Stages stages) {
  if (!asked.empty() && progress->finished) stages.enter("level");
}

}  // namespace platformer
