#include <orrery/plugins/level/detail/surroundings.hpp>

#include <algorithm>
#include <array>
#include <map>

#include <orrery/assets/tiled/detail/images.hpp>
#include <orrery/assets/tiled/geometry.hpp>

namespace orrery::detail {
namespace {

/// The middle pixel of the foremost tile there that is opaque in its middle.
Result<Color> color_at(const MapGeometry& geometry, Vec2 pixel, Color background,
                       std::map<std::size_t, Image>& images) {
  const TiledMap& map = geometry.map();
  for (auto layer = map.layers.rbegin(); layer != map.layers.rend(); ++layer) {
    const tiled::Gid gid = layer->cells.at(geometry.cell_at(*layer, geometry.to_world(pixel)));
    const std::optional<tiled::ImagePart>& part = map.tile(gid).image;
    if (!part || !layer->visible || layer->opacity < 1) continue;
    if (!images.contains(part->image)) {
      ORRERY_TRY_ASSIGN(images[part->image], load_pixels(map.images[part->image]));
    }
    const Color color = images[part->image].at(part->corner.x + part->size.x / 2,
                                               part->corner.y + part->size.y / 2);
    if (color.a == 255) return color;
  }
  return background;
}

}  // namespace

Result<Color> color_around_rooms(const TiledMap& map, Color background) {
  constexpr std::size_t most_rooms = 32;
  if (map.rooms.empty()) return background;
  const MapGeometry geometry(map);
  std::map<std::size_t, Image> images;
  std::map<std::array<std::uint8_t, 3>, int> votes;
  for (std::size_t room = 0; room < std::min(map.rooms.size(), most_rooms); ++room) {
    const Rect area = map.rooms[room].area.grown({-0.5F, -0.5F});
    for (const float along : {0.1F, 0.3F, 0.5F, 0.7F, 0.9F}) {
      for (const Vec2 at : {Vec2{along, 0}, Vec2{along, 1}, Vec2{0, along}, Vec2{1, along}}) {
        ORRERY_TRY_ASSIGN(const Color color,
                          color_at(geometry, area.min + area.size() * at, background, images));
        ++votes[{color.r, color.g, color.b}];
      }
    }
  }
  const auto [r, g, b] =
      std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
  return Color{r, g, b};
}

}  // namespace orrery::detail
