#include <orrery/frame/mesh.hpp>

#include <algorithm>
#include <cmath>
#include <span>

namespace orrery {
namespace {

bool is_sound(const Rig::Track& track, const Rig& rig) {
  using Target = Rig::Track::Target;
  const bool fits = track.target == Target::weights
                        ? std::size_t{track.index} + track.width <= rig.weights.size()
                        : track.index < rig.nodes.size() &&
                              track.width == (track.target == Target::rotation ? 4U : 3U);
  const std::size_t per_key = track.width * (track.curve == Rig::Track::Curve::cubic ? 3 : 1);
  return fits && !track.times.empty() && std::ranges::is_sorted(track.times) &&
         track.values.size() == track.times.size() * per_key;
}

const char* flaw_of(const Rig& rig, std::size_t vertices) {
  if (!rig.influences.empty() && rig.influences.size() != vertices)
    return "its rig needs one influence for each vertex";
  for (std::size_t i = 0; i < rig.nodes.size(); ++i) {
    if (rig.nodes[i].parent >= static_cast<int>(i)) return "a node comes before its parent";
  }
  for (const Rig::Joint& joint : rig.joints) {
    if (joint.node < 0 || joint.node >= std::ssize(rig.nodes)) return "a joint has no node";
  }
  for (const Rig::Influence& one : rig.influences) {
    if (std::ranges::max(one.joints) >= rig.joints.size()) return "a vertex names no joint";
    if (std::size_t{one.first_morph} + one.morphs > rig.morphs.size() ||
        std::size_t{one.first_weight} + one.morphs > rig.weights.size())
      return "a vertex names more morphs than there are";
  }
  for (const Rig::Clip& clip : rig.clips) {
    for (const Rig::Track& track : clip.tracks) {
      if (!is_sound(track, rig)) return "a track's times, values and target do not fit together";
    }
  }
  return nullptr;
}

const char* flaw_of(const Mesh& mesh) {
  for (const auto& [at, normal, uv, color] : mesh.vertices) {
    if (!std::isfinite(at.x + at.y + at.z + normal.x + normal.y + normal.z + uv.x + uv.y))
      return "a vertex has a number that is not finite";
  }
  if (!mesh.indices.empty() && std::ranges::max(mesh.indices) >= mesh.vertices.size())
    return "an index is past the last vertex";
  for (const MeshPart& part : mesh.parts) {
    if (part.count % 3 != 0 || std::size_t{part.first} + part.count > mesh.indices.size())
      return "a part is not whole triangles among the indices";
    for (const SurfaceMap& map : part.surface.maps) {
      if (map.image >= std::ssize(mesh.images) ||
          (map.image >= 0 && mesh.images[map.image].empty()))
        return "a surface names an image that is not there";
    }
  }
  return flaw_of(mesh.rig, mesh.vertices.size());
}

void add_face(Mesh& mesh, Vec3 middle, Vec3 normal, Vec3 right) {
  const Vec3 up = cross(normal, right);
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  for (const Vec2 uv : {Vec2{0, 1}, Vec2{1, 1}, Vec2{1, 0}, Vec2{0, 0}}) {
    mesh.vertices.push_back({middle + right * (uv.x - 0.5F) + up * (0.5F - uv.y), normal, uv});
  }
  for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) mesh.indices.push_back(first + corner);
}

Mesh as_one_part(Mesh mesh) {
  mesh.parts = {{0, static_cast<std::uint32_t>(mesh.indices.size())}};
  return mesh;
}

}  // namespace

void Mesh::add_lathed(std::initializer_list<LatheRing> rings, int sides, bool smooth) {
  const std::span<const LatheRing> all(rings);
  const auto heading = [&](float side) {
    return direction(tau * side / static_cast<float>(sides));
  };
  for (std::size_t ring = 1; ring < all.size(); ++ring) {
    for (int side = 0; side < sides; ++side) {
      const auto first = static_cast<std::uint32_t>(vertices.size());
      for (int corner = 0; corner < 4; ++corner) {
        const std::size_t own = ring - 1 + corner / 2;
        const LatheRing& below = all[smooth ? std::max<std::size_t>(own, 1) - 1 : ring - 1];
        const LatheRing& above = all[smooth ? std::min(own + 1, all.size() - 1) : ring];
        const Vec2 way = heading(static_cast<float>((side + corner % 2) % sides));
        const Vec2 facing = smooth ? way : heading(static_cast<float>(side) + 0.5F);
        vertices.push_back(
            {to_vec3(way * all[own].radius, all[own].z),
             normalized(to_vec3(facing * (above.z - below.z), below.radius - above.radius)),
             {},
             all[own].color});
      }
      if (all[ring - 1].radius > 0) indices.insert(indices.end(), {first, first + 1, first + 2});
      if (all[ring].radius > 0) indices.insert(indices.end(), {first + 2, first + 1, first + 3});
    }
  }
}

Result<> Mesh::check() const {
  const char* flaw = flaw_of(*this);
  return flaw == nullptr ? Result<>() : Error{ErrorCode::malformed, fmt::format("{}.", flaw)};
}

Mesh Mesh::cube() {
  Mesh mesh;
  for (const Vec3 side : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{-1, 0, 0}, Vec3{0, -1, 0}}) {
    add_face(mesh, side / 2, side, cross({0, 0, 1}, side));
  }
  for (const Vec3 end : {Vec3{0, 0, 1}, Vec3{0, 0, -1}}) add_face(mesh, end / 2, end, {1, 0, 0});
  return as_one_part(std::move(mesh));
}

Mesh Mesh::plane() {
  Mesh mesh;
  add_face(mesh, {}, {0, 0, 1}, {1, 0, 0});
  return as_one_part(std::move(mesh));
}

Mesh Mesh::sphere(int rings) {
  if (rings < 2 || rings > 1024) stop("a sphere has from 2 to 1024 rings, not {}.", rings);
  const int around = 2 * rings;
  Mesh mesh;
  for (int ring = 0; ring <= rings; ++ring) {
    for (int step = 0; step <= around; ++step) {
      const Vec2 uv = to_vec2({step, ring}) / to_vec2({around, rings});
      const float spread = ring % rings == 0 ? 0 : sin(uv.y * pi);
      const Vec3 out = to_vec3(direction(step == around ? 0 : uv.x * tau) * spread, cos(uv.y * pi));
      mesh.vertices.push_back({out / 2, out, uv});
      if (ring == rings || step == around) continue;
      const std::uint32_t at = ring * (around + 1) + step;
      const std::uint32_t below = at + around + 1;
      if (ring > 0) mesh.indices.insert(mesh.indices.end(), {at, below, at + 1});
      if (ring < rings - 1) mesh.indices.insert(mesh.indices.end(), {at + 1, below, below + 1});
    }
  }
  return as_one_part(std::move(mesh));
}

Vec4 to_linear(Color color) {
  static const std::array<float, 256> table = [] {
    std::array<float, 256> all{};
    for (int i = 0; i < 256; ++i) {
      const float stored = static_cast<float>(i) / 255;
      all[i] = stored <= 0.04045F ? stored / 12.92F : pow((stored + 0.055F) / 1.055F, 2.4F);
    }
    return all;
  }();
  return {table[color.r], table[color.g], table[color.b], static_cast<float>(color.a) / 255};
}

Color from_linear(Vec4 color) {
  const auto channel = [](float light) {
    return detail::to_channel(
        255 * (light <= 0.0031308F ? light * 12.92F : 1.055F * pow(light, 1 / 2.4F) - 0.055F));
  };
  return {channel(color.x), channel(color.y), channel(color.z), detail::to_channel(color.w * 255)};
}

}  // namespace orrery
