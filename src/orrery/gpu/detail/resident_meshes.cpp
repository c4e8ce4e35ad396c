#include <orrery/gpu/detail/resident_meshes.hpp>

#include <algorithm>

namespace orrery::gpu {

static_assert(sizeof(Vertex) == 36 && sizeof(Rig::Influence) == 32 && sizeof(Rig::Morph) == 24,
              "mesh_vertex.glsl repeats these");

void ResidentMeshes::drop_dead() {
  unfinished_.clear();
  std::erase_if(copies_, [](const auto& entry) { return entry.second.of.expired(); });
}

Result<> ResidentMeshes::update(const std::shared_ptr<const ReadyMesh>& mesh, Uploader& uploader) {
  if (copies_.contains(mesh.get())) return {};
  MeshIndices indices(*mesh);
  Copy& copy = unfinished_.emplace_back(Copy{mesh, std::move(indices.parts)});
  const Mesh& source = mesh->mesh;
  ORRERY_TRY(uploader.upload<std::uint32_t>(copy.indices, indices.all, BufferUsage::index));
  ORRERY_TRY(uploader.upload<Vertex>(copy.vertices, source.vertices));
  ORRERY_TRY(uploader.upload<Rig::Influence>(copy.influences, source.rig.influences));
  ORRERY_TRY(uploader.upload<Rig::Morph>(copy.morphs, source.rig.morphs));
  for (const Mipmaps& picture : mesh->textures)
    ORRERY_TRY(uploader.upload(copy.textures.emplace_back(), {&picture, 1}));
  copies_.emplace(mesh.get(), std::move(copy));
  unfinished_.pop_back();
  return {};
}

}  // namespace orrery::gpu
