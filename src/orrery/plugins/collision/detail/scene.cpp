#include <orrery/plugins/collision/detail/scene.hpp>

#include <atomic>
#include <limits>

#include <orrery/core/trace.hpp>
#include <orrery/plugins/space/detail/pieces.hpp>

namespace orrery::detail::collision {
namespace {

template <class List>
auto* first_or_null(List& list) {
  return list.empty() ? nullptr : list.data();
}

Extent sweep_of(Vec2 end, Vec2 half, Vec2 travel) {
  const Vec2 way{magnitude(travel.x), magnitude(travel.y)};
  return {end - travel * 0.5F, half + way * 0.5F + slop_of(end, half, travel)};
}

}  // namespace

void StillCopies::refresh(const StillBoxes& still) {
  if (revision_ == still.revision()) return;
  revision_ = still.revision();
  batches_.resize(still.batch_count());
  still.each_batch([&](const Batch& batch, std::span<const Position> positions,
                       std::span<const Box> boxes, std::span<const Collider> colliders,
                       std::span<const Sensor> sensors) {
    Copy& copy = batches_[batch.index];
    copy.entities.assign(batch.entities.begin(), batch.entities.end());
    copy.positions.assign(positions.begin(), positions.end());
    copy.boxes.assign(boxes.begin(), boxes.end());
    copy.colliders.assign(colliders.begin(), colliders.end());
    copy.sensors.assign(sensors.begin(), sensors.end());
  });
}

void Scene::list_batches(StillCopies& still, const MovingBoxes& moving) {
  batches.clear();
  moving.each_batch([&](const Batch& batch, std::span<Position> positions,
                        std::span<Velocity> velocities, std::span<const Box> boxes,
                        std::span<const Collider> colliders, std::span<const Sensor> sensors,
                        std::span<const Drift> drifts, std::span<const SelfMoved> self_moved) {
    batches.push_back({.entities = batch.entities.data(),
                       .positions = positions.data(),
                       .boxes = boxes.data(),
                       .colliders = first_or_null(colliders),
                       .sensors = first_or_null(sensors),
                       .velocities = velocities.data(),
                       .drifts = self_moved.empty() ? first_or_null(drifts) : nullptr,
                       .pushable = self_moved.empty() && !colliders.empty(),
                       .size = static_cast<std::uint32_t>(batch.size())});
  });
  for (StillCopies::Copy& copy : still.batches_) {
    batches.push_back({.entities = copy.entities.data(),
                       .positions = copy.positions.data(),
                       .boxes = copy.boxes.data(),
                       .colliders = first_or_null(copy.colliders),
                       .sensors = first_or_null(copy.sensors),
                       .size = static_cast<std::uint32_t>(copy.entities.size())});
  }

  sensor_count = 0;
  for (const Rows& rows : batches) sensor_count += rows.sensors != nullptr ? rows.size : 0;
  if (sensor_count == 0) {
    std::erase_if(batches, [](const Rows& rows) { return rows.colliders == nullptr; });
  }
  item_count = 0;
  for (Rows& rows : batches) rows.first_item = std::exchange(item_count, item_count + rows.size);
}

void Scene::sweep_batch(std::uint32_t batch) {
  const Rows rows = batches[batch];
  const float seconds = dt;
  std::fill_n(&batch_of_[rows.first_item], rows.size, batch);
  Extent* out = &sweeps[rows.first_item];
  for (std::uint32_t row = 0; row < rows.size; ++row) {
    out[row] =
        sweep_of(rows.positions[row].xy(), rows.boxes[row].half(), rows.travel(row, seconds));
  }
  if (sensor_count == 0) return;
  for (std::uint32_t row = 0; row < rows.size; ++row) {
    travels[rows.first_item + row] = rows.travel(row, seconds);
  }
}

void Scene::gather(StillCopies& still, const MovingBoxes& moving) {
  const Zone zone("collision.index");
  constexpr float endless = std::numeric_limits<float>::infinity();
  has_walls = false;
  has_tiles = !terrain().empty();
  for (int axis = 0; axis < 2; ++axis) {
    const bool stops = space.edges[axis] == orrery::Edge::stop && space.size[axis] > 0;
    has_walls |= stops;
    room.min[axis] = stops ? space.bounds().min[axis] : -endless;
    room.max[axis] = stops ? space.bounds().max[axis] : endless;
    half_period[axis] = space.wraps(axis) ? space.size[axis] / 2 : endless;
  }

  list_batches(still, moving);
  threaded = item_count >= boxes_worth_threads;
  grow_to(sweeps, item_count);
  grow_to(batch_of_, item_count);
  if (sensor_count > 0) grow_to(travels, item_count);

  std::atomic<bool> any_immovable = false;
  in_pieces(batches.size(), 1, threaded, [&](std::size_t, std::uint32_t batch, std::uint32_t) {
    sweep_batch(batch);
    const Rows& rows = batches[batch];
    if (rows.colliders == nullptr) return;
    std::uint32_t movable = 0;
    for (std::uint32_t row = 0; row < rows.size; ++row) movable += Member{rows, row}.movable();
    if (movable != rows.size) any_immovable.store(true, std::memory_order_relaxed);
  });
  has_immovables = any_immovable;
  index.build({sweeps.data(), item_count}, space);
}

}  // namespace orrery::detail::collision
