// What players ask for, and the gate between the two shards.
#include <set>

#include <orrery/ecs.hpp>

#include "realm.hpp"

namespace realm {
namespace {

using namespace std::chrono_literals;

using Heroes = Query<const PlayerKey, const Hero>;

/// Calls `act(request, hero)` for each whose sender has a hero here, and refuses the others.
template <class T, class Answer, class Act>
void for_heroes(const ServedCommands<T, Answer>& requests, Heroes all, Act act) {
  if (requests.empty()) return;
  std::map<std::string_view, Entity> heroes;
  all.each([&](Entity hero, const PlayerKey& key, const Hero&) { heroes[key.hex] = hero; });
  for (const auto& request : requests) {
    if (const auto hero = heroes.find(request.sender.hex); hero != heroes.end()) {
      act(request, hero->second);
    } else {
      request.refuse("You have no hero in this land.");
    }
  }
}

bool is_fit_to_show(std::string_view text, std::size_t most_bytes) {
  return text.size() <= most_bytes && text.find_first_not_of(' ') != std::string_view::npos &&
         std::ranges::none_of(text, [](unsigned char letter) { return letter < ' '; });
}

void join(ServedCommands<Join, Joined> requests, Query<const Birthright> born,
          Resource<const Land> land, Resource<Random> random, Spawner spawner) {
  if (requests.empty()) return;
  std::set<std::string_view> known;
  born.each([&](const Birthright& right) { known.insert(right.of.hex); });
  for (const auto& request : requests) {
    if (land->name != "meadow") {
      request.refuse("Heroes are born in the meadow.");
    } else if (!is_fit_to_show(request->name, 40)) {
      request.refuse("A name has 1 to 40 bytes, on one line.");
    } else if (!known.insert(request.sender.hex).second) {
      request.refuse("You have a hero already.");
    } else {
      spawner.spawn(Birthright{request.sender});
      request.answer({spawner.spawn(Hero{request->name}, request.sender, Vitals{30, 30}, Intent{},
                                    Inventory{{{Item::potion, 2}, {Item::feather, 1}}}, Buffs{},
                                    Position::at(land->well + random->direction() * 1.6F))});
    }
  }
}

void walk(ServedCommands<Walk> requests, Heroes all, Lookup<Intent> intents,
          Resource<const Land> land) {
  for_heroes(requests, all, [&](const auto& request, Entity hero) {
    Intent& intent = *intents.get(hero);
    intent.goal = lesser(greater(request->to, {0.5F, 0.5F}), land->size - Vec2{0.5F, 0.5F});
    intent.foe = {};
  });
}

void attack(ServedCommands<Attack> requests, Heroes all, Lookup<Intent> intents,
            Lookup<const Mob> mobs) {
  for_heroes(requests, all, [&](const auto& request, Entity hero) {
    if (!mobs.has(request->target)) return request.refuse("There is no such beast.");
    intents.get(hero)->foe = request->target;
    intents.get(hero)->goal.reset();
  });
}

void use(ServedCommands<Use, Used> requests, Heroes all, Lookup<Inventory> inventories,
         Lookup<Vitals> vitals, Lookup<Buffs> buffs, Resource<const Serving> serving, Time time) {
  for_heroes(requests, all, [&](const auto& request, Entity hero) {
    std::map<Item, int>& items = inventories.get(hero)->items;
    const auto held = items.find(request->item);
    if (held == items.end()) return request.refuse("You have none.");
    if (held->first == Item::coin) return request.refuse("Coins are for counting.");
    std::map<Boon, WallTime>& until = buffs.get(hero)->until;
    if (held->first == Item::potion) {
      vitals.get(hero)->health = vitals.get(hero)->most;
      until.erase(Boon::poison);
    } else {
      until[held->first == Item::feather ? Boon::haste : Boon::strength] =
          present(*serving, time) + 20s;
    }
    request.answer({--held->second});
    if (held->second == 0) items.erase(held);
  });
}

void say(ServedCommands<Say> requests, Commands<Said> from_afar, Heroes all,
         Lookup<const Hero> heroes, Resource<const Land> land, Announce<Said> announce,
         SendToShard<Said> send) {
  for (const auto& [said, player] : from_afar) announce(said);
  for_heroes(requests, all, [&](const auto& request, Entity hero) {
    if (!is_fit_to_show(request->text, 200))
      return request.refuse("Say 1 to 200 bytes, on one line.");
    const Said said{heroes.get(hero)->name, request->text, land->name};
    announce(said);
    send(land->beyond, said);
  });
}

void keep_gate(Query<const PlayerKey, Position, Intent> heroes, Events<HandedOver> arrivals,
               Lookup<Position> positions, Resource<Land> land, Resource<const Serving> serving,
               HandOver hand_over, Announce<Crossed> announce) {
  land->gate_is_open = serving->has_peer(land->beyond);
  const Vec2 inwards = normalized(land->size / 2 - land->gate);
  for (const HandedOver& arrival : arrivals)
    positions.get(arrival.entity)->set_xy(land->gate + inwards * 2);
  heroes.each([&](Entity hero, const PlayerKey& key, const Position& position, Intent& intent) {
    if (length(position.xy() - land->gate) > 1 || !hand_over(hero, land->beyond)) return;
    intent.goal.reset();
    announce.to(key, {land->beyond});
  });
}

}  // namespace

std::vector<PlacedSystem> command_systems() { return {keep_gate, join, walk, attack, use, say}; }

}  // namespace realm
