// The title, which lies over the living level, and the pause menu.
#include "paint.hpp"

namespace platformer {
namespace {

using ui::Tone;

ui::Element title(const Painting& painting) {
  const bool has_save = !painting.shared<SavedGames>().all.empty();
  const ui::Element buttons = ui::column({
      ui::button("Play", command(EnterStage{"level"})).tone(Tone::accent),
      ui::button("Continue", command(ContinueGame{})).enabled(has_save),
      ui::button("Controls", command(ShowScene{"controls"})),
      ui::button("Settings", command(ShowScene{"settings"})),
      ui::button("Quit", command(Quit{})),
  });
  const auto line = [](const char* words, float size) {
    return ui::text(words).text_size(size).bold().align(ui::Align::center);
  };
  return ui::panel({line("The Fox", 76).color(palette::gold), line("and the Orrery", 36),
                    ui::stack({}).height(26), buttons.text_size(20)})
      .width(380)
      .padding(28)
      .gap(0)
      .at(pivots::center, {60, 0});
}

ui::Element pause_menu(const Painting& painting) {
  const EncodedCommand resume = command(HideScene{"pause"});
  return ui::veil(ui::window("Paused",
                             {ui::button("Resume", resume).tone(Tone::accent),
                              ui::button("Save", {resume, command(SaveGame{})}),
                              ui::button("Load", command(ContinueGame{}))
                                  .enabled(!painting.shared<SavedGames>().all.empty() &&
                                           !painting.shared<OnlineSeat>().online),
                              ui::button("Start again", command(EnterStage{"level"})),
                              ui::button("Controls", command(ShowScene{"controls"})),
                              ui::button("Settings", command(ShowScene{"settings"})),
                              ui::button("Quit", command(Quit{}))},
                             resume)
                      .width(320));
}

/// Whoever just walks off, or is joined, has begun to play. Until then there is nothing to pause.
void leave_title_on_walking(Painting& painting) {
  const World& world = painting.current;
  const Progress& progress = *world.resource<Progress>();
  const Position* first = world.get<Position>(hero_of(world, 0));
  const bool walked = first != nullptr && magnitude(first->x - progress.restart.x) > 0.25F;
  if (painting.view.shows("title") && (walked || progress.checkpoint || hero_of(world, 1)))
    painting.view.hide("title");
  if (painting.view.shows("title")) painting.view.hide("pause");
}

}  // namespace

void add_menus(Scenes& scenes) {
  scenes.shared<ui::Theme>() = {.radius = 5,
                                .text = palette::cream,
                                .quiet = rgb(0xb3a3d1),
                                .accent = palette::gold,
                                .on_accent = palette::ink,
                                .panel = palette::ink,
                                .edge = rgba(0xffd9f030),
                                .control = rgb(0x3b2b63),
                                .control_lit = rgb(0x59408f),
                                .well = rgb(0x120c22),
                                .veil = rgba(0x120c2290)};
  const World& world = scenes.world();
  const bool greets = !scenes.shared<OnlineSeat>().online &&
                      world.resource<StageEntry>()->tick == 0 &&
                      world.resource<Options>()->level.empty();
  scenes.add({.name = "title", .shown = greets, .focus = Focus::keys, .bars_saving = true},
             ui::screen(title));
  scenes.add({.name = "pause", .shown = false, .focus = Focus::modal, .pauses = true},
             ui::screen(pause_menu));
  scenes.each_frame(leave_title_on_walking);
}

}  // namespace platformer
