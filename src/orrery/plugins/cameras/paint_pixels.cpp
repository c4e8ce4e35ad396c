#include <orrery/plugins/cameras/pixels.hpp>

#include <map>

#include <orrery/frame/frame.hpp>

namespace orrery {
namespace detail {

struct ShownPixels {
  std::map<std::string, std::weak_ptr<const PixelLayer>> by_feed;
};

}  // namespace detail

Painter pixel_layer_painter(const PixelStyle& style) {
  return [style](Painting& painting) {
    painting.shared<detail::ShownPixels>().by_feed[painting.feed.name] =
        painting.frame.begin_pixels(style).weak_from_this();
  };
}

std::optional<PixelHit> pixel_under_pointer(const Situation& now) {
  const auto layer = now.shared<detail::ShownPixels>().by_feed[now.feed.name].lock();
  return layer ? layer->pick(now.in_feed()) : std::nullopt;
}

}  // namespace orrery
