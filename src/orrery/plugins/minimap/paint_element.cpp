// The minimap in the UI.
#include <orrery/ecs/world.hpp>
#include <orrery/plugins/cameras/commands.hpp>
#include <orrery/plugins/minimap/paint.hpp>
#include <orrery/rules/commands.hpp>
#include <orrery/ui/ui.hpp>

namespace orrery {
namespace {

/// What the map showed as a drag began. One that is centred on the camera would otherwise run away
/// under the pointer.
struct MinimapDrag {
  std::optional<Camera> shown;
};

void go_to_pointer(const Minimap& map, Interaction& event, Vec2 place, Vec2 size) {
  std::optional<Camera>& shown = event.shared<MinimapDrag>().shown;
  const Int2 pixels{static_cast<int>(size.x), static_cast<int>(size.y)};
  if (event.pressed(PointerButton::left)) {
    const auto* space = event.world.resource<Space>();
    shown = map.camera(event.view, space != nullptr ? *space : Space{}, pixels);
  } else if (event.as<PointerMoved>() == nullptr) {
    shown.reset();
  }
  if (!shown) return;
  const Vec2 point = shown->to_world(lesser(greater(place, Vec2{}), size), pixels);
  event.give(command(CenterCamera{point, map.feed_in(event.view).name}));
}

}  // namespace

ui::Element ui::minimap(Minimap map) {
  const auto kept = std::make_shared<const Minimap>(std::move(map));
  const auto draw = [kept](const Painting& painting, Frame& into) { kept->paint(painting, into); };
  const auto take = [kept](Interaction& event, Vec2 place, Vec2 size) {
    if (kept->click_to_go) go_to_pointer(*kept, event, place, size);
  };
  return ui::drawing(draw, take);
}

std::function<void(Scenes&)> corner_minimap(Minimap map, MinimapPlace place) {
  const Vec2 inwards{1 - 2 * place.corner.x, 2 * place.corner.y - 1};
  const ui::Element plate = ui::panel({ui::minimap(std::move(map)).size(place.size)})
                                .padding(4)
                                .at(place.corner, inwards * place.margin);
  return [plate, name = std::move(place.scene)](Scenes& scenes) {
    take_camera_commands(scenes);
    scenes.add({name}, ui::screen([plate](const Painting&) { return ui::Element(plate); }));
  };
}

}  // namespace orrery
