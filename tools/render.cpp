// `orrery render`.
#include <cmath>
#include <numeric>

#include <orrery/assets/aseprite/sheet.hpp>
#include <orrery/assets/detail/file_format.hpp>
#include <orrery/assets/ldtk/project.hpp>
#include <orrery/assets/tiled/picture.hpp>

#include "pictures.hpp"

namespace orrery::tool {
namespace {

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
    for (const tiled::LooseTile& tile : layer.loose_tiles) add(tile.box.size());
    for (const tiled::Object& object : layer.objects) {
      add(object.image_box ? object.image_box->size() : object.size);
    }
  }
  if (drawn <= most_drawn_pixels) return {};
  return Error{
      ErrorCode::too_large,
      fmt::format("its tiles and objects add up to {:.0f} pixels, and the limit is {:.0f}. "
                  "Shrink it with --scale.",
                  drawn, most_drawn_pixels),
      {options.file}};
}

Result<> check_options(const RenderOptions& options, AssetFormat format) {
  const LevelChoice& choice = options.choice;
  if (format != AssetFormat::ldtk &&
      (!choice.world.empty() || !choice.levels.empty() || choice.depth)) {
    return Error{ErrorCode::malformed, "--world, --level and --depth are for an LDtk project"};
  }
  if (format != AssetFormat::aseprite && !options.tag.empty()) {
    return Error{ErrorCode::malformed, "--tag is for an Aseprite sheet"};
  }
  if (format != AssetFormat::gltf && !options.clip.empty()) {
    return Error{ErrorCode::malformed, "--clip is for a glTF model"};
  }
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

/// `area` is in pixels of the art, with Y up.
Result<> save_picture(const Atlas& atlas, const Rect& area, Int2 size, const RenderOptions& options,
                      FunctionRef<void(Frame&)> draw) {
  const Vec2 seen = to_vec2(size) / options.scale;
  Frame frame;
  frame.begin(atlas, size);
  frame.set_background(colors::clear);
  frame.set_camera(
      {.center = {area.min.x + seen.x / 2, area.max.y - seen.y / 2}, .height = seen.y});
  draw(frame);
  return save_frame(frame, options);
}

Result<> render_map(const TiledMap& map, Filter filter, const RenderOptions& options) {
  for (const tiled::ImageFile& image : map.images)
    ORRERY_TRY(check_is_not_output(image.path, options));
  const MapPlacement in_pixels{.pixels_per_metre = 1};
  const Rect area = pictured_area(MapGeometry(map, in_pixels));
  ORRERY_TRY_ASSIGN(const Int2 size, picture_size(area.size(), options));
  ORRERY_TRY(check_overdraw(map, size, options));

  Atlas atlas;
  const MapPictureOptions look{.placement = in_pixels,
                               .filter = filter,
                               .parallax = false,
                               .whole_pixels = true,
                               .shapes = !options.no_shapes};
  ORRERY_TRY_ASSIGN(const MapPicture picture, MapPicture::make(map, atlas, look));
  return save_picture(atlas, area, size, options,
                      [&](Frame& frame) { picture.draw(frame, options.seconds); });
}

Result<std::vector<int>> frames_to_show(const aseprite::Sheet& sheet,
                                        const RenderOptions& options) {
  if (options.tag.empty()) {
    std::vector<int> all(sheet.frames.size());
    std::iota(all.begin(), all.end(), 0);
    return all;
  }
  if (const aseprite::Tag* tag = sheet.tag(options.tag)) return tag->order();
  std::vector<std::string> names;
  names.reserve(sheet.tags.size());
  for (const aseprite::Tag& tag : sheet.tags) names.push_back(tag.name);
  return Error{ErrorCode::not_found, unknown_name("tag", options.tag, names), {options.file}};
}

Result<> render_sheet(const RenderOptions& options) {
  constexpr int row_length = 32;
  ORRERY_TRY_ASSIGN(const aseprite::Sheet sheet, load_aseprite(options.file));
  ORRERY_TRY(check_is_not_output(sheet.image, options));
  ORRERY_TRY_ASSIGN(const std::vector<int> frames, frames_to_show(sheet, options));
  Vec2 cell;
  for (const int frame : frames) cell = greater(cell, to_vec2(sheet.frames[frame].source_size));
  const auto count = static_cast<int>(frames.size());
  const Vec2 all = cell * to_vec2({std::min(count, row_length), (count - 1) / row_length + 1});
  ORRERY_TRY_ASSIGN(const Int2 size, picture_size(all, options));
  Atlas atlas;
  ORRERY_TRY(aseprite::add_sprites(atlas, "sheet", sheet));
  return save_picture(atlas, {{0, -all.y}, {all.x, 0}}, size, options, [&](Frame& frame) {
    for (int at = 0; at < count; ++at) {
      frame.sprite({.image = aseprite::frame_sprite("sheet", frames[at]),
                    .position = cell * to_vec2({at % row_length, -(at / row_length)}),
                    .size = to_vec2(sheet.frames[frames[at]].source_size),
                    .pivot = pivots::top_left});
    }
  });
}

}  // namespace

Result<> render(const RenderOptions& options) {
  const AssetFormat format = format_of_asset(options.file);
  ORRERY_TRY(check_options(options, format));
  if (format == AssetFormat::gltf) return render_model(options);
  if (format == AssetFormat::aseprite) return render_sheet(options);
  if (format == AssetFormat::tiled) {
    ORRERY_TRY_ASSIGN(const TiledMap map, load_tiled(options.file));
    return render_map(map, options.no_smoothing ? Filter::nearest : Filter::smooth, options);
  }
  ORRERY_TRY_ASSIGN(const LdtkProject project, load_ldtk(options.file));
  ORRERY_TRY_ASSIGN(const TiledMap map, make_map(project, options.choice));
  return render_map(map, Filter::nearest, options);
}

}  // namespace orrery::tool
