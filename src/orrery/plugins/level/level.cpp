#include <orrery/plugins/level/level.hpp>

#include <algorithm>

#include <orrery/assets/ldtk/map.hpp>
#include <orrery/assets/ldtk/project.hpp>
#include <orrery/plugins/level/detail/roles.hpp>
#include <orrery/plugins/level/detail/routes.hpp>
#include <orrery/plugins/level/detail/silhouettes.hpp>
#include <orrery/plugins/level/detail/start.hpp>
#include <orrery/plugins/level/detail/surroundings.hpp>
#include <orrery/plugins/tiles/detail/polygon.hpp>

namespace orrery {
namespace {

using detail::stated_role;
using polygons::Polygon;

bool is_terrain(LevelRole role) { return role >= LevelRole::solid && role <= LevelRole::ladder; }
bool is_backdrop(const tiled::Layer& layer) {
  return layer.parallax != Vec2{1, 1} || layer.source == tiled::LayerSource::generated;
}
bool is_int_grid(const tiled::Layer& layer) { return layer.source == tiled::LayerSource::int_grid; }

/// A cell is a metre wide, unless the map says otherwise or shows a hero far taller than a cell.
float scale_of(const TiledMap& map) {
  if (const float stated = map.properties.number("pixels_per_metre"); stated > 0) return stated;
  const auto cell = static_cast<float>(map.tile_size.x);
  for (const tiled::Layer& layer : map.layers) {
    for (const tiled::Object& object : layer.objects) {
      const bool tall = object.gid && object.size.y > 2.5F * cell;
      if (tall && stated_role(object) == LevelRole::start) return object.size.y / 1.6F;
    }
  }
  return cell;
}

/// Levels at other depths lie over the same ground, and their walls would block these.
Result<TiledMap> load_first_storey(const std::filesystem::path& path) {
  ORRERY_TRY_ASSIGN(const LdtkProject project, load_ldtk(path));
  if (project.levels.empty()) return make_map(project);
  return make_map(project, {.depth = project.levels[0].depth});
}

/// A polyline becomes a thin bar under each of its segments.
void add_polygons(const MapOutline& outline, std::vector<Polygon>& found) {
  if (outline.is_closed()) {
    found.push_back(outline.points);
    return;
  }
  for (std::size_t at = 1; at < outline.points.size(); ++at) {
    const Vec2 from = outline.points[at - 1];
    const Vec2 to = outline.points[at];
    Vec2 under = normalized(perpendicular(to - from)) / 16;
    if (under.y > 0) under = -under;
    found.push_back({from, to, to + under, from + under});
  }
}

class LevelReader {
 public:
  explicit LevelReader(PlatformLevel& level)
      : level_(&level), geometry_(level.map, level.placement), silhouettes_(level.map) {}

  Result<> read(const LevelOptions& options) {
    TiledMap& map = level_->map;
    level_->bounds = geometry_.bounds();
    level_->solids = {.origin = level_->bounds.min, .cell_size = geometry_.cell_size()};
    const bool names_its_ground = std::ranges::any_of(map.layers, [&](const tiled::Layer& layer) {
      return !is_backdrop(layer) && stated_role(map, layer) == LevelRole::solid;
    });
    const bool has_int_grid = std::ranges::any_of(map.layers, is_int_grid);
    for (const tiled::Room& room : map.rooms) {
      level_->rooms.push_back(geometry_.box_in_world(room.area));
    }
    for (tiled::Layer& layer : map.layers) {
      if (is_backdrop(layer)) continue;
      const auto stated = stated_role(map, layer);
      const LevelRole role = stated.value_or(LevelRole::scenery);
      const bool ground =
          !stated && !names_its_ground && (has_int_grid ? is_int_grid(layer) : layer.visible);
      ORRERY_TRY(read_tiles(layer, ground ? LevelRole::solid : role, stated.has_value()));
      ORRERY_TRY(read_objects(layer, role));
    }
    ORRERY_TRY(fill_solids());
    const auto start = detail::find_start(*level_, marked_feet_, options.hero_size);
    if (!start) {
      return refusal(ErrorCode::unsupported,
                     "the hero has no floor with room to stand, as in a top-down map. Leave some "
                     "air above the solid tiles, or place an object named \"start\".");
    }
    level_->start = *start;
    level_->bounds = level_->bounds.joined(Rect::around(*start, options.hero_size));
    return {};
  }

 private:
  /// A tile or an object.
  struct Part {
    LevelRole role;
    tiled::Gid gid;
    TilePose pose;
    std::vector<MapOutline> outlines;
  };

  [[nodiscard]] Error refusal(ErrorCode code, std::string message) const {
    return {code, std::move(message), {level_->map.file.string()}};
  }

  Result<> read_tiles(tiled::Layer& layer, LevelRole of_layer, bool layer_is_named) {
    // A tile's own role counts everywhere, except that walls in a background stay in the
    // background.
    const auto role_of = [&](const std::optional<LevelRole>& own) {
      const LevelRole role = own.value_or(of_layer);
      return role == LevelRole::solid && layer_is_named ? of_layer : role;
    };
    const TiledMap& map = level_->map;
    std::vector<std::pair<Int2, tiled::Gid>> cells;
    std::map<std::uint32_t, std::optional<LevelRole>> roles;
    const auto own_role = [&](tiled::Gid gid) {
      if (!roles.contains(gid.id())) roles[gid.id()] = stated_role(map.tile(gid));
      return roles[gid.id()];
    };
    const std::size_t items_before = level_->items.size();
    std::size_t shaped = 0;
    layer.cells.each([&](Int2 cell, tiled::Gid gid) {
      if (role_of(own_role(gid)) == LevelRole::scenery) return;
      cells.emplace_back(cell, gid);
      shaped += map.tile(gid).collision.empty() ? 0 : 1;
    });
    // Where the designer shaped most tiles, the rest are doors, signs and bushes.
    const bool only_shaped = shaped * 2 > cells.size();
    for (const auto& [cell, gid] : cells) {
      const auto own = own_role(gid);
      const Part part{role_of(own), gid, geometry_.pose(layer, cell, gid),
                      geometry_.collision(layer, cell)};
      if (part.role == LevelRole::solid && !own && only_shaped && part.outlines.empty()) continue;
      ORRERY_TRY(add(part));
      if (!is_terrain(part.role)) layer.cells.set(cell, {});
    }
    std::vector<tiled::LooseTile> staying;
    for (const tiled::LooseTile& tile : layer.loose_tiles) {
      const Part part{role_of(own_role(tile.gid)), tile.gid, geometry_.pose(layer, tile)};
      if (part.role != LevelRole::scenery) ORRERY_TRY(add(part));
      if (part.role == LevelRole::scenery || is_terrain(part.role)) staying.push_back(tile);
    }
    layer.loose_tiles = std::move(staying);
    // An IntGrid that rules draw is not seen itself, and neither are its items.
    if (is_int_grid(layer) && !layer.visible) {
      for (LevelItem& item : std::span(level_->items).subspan(items_before)) item.gid = {};
    }
    return {};
  }

  Result<> read_objects(tiled::Layer& layer, LevelRole of_layer) {
    // Where some objects are marked solid, the unmarked ones are not.
    const bool marked = std::ranges::any_of(layer.objects, [](const tiled::Object& object) {
      return detail::role_in_properties(object.properties) == LevelRole::solid;
    });
    if (marked && of_layer == LevelRole::solid) of_layer = LevelRole::scenery;
    for (tiled::Object& object : layer.objects) {
      Part part{stated_role(object).value_or(of_layer), object.gid};
      const bool is_route = object.shape == tiled::Shape::polyline && !is_terrain(part.role);
      if (part.role == LevelRole::scenery || object.text || is_route) continue;
      if (object.gid) {
        part.pose = geometry_.pose(layer, object);
        part.outlines = geometry_.collision(layer, object);
      } else {
        part.outlines = {geometry_.outline(layer, object)};
      }
      const std::size_t items_before = level_->items.size();
      ORRERY_TRY(add(part));
      const bool travels = part.role == LevelRole::moving || part.role == LevelRole::monster;
      if (travels && level_->items.size() > items_before) {
        ORRERY_TRY(detail::read_route(geometry_, object, level_->items.back()));
        ORRERY_TRY(check(level_->items.back().route));
      }
      if (!is_terrain(part.role)) object.visible = false;
    }
    return {};
  }

  [[nodiscard]] Result<> check(const Polygon& polygon) const {
    const bool near = std::ranges::all_of(polygon, [](Vec2 point) {
      return magnitude(point.x) <= PlatformLevel::farthest &&
             magnitude(point.y) <= PlatformLevel::farthest;
    });
    if (near && polygon.size() <= PlatformLevel::most_corners) return {};
    return refusal(ErrorCode::too_large,
                   fmt::format("a level's shapes must lie within {} metres of its bottom left "
                               "corner, and have at most {} corners each.",
                               PlatformLevel::farthest, PlatformLevel::most_corners));
  }

  Result<> add(const Part& part) {
    if (std::ssize(shapes_) > PlatformLevel::most_cells ||
        level_->items.size() >= PlatformLevel::most_items) {
      return refusal(ErrorCode::too_large,
                     fmt::format("a level may have at most {} solid shapes and {} items.",
                                 PlatformLevel::most_cells, PlatformLevel::most_items));
    }
    std::vector<Polygon> found;
    for (const MapOutline& outline : part.outlines) add_polygons(outline, found);
    if (part.gid && found.empty()) {
      ORRERY_TRY_ASSIGN(Polygon silhouette, silhouettes_.of(part.gid, part.pose));
      found.push_back(std::move(silhouette));
    }
    Polygon all;
    for (Polygon& polygon : found) {
      ORRERY_TRY(check(polygon));
      all.insert(all.end(), polygon.begin(), polygon.end());
      if (!is_terrain(part.role) || polygon.empty()) continue;
      const Solidity solidity = part.role == LevelRole::solid     ? Solidity::solid
                                : part.role == LevelRole::one_way ? Solidity::one_way
                                                                  : Solidity::ladder;
      shapes_.push_back({std::move(polygon), solidity});
    }
    if (is_terrain(part.role)) return {};

    // A point, or a blank picture.
    if (all.empty()) all = {part.gid ? part.pose.center : part.outlines[0].bounds.center()};
    Rect box = polygons::box_around(all);
    ORRERY_TRY(check({box.min, box.max}));
    if (box.size() == Vec2{}) box = Rect::around(box.min + Vec2{0, 0.5F}, {1, 1});
    if (part.role != LevelRole::start) {
      LevelItem& item = level_->items.emplace_back(LevelItem{part.role, box, part.gid, part.pose});
      if (part.role == LevelRole::moving) item.route = {box.center(), box.center() + Vec2{4, 0}};
    } else if (!marked_feet_) {
      marked_feet_ = {box.center().x, box.min.y};
    }
    return {};
  }

  Result<> fill_solids() {
    SolidTiles& solids = level_->solids;
    if (shapes_.empty()) {
      return refusal(ErrorCode::unsupported,
                     "nothing in this map is solid. Put the ground in a layer named \"solid\".");
    }
    const auto cells_in = [&](const Rect& box) {
      const Vec2 side = box.size() / solids.cell_size;
      return static_cast<double>(greater(side.x, 1)) * greater(side.y, 1);
    };
    Rect all = polygons::box_around(shapes_[0].corners);
    double covered = 0;
    for (const SolidPolygon& shape : shapes_) {
      const Rect box = polygons::box_around(shape.corners);
      all = all.joined(box);
      covered += cells_in(box);
    }
    if (std::max(covered, cells_in(all.grown(solids.cell_size))) > PlatformLevel::most_cells) {
      return refusal(ErrorCode::too_large,
                     fmt::format("a level's solids may cover and span at most {} cells.",
                                 PlatformLevel::most_cells));
    }
    solids.cover(solids.cell_at(all.min), solids.cell_at(all.max));
    if (!solids.add_all(shapes_, PlatformLevel::most_pieces)) {
      return refusal(ErrorCode::too_large,
                     fmt::format("this level's polygons take more than {} pieces of cells to lay. "
                                 "Use fewer corners, or tiles.",
                                 PlatformLevel::most_pieces));
    }
    level_->bounds = level_->bounds.joined(all);
    return {};
  }

  PlatformLevel* level_;
  MapGeometry geometry_;
  detail::Silhouettes silhouettes_;
  std::vector<SolidPolygon> shapes_;
  std::optional<Vec2> marked_feet_;
};

}  // namespace

Result<PlatformLevel> make_level(TiledMap map, const LevelOptions& options) {
  if (map.orientation != tiled::Orientation::orthogonal) {
    return Error{ErrorCode::unsupported,
                 fmt::format("a side-view level needs an orthogonal map, and this one is {}.",
                             tiled::name_of(map.orientation)),
                 {map.file.string()}};
  }
  const MapPlacement placement{.pixels_per_metre = scale_of(map)};
  PlatformLevel level{std::move(map), placement};
  ORRERY_TRY(LevelReader(level).read(options));
  if (const std::optional<Color> background = level.map.background) {
    ORRERY_TRY_ASSIGN(level.map.background, detail::color_around_rooms(level.map, *background));
  }
  return level;
}

Result<PlatformLevel> load_level(const std::filesystem::path& path) {
  ORRERY_TRY_ASSIGN(TiledMap map, is_ldtk(path) ? load_first_storey(path) : load_tiled(path));
  return make_level(std::move(map));
}

}  // namespace orrery
