// The files of an import, the map's header and its tree of layers.
#include <orrery/assets/tiled/detail/reader.hpp>

#include <orrery/assets/tiled/detail/words.hpp>
#include <orrery/frame/image_file.hpp>

namespace orrery::tiled {
namespace {

/// "map", "tileset", "template" or something else. Old JSON files do not state it.
std::string type_of_file(const DocumentNode& root) {
  if (const DocumentNode* type = root.find("type")) return type->text;
  if (root.find("layers") != nullptr) return "map";
  if (root.find("object") != nullptr) return "template";
  return root.find("tilewidth") != nullptr ? "tileset" : "";
}

Result<> expect_type(const Document& document, std::string_view expected) {
  const std::string type = type_of_file(document.root);
  if (type == expected) return {};
  const bool from_tiled =
      type == "map" || type == "tileset" || type == "template" || type == "world";
  return document.error(document.root.offset, ErrorCode::unsupported,
                        from_tiled
                            ? fmt::format("this is a Tiled {}, and a {} is needed", type, expected)
                            : fmt::format("this is not a Tiled {}", expected));
}

}  // namespace

Reader::Reader(const Limits& limits)
    : limits_(limits),
      left_(limits),
      // Twice the blocks that the cells would fill, for layers whose edges cut through blocks.
      blocks_left_(limits.cells / (Cells::block_side * Cells::block_side) * 2 + 16),
      allowance_{limits.values, limits.depth} {}

Result<TiledMap> Reader::read(const std::filesystem::path& path) {
  ORRERY_TRY_ASSIGN(const Document document, open(path));
  ORRERY_TRY(expect_type(document, "map"));
  const Fields root(document, document.root, failure_);
  map_.file = path;
  read_header(root);
  read_tilesets(root);
  read_layers(root, std::nullopt);
  if (failure_) return *failure_;
  return std::move(map_);
}

Result<Document> Reader::open(const std::filesystem::path& path) {
  ORRERY_TRY_ASSIGN(Document document, detail::read_document(path, left_.text_bytes));
  left_.text_bytes -= std::min(document.text.size(), left_.text_bytes);
  const std::size_t start = document.text.find_first_not_of(" \t\n");
  if (start == std::string::npos) {
    return Error{ErrorCode::malformed, "the file is empty", {path.string()}};
  }
  if (document.text[start] == '<') {
    ORRERY_TRY(parse_tmx(document, allowance_));
  } else if (document.text[start] == '{') {
    ORRERY_TRY(detail::parse_json(document, allowance_, {"data"}));
  } else {
    return document.error(start, ErrorCode::malformed,
                          "this is neither Tiled's XML, which starts with \"<\", nor its JSON, "
                          "which starts with \"{\"");
  }
  return document;
}

std::optional<Document> Reader::open_named(const Fields& from, std::string_view key,
                                           std::string_view type) {
  const std::filesystem::path path = from.path(key);
  if (from.failed()) return std::nullopt;
  Result<Document> document = open(path);
  if (!document && document.error().code == ErrorCode::not_found) {
    from.near(key).fail(fmt::format("the {} {}. Its path is taken from this file's folder.", type,
                                    document.error().text()),
                        ErrorCode::not_found);
  } else if (!document) {
    from.fail(document.error());
  } else if (const Result<> typed = expect_type(*document, type); !typed) {
    from.near(key).fail(fmt::format("{}: {}", path.string(), typed.error().message));
  } else {
    return std::move(*document);
  }
  return std::nullopt;
}

void Reader::read_header(const Fields& from) {
  from.require({"tilewidth", "tileheight"}, "a map");
  map_.class_name = from.text("class");
  map_.orientation = from.choice("orientation", map_.orientation, words::orientations);
  map_.render_order = from.choice("renderorder", map_.render_order, words::render_orders);
  map_.infinite = from.flag("infinite", false);
  if (!map_.infinite) from.require({"width", "height"}, "a map");
  const int least = map_.infinite ? 0 : 1;
  map_.size = {read_int(from, "width", least, least, farthest_cell),
               read_int(from, "height", least, least, farthest_cell)};
  if (!map_.infinite && static_cast<std::size_t>(map_.size.x) * map_.size.y > limits_.cells) {
    from.near("width").fail(fmt::format("the map has {} by {} cells, and the limit is {} in all",
                                        map_.size.x, map_.size.y, limits_.cells),
                            ErrorCode::too_large);
  }
  const bool staggers =
      map_.orientation == Orientation::staggered || map_.orientation == Orientation::hexagonal;
  const int smallest = staggers ? 2 : 1;
  map_.tile_size = {read_int(from, "tilewidth", smallest, smallest, longest_image_file_side),
                    read_int(from, "tileheight", smallest, smallest, longest_image_file_side)};
  if (map_.orientation == Orientation::hexagonal) {
    map_.hex_side = read_int(from, "hexsidelength", 0, 0, longest_image_file_side);
  }
  map_.stagger_axis = from.choice("staggeraxis", map_.stagger_axis, words::stagger_axes);
  map_.stagger_index = from.choice("staggerindex", map_.stagger_index, words::stagger_indices);
  map_.parallax_origin = read_pixels(from, "parallaxoriginx", "parallaxoriginy");
  map_.background = read_color(from, "backgroundcolor");
  map_.properties = read_properties(from);
}

void Reader::read_layers(const Fields& from, std::optional<std::size_t> group) {
  for (const Fields& fields : from.records("layers")) {
    fields.require({"type"}, "a layer");
    Layer layer{.kind = fields.choice("type", LayerKind::group, words::layer_kinds),
                .id = read_id(fields, "id"),
                .name = fields.text("name"),
                .class_name = fields.text("class"),
                .group = group,
                .properties = read_properties(fields)};
    read_layer_looks(fields, layer);
    if (fields.failed()) return;
    if (layer.kind == LayerKind::tiles) {
      read_cells(fields, layer);
    } else if (layer.kind == LayerKind::objects) {
      layer.draw_order = fields.choice("draworder", layer.draw_order, words::draw_orders);
      layer.color = read_color(fields, "color");
      layer.objects = read_objects(fields, Home::map);
    } else if (layer.kind == LayerKind::image) {
      layer.image = read_image(fields);
      layer.repeat_x = fields.flag("repeatx", false);
      layer.repeat_y = fields.flag("repeaty", false);
    }
    const bool is_group = layer.kind == LayerKind::group;
    map_.layers.push_back(std::move(layer));
    if (is_group) read_layers(fields, map_.layers.size() - 1);
  }
}

void Reader::read_layer_looks(const Fields& from, Layer& layer) const {
  constexpr float fastest = 10'000;
  layer.visible = from.flag("visible", true);
  layer.opacity = read_opacity(from, 1);
  layer.tint = read_color(from, "tintcolor").value_or(colors::white);
  // Before Tiled 0.15 an image layer was placed by x and y.
  const Vec2 old_offset = layer.kind == LayerKind::image ? read_pixels(from, "x", "y") : Vec2{};
  layer.offset = read_pixels(from, "offsetx", "offsety", old_offset);
  layer.parallax = {static_cast<float>(from.number("parallaxx", 1, -fastest, fastest)),
                    static_cast<float>(from.number("parallaxy", 1, -fastest, fastest))};
  if (!layer.group) return;
  const Layer& group = map_.layers[*layer.group];
  layer.visible = layer.visible && group.visible;
  layer.opacity *= group.opacity;
  layer.tint = layer.tint * group.tint;
  layer.offset += group.offset;
  layer.parallax = layer.parallax * group.parallax;
  if (greater(magnitude(layer.parallax.x), magnitude(layer.parallax.y)) > fastest) {
    from.fail(
        fmt::format("with its groups, the layer's parallax is beyond the limit of {}", fastest),
        ErrorCode::too_large);
  }
}

bool Reader::is_known(Gid gid) const {
  return gid.id() < own_gids_end_ && map_.tileset_of(gid) != nullptr;
}

std::string Reader::unknown_gid(Gid gid) const {
  const char* fix = "Was a tile or tileset removed, or an image made smaller?";
  if (gid.id() < own_gids_end_) return fmt::format("no tileset has gid {}. {}", gid.id(), fix);
  return fmt::format("no tileset has gid {}; the highest is {}. {}", gid.id(), own_gids_end_ - 1,
                     fix);
}

}  // namespace orrery::tiled

namespace orrery {

Result<TiledMap> load_tiled(const std::filesystem::path& path) {
  return load_tiled_within(path, {});
}

Result<TiledMap> load_tiled_within(const std::filesystem::path& path, const tiled::Limits& limits) {
  return tiled::Reader(limits).read(path);
}

}  // namespace orrery
