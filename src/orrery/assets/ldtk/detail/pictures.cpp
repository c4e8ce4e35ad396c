// Fitting and cropping parts of images.
#include <cmath>

#include <orrery/assets/ldtk/detail/reader.hpp>

namespace orrery::ldtk {

Picture fitted(const tiled::ImagePart& part, Vec2 size, Vec2 pivot, TileFit fit) {
  const Vec2 own = to_vec2(part.size);
  const Vec2 ratio = size / own;
  const auto scaled = [&](float scale) {
    return Picture{part, Rect{{}, own * scale}.moved((size - own * scale) * pivot)};
  };
  switch (fit) {
    case TileFit::fit_inside: return scaled(lesser(ratio.x, ratio.y));
    case TileFit::cover:
      return {cropped(scaled(greater(ratio.x, ratio.y)), {{}, size}).part, {{}, size}};
    case TileFit::cropped: return cropped(scaled(1), {{}, size});
    case TileFit::uncropped: return scaled(1);
    default: return {part, {{}, size}};
  }
}

Picture cropped(const Picture& picture, const Rect& window) {
  const Vec2 own = to_vec2(picture.part.size);
  const Vec2 scale = picture.box.size() / own;
  const auto pixel_at = [&](Vec2 point, Vec2 least, Vec2 most) {
    const Vec2 pixel = (point - picture.box.min) / scale;
    return lesser(greater(least, Vec2{std::round(pixel.x), std::round(pixel.y)}), most);
  };
  const Vec2 low = pixel_at(window.min, {}, own - Vec2{1, 1});
  const Vec2 high = pixel_at(window.max, low + Vec2{1, 1}, own);
  const auto whole = [](Vec2 pair) {
    return Int2{static_cast<int>(pair.x), static_cast<int>(pair.y)};
  };
  return {{picture.part.image, picture.part.corner + whole(low), whole(high - low)},
          Rect{low * scale, high * scale}.moved(picture.box.min)};
}

}  // namespace orrery::ldtk
