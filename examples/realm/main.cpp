// A persistent world for a server and a browser. This window is for its replays, and to play alone.
#include <orrery/app/app.hpp>
#include <orrery/game/stand_ins.hpp>

#include "realm.hpp"

namespace realm {
namespace {

// It runs in the first tick, since the spawn section does not know its shard yet.
void lay_out(Resource<const Serving> serving, Resource<Land> land, Spawner spawner,
             Resource<Random> random) {
  const bool is_marsh = serving->shard == "marsh";
  *land = is_marsh ? Land{.name = "marsh", .beyond = "meadow", .gate = {0.6F, 9}, .well = {4, 9}}
                   : Land{.name = "meadow", .beyond = "marsh", .gate = {31.4F, 9}, .well = {5, 9}};
  for (int i = 0; i < 10; ++i) {
    const bool is_fierce = i >= 6;
    const Species species = is_marsh ? (is_fierce ? Species::wisp : Species::toad)
                                     : (is_fierce ? Species::boar : Species::slime);
    // The road between the well and the gate is left clear.
    const Vec2 place{10 + 2.1F * static_cast<float>(i), i % 2 == 0 ? 3.6F : 14};
    const Vec2 home = place + random->in_disc(0.9F);
    spawner.spawn(Lair{{species, home}});
  }
}

bool sees(const World& world, const PlayerKey& reader, Entity entity, const Type& type) {
  if (&type == &type_of<Lair>() || &type == &type_of<Birthright>()) return false;
  if (&type != &type_of<Inventory>() && &type != &type_of<Intent>()) return true;
  const auto* owner = world.get<PlayerKey>(entity);
  return owner != nullptr && *owner == reader;
}

Game define() {
  return Game{{.title = "Realm",
               .tick_rate = 30,
               .server = {.epoch_ticks = 300, .sees = sees, .resources = {&type_of<Land>()}}},
              stage("land")
                  .systems(during(Phase::init, lay_out), command_systems(), creature_systems())
                  .controls({{command(Join{"Wanderer"}), {Key::enter}, "Enter the realm"},
                             {command(Walk{the_cursor}), {PointerButton::left}, "Walk"},
                             {command(Use{Item::potion}), {Key::q}, "Drink a potion"},
                             {command(Use{Item::firepepper}), {Key::w}, "Eat a firepepper"},
                             {command(Use{Item::feather}), {Key::e}, "Wear a feather"}})
                  .scenes(paint_realm)};
}

}  // namespace
}  // namespace realm

ORRERY_GAME { return realm::define(); }
