#include <orrery/plugins/collision/detail/sensors.hpp>

#include <atomic>

#include <orrery/core/trace.hpp>
#include <orrery/plugins/collision/detail/link.hpp>
#include <orrery/plugins/space/detail/pieces.hpp>

namespace orrery::detail::collision {
namespace {

constexpr std::size_t sensors_in_piece = 512;

std::optional<float> meets_tiles_at(const Scene& scene, const Rect& start, Vec2 travel) {
  const TileQuery terrain = scene.terrain();
  if (terrain.overlaps(start)) return 0.0F;
  const std::optional<TileHit> hit = terrain.sweep(start, travel, {.up = {}});
  return hit ? std::optional(hit->fraction) : std::nullopt;
}

/// How far any box has been pushed out of the sweep by which the index knows it.
Vec2 longest_push_in(const Scene& scene) {
  Vec2 longest;
  for (std::uint32_t slot = 0; slot < scene.index.slots(); ++slot) {
    const Body& body = scene.bodies[scene.index.item(slot)];
    if ((body.marks & Body::pushed) == 0) continue;
    const Extent sweep = scene.index.extent(slot);
    const Vec2 off = body.end - sweep.center;
    longest = greater(longest, greater(off, -off) + body.half - sweep.half);
  }
  return longest;
}

void sense(const Scene& scene, Scene::Sensing sensor, Vec2 longest_push, std::size_t most_found,
           std::vector<Overlap>& found) {
  if (!scene.sweeps[sensor.item].in_range()) return;
  const Body& body = scene.bodies[sensor.item];
  const std::size_t first = found.size();
  if (scene.has_tiles && sensor.detects.meets(Layers::tiles)) {
    const Rect start{body.start - body.half, body.start + body.half};
    if (const auto fraction = meets_tiles_at(scene, start, body.travel())) {
      found.push_back({body.entity, {}, *fraction});
    }
  }
  const Vec2 half_way = body.travel() / 2;
  const Extent region{body.start + half_way,
                      body.half + greater(half_way, -half_way) + longest_push};
  scene.index.search(region, [&](std::uint32_t item) {
    const Body& other = scene.bodies[item];
    if (item == sensor.item || !sensor.detects.meets(other.layers)) return true;
    const Passage level = scene.level_during(sensor.item, item);
    if (!level.happens()) return true;
    Link link{};
    join(link, scene, sensor.item, item);
    if (const auto time = overlap_time(link, body, other, level)) {
      found.push_back({body.entity, other.entity, *time});
    }
    return found.size() - first < most_found;
  });
  std::ranges::sort(std::span(found).subspan(first), {}, &Overlap::other);
}

}  // namespace

bool Sensing::sense_all(const Scene& scene, Vec2 longest_push, std::size_t most_each) {
  std::atomic<std::size_t> total = 0;
  in_pieces(sensors_.size(), sensors_in_piece, scene.threaded,
            [&](std::size_t piece, std::uint32_t begin, std::uint32_t end) {
              std::vector<Overlap>& found = pieces_[piece].overlaps;
              reuse(found);
              std::size_t counted = 0;
              for (std::uint32_t i = begin; i < end; ++i) {
                sense(scene, sensors_[i], longest_push, most_each, found);
                if (found.size() - counted < sensors_in_piece && i + 1 < end) continue;
                total += found.size() - counted;
                counted = found.size();
                if (total > Collision::most_overlaps) return;
              }
            });
  return total <= Collision::most_overlaps;
}

std::span<const Overlap> Sensing::find(const Scene& scene) {
  if (scene.sensors.empty()) return {};
  const ProfileZone zone("collision.sensors");
  make_room(sensors_, scene.sensors.size());
  sensors_.assign(scene.sensors.begin(), scene.sensors.end());
  std::ranges::sort(sensors_, {}, &Scene::Sensing::entity_index);
  const Vec2 longest_push = longest_push_in(scene);

  const std::size_t piece_count = pieces_in(sensors_.size(), sensors_in_piece);
  grow_to(pieces_, piece_count);
  if (!sense_all(scene, longest_push, Collision::most_overlaps + 1)) {
    sense_all(scene, longest_push, Collision::most_overlaps / sensors_.size());
  }
  overlaps_.clear();
  for (const Piece& piece : std::span(pieces_).first(piece_count)) {
    make_room(overlaps_, overlaps_.size() + piece.overlaps.size());
    overlaps_.insert(overlaps_.end(), piece.overlaps.begin(), piece.overlaps.end());
  }
  return overlaps_;
}

}  // namespace orrery::detail::collision
