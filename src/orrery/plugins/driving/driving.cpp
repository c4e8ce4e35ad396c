#include <orrery/plugins/driving/driving.hpp>

#include <orrery/contracts/space.hpp>
#include <orrery/game/owners.hpp>
#include <orrery/plugins/board/unit.hpp>
#include <orrery/plugins/space/box.hpp>
#include <orrery/rules/commands.hpp>
#include <orrery/rules/facts.hpp>
#include <orrery/rules/moments.hpp>

namespace orrery {
namespace {

void equip_drivers(Query<Optional<const Rotation>, With<Driver>, Without<DriveState>> fresh,
                   Changes changes) {
  fresh.each([&](Entity entity, const Rotation* rotation) {
    changes.entity(entity).set(DriveState{}, OwnHeading{}, Course{},
                               rotation != nullptr ? *rotation : Rotation{});
  });
}

void turn_by(Rotation& rotation, float angle) {
  if (magnitude(angle) > 0)
    rotation = Rotation::from_angle(rotation.angle() + lesser(greater(angle, -pi), pi));
}

/// Gives the angle that is left.
float turn_to(Rotation& rotation, Vec2 way, float most) {
  const float wanted = orrery::atan2(cross(rotation.facing(), way), dot(rotation.facing(), way));
  const float turn = clamp(wanted, -most, most);
  if (magnitude(wanted) > 1e-4F) turn_by(rotation, turn);
  return magnitude(wanted - turn);
}

Vec2 follow_levers(const Drive& order, const Driver& driver, Rotation& rotation, float most_turn) {
  const auto lever = [](float amount) {
    return amount > 0 ? lesser(amount, 1) : amount < 0 ? greater(amount, -1) : 0;
  };
  const Vec2 levers{-lever(order.turn), lever(order.ahead)};
  if (driver.style == DriveStyle::compass) {
    if (levers != Vec2{}) turn_to(rotation, levers, most_turn);
    return levers;
  }
  turn_by(rotation, -levers.x * most_turn);
  return rotation.facing() * (levers.y < 0 ? levers.y * driver.back_speed : levers.y);
}

constexpr float near_enough = 0.05F;  // metres

/// Whether the bodies of two entities, which lie that far apart, are against each other.
bool are_touching(Entity a, Entity b, Vec2 apart, const Lookup<const Mobility>& units,
                  const Lookup<const Box>& boxes) {
  if (units.has(a) && units.has(b) &&
      length(apart) <= units.get(a)->radius() + units.get(b)->radius() + near_enough)
    return true;
  if (!boxes.has(a) || !boxes.has(b)) return false;
  const Vec2 gap = greater(apart, -apart) - boxes.get(a)->half() - boxes.get(b)->half();
  return greater(gap.x, gap.y) <= near_enough;
}

using Drivers = Query<DriveState, Course, Rotation, const Driver, const Steering, const Position,
                      Optional<const Lagging>, Without<Dormant>>;

void drive(Time time, Commands<Drive> orders, Owners owners, Service<const Bindings> bindings,
           Resource<const Space> space, Drivers drivers, Lookup<const Position> positions,
           Lookup<const Mobility> units, Lookup<const Box> boxes, Notice<DroveThere> there) {
  for (const auto& [order, player] : orders) {
    DriveState* state = drivers.get<DriveState>(order.entity);
    if (state != nullptr && owners.may_command(player, order.entity)) state->order = order;
  }
  drivers.each([&](Entity entity, DriveState& state, Course& course, Rotation& rotation,
                   const Driver& driver, const Steering& limits, const Position& position,
                   const Lagging* lagging) {
    const float dt = step_of(time.dt(), lagging);
    if (dt == 0) return;
    const auto amount = [&, actions = owners.actions_of(entity)](std::string_view action) {
      return driver.by_hand && bindings->has_action(action) ? actions.amount(action) : 0;
    };
    Drive order{amount("ahead") - amount("back"), amount("left") - amount("right")};
    if (order.ahead != 0 || order.turn != 0) {
      state.order = {};
    } else {
      order = state.order;
    }
    if (const Position* target = positions.get(order.target)) order.place = target->xy();
    const float most_turn = greater(0, driver.turn_speed) * dt;
    const bool is_driven = order.place || order.ahead != 0 || order.turn != 0;
    if (std::exchange(state.is_driven, is_driven) || is_driven) course = {};
    if (!is_driven) {
      if (course.direction != Vec2{}) turn_to(rotation, course.direction, most_turn);
    } else if (!order.place) {
      course.direction = follow_levers(order, driver, rotation, most_turn);
    } else if (const Vec2 way = space->offset(position.xy(), *order.place);
               !(length(way) < 1e15F)) {
      state.order = {};
    } else if (length(way) > near_enough &&
               !are_touching(entity, order.target, way, units, boxes)) {
      const float speed =
          lesser(square_root(length(way) * greater(0, limits.max_acceleration)), length(way) / dt);
      const float pace = lesser(speed / greater(1e-6F, limits.max_speed), 1);
      const float askew = turn_to(rotation, way, most_turn);
      course.direction =
          (driver.style == DriveStyle::tank ? rotation.facing() * greater(1 - 2 * askew, 0)
                                            : normalized(way)) *
          pace;
    } else {
      state.order = {};
      there.on_return({entity});
    }
  });
}

void jump(Time time, Commands<Leap> leaps, Owners owners, Service<const Bindings> bindings,
          Query<DriveState, Position, const Driver, Optional<Stance>, Without<Dormant>> drivers,
          Tell<Airborne> airborne, Notice<Leapt> leapt, Notice<Landed> landed) {
  drivers.each([&](Entity entity, DriveState& state, Position& position, const Driver& driver,
                   Stance* stance) {
    const float fall = clamp_number(driver.fall, 1e-3F, 1e6F);
    float height =
        driver.by_hand && bindings->has_action("jump") && owners.actions_of(entity).pressed("jump")
            ? driver.jump_height
            : 0;
    for (const auto& [leap, player] : leaps) {
      if (leap.entity == entity && owners.may_command(player, entity)) height = leap.height;
    }
    if (state.lift == 0) {
      if (!(height > 0) || (stance != nullptr && !stance->supported)) return;
      state.climb = square_root(2 * fall * lesser(height, 1e6F));
      airborne(entity);
      leapt.on_return({entity, state.climb});
    }
    const float before = state.lift;
    state.lift = greater(state.lift + (state.climb - fall * time.dt() / 2) * time.dt(), 0);
    state.climb -= fall * time.dt();
    if (stance != nullptr) stance->lift = state.lift;
    position.z += state.lift - before;
    if (state.lift > 0) return;
    airborne.retract(entity);
    landed.on_return({entity, -std::exchange(state.climb, 0.0F)});
  });
}

}  // namespace

std::vector<Binding> driving_controls(int player) {
  return {{"ahead", {Key::w, Key::up, Pad::left_stick_up}, player},
          {"back", {Key::s, Key::down, Pad::left_stick_down}, player},
          {"left", {Key::a, Key::left, Pad::left_stick_left}, player},
          {"right", {Key::d, Key::right, Pad::left_stick_right}, player},
          {"jump", {Key::space, Pad::south}, player}};
}

void Driving::install(Setup& setup) {
  setup.kinds().supply<Driver>(Steering{}, Rotation{}, DriveState{}, OwnHeading{});
  setup.add_helper(during(Phase::pre_update, System("new drivers", equip_drivers)));
  setup.add(before<Motion>(System("driving", drive)));
  setup.add(before<Motion>(System("jumps", jump)));
}

}  // namespace orrery
