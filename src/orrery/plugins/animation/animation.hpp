// Animation: plays figures' clips in game time, and tells of their frames. It draws nothing: for
// that, give the same definition to Looks.
#pragma once

#include <orrery/game/plugin.hpp>
#include <orrery/plugins/animation/animator.hpp>
#include <orrery/plugins/animation/figures.hpp>
#include <orrery/rules/language/rule.hpp>

namespace orrery {

/// It runs in `post_update`, so it shows what the tick's systems and effects have asked for.
class Animation : public Plugin {
 public:
  explicit Animation(Figures::Definition definition) : definition_(std::move(definition)) {}
  void install(Setup& setup) override;

 private:
  Figures::Definition definition_;
};

namespace language {

/// `on<FrameEvent>`, for the event of that name alone.
Rule on_frame(const SourceName& event, SourceName name);

}  // namespace language
}  // namespace orrery
