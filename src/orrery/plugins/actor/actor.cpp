#include <orrery/plugins/actor/actor.hpp>

#include <orrery/contracts/air.hpp>
#include <orrery/contracts/cadence.hpp>
#include <orrery/contracts/placement.hpp>
#include <orrery/rules/moments.hpp>

namespace orrery {
namespace {

void outfit_actors(Query<With<Walker>, Without<Posture>> unfit,
                   Query<With<Parasail>, Without<SailInput>> unrigged, Changes changes) {
  unfit.each([&](Entity entity) { changes.set(entity, Posture{}); });
  unrigged.each([&](Entity entity) { changes.set(entity, SailInput{}); });
}

void keep_postures(Time time,
                   Query<Posture, const WalkerState, const Footing, const WalkerInput> actors) {
  constexpr float two_steps = 2.3F;  // metres
  actors.each([&](Posture& posture, const WalkerState& stride, const Footing& footing,
                  const WalkerInput& input) {
    if (input.move.x != 0) posture.leftwards = input.move.x < 0;
    if (footing.standing)
      posture.stride =
          wrap(posture.stride + magnitude(stride.velocity.x) * time.dt() / two_steps, 1);
  });
}

void ride_the_air(Time time, Provided<Air> air, Resource<const Pull> pull,
                  Query<Posture, WalkerState, const Parasail, const SailInput, const Walker,
                        const Footing, const Position, Without<Dormant>>
                      sailors,
                  Notice<SailOpened> opened, Notice<SailClosed> closed) {
  const float dt = time.dt();
  sailors.each([&](Entity entity, Posture& posture, WalkerState& stride, const Parasail& sail,
                   const SailInput& input, const Walker& walker, const Footing& footing,
                   const Position& at) {
    // It waits for the top of a jump, so that one button may do both.
    const bool wanted =
        input.open && !footing.standing && !stride.climbing && !stride.leaping && stride.up.y > 0;
    const float before = std::exchange(
        posture.sail, approach(posture.sail, wanted ? 1 : 0, dt / greater(sail.opening, dt)));
    if (before == 0 && posture.sail > 0) opened.on_return({entity});
    if (before > 0 && posture.sail == 0) closed.on_return({entity});
    if (!wanted) return;
    const Vec3 wind = air->wind(at.xyz());
    const float share = (1 - exp(-clamp_number(sail.grip, 0, 1e6F) * dt)) * posture.sail;
    stride.carried.x = mix(stride.carried.x, wind.x, share);
    // Gravity is about to take this much off its speed, and half of it off this tick's way.
    const float rising = length(pull->acceleration) * dt;
    const float falling = rising * walker.falling_pull;
    const float target = wind.y - sail.sink;
    const float speed = mix(stride.velocity.y, target - (target > 0 ? rising : falling) / 2, share);
    const float ahead = speed + falling <= 0 ? speed + falling : greater(speed + rising, 1e-4F);
    stride.velocity.y = mix(speed, ahead, posture.sail);
  });
}

}  // namespace

std::vector<Binding> actor_controls() {
  return {{"left", {Key::a, Key::left, Pad::left}},
          {"right", {Key::d, Key::right, Pad::right}},
          {"jump", {Key::space, Pad::south}}};
}

void steer_actors(Actions actions, Query<WalkerInput, Optional<SailInput>> actors) {
  actors.each([&](WalkerInput& input, SailInput* sail) {
    input = {{actions.axis("left", "right"), 0}, actions.pressed("jump"), actions.held("jump")};
    if (sail != nullptr) sail->open = input.hold_jump;
  });
}

void Actors::install(Setup& setup) {
  setup.kinds().supply<Walker>(Posture{});
  setup.kinds().supply<Parasail>(SailInput{});
  setup.kinds().require<Parasail, Walker>();
  setup.add(during(Phase::pre_update, System("new actors", outfit_actors)));
  setup.add(after<Motion>(System("postures", keep_postures)));
  setup.add(before<Motion>(System("parasails", ride_the_air)));
}

}  // namespace orrery
