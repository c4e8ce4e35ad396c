#include <orrery/assets/ldtk/detail/catalogue.hpp>

#include <algorithm>

#include <orrery/assets/ldtk/detail/reader.hpp>

namespace orrery::ldtk {

Catalogue::Catalogue(const LdtkProject& project) : project_(&project), images_(project.images) {
  std::uint32_t next = 1;
  for (const Tileset& tileset : project.tilesets) {
    shelves_.push_back({tileset.name, next});
    next += static_cast<std::uint32_t>(tileset.size.x * tileset.size.y);
  }
  for (const LayerDefinition& layer : project.layers) {
    shelves_.push_back({layer.name, next});
    next += largest_grid_value + 1;
  }
  shelves_.push_back({"Pictures", next});
}

tiled::ImagePart Catalogue::part_of(std::size_t tileset, std::uint32_t id) const {
  const Tileset& from = project_->tilesets[tileset];
  const std::size_t image = from.image.value_or(0);
  const Int2 corner = from.corner_of(id);
  const Int2 room = images_[image].size - corner;
  return {image, corner, {std::min(room.x, from.tile_side), std::min(room.y, from.tile_side)}};
}

tiled::Gid Catalogue::tile(std::size_t tileset, std::uint32_t id) {
  Shelf& shelf = shelves_[tileset];
  const tiled::Gid gid{shelf.first_gid + id};
  if (shelf.tiles.contains(id)) return gid;
  tiled::Tile& tile = shelf.tiles[id] = {.id = id, .image = part_of(tileset, id)};
  const std::map<std::uint32_t, TileNotes>& notes = project_->tilesets[tileset].notes;
  if (const auto found = notes.find(id); found != notes.end()) {
    std::vector<tiled::Property> properties;
    if (!found->second.data.empty()) properties.push_back({"data", "", found->second.data});
    for (const std::string& tag : found->second.tags) {
      tile.class_name += (tile.class_name.empty() ? "" : " ") + tag;
      properties.push_back({tag, "", true});
    }
    tile.properties = tiled::Properties(std::move(properties));
  }
  return gid;
}

tiled::Gid Catalogue::grid_value(std::size_t layer, std::uint32_t value) {
  Shelf& shelf = shelves_[project_->tilesets.size() + layer];
  if (!shelf.tiles.contains(value)) {
    const std::map<std::uint32_t, GridValue>& values = project_->layers[layer].values;
    const auto found = values.find(value);
    const GridValue meaning = found != values.end() ? found->second : GridValue{};
    shelf.tiles[value] = {.id = value,
                          .class_name = meaning.name,
                          .image = plain(meaning.color),
                          .properties = tiled::Properties({{"group", "", meaning.group}})};
  }
  return {shelf.first_gid + value};
}

tiled::Gid Catalogue::picture(const tiled::ImagePart& part) {
  Shelf& shelf = shelves_.back();
  const auto [entry, is_new] = id_of_picture_.try_emplace(
      {static_cast<int>(part.image), part.corner.x, part.corner.y, part.size.x, part.size.y},
      static_cast<std::uint32_t>(shelf.tiles.size()));
  if (is_new) shelf.tiles[entry->second] = {.id = entry->second, .image = part};
  return {shelf.first_gid + entry->second};
}

tiled::ImagePart Catalogue::plain(Color color) {
  const auto [entry, is_new] =
      image_of_color_.try_emplace({color.r, color.g, color.b, color.a}, images_.size());
  if (is_new) images_.push_back({.size = {1, 1}, .fill = color});
  return {entry->second, {}, {1, 1}};
}

void Catalogue::finish(TiledMap& map) {
  map.images = std::move(images_);
  for (Shelf& shelf : shelves_) {
    if (shelf.tiles.empty()) continue;
    tiled::Tileset tileset{.name = shelf.name,
                           .first_gid = shelf.first_gid,
                           .id_count = shelf.tiles.rbegin()->first + 1,
                           .tile_size = map.tile_size,
                           .object_alignment = tiled::Alignment::top_left,
                           .render_size = tiled::RenderSize::grid};
    for (auto& [id, tile] : shelf.tiles) tileset.tiles.push_back(std::move(tile));
    map.tilesets.push_back(std::move(tileset));
  }
}

}  // namespace orrery::ldtk
