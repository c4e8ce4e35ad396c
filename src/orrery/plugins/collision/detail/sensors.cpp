#include <orrery/plugins/collision/detail/sensors.hpp>

#include <atomic>

#include <orrery/core/trace.hpp>
#include <orrery/plugins/collision/detail/link.hpp>
#include <orrery/plugins/space/detail/pieces.hpp>

namespace orrery::detail::collision {
namespace {

constexpr std::size_t sensors_in_piece = 512;

std::optional<float> meets_tiles_at(const Scene& scene, const Rect& start, Vec2 travel) {
  const Terrain terrain = scene.terrain();
  if (terrain.overlaps(start)) return 0.0F;
  const std::optional<TileHit> hit = terrain.sweep(start, travel, {.up = {}});
  return hit ? std::optional(hit->fraction) : std::nullopt;
}

void sense(const Scene& scene, std::uint32_t item, Vec2 longest_shift, std::size_t most,
           std::vector<Overlap>& found) {
  if (!scene.sweeps[item].in_range()) return;
  const Member sensor = scene.member(item);
  const Layers detects = sensor.rows.sensors[sensor.row].detects;
  const Vec2 end = sensor.position().xy();
  const Vec2 half = sensor.box().half();
  const Vec2 travel = scene.travels[item];
  const Vec2 slop = slop_of(end, half, travel);
  const std::size_t first = found.size();

  if (scene.has_tiles && detects.meets(Layers::tiles)) {
    const Rect start = sensor.box().at(sensor.position()).moved(-travel);
    if (const auto fraction = meets_tiles_at(scene, start, travel)) {
      found.push_back({sensor.entity(), {}, *fraction});
    }
  }
  const Extent region{end - travel / 2, half + greater(travel, -travel) / 2 + longest_shift};
  scene.index.search(region, [&](std::uint32_t other_item) {
    const Member other = scene.member(other_item);
    if (other_item == item || !detects.meets(other.box().layers) ||
        !share_a_height(sensor, other)) {
      return true;
    }
    const Vec2 other_end = other.position().xy();
    const Vec2 other_half = other.box().half();
    const Vec2 other_travel = scene.travels[other_item];
    const Passage met = approach_of(scene, end, other_end, other_travel - travel, half + other_half,
                                    slop + slop_of(other_end, other_half, other_travel))
                            .overlap();
    if (met.happens()) found.push_back({sensor.entity(), other.entity(), greater(0, met.enter)});
    return found.size() - first < most;
  });
  std::ranges::sort(std::span(found).subspan(first), {}, &Overlap::other);
}

}  // namespace

bool Sensing::sense_all(const Scene& scene, Vec2 longest_shift, std::size_t most_each) {
  std::atomic<std::size_t> total = 0;
  in_pieces(sensors_.size(), sensors_in_piece, scene.threaded,
            [&](std::size_t piece, std::uint32_t begin, std::uint32_t end) {
              std::vector<Overlap>& found = pieces_[piece].overlaps;
              make_room(found, found.size() + found.size() / 4 + 1);
              found.clear();
              std::size_t counted = 0;
              for (std::uint32_t i = begin; i < end; ++i) {
                sense(scene, sensors_[i].item, longest_shift, most_each, found);
                if (found.size() - counted < sensors_in_piece && i + 1 < end) continue;
                total += found.size() - counted;
                counted = found.size();
                if (total > Collision::most_overlaps) return;
              }
            });
  return total <= Collision::most_overlaps;
}

std::span<const Overlap> Sensing::find(const Scene& scene, Vec2 longest_shift) {
  if (scene.sensor_count == 0) return {};
  const Zone zone("collision.sensors");
  sensors_.clear();
  for (const Rows& rows : scene.batches) {
    for (std::uint32_t row = 0; rows.sensors != nullptr && row < rows.size; ++row) {
      sensors_.push_back({rows.entities[row].index, rows.first_item + row});
    }
  }
  std::ranges::sort(sensors_, {}, &Numbered::entity_index);

  const std::size_t piece_count = pieces_in(sensors_.size(), sensors_in_piece);
  grow_to(pieces_, piece_count);
  if (!sense_all(scene, longest_shift, Collision::most_overlaps + 1)) {
    sense_all(scene, longest_shift, Collision::most_overlaps / sensors_.size());
  }
  overlaps_.clear();
  for (const Piece& piece : std::span(pieces_).first(piece_count)) {
    make_room(overlaps_, overlaps_.size() + piece.overlaps.size());
    overlaps_.insert(overlaps_.end(), piece.overlaps.begin(), piece.overlaps.end());
  }
  return overlaps_;
}

}  // namespace orrery::detail::collision
