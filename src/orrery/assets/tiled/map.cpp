#include <orrery/assets/tiled/map.hpp>

#include <algorithm>

#include <orrery/assets/tiled/detail/words.hpp>

namespace orrery::tiled {
namespace {

const Tile& plain_tile() {
  static const Tile plain;
  return plain;
}

}  // namespace

std::string_view name_of(Orientation orientation) {
  return words::orientations[static_cast<int>(orientation)];
}
std::string_view name_of(LayerKind kind) { return words::layer_kinds[static_cast<int>(kind)]; }
std::string_view name_of(Encoding encoding) { return words::encodings[static_cast<int>(encoding)]; }
std::string_view name_of(Compression compression) {
  return words::compressions[static_cast<int>(compression)];
}

const Tile& Tileset::tile(std::uint32_t id) const {
  const auto found = std::ranges::lower_bound(tiles, id, {}, &Tile::id);
  return found != tiles.end() && found->id == id ? *found : plain_tile();
}

std::optional<ImagePart> Tileset::image_of(std::uint32_t id) const {
  if (id >= id_count) return std::nullopt;
  if (!sheet) return tile(id).image;
  const int column = static_cast<int>(id) % columns;
  const int row = static_cast<int>(id) / columns;
  return ImagePart{
      *sheet,
      {margin + column * (tile_size.x + spacing), margin + row * (tile_size.y + spacing)},
      tile_size};
}

}  // namespace orrery::tiled

namespace orrery {

tiled::CellRange TiledMap::extent() const {
  if (!infinite) return {{}, size};
  tiled::CellRange range;
  for (const tiled::Layer& layer : layers) range = range.joined(layer.cells.extent());
  return range.empty() ? tiled::CellRange{{}, {1, 1}} : range;
}

const tiled::Tileset* TiledMap::tileset_of(tiled::Gid gid) const {
  const auto after = std::ranges::upper_bound(tilesets, gid.id(), {}, &tiled::Tileset::first_gid);
  if (after == tilesets.begin()) return nullptr;
  const tiled::Tileset& tileset = *(after - 1);
  const std::uint32_t id = gid.id() - tileset.first_gid;
  return id < tileset.id_count && (tileset.sheet || tileset.tile(id).image) ? &tileset : nullptr;
}

const tiled::Tile& TiledMap::tile(tiled::Gid gid) const {
  const tiled::Tileset* tileset = tileset_of(gid);
  return tileset != nullptr ? tileset->tile(gid.id() - tileset->first_gid) : tiled::plain_tile();
}

const tiled::Layer* TiledMap::find_layer(std::string_view name) const {
  const auto found = std::ranges::find(layers, name, &tiled::Layer::name);
  return found == layers.end() ? nullptr : &*found;
}

const tiled::Object* TiledMap::find_object(std::string_view name) const {
  for (const tiled::Layer& layer : layers) {
    const auto found = std::ranges::find(layer.objects, name, &tiled::Object::name);
    if (found != layer.objects.end()) return &*found;
  }
  return nullptr;
}

const tiled::Object* TiledMap::find_object(tiled::ObjectId id) const {
  if (id.id == 0) return nullptr;
  for (const tiled::Layer& layer : layers) {
    const auto found = std::ranges::find(layer.objects, id.id, &tiled::Object::id);
    if (found != layer.objects.end()) return &*found;
  }
  return nullptr;
}

const tiled::Layer& TiledMap::layer_of(const tiled::Object& object) const {
  for (const tiled::Layer& layer : layers) {
    const tiled::Object* first = layer.objects.data();
    if (!std::less{}(&object, first) && std::less{}(&object, first + layer.objects.size())) {
      return layer;
    }
  }
  stop("layer_of was given object {}, which is a copy or belongs to another map than {}", object.id,
       file.string());
}

}  // namespace orrery
