#include "rules.hpp"

#include <algorithm>

#include <orrery/core/easing.hpp>
#include <orrery/core/random.hpp>
#include <orrery/ecs.hpp>
#include <orrery/game/stages.hpp>
#include <orrery/input/actions.hpp>

namespace circlebomb {

float radius_of(const Blast& blast, float ticks) {
  return blast.reach * ease_out(Curve::quadratic, ticks / growth_ticks);
}

namespace {

struct Nature {
  float radius;
  float speed;  ///< metres a second
  float burst;  ///< the reach of its blast
  int points;
};

Nature nature_of(Breed breed) {
  if (breed == Breed::dart) return {0.38F, 4.2F, 1.6F, 20};
  if (breed == Breed::brute) return {0.85F, 1.2F, 2.6F, 30};
  return {0.48F, 1.9F, 1.6F, 10};
}

Vec2 kept_inside(Vec2 point, float radius) {
  const Rect room = arena.grown({-radius, -radius});
  return lesser(greater(point, room.min), room.max);
}

/// The first point tried that leaves the hero room, or else the last.
Vec2 away_from(Vec2 hero, float room, Random& random) {
  Vec2 point = hero;
  for (int tries = 0; tries < 20 && length(point - hero) < room; ++tries) {
    point = random.within(arena.grown({-1.2F, -1.2F}));
  }
  return point;
}

void lay_egg(const Spawner& spawner, Breed breed, Vec2 point, Vec2 heading) {
  const float radius = nature_of(breed).radius;
  spawner
      .create(Monster{breed, heading}, Hatching{}, Body{radius},
              Position::at(kept_inside(point, radius)))
      .join("monsters");
}

// The course of a game.

Result<> begin(Resource<const Options> options, Resource<Tally> tally,
               Resource<RunningSets> running, Spawner spawner) {
  if (options->wave < 1 || options->wave > 99 || options->lives < 1 || options->lives > 9) {
    return Error{ErrorCode::too_large, "wave must be from 1 to 99, and lives 1 to 9.", {"--set"}};
  }
  *tally = {.lives = options->lives, .wave = options->wave - 1};
  running->names = {"play", "effects"};
  spawner.create(Hero{}, Body{}, Position::at(arena.center())).name("hero");
  return {};
}

void send_wave(Directory directory, Lookup<const Position> positions, Query<const Bomb> bombs,
               Resource<Tally> tally, Resource<Random> random, Time time, Spawner spawner) {
  const Position* hero = positions.get(directory.named("hero"));
  if (hero == nullptr || !directory.group("monsters").empty()) return;
  const int wave = ++tally->wave;
  tally->wave_began = time.tick;
  for (int i = 0; i < 5 + 3 * wave; ++i) {
    const Breed breed = wave >= 3 && i % 7 == 0   ? Breed::brute
                        : wave >= 2 && i % 4 == 1 ? Breed::dart
                                                  : Breed::blob;
    const Vec2 point = away_from(hero->xy(), 7, *random);
    lay_egg(spawner, breed, point, random->direction());
  }
  for (std::size_t lying = bombs.count(); lying < 8; ++lying) {
    spawner.spawn(Bomb{}, Body{}, Position::at(away_from(hero->xy(), 3, *random)));
  }
}

void play_again(Actions actions, Resource<const Tally> tally, Resource<const Best> best,
                Stages stages) {
  if (actions.pressed("again")) stages.enter("arena", Best{std::max(best->score, tally->score)});
}

// The hero.

void steer(Hero& hero, Position& at, const Body& body, Actions actions, Time time,
           Query<const Bomb> bombs, Spawner spawner) {
  constexpr float speed = 6.5F;
  const Vec2 push{actions.axis("left", "right"), actions.axis("down", "up")};
  if (push != Vec2{}) {
    hero.facing = normalized(push);
    at.set_xy(kept_inside(at.xy() + hero.facing * speed * time.dt(), body.radius));
  }
  hero.shield = std::max(hero.shield - 1, 0);
  const auto is_dropped = [](const auto& row) { return std::get<1>(row).dropped; };
  if (actions.pressed("bomb") && std::ranges::count_if(bombs, is_dropped) < most_bombs) {
    spawner.spawn(Bomb{.fuse = fuse_ticks, .dropped = true}, Body{}, at);
  }
}

void hurt(Entity entity, Hero& hero, const Hit& hit, Resource<Tally> tally, Changes changes) {
  if (!hit.hurts_hero || hero.shield > 0) return;
  hero.shield = shield_ticks;
  if (--tally->lives == 0) changes.despawn(entity);
}

void end(const Position& at, Resource<Tally> tally, Resource<RunningSets> running, Time time,
         Spawner spawner) {
  tally->ended = time.tick;
  running->names = {"over", "effects"};
  spawner.spawn(Blast{}, Age{40}, at);
}

// Monsters.

void hatch(Entity entity, Hatching& hatching, Changes changes) {
  if (--hatching.left == 0) changes.remove<Hatching>(entity);
}

void hunt(Query<Monster, Position, const Body, Without<Hatching>> monsters,
          Query<const Position, const Body, With<Hero>> heroes, Resource<const Tally> tally,
          Time time, Changes changes) {
  const float haste = lesser(1 + 0.06F * static_cast<float>(tally->wave - 1), 2);
  for (auto [hero, hero_at, hero_body] : heroes) {
    for (auto [entity, monster, at, body] : monsters) {
      const Vec2 to_hero = hero_at.xy() - at.xy();
      if (length(to_hero) < 0.85F * (body.radius + hero_body.radius)) {
        changes.entity(hero).trigger(Hit{});
      }
      if (monster.breed != Breed::dart) {
        monster.heading = normalized(monster.heading + normalized(to_hero) * 0.08F);
      }
      const float speed = nature_of(monster.breed).speed * haste;
      const Vec2 wanted = at.xy() + monster.heading * speed * time.dt();
      at.set_xy(kept_inside(wanted, body.radius));
      if (at.x != wanted.x) monster.heading.x = -monster.heading.x;
      if (at.y != wanted.y) monster.heading.y = -monster.heading.y;
    }
  }
}

void jostle(Query<Position, const Body, With<Monster>, Without<Hatching>> monsters) {
  for (auto [one, at, body] : monsters) {
    for (auto [other, other_at, other_body] : monsters) {
      const Vec2 apart = at.xy() - other_at.xy();
      const float overlap = body.radius + other_body.radius - length(apart);
      if (one == other || overlap <= 0) continue;
      at.set_xy(kept_inside(at.xy() + normalized(apart) * overlap * 0.25F, body.radius));
    }
  }
}

void kill(Entity entity, Monster& monster, const Hit& hit, Changes changes) {
  monster.chain = std::max(monster.chain, hit.chain);
  changes.despawn(entity);
}

/// It scores here, so once, however many blasts hit it in its last tick.
void burst(const Monster& monster, const Position& at, Resource<Tally> tally, Spawner spawner) {
  const Nature nature = nature_of(monster.breed);
  const int points = nature.points * monster.chain;
  tally->score += points;
  tally->longest_chain = std::max(tally->longest_chain, monster.chain);
  spawner.spawn(Prize{points, monster.chain}, Age{55}, at);
  spawner.spawn(Blast{nature.burst, monster.chain + 1, monster.breed}, Age{30}, at);
  if (monster.breed != Breed::brute) return;
  const Vec2 side = perpendicular(monster.heading);
  for (const Vec2 way : {side, -side}) lay_egg(spawner, Breed::dart, at.xy() + way * 0.6F, way);
}

// Bombs and blasts.

void burn(Entity entity, Bomb& bomb, Changes changes) {
  if (bomb.fuse == 0) return;
  if (--bomb.fuse == 0) changes.despawn(entity);
}

void light(Bomb& bomb, const Hit& hit) {
  if (bomb.fuse != 0 && bomb.fuse <= chain_ticks) return;
  bomb.fuse = chain_ticks;
  bomb.chain = hit.chain + 1;
}

void explode(const Bomb& bomb, const Position& at, Spawner spawner) {
  spawner.spawn(Blast{.chain = bomb.chain}, Age{40}, at);
  spawner.spawn(Scorch{}, Age{600}, at);
}

void spread(const Blast& blast, const Age& age, const Position& center,
            Query<const Position, const Body, Without<Hatching>> targets, Changes changes) {
  if (age.ticks > growth_ticks) return;
  const float radius = radius_of(blast, static_cast<float>(age.ticks));
  for (auto [target, at, body] : targets) {
    if (length(at.xy() - center.xy()) > radius + body.radius / 2) continue;
    changes.entity(target).trigger(Hit{blast.chain, !blast.of_monster});
  }
}

void grow_old(Entity entity, Age& age, Changes changes) {
  if (++age.ticks >= age.span) changes.despawn(entity);
}

}  // namespace

std::vector<PlacedSystem> rules() {
  return {
      during(Phase::init, System("begin", begin)),
      SystemOver<Hero, Position, const Body>("hero").in_set("play").each(steer).departure(end),
      SystemOver<Hero, const Hit>("hero hit").arrival(hurt),
      SystemOver<Hatching>("eggs").in_set("play").each(hatch),
      System("hunt", hunt).in_set("play"),
      System("jostle", jostle).in_set("play"),
      SystemOver<const Monster, const Position>("monsters").departure(burst),
      SystemOver<Monster, const Hit>("monster hit").arrival(kill),
      SystemOver<Bomb, const Position>("bombs").in_set("play").each(burn).departure(explode),
      SystemOver<Bomb, const Hit>("bomb hit").arrival(light),
      SystemOver<Age>("ages").in_set("effects").each(grow_old),
      SystemOver<const Blast, const Age, const Position>("blasts").in_set("play").each(spread),
      during(Phase::post_update, System("waves", send_wave).in_set("play")),
      System("play again", play_again).in_set("over"),
  };
}

}  // namespace circlebomb
