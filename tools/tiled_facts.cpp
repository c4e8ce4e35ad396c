// What `orrery inspect` says of a Tiled map.
#include <algorithm>

#include <orrery/assets/tiled/detail/images.hpp>
#include <orrery/assets/tiled/map.hpp>

#include "asset_facts.hpp"

namespace orrery::tool {
namespace {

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
    objects += std::ssize(layer.objects);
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
      item.number("objects", std::ssize(layer.objects));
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
    item.number("tiles", tileset.sheet ? tileset.id_count : std::ssize(tileset.tiles));
  }
  facts.list("tilesets", tilesets);
  facts.number("animated_tiles", animated);
  facts.number("images", std::ssize(map.images));
}

}  // namespace

Result<Facts> tiled_facts(const std::filesystem::path& file) {
  ORRERY_TRY_ASSIGN(const TiledMap map, load_tiled(file));
  // Loading reads only the headers, and the damage may lie beyond them.
  for (const tiled::ImageFile& image : map.images) ORRERY_TRY(load_pixels(image));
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

}  // namespace orrery::tool
