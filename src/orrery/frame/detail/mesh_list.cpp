#include <orrery/frame/detail/mesh_list.hpp>

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <tuple>

#include <orrery/core/hash.hpp>
#include <orrery/core/jobs.hpp>
#include <orrery/core/random.hpp>
#include <orrery/frame/detail/environment.hpp>

namespace orrery {
namespace {

/// Each mesh has these bins, for each way of being lit, and again for its mirrored instances. In
/// this order, those in sight lie together, and so do those that cast shadows.
enum MeshBin : std::uint8_t {
  only_seen,
  seen_and_casting,
  only_casting,
  faded,
  only_near_lamps,
  bins_a_side
};
constexpr std::array all_lit{Lit::shaded, Lit::unshadowed, Lit::glowing};
constexpr std::uint32_t no_bin = 0xffffffff;
constexpr std::size_t slots_a_piece = 4096;

constexpr std::uint32_t first_bin(std::uint32_t mesh, bool mirrored, Lit lit) {
  return ((2 * mesh + (mirrored ? 1 : 0)) * all_lit.size() + static_cast<unsigned>(lit)) *
         bins_a_side;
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

float radius_of(const MeshInstance& one, const ReadyMesh& mesh) {
  const Vec3 scale = one.scale;
  return mesh.radius * greater(magnitude(scale.x), greater(magnitude(scale.y), magnitude(scale.z)));
}

bool is_within(const MeshShading::Point& lamp, Vec3 middle, float radius) {
  const float gap = length(middle - lamp.position) - radius;
  return gap < 0 || gap * gap * lamp.per_range_squared < 1;
}

bool is_near_a_lamp(const MeshShading& light, Vec3 middle, float radius) {
  return std::ranges::any_of(std::span(light.lamps).first(light.shadowing_lamps),
                             [&](const auto& lamp) { return is_within(lamp, middle, radius); });
}

constexpr bool is_sunlit_bin(std::uint32_t bin) {
  return bin != no_bin &&
         (bin % bins_a_side == seen_and_casting || bin % bins_a_side == only_casting);
}

}  // namespace

MeshList::MeshList() : environment_(std::make_unique<Environment>()) {}
MeshList::~MeshList() = default;

bool MeshList::empty() const { return batches_.empty() && !environment_->is_seen(); }

std::span<const MeshBatch> MeshList::casters_on(std::size_t face) const {
  return std::span(lamp_casters_)
      .subspan(face_starts_[face], face_starts_[face + 1] - face_starts_[face]);
}

void MeshList::open(const MeshShelf& shelf) {
  environment_->open();
  shelf_ = &shelf;
  lighting_ = {};
  lamps_.clear();
  choices_.clear();
  posings_.clear();
  poses_.clear();
  order_.clear();
  batches_.clear();
  casters_.clear();
}

std::size_t MeshList::add_slots(std::size_t count) {
  constexpr std::size_t most_slots = std::size_t{1} << 24;
  const std::size_t first = choices_.size();
  if (count > most_slots - first) stop("a Frame holds at most {} meshes.", most_slots);
  choices_.resize(first + count);
  if (instances_.size() < choices_.size()) instances_.resize(choices_.size());
  return first;
}

void MeshList::put(std::size_t slot, const MeshDraw& draw) {
  const auto mesh = shelf_->resolve(draw.mesh);
  choices_[slot] = {mesh, draw.casts && draw.lit != Lit::glowing, draw.lit};
  const Color tint = mesh == MeshShelf::missing ? colors::white : draw.tint;
  instances_[slot] = {draw.position, tint, normalized(draw.rotation), draw.scale};
}

std::uint32_t MeshList::bin_of(std::size_t slot) const {
  const MeshInstance& one = instances_[slot];
  if (choices_[slot].mesh == no_mesh || one.tint.a == 0) return no_bin;
  const ReadyMesh& mesh = *shelf_->all()[choices_[slot].mesh];
  const Vec3 scale = one.scale;
  const float radius = radius_of(one, mesh);
  const Vec3 middle = middle_of(one, mesh);
  if (!std::isfinite(scale.x + scale.y + scale.z + middle.x + middle.y + middle.z + one.rotation.w))
    return no_bin;
  const bool seen = view_.seen.touches(middle, radius);
  const std::uint32_t first = first_bin(choices_[slot].mesh, is_mirrored(one), choices_[slot].lit);
  if (one.tint.a < 255) return seen ? first + faded : no_bin;
  const bool casts = choices_[slot].casts;
  if (casts && view_.has_shadows() && view_.sunlit.touches(middle, radius))
    return first + (seen ? seen_and_casting : only_casting);
  if (seen) return first + only_seen;
  return casts && is_near_a_lamp(view_.shading, middle, radius) ? first + only_near_lamps : no_bin;
}

std::uint64_t MeshList::stamp_of(std::size_t slot) const {
  const auto [a, b, c, d, e, f] = std::bit_cast<std::array<std::uint64_t, 6>>(instances_[slot]);
  // Without the last four bytes, which say only where its pose is kept.
  const std::uint64_t last = f << 32 ^ shelf_->all()[choices_[slot].mesh]->identity;
  // It runs for every caster of every frame, so each word is stirred only once.
  const auto stirred = [](std::uint64_t word, std::uint64_t odd) {
    return (word ^ word >> 32) * odd;
  };
  return detail::scramble(stirred(a, 0x9e3779b97f4a7c15) + stirred(b, 0xbf58476d1ce4e5b9) +
                          stirred(c, 0x94d049bb133111eb) + stirred(d, 0xd6e8feb86659fd93) +
                          stirred(e, 0xff51afd7ed558ccd) + stirred(last, 0xc4ceb9fe1a85ec53));
}

void MeshList::sort_into_bins() {
  const std::size_t count = choices_.size();
  const std::size_t bins = first_bin(shelf_->all().size(), false, Lit::shaded);
  std::atomic<std::uint64_t> stamp = 0;
  bins_.resize(count);
  places_.assign(pieces_for(count) * bins, 0);
  in_pieces(count, [&](std::size_t piece, std::size_t first, std::size_t end) {
    std::uint64_t sum = 0;
    for (std::size_t slot = first; slot < end; ++slot) {
      bins_[slot] = bin_of(slot);
      if (bins_[slot] != no_bin) ++places_[piece * bins + bins_[slot]];
      if (is_sunlit_bin(bins_[slot])) sum += stamp_of(slot);
    }
    stamp += sum;
  });
  sun_stamp_ = stamp + hash_bytes(std::as_bytes(std::span(&view_.shading.to_shadow, 1)));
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

void MeshList::add_solid_batches(std::uint32_t mesh, bool mirrored, Lit lit) {
  const ReadyMesh& ready = *shelf_->all()[mesh];
  const std::uint32_t* starts = &starts_[first_bin(mesh, mirrored, lit)];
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
      to.push_back({mesh, part, starts[from], starts[end] - starts[from], rests_[mesh], mirrored,
                    false, lit});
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
  blend(faded, only_near_lamps);
}

void MeshList::add_blended_batches() {
  std::ranges::sort(blended_, {},
                    [](Blended one) { return std::tuple(-one.distance, one.slot, one.part); });
  for (const auto& [distance, slot, part] : blended_) {
    const std::uint32_t mesh = choices_[slot].mesh;
    const auto place = static_cast<std::uint32_t>(order_.size());
    order_.push_back(slot);
    const MeshBatch next{mesh,         part,
                         place,        1,
                         rests_[mesh], is_mirrored(instances_[slot]),
                         true,         choices_[slot].lit};
    MeshBatch* last = batches_.empty() ? nullptr : &batches_.back();
    if (last != nullptr && last->blended &&
        std::tie(last->mesh, last->part, last->mirrored, last->lit) ==
            std::tie(mesh, part, next.mirrored, next.lit)) {
      ++last->count;
    } else {
      batches_.push_back(next);
    }
  }
}

void MeshList::add_lamp_casters() {
  const MeshShading& light = view_.shading;
  lamp_casters_.clear();
  face_starts_.assign(1, 0);
  near_lamps_.clear();
  if (light.shadowing_lamps == 0) return;
  const auto mesh_of = [&](std::uint32_t slot) -> const ReadyMesh& {
    return *shelf_->all()[choices_[slot].mesh];
  };
  const auto faces = std::span(light.to_lamp_faces).first(light.shadowing_lamps * lamp_faces);
  lamp_stamp_ = hash_bytes(std::as_bytes(faces));
  for (const std::uint32_t slot : std::span(order_).first(starts_.back())) {
    const MeshInstance& one = instances_[slot];
    const ReadyMesh& mesh = mesh_of(slot);
    if (!choices_[slot].casts || one.tint.a < 255 ||
        !is_near_a_lamp(light, middle_of(one, mesh), radius_of(one, mesh)))
      continue;
    near_lamps_.push_back(slot);
    lamp_stamp_ += stamp_of(slot);
    if (one.pose != MeshInstance::at_rest) lamp_stamp_ += stamp_of_pose(slot);
  }
  for (const Mat4& lens : faces) {
    const Frustum seen(lens, {lamp_face_side, lamp_face_side});
    // They are in order of mesh, so each run becomes a batch for each of its parts.
    for (auto next = near_lamps_.begin(); next != near_lamps_.end();) {
      const std::uint32_t index = choices_[*next].mesh;
      const ReadyMesh& mesh = mesh_of(*next);
      const auto first = static_cast<std::uint32_t>(order_.size());
      for (; next != near_lamps_.end() && choices_[*next].mesh == index; ++next) {
        const MeshInstance& one = instances_[*next];
        if (seen.touches(middle_of(one, mesh), radius_of(one, mesh))) order_.push_back(*next);
      }
      const auto count = static_cast<std::uint32_t>(order_.size() - first);
      for (std::uint32_t part = 0; count > 0 && part < mesh.mesh.parts.size(); ++part) {
        const MeshPart& piece = mesh.mesh.parts[part];
        if (piece.surface.alpha != AlphaMode::blend && piece.count > 0)
          lamp_casters_.push_back({index, part, first, count, rests_[index]});
      }
    }
    face_starts_.push_back(lamp_casters_.size());
  }
}

std::uint64_t MeshList::stamp_of_pose(std::size_t slot) const {
  const std::size_t count = shelf_->all()[choices_[slot].mesh]->rest.size();
  const auto pose = std::span(poses_).subspan(instances_[slot].pose, count);
  return hash_random(stamp_of(slot), hash_bytes(std::as_bytes(pose))).state;
}

void MeshList::work_out_poses() {
  constexpr std::size_t poses_a_piece = 16;
  const auto mesh_of = [&](const Posing& one) -> const ReadyMesh& {
    return *shelf_->all()[choices_[one.slot].mesh];
  };
  std::erase_if(posings_, [&](const Posing& one) {
    return bins_[one.slot] == no_bin || choices_[one.slot].mesh == MeshShelf::missing;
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
  for (const Posing& one : posings_) {
    if (is_sunlit_bin(bins_[one.slot])) sun_stamp_ += stamp_of_pose(one.slot);
  }
}

void MeshList::finish(const Camera& camera, Int2 size, Color background, const Atlas& atlas) {
  if (choices_.empty() && !environment_->is_seen()) return;
  sorted_lamps_ = lamps_;
  view_.set(camera, size, lighting_, sorted_lamps_, background);
  sort_into_bins();
  blended_.clear();
  rests_.assign(shelf_->all().size(), MeshInstance::at_rest);
  for (std::uint32_t mesh = 0; mesh < rests_.size(); ++mesh) {
    for (const bool mirrored : {false, true}) {
      for (const Lit lit : all_lit) add_solid_batches(mesh, mirrored, lit);
    }
  }
  add_blended_batches();
  work_out_poses();
  add_lamp_casters();
  environment_->finish(camera, view_, atlas, !casters_.empty());
}

void MeshList::copy_to(std::span<MeshInstance> target) const {
  if (target.size() < size()) stop("copy_to: {} meshes do not fit in {}.", size(), target.size());
  in_pieces(size(), [&](std::size_t /*piece*/, std::size_t first, std::size_t end) {
    for (std::size_t place = first; place < end; ++place) target[place] = (*this)[place];
  });
}

}  // namespace orrery
