// The device's copies of meshes. One is sent when it is first drawn, and stays while it lives.
#pragma once

#include <orrery/gpu/detail/mesh_indices.hpp>
#include <orrery/gpu/detail/uploads.hpp>

namespace orrery::gpu {

class ResidentMeshes {
 public:
  struct Copy {
    std::weak_ptr<const ReadyMesh> of;
    std::vector<PartIndices> parts;
    std::unique_ptr<Buffer> indices;
    std::unique_ptr<Buffer> vertices;
    std::unique_ptr<Buffer> influences;
    std::unique_ptr<Buffer> morphs;
    std::vector<std::unique_ptr<Texture>> textures;
  };

  void drop_dead();
  Result<> update(const std::shared_ptr<const ReadyMesh>& mesh, Uploader& uploader);
  [[nodiscard]] const Copy& operator[](const ReadyMesh& mesh) const { return copies_.at(&mesh); }

 private:
  std::map<const ReadyMesh*, Copy> copies_;
  std::vector<Copy> unfinished_;  ///< the round that failed still writes to them
};

}  // namespace orrery::gpu
