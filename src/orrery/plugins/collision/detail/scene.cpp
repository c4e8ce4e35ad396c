#include <orrery/plugins/collision/detail/scene.hpp>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <limits>

#include <orrery/core/trace.hpp>
#include <orrery/plugins/collision/detail/quad.hpp>
#include <orrery/plugins/space/detail/pieces.hpp>

namespace orrery::detail::collision {
namespace {

template <class T>
T* first_or_null(std::span<T> list) {
  return list.empty() ? nullptr : list.data();
}

float inverse_of(float mass) {
  constexpr float least = 1e-12F;
  return mass > 0 && mass < Extent::farthest ? 1 / greater(mass, least) : 0;
}

}  // namespace

void Scene::make_room_for(std::size_t items) {
  grow_to(bodies, items);
  grow_to(sweeps, items);
  grow_to(heights_, items);
}

bool Scene::enrol(Rows& rows, std::span<const Sensor> their_sensors) {
  if (rows.colliders == nullptr && !any_sensors_) return false;
  rows.first_item = item_count_;
  item_count_ += static_cast<std::uint32_t>(rows.entities.size());
  for (std::uint32_t row = 0; row < their_sensors.size(); ++row) {
    sensors.push_back(
        {rows.entities[row].index, rows.first_item + row, their_sensors[row].detects});
  }
  return true;
}

bool Scene::load(const Rows& shared) {
  static constexpr Collider not_solid{.mass = Collider::immovable, .hits = Layers::none};
  const Rows rows = shared;
  const Quad seconds = all(dt);
  const Body fresh{.traits = rows.velocities != nullptr ? Body::has_velocity : std::uint8_t{0}};
  Body* body = &bodies[rows.first_item];
  Extent* sweep = &sweeps[rows.first_item];
  bool any_immovable = false;
  std::uint64_t last_mass = ~std::uint64_t{0};  // its bits; neighbours mostly weigh the same
  float inverse_mass = 0;
  for (std::uint32_t row = 0; row < rows.entities.size(); ++row, ++body, ++sweep) {
    const Box& box = rows.boxes[row];
    const Collider& collider = rows.colliders != nullptr ? rows.colliders[row] : not_solid;
    const Quad end = low_half(&rows.positions[row].x);
    const Quad half = most(low_half(&box.size.x), all(0)) * all(0.5F);
    const Quad velocity = rows.velocities != nullptr ? low_half(&rows.velocities[row].x) : all(0);
    Quad travel = velocity * seconds;
    if (rows.drifts != nullptr) travel += low_half(&rows.drifts[row].velocity.x) * seconds;
    if (rows.lags != nullptr) [[unlikely]]
      travel *= all(rows.lags[row].ticks);
    if (const auto mass = std::bit_cast<std::uint32_t>(collider.mass); mass != last_mass)
        [[unlikely]] {
      last_mass = mass;
      inverse_mass = rows.pushed_positions != nullptr ? inverse_of(collider.mass) : 0;
      any_immovable |= inverse_mass == 0;
    }

    store_quad(&body->start.x, lows(end - travel, end));
    store_quad(&body->half.x, lows(half, velocity));
    body->entity = rows.entities[row];
    body->layers = box.layers;
    body->hits = collider.hits;
    body->inverse_mass = inverse_mass;
    body->restitution = collider.restitution;
    constexpr std::size_t tail = offsetof(Body, brace);  // set in one store
    std::memcpy(reinterpret_cast<std::byte*>(body) + tail, bytes_of(&fresh) + tail,
                sizeof(Body) - tail);
    if (box.height > 0) [[unlikely]] {
      const float z = rows.positions[row].z;
      // A little less, so that rounding never makes a box level with what it stands on.
      const float reach = box.height / 2 - lesser(box.height, 1) * 0.0005F;
      const float rise = rows.velocities != nullptr ? rows.velocities[row].z * dt : 0;
      heights_[rows.first_item + row] = {z - reach, z + reach, rise};
      body->traits |= Body::has_height;
    }
    // The index adds more than the part of the slop that is for rounding.
    const Quad slop = least(half, all(0.5F)) * all(0.002F);
    const Quad half_way = travel * all(0.5F);
    store_quad(&sweep->center.x, lows(end - half_way, half + magnitudes(half_way) + slop));
  }
  return any_immovable && rows.colliders != nullptr;
}

void Scene::retrace_stopped(const Rows& rows) {
  for (std::uint32_t row = 0; row < rows.entities.size(); ++row) {
    const auto stop = std::ranges::lower_bound(stops, rows.entities[row], {}, &EdgeStop::entity);
    if (stop == stops.end() || stop->entity != rows.entities[row]) continue;
    Body& body = bodies[rows.first_item + row];
    body.start = body.end - stop->travel;
    const Vec2 half_way = stop->travel / 2;
    sweeps[rows.first_item + row] = {body.end - half_way, body.half + greater(half_way, -half_way)};
  }
}

Passage Scene::level_during(std::uint32_t a, std::uint32_t b) const {
  if ((bodies[a].traits & bodies[b].traits & Body::has_height) == 0) return {0, 1};
  const Heights& one = heights_[a];
  const Heights& other = heights_[b];
  const float rise = one.rise - other.rise;
  if (rise == 0) return {0, level(a, b) ? 1.0F : 0.0F};
  const float from_below = 1 + (other.low - one.high) / rise;
  const float from_above = 1 + (other.high - one.low) / rise;
  return {lesser(from_below, from_above), greater(from_below, from_above)};
}

void Scene::load_still(const StillBoxes& still, bool any_sensors) {
  if (still_ && still_->revision == still.revision() && any_sensors_ == any_sensors) return;
  any_sensors_ = any_sensors;
  item_count_ = 0;
  sensors.clear();
  make_room_for(still.count());
  bool any_collider = false;
  still.each_batch([&](const Batch& batch, std::span<const Position> positions,
                       std::span<const Box> boxes, std::span<const Collider> colliders,
                       std::span<const Sensor> their_sensors) {
    Rows rows{batch.entities, positions.data(), boxes.data(), first_or_null(colliders)};
    if (enrol(rows, their_sensors)) any_collider |= load(rows);
  });
  still_ = {still.revision(), item_count_, sensors.size(), any_collider};
}

void Scene::measure_space() {
  constexpr float endless = std::numeric_limits<float>::infinity();
  room = unwrapped_ = {{-endless, -endless}, {endless, endless}};
  has_walls = false;
  has_tiles = !terrain().empty();
  for (int axis = 0; axis < 2; ++axis) {
    half_period[axis] = space.wraps(axis) ? space.size[axis] / 2 : endless;
    if (space.edges[axis] == orrery::Edge::open || !(space.size[axis] > 0)) continue;
    has_walls |= !space.wraps(axis);
    Rect& limits = space.wraps(axis) ? unwrapped_ : room;
    limits.min[axis] = space.bounds().min[axis];
    limits.max[axis] = space.bounds().max[axis];
  }
}

void Scene::load_moving(const MovingBoxes& moving) {
  const ProfileZone zone("collision.index");
  measure_space();
  item_count_ = still_->items;
  sensors.resize(still_->sensors);
  batches_.clear();
  moving.each_batch([&](const Batch& batch, std::span<Position> positions,
                        std::span<Velocity> velocities, std::span<const Box> boxes,
                        std::span<const Collider> colliders, std::span<const Sensor> their_sensors,
                        std::span<const Drift> drifts, std::span<const SelfMoved> self_moved,
                        std::span<const Lagging> lags) {
    Rows rows{batch.entities, positions.data(), boxes.data(), first_or_null(colliders),
              velocities.data()};
    rows.drifts = first_or_null(drifts);
    rows.lags = first_or_null(lags);
    if (self_moved.empty() && !colliders.empty()) {
      rows.pushed_positions = positions.data();
      rows.pushed_velocities = velocities.data();
    }
    if (enrol(rows, their_sensors)) batches_.push_back(rows);
  });

  make_room_for(item_count_);
  threaded = item_count_ >= boxes_worth_threads;
  std::atomic<bool> any_immovable = still_->any_collider;
  in_pieces(batches_.size(), 1, threaded, [&](std::size_t batch, std::uint32_t, std::uint32_t) {
    if (load(batches_[batch])) any_immovable.store(true, std::memory_order_relaxed);
    if (!stops.empty() && batches_[batch].colliders == nullptr) retrace_stopped(batches_[batch]);
  });
  has_immovables = any_immovable;
  index.build({sweeps.data(), item_count_}, space);
}

void Scene::store() const {
  in_pieces(batches_.size(), 1, threaded, [&](std::size_t batch, std::uint32_t, std::uint32_t) {
    const Rows rows = batches_[batch];
    if (rows.pushed_positions == nullptr) return;
    const Body* body = &bodies[rows.first_item];
    const Quad low = quad(unwrapped_.min, unwrapped_.min);
    const Quad high = quad(unwrapped_.max, unwrapped_.max);
    for (std::uint32_t row = 0; row < rows.entities.size(); ++row, ++body) {
      const Quad end = low_half(&body->end.x);
      store_low_half(&rows.pushed_positions[row].x, end);
      store_low_half(&rows.pushed_velocities[row].x, low_half(&body->velocity.x));
      if (any_in_low_half((end < low) | (end >= high))) [[unlikely]] {
        rows.pushed_positions[row].set_xy(space.wrapped(body->end));
      }
    }
  });
}

}  // namespace orrery::detail::collision
