#include <orrery/plugins/board/board_files.hpp>

namespace orrery {
namespace {

/// A character of Unicode's private use, which no game's legend has.
std::string private_character(std::size_t number) {
  return {'\xee', static_cast<char>(0x80 | number >> 6), static_cast<char>(0x80 | (number & 63))};
}

Tiling tiling_of(const TiledMap& map, Int2 first) {
  if (map.orientation == tiled::Orientation::orthogonal) return Tiling::square;
  const bool flat = map.stagger_axis == tiled::StaggerAxis::x;
  const bool odd =
      (map.stagger_index == tiled::StaggerIndex::odd) == ((flat ? first.x : first.y) % 2 == 0);
  if (flat) return odd ? Tiling::flat_odd : Tiling::flat_even;
  return odd ? Tiling::pointy_odd : Tiling::pointy_even;
}

/// A cell is of the kind that its topmost tile's class names, or else that tile's layer's class or
/// name.
Result<BoardLayout> with_tiled_cells(BoardLayout layout, const TiledMap& map,
                                     std::span<const std::string> kinds,
                                     std::span<const std::string> ignored) {
  const auto refusal = [&](ErrorCode code, std::string why) {
    return Error{code, std::move(why), {map.file.string()}};
  };
  if (map.orientation != tiled::Orientation::orthogonal &&
      map.orientation != tiled::Orientation::hexagonal)
    return refusal(ErrorCode::unsupported, "a board needs an orthogonal or a hexagonal map.");
  // The cells and the objects' scale are settled before a map's sections are read.
  if (map.properties.find("board") != nullptr || map.properties.find("Board") != nullptr)
    return refusal(ErrorCode::unsupported,
                   "a map that is the board cannot have the property `board`. Give its side and "
                   "its kinds to the plugin.");
  const tiled::CellRange range = map.extent();
  const Int2 size = range.size();
  if (range.empty() || std::int64_t{size.x} * size.y > Grid::most_cells)
    return refusal(ErrorCode::too_large,
                   fmt::format("a board has from 1 to {} cells.", Grid::most_cells));
  layout.tiling = tiling_of(map, range.min);
  layout.rows.assign(size.y, "");
  layout.relief.assign(size.y, std::vector<float>(size.x));
  layout.legend[private_character(0)] = {};
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      std::size_t number = 0;
      for (const tiled::Layer& layer : map.layers) {
        const tiled::Gid gid = layer.cells.at(range.min + Int2{x, y});
        if (!gid) continue;
        const tiled::Tile& tile = map.tile(gid);
        layout.relief[y][x] = tile.properties.number(
            "height", layer.properties.number("height", layout.relief[y][x]));
        if (!tile.class_name.empty() && std::ranges::count(kinds, tile.class_name) == 0 &&
            std::ranges::count(ignored, tile.class_name) == 0) {
          return refusal(
              ErrorCode::not_found,
              fmt::format("a tile of the layer \"{}\" has an {} If it is only a picture, list it "
                          "in `ignored_classes`.",
                          layer.name, unknown_name("cell kind", tile.class_name, kinds)));
        }
        for (const std::string* name : {&layer.name, &layer.class_name, &tile.class_name}) {
          const auto kind = std::ranges::find(kinds, *name);
          if (kind == kinds.end() || kind - kinds.begin() >= 4095) continue;
          if (length(layer.offset / to_vec2(map.tile_size)) >= 0.5F)
            return refusal(
                ErrorCode::unsupported,
                fmt::format(
                    "the layer \"{}\" gives cells, so it must lie on the grid. Clear its offset.",
                    layer.name));
          number = 1 + static_cast<std::size_t>(kind - kinds.begin());
        }
      }
      if (number > 0) layout.legend[private_character(number)] = {kinds[number - 1]};
      layout.rows[y] += private_character(number);
    }
  }
  return layout;
}

}  // namespace

Result<> BoardFiles::set_up(const std::filesystem::path& file, const MapReading& reading) const {
  if (!is_tiled(file)) return files_.set_up(file, reading);
  ORRERY_TRY_ASSIGN(const auto map, assets_->load(file, load_tiled));
  ORRERY_TRY_ASSIGN(
      *layout_,
      with_tiled_cells(*layout_, *map, detail::kind_names(defaults_->beneath(*layout_).kinds),
                       reading.ignored_classes));
  const tiled::CellRange range = map->extent();
  const Grid grid{layout_->tiling, range.size(), layout_->side, reading.placement.origin};
  layout_->area = grid.bounds();
  if (space_->size == Vec2{}) *space_ = {grid.bounds().size(), space_->edges, grid.origin};

  MapReading placed = reading;
  placed.placement.pixels_per_metre =
      static_cast<float>(grid.is_flat() ? map->tile_size.y : map->tile_size.x) / grid.side;
  ORRERY_TRY_ASSIGN(const std::vector<Entity> entities, files_.spawn(file, placed));
  // A map's cells are seldom regular, so each object keeps its place within its own.
  const MapGeometry geometry(*map, placed.placement);
  const auto middle_of = [&](int cell) {
    return geometry.cell_box(tiled::Layer{}, {range.min.x + cell, range.max.y - 1 - cell}).center();
  };
  const Vec2 scale = (grid.center_of({2, 2}) - grid.center_of({})) / (middle_of(2) - middle_of(0));
  const Vec2 shift = grid.center_of({}) - middle_of(0) * scale;
  for (const Entity entity : entities) {
    changes_.edit<Position>(entity, [=](Position& at) { at.set_xy(at.xy() * scale + shift); });
  }
  return {};
}

System from_board_file(std::filesystem::path file, MapReading reading) {
  return {"from_board_file", [path = std::move(file), kept = std::move(reading)](
                                 const BoardFiles& files) { return files.set_up(path, kept); }};
}

}  // namespace orrery
