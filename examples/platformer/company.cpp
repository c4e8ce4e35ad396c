#include "company.hpp"

namespace platformer {
namespace {

using Cause = Summons::Cause;

struct Fox {
  Entity entity;
  Hero hero;
  Vec2 place;
  WalkerState stride;
  Footing footing;

  [[nodiscard]] bool is_borne() const { return footing.standing || stride.climbing; }
};

std::optional<Fox> fox_of(const Foxes& foxes, int player) {
  std::optional<Fox> found;
  foxes.each([&](Entity entity, const Hero& hero, const Position& position,
                 const WalkerState& stride, const Footing& footing) {
    if (hero.player == player) found = Fox{entity, hero, position.xy(), stride, footing};
  });
  return found;
}

bool within_leash(Vec2 a, Vec2 b) {
  return magnitude(a.x - b.x) <= leash.x && magnitude(a.y - b.y) <= leash.y;
}

/// The tick of a parting counts, so that the fox that goes does not take the other with it.
bool is_online(const Actions& actions) {
  return std::ranges::any_of(std::array{0, 1}, [&](int player) {
    return actions.held(online_action, player) || actions.released(online_action, player);
  });
}

/// Where a fox appears, and how it is moving.
struct Entrance {
  Vec2 place;
  WalkerState stride;
};

/// A step behind a foothold, or else ahead, so that neither fox hides the other. With no safe floor
/// at either, the foothold itself.
Vec2 step_aside(const Foothold& from, const TileQuery& terrain,
                const Query<const Thing, const Position, const Box>& things) {
  for (const float step : {-1.25F, 1.25F}) {
    const Vec2 aside = from.place + Vec2{step, 0};
    const Rect body = Rect::around(aside, hero_size);
    bool safe = !terrain.sweep(Rect::around(from.place, hero_size), {step, 0}) &&
                terrain.sweep(body, {0, -0.5F * from.up});
    things.each([&](const Thing& thing, const Position& position, const Box& box) {
      const bool hurts = thing.role == LevelRole::hazard || thing.role == LevelRole::monster;
      if (hurts && box.at(position).overlaps(body.grown({0, 0.5F}))) safe = false;
    });
    if (safe) return aside;
  }
  return from.place;
}

/// A fox on a lift or a ladder is joined there, and one in the air where it last stood. If that
/// will no longer do, the newcomer shares its flight.
Entrance entrance_beside(const Fox& host, const Pull& pull, const TileQuery& terrain,
                         const Query<const Thing, const Position, const Box>& things) {
  const std::optional<Foothold>& foothold = host.hero.foothold;
  const bool rides = host.stride.climbing || (host.footing.standing && host.footing.on);
  if (!foothold && !rides)  // as the level begins
    return {step_aside({host.place, pull.acceleration.y < 0 ? 1.0F : -1.0F}, terrain, things),
            host.stride};
  if (rides || foothold->up * pull.acceleration.y >= 0 ||
      !within_leash(foothold->place, host.place)) {
    return {host.place, host.stride};
  }
  return {step_aside(*foothold, terrain, things), {}};
}

}  // namespace

void respawn(Actions actions, Events<Hurt> hurts, Resource<Pull> pull,
             Resource<const Progress> progress, Foxes foxes, Emit<Summons> summon) {
  const auto is_hurt = [&](const std::optional<Fox>& fox) {
    return fox &&
           std::ranges::any_of(hurts, [&](const Hurt& hurt) { return hurt.hero == fox->entity; });
  };
  for (const int player : {0, 1}) {
    if (!is_hurt(fox_of(foxes, player))) continue;
    const std::optional<Fox> other = fox_of(foxes, 1 - player);
    if (!other || is_hurt(other)) {
      pull->acceleration = downwards;
      summon({player, Cause::hurt, true});
      continue;
    }
    // The pull is left as the other fox needs it, and a checkpoint is safe only the right way up.
    const bool in_reach = is_online(actions) || within_leash(progress->restart, other->place);
    summon({player, Cause::hurt, in_reach && pull->acceleration.y < 0});
  }
}

void keep_together(Time time, Actions actions, Events<Hurt> hurts,
                   Resource<const Progress> progress, Foxes foxes, Emit<Summons> summon) {
  const std::optional<Fox> first = fox_of(foxes, 0);
  const std::optional<Fox> second = fox_of(foxes, 1);
  if (!first || !second || !hurts.empty() || is_online(actions)) return;
  if (within_leash(first->place, second->place)) return;

  // A fox that has been put down must not hold the other back, whichever way that one goes.
  const auto rank = [&](const Fox& fox) {
    const bool is_played = time.tick < fox.hero.steered + time.ticks_in(5.0F);
    return std::pair(is_played, progress->how_far(fox.place));
  };
  const Fox& leader = rank(*first) < rank(*second) ? *second : *first;
  if (leader.is_borne()) summon({1 - leader.hero.player, Cause::left_behind});
}

void drop_in_and_out(Actions actions, Commands<FlipGravity> flips, Foxes foxes,
                     Emit<Summons> summon, Changes changes, Bursts burst) {
  if (const std::optional<Fox> second = fox_of(foxes, 1)) {
    if (!actions.released(online_action, 1)) return;
    burst({{.style = "magic", .entity = second->entity}});
    changes.despawn(second->entity);
    return;
  }
  bool pressed = std::ranges::any_of(std::array{"left", "right", "up", "down", "jump"},
                                     [&](const char* name) { return actions.pressed(name, 1); });
  for (const auto& [flip, player] : flips) pressed = pressed || player == 1;
  if (actions.held(online_action, 1) || (pressed && !is_online(actions)))
    summon({1, Cause::joined});
}

void answer_summons(Time time, Events<Summons> summonses, Resource<const Progress> progress,
                    Resource<const Pull> pull, Resource<const SolidTiles> solids,
                    Resource<const Space> space, Foxes foxes,
                    Query<const Thing, const Position, const Box> things,
                    Query<Hero, Position, WalkerState> movable, Spawner spawner,
                    Emit<Teleported> teleported, EffectWriter effects, Bursts burst) {
  for (const Summons& summons : summonses) {
    const std::optional<Fox> host = fox_of(foxes, 1 - summons.player);
    const Entrance entrance =
        summons.to_checkpoint || !host
            ? Entrance{progress->restart, {}}
            : entrance_beside(*host, *pull, TileQuery(*solids, *space), things);
    burst({{"magic", Position::at(entrance.place).xyz()}});
    if (summons.cause == Cause::joined) {
      spawner.set(spawn_fox(spawner, summons.player, entrance.place, time.tick), entrance.stride);
      continue;
    }
    movable.each([&](Entity entity, Hero& hero, Position& position, WalkerState& stride) {
      if (hero.player != summons.player) return;
      position = Position::at(entrance.place);
      stride = entrance.stride;
      hero.foothold.reset();
      teleported({entity});
      effects.take(entity, "stunned");
    });
  }
}

void note_footholds(Events<Teleported> moves,
                    Query<Hero, const Position, const WalkerState, const Footing> heroes) {
  if (!moves.empty()) return;  // a Footing is then still that of the old place
  heroes.each(
      [](Hero& hero, const Position& position, const WalkerState& stride, const Footing& footing) {
        if (footing.standing && !footing.on) hero.foothold = Foothold{position.xy(), stride.up.y};
      });
}

}  // namespace platformer
