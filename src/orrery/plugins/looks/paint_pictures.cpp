#include <orrery/assets/store.hpp>
#include <orrery/frame/atlas.hpp>
#include <orrery/frame/image_file.hpp>
#include <orrery/plugins/looks/paint.hpp>

namespace orrery {

Result<> load_pictures(const Scenes& scenes, std::initializer_list<std::string_view> files) {
  for (const std::filesystem::path file : files) {
    ORRERY_TRY_ASSIGN(Image image, load_image(scenes.assets().find(file)));
    ORRERY_TRY_ASSIGN(const std::string name, scenes.name_for("picture", file));
    scenes.atlas().add(name, std::move(image));
  }
  return {};
}

}  // namespace orrery
