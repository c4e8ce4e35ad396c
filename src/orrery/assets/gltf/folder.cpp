// The asset folder "meshes".
#include <algorithm>

#include <orrery/assets/gltf/model.hpp>
#include <orrery/assets/store.hpp>
#include <orrery/core/detail/ascii.hpp>
#include <orrery/core/log.hpp>

namespace orrery {
namespace {

Result<ReadyMesh> load_ready_mesh(const std::filesystem::path& file) {
  ORRERY_TRY_ASSIGN(GltfModel model, load_gltf(file));
  for (const std::string& note : model.notes) notify_once("{}: {}", file.string(), note);
  return ReadyMesh(std::move(model.mesh));
}

}  // namespace

bool is_gltf(const std::filesystem::path& file) {
  const std::string ending = detail::lower_case(file.extension().string());
  return ending == ".gltf" || ending == ".glb";
}

Result<std::map<std::string, std::filesystem::path>> list_meshes(const Assets& assets) {
  namespace fs = std::filesystem;
  std::vector<fs::path> files;
  std::error_code absent;
  for (fs::recursive_directory_iterator next(
           assets.folder() / "meshes", fs::directory_options::follow_directory_symlink, absent),
       end;
       !absent && next != end; next.increment(absent)) {
    // Editors and archives leave hidden files beside the real ones.
    if (is_gltf(next->path()) && !next->path().filename().string().starts_with('.'))
      files.push_back("meshes" / next->path().lexically_relative(assets.folder() / "meshes"));
  }
  std::ranges::sort(files);
  std::map<std::string, fs::path> by_stem;
  for (const fs::path& file : files) {
    const auto [entry, fresh] = by_stem.try_emplace(file.stem().string(), file);
    if (fresh) continue;
    return Error{ErrorCode::malformed,
                 fmt::format("this and {} would both be the mesh \"{}\". Rename one.",
                             entry->second.string(), entry->first),
                 {assets.find(file).string()}};
  }
  return by_stem;
}

Result<> load_meshes(Assets& assets, MeshShelf& shelf) {
  ORRERY_TRY_ASSIGN(const auto files, list_meshes(assets));
  for (const auto& [name, file] : files) {
    ORRERY_TRY_ASSIGN(auto mesh, assets.load(file, load_ready_mesh));
    shelf.add(name, std::move(mesh));
  }
  return {};
}

}  // namespace orrery
