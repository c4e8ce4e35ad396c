// Loading an island from the World and writing it back.
#include <orrery/plugins/collision/detail/solver.hpp>

#include <orrery/plugins/space/detail/pieces.hpp>

namespace orrery::detail::collision {

void Solver::begin(Scene& scene, std::span<std::uint32_t> body_of) {
  scene_ = &scene;
  body_of_ = body_of;
  longest_shift_ = {};
  make_room(contacts_, contacts_.size() + contacts_.size() / 4);
  contacts_.clear();
  constexpr std::size_t usual_island = 16;
  make_room(bodies_, usual_island);
  make_room(links_, usual_island);
  make_room(active_, usual_island);
  make_room(braces_, usual_island);
  make_room(touches_, usual_island);
}

std::uint32_t Solver::add_body(std::uint32_t item) {
  constexpr float least_mass = 1e-12F;
  const Member member = scene_->member(item);
  const Collider& collider = member.collider();
  const Vec2 end = member.position().xy();
  const Vec2 half = member.box().half();
  const Vec2 travel = member.rows.travel(member.row, scene_->dt);
  const Velocity* velocities = member.rows.velocities;
  Body& body = bodies_.emplace_back(
      Body{.end = end,
           .half = half,
           .travel = travel,
           .slop = slop_of(end, half, travel),
           .velocity = velocities != nullptr ? velocities[member.row].xy() : Vec2{},
           .inverse_mass = member.movable() ? 1 / greater(collider.mass, least_mass) : 0,
           .restitution = lesser(1, greater(0, collider.restitution)),
           .entity = member.entity(),
           .item = item});
  if (member.movable() && (scene_->has_walls || scene_->has_tiles)) {
    body.meets_tiles = scene_->has_tiles && collider.hits.meets(Layers::tiles);
    foresee_scenery(body);
  }
  return static_cast<std::uint32_t>(bodies_.size() - 1);
}

std::uint32_t Solver::movable_body(std::uint32_t item) {
  // What `body_of_` holds from earlier islands fails this test.
  std::uint32_t& number = body_of_[item];
  if (number >= bodies_.size() || bodies_[number].item != item) number = add_body(item);
  return number;
}

/// If only one is movable, it is `a`.
void Solver::add_link(std::uint32_t a, std::uint32_t b) {
  std::uint32_t next_fixed = Islands::none;
  if (bodies_[b].inverse_mass == 0) {
    next_fixed = std::exchange(bodies_[a].first_fixed, static_cast<std::uint32_t>(links_.size()));
  }
  const bool in_order = bodies_[a].entity.index < bodies_[b].entity.index;
  const std::uint32_t low = in_order ? a : b;
  const std::uint32_t high = a + b - low;
  const Body& first = bodies_[low];
  const Body& second = bodies_[high];
  links_.push_back(
      {.a = low,
       .b = high,
       .approach = approach_of(*scene_, first.end, second.end, second.travel - first.travel,
                               first.half + second.half, first.slop + second.slop),
       .next_fixed = next_fixed});
}

void Solver::solve_island(const Islands& islands, std::uint32_t head) {
  bodies_.clear();
  links_.clear();
  for (std::uint32_t number = head; number != Islands::none;) {
    const Islands::Pair& pair = islands.pair(number);
    const std::uint32_t a = pair.movables > 0 ? movable_body(pair.first) : add_body(pair.first);
    const std::uint32_t b = pair.movables > 1 ? movable_body(pair.second) : add_body(pair.second);
    add_link(a, b);
    number = pair.next;
  }
  solve();
}

void Solver::solve_alone(std::uint32_t item) {
  bodies_.clear();
  links_.clear();
  add_body(item);
  if (bodies_[0].scenery_time <= 1) solve();
}

void Solver::solve() {
  active_.clear();
  braces_.clear();
  separate();
  if (active_.empty() && braces_.empty()) return;
  list_touches();
  exchange_momentum();
  for (const Touch& touch : touches_) contacts_.push_back(touch.contact);
  write_back();
}

void Solver::write_back() {
  for (const Body& body : bodies_) {
    if (body.inverse_mass == 0) continue;
    const Member member = scene_->member(body.item);
    member.position().set_xy(scene_->wrapped(body.end + body.shift));
    member.rows.velocities[member.row].set_xy(body.velocity);
    if (scene_->sensor_count == 0) continue;
    scene_->travels[body.item] += body.shift;
    longest_shift_ = greater(longest_shift_, greater(body.shift, -body.shift));
  }
}

}  // namespace orrery::detail::collision
