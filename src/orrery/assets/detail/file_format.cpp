#include <orrery/assets/detail/file_format.hpp>

#include <orrery/assets/aseprite/detail/artwork.hpp>
#include <orrery/assets/detail/document.hpp>
#include <orrery/assets/gltf/model.hpp>
#include <orrery/assets/ldtk/project.hpp>

namespace orrery {

AssetFormat format_of_asset(const std::filesystem::path& file) {
  if (is_gltf(file)) return AssetFormat::gltf;
  if (is_ldtk(file)) return AssetFormat::ldtk;
  if (aseprite::is_artwork(file)) return AssetFormat::aseprite;
  Result<detail::Document> document = detail::read_document(file, 256 << 20);
  if (!document) return AssetFormat::tiled;
  detail::DocumentAllowance allowance{.values = 1000, .depth = 100};
  // The keys before a mistake still tell whose mistake it is.
  std::ignore = detail::parse_json(*document, allowance, {.outermost_only = true});
  const auto has = [&](std::string_view key) { return document->root.find(key) != nullptr; };
  if (has("frames") || has("meta")) return AssetFormat::aseprite;
  const bool from_ldtk = has("__header__") || has("jsonVersion") || has("defs");
  return from_ldtk ? AssetFormat::ldtk : AssetFormat::tiled;
}

}  // namespace orrery
