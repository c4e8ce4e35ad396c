#include <orrery/gpu/detail/resident_meshes.hpp>

#include <algorithm>

namespace orrery::gpu {

static_assert(sizeof(Vertex) == 36 && sizeof(Rig::Influence) == 32 && sizeof(Rig::Morph) == 24,
              "mesh_vertex.glsl repeats these");

Result<> upload_picture(std::unique_ptr<Texture>& texture, const ReadyMesh::Texture& picture,
                        Uploader& uploader) {
  const auto levels = static_cast<int>(picture.levels.size());
  ORRERY_TRY_ASSIGN(texture, uploader.device.make_texture({.usage = TextureUsage::picture,
                                                           .size = picture.levels[0].size(),
                                                           .levels = levels,
                                                           .srgb = picture.srgb}));
  for (int level = 0; level < levels; ++level) {
    const Image& image = picture.levels[level];
    ORRERY_TRY_ASSIGN(const auto pixels,
                      uploader.device.write(*texture, level, {{}, image.size()}));
    std::ranges::copy(image.pixels(), pixels.begin());
    uploader.bytes += pixels.size_bytes();
  }
  return {};
}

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
  for (const ReadyMesh::Texture& picture : mesh->textures)
    ORRERY_TRY(upload_picture(copy.textures.emplace_back(), picture, uploader));
  copies_.emplace(mesh.get(), std::move(copy));
  unfinished_.pop_back();
  return {};
}

}  // namespace orrery::gpu
