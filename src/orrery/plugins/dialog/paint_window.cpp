#include <algorithm>

#include <orrery/frame/frame.hpp>
#include <orrery/plugins/dialog/paint.hpp>
#include <orrery/rules/commands.hpp>
#include <orrery/ui/desk.hpp>

namespace orrery {
namespace {

constexpr const char* dialog_scene = "dialog";

/// Null while there is nothing to show yet.
const Conversation* visible_talk(const World& world, int player) {
  const auto* all = world.resource<Conversations>();
  const Conversation* talk = all != nullptr ? all->of_player(player) : nullptr;
  const bool shows = talk != nullptr && (!talk->shown.text.empty() || !talk->shown.answers.empty());
  return shows ? talk : nullptr;
}

ui::Element at_foot_of_feed(const Painting& painting, int player) {
  const Conversation* talk = visible_talk(painting.current, player);
  if (talk == nullptr) return {};
  const auto feed = std::ranges::find_if(painting.view.feeds, [&](const Feed& one) {
    return one.player == player && one.area.size().x > 0 && one.area.size().y > 0;
  });
  const Rect area = feed != painting.view.feeds.end() ? feed->area : Rect{{0, 0}, {1, 1}};
  const Int2 pixels = painting.frame.size();
  const Vec2 window = to_vec2(pixels) / painting.shared<ui::Desk>().scale_in(pixels);
  return ui::stack({dialog_panel(painting, *talk).width(880).at(pivots::bottom)})
      .padding(16)
      .size(area.size() * window)
      .at(pivots::top_left, area.min * window);
}

/// One scene for all players, since only one scene has the keys.
class DialogScreen final : public Screen {
 public:
  void paint(Painting& painting) override {
    paused_ = painting.pace.paused;
    for (const Feed& feed : painting.view.feeds) {
      std::shared_ptr<Screen>& panel = panels_[feed.player];
      if (panel) continue;
      panel = ui::screen(
          [player = feed.player](const Painting& now) { return at_foot_of_feed(now, player); });
    }
    for (const auto& [player, panel] : panels_) {
      panel->give_keys(has_keys_);
      panel->paint(painting);
    }
  }

  bool take(Interaction& now) override {
    const auto* moved = now.as<ControlMoved>();
    const bool of_one_player = moved != nullptr && (std::holds_alternative<Key>(moved->control) ||
                                                    std::holds_alternative<Pad>(moved->control));
    bool taken = take_digit(now);
    for (const auto& [player, panel] : panels_) {
      if (!of_one_player || player == now.player) taken = taken || panel->take(now);
    }
    return taken;
  }

  void close(Situation& /*now*/) override { panels_.clear(); }
  void give_keys(bool has_them) override { has_keys_ = has_them; }
  [[nodiscard]] std::optional<Rect> locate(std::string_view label) const override {
    for (const auto& [player, panel] : panels_) {
      if (const std::optional<Rect> found = panel->locate(label)) return found;
    }
    return {};
  }

 private:
  [[nodiscard]] bool take_digit(const Interaction& now) const {
    const Conversation* talk = visible_talk(now.world, now.player);
    if (talk == nullptr || paused_) return false;
    const std::vector<DialogExchange::Answer>& answers = talk->shown.answers;
    for (std::size_t index = 0; index < std::min<std::size_t>(answers.size(), 9); ++index) {
      if (!now.pressed(static_cast<Key>(static_cast<std::size_t>(Key::digit_1) + index))) continue;
      now.give(command(GiveAnswer{answers[index].name}, now.player));
      return true;
    }
    return false;
  }

  std::map<int, std::shared_ptr<Screen>> panels_;
  bool has_keys_ = false;
  bool paused_ = false;
};

}  // namespace

void dialog_window(Scenes& scenes) {
  scenes.expect_plugin("Dialog", "dialog_window");
  scenes.add({.name = dialog_scene, .shown = false, .focus = Focus::keys},
             std::make_shared<DialogScreen>());
  scenes.each_frame([](Painting& painting) {
    View& view = painting.view;
    const bool wanted = std::ranges::any_of(view.feeds, [&](const Feed& feed) {
      return visible_talk(painting.current, feed.player) != nullptr;
    });
    if (wanted == view.shows(dialog_scene)) return;
    wanted ? view.show(dialog_scene) : view.hide(dialog_scene);
  });
}

}  // namespace orrery
