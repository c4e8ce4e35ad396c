// Tilesets, their tiles and their images.
#include <algorithm>

#include <orrery/assets/tiled/detail/reader.hpp>
#include <orrery/assets/tiled/detail/words.hpp>
#include <orrery/frame/image_file.hpp>

namespace orrery::tiled {
namespace {

std::filesystem::path same_for_same_file(const std::filesystem::path& path) {
  std::error_code problem;
  std::filesystem::path real = std::filesystem::canonical(path, problem);
  return problem ? path : real;
}

std::uint32_t read_tile_id(const Fields& from, std::string_view key, std::uint32_t least) {
  return static_cast<std::uint32_t>(from.whole(key, least, least, Gid::largest_id));
}

/// Before Tiled 1.2, JSON kept tiles in objects whose keys are the ids.
std::uint32_t tile_id_in_key(const Fields& member) {
  const double id = detail::parse_number(member.node().key).value_or(-1);
  if (id >= 0 && id <= Gid::largest_id) return static_cast<std::uint32_t>(id);
  member.fail(fmt::format("{} is not a tile's id", excerpt(member.node().key)));
  return 0;
}

void check_fits_in_gids(const Fields& from, const Tileset& tileset) {
  if (tileset.first_gid + tileset.id_count > Gid::largest_id + 1) {
    from.fail(fmt::format("the tileset's gids pass the limit of {}", Gid::largest_id),
              ErrorCode::too_large);
  }
}

}  // namespace

void Reader::read_tilesets(const Fields& from) {
  std::map<std::uint32_t, Tileset> by_first_gid;
  for (const Fields& fields : from.records("tilesets")) {
    fields.require({"firstgid"}, "a map's tileset");
    Tileset tileset = read_tileset_or_file(fields);
    tileset.first_gid = read_tile_id(fields, "firstgid", 1);
    check_fits_in_gids(fields, tileset);
    // Tiled gives an empty tileset the same first gid as the next one.
    Tileset& slot = by_first_gid[tileset.first_gid];
    if (slot.id_count > 0 && tileset.id_count > 0) {
      fields.near("firstgid").fail("another tileset has the same \"firstgid\"");
    }
    if (fields.failed()) return;
    if (slot.id_count == 0) slot = std::move(tileset);
  }
  for (auto& [first_gid, tileset] : by_first_gid) {
    own_gids_end_ = first_gid + tileset.id_count;
    if (!tileset.file.empty()) {
      tileset_files_.emplace(same_for_same_file(tileset.file), map_.tilesets.size());
    }
    map_.tilesets.push_back(std::move(tileset));
  }
}

std::optional<Reader::Numbering> Reader::adopt_tileset(const Fields& from) {
  from.require({"source"}, "a template's tileset");
  const std::uint32_t first_gid = read_tile_id(from, "firstgid", 1);
  const auto [entry, is_new] =
      tileset_files_.emplace(same_for_same_file(from.path("source")), map_.tilesets.size());
  if (is_new) {
    Tileset tileset = read_tileset_or_file(from);
    if (!map_.tilesets.empty()) {
      const Tileset& last = map_.tilesets.back();
      tileset.first_gid = last.first_gid + std::max(last.id_count, 1U);
    }
    check_fits_in_gids(from, tileset);
    map_.tilesets.push_back(std::move(tileset));
  }
  if (from.failed()) return std::nullopt;
  return Numbering{first_gid, entry->second};
}

Tileset Reader::read_tileset_or_file(const Fields& from) {
  if (!from.has("source")) return read_tileset(from);
  const std::optional<Document> document = open_named(from, "source", "tileset");
  if (!document) return {};
  const Fields root(*document, document->root, failure_);
  if (root.has("source")) root.near("source").fail("a tileset's file cannot name another tileset");
  Tileset tileset = read_tileset(root);
  tileset.file = document->path;
  return tileset;
}

Tileset Reader::read_tileset(const Fields& from) {
  const int largest = longest_image_file_side;
  Tileset tileset{.name = from.text("name"), .class_name = from.text("class")};
  tileset.tile_size = {read_int(from, "tilewidth", 0, 0, largest),
                       read_int(from, "tileheight", 0, 0, largest)};
  tileset.margin = read_int(from, "margin", 0, 0, largest);
  tileset.spacing = read_int(from, "spacing", 0, 0, largest);
  if (const auto offset = from.find("tileoffset")) {
    tileset.tile_offset = read_pixels(*offset, "x", "y");
  }
  tileset.object_alignment =
      from.choice("objectalignment", tileset.object_alignment, words::alignments);
  tileset.render_size = from.choice("tilerendersize", tileset.render_size, words::render_sizes);
  tileset.fill_mode = from.choice("fillmode", tileset.fill_mode, words::fill_modes);
  if (const auto grid = from.find("grid"); grid && grid->text("orientation") == "isometric") {
    tileset.isometric_grid =
        Int2{read_int(*grid, "width", 1, 1, largest), read_int(*grid, "height", 1, 1, largest)};
  }
  tileset.properties = read_properties(from);
  read_sheet(from, tileset);
  read_tiles(from, tileset);
  const std::size_t count = tileset.sheet ? tileset.id_count : tileset.tiles.size();
  if (count > left_.tiles) {
    from.fail(fmt::format("with this one, the tilesets pass the limit of {} tiles in all. Is its "
                          "tile size right?",
                          limits_.tiles),
              ErrorCode::too_large);
  }
  left_.tiles -= std::min(count, left_.tiles);
  return tileset;
}

/// As in Tiled, the image as it is now decides the columns and the count, whatever the file says.
void Reader::read_sheet(const Fields& from, Tileset& tileset) {
  const std::optional<std::size_t> image = read_image(from);
  if (!image) return;
  const Int2 tile = tileset.tile_size;
  if (tile.x == 0 || tile.y == 0) {
    from.fail(R"(a tileset with an image needs a "tilewidth" and a "tileheight" of 1 or more)");
    return;
  }
  const Int2 size = map_.images[*image].size;
  const auto fitting = [&](int room, int side) {
    return std::max(0, room - tileset.margin + tileset.spacing) / (side + tileset.spacing);
  };
  tileset.sheet = image;
  tileset.columns = fitting(size.x, tile.x);
  tileset.id_count = static_cast<std::uint32_t>(tileset.columns) * fitting(size.y, tile.y);
}

void Reader::read_tiles(const Fields& from, Tileset& tileset) {
  std::map<std::uint32_t, Tile> tiles;
  const std::optional<Fields> list = from.find("tiles");
  const bool keyed = list && list->node().kind == DocumentNode::Kind::record;
  const std::vector<Fields> entries = keyed ? list->children() : from.records("tiles");
  for (const Fields& entry : entries) {
    if (!keyed) entry.require({"id"}, "a tile");
    if (from.failed()) return;
    read_tile(entry, tileset, tiles[keyed ? tile_id_in_key(entry) : read_tile_id(entry, "id", 0)]);
  }
  if (const std::optional<Fields> old = from.find("tileproperties")) {
    std::map<std::string_view, Fields> types;
    if (const std::optional<Fields> old_types = from.find("tilepropertytypes")) {
      for (const Fields& entry : old_types->children()) types.emplace(entry.node().key, entry);
    }
    for (const Fields& entry : old->children()) {
      const auto typed = types.find(entry.node().key);
      tiles[tile_id_in_key(entry)].properties =
          read_members(entry, typed == types.end() ? std::nullopt : std::optional(typed->second));
    }
  }
  for (auto& [id, tile] : tiles) {
    tile.id = id;
    if (!tileset.sheet) tileset.id_count = id + 1;
    tileset.tiles.push_back(std::move(tile));
  }
  for (const Fields& entry : entries) {
    for (const Fields& frame : entry.records("animation")) {
      const std::uint32_t id = read_tile_id(frame, "tileid", 0);
      if (!tileset.image_of(id)) {
        frame.fail(fmt::format("the animation shows tile {}, which the tileset does not have", id));
      }
    }
  }
}

void Reader::read_tile(const Fields& from, const Tileset& tileset, Tile& tile) {
  tile.class_name = from.text("class", from.text("type"));
  tile.probability = static_cast<float>(from.number("probability", 1, 0, 1e9));
  tile.properties = read_properties(from);
  for (const Fields& frame : from.records("animation")) {
    frame.require({"tileid", "duration"}, "an animation's frame");
    tile.animation.push_back({read_tile_id(frame, "tileid", 0), read_id(frame, "duration")});
  }
  if (const auto group = from.find("objectgroup")) {
    tile.collision = read_objects(*group, Home::tile);
  }
  if (tileset.sheet) return;
  const std::optional<std::size_t> image = read_image(from);
  if (!image) return;
  const Int2 whole = map_.images[*image].size;
  const Int2 corner{read_int(from, "x", 0, 0, whole.x - 1), read_int(from, "y", 0, 0, whole.y - 1)};
  const Int2 room = whole - corner;
  tile.image = ImagePart{
      *image,
      corner,
      {read_int(from, "width", room.x, 1, room.x), read_int(from, "height", room.y, 1, room.y)}};
}

std::optional<std::size_t> Reader::read_image(const Fields& from) {
  const Fields place = from.near("image");
  if (from.has("imagedata") || from.text("image").starts_with("data:")) {
    place.fail("an embedded image is not supported. Save it as a file.", ErrorCode::unsupported);
  }
  ImageFile image{.path = from.path("image"), .color_key = read_color(from, "transparentcolor")};
  if (image.path.empty() || from.failed()) return std::nullopt;
  const std::string key = fmt::format("{}\n{}", image.path.string(), from.text("transparentcolor"));
  if (const auto known = image_files_.find(key); known != image_files_.end()) return known->second;

  const Result<Int2> size = read_image_size(image.path);
  if (!size) {
    const bool missing = size.error().code == ErrorCode::not_found;
    place.fail(fmt::format("the image {}{}", size.error().text(),
                           missing ? ". Its path is taken from this file's folder." : ""),
               size.error().code);
    return std::nullopt;
  }
  image.size = *size;
  const std::size_t pixels = static_cast<std::size_t>(size->x) * size->y;
  if (pixels > left_.image_pixels) {
    place.fail(fmt::format("with {}, the map's images pass the limit of {} pixels in all",
                           image.path.string(), limits_.image_pixels),
               ErrorCode::too_large);
    return std::nullopt;
  }
  left_.image_pixels -= pixels;
  map_.images.push_back(std::move(image));
  return image_files_[key] = map_.images.size() - 1;
}

}  // namespace orrery::tiled
