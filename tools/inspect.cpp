// `orrery inspect`.
#include <orrery/assets/file_format.hpp>

#include "asset_facts.hpp"
#include "commands.hpp"

namespace orrery::tool {
namespace {

Result<Facts> asset_facts(const std::filesystem::path& file) {
  switch (format_of_asset(file)) {
    case AssetFormat::ldtk: return ldtk_facts(file);
    case AssetFormat::aseprite: return aseprite_facts(file);
    case AssetFormat::gltf: return gltf_facts(file);
    default: return tiled_facts(file);
  }
}

}  // namespace

Result<> inspect(const InspectOptions& options) {
  const std::optional<FileKind> kind = kind_of_file(options.file);
  if (kind) {
    ORRERY_TRY_ASSIGN(const std::string json, saved_json(options, *kind));
    return print(json);
  }
  ORRERY_TRY_ASSIGN(const Facts facts, asset_facts(options.file));
  if (options.tick) return Error{ErrorCode::malformed, "only a replay has ticks.", {"--tick"}};
  return print(options.json ? facts.as_json() : facts.as_lines());
}

}  // namespace orrery::tool
