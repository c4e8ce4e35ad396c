#include <orrery/assets/tiled/detail/images.hpp>

#include <algorithm>

#include <orrery/assets/aseprite/detail/artwork.hpp>
#include <orrery/frame/image_file.hpp>

namespace orrery {

Result<Image> load_pixels(const tiled::ImageFile& file) {
  if (file.fill) return Image(file.size, *file.fill);
  const auto load = aseprite::is_artwork(file.path) ? aseprite::load_artwork : load_image;
  ORRERY_TRY_ASSIGN(Image image, load(file.path));
  if (image.size() != file.size) {
    return Error{ErrorCode::malformed,
                 "the image has changed size since the map was loaded. Load the map again.",
                 {file.path.string()}};
  }
  if (file.color_key) std::ranges::replace(image.pixels(), *file.color_key, colors::clear);
  return image;
}

}  // namespace orrery
