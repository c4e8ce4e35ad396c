#include "play.hpp"

namespace platformer {
namespace {

constexpr Vec2 hero_size = LevelOptions{}.hero_size;
constexpr Walker fox{.speed = 7, .climb_speed = 5, .jump_height = 3.25F, .falling_pull = 1.25F};
constexpr float stunning_speed = 28;  ///< after a fall of 7.5 m
constexpr float headroom = 3;         ///< metres of sky above the map

}  // namespace

void define_rules(Rules& rules) {
  using namespace orrery::language;
  const auto is_hard = [](const Landed& landed) { return landed.speed >= stunning_speed; };
  rules.effect("stunned", lasts(1s), alter([](WalkerInput& input) { input = {}; }));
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
  spawner.spawn(Hero{}, plays("hero"), Position::at(level->start), Box{hero_size}, fox,
                WalkerInput{}, Facing{}, Sensor{Layers::standard});

  for (std::uint32_t index = 0; index < level->items.size(); ++index) {
    const LevelItem& item = level->items[index];
    const Entity thing = spawner.spawn(Thing{item.role, index}, Position::at(item.box.center()),
                                       Box{item.box.size()});
    if (item.role == LevelRole::coin || item.role == LevelRole::chest) {
      spawner.set(thing, plays("coin"));
      ++progress->all_coins;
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
           Query<WalkerInput, Facing> heroes, Borne effects) {
  heroes.each([&](Entity hero, WalkerInput& input, Facing& facing) {
    input = {};
    if (progress->finished) return;
    input = {.move = {actions.axis("left", "right"), actions.axis("down", "up")},
             .jump = actions.pressed("jump"),
             .hold_jump = actions.held("jump"),
             .drop = actions.pressed(pull->acceleration.y < 0 ? "down" : "up")};
    if (input.move.x != 0 && !effects.bears(hero, "stunned")) facing.left = input.move.x < 0;
  });
}

void count_coins(Time time, Commands<CountCoin> coins, Lookup<const Position> positions,
                 Resource<Progress> progress, Spawner spawner) {
  for (const auto& [coin, player] : coins) {
    const Position* place = positions.get(coin.entity);
    if (place == nullptr) continue;
    ++progress->coins;
    spawner.spawn(Puff{Puff::Kind::sparkle, time.tick}, *place);
  }
}

void touch_things(Time time, Events<SensorEntered> touches, Lookup<const Thing> things,
                  Lookup<const Position> positions, Resource<Progress> progress, Emit<Hurt> hurt,
                  Spawner spawner) {
  for (const SensorEntered& touch : touches) {
    const Thing* thing = things.get(touch.other);
    if (thing == nullptr) continue;
    const Position place = *positions.get(touch.other);
    if (thing->role == LevelRole::hazard) hurt({});
    if (thing->role == LevelRole::goal && !progress->finished) progress->finished = time.tick;
    if (thing->role == LevelRole::checkpoint && progress->checkpoint != touch.other) {
      progress->checkpoint = touch.other;
      progress->restart = place.xy();
      spawner.spawn(Puff{Puff::Kind::sparkle, time.tick}, place);
    }
  }
}

void respawn(Time time, Events<Hurt> hurts, Resource<const Space> space, Resource<Pull> pull,
             Resource<const Progress> progress, Query<Position, Stride, With<Hero>> heroes,
             Emit<Teleported> teleported, Affects effects, Spawner spawner) {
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
    spawner.spawn(Puff{Puff::Kind::magic, time.tick}, position);
  });
}

void make_puffs(Time time, Events<Leapt> leaps, Events<Landed> landings,
                Commands<FlipGravity> flips,
                Query<const Position, const Stride, const Footing, With<Hero>> heroes,
                Query<const Puff> puffs, Spawner spawner) {
  heroes.each([&](const Position& position, const Stride& stride, const Footing& footing) {
    const Vec2 up = stride.up.xy();
    const Position feet = Position::at(position.xy() - up * (hero_size.y / 2));
    const bool kicks = footing.standing && length(stride.velocity) > 5 && time.tick % 10 == 0;
    if (kicks) spawner.spawn(Puff{Puff::Kind::dust, time.tick, up}, feet);
    if (!leaps.empty() || (!landings.empty() && landings[0].speed > 6)) {
      spawner.spawn(Puff{Puff::Kind::thud, time.tick, up}, feet);
    }
    if (!flips.empty()) spawner.spawn(Puff{Puff::Kind::magic, time.tick}, position);
  });
  puffs.each([&](Entity entity, const Puff& puff) {
    if (time.tick > puff.born + time.ticks_in(0.6F)) spawner.despawn(entity);
  });
}

void play_again(Commands<PlayAgain> asked, Resource<const Progress> progress, Stages stages) {
  if (!asked.empty() && progress->finished) stages.enter("level");
}

}  // namespace platformer
