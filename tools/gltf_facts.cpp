// What `orrery inspect` says of a glTF model.
#include <orrery/assets/gltf/model.hpp>

#include "asset_facts.hpp"

namespace orrery::tool {

Result<Facts> gltf_facts(const std::filesystem::path& file) {
  ORRERY_TRY_ASSIGN(const GltfModel model, load_gltf(file));
  const Mesh& mesh = model.mesh;
  std::vector<Facts> clips;
  for (const Rig::Clip& clip : mesh.rig.clips) {
    Facts& item = clips.emplace_back();
    item.text("name", clip.name);
    item.real("seconds", clip.seconds);
  }
  std::vector<Facts> notes;
  for (const std::string& note : model.notes) notes.emplace_back().text("text", note);
  Facts facts;
  facts.text("format", "gltf");
  facts.number("triangles", std::ssize(mesh.indices) / 3);
  facts.point("bounds_min", model.bounds_in_file.min);
  facts.point("bounds_max", model.bounds_in_file.max);
  facts.number("materials", std::ssize(mesh.parts));
  facts.number("images", std::ssize(mesh.images));
  facts.number("joints", std::ssize(mesh.rig.joints));
  facts.number("morph_targets", std::ssize(mesh.rig.weights));
  facts.number("animations", std::ssize(clips));
  facts.list("clips", clips);
  facts.list("notes", notes);
  return facts;
}

}  // namespace orrery::tool
