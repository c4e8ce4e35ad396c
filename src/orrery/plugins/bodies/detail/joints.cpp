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
    const float turning = a_.lightness.y + b_.lightness.y;
    const bool is_weld = joint_.kind == Joint::Kind::weld && turning > 0;
    if (turning > 0 && !is_weld) solve_angle(stiff);
    const Vec2 apart = a_.at - b_.at;
    Vec2 error = a_.velocity() - b_.velocity() +
                 apart * lesser(stiff.rate, most_mending / (length(apart) + 1e-9F));

    // The two rows of the point, together. A weld's third row is taken out of them first.
    const Vec2 lever =
        is_weld
            ? (perpendicular(a_.arm) * a_.lightness.y + perpendicular(b_.arm) * b_.lightness.y) /
                  turning
            : Vec2{};
    const float twist = is_weld ? speed_along() + mending(angle_from(joint_.least), stiff) : 0;
    error -= lever * twist;
    const Vec2 of_a = perpendicular(a_.arm) - lever;
    const Vec2 of_b = perpendicular(b_.arm) - lever;
    const double own = a_.lightness.x + b_.lightness.x;
    const auto sum = [&](int i, int j) {
      return double{a_.lightness.y} * of_a[i] * of_a[j] +
             double{b_.lightness.y} * of_b[i] * of_b[j] + (i == j ? own : 0);
    };
    const double whole = sum(0, 0) * sum(1, 1) - sum(0, 1) * sum(0, 1);
    const Vec2 rigid{static_cast<float>((sum(1, 1) * error.x - sum(0, 1) * error.y) / whole),
                     static_cast<float>((sum(0, 0) * error.y - sum(0, 1) * error.x) / whole)};
    const Vec2 wanted = (load_.point - rigid) * stiff.share;
    const float turn =
        is_weld ? (load_.low - twist / turning + dot(lever, rigid)) * stiff.share : load_.low;
    apply(wanted - load_.point, turn - load_.low);
    load_.point = wanted;
    load_.low = turn;
  }

 private:
  /// Metres or radians a second. A joint that starts far from its place comes to it no faster.
  static constexpr float most_mending = 8;
  static float mending(float error, Softness soft) {
    return clamp(error * soft.rate, -most_mending, most_mending);
  }

  [[nodiscard]] float angle_from(float angle) const {
    return wrap_angle(atan2(cross(b_.turn, a_.turn), dot(b_.turn, a_.turn)) - angle);
  }

  void solve_angle(Softness stiff) {
    const float most = joint_.motor_torque * substep_;
    const float wanted =
        clamp(load_.motor + (joint_.motor_speed - speed_along()) * mass_along(), -most, most);
    apply({}, wanted - std::exchange(load_.motor, wanted));
    if (joint_.least == joint_.most) return;
    const float half = (joint_.most - joint_.least) / 2;
    const float off = angle_from(joint_.least + half);
    keep_between(half + off, half - off, stiff);
  }

  /// The joint's one free measure, which is a length or an angle, has that much room each way.
  void keep_between(float below, float above, Softness soft) {
    const bool is_spring = is_length() && joint_.frequency > 0;
    const auto bias = [&](float room, Softness used) {
      return is_spring ? room * used.rate : mending(room, used);
    };
    if (below + above < 1e-5F) {
      const float wanted =
          (load_.low - mass_along() * (speed_along() + bias(below, soft))) * soft.share;
      return apply_along(wanted + std::exchange(load_.high, 0) - std::exchange(load_.low, wanted));
    }
    const auto limit = [&](float room, float side, float& load) {
      const Softness used = room > 0 ? Softness{1 / substep_, 1} : soft;
      const float wanted =
          greater((load - mass_along() * (side * speed_along() +
                                          (room > 0 ? room * used.rate : bias(room, used)))) *
                      used.share,
                  0);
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
    if (kind == Joint::Kind::weld) tie.load.high = 0;
    if (kind == Joint::Kind::revolute && tie.joint.least == tie.joint.most)
      tie.load.low = tie.load.high = 0;
    tie.applied = {};
    tie.applied_a = tie.applied_b = tie.borne = 0;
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
    if (pass == Pass::relax) tie.borne += length(tie.applied);
  }
}

}  // namespace orrery::detail::bodies
