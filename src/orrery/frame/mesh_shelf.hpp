// The meshes that a Frame can show, by name: `atlas.meshes()`.
#pragma once

#include <map>
#include <memory>
#include <string_view>

#include <orrery/frame/detail/pose.hpp>
#include <orrery/frame/mesh_draw.hpp>
#include <orrery/frame/mipmaps.hpp>

namespace orrery {

namespace detail {
/// Never 0, and never the same twice in a process.
std::uint64_t fresh_identity();
}  // namespace detail

/// A mesh with what renderers work out only once. It is immutable, so atlases may share it.
struct ReadyMesh {
  struct Stretch {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    Vec3 middle;  ///< at rest
  };

  /// It stops if the mesh fails its `check`.
  explicit ReadyMesh(Mesh source);

  /// Null if it has none of that name.
  [[nodiscard]] const Rig::Clip* clip(Name name) const;
  /// It reports an unknown clip once.
  [[nodiscard]] Poser::Moment moment_of(const ClipTime& time) const;
  [[nodiscard]] bool has_rig() const { return !mesh.rig.influences.empty(); }

  Mesh mesh;  ///< its maps name `textures`, and it has no `images`
  std::vector<Mipmaps> textures;
  std::vector<Stretch> vertices_of;  ///< each part
  std::vector<float> rest;           ///< its pose with no clip
  Bounds bounds;                     ///< at rest
  float radius = 0;                  ///< about the middle of those, in any of its clips
  bool blends = false;               ///< some part does
  std::uint64_t identity = detail::fresh_identity();
};

class MeshShelf {
 public:
  /// A magenta cube, which is also what the empty name gives.
  static constexpr std::uint32_t missing = 0;

  /// With "cube", "sphere" and "plane".
  MeshShelf();

  /// Adding a name again replaces its mesh. Not while another thread is drawing.
  void add(std::string_view name, Mesh mesh);
  void add(std::string_view name, std::shared_ptr<const ReadyMesh> mesh);
  /// Null if there is none.
  [[nodiscard]] const ReadyMesh* find(Name name) const;
  /// In order of text.
  [[nodiscard]] std::vector<std::string> names() const;

  // For renderers.

  /// Its index, which never changes. It reports an unknown name once, and is safe on many threads.
  [[nodiscard]] std::uint32_t resolve(Name name) const;
  [[nodiscard]] const std::vector<std::shared_ptr<const ReadyMesh>>& all() const { return meshes_; }

 private:
  std::vector<std::shared_ptr<const ReadyMesh>> meshes_;
  std::map<Name, std::uint32_t> indices_;
};

/// Prints, once, that there is no such mesh, with the nearest of the known names.
void report_unknown_mesh(std::string_view name, std::span<const std::string> known);

}  // namespace orrery
