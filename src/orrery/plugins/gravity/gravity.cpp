#include <orrery/plugins/gravity/gravity.hpp>

#include <orrery/game/completing.hpp>
#include <orrery/plugins/collision/collision.hpp>
#include <orrery/plugins/gravity/detail/systems.hpp>
#include <orrery/plugins/space/box.hpp>

namespace orrery {
namespace {

void follow_routes(
    Time time, Resource<const Space> space,
    Query<Position, Velocity, const PlatformRoute, Optional<const Drift>> travellers) {
  travellers.each(
      [&](Position& position, Velocity& velocity, const PlatformRoute& route, const Drift* drift) {
        if (route.points.empty()) return;
        const Vec2 next = route.at(Time{time.tick + 1, time.rate}.seconds());
        velocity.set_xy((next - route.at(time.seconds())) / time.dt() -
                        (drift != nullptr ? drift->velocity : Vec2{}));
        position.set_xy(space->wrapped(next));
      });
}

/// So that colliders land on one-way tiles from the same side as walkers.
void tell_collision_where_up_is(Resource<const Pull> pull, Resource<CollisionSettings> settings) {
  const Vec2 down = pull->acceleration.xy();
  if (down != Vec2{}) settings->up = Vec2{} - normalized(down);
}

void mark_steered_weights(Query<With<Weight>, With<Steering>, Without<PulledAlong>> unmarked,
                          Changes changes) {
  unmarked.each([&](Entity entity) { changes.set(entity, PulledAlong{}); });
}

/// Under a pull that is mostly along Z, the whole plane is for steering in.
void tell_steering_where_down_is(Resource<const Pull> pull,
                                 Query<PulledAlong, Optional<const Weight>> steered) {
  const Vec2 planar = pull->acceleration.xy();
  const Vec2 down = length(planar) > magnitude(pull->acceleration.z) ? normalized(planar) : Vec2{};
  steered.each([&](PulledAlong& pulled, const Weight* weight) {
    pulled.direction = weight != nullptr && weight->scale != 0 ? down : Vec2{};
  });
}

}  // namespace

void Gravity::install(Setup& setup) {
  setup.kinds().supply<Walker>(Box{}, Velocity{}, WalkerInput{}, WalkerState{}, Footing{},
                               SelfMoved{});
  setup.kinds().supply<Weight>(Velocity{}, Footing{});
  setup.kinds().supply<PlatformRoute>(Velocity{}, SelfMoved{});
  setup.kinds().require<Platform, Box>();
  setup.world().set_resource(first_);
  const auto first = [&](System system) {
    setup.add(during(Phase::pre_update, std::move(system)));
  };
  first(System("new walkers",
               &complete<Walker, Box, Velocity, WalkerInput, WalkerState, Footing, SelfMoved>));
  first(System("new weights", &complete<Weight, Velocity, Footing>));
  first(System("new routes", &complete<PlatformRoute, Velocity, SelfMoved>));
  first(System("new steered weights", mark_steered_weights));
  setup.add(before<Motion>(System("down", tell_steering_where_down_is)));
  setup.add(before<Motion>(System("up", tell_collision_where_up_is)));
  setup.add(after<Motion>(System("routes", follow_routes)));
  detail::gravity::install_floors(setup);
  detail::gravity::install_walkers(setup);
  detail::gravity::install_weights(setup);
  motion_->report_from(setup, Phase::post_update);
}

}  // namespace orrery
