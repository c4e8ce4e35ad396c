#include <orrery/assets/tiled/picture.hpp>

#include <algorithm>
#include <cmath>
#include <variant>

#include <orrery/assets/tiled/detail/layout.hpp>
#include <orrery/assets/tiled/detail/marks.hpp>
#include <orrery/assets/tiled/detail/tile_sprites.hpp>

namespace orrery::tiled {

struct Backdrop {
  SizedImage image;
  bool repeat_x = false;
  bool repeat_y = false;
};

using LayerPart = std::variant<TileLayer, Backdrop, ShapeMark, TextMark>;

struct DrawnLayer {
  Vec2 origin;  ///< where the layer's pixel (0, 0) lies in the world
  Vec2 parallax;
  Vec2 parallax_origin;
  Color tint;
  float z = 0;
  std::vector<LayerPart> parts;
};

namespace {

std::int64_t whole_milliseconds(double seconds) {
  // The nudge keeps a time such as 9 ticks of 1/60 s from rounding to just before 150 ms.
  return std::abs(seconds) < 1e15 ? static_cast<std::int64_t>(std::floor(seconds * 1000 + 1e-6))
                                  : 0;
}

Vec2 nearest_pixel(Vec2 point) { return {std::floor(point.x + 0.5F), std::floor(point.y + 0.5F)}; }

/// Cells are drawn in ascending order of this.
std::array<int, 3> drawing_rank(const TiledMap& map, Int2 cell) {
  if (map.orientation == Orientation::isometric) return {cell.x + cell.y, cell.x, 0};
  if (map.orientation == Orientation::orthogonal) {
    const RenderOrder order = map.render_order;
    const bool up = order == RenderOrder::right_up || order == RenderOrder::left_up;
    const bool left = order == RenderOrder::left_down || order == RenderOrder::left_up;
    return {up ? -cell.y : cell.y, left ? -cell.x : cell.x, 0};
  }
  const bool odd = (cell.x & 1) != 0;
  const bool lowered =
      map.stagger_axis == StaggerAxis::x && odd == (map.stagger_index == StaggerIndex::odd);
  return {cell.y, lowered ? 1 : 0, cell.x};
}

class LayerBuilder {
 public:
  LayerBuilder(const MapGeometry& geometry, const TileSprites& sprites,
               const MapPictureOptions& options, const Layer& layer)
      : geometry_(geometry), sprites_(sprites), options_(options), layer_(layer) {}

  std::vector<LayerPart> build() {
    add_cells();
    add_loose_tiles();
    add_objects();
    end_run();
    return std::move(parts_);
  }

 private:
  void add_cells() {
    const TiledMap& map = geometry_.map();
    using Placed = std::pair<Int2, Gid>;
    std::vector<Placed> cells;
    layer_.cells.each([&](Int2 cell, Gid gid) {
      if (!options_.skip_tile || !options_.skip_tile(layer_, cell, gid)) {
        cells.emplace_back(cell, gid);
      }
    });
    const auto rank = [&](const Placed& placed) { return drawing_rank(map, placed.first); };
    if (!std::ranges::is_sorted(cells, {}, rank)) std::ranges::sort(cells, {}, rank);
    run_.reserve(cells.size());
    for (const auto& [cell, gid] : cells) {
      const TileSprite& tile = sprites_.of(gid);
      if (tile.by_size.empty()) {
        add_tile(tile.animation.image, tile.still.size, pixel_pose(map, cell, gid));
      }
      for (const auto& [sized_like, animation] : tile.by_size) {
        add_tile(animation, sprites_.of({sized_like}).still.size,
                 pixel_pose(map, cell, {gid.flags() | sized_like}));
      }
    }
  }

  void add_loose_tiles() {
    for (const LooseTile& loose : layer_.loose_tiles) {
      const Int2 cell = cell_under(geometry_.map(), loose.box.center());
      if (options_.skip_tile && options_.skip_tile(layer_, cell, loose.gid)) continue;
      const TileSprite& tile = sprites_.of(loose.gid);
      add_tile(tile.animation.image, tile.still.size, pixel_pose(loose));
      run_.back().tint = colors::white.faded(loose.opacity);
    }
  }

  void add_objects() {
    std::vector<std::pair<float, const Object*>> order;
    for (const Object& object : layer_.objects) {
      if (!object.visible || (options_.skip_object && options_.skip_object(layer_, object)))
        continue;
      order.emplace_back(layer_.draw_order == DrawOrder::top_down ? object.position.y : 0, &object);
    }
    // The objects are in one array, so their addresses break ties in the file's order.
    std::ranges::sort(order);
    for (const auto& [height, object] : order) add_object(*object);
  }

  void add_object(const Object& object) {
    if (object.shape == Shape::tile) {
      const TileSprite& tile = sprites_.of(object.gid);
      add_tile(tile.animation.image, tile.still.size, pixel_pose(geometry_.map(), object));
      run_.back().tint = colors::white.faded(object.opacity);
    } else if (object.shape == Shape::text && options_.text) {
      end_run();
      parts_.emplace_back(text_mark(geometry_, layer_, object));
    } else if (object.shape != Shape::text && options_.shapes) {
      end_run();
      parts_.emplace_back(shape_mark(geometry_, layer_, object));
    }
  }

  void add_tile(Name image, Int2 image_size, PixelPose pose) {
    const bool plain =
        pose.size == to_vec2(image_size) && pose.turn == 0 && !pose.flip_x && !pose.flip_y;
    if (options_.whole_pixels && plain) {
      const Vec2 corner = layer_.offset + pose.center - pose.size / 2;
      pose.center += nearest_pixel(corner) - corner;
    }
    // A TileLayer's units are pixels with Y up.
    run_.push_back(posed(image, {pose.center * Vec2{1, -1}, pose.size, degrees(0 - pose.turn),
                                 pose.flip_x, pose.flip_y}));
  }

  void end_run() {
    if (!run_.empty()) parts_.emplace_back(TileLayer(run_, sprites_.animations));
    run_.clear();
  }

  const MapGeometry& geometry_;
  const TileSprites& sprites_;
  const MapPictureOptions& options_;
  const Layer& layer_;
  std::vector<Sprite> run_;
  std::vector<LayerPart> parts_;
};

void draw_backdrop(Canvas& canvas, const Backdrop& backdrop, const TileStyle& style) {
  constexpr float most_copies = 512;  // along each axis
  const Vec2 size = to_vec2(backdrop.image.size) * style.scale;
  const Vec2 corner = style.offset - Vec2{0, size.y};
  Vec2 first;
  Vec2 count{1, 1};
  for (const int axis : {0, 1}) {
    if (!(axis == 0 ? backdrop.repeat_x : backdrop.repeat_y)) continue;
    first[axis] = std::floor((canvas.visible().min[axis] - corner[axis]) / size[axis]);
    const float end = std::ceil((canvas.visible().max[axis] - corner[axis]) / size[axis]);
    count[axis] = lesser(greater(0, end - first[axis]), most_copies);
  }
  for (int y = 0; y < static_cast<int>(count.y); ++y) {
    for (int x = 0; x < static_cast<int>(count.x); ++x) {
      // Taking the size from both edges gives neighbours the same edge, and so no seam.
      const Vec2 low = corner + (first + to_vec2({x, y})) * size;
      const Vec2 high = corner + (first + to_vec2({x + 1, y + 1})) * size;
      canvas.sprite({.image = backdrop.image.name,
                     .position = low,
                     .size = high - low,
                     .pivot = pivots::bottom_left,
                     .tint = style.tint,
                     .z = style.z});
    }
  }
}

}  // namespace
}  // namespace orrery::tiled

namespace orrery {

struct MapPicture::Contents {
  tiled::TileSprites sprites;
  std::vector<tiled::DrawnLayer> layers;  ///< one for each of the map's
  float pixels_per_metre = 1;
  bool hexagonal = false;
};

Result<MapPicture> MapPicture::make(const TiledMap& map, Atlas& atlas,
                                    const MapPictureOptions& options) {
  const MapGeometry geometry(map, options.placement);
  auto contents = std::make_shared<Contents>();
  ORRERY_TRY_ASSIGN(contents->sprites, tiled::load_sprites(map, atlas, options.filter));
  contents->pixels_per_metre = geometry.pixels_per_metre();
  contents->hexagonal = map.orientation == tiled::Orientation::hexagonal;

  std::vector<bool> skipped;
  const float last = greater(1, static_cast<float>(map.layers.size()) - 1);
  for (std::size_t index = 0; index < map.layers.size(); ++index) {
    const tiled::Layer& layer = map.layers[index];
    const bool snapped = options.whole_pixels && layer.image;
    contents->layers.push_back(
        {.origin = geometry.to_world(snapped ? tiled::nearest_pixel(layer.offset) : layer.offset),
         .parallax = options.parallax ? layer.parallax : Vec2{1, 1},
         .parallax_origin = geometry.to_world(layer.parallax_origin.value_or(map.parallax_origin)),
         .tint = layer.tint.faded(layer.opacity),
         .z = mix(options.back_z, options.front_z, static_cast<float>(index) / last)});
    skipped.push_back((layer.group && skipped[*layer.group]) ||
                      (options.skip_layer && options.skip_layer(layer)));
    if (skipped.back() || !layer.visible) continue;
    std::vector<tiled::LayerPart>& parts = contents->layers.back().parts;
    parts = tiled::LayerBuilder(geometry, contents->sprites, options, layer).build();
    if (layer.image) {
      parts.emplace_back(
          tiled::Backdrop{contents->sprites.layer_images[index], layer.repeat_x, layer.repeat_y});
    }
  }
  return MapPicture(std::move(contents));
}

void MapPicture::draw(Canvas& canvas, double seconds) const {
  for (const tiled::DrawnLayer& layer : contents_->layers) {
    const Vec2 travelled = canvas.visible().center() - layer.parallax_origin;
    const Vec2 shift = (Vec2{1, 1} - layer.parallax) * travelled;
    const TileStyle style{.offset = layer.origin + shift,
                          .scale = 1 / contents_->pixels_per_metre,
                          .tint = layer.tint,
                          .z = layer.z,
                          .milliseconds = tiled::whole_milliseconds(seconds)};
    for (const tiled::LayerPart& part : layer.parts) {
      if (const auto* tiles = std::get_if<TileLayer>(&part)) {
        canvas.tiles(*tiles, style);
      } else if (const auto* backdrop = std::get_if<tiled::Backdrop>(&part)) {
        tiled::draw_backdrop(canvas, *backdrop, style);
      } else if (const auto* shape = std::get_if<tiled::ShapeMark>(&part)) {
        draw_mark(canvas, *shape, shift, layer.z);
      } else {
        draw_mark(canvas, std::get<tiled::TextMark>(part), shift, layer.z);
      }
    }
  }
}

Sprite MapPicture::sprite(tiled::Gid gid, double seconds) const {
  const Vec2 size = to_vec2(contents_->sprites.of(gid).still.size) / contents_->pixels_per_metre;
  const tiled::PixelPose pose = flagged_pose(gid, size, contents_->hexagonal);
  return sprite(gid, {{}, size, degrees(0 - pose.turn), pose.flip_x, pose.flip_y}, seconds);
}

Sprite MapPicture::sprite(tiled::Gid gid, const TilePose& pose, double seconds) const {
  const TileAnimation& animation = contents_->sprites.of(gid).animation;
  return tiled::posed(image_at(animation, tiled::whole_milliseconds(seconds)), pose);
}

float MapPicture::z_of(std::size_t layer) const {
  const std::size_t count = contents_->layers.size();
  if (layer >= count) stop("z_of was asked for layer {} of a map with {} layers", layer, count);
  return contents_->layers[layer].z;
}

}  // namespace orrery
