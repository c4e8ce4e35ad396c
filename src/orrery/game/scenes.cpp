#include <orrery/game/scenes.hpp>

namespace orrery {

void Scenes::add(SceneSettings settings, Painter painter) {
  contents_->scenes.push_back({std::move(settings), {std::move(painter)}});
}

void Scenes::add(SceneSettings settings, std::shared_ptr<Screen> screen) {
  contents_->scenes.push_back({std::move(settings), {}, std::move(screen)});
}

void Scenes::setting(SwitchSetting entry, std::function<void(bool)> apply) const {
  shared<Preferences>().add(std::move(entry), std::move(apply));
}

void Scenes::setting(LevelSetting entry, std::function<void(float)> apply) const {
  shared<Preferences>().add(std::move(entry), std::move(apply));
}

void Scenes::setting(ChoiceSetting entry, std::function<void(const std::string&)> apply) const {
  shared<Preferences>().add(std::move(entry), std::move(apply));
}

}  // namespace orrery
