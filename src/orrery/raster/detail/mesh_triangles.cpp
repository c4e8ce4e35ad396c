#include <orrery/raster/detail/mesh_triangles.hpp>

#include <cmath>

#include <orrery/core/jobs.hpp>
#include <orrery/frame/detail/clipping.hpp>
#include <utility>

namespace orrery::detail {
namespace {

constexpr std::size_t corners_a_piece = 4096;
constexpr std::size_t corners_a_wave = 1 << 18;
constexpr std::size_t corners_a_patch = 17 * 17;

using Side = std::array<double, 3>;

Side side_between(Vec4 from, Vec4 to) {
  return {double{from.y} * to.w - double{from.w} * to.y,
          double{from.w} * to.x - double{from.x} * to.w,
          double{from.x} * to.y - double{from.y} * to.x};
}

/// On the grid, of the part that lies beyond the nearest depth. It is inside out if none does.
Rect box_around(const std::array<Vec4, 3>& places) {
  constexpr float far = std::numeric_limits<float>::max();
  Rect box{{far, far}, {-far, -far}};
  const auto take = [&](Vec2 point) { box = box.joined({point, point}); };
  if (places[0].z >= 0 && places[1].z >= 0 && places[2].z >= 0) {
    for (const Vec4& place : places) take(Vec2{place.x, place.y} * (1 / place.w));
    return box;
  }
  ConvexPolygon<4, 4> outline;
  for (const Vec4& place : places) outline.add({place.x, place.y, place.z, place.w});
  outline.cut([](const auto& at) { return at[2]; });
  for (std::size_t i = 0; i < outline.count; ++i) {
    const auto& at = outline.corners[i];
    take({static_cast<float>(at[0] / at[3]), static_cast<float>(at[1] / at[3])});
  }
  return box;
}

/// False if it covers nothing.
bool set_up(MeshTriangle& triangle, Int2 size, bool mirrored, bool two_sided) {
  const std::array at{triangle.corners[0]->place, triangle.corners[1]->place,
                      triangle.corners[2]->place};
  const Side first = side_between(at[1], at[2]);
  const double area = first[0] * at[0].x + first[1] * at[0].y + first[2] * at[0].w;
  triangle.from_behind = (area > 0) != mirrored;  // Y runs down the grid
  if (area == 0 || !std::isfinite(area) || (triangle.from_behind && !two_sided)) return false;

  const Rect box = box_around(at);
  const auto pixel = [&](Vec2 point) {
    return Int2{static_cast<int>(clamp_number(point.x, 0, static_cast<float>(size.x))),
                static_cast<int>(clamp_number(point.y, 0, static_cast<float>(size.y)))};
  };
  // No sample lies within a sixteenth of a pixel's edge.
  triangle.first = pixel(box.min + Vec2{0.0625F, 0.0625F});
  triangle.end = pixel(box.max + Vec2{0.9375F, 0.9375F});
  if (triangle.first.x >= triangle.end.x || triangle.first.y >= triangle.end.y) return false;

  const std::array sides{first, side_between(at[2], at[0]), side_between(at[0], at[1])};
  Side depth{};
  for (int i = 0; i < 3; ++i) {
    for (int k = 0; k < 3; ++k) {
      triangle.sides[i][k] = static_cast<float>(area > 0 ? sides[i][k] : -sides[i][k]);
      depth[k] += sides[i][k] * at[i].z;
    }
  }
  depth[2] += depth[0] * triangle.first.x + depth[1] * triangle.first.y;
  const double per_area = 1 / area;
  for (int k = 0; k < 3; ++k) triangle.depth[k] = static_cast<float>(depth[k] * per_area);
  return true;
}

Vec4 times(Vec4 a, Vec4 b) { return {a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w}; }

}  // namespace

void TriangleWaves::Piece::place_corners(const MeshList& list, const Grid& grid) {
  const ReadyMesh& ready = *list.shelf().all()[batch.mesh];
  const ReadyMesh::Stretch used = ready.vertices_of[batch.part];
  const MeshSurface& surface = ready.mesh.parts[batch.part].surface;
  const bool shaded = !grid.for_shadows || surface.alpha == AlphaMode::mask;
  corners.resize(std::size_t{used.count} * batch.count);
  MeshCorner* corner = corners.data();
  for (std::uint32_t place = batch.first; place < batch.first + batch.count; ++place) {
    const MeshInstance& one = list[place];
    const Vec3 x = one.rotation * Vec3{1, 0, 0};
    const Vec3 y = one.rotation * Vec3{0, 1, 0};
    const Vec3 z = cross(x, y);
    const Vec3 scale = one.scale;
    const Vec3 cofactors = Vec3{scale.y * scale.z, scale.z * scale.x, scale.x * scale.y} *
                           (batch.mirrored ? -1.0F : 1.0F);
    Vec4 tint = to_linear(one.tint);
    const float opacity = std::exchange(tint.w, 1);
    tint = times(tint, to_linear(surface.color));
    const std::uint32_t pose = one.pose == MeshInstance::at_rest ? batch.rest : one.pose;
    for (std::uint32_t i = used.first; i < used.first + used.count; ++i, ++corner) {
      const Vertex vertex = ready.has_rig()
                                ? posed_vertex(ready.mesh, i, list.poses().subspan(pose))
                                : ready.mesh.vertices[i];
      const auto turned = [&](Vec3 way) { return x * way.x + y * way.y + z * way.z; };
      const Vec3 world = one.position + turned(vertex.position * scale);
      const auto& lens = grid.lens.columns;
      corner->place = lens[0] * world.x + lens[1] * world.y + lens[2] * world.z + lens[3];
      if (!shaded) continue;
      corner->world = world;
      corner->normal = normalized(turned(vertex.normal * cofactors));
      corner->uv = vertex.uv;
      corner->opacity = opacity;
      corner->color = vertex.color == colors::white ? tint : times(tint, to_linear(vertex.color));
    }
  }
}

void TriangleWaves::Piece::make_triangles(const MeshList& list, const Grid& grid) {
  const ReadyMesh& ready = *list.shelf().all()[batch.mesh];
  const ReadyMesh::Stretch used = ready.vertices_of[batch.part];
  const MeshPart& part = ready.mesh.parts[batch.part];
  const bool two_sided = grid.for_shadows || part.surface.two_sided;
  MeshTriangle triangle{
      .mesh = &ready, .surface = &part.surface, .blended = batch.blended, .lit = batch.lit};
  triangles.clear();
  for (std::size_t first = 0; first < corners.size(); first += used.count) {
    for (std::uint32_t i = part.first; i < part.first + part.count; i += 3) {
      for (std::size_t k = 0; k < 3; ++k)
        triangle.corners[k] = &corners[first + ready.mesh.indices[i + k] - used.first];
      if (set_up(triangle, grid.size, batch.mirrored, two_sided)) triangles.push_back(triangle);
    }
  }
}

void TriangleWaves::Piece::add_relief(const MeshList& list, const Grid& grid) {
  static const MeshSurface plain;
  const shading::Outdoors& outdoors = list.environment().outdoors();
  shading::Lattice lattice(list.environment().ground.relief->land());
  MeshTriangle triangle{.surface = &plain};
  corners.resize(patches.size() * corners_a_patch);
  triangles.clear();
  for (MeshCorner* first = corners.data(); const ReliefPatch& patch : patches) {
    for (std::size_t i = 0; i < corners_a_patch; ++i) {
      const Vec3 world = lattice.patch_corner(std::bit_cast<Vec4>(patch), static_cast<int>(i),
                                              outdoors.detail_center);
      const auto& lens = grid.lens.columns;
      Vec4 place = lens[0] * world.x + lens[1] * world.y + lens[2] * world.z + lens[3];
      if (outdoors.flat_camera > 0) place.z = clamp(place.z, 1e-4F, 0.9999F);
      first[i].place = place;
    }
    const std::span<const std::uint16_t> indices = patch_indices();
    for (std::size_t i = 0; i < indices.size(); i += 3) {
      triangle.corners = {first + indices[i], first + indices[i + 1], first + indices[i + 2]};
      if (set_up(triangle, grid.size, false, false)) triangles.push_back(triangle);
    }
    first += corners_a_patch;
  }
}

void TriangleWaves::run(const MeshList& list, std::span<const MeshBatch> batches, const Grid& grid,
                        FunctionRef<void(const Band&)> draw) {
  const int rows = grid.band_rows;
  const std::size_t band_count = (grid.size.y + rows - 1) / rows;
  if (bands_.size() < band_count) bands_.resize(band_count);
  std::uint32_t taken = 0;  // of the first batch's instances
  std::span<const ReliefPatch> patches;
  if (!grid.for_shadows) patches = list.environment().patches();
  const auto is_done = [&] { return batches.empty() && patches.empty(); };
  for (bool first_wave = true; first_wave || !is_done(); first_wave = false) {
    std::size_t count = 0;
    for (std::size_t corners = 0; corners < corners_a_wave && !is_done(); ++count) {
      if (count == pieces_.size()) pieces_.emplace_back();
      pieces_[count].patches =
          patches.first(std::min(patches.size(), corners_a_piece / corners_a_patch));
      if (const std::size_t some = pieces_[count].patches.size(); some > 0) {
        patches = patches.subspan(some);
        corners += some * corners_a_patch;
        continue;
      }
      MeshBatch batch = batches.front();
      const std::size_t each = list.shelf().all()[batch.mesh]->vertices_of[batch.part].count;
      batch.first += taken;
      batch.count = std::clamp<std::size_t>(corners_a_piece / each, 1, batch.count - taken);
      pieces_[count].batch = batch;
      corners += each * batch.count;
      if (taken += batch.count; taken < batches.front().count) continue;
      batches = batches.subspan(1);
      taken = 0;
    }
    parallel_for(count, [&](std::size_t piece) {
      if (!pieces_[piece].patches.empty()) return pieces_[piece].add_relief(list, grid);
      pieces_[piece].place_corners(list, grid);
      pieces_[piece].make_triangles(list, grid);
    });
    for (auto& band : bands_) band.clear();
    for (const Piece& piece : std::span(pieces_).first(count)) {
      for (const MeshTriangle& triangle : piece.triangles) {
        for (int band = triangle.first.y / rows; band * rows < triangle.end.y; ++band)
          bands_[band].push_back(&triangle);
      }
    }
    parallel_for(band_count, [&](std::size_t band) {
      const int top = static_cast<int>(band) * rows;
      draw({top, std::min(top + rows, grid.size.y), bands_[band], first_wave, is_done()});
    });
  }
}

}  // namespace orrery::detail
