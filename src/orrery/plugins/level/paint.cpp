#include <orrery/plugins/level/paint.hpp>

#include <orrery/assets/ldtk/map.hpp>
#include <orrery/assets/store.hpp>
#include <orrery/frame/frame.hpp>

namespace orrery {

ScenesPart map_painter(std::string file, MapPictureOptions options) {
  return [file = std::move(file), options = std::move(options)](Scenes& scenes) -> Result<> {
    ORRERY_TRY_ASSIGN(const auto map, scenes.assets().load(file, load_map));
    ORRERY_TRY_ASSIGN(const MapPicture picture, MapPicture::make(*map, scenes.atlas(), options));
    scenes.add([picture, background = map->background](Painting& painting) {
      if (background) painting.frame.set_background(*background);
      picture.draw(painting.frame, painting.seconds());
    });
    return {};
  };
}

}  // namespace orrery
