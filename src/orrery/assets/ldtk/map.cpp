#include <orrery/assets/ldtk/map.hpp>

#include <algorithm>
#include <cmath>
#include <tuple>

#include <orrery/assets/ldtk/detail/catalogue.hpp>
#include <orrery/assets/ldtk/detail/choice.hpp>
#include <orrery/assets/ldtk/detail/reader.hpp>

namespace orrery::ldtk {
namespace {

using tiled::Gid;
using tiled::LayerSource;

void move_points(tiled::Property& property, Vec2 shift) {
  if (auto* point = std::get_if<Vec2>(&property.value)) *point += shift;
  if (auto* items = std::get_if<std::vector<tiled::Property>>(&property.value)) {
    for (tiled::Property& item : *items) move_points(item, shift);
  }
}

tiled::Properties with_points_moved(const tiled::Properties& fields, Vec2 shift) {
  std::vector<tiled::Property> all = fields.all();
  for (tiled::Property& property : all) move_points(property, shift);
  return tiled::Properties(std::move(all));
}

/// That of the foremost IntGrid, since those hold a game's walls, or else of another layer.
int cell_side_of(const LdtkProject& project) {
  int side = 16;
  for (const LayerKind kind :
       {LayerKind::entities, LayerKind::auto_tiles, LayerKind::tiles, LayerKind::int_grid}) {
    for (const LayerDefinition& layer : project.layers) {
      if (layer.kind == kind) side = layer.cell_side;
    }
  }
  return side;
}

/// One layer of the map, which gathers the same layer of many levels.
struct Gathering {
  tiled::Layer layer;
  tiled::Cells overlaid;    ///< those that a loose tile reaches into
  bool only_loose = false;  ///< after one that is too large to keep track of
};

class MapMaker {
 public:
  explicit MapMaker(const LdtkProject& project)
      : project_(project), catalogue_(project), side_(static_cast<float>(cell_side_of(project))) {}

  Result<TiledMap> make(const std::vector<const Level*>& levels) {
    Rect all = area_of(*levels[0]);
    for (const Level* level : levels) all = all.joined(area_of(*level));
    const Vec2 cells = all.size() / side_;
    if (greater(all.size().x, all.size().y) > farthest_pixel ||
        greater(cells.x, cells.y) > tiled::farthest_cell) {
      return refusal(fmt::format("the levels span more than {} pixels or {} cells", farthest_pixel,
                                 tiled::farthest_cell));
    }
    TiledMap map{
        .file = project_.file,
        .size = {static_cast<int>(std::ceil(cells.x)), static_cast<int>(std::ceil(cells.y))},
        .tile_size = {static_cast<int>(side_), static_cast<int>(side_)},
        .background = levels[0]->background};
    for (const Level* level : levels) {
      level_ = level;
      area_ = area_of(*level).moved(-all.min);
      map.rooms.push_back({level->name, area_, level->fields});
      add_background();
      for (const Layer& layer : level->layers) add_layer(layer);
      if (bytes_left_ < 0) return refusal("the levels' tiles take more than 256 MiB");
    }
    if (levels.size() == 1) map.properties = levels[0]->fields;
    for (auto& [key, gathering] : gatherings_) {
      gathering.layer.id = static_cast<int>(map.layers.size()) + 1;
      map.layers.push_back(std::move(gathering.layer));
    }
    catalogue_.finish(map);
    return map;
  }

 private:
  static Rect area_of(const Level& level) {
    return {to_vec2(level.position), to_vec2(level.position + level.size)};
  }

  [[nodiscard]] Error refusal(const std::string& cause) const {
    return {ErrorCode::too_large, cause + " as one map. Choose fewer.", {project_.file.string()}};
  }

  void add_background() {
    Gathering& target = gatherings_[{level_->depth, -1, LayerSource::generated, true, nullptr}];
    target.layer.name = "Background";
    target.layer.source = LayerSource::generated;
    add_loose(target, {catalogue_.color(level_->background), area_});
    if (!level_->backdrop) return;
    Picture picture{level_->backdrop->part, level_->backdrop->box.moved(area_.min)};
    if (!level_->backdrop_repeats) {
      return add_loose(target, {catalogue_.picture(picture.part), picture.box});
    }
    const Vec2 step = picture.box.size();
    const Vec2 before = (picture.box.min - area_.min) / step;
    const Rect first = picture.box.moved(-Vec2{std::ceil(before.x), std::ceil(before.y)} * step);
    for (Rect row = first; row.min.y < area_.max.y; row = row.moved({0, step.y})) {
      for (Rect box = row; box.min.x < area_.max.x; box = box.moved({step.x, 0})) {
        const Picture copy = cropped({picture.part, box}, area_);
        add_loose(target, {catalogue_.picture(copy.part), copy.box});
        if (bytes_left_ < 0) return;
      }
    }
  }

  Gathering& gathering_for(const Layer& layer, LayerSource source, bool visible) {
    const LayerDefinition& definition = project_.layers[layer.definition];
    // Parallax is about each level's own centre, so such a layer is not shared.
    const bool drifts = definition.parallax != Vec2{};
    const auto [entry, is_new] =
        gatherings_.try_emplace({level_->depth, static_cast<int>(layer.definition), source, visible,
                                 drifts ? level_ : nullptr});
    tiled::Layer& target = entry->second.layer;
    if (is_new) {
      if (definition.kind == LayerKind::entities) target.kind = tiled::LayerKind::objects;
      target.name = definition.name;
      target.source = source;
      target.visible = visible;
      target.opacity = definition.opacity;
      target.offset = definition.offset;
      target.parallax = Vec2{1, 1} - definition.parallax;
      target.draw_order = tiled::DrawOrder::index;
      if (drifts) target.parallax_origin = area_.center();
    }
    return entry->second;
  }

  void add_layer(const Layer& layer) {
    const LayerDefinition& definition = project_.layers[layer.definition];
    const Vec2 shift = area_.min + layer.offset - definition.offset;
    if (definition.kind == LayerKind::entities) return add_entities(layer, shift);

    const float scale = definition.parallax_scales ? greater(0.01F, 1 - definition.parallax.x) : 1;
    const auto placed = [&](Vec2 corner, Vec2 size) {
      const Vec2 low = (corner + shift) * scale + area_.center() * (1 - scale);
      return Rect{low, low + size * scale};
    };
    const Vec2 cell = to_vec2({definition.cell_side, definition.cell_side});
    const bool has_art = layer.tileset && project_.tilesets[*layer.tileset].image;
    if (definition.kind == LayerKind::int_grid) {
      // As in the editor, an IntGrid shows its colours only if it has no rules that draw it.
      Gathering& target = gathering_for(layer, LayerSource::int_grid,
                                        layer.visible && !has_art && !definition.has_tileset);
      for (int index = 0; index < std::ssize(layer.values); ++index) {
        if (layer.values[index] == 0) continue;
        const Vec2 corner = to_vec2({index % layer.size.x, index / layer.size.x}) * cell;
        add_tile(target, {catalogue_.grid_value(layer.definition, layer.values[index]),
                          placed(corner, cell)});
      }
    }
    if (!has_art) return;
    const bool by_hand = definition.kind == LayerKind::tiles;
    Gathering& target =
        gathering_for(layer, by_hand ? LayerSource::drawn : LayerSource::generated, layer.visible);
    for (const Tile& tile : layer.tiles) {
      Gid gid = catalogue_.tile(*layer.tileset, tile.id);
      gid.bits |= (tile.flip_x ? Gid::flip_x_bit : 0) | (tile.flip_y ? Gid::flip_y_bit : 0);
      const Vec2 size = to_vec2(catalogue_.part_of(*layer.tileset, tile.id).size);
      const Vec2 corner = to_vec2(tile.position) + (cell - size) * definition.tile_pivot;
      add_tile(target, {gid, placed(corner, size), tile.opacity});
    }
  }

  /// Into a cell if it fills one and nothing has to be drawn beneath it there.
  void add_tile(Gathering& target, const tiled::LooseTile& tile) {
    if (bytes_left_ < 0) return;
    const Vec2 at = tile.box.min / side_;
    const bool is_near = greater(magnitude(at.x), magnitude(at.y)) < tiled::farthest_cell;
    target.only_loose |= !is_near || tile.box.size() != Vec2{side_, side_};
    if (target.only_loose) return add_loose(target, tile);
    const Int2 cell{static_cast<int>(std::floor(at.x)), static_cast<int>(std::floor(at.y))};
    const Int2 last{static_cast<int>(std::ceil(at.x)), static_cast<int>(std::ceil(at.y))};
    if (cell == last && tile.opacity == 1 && !target.layer.cells.at(cell) &&
        !target.overlaid.at(cell)) {
      return set_cell(target.layer.cells, cell, tile.gid);
    }
    for (const Int2 under : {cell, Int2{last.x, cell.y}, Int2{cell.x, last.y}, last}) {
      set_cell(target.overlaid, under, tile.gid);
    }
    add_loose(target, tile);
  }

  void set_cell(tiled::Cells& cells, Int2 cell, Gid gid) {
    const std::size_t blocks = cells.block_count();
    cells.set(cell, gid);
    if (cells.block_count() > blocks) bytes_left_ -= 1024;
  }

  void add_loose(Gathering& target, const tiled::LooseTile& tile) {
    target.layer.loose_tiles.push_back(tile);
    bytes_left_ -= 64;  // with room for its sprite
  }

  void add_entities(const Layer& layer, Vec2 shift) {
    tiled::Layer& target = gathering_for(layer, LayerSource::drawn, layer.visible).layer;
    for (const Entity& entity : layer.entities) {
      tiled::Object object{.id = entity.id,
                           .class_name = entity.name,
                           .position = entity.box.min + shift,
                           .size = entity.box.size(),
                           .opacity = entity.opacity,
                           .properties = with_points_moved(entity.fields, shift + target.offset),
                           .color = entity.color};
      if (entity.picture) {
        object.shape = tiled::Shape::tile;
        object.gid = catalogue_.picture(entity.picture->part);
        object.image_box = entity.picture->box;
      }
      target.objects.push_back(std::move(object));
    }
  }

  const LdtkProject& project_;
  Catalogue catalogue_;
  float side_;
  /// In drawing order: depth, definition, source, visibility, and the level if it has parallax.
  std::map<std::tuple<int, int, LayerSource, bool, const Level*>, Gathering> gatherings_;
  std::int64_t bytes_left_ = 256 << 20;
  const Level* level_ = nullptr;  ///< the one being added
  Rect area_;                     ///< its place in the map
};

}  // namespace
}  // namespace orrery::ldtk

namespace orrery {

Result<TiledMap> make_map(const LdtkProject& project, const LevelChoice& choice) {
  ORRERY_TRY_ASSIGN(const auto levels, ldtk::chosen_levels(project, choice));
  return ldtk::MapMaker(project).make(levels);
}

Result<TiledMap> load_map(const std::filesystem::path& file) {
  if (!is_ldtk(file)) return load_tiled(file);
  ORRERY_TRY_ASSIGN(const LdtkProject project, load_ldtk(file));
  return make_map(project);
}

}  // namespace orrery
