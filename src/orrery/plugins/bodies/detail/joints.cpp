// Joints are solved one by one, in order of entity, with their levers as they are in each substep.
#include <orrery/plugins/bodies/detail/heap.hpp>

namespace orrery::detail::bodies {
namespace {

/// One end of a joint, as it is now.
struct TieEnd {
  Twist& speed;
  Vec2 lightness;  ///< and turning
  Vec2 turn;
  Vec2 arm;
  Vec2 at;

  [[nodiscard]] Vec2 velocity() const {
    return Vec2{speed.x, speed.y} + perpendicular(arm) * speed.angle;
  }
};

class TieSolver {
 public:
  TieSolver(Tie& tie, TieEnd a, TieEnd b, float substep)
      : tie_(tie), joint_(tie.joint), load_(tie.load), a_(a), b_(b), substep_(substep) {}

  /// The bodies have just been given the last substep's impulses again, by its levers.
  void warm() {
    change(-tie_.applied, -tie_.applied_a, -tie_.applied_b);
    apply(load_.point, load_.motor);
    apply_along(load_.low - load_.high);
  }

  void solve(bool pushing) {
    const Softness stiff = pushing ? Softness::of(0.25F / substep_, 2, substep_) : Softness{};
    if (joint_.kind == Joint::Kind::distance) {
      const float apart = length(a_.at - b_.at);
      if (joint_.frequency == 0)
        return keep_between(apart - joint_.least, joint_.most - apart, stiff);
      const Softness spring = Softness::of(joint_.frequency, joint_.damping, substep_);
      if (pushing) keep_between(apart - joint_.least, joint_.most - apart, spring);
      return;
    }
    if (a_.lightness.y + b_.lightness.y > 0) solve_angle(stiff);
    // The two rows of the point, together.
    const float own = a_.lightness.x + b_.lightness.x;
    const auto sum = [&](int i, int j) {
      return a_.lightness.y * a_.arm[i] * a_.arm[j] + b_.lightness.y * b_.arm[i] * b_.arm[j];
    };
    const Vec2 diagonal{own + sum(1, 1), own + sum(0, 0)};
    const float across = -sum(0, 1);
    const Vec2 error = a_.velocity() - b_.velocity() + (a_.at - b_.at) * stiff.rate;
    const Vec2 rigid =
        Vec2{diagonal.y * error.x - across * error.y, diagonal.x * error.y - across * error.x} /
        (diagonal.x * diagonal.y - across * across);
    const Vec2 wanted = (load_.point - rigid) * stiff.share;
    apply(wanted - std::exchange(load_.point, wanted), 0);
  }

 private:
  void solve_angle(Softness stiff) {
    if (joint_.kind == Joint::Kind::revolute) {
      const float most = joint_.motor_torque * substep_;
      const float wanted =
          clamp(load_.motor + (joint_.motor_speed - speed_along()) * mass_along(), -most, most);
      apply({}, wanted - std::exchange(load_.motor, wanted));
      if (joint_.least == joint_.most) return;
    }
    const float most = joint_.kind == Joint::Kind::weld ? joint_.least : joint_.most;
    const float half = (most - joint_.least) / 2;
    const float off =
        wrap_angle(atan2(cross(b_.turn, a_.turn), dot(b_.turn, a_.turn)) - joint_.least - half);
    keep_between(half + off, half - off, stiff);
  }

  /// The joint's one free measure, which is a length or an angle, has that much room each way.
  void keep_between(float below, float above, Softness soft) {
    if (below + above < 1e-5F) {
      const float wanted =
          (load_.low - mass_along() * (speed_along() + below * soft.rate)) * soft.share;
      return apply_along(wanted + std::exchange(load_.high, 0) - std::exchange(load_.low, wanted));
    }
    const auto limit = [&](float room, float side, float& load) {
      const Softness used = room > 0 ? Softness{1 / substep_, 1} : soft;
      const float wanted = greater(
          (load - mass_along() * (side * speed_along() + room * used.rate)) * used.share, 0);
      apply_along(side * (wanted - std::exchange(load, wanted)));
    };
    limit(below, 1, load_.low);
    limit(above, -1, load_.high);
  }

  [[nodiscard]] bool is_length() const { return joint_.kind == Joint::Kind::distance; }
  [[nodiscard]] Vec2 axis() const { return normalized(a_.at - b_.at); }
  [[nodiscard]] float speed_along() const {
    return is_length() ? dot(a_.velocity() - b_.velocity(), axis())
                       : a_.speed.angle - b_.speed.angle;
  }
  [[nodiscard]] float mass_along() const {
    if (!is_length()) return 1 / (a_.lightness.y + b_.lightness.y);
    const Vec2 levers{cross(a_.arm, axis()), cross(b_.arm, axis())};
    return 1 / (a_.lightness.x + b_.lightness.x +
                dot(levers * levers, {a_.lightness.y, b_.lightness.y}));
  }
  void apply_along(float impulse) { is_length() ? apply(axis() * impulse, 0) : apply({}, impulse); }
  void apply(Vec2 impulse, float twist) {
    change(impulse, cross(a_.arm, impulse) + twist, cross(b_.arm, impulse) + twist);
  }
  void change(Vec2 impulse, float twist_a, float twist_b) {
    a_.speed = {a_.speed.x + impulse.x * a_.lightness.x, a_.speed.y + impulse.y * a_.lightness.x,
                a_.speed.angle + twist_a * a_.lightness.y};
    b_.speed = {b_.speed.x - impulse.x * b_.lightness.x, b_.speed.y - impulse.y * b_.lightness.x,
                b_.speed.angle - twist_b * b_.lightness.y};
    tie_.applied += impulse;
    tie_.applied_a += twist_a;
    tie_.applied_b += twist_b;
  }

  Tie& tie_;
  const Joint& joint_;
  JointLoad& load_;
  TieEnd a_;
  TieEnd b_;
  float substep_;
};

}  // namespace

void Heap::recall_joints(std::span<const JointLoad> old) {
  tied_.clear();
  for (Tie& tie : ties) {
    tie.load = {tie.entity, tie.joint.a, tie.joint.b};
    const auto found = std::ranges::lower_bound(old, tie.entity, {}, &JointLoad::joint);
    if (found != old.end() && found->joint == tie.entity && found->a == tie.joint.a &&
        found->b == tie.joint.b)
      tie.load = *found;
    // What a joint no longer does must not be warm-started.
    const Joint::Kind kind = tie.joint.kind;
    if (kind == Joint::Kind::distance) tie.load.point = {};
    if (kind != Joint::Kind::revolute) tie.load.motor = 0;
    if (kind == Joint::Kind::revolute && tie.joint.least == tie.joint.most)
      tie.load.low = tie.load.high = 0;
    tie.applied = {};
    tie.applied_a = tie.applied_b = 0;
    if (!tie.joint.collide) tied_.emplace_back(std::min(tie.a, tie.b), std::max(tie.a, tie.b));
  }
  std::ranges::sort(tied_);
}

void Heap::run_joints(Pass pass) {
  const auto end_of = [&](std::uint32_t slot, Vec2 on) {
    const std::uint32_t number = number_of_[slot];
    const Twist& way = ways_[number];
    const Vec2 turn = turned_by(movers[slot].turn, way.angle);
    const Vec2 arm = turned(on - figures[slot].balance, turn);
    return TieEnd{speeds_[number], lightness_[number], turn, arm,
                  movers[slot].center + arm + Vec2{way.x, way.y}};
  };
  for (Tie& tie : ties) {
    if (number_of_[tie.a] >= moving_ && number_of_[tie.b] >= moving_) continue;
    TieSolver solver(tie, end_of(tie.a, tie.joint.on_a), end_of(tie.b, tie.joint.on_b),
                     dt_ / static_cast<float>(settings_.substeps));
    if (pass == Pass::prepare) {
      solver.warm();
    } else {
      solver.solve(pass == Pass::push);
    }
  }
}

}  // namespace orrery::detail::bodies
