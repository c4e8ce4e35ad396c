#include "pictures.hpp"

#include <cmath>

#include <orrery/core/jobs.hpp>
#include <orrery/frame/image_file.hpp>
#include <orrery/raster/cpu_renderer.hpp>

namespace orrery::tool {

Result<Int2> picture_size(Vec2 area, const RenderOptions& options) {
  constexpr float most_picture_pixels = 1 << 27;
  const Vec2 size =
      greater({1, 1}, Vec2{std::round(area.x * options.scale), std::round(area.y * options.scale)});
  if (greater(size.x, size.y) > Image::longest_side || size.x * size.y > most_picture_pixels) {
    return Error{
        ErrorCode::too_large,
        fmt::format("the picture would have {:.0f} by {:.0f} pixels, and the limits are {} "
                    "a side and {:.0f} in all. Shrink it with --scale.",
                    size.x, size.y, Image::longest_side, most_picture_pixels),
        {options.file}};
  }
  return Int2{static_cast<int>(size.x), static_cast<int>(size.y)};
}

Result<> check_is_not_output(const std::filesystem::path& image, const RenderOptions& options) {
  if (std::error_code absent; !std::filesystem::equivalent(image, options.output, absent))
    return {};
  return Error{ErrorCode::cannot_write,
               "this is one of the file's own images. Choose another name for the output.",
               {options.output}};
}

Result<> save_frame(Frame& frame, const RenderOptions& options) {
  frame.finish();

  Image image;
  Result<> drawn;
  Workers().run([&] { drawn = CpuRenderer().render_into(frame, image); });
  ORRERY_TRY(drawn);
  return save_png(options.output, image);
}

}  // namespace orrery::tool
