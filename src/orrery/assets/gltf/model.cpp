#include <orrery/assets/gltf/model.hpp>

#include <algorithm>
#include <cmath>

#include <orrery/assets/gltf/detail/hierarchy.hpp>
#include <orrery/assets/gltf/detail/primitive.hpp>

namespace orrery {
namespace detail::gltf {
namespace {

/// Puts every node's primitives into one mesh, with a part for each material. Where nothing can
/// move, the nodes' matrices are applied once and for all.
class Assembly {
 public:
  Assembly(Source& source, GltfModel& model)
      : source_(source),
        model_(model),
        rig_(model.mesh.rig),
        hierarchy_(source, rig_),
        surfaces_(source, model.mesh.images) {
    rigged_ = !source.all("animations").empty() || !source.all("skins").empty();
    for (const Fields& mesh : source.all("meshes")) rigged_ = rigged_ || targets_of(mesh) > 0;
  }

  void assemble() {
    for (std::size_t node = 0; node < hierarchy_.nodes().size() && !source_.failure; ++node) {
      if (hierarchy_.nodes()[node].shown) add_node(node);
    }
    if (!source_.failure) hierarchy_.read_clips();
    Mesh& mesh = model_.mesh;
    if (source_.failure) return;
    const std::vector<Hierarchy::Winding> windings = hierarchy_.windings();
    for (auto& [key, group] : groups_) {
      if (group.all.indices.empty()) continue;
      if (rigged_) turn_outwards(group, windings);
      mesh.parts.push_back({static_cast<std::uint32_t>(mesh.indices.size()),
                            static_cast<std::uint32_t>(group.all.indices.size()), group.surface});
      for (const std::uint32_t index : group.all.indices)
        mesh.indices.push_back(index + mesh.vertices.size());
      mesh.vertices.insert(mesh.vertices.end(), group.all.vertices.begin(),
                           group.all.vertices.end());
      rig_.influences.insert(rig_.influences.end(), group.all.influences.begin(),
                             group.all.influences.end());
    }
    if (!rigged_) rig_ = {};
    if (mesh.parts.empty())
      source_.notes.insert("No node of its scene has triangles, so nothing is drawn.");
  }

 private:
  struct Group : PlacedSurface {
    Primitive all;
  };

  /// A triangle that a clip may mirror is there both ways round.
  static void turn_outwards(Group& group, const std::vector<Hierarchy::Winding>& windings) {
    std::vector<std::uint32_t>& indices = group.all.indices;
    for (std::size_t i = 0, end = indices.size(); i < end; i += 3) {
      const Hierarchy::Winding winding = windings[group.all.influences[indices[i]].joints[0]];
      if (winding == Hierarchy::mirrored) std::swap(indices[i], indices[i + 2]);
      if (winding == Hierarchy::either && !group.surface.two_sided)
        indices.insert(indices.end(), {indices[i + 2], indices[i + 1], indices[i]});
    }
  }

  static std::size_t targets_of(const Fields& mesh) {
    std::size_t most = 0;
    for (const Fields& primitive : mesh.records("primitives"))
      most = std::max(most, primitive.records("targets").size());
    return most;
  }

  /// Each node's translucent triangles are a part of their own, since parts are sorted.
  Group& group_of(const Fields& primitive, std::size_t node) {
    constexpr std::size_t most_sorted = 256;
    const std::optional<std::size_t> material =
        primitive.has("material") ? source_.index(primitive.near("material"), "materials")
                                  : std::nullopt;
    const bool apart = material && groups_.size() < most_sorted &&
                       source_.all("materials")[*material].text("alphaMode") == "BLEND";
    const auto [entry, fresh] = groups_.try_emplace({material, apart ? node + 1 : 0});
    if (fresh && material) entry->second = {surfaces_.read(source_.all("materials")[*material])};
    return entry->second;
  }

  void add_node(std::size_t node) {
    const Fields& fields = source_.all("nodes")[node];
    const std::optional<Fields> mesh = source_.follow(fields, "mesh", "meshes");
    if (!mesh) return;
    const Hierarchy::Placed& placed = hierarchy_.nodes()[node];
    const Hierarchy::Joints joints = rigged_ ? hierarchy_.joints_for(node) : Hierarchy::Joints();
    const bool mirrored = !rigged_ && determinant(placed.matrix) < 0;
    mesh->require({"primitives"}, "a mesh");
    hierarchy_.add_weights(node, *mesh, targets_of(*mesh));
    for (const Fields& part : mesh->records("primitives")) {
      Group& group = group_of(part, node);
      const auto [entry, fresh] = primitives_.try_emplace(&part.node());
      if (fresh)
        entry->second = Primitive::read(source_, part, group.placing.value_or(MapPlacing()));
      const Primitive& primitive = entry->second;
      const std::size_t bytes = 1024 + primitive.vertices.size() * 136 +
                                primitive.indices.size() * 8 + primitive.morphs.size() * 24;
      if (!source_.spend(fields, static_cast<double>(bytes))) return;
      if (primitive.indices.empty()) continue;
      for (std::size_t i = 0; i < primitive.indices.size(); ++i) {
        const std::size_t from = mirrored ? i + 2 - i % 3 * 2 : i;
        group.all.indices.push_back(primitive.indices[from] + group.all.vertices.size());
      }
      add_vertices(primitive, placed.matrix, group.all);
      if (!is_finite_) return fields.fail("this node's transform is too large for its vertices");
      if (rigged_) add_influences(primitive, fields, placed, joints, group.all);
    }
  }

  void add_vertices(const Primitive& primitive, const Mat4& matrix, Primitive& to) {
    const auto& [x, y, z, offset] = matrix.columns;
    const std::array axes{Vec3{x.x, x.y, x.z}, Vec3{y.x, y.y, y.z}, Vec3{z.x, z.y, z.z}};
    const float side = determinant(matrix) < 0 ? -1 : 1;
    Bounds& bounds = model_.bounds_in_file;
    for (Vertex vertex : primitive.vertices) {
      const Vec3 at = transformed(matrix, vertex.position);
      is_finite_ = is_finite_ && std::isfinite(at.x + at.y + at.z);
      if (!std::exchange(bounded_, true)) bounds = {at, at};
      for (int axis = 0; axis < 3; ++axis) {
        bounds.min[axis] = lesser(bounds.min[axis], at[axis]);
        bounds.max[axis] = greater(bounds.max[axis], at[axis]);
      }
      if (!rigged_) {
        const Vec3 normal = cross(axes[1], axes[2]) * vertex.normal.x +
                            cross(axes[2], axes[0]) * vertex.normal.y +
                            cross(axes[0], axes[1]) * vertex.normal.z;
        vertex.position = {at.z, at.x, at.y};
        vertex.normal = normalized(Vec3{normal.z, normal.x, normal.y}) * side;
      }
      to.vertices.push_back(vertex);
    }
  }

  void add_influences(const Primitive& primitive, const Fields& node,
                      const Hierarchy::Placed& placed, Hierarchy::Joints joints, Primitive& to) {
    const bool skinned = node.has("skin");
    for (Rig::Influence influence : primitive.influences) {
      if (!skinned) influence = {.first_morph = influence.first_morph, .morphs = influence.morphs};
      for (std::uint16_t& joint : influence.joints) {
        if (joint >= joints.count)
          return node.near("skin").fail(
              fmt::format("a vertex names joint {}, and the skin has {}", joint, joints.count));
        joint += joints.first;
      }
      influence.first_morph += rig_.morphs.size();
      influence.first_weight = placed.first_weight;
      to.influences.push_back(influence);
    }
    rig_.morphs.insert(rig_.morphs.end(), primitive.morphs.begin(), primitive.morphs.end());
  }

  Source& source_;
  GltfModel& model_;
  Rig& rig_;
  Hierarchy hierarchy_;
  Surfaces surfaces_;
  bool rigged_ = false;
  bool bounded_ = false;
  bool is_finite_ = true;
  std::map<std::pair<std::optional<std::size_t>, std::size_t>, Group> groups_;
  std::map<const DocumentNode*, Primitive> primitives_;
};

}  // namespace
}  // namespace detail::gltf

Result<GltfModel> load_gltf(const std::filesystem::path& file) {
  detail::gltf::Source source;
  ORRERY_TRY(source.open(file));
  GltfModel model;
  detail::gltf::Assembly(source, model).assemble();
  if (source.failure) return *source.failure;
  if (const Result<> sound = model.mesh.check(); !sound)
    return Error{ErrorCode::malformed, sound.error().message, {file.string()}};
  model.files = std::move(source.files);
  model.notes.assign(source.notes.begin(), source.notes.end());
  return model;
}

}  // namespace orrery
