// The bot. It knows what a player in its seat would, and gives the commands that a player gives.
#include <orrery/core/random.hpp>
#include <orrery/input/actions.hpp>
#include <orrery/plugins/travel/travel.hpp>
#include <orrery/plugins/vision/fog.hpp>
#include <orrery/rules/commands.hpp>

#include "skirmish.hpp"

namespace skirmish {
namespace {

constexpr int worth_an_assault = 1800;  ///< in gold, as all strengths are
constexpr int truce = 120;              ///< seconds before it goes for the base
constexpr std::size_t most_scouts = 2;

struct Known {
  Entity entity;
  Model model = Model::buggy;
  Vec2 at;
  bool is_idle = false;
};
using Troop = std::vector<Known>;

/// What one side knows.
struct Intelligence {
  Troop scouts;
  Troop raid;
  Troop reserve;
  Troop enemies;             ///< in sight
  std::vector<Vec2> prizes;  ///< the wells that are not its own
  Vec2 enemy_home;
};

int strength(const Troop& troop) {
  int gold = 0;
  for (const Known& one : troop) gold += specs_of(one.model).price;
  return gold;
}

Troop around(Troop troop, Vec2 place, float radius) {
  std::erase_if(troop, [&](const Known& one) { return length(one.at - place) > radius; });
  return troop;
}

/// The one who is nearest to their middle.
const Known& heart_of(const Troop& troop) {
  Vec2 middle;
  for (const Known& one : troop) middle += one.at / static_cast<float>(troop.size());
  return *std::ranges::min_element(troop, {},
                                   [&](const Known& one) { return length(one.at - middle); });
}

struct Commander {
  /// Tanks answer buggies, mortars answer tanks, and buggies answer mortars.
  void build(const Emit<Command<Train>>& train) {
    for (std::size_t i = 0; i < trainable.size(); ++i) {
      const auto count = std::ranges::count(knows.enemies, trainable[i], &Known::model);
      bot.most_seen[i] = std::max(bot.most_seen[i], static_cast<int>(count));
    }
    // It starts small, which gives a new player time.
    if (!camp.can_train(bot.saves_for) || camp.army + std::ssize(camp.queue) >= 10 + seconds / 5)
      return;
    train({{bot.saves_for, camp.gold > 150 ? 2 : 1}, player});
    const auto [buggies, tanks, mortars] = bot.most_seen;
    const int for_buggy = 8 + 2 * mortars;
    const int for_tank = for_buggy + 8 + buggies / 2;
    const int draw = random.integer(1, for_tank + 1 + tanks / 2);
    bot.saves_for = draw <= for_buggy  ? Model::buggy
                    : draw <= for_tank ? Model::tank
                                       : Model::mortar;
  }

  void scout() {
    for (const Known& one : knows.scouts) {
      if (!one.is_idle || knows.prizes.empty()) continue;
      if (length(nearest_prize(one.at, 0) - one.at) > well_radius)
        send({one}, nearest_prize(one.at, 18));
    }
  }

  void fight() {
    const Troop intruders = around(knows.enemies, camp.home, 14);
    if (!intruders.empty()) {
      send(knows.reserve, heart_of(intruders).at);
    } else if (strength(knows.reserve) >= (knows.raid.empty() ? bot.boldness : 600)) {
      knows.raid.insert(knows.raid.end(), knows.reserve.begin(), knows.reserve.end());
    }
    bot.raid.clear();
    if (knows.raid.empty()) return;
    const Known& leader = heart_of(knows.raid);
    bot.leader = leader.entity;
    const int ours = strength(around(knows.raid, leader.at, 12));
    if (2 * strength(around(knows.enemies, leader.at, 12)) > 3 * ours ||
        strength(intruders) > strength(knows.reserve) + 200) {
      bot.boldness = std::min(bot.boldness + 200, 1300);
      return send(knows.raid, camp.rally);
    }
    const bool assaults = knows.prizes.empty() || strength(knows.raid) >= worth_an_assault ||
                          length(leader.at - knows.enemy_home) < 12;
    const Vec2 goal = assaults && seconds >= truce ? knows.enemy_home : nearest_prize(leader.at, 0);
    const bool is_new = std::exchange(bot.goal, goal) != goal;
    for (const Known& one : knows.raid) bot.raid.push_back(one.entity);
    std::erase_if(knows.raid, [&](const Known& one) {
      return !is_new && (!one.is_idle || length(one.at - goal) < 5);
    });
    send(knows.raid, goal);
  }

  /// Each distance counts as up to `whim` metres longer.
  Vec2 nearest_prize(Vec2 from, float whim) {
    Vec2 best = from;
    float least = 1e9F;
    for (const Vec2 prize : knows.prizes) {
      const float metres = length(prize - from) + whim * random.unit();
      if (metres < least) std::tie(best, least) = std::pair(prize, metres);
    }
    return best;
  }

  void send(const Troop& troop, Vec2 place) const {
    Order order{.place = place};
    for (const Known& one : troop) order.units.push_back(one.entity);
    if (!troop.empty()) give({order, player});
  }

  int player;
  int seconds;  ///< into the match
  Bot& bot;
  const Camp& camp;
  Intelligence knows;
  Random random;
  Emit<Command<Order>> give;
};

void play(Time time, Actions actions, Resource<const Options> options, Resource<const Seed> seed,
          Resource<const StageEntry> entry, Resource<const Match> match, Resource<const FogMap> fog,
          Resource<Bots> all, Query<const Unit, const Position, Optional<const TravelState>> units,
          Query<const Well, const Position> sites, Emit<Command<Train>> train,
          Emit<Command<Order>> give) {
  for (const int player : {0, 1}) {
    Bot& bot = all->of[player];
    bot.plays = (player + options->bots >= 2 || actions.held("autopilot", player)) &&
                !actions.held(online_action, player);
    if (!bot.plays || match->is_over || (time.tick - entry->tick + 1) % time.rate != 0) continue;
    Intelligence knows{.enemy_home = match->camps[1 - player].home};
    units.each([&](Entity entity, const Unit& unit, const Position& at, const TravelState* travel) {
      if (unit.model == Model::base) return;
      const bool moves = travel != nullptr && travel->goal != TravelState::Goal::none;
      const Known one{entity, unit.model, at.xy(), !moves && !unit.target};
      if (unit.player != player) {
        if (fog->sees(player, at.xy())) knows.enemies.push_back(one);
      } else if (std::ranges::count(bot.raid, entity) > 0) {
        knows.raid.push_back(one);
      } else {
        const bool scouts = std::ranges::count(bot.scouts, entity) > 0;
        (scouts ? knows.scouts : knows.reserve).push_back(one);
      }
    });
    const auto spare = std::ranges::find(knows.reserve, Model::buggy, &Known::model);
    if (knows.scouts.size() < most_scouts && spare != knows.reserve.end()) {
      knows.scouts.push_back(*spare);
      knows.reserve.erase(spare);
    }
    bot.scouts.clear();
    for (const Known& one : knows.scouts) bot.scouts.push_back(one.entity);
    sites.each([&](const Well& well, const Position& at) {
      if (well.last_seen[player] != player) knows.prizes.push_back(at.xy());
    });
    Commander commander{player,
                        static_cast<int>((time.tick - entry->tick) / time.rate),
                        bot,
                        match->camps[player],
                        std::move(knows),
                        hash_random(seed->value, time.tick, player),
                        give};
    commander.build(train);
    commander.scout();
    commander.fight();
  }
}

}  // namespace

System bots() { return {"bots", play}; }

}  // namespace skirmish
