#include "play.hpp"

namespace platformer {
namespace {

/// Foxes have a layer to themselves, so that neither senses the other.
enum class BoxLayer : std::uint8_t { fox };

constexpr Walker fox_legs{
    .speed = 7, .climb_speed = 5, .jump_height = 3.25F, .falling_pull = 1.25F};
constexpr float stunning_speed = 28;  ///< after a fall of 7.5 m
constexpr float headroom = 3;         ///< metres of sky above the map

}  // namespace

void define_rules(Rules& rules) {
  using namespace orrery::language;
  const auto is_hard = [](const Landed& landed) { return landed.speed >= stunning_speed; };
  rules.effect("stunned", lasts(1s), alter([](WalkerInput& input) { input = {}; }),
               alter([](Animator& animator) {
                 if (animator.figure != "spinning coin") animator.state = "stunned";
               }));
  rules.role("coin");
  rules.role(
      "hero",
      on<Landed>("lands hard").when(moment(is_hard, "a long fall")).then(put("stunned").on(self)),
      on<SensorEntered>("finds a coin")
          .when(other.plays("coin"))
          .then(other.does(CountCoin{}, &CountCoin::finder, self), other.does(Despawn{})));
}

Entity spawn_fox(const Spawner& spawner, int player, Vec2 place, Tick now) {
  return spawner.spawn(Hero{.player = player, .joined = now, .steered = now}, plays("hero"),
                       Position::at(place), Box{hero_size, layers(BoxLayer::fox)}, fox_legs,
                       WalkerInput{}, Animator{player == 0 ? Name("fox") : Name("blue fox")},
                       Sensor{Layers::standard});
}

Result<> spawn_level(Time time, Resource<const Options> options, Service<Assets> assets,
                     Resource<Space> space, Resource<SolidTiles> solids,
                     Resource<Progress> progress, Spawner spawner) {
  ORRERY_TRY_ASSIGN(const auto level, assets->load(options->level_file(), load_level));
  *space = {level->bounds.size() + Vec2{0, headroom}, {.x = Edge::stop}, level->bounds.min};
  *solids = level->solids;
  *progress = {.start = level->start, .restart = level->start, .began = time.tick};
  spawn_fox(spawner, 0, level->start, time.tick);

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
      spawner.set(thing,
                  PlatformRoute{item.route, item.speed, 0.8F, static_cast<float>(time.seconds())});
    }
  }
  return {};
}

void flip_gravity(Time time, Commands<FlipGravity> flips, Query<const Hero> heroes,
                  Resource<Pull> pull, Resource<LastFlip> last, Emit<Flipped> flipped) {
  for (const auto& flip : flips) {
    const int player = std::max(flip.player, 0);
    // Two who reach for the button together must not undo each other.
    if (player != last->player && time.tick < last->settles) continue;
    heroes.each([&](Entity entity, const Hero& hero) {
      if (hero.player != player) return;
      pull->acceleration.y *= -1;
      *last = {player, time.tick + time.ticks_in(0.4F)};
      flipped({entity});
    });
  }
}

void steer(Time time, Actions actions, Resource<const Pull> pull, Resource<const Progress> progress,
           Query<Hero, WalkerInput, Animator> heroes, EffectReader effects) {
  heroes.each([&](Entity entity, Hero& hero, WalkerInput& input, Animator& animator) {
    input = {};
    if (progress->finished) return;
    const PlayerActions own(actions, hero.player);
    input = {.move = {own.axis("left", "right"), own.axis("down", "up")},
             .jump = own.pressed("jump"),
             .hold_jump = own.held("jump"),
             .drop = own.pressed(pull->acceleration.y < 0 ? "down" : "up")};
    if (input.move != Vec2{} || input.hold_jump) hero.steered = time.tick;
    if (input.move.x != 0 && !effects.bears(entity, "stunned")) animator.heading.x = input.move.x;
  });
}

void count_coins(Commands<CountCoin> coins, Lookup<const Position> positions,
                 Lookup<const Hero> heroes, Resource<Progress> progress, Emit<Claimed> claimed,
                 Bursts burst) {
  std::vector<Entity> counted;  // both foxes may touch one in the same tick
  for (const auto& [coin, player] : coins) {
    const Position* place = positions.get(coin.entity);
    if (place == nullptr || std::ranges::count(counted, coin.entity) != 0) continue;
    counted.push_back(coin.entity);
    ++progress->coins;
    if (const Hero* finder = heroes.get(coin.finder))
      ++progress->shares[finder->player == 0 ? 0 : 1];
    claimed({coin.entity, LevelRole::coin});
    burst({{"sparkle", place->xyz()}});
  }
}

void touch_things(Time time, Events<SensorEntered> touches, Lookup<const Thing> things,
                  Lookup<const Position> positions, Query<const Hero> heroes,
                  Resource<Progress> progress, Emit<Hurt> hurt, Emit<Claimed> claimed,
                  Bursts burst) {
  for (const SensorEntered& touch : touches) {
    const Thing* thing = things.get(touch.other);
    if (thing == nullptr) continue;
    const Position place = *positions.get(touch.other);
    if (thing->role == LevelRole::hazard) hurt({touch.entity});
    if (thing->role == LevelRole::goal && !progress->finished) {
      progress->finished = time.tick;
      claimed({touch.other, thing->role});
    }
    if (thing->role == LevelRole::checkpoint && progress->checkpoint != touch.other) {
      // The one who follows must not cost the leader a checkpoint.
      const bool is_behind = progress->how_far(place.xy()) < progress->how_far(progress->restart);
      if (is_behind && heroes.count() > 1) continue;
      progress->checkpoint = touch.other;
      progress->restart = place.xy();
      claimed({touch.other, thing->role});
      burst({{"sparkle", place.xyz()}});
    }
  }
}

void fall_out(Resource<const Space> space, Resource<const Pull> pull,
              Query<const Position, With<Hero>> heroes, Emit<Hurt> hurt) {
  const Rect level = space->bounds().grown(hero_size * 2);
  heroes.each([&](Entity hero, const Position& position) {
    if (pull->acceleration.y < 0 ? position.y < level.min.y : position.y > level.max.y)
      hurt({hero});
  });
}

void play_again(Commands<PlayAgain> asked, Resource<const Progress> progress, Stages stages) {
  if (!asked.empty() && progress->finished) stages.enter("level");
}

}  // namespace platformer
