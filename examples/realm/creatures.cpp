// How heroes and mobs move, fight, fall and find things.
#include <orrery/ecs.hpp>

#include "realm.hpp"

namespace realm {
namespace {

using namespace std::chrono_literals;

struct Nature {
  int health;
  int damage;
  float speed;
  float temper;  ///< metres within which it attacks unprovoked
  Item prize;
};

constexpr std::array<Nature, 4> natures{{{10, 1, 1.4F, 0, Item::potion},
                                         {24, 3, 2.8F, 2.5F, Item::firepepper},
                                         {22, 2, 1.8F, 2, Item::potion},
                                         {40, 5, 3.2F, 3, Item::feather}}};
constexpr float reach = 1.2F;
constexpr float leash = 6;  ///< how far a mob follows from its home

const Nature& nature_of(const Mob& mob) {
  return natures.at(static_cast<std::size_t>(mob.species));
}

void refill_lairs(Query<Lair> lairs, Lookup<const Mob> mobs, Spawner spawner, Time time) {
  lairs.each([&](Lair& lair) {
    if (mobs.has(lair.dweller)) lair.refilled = time.tick + time.ticks_in(12);
    if (time.tick < lair.refilled) return;
    const int health = nature_of(lair.mob).health;
    lair.dweller = spawner.spawn(lair.mob, Position::at(lair.mob.home), Vitals{health, health},
                                 Intent{}, Buffs{});
  });
}

void stir_mobs(Query<const Mob, const Position, Intent> mobs,
               Query<const Hero, const Position> heroes, Lookup<const Position> positions,
               Resource<Random> random) {
  mobs.each([&](const Mob& mob, const Position& position, Intent& intent) {
    const Position* foe = positions.get(intent.foe);
    if (foe != nullptr && length(foe->xy() - mob.home) < leash) return;
    if (std::exchange(intent.foe, {})) intent.goal = mob.home;
    float nearest = nature_of(mob).temper;
    heroes.each([&](Entity hero, const Hero&, const Position& there) {
      const float distance = length(there.xy() - position.xy());
      if (distance >= nearest) return;
      nearest = distance;
      intent.foe = hero;
    });
    if (!intent.goal && random->chance(0.01F)) intent.goal = mob.home + random->in_disc(1.2F);
  });
}

void move(Query<Position, Intent, const Buffs> creatures, Lookup<const Position> positions,
          Lookup<const Mob> mobs, Time time) {
  creatures.each([&](Entity self, Position& position, Intent& intent, const Buffs& buffs) {
    const Position* foe = positions.get(intent.foe);
    if (foe == nullptr && !intent.goal) return;
    const Mob* mob = mobs.get(self);
    const float speed = mob != nullptr                 ? nature_of(*mob).speed
                        : is_under(buffs, Boon::haste) ? 8
                                                       : 4.5F;
    const Vec2 way = (foe != nullptr ? foe->xy() : *intent.goal) - position.xy();
    const float left = length(way) - (foe != nullptr ? reach * 0.9F : 0);
    position.set_xy(position.xy() +
                    normalized(way) * greater(lesser(left, speed * time.dt()), 0.0F));
    if (foe != nullptr || left <= speed * time.dt()) intent.goal.reset();
  });
}

void fight(Query<const Position, Intent> creatures, Lookup<const Position> positions,
           Lookup<Intent> intents, Lookup<Vitals> vitals, Lookup<Buffs> buffs, Lookup<Hero> heroes,
           Lookup<const Mob> mobs, Resource<const Serving> serving, Time time,
           Announce<Struck> announce) {
  const WallTime now = present(*serving, time);
  creatures.each([&](Entity self, const Position& position, Intent& intent) {
    const Position* there = positions.get(intent.foe);
    if (there == nullptr || now < intent.next_blow || length(there->xy() - position.xy()) > reach ||
        vitals.get(intent.foe)->health <= 0) {
      return;
    }
    Hero* hero = heroes.get(self);
    const int damage =
        hero == nullptr ? nature_of(*mobs.get(self)).damage
                        : (2 + hero->level) * (is_under(*buffs.get(self), Boon::strength) ? 2 : 1);
    intent.next_blow = now + (hero != nullptr ? 600ms : 1100ms);
    announce({self, intent.foe, damage});
    Vitals& struck = *vitals.get(intent.foe);
    struck.health -= damage;
    // Whoever is struck while idle strikes back.
    if (Intent& other = *intents.get(intent.foe);
        !positions.has(other.foe) && (hero != nullptr || !other.goal))
      other.foe = self;
    if (hero == nullptr && mobs.get(self)->species == Species::toad)
      buffs.get(intent.foe)->until[Boon::poison] = now + 6s;
    if (hero == nullptr || struck.health > 0) return;
    intent.goal = there->xy();  // to what it drops
    for (hero->experience += struck.most; hero->experience >= 30 * hero->level; ++hero->level) {
      hero->experience -= 30 * hero->level;
      vitals.get(self)->health = vitals.get(self)->most += 6;
    }
  });
}

void drop_prizes(Query<const Mob, const Vitals, const Position> mobs, Spawner spawner,
                 Resource<Random> random, Time time) {
  mobs.each([&](Entity self, const Mob& mob, const Vitals& vitals, const Position& position) {
    if (vitals.health > 0) return;
    spawner.despawn(self);
    const Item item = random->chance(0.5F) ? nature_of(mob).prize : Item::coin;
    spawner.spawn(Loot{item, time.tick + time.ticks_in(60)}, position);
  });
}

void gather(Query<const Loot, const Position> prizes,
            Query<const PlayerKey, const Position, Inventory> heroes, Changes changes, Time time,
            Announce<Looted> announce) {
  prizes.each([&](Entity prize, const Loot& loot, const Position& position) {
    bool is_gone = time.tick >= loot.gone;
    heroes.each([&](const PlayerKey& key, const Position& there, Inventory& inventory) {
      if (is_gone || length(there.xy() - position.xy()) > 0.8F) return;
      is_gone = true;
      ++inventory.items[loot.item];
      announce.to(key, {loot.item});
    });
    if (is_gone) changes.despawn(prize);
  });
}

void tend_heroes(Query<const Hero, Position, Vitals, Buffs, Intent, Inventory> heroes,
                 Resource<const Land> land, Resource<const Serving> serving, Time time,
                 Announce<Fell> announce) {
  const WallTime now = present(*serving, time);
  heroes.each([&](const Hero& hero, Position& position, Vitals& vitals, Buffs& buffs,
                  Intent& intent, Inventory& inventory) {
    std::erase_if(buffs.until, [&](const auto& buff) { return buff.second <= now; });
    if (time.tick % time.rate == 0) {
      const int mending = length(position.xy() - land->well) < 2.5F ? 4 : 0;
      vitals.health =
          std::min(vitals.health + mending - (is_under(buffs, Boon::poison) ? 1 : 0), vitals.most);
    }
    if (vitals.health > 0) return;
    announce({hero.name});
    inventory.items.erase(Item::coin);
    position.set_xy(land->well + Vec2{0, -1.5F});
    vitals.health = vitals.most;
    buffs = {};
    intent = {};
  });
}

}  // namespace

WallTime present(const Serving& serving, Time time) {
  if (!serving.shard.empty()) return serving.time;
  return WallTime(std::chrono::floor<WallTime::duration>(time.now().time_since_epoch()));
}

bool is_under(const Buffs& buffs, Boon boon) { return buffs.until.contains(boon); }

std::vector<PlacedSystem> creature_systems() {
  return {refill_lairs, stir_mobs, move, fight, drop_prizes, gather, tend_heroes};
}

}  // namespace realm
