// glTF 2.0 models, as .gltf or .glb. Their cameras and lights are not read.
#pragma once

#include <filesystem>
#include <map>
#include <memory>

#include <orrery/frame/mesh_shelf.hpp>

namespace orrery {

class Assets;

struct GltfModel {
  /// The default scene, turned so that the file's up is +Z and its front is +X. A clip with no name
  /// is named by its number: "0".
  Mesh mesh;
  /// In the file's own axes, of the vertices under their nodes, with no skin, morph or clip.
  Bounds bounds_in_file;
  std::vector<std::filesystem::path> files;  ///< the others that it names
  std::vector<std::string> notes;            ///< a sentence for each thing that is left out
};

/// By the name's ending.
[[nodiscard]] bool is_gltf(const std::filesystem::path& file);
Result<GltfModel> load_gltf(const std::filesystem::path& file);

/// The models in and below the asset folder "meshes", by the stems of their files. It fails if two
/// have one stem.
Result<std::map<std::string, std::filesystem::path>> list_meshes(const Assets& assets);
/// Puts them all on the shelf.
Result<> load_meshes(Assets& assets, MeshShelf& shelf);

}  // namespace orrery
