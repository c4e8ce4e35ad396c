#include <orrery/plugins/shots/shots.hpp>

#include <orrery/plugins/shots/detail/systems.hpp>

namespace orrery {
namespace {

void equip_shots(Query<Optional<const ProjectileState>, With<Projectile>, Without<SelfMoved>> fresh,
                 Query<With<Arms>, Without<ArmsState>> armed, Changes changes) {
  fresh.each([&](Entity entity, const ProjectileState* state) {
    changes.entity(entity).set(SelfMoved{}, state != nullptr ? *state : ProjectileState{});
  });
  armed.each([&](Entity entity) { changes.set(entity, ArmsState{}); });
}

}  // namespace

void Shots::install(Setup& setup) {
  setup.kinds().supply<Projectile>(Velocity{}, SelfMoved{}, ProjectileState{});
  setup.kinds().supply<Arms>(Position{}, Rotation{}, ArmsState{});
  setup.kinds().names_kinds<Arms>([](const Arms& arms) {
    std::vector<Name> kinds(arms.weapons.size());
    std::ranges::transform(arms.weapons, kinds.begin(), &Launcher::kind);
    return kinds;
  });
  setup.add_helper(during(Phase::pre_update, System("new shots", equip_shots)));
  setup.add_helper(before<Motion>(detail::collider_system()));
  setup.add(detail::launching_system());
  setup.add(detail::flight_system());
}

}  // namespace orrery
