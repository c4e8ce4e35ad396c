#include <orrery/assets/tiled/detail/tile_sprites.hpp>

#include <algorithm>

#include <orrery/assets/tiled/detail/images.hpp>

namespace orrery::tiled {
namespace {

constexpr std::string_view clear_sprite = "orrery/clear";

std::string sprite_name(const ImageFile& file) {
  if (const std::optional<Color> fill = file.fill) {
    return fmt::format("#{:02x}{:02x}{:02x}{:02x}", fill->r, fill->g, fill->b, fill->a);
  }
  if (!file.color_key) return file.path.generic_string();
  const Color key = *file.color_key;
  return fmt::format("{} without #{:02x}{:02x}{:02x}", file.path.generic_string(), key.r, key.g,
                     key.b);
}

SizedImage add_layer_image(const Layer& layer, const std::string& name, const Image& image,
                           Atlas& atlas, Filter filter) {
  constexpr int least_side = 128;
  const Int2 one = image.size();
  const Int2 copies{layer.repeat_x ? (least_side + one.x - 1) / one.x : 1,
                    layer.repeat_y ? (least_side + one.y - 1) / one.y : 1};
  if (copies == Int2{1, 1}) return {name, one};
  const Int2 size{one.x * copies.x, one.y * copies.y};
  Image repeated(size);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) repeated.at(x, y) = image.at(x % one.x, y % one.y);
  }
  const std::string repeated_name = fmt::format("{} {} by {} times", name, copies.x, copies.y);
  atlas.add(repeated_name, std::move(repeated), filter);
  return {repeated_name, size};
}

Result<> add_tile(const TiledMap& map, const Tileset& tileset, std::uint32_t id, Atlas& atlas,
                  TileSprites& sprites) {
  const Gid gid{tileset.first_gid + id};
  if (map.tileset_of(gid) != &tileset) return {};
  const ImagePart part = *tileset.image_of(id);
  const std::string whole = sprite_name(map.images[part.image]);
  const std::string name =
      fmt::format("{} {}x{}+{}+{}", whole, part.size.x, part.size.y, part.corner.x, part.corner.y);
  sprites.tiles[gid.id()] = {{name, part.size}, {name}};
  return atlas.add_part(name, whole, {part.corner, part.size});
}

void add_animation(const Tileset& tileset, const Tile& tile, TileSprites& sprites) {
  const std::uint32_t gid = tileset.first_gid + tile.id;
  const auto known = [&](std::uint32_t id) {
    return sprites.tiles.contains(tileset.first_gid + id);
  };
  if (tile.animation.empty() || !known(tile.id) ||
      !std::ranges::all_of(tile.animation, known, &AnimationFrame::tile)) {
    return;
  }
  const auto still = [&](std::uint32_t id) { return sprites.of({tileset.first_gid + id}).still; };
  TileSprite& sprite = sprites.tiles[gid];
  // It needs a name of its own, because a still tile may show the same part of the image.
  sprite.animation.image = fmt::format("animated tile {}", gid);
  std::map<std::pair<int, int>, std::uint32_t> tile_of_size;
  for (const AnimationFrame& frame : tile.animation) {
    const SizedImage image = still(frame.tile);
    sprite.animation.steps.push_back({image.name, frame.milliseconds});
    tile_of_size.try_emplace({image.size.x, image.size.y}, frame.tile);
  }
  sprites.animations.push_back(sprite.animation);

  constexpr std::size_t most_sizes = 64;
  const bool own_size = tile_of_size.contains({sprite.still.size.x, sprite.still.size.y});
  if ((own_size && tile_of_size.size() == 1) || tile_of_size.size() > most_sizes) return;
  for (const auto& [size, id] : tile_of_size) {
    TileAnimation turn{fmt::format("animated tile {} sized like {}", gid, id)};
    for (const AnimationFrame& frame : tile.animation) {
      const SizedImage image = still(frame.tile);
      const bool shown = image.size == still(id).size;
      turn.steps.push_back({shown ? image.name : Name(clear_sprite), frame.milliseconds});
    }
    sprites.animations.push_back(turn);
    sprite.by_size.push_back({tileset.first_gid + id, turn.image});
  }
}

}  // namespace

const TileSprite& TileSprites::of(Gid gid) const {
  const auto found = tiles.find(gid.id());
  if (found == tiles.end()) stop("no tileset of the map has a tile with gid {}", gid.id());
  return found->second;
}

Result<TileSprites> load_sprites(const TiledMap& map, Atlas& atlas, Filter filter) {
  TileSprites sprites;
  atlas.add(clear_sprite, Image({1, 1}));
  for (std::size_t index = 0; index < map.images.size(); ++index) {
    ORRERY_TRY_ASSIGN(Image image, load_pixels(map.images[index]));
    const std::string name = sprite_name(map.images[index]);
    for (std::size_t layer = 0; layer < map.layers.size(); ++layer) {
      if (map.layers[layer].image != index) continue;
      sprites.layer_images[layer] = add_layer_image(map.layers[layer], name, image, atlas, filter);
    }
    atlas.add(name, std::move(image), filter);
  }
  for (const Tileset& tileset : map.tilesets) {
    const std::size_t count = tileset.sheet ? tileset.id_count : tileset.tiles.size();
    for (std::uint32_t index = 0; index < count; ++index) {
      const std::uint32_t id = tileset.sheet ? index : tileset.tiles[index].id;
      ORRERY_TRY(add_tile(map, tileset, id, atlas, sprites));
    }
    for (const Tile& tile : tileset.tiles) add_animation(tileset, tile, sprites);
  }
  return sprites;
}

Sprite posed(Name image, const TilePose& pose) {
  const auto flips = [](bool x, bool y) {
    return (x ? Flip::horizontal : Flip::none) | (y ? Flip::vertical : Flip::none);
  };
  Sprite sprite{image, pose.center, pose.size, pose.rotation};
  sprite.flip = flips(pose.flip_x, pose.flip_y);
  // As a diagonal flip a quarter turn is exact, so that neighbours still share their corners.
  if (pose.rotation == degrees(-90)) {
    sprite.rotation = 0;
    sprite.size = {pose.size.y, pose.size.x};
    sprite.flip = Flip::diagonal | flips(!pose.flip_y, pose.flip_x);
  }
  return sprite;
}

}  // namespace orrery::tiled
