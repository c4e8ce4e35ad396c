// `orrery inspect`.
#include <orrery/assets/detail/file_format.hpp>

#include "asset_facts.hpp"
#include "commands.hpp"

namespace orrery::tool {
namespace {

Result<Facts> asset_facts(const InspectOptions& options) {
  const std::filesystem::path file = options.file;
  if (maps::height_format_of(file)) return height_facts(file, options.encoding);
  switch (format_of_asset(file)) {
    case AssetFormat::ldtk: return ldtk_facts(file);
    case AssetFormat::aseprite: return aseprite_facts(file);
    case AssetFormat::gltf: return gltf_facts(file);
    default: return tiled_facts(file);
  }
}

}  // namespace

Result<> inspect(const InspectOptions& options) {
  if (options.encoding && maps::height_format_of(options.file) != maps::HeightFormat::tile)
    return Error{ErrorCode::malformed, "only a PNG tile has an encoding.", {"--encoding"}};
  const std::optional<FileKind> kind = kind_of_file(options.file);
  if (kind) {
    ORRERY_TRY_ASSIGN(const std::string json, saved_json(options, *kind));
    return print(json);
  }
  ORRERY_TRY_ASSIGN(const Facts facts, asset_facts(options));
  if (options.tick) return Error{ErrorCode::malformed, "only a replay has ticks.", {"--tick"}};
  return print(options.json ? facts.as_json() : facts.as_lines());
}

}  // namespace orrery::tool
