#include <orrery/plugins/navigation/navigation.hpp>

#include <orrery/plugins/navigation/detail/systems.hpp>

namespace orrery {
namespace {

void equip_navigators(
    Query<Optional<const Course>, With<Mobility>, With<Steering>, Without<Journey>> fresh,
    Query<With<Journey>, Without<Mobility>> former, Changes changes) {
  fresh.each([&](Entity entity, const Course* course) {
    changes.entity(entity).set(Journey{}, Guided{}, course != nullptr ? *course : Course{});
  });
  former.each([&](Entity entity) { changes.entity(entity).remove<Journey, Guided>(); });
}

}  // namespace

float standard_right_of_way(const Passer& a, const Passer& b) {
  // The one who goes first still gives a little, so that a push is felt.
  constexpr float most = 0.9F;
  const auto is_firm = [](const Passer& one) { return one.manners.stands_firm && !one.moving; };
  if (is_firm(a) != is_firm(b)) return is_firm(a) ? 0 : 1;
  if (a.manners.precedence != b.manners.precedence)
    return a.manners.precedence < b.manners.precedence ? most : 1 - most;
  if (a.moving != b.moving) return b.moving ? most : 1 - most;
  if (!a.moving) return 0.5F;
  if (a.left == b.left) return a.entity > b.entity ? most : 1 - most;
  return std::array{1 - most, most}[a.left > b.left ? 1 : 0];
}

void Navigation::install(Setup& setup) {
  setup.world().set_resource(settings_);
  setup.kinds().supply<Manners>(Mobility{});
  setup.add_helper(during(Phase::pre_update, System("new navigators", equip_navigators)));
  setup.add_helper(before<Travel>(detail::resuming_system()));
  setup.add_helper(before<Travel>(detail::marching_system()));
  setup.add_helper(during(Phase::post_update, System("parties", detail::disband_parties)));
  // The units are steered for the coming tick, so that one search for neighbours serves both to
  // part them and to steer them.
  setup.add(before<Board>(System("routes", detail::plan_routes)));
  setup.add(before<Board>(detail::crowd_system(right_of_way_)));
}

}  // namespace orrery
