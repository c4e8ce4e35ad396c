// Draws each entity that has a Position, and a Look or an Animator.
#pragma once

#include <orrery/game/scenes.hpp>
#include <orrery/plugins/animation/figures.hpp>
#include <orrery/plugins/looks/detail/dresser.hpp>
#include <orrery/plugins/looks/look.hpp>
#include <orrery/plugins/looks/paint_placing.hpp>

namespace orrery {

/// `Looks()` as a plain painter: sorted by height, with no functions and no figures.
void paint_looks(Painting& painting);

/// A part of the `scenes` section: `.scenes(Looks({Sorting::y}).animated(figures).each(blush))`.
class Looks {
 public:
  explicit Looks(Staging staging = {}) : staging_(staging) {}

  /// The definition that the Animation plugin has. Its sheets go into the atlas.
  Looks& animated(Figures::Definition definition);

  /// Called each frame, in the order given, for each entity that has the components which it takes.
  /// It may take `Appearance&`, `Painting&`, the `Entity`, and components: as const, and by pointer
  /// if they may be absent. What it draws by itself at the sprite's depth lies beneath the sprite.
  template <class Function>
  Looks& each(Function function) {
    dressers_.push_back(detail::dresser_of<false>({}, std::move(function)));
    return *this;
  }
  /// The same, for those that bear the effect. It may take the oldest `RunningEffect` too.
  template <class Function>
  Looks& under(const SourceName& effect, Function function) {
    effects_.push_back(effect);
    dressers_.push_back(detail::dresser_of<true>(effect.name, std::move(function)));
    return *this;
  }
  /// Tints all that bear the effect.
  Looks& under(const SourceName& effect, Color tint);

  /// Adds the painter.
  Result<> operator()(Scenes& scenes) const;

 private:
  Staging staging_;
  Figures::Definition figures_;
  std::vector<detail::Dresser> dressers_;
  std::vector<SourceName> effects_;
};

/// Puts image files of the assets into the atlas, each under its file's name without the extension.
Result<> load_pictures(const Scenes& scenes, std::initializer_list<std::string_view> files);

/// Runs a definition and puts its sheets into the atlas, for a painter that draws clips by itself.
Result<std::shared_ptr<const Figures>> load_figures(const Scenes& scenes,
                                                    const Figures::Definition& definition);

}  // namespace orrery
