#include <orrery/frame/mipmaps.hpp>

#include <algorithm>
#include <array>

namespace orrery {
namespace {

Image halved(const Image& image, bool srgb) {
  Image half({std::max(image.width() / 2, 1), std::max(image.height() / 2, 1)});
  // Squares stand in for the sRGB curve, which is near enough for an average and far quicker.
  const auto average = [](const std::array<Color, 4>& four, auto channel, bool squared) {
    float sum = 0;
    for (const Color texel : four) sum += (texel.*channel) * (squared ? texel.*channel : 1);
    return detail::to_channel(squared ? square_root(sum / 4) : sum / 4);
  };
  for (int y = 0; y < half.height(); ++y) {
    const int below = std::min(2 * y + 1, image.height() - 1);
    for (int x = 0; x < half.width(); ++x) {
      const int right = std::min(2 * x + 1, image.width() - 1);
      const std::array four{image.at(2 * x, 2 * y), image.at(right, 2 * y), image.at(2 * x, below),
                            image.at(right, below)};
      half.at(x, y) = {average(four, &Color::r, srgb), average(four, &Color::g, srgb),
                       average(four, &Color::b, srgb), average(four, &Color::a, false)};
    }
  }
  return half;
}

}  // namespace

Mipmaps Mipmaps::of(Image image, bool srgb) {
  Mipmaps made{.srgb = srgb};
  made.levels.push_back(std::move(image));
  while (made.levels.back().size() != Int2{1, 1})
    made.levels.push_back(halved(made.levels.back(), srgb));
  return made;
}

SharedPicture share_picture(Image image) {
  return image.empty() ? nullptr : std::make_shared<const Mipmaps>(Mipmaps::of(std::move(image)));
}

}  // namespace orrery
