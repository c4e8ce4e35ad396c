// A sheet's frames and slices into an Atlas.
#include <algorithm>

#include <orrery/assets/aseprite/sheet.hpp>
#include <orrery/frame/image_file.hpp>

namespace orrery::aseprite {
namespace {

Image unpacked(const Image& image, const Frame& frame) {
  const auto [corner, size] = frame.area;
  Image upright(frame.rotated ? Int2{size.y, size.x} : size);
  for (int y = 0; y < upright.height(); ++y) {
    for (int x = 0; x < upright.width(); ++x) {
      const Int2 from = corner + (frame.rotated ? Int2{size.x - 1 - y, x} : Int2{x, y});
      upright.at(x, y) = image.at(from.x, from.y);
    }
  }
  return Image(frame.source_size).paste(upright, frame.offset);
}

Result<> add_slice(Atlas& atlas, std::string_view name, const Sheet& sheet, const Slice& slice) {
  bool first = true;
  for (int frame = 0; frame < std::ssize(sheet.frames); ++frame) {
    const SliceKey* key = slice.key_at(frame);
    if (key == nullptr) continue;
    const Int2 canvas = sheet.frames[frame].source_size;
    const Int2 end = key->area.corner + key->area.size;
    const Int2 corner{std::max(key->area.corner.x, 0), std::max(key->area.corner.y, 0)};
    const PixelRect area{corner,
                         Int2{std::min(end.x, canvas.x), std::min(end.y, canvas.y)} - corner};
    if (area.size.x < 1 || area.size.y < 1) continue;
    const std::string whole = frame_sprite(name, frame);
    ORRERY_TRY(atlas.add_part(fmt::format("{}:{}", whole, slice.name), Name(whole), area));
    if (std::exchange(first, false)) {
      ORRERY_TRY(atlas.add_part(fmt::format("{}:{}", name, slice.name), Name(whole), area));
    }
  }
  return {};
}

}  // namespace

std::string frame_sprite(std::string_view sheet, int frame) {
  return fmt::format("{}/{}", sheet, frame);
}

Result<> add_sprites(Atlas& atlas, std::string_view name, const Sheet& sheet, Filter filter) {
  ORRERY_TRY_ASSIGN(const Image image, load_image(sheet.image));
  for (const Frame& frame : sheet.frames) {
    if (image.contains(frame.area)) continue;
    return Error{ErrorCode::malformed,
                 fmt::format(R"(the frame "{}" reaches outside this image)", frame.name),
                 {sheet.image.string()}};
  }
  atlas.add(name, image, filter);
  for (int index = 0; index < std::ssize(sheet.frames); ++index) {
    const Frame& frame = sheet.frames[index];
    if (frame.rotated || frame.offset != Int2{} || frame.area.size != frame.source_size) {
      atlas.add(frame_sprite(name, index), unpacked(image, frame), filter);
    } else {
      ORRERY_TRY(atlas.add_part(frame_sprite(name, index), Name(name), frame.area));
    }
  }
  for (const Slice& slice : sheet.slices) ORRERY_TRY(add_slice(atlas, name, sheet, slice));
  return {};
}

}  // namespace orrery::aseprite
