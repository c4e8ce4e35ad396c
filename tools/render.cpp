// `orrery render`.
#include <cmath>

#include <orrery/assets/tiled/picture.hpp>
#include <orrery/core/jobs.hpp>
#include <orrery/frame/image_file.hpp>
#include <orrery/raster/cpu_renderer.hpp>

#include "commands.hpp"

namespace orrery::tool {
namespace {

constexpr float most_picture_pixels = 1 << 27;

/// The map's bounds in pixels with Y up, widened to hold them under every layer's offset.
Rect pictured_area(const MapGeometry& geometry) {
  const Rect bounds = geometry.bounds();
  Rect offsets;
  for (const tiled::Layer& layer : geometry.map().layers) {
    if (layer.kind != tiled::LayerKind::group)
      offsets = offsets.joined({layer.offset, layer.offset});
  }
  // Only an isometric map with an odd cell size ends in half a pixel, which Tiled drops.
  const Vec2 size{std::floor(bounds.size().x), std::floor(bounds.size().y)};
  const Vec2 corner{bounds.min.x, bounds.max.y};
  return {corner + Vec2{std::floor(offsets.min.x), -size.y - std::ceil(offsets.max.y)},
          corner + Vec2{size.x + std::ceil(offsets.max.x), -std::floor(offsets.min.y)}};
}

Result<Int2> picture_size(Vec2 area, const RenderOptions& options) {
  const Vec2 size =
      greater({1, 1}, Vec2{std::round(area.x * options.scale), std::round(area.y * options.scale)});
  if (greater(size.x, size.y) > Image::longest_side || size.x * size.y > most_picture_pixels) {
    return Error{
        ErrorCode::too_large,
        fmt::format("the picture would have {:.0f} by {:.0f} pixels, and the limits are {} "
                    "a side and {:.0f} in all. Shrink it with --scale.",
                    size.x, size.y, Image::longest_side, most_picture_pixels),
        {options.map}};
  }
  return Int2{static_cast<int>(size.x), static_cast<int>(size.y)};
}

/// A small file can pile millions of large tiles on one another, which would take hours to draw.
Result<> check_overdraw(const TiledMap& map, Int2 size, const RenderOptions& options) {
  constexpr double most_drawn_pixels = 1 << 29;
  double drawn = 0;
  const auto add = [&](Vec2 extent) {
    const Vec2 seen = lesser(extent * options.scale, to_vec2(size));
    drawn += static_cast<double>(seen.x) * seen.y;
  };
  for (const tiled::Layer& layer : map.layers) {
    if (!layer.visible) continue;
    layer.cells.each([&](Int2 /*cell*/, tiled::Gid gid) {
      const tiled::Tileset& tileset = *map.tileset_of(gid);
      const auto part = tileset.image_of(gid.id() - tileset.first_gid);
      const bool own_size = tileset.render_size == tiled::RenderSize::tile;
      if (part) add(to_vec2(own_size ? part->size : map.tile_size));
    });
    for (const tiled::Object& object : layer.objects) add(object.size);
  }
  if (drawn <= most_drawn_pixels) return {};
  return Error{
      ErrorCode::too_large,
      fmt::format("its tiles and objects add up to {:.0f} pixels, and the limit is {:.0f}. "
                  "Shrink it with --scale.",
                  drawn, most_drawn_pixels),
      {options.map}};
}

Result<> check_options(const RenderOptions& options) {
  if (!(options.scale >= 1e-6F && options.scale <= 1000)) {
    return Error{ErrorCode::malformed, "--scale must be from 0.000001 to 1000"};
  }
  if (!std::isfinite(options.seconds)) {
    return Error{ErrorCode::malformed, "--seconds must be a finite number"};
  }
  // This also keeps a slip of the hand from writing over a map.
  if (!options.output.ends_with(".png") && !options.output.ends_with(".PNG")) {
    return Error{ErrorCode::unsupported, "the output's name must end in .png", {options.output}};
  }
  return {};
}

}  // namespace

Result<> render(const RenderOptions& options) {
  ORRERY_TRY(check_options(options));
  ORRERY_TRY_ASSIGN(const TiledMap map, load_tiled(options.map));
  for (const tiled::ImageFile& image : map.images) {
    if (std::error_code absent; std::filesystem::equivalent(image.path, options.output, absent)) {
      return Error{ErrorCode::cannot_write,
                   "this is one of the map's own images. Choose another name for the output.",
                   {options.output}};
    }
  }
  const MapPlacement in_pixels{.pixels_per_metre = 1};
  const Rect area = pictured_area(MapGeometry(map, in_pixels));
  ORRERY_TRY_ASSIGN(const Int2 size, picture_size(area.size(), options));
  ORRERY_TRY(check_overdraw(map, size, options));

  Atlas atlas;
  const MapPictureOptions look{.placement = in_pixels,
                               .filter = options.no_smoothing ? Filter::nearest : Filter::smooth,
                               .parallax = false,
                               .whole_pixels = true,
                               .shapes = !options.no_shapes};
  ORRERY_TRY_ASSIGN(const MapPicture picture, MapPicture::make(map, atlas, look));
  const Vec2 seen = to_vec2(size) / options.scale;
  Frame frame;
  frame.begin(atlas, size);
  frame.set_background(colors::clear);
  frame.set_camera(
      {.center = {area.min.x + seen.x / 2, area.max.y - seen.y / 2}, .height = seen.y});
  picture.draw(frame, options.seconds);
  frame.finish();

  Image image;
  Result<> drawn;
  Workers().run([&] { drawn = CpuRenderer().render_into(frame, image); });
  ORRERY_TRY(drawn);
  return save_png(options.output, image);
}

}  // namespace orrery::tool
