#include <orrery/app/detail/screens/screens.hpp>
#include <orrery/ui/ui.hpp>

namespace orrery {

std::shared_ptr<Screen> pace_screen() {
  return ui::screen([](const Painting& painting) {
    const Playback& pace = painting.pace;
    ui::Elements words;
    if (!pace.notice.empty()) words.push_back(ui::text(std::string(pace.notice)));
    if (pace.paused && !pace.for_scene && !pace.rewinding)
      words.push_back(ui::text("Paused").bold());
    if (pace.tempo != 1)
      words.push_back(ui::text(fmt::format("×{}", pace.tempo)).bold().tone(ui::Tone::accent));
    if (words.empty()) return ui::Element();
    // On a plate of its own, since the game may have text in this corner too.
    return ui::panel({ui::row(words).gap(14)})
        .padding({16, 9})
        .at(pivots::bottom_right, {-12, -12});
  });
}

}  // namespace orrery
