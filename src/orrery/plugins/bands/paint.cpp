#include <orrery/plugins/bands/paint.hpp>

#include <orrery/frame/frame.hpp>
#include <orrery/rules/commands.hpp>

namespace orrery {

void paint_bands(Painting& painting) {
  const auto* map = painting.current.resource<SectorMap>();
  if (map == nullptr) return;
  Frame& frame = painting.frame;
  const Vec2 gap = map->size.x > 12 * frame.pixel_size() ? Vec2{1, 1} * frame.pixel_size() : Vec2{};
  painting.space.each_copy(painting.space.bounds(), frame.visible(), [&](Vec2 shift) {
    for (int sector = 0; std::cmp_less(sector, map->bands.size()); ++sector) {
      const std::uint8_t band = map->bands[sector];
      if (band == SectorMap::asleep) continue;
      const Vec2 corner =
          map->origin + to_vec2({sector % map->count.x, sector / map->count.x}) * map->size + shift;
      frame.rectangle(Rect{corner, corner + map->size}.grown(-gap),
                      hsv(wrap(0.42F - 0.3F * static_cast<float>(band), 1), 0.7F, 1)
                          .faded(gap == Vec2{} ? 0.7F : 0.2F),
                      -1);
    }
  });
}

void anchor_cameras(Scenes& scenes) {
  scenes.expect_plugin(plugin_name<Bands>(), "anchor_cameras");
  scenes.each_tick([](Situation& now) {
    const auto* map = now.world.resource<SectorMap>();
    const auto* placed = now.world.resource<PlacedAnchors>();
    if (map == nullptr || placed == nullptr) return;
    const Space& space = *now.world.resource<Space>();
    for (std::uint32_t number = 0;
         number < std::min<std::size_t>(now.view.feeds.size(), PlaceAnchor::most_each); ++number) {
      const Feed& feed = now.view.feeds[number];
      const Vec2 center = space.wrapped(feed.camera.center);
      const bool is_there =
          std::ranges::any_of(placed->all, [&](const PlacedAnchors::Anchor& anchor) {
            return anchor.player == feed.player && anchor.number == number &&
                   length(space.offset(anchor.place, center)) < map->size.x / 4;
          });
      if (feed.aimed && !is_there) now.give(command(PlaceAnchor{center, number}, feed.player));
    }
  });
}

}  // namespace orrery
