// Wells, the gold that they bring, and the units that it buys.
#include <orrery/contracts/side.hpp>
#include <orrery/core/random.hpp>
#include <orrery/game/cue.hpp>
#include <orrery/game/spawns.hpp>
#include <orrery/plugins/navigation/navigation.hpp>
#include <orrery/plugins/vision/fog.hpp>
#include <orrery/rules/commands.hpp>

#include "skirmish.hpp"

namespace skirmish {
namespace {

constexpr int base_income = 12;
constexpr int well_income = 5;
constexpr float capture_seconds = 4;

void pitch_camps(Query<const Position, const Unit> bases, Resource<const Space> space,
                 Resource<Match> match, KindSpawner spawns) {
  bases.each([&](const Position& at, const Unit& base) {
    const Vec2 ahead = normalized(space->bounds().center() - at.xy());
    match->camps[base.player] = {.home = at.xy(), .rally = at.xy() + ahead * 7};
    for (int file = -2; file <= 2; ++file) {
      const Vec2 place = at.xy() + rotated(ahead, 0.35F * static_cast<float>(file)) * 4.5F;
      spawns
          .spawn(kind_of(base.player, file % 2 == 0 ? Model::buggy : Model::tank),
                 Position::at(place))
          .set(Rotation::towards(ahead))
          .name(Name(fmt::format("{} {}", side_names[base.player], file + 3)));
    }
  });
}

/// A well turns towards the one side that has units beside it. With none, it settles back.
void claim_wells(Time time, Query<Well, const Position> all,
                 Query<const Position, const Unit> units, Resource<const FogMap> fog,
                 Resource<Match> match, Changes changes, Cue<Noise> noise) {
  for (Camp& camp : match->camps) camp.income = base_income;
  all.each([&](Entity entity, Well& well, const Position& at) {
    std::array<bool, 2> is_there{};
    units.each([&](const Position& place, const Unit& unit) {
      is_there[unit.player] |= length(place.xy() - at.xy()) <= well_radius;
    });
    const int taker = is_there[0] ? 0 : is_there[1] ? 1 : well.owner;
    const float goal = taker == nobody ? 0 : static_cast<float>(2 * taker - 1);
    if (!is_there[0] || !is_there[1])
      well.claim = approach(well.claim, goal, time.dt() / capture_seconds);
    const int before = well.owner;
    if (well.claim * static_cast<float>(2 * before - 1) <= 0) well.owner = nobody;
    if (magnitude(well.claim) == 1) well.owner = well.claim > 0 ? 1 : 0;
    for (const int player : {0, 1}) {
      if (match->is_over || before == player || fog->sees(player, at.xy()))
        well.last_seen[player] = well.owner;
    }
    if (well.owner == nobody) {
      if (before != nobody) changes.remove<OnSide>(entity);
      return;
    }
    match->camps[well.owner].income += well_income;
    if (well.owner == before) return;
    changes.set(entity,
                OnSide{Name(side_names[well.owner])});  // which lends its Sight to that side
    noise({Noise::Of::capture, at.xy()}, entity);
  });
  if (match->is_over || (time.tick + 1) % time.rate != 0) return;
  for (Camp& camp : match->camps) camp.gold += camp.income;
}

void train(Time time, Commands<Train> wishes, Commands<Rally> rallies, Query<const Unit> units,
           Resource<const Space> space, Resource<Match> match, Resource<Random> random,
           KindSpawner spawns, Emit<Command<GoTo>> go) {
  if (match->is_over) return;
  for (const int player : {0, 1}) {
    Camp& camp = match->camps[player];
    camp.army = 0;
    units.each([&](const Unit& unit) {
      camp.army += unit.player == player && unit.model != Model::base ? 1 : 0;
    });
    for (const auto& [rally, by] : rallies) {
      if (by == player && space->bounds().contains(rally.place)) camp.rally = rally.place;
    }
    for (const auto& [wish, by] : wishes) {
      if (by != player || std::ranges::count(trainable, wish.model) == 0) continue;
      for (int i = 0; i < wish.count && camp.can_train(wish.model); ++i) {
        camp.gold -= specs_of(wish.model).price;
        camp.queue.push_back(wish.model);
      }
    }
    if (camp.queue.empty() || ++camp.built < time.ticks_in(specs_of(camp.queue[0]).build_time))
      continue;
    const Vec2 ahead = direction(angle_of(camp.rally - camp.home));
    const Entity recruit =
        spawns.spawn(kind_of(player, camp.queue[0]), Position::at(camp.home + ahead * 2.8F))
            .set(Rotation::towards(ahead));
    go({{.place = camp.rally + random->in_disc(2), .entity = recruit}, player});
    camp.queue.erase(camp.queue.begin());
    camp.built = 0;
    ++camp.army;
  }
}

}  // namespace

System camps() { return {"camps", pitch_camps}; }
System wells() { return {"wells", claim_wells}; }
System training() { return {"training", train}; }

}  // namespace skirmish
