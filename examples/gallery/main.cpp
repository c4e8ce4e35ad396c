// Lists the other examples, and starts them.
#include <orrery/app/app.hpp>
#include <orrery/core/log.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/game/play_commands.hpp>
#include <orrery/rules/commands.hpp>
#include <orrery/ui/ui.hpp>

#include "programs.hpp"

namespace gallery {

using namespace orrery;

struct StartExample {
  static constexpr bool local = true;
  std::string name;
};

ui::Element card(const Painting& painting, const Example& example) {
  const Vec2 size{272, 153};
  const bool running = painting.shared<Programs>().is_running(example.name);
  const ui::Element picture = painting.atlas.contains(example.name)
                                  ? ui::picture(example.name)
                                  : ui::stack({}).background(rgb(0x11151c));
  const ui::Element face =
      ui::column({picture.size(size),
                  ui::text(example.name + (running ? "  (running)" : "")).bold(),
                  ui::text(example.summary).text_size(12).width(size.x).height(48)})
          .gap(3);
  return ui::button(face, {command(StartExample{example.name})}).padding(8).key(example.name);
}

ui::Element shelves(const Painting& painting) {
  const Int2 window = painting.frame.size();
  const std::size_t across = std::clamp(window.x * 720 / std::max(window.y, 1) / 306, 1, 6);
  ui::Elements rows;
  for (std::size_t first = 0; first < examples().size(); first += across) {
    ui::Elements cards;
    for (const Example& example :
         std::span(examples()).subspan(first, std::min(across, examples().size() - first)))
      cards.push_back(card(painting, example));
    rows.push_back(ui::row(cards).gap(10));
  }
  return ui::list(rows).gap(10).padding(8).on_cancel(command(Quit{}));
}

void define_scenes(Scenes& scenes) {
  scenes.add([](Painting& painting) {
    painting.frame.set_background(rgb(0x1a202a));
    if (painting.pace.elapsed > 0) painting.shared<Programs>().look_after(painting.atlas);
  });
  scenes.add({.name = "examples", .focus = Focus::modal}, ui::screen(shelves));
  scenes.on_command<StartExample>([](const StartExample& asked, Situation& now) {
    if (const Result<> started = now.shared<Programs>().start(asked.name); !started)
      notify("{}", started.error().text());
  });
}

}  // namespace gallery

ORRERY_GAME {
  return orrery::Game{{.title = "Orrery's examples"},
                      orrery::stage("gallery").scenes(gallery::define_scenes)};
}
