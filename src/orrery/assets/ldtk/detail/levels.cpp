// Levels, their layers, and the tiles and entities in those.
#include <algorithm>
#include <cmath>

#include <orrery/assets/ldtk/detail/reader.hpp>

namespace orrery::ldtk {
namespace {

constexpr std::size_t most_levels = 10'000;

Int2 nearest_whole(Vec2 pair) {
  return {static_cast<int>(std::lround(pair.x)), static_cast<int>(std::lround(pair.y))};
}

std::vector<std::uint32_t> read_int_grid(const Fields& from, Int2 size) {
  if (!from.has("intGridCsv")) {
    from.fail("an IntGrid needs \"intGridCsv\". Save the project with LDtk 0.8 or later.");
    return {};
  }
  const Fields list = from.near("intGridCsv");
  const std::vector<std::uint32_t>& values = list.node().packed;
  if (std::ssize(values) != std::int64_t{size.x} * size.y) {
    list.fail(fmt::format("\"intGridCsv\" has {} values, and the layer has {} by {} cells",
                          values.size(), size.x, size.y));
  } else if (!values.empty() && std::ranges::max(values) > largest_grid_value) {
    list.fail(fmt::format("an IntGrid's values may be {} at most", largest_grid_value),
              ErrorCode::too_large);
  }
  return values;
}

}  // namespace

void Reader::read_level(const Fields& from) {
  from.require({"identifier", "pxWid", "pxHei"}, "a level");
  if (project_.levels.size() == most_levels) {
    from.fail(fmt::format("a project may have at most {} levels", most_levels),
              ErrorCode::too_large);
  }
  const auto place = [&](std::string_view key) {
    return read_int(from, key, 0, -farthest_pixel, farthest_pixel);
  };
  Level level{.name = from.text("identifier"),
              .iid = from.text("iid"),
              .world = project_.worlds.size() - 1,
              .position = {place("worldX"), place("worldY")},
              .size = {read_int(from, "pxWid", 1, 1, farthest_pixel),
                       read_int(from, "pxHei", 1, 1, farthest_pixel)},
              .depth = place("worldDepth"),
              .background = read_color(from, "__bgColor").value_or(colors::black),
              .fields = read_fields(from, 1)};
  read_backdrop(from, level);
  if (!from.has("layerInstances") && from.has("externalRelPath")) {
    read_level_file(from.near("externalRelPath"), level);
  } else {
    read_layers(from, level);
  }
  project_.levels.push_back(std::move(level));
}

void Reader::read_level_file(const Fields& path, Level& level) {
  const std::filesystem::path file = path_in(path);
  if (path.failed()) return;
  const Result<Document> document = open(file);
  if (document) {
    read_layers({*document, document->root, failure_}, level);
  } else if (document.error().code == ErrorCode::not_found) {
    path.fail(fmt::format("the level {}. Its path is taken from the project's folder.",
                          document.error().text()),
              ErrorCode::not_found);
  } else {
    path.fail(document.error());
  }
}

void Reader::read_backdrop(const Fields& from, Level& level) {
  const std::optional<Fields> path = from.find("bgRelPath");
  const std::optional<std::size_t> image = path ? read_image(*path) : std::nullopt;
  if (!image) return;
  const Vec2 whole = to_vec2(project_.images[*image].size);
  Picture picture{{*image, {}, project_.images[*image].size}, {{}, whole}};
  level.backdrop_repeats = from.text("bgPos") == "Repeat";
  if (level.backdrop_repeats) {
    const Vec2 pivot{static_cast<float>(from.number("bgPivotX", 0, 0, 1)),
                     static_cast<float>(from.number("bgPivotY", 0, 0, 1))};
    picture.box = picture.box.moved(to_vec2(nearest_whole((to_vec2(level.size) - whole) * pivot)));
  } else if (const std::optional<Fields> place = from.find("__bgPos")) {
    const Vec2 corner = read_pair(*place, "cropRect");
    const Vec2 size = read_pair(*place, "cropRect", whole, 2);
    const Vec2 top_left = read_pair(*place, "topLeftPx");
    const Vec2 shown = size * read_pair(*place, "scale", {1, 1});
    if (!(lesser(shown.x, shown.y) > 0 && greater(shown.x, shown.y) <= farthest_pixel)) {
      return place->fail(fmt::format("the background would be {} by {} pixels", shown.x, shown.y));
    }
    picture = {cropped(picture, {corner, corner + size}).part, {top_left, top_left + shown}};
  }
  level.backdrop = picture;
}

void Reader::read_layers(const Fields& from, Level& level) {
  from.require({"layerInstances"}, "a level");
  for (const Fields& entry : from.records("layerInstances")) {
    entry.require({"layerDefUid", "__cWid", "__cHei"}, "a layer");
    const auto found = layer_of_uid_.find(read_id(entry, "layerDefUid"));
    if (found == layer_of_uid_.end()) {
      entry.near("layerDefUid").fail("the project defines no layer with this uid");
    }
    if (entry.failed()) return;
    const LayerDefinition& definition = project_.layers[found->second];
    Layer layer{.definition = found->second,
                .visible = entry.flag("visible", true),
                .offset = tiled::read_pixels(entry, "__pxTotalOffsetX", "__pxTotalOffsetY"),
                .size = {read_int(entry, "__cWid", 0, 0, tiled::farthest_cell),
                         read_int(entry, "__cHei", 0, 0, tiled::farthest_cell)}};
    switch (definition.kind) {
      case LayerKind::int_grid: layer.values = read_int_grid(entry, layer.size); [[fallthrough]];
      case LayerKind::auto_tiles: read_tiles(entry, "autoLayerTiles", layer); break;
      case LayerKind::tiles: read_tiles(entry, "gridTiles", layer); break;
      case LayerKind::entities:
        for (const Fields& entity : entry.records("entityInstances")) {
          layer.entities.push_back(read_entity(entity, definition.cell_side));
        }
    }
    level.layers.push_back(std::move(layer));
  }
  std::ranges::reverse(level.layers);
}

void Reader::read_tiles(const Fields& from, std::string_view key, Layer& layer) {
  const std::vector<Fields> entries = from.records(key);
  if (entries.empty()) return;
  from.require({"__tilesetDefUid"}, "a layer with tiles");
  layer.tileset = use_tileset(from, "__tilesetDefUid");
  if (!layer.tileset) return;
  const Tileset& tileset = project_.tilesets[*layer.tileset];
  const auto is_there = [&](std::uint32_t id) {
    if (std::cmp_greater_equal(id, tileset.size.x * tileset.size.y)) return false;
    if (!tileset.image) return true;
    const Int2 room = project_.images[*tileset.image].size - tileset.corner_of(id);
    return room.x > 0 && room.y > 0;
  };
  layer.tiles.reserve(entries.size());
  for (const Fields& entry : entries) {
    entry.require({"px", "t"}, "a tile");
    const int flips = read_int(entry, "f", 0, 0, 3);
    const Tile tile{nearest_whole(read_pair(entry, "px")),
                    static_cast<std::uint32_t>(read_id(entry, "t")), (flips & 1) != 0,
                    (flips & 2) != 0, static_cast<float>(entry.number("a", 1, 0, 1))};
    if (!is_there(tile.id)) {
      entry.near("t").fail(fmt::format("the tileset {} has no tile {}. Was its image made smaller?",
                                       excerpt(tileset.name), tile.id));
    }
    if (entry.failed()) return;
    layer.tiles.push_back(tile);
  }
}

Entity Reader::read_entity(const Fields& from, int cell_side) {
  from.require({"__identifier", "px"}, "an entity");
  const EntityDefinition& definition = entity_of_uid_[read_id(from, "defUid")];
  const Vec2 size = to_vec2({read_int(from, "width", cell_side, 0, farthest_pixel),
                             read_int(from, "height", cell_side, 0, farthest_pixel)});
  Entity entity{.name = from.text("__identifier"),
                .id = id_of(from.text("iid", fmt::format("entity {}", project_.iids.size() + 1))),
                .pivot = read_pair(from, "__pivot"),
                .color = read_color(from, "__smartColor").value_or(definition.color),
                .fields = read_fields(from, cell_side)};
  if (greater(magnitude(entity.pivot.x), magnitude(entity.pivot.y)) > 100) {
    from.near("__pivot").fail("a pivot is a fraction of the entity's size", ErrorCode::too_large);
  }
  entity.box = Rect{{}, size}.moved(read_pair(from, "px") - size * entity.pivot);
  for (const Fields& tag : scalars_in(from, "__tags")) entity.tags.push_back(tag.as_text());
  if (const std::optional<Fields> tile = from.find("__tile"); tile && lesser(size.x, size.y) > 0) {
    if (const std::optional<tiled::ImagePart> part = read_tile_rectangle(*tile)) {
      entity.picture = fitted(*part, size, entity.pivot, definition.fit);
      entity.opacity = definition.opacity;
    }
  }
  return entity;
}

}  // namespace orrery::ldtk
