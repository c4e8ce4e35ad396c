// What a project defines for all its levels: tilesets, layers and entities.
#include <orrery/assets/ldtk/detail/reader.hpp>
#include <orrery/assets/tiled/detail/words.hpp>
#include <orrery/frame/image_file.hpp>

namespace orrery::ldtk {
namespace {

std::vector<Fields> definitions_in(const Fields& from, std::string_view key) {
  std::vector<Fields> all = from.records(key);
  if (all.size() > most_definitions) {
    from.near(key).fail(fmt::format("a project may define at most {} {}", most_definitions, key),
                        ErrorCode::too_large);
    all.clear();
  }
  return all;
}

void enter_uid(const Fields& from, std::map<int, std::size_t>& index_of_uid) {
  from.require({"identifier", "uid"}, "a definition");
  if (!index_of_uid.try_emplace(read_id(from, "uid"), index_of_uid.size()).second) {
    from.near("uid").fail("another definition has the same \"uid\"");
  }
}

float read_fraction(const Fields& from, std::string_view key, float fallback, double least = 0) {
  return static_cast<float>(from.number(key, fallback, least, 1));
}

std::map<std::uint32_t, GridValue> read_grid_values(const Fields& from) {
  std::map<int, std::string> groups;
  for (const Fields& group : from.records("intGridValuesGroups")) {
    groups[read_id(group, "uid")] = group.text("identifier");
  }
  std::map<std::uint32_t, GridValue> values;
  for (const Fields& value : from.records("intGridValues")) {
    const auto number = value.whole("value", std::ssize(values) + 1, 1, largest_grid_value);
    values[static_cast<std::uint32_t>(number)] = {
        value.text("identifier"), groups[read_id(value, "groupUid")],
        read_color(value, "color").value_or(colors::black)};
  }
  return values;
}

}  // namespace

void Reader::read_definitions(const Fields& from) {
  static constexpr auto fits =
      tiled::words::list("Cover", "FitInside", "Repeat", "Stretch", "FullSizeCropped",
                         "FullSizeUncropped", "NineSlice", "Crop");
  from.require({"layers"}, "\"defs\"");
  for (const Fields& tileset : definitions_in(from, "tilesets")) read_tileset(tileset);
  const std::vector<Fields> layers = definitions_in(from, "layers");
  for (auto layer = layers.rbegin(); layer != layers.rend(); ++layer) read_layer_definition(*layer);
  for (const Fields& entity : from.records("entities")) {
    const TileFit fit = entity.choice("tileRenderMode", TileFit::stretch, fits);
    entity_of_uid_[read_id(entity, "uid")] = {
        read_color(entity, "color").value_or(colors::white),
        fit > TileFit::nine_slice ? TileFit::cropped : fit,  // its name in early versions
        read_fraction(entity, "tileOpacity", 1)};
  }
}

void Reader::read_tileset(const Fields& from) {
  constexpr int longest = longest_image_file_side;
  enter_uid(from, tileset_of_uid_);
  from.require({"tileGridSize", "pxWid", "pxHei"}, "a tileset");
  Tileset tileset{.name = from.text("identifier"),
                  .tile_side = read_int(from, "tileGridSize", 16, 1, longest),
                  .spacing = read_int(from, "spacing", 0, 0, longest),
                  .padding = read_int(from, "padding", 0, 0, longest)};
  // A tile that the image's edge cuts through counts too.
  const auto tiles_along = [&](std::string_view key) {
    const int step = tileset.tile_side + tileset.spacing;
    const int room = read_int(from, key, 0, 0, longest) - 2 * tileset.padding;
    return std::max(0, room + step - 1) / step;
  };
  tileset.size = {tiles_along("pxWid"), tiles_along("pxHei")};
  tiles_left_ -= std::int64_t{tileset.size.x} * tileset.size.y;
  if (tiles_left_ < 0) {
    from.fail("with this one, the tilesets pass the limit of 16777216 tiles in all",
              ErrorCode::too_large);
  }
  for (const Fields& tag : from.records("enumTags")) {
    for (const Fields& tile : scalars_in(tag, "tileIds")) {
      const auto id = static_cast<std::uint32_t>(tile.as_whole(0, 0, tiled::Gid::largest_id));
      tileset.notes[id].tags.push_back(tag.text("enumValueId"));
    }
  }
  for (const Fields& note : from.records("customData")) {
    tileset.notes[read_id(note, "tileId")].data = note.text("data");
  }
  project_.tilesets.push_back(std::move(tileset));
  tileset_paths_.push_back(from.find("relPath"));
}

void Reader::read_layer_definition(const Fields& from) {
  static constexpr auto kinds = tiled::words::list("IntGrid", "Entities", "Tiles", "AutoLayer");
  enter_uid(from, layer_of_uid_);
  from.require({"__type", "gridSize"}, "a layer's definition");
  project_.layers.push_back(
      {.name = from.text("identifier"),
       .kind = from.choice("__type", LayerKind::tiles, kinds),
       .cell_side = read_int(from, "gridSize", 16, 1, longest_image_file_side),
       .opacity = read_fraction(from, "displayOpacity", 1),
       .offset = tiled::read_pixels(from, "pxOffsetX", "pxOffsetY"),
       .tile_pivot = {read_fraction(from, "tilePivotX", 0), read_fraction(from, "tilePivotY", 0)},
       .parallax = {read_fraction(from, "parallaxFactorX", 0, -1),
                    read_fraction(from, "parallaxFactorY", 0, -1)},
       .parallax_scales = from.flag("parallaxScaling", true),
       .has_tileset = from.has("tilesetDefUid"),
       .values = read_grid_values(from)});
}

std::optional<std::size_t> Reader::use_tileset(const Fields& from, std::string_view key) {
  const int uid = read_id(from, key);
  const auto found = tileset_of_uid_.find(uid);
  if (found == tileset_of_uid_.end()) {
    from.near(key).fail(fmt::format("no tileset has the uid {}", uid));
  }
  if (from.failed()) return std::nullopt;
  const std::size_t index = found->second;
  if (const std::optional<Fields> path = std::exchange(tileset_paths_[index], std::nullopt)) {
    project_.tilesets[index].image = read_image(*path);
  }
  return index;
}

}  // namespace orrery::ldtk
