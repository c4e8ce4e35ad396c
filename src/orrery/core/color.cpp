#include <orrery/core/color.hpp>

#include <charconv>
#include <memory>

namespace orrery {

Color hsv(float hue, float saturation, float value) {
  const auto channel = [&](float peak) {
    const float away = magnitude(wrap(hue - peak + 0.5F, 1) - 0.5F);
    return detail::to_channel(255 * value * (1 - saturation * clamp(away * 6 - 1, 0, 1)));
  };
  return {channel(0), channel(1.0F / 3), channel(2.0F / 3)};
}

std::optional<Color> parse_color(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  if (text.size() != 6 && text.size() != 8) return std::nullopt;
  std::uint32_t packed = 0;
  const char* first = std::to_address(text.begin());
  const char* end = first + text.size();
  if (std::from_chars(first, end, packed, 16).ptr != end) return std::nullopt;
  return text.size() == 6 ? rgb(packed) : rgba(packed);
}

}  // namespace orrery
