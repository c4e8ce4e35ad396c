#include <orrery/frame/mesh_list.hpp>

#include <algorithm>
#include <cmath>
#include <tuple>

#include <orrery/core/jobs.hpp>

namespace orrery {
namespace {

/// Each mesh has these bins, and again for its mirrored instances. In this order, those in sight
/// lie together, and so do those that cast shadows.
enum MeshBin : std::uint8_t { only_seen, seen_and_casting, only_casting, faded, bins_a_side };
constexpr std::uint32_t no_bin = 0xffffffff;
constexpr std::size_t slots_a_piece = 4096;

constexpr std::uint32_t first_bin(std::uint32_t mesh, bool mirrored) {
  return (2 * mesh + (mirrored ? 1 : 0)) * bins_a_side;
}

std::size_t pieces_for(std::size_t count) { return (count + slots_a_piece - 1) / slots_a_piece; }

void in_pieces(std::size_t count, const auto& work) {
  parallel_for(pieces_for(count), [&](std::size_t piece) {
    work(piece, piece * slots_a_piece, std::min(count, (piece + 1) * slots_a_piece));
  });
}

bool is_mirrored(const MeshInstance& one) { return one.scale.x * one.scale.y * one.scale.z < 0; }

Vec3 middle_of(const MeshInstance& one, const ReadyMesh& mesh) {
  const Vec3 middle = mesh.bounds.center();
  return middle == Vec3{} ? one.position : one.position + one.rotation * (middle * one.scale);
}

}  // namespace

void MeshList::open(const MeshShelf& shelf) {
  shelf_ = &shelf;
  lighting_ = {};
  lamps_.clear();
  meshes_.clear();
  posings_.clear();
  poses_.clear();
  order_.clear();
  batches_.clear();
  casters_.clear();
}

std::size_t MeshList::add_slots(std::size_t count) {
  constexpr std::size_t most_slots = std::size_t{1} << 24;
  const std::size_t first = meshes_.size();
  if (count > most_slots - first) stop("a Frame holds at most {} meshes.", most_slots);
  meshes_.resize(first + count, no_mesh);
  if (instances_.size() < meshes_.size()) instances_.resize(meshes_.size());
  return first;
}

void MeshList::put(std::size_t slot, const MeshDraw& draw) {
  meshes_[slot] = shelf_->resolve(draw.mesh);
  const Color tint = meshes_[slot] == MeshShelf::missing ? colors::white : draw.tint;
  instances_[slot] = {draw.position, tint, normalized(draw.rotation), draw.scale};
}

std::uint32_t MeshList::bin_of(std::size_t slot) const {
  const MeshInstance& one = instances_[slot];
  if (meshes_[slot] == no_mesh || one.tint.a == 0) return no_bin;
  const ReadyMesh& mesh = *shelf_->all()[meshes_[slot]];
  const Vec3 scale = one.scale;
  const float radius =
      mesh.radius * greater(magnitude(scale.x), greater(magnitude(scale.y), magnitude(scale.z)));
  const Vec3 middle = middle_of(one, mesh);
  if (!std::isfinite(scale.x + scale.y + scale.z + middle.x + middle.y + middle.z + one.rotation.w))
    return no_bin;
  const bool seen = view_.seen.touches(middle, radius);
  const std::uint32_t first = first_bin(meshes_[slot], is_mirrored(one));
  if (one.tint.a < 255) return seen ? first + faded : no_bin;
  if (view_.has_shadows() && view_.sunlit.touches(middle, radius))
    return first + (seen ? seen_and_casting : only_casting);
  return seen ? first + only_seen : no_bin;
}

void MeshList::sort_into_bins() {
  const std::size_t count = meshes_.size();
  const std::size_t bins = first_bin(shelf_->all().size(), false);
  bins_.resize(count);
  places_.assign(pieces_for(count) * bins, 0);
  in_pieces(count, [&](std::size_t piece, std::size_t first, std::size_t end) {
    for (std::size_t slot = first; slot < end; ++slot) {
      bins_[slot] = bin_of(slot);
      if (bins_[slot] != no_bin) ++places_[piece * bins + bins_[slot]];
    }
  });
  starts_.clear();
  std::uint32_t total = 0;
  for (std::size_t bin = 0; bin < bins; ++bin) {
    starts_.push_back(total);
    for (std::size_t at = bin; at < places_.size(); at += bins)
      total += std::exchange(places_[at], total);
  }
  starts_.push_back(total);
  order_.resize(total);
  in_pieces(count, [&](std::size_t piece, std::size_t first, std::size_t end) {
    for (std::size_t slot = first; slot < end; ++slot) {
      if (bins_[slot] != no_bin) order_[places_[piece * bins + bins_[slot]]++] = slot;
    }
  });
}

void MeshList::add_solid_batches(std::uint32_t mesh, bool mirrored) {
  const ReadyMesh& ready = *shelf_->all()[mesh];
  const std::uint32_t* starts = &starts_[first_bin(mesh, mirrored)];
  if (starts[0] == starts[bins_a_side]) return;
  if (ready.has_rig() && rests_[mesh] == MeshInstance::at_rest) {
    rests_[mesh] = poses_.size();
    poses_.insert(poses_.end(), ready.rest.begin(), ready.rest.end());
  }
  for (std::uint32_t part = 0; part < ready.mesh.parts.size(); ++part) {
    const MeshPart& piece = ready.mesh.parts[part];
    if (piece.surface.alpha == AlphaMode::blend || piece.count == 0) continue;
    const auto add = [&](std::vector<MeshBatch>& to, MeshBin from, MeshBin end) {
      if (starts[end] == starts[from]) return;
      to.push_back({mesh, part, starts[from], starts[end] - starts[from], rests_[mesh], mirrored});
    };
    add(batches_, only_seen, only_casting);
    add(casters_, seen_and_casting, faded);
  }
  const auto blend = [&](MeshBin from, MeshBin end) {
    const Vec4 eye = view_.shading.eye;
    for (std::uint32_t place = starts[from]; place < starts[end]; ++place) {
      const MeshInstance& one = (*this)[place];
      const Vec3 way{eye.x, eye.y, eye.z};
      for (std::uint32_t part = 0; part < ready.mesh.parts.size(); ++part) {
        const MeshPart& piece = ready.mesh.parts[part];
        if (piece.count == 0 || (one.tint.a == 255 && piece.surface.alpha != AlphaMode::blend))
          continue;
        const Vec3 middle =
            one.position + one.rotation * (ready.vertices_of[part].middle * one.scale);
        const float distance = eye.w != 0 ? length(middle - way) : -dot(middle, way);
        if (std::isfinite(distance)) blended_.push_back({distance, order_[place], part});
      }
    }
  };
  if (ready.blends) blend(only_seen, only_casting);
  blend(faded, bins_a_side);
}

void MeshList::add_blended_batches() {
  std::ranges::sort(blended_, {},
                    [](Blended one) { return std::tuple(-one.distance, one.slot, one.part); });
  for (const auto& [distance, slot, part] : blended_) {
    const std::uint32_t mesh = meshes_[slot];
    const auto place = static_cast<std::uint32_t>(order_.size());
    order_.push_back(slot);
    const MeshBatch next{mesh, part, place, 1, rests_[mesh], is_mirrored(instances_[slot]), true};
    MeshBatch* last = batches_.empty() ? nullptr : &batches_.back();
    if (last != nullptr && last->blended &&
        std::tie(last->mesh, last->part, last->mirrored) == std::tie(mesh, part, next.mirrored)) {
      ++last->count;
    } else {
      batches_.push_back(next);
    }
  }
}

void MeshList::work_out_poses() {
  constexpr std::size_t poses_a_piece = 16;
  const auto mesh_of = [&](const Posing& one) -> const ReadyMesh& {
    return *shelf_->all()[meshes_[one.slot]];
  };
  std::erase_if(posings_, [&](const Posing& one) {
    return bins_[one.slot] == no_bin || meshes_[one.slot] == MeshShelf::missing;
  });
  for (const Posing& one : posings_) {
    instances_[one.slot].pose = poses_.size();
    poses_.resize(poses_.size() + mesh_of(one).rest.size());
  }
  const std::size_t pieces = (posings_.size() + poses_a_piece - 1) / poses_a_piece;
  if (posers_.size() < pieces) posers_.resize(pieces);
  parallel_for(pieces, [&](std::size_t piece) {
    const std::size_t end = std::min(posings_.size(), (piece + 1) * poses_a_piece);
    for (std::size_t i = piece * poses_a_piece; i < end; ++i) {
      const auto& [slot, pose] = posings_[i];
      const ReadyMesh& mesh = mesh_of(posings_[i]);
      posers_[piece].pose(mesh.mesh.rig, mesh.moment_of(pose.now), mesh.moment_of(pose.other),
                          clamp_number(pose.blend, 0, 1),
                          std::span(poses_).subspan(instances_[slot].pose, mesh.rest.size()));
    }
  });
}

void MeshList::finish(const Camera& camera, Int2 size, Color background) {
  if (meshes_.empty()) return;
  view_.set(camera, size, lighting_, lamps_, background);
  sort_into_bins();
  blended_.clear();
  rests_.assign(shelf_->all().size(), MeshInstance::at_rest);
  for (std::uint32_t mesh = 0; mesh < rests_.size(); ++mesh) {
    for (const bool mirrored : {false, true}) add_solid_batches(mesh, mirrored);
  }
  add_blended_batches();
  work_out_poses();
}

void MeshList::copy_to(std::span<MeshInstance> target) const {
  if (target.size() < size()) stop("copy_to: {} meshes do not fit in {}.", size(), target.size());
  in_pieces(size(), [&](std::size_t /*piece*/, std::size_t first, std::size_t end) {
    for (std::size_t place = first; place < end; ++place) target[place] = (*this)[place];
  });
}

}  // namespace orrery
