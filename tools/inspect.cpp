// `orrery inspect`.
#include <algorithm>

#include <orrery/assets/tiled/map.hpp>
#include <orrery/frame/image_file.hpp>

#include "commands.hpp"
#include "facts.hpp"

namespace orrery::tool {
namespace {

std::int64_t count_of(const auto& items) { return static_cast<std::int64_t>(items.size()); }

std::string storage_of(const tiled::Layer& layer) {
  if (layer.compression == tiled::Compression::none) return std::string(name_of(layer.encoding));
  return fmt::format("{}+{}", name_of(layer.encoding), name_of(layer.compression));
}

void add_layer_facts(const TiledMap& map, Facts& facts) {
  std::int64_t chunks = 0;
  std::int64_t tiles = 0;
  std::int64_t flagged = 0;
  std::int64_t gid_sum = 0;
  std::int64_t objects = 0;
  std::int64_t from_templates = 0;
  std::vector<Facts> layers;
  for (const tiled::Layer& layer : map.layers) {
    const std::int64_t tiles_before = tiles;
    layer.cells.each([&](Int2 /*cell*/, tiled::Gid gid) {
      ++tiles;
      flagged += gid.flags() != 0 ? 1 : 0;
      gid_sum += gid.id();
    });
    chunks += layer.chunk_count;
    objects += count_of(layer.objects);
    for (const tiled::Object& object : layer.objects) {
      from_templates += object.template_file.empty() ? 0 : 1;
    }
    Facts& item = layers.emplace_back();
    item.text("name", layer.name);
    item.text("kind", name_of(layer.kind));
    item.flag("visible", layer.visible);
    if (layer.kind == tiled::LayerKind::tiles) {
      item.text("data", storage_of(layer));
      item.number("tiles", tiles - tiles_before);
    } else if (layer.kind == tiled::LayerKind::objects) {
      item.number("objects", count_of(layer.objects));
    }
  }
  const auto of_kind = [&](tiled::LayerKind kind) {
    return std::ranges::count(map.layers, kind, &tiled::Layer::kind);
  };
  facts.number("chunks", chunks);
  facts.number("tiles", tiles);
  facts.number("flagged", flagged);
  facts.number("gid_sum", gid_sum);
  facts.number("objects", objects);
  facts.number("objects_from_templates", from_templates);
  facts.number("tile_layers", of_kind(tiled::LayerKind::tiles));
  facts.number("object_layers", of_kind(tiled::LayerKind::objects));
  facts.number("image_layers", of_kind(tiled::LayerKind::image));
  facts.number("group_layers", of_kind(tiled::LayerKind::group));
  facts.list("layers", layers);
}

void add_tileset_facts(const TiledMap& map, Facts& facts) {
  std::int64_t animated = 0;
  std::vector<Facts> tilesets;
  for (const tiled::Tileset& tileset : map.tilesets) {
    for (const tiled::Tile& tile : tileset.tiles) animated += tile.animation.empty() ? 0 : 1;
    Facts& item = tilesets.emplace_back();
    item.text("name", tileset.name);
    item.number("first_gid", tileset.first_gid);
    item.number("tiles", tileset.sheet ? tileset.id_count : count_of(tileset.tiles));
  }
  facts.list("tilesets", tilesets);
  facts.number("animated_tiles", animated);
  facts.number("images", count_of(map.images));
}

Result<Facts> tiled_facts(const std::filesystem::path& file) {
  ORRERY_TRY_ASSIGN(const TiledMap map, load_tiled(file));
  // Loading reads only the headers, and the damage may lie beyond them.
  for (const tiled::ImageFile& image : map.images) ORRERY_TRY(load_image(image.path));
  Facts facts;
  facts.text("format", "tiled");
  facts.text("orientation", name_of(map.orientation));
  facts.flag("infinite", map.infinite);
  facts.number("width", map.size.x);
  facts.number("height", map.size.y);
  facts.number("tile_width", map.tile_size.x);
  facts.number("tile_height", map.tile_size.y);
  add_layer_facts(map, facts);
  add_tileset_facts(map, facts);
  return facts;
}

}  // namespace

Result<> inspect(const InspectOptions& options) {
  const std::optional<FileKind> kind = kind_of_file(options.file);
  if (kind) {
    ORRERY_TRY_ASSIGN(const std::string json, saved_json(options, *kind));
    return print(json);
  }
  ORRERY_TRY_ASSIGN(const Facts facts, tiled_facts(options.file));
  if (options.tick) return Error{ErrorCode::malformed, "only a replay has ticks.", {"--tick"}};
  return print(options.json ? facts.as_json() : facts.as_lines());
}

}  // namespace orrery::tool
