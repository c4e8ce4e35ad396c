// The scores, the keys, the map between the two views, and the winner.
#include <orrery/game/control_hints.hpp>
#include <orrery/game/online_seat.hpp>
#include <orrery/game/play_commands.hpp>
#include <orrery/plugins/cameras/commands.hpp>
#include <orrery/plugins/minimap/paint.hpp>
#include <orrery/ui/ui.hpp>

#include "race.hpp"

namespace race {
namespace {

ui::Element score(const Scores& scores, std::size_t team) {
  const int found = scores.crystals[team];
  return ui::panel({ui::row({ui::heading(team_names[team]).color(team_colors[team]), ui::space(),
                             ui::picture("crystal").size({18, 28}),
                             ui::heading(fmt::format("{} / {}", found, crystals_to_win))}),
                    ui::bar(static_cast<float>(found) / crystals_to_win).color(team_colors[team])})
      .width(250)
      .gap(6)
      .padding({16, 12});
}

ui::Element keys(const Painting& painting, int player) {
  const auto& hints = painting.shared<ControlHints>();
  const Feed& feed = *painting.view.feed(player == 0 ? "left" : "right");
  if (feed.area.size().x == 0 || painting.shared<OnlineSeat>().watching) return {};
  const bool strayed = feed.aim.free;
  const auto look_from = [&](Vantage vantage) {
    return hints.of(command(FollowEntity{.vantage = vantage}, player));
  };
  return ui::panel(
             {strayed ? ui::hint(hints.of(command(ResetCamera{}, player)), "follow again")
                      : ui::Element{},
              ui::hint(hints.of_each({"up", "left", "down", "right"}, player), "run"),
              player == 0
                  ? ui::hint(hints.of_each({"turn left", "turn right"}), "turn the view")
                  : ui::hint(fmt::format("{} {} {}", look_from(Vantage::over),
                                         look_from(Vantage::behind), look_from(Vantage::inside)),
                             "change the view"),
              ui::hint("Mouse", "select and send chicks")})
      .text_size(15)
      .gap(5)
      .padding({14, 10});
}

ui::Element hud(const Painting& painting) {
  const Scores& scores = *painting.current.resource<Scores>();
  const Color edge = painting.shared<ui::Theme>().panel;
  // Violet sees most of the way round the meadow, so an outline of that would fill the map.
  const ui::Element map = ui::minimap({.feed = painting.feed.name,
                                       .ground = paint_ground,
                                       .outlines = {colors::white, colors::clear}});
  const bool is_split = painting.feed.area != Feed().area;
  const ui::Element divider = is_split ? ui::stack({}).width(4).background(edge) : ui::Element{};
  return ui::stack({ui::row({ui::space(), divider, ui::space()}).align(ui::Align::stretch).grow(),
                    score(scores, 0).at(pivots::top_left, {16, 16}),
                    score(scores, 1).at(pivots::top_right, {-16, 16}),
                    keys(painting, 0).at(pivots::bottom_left, {16, -16}),
                    keys(painting, 1).at(pivots::bottom_right, {-16, -16}),
                    ui::panel({map.size({190, 190})}).padding(6).at(pivots::bottom, {0, -16})})
      .grow();
}

ui::Element result(const Painting& painting) {
  const auto team =
      static_cast<std::size_t>(painting.current.resource<Scores>()->winner().value_or(0));
  return ui::veil(
      ui::panel({ui::heading(fmt::format("{} wins", team_names[team]))
                     .text_size(44)
                     .color(team_colors[team])
                     .align(ui::Align::center),
                 ui::button("Race again", command(EnterStage{"meadow"})).tone(ui::Tone::accent),
                 ui::button("Quit", command(Quit{}))})
          .width(360));
}

void show_result(Painting& painting) {
  const bool over = painting.current.resource<Scores>()->winner().has_value();
  if (!over) painting.view.hide("result");
  if (over && !painting.view.shows("result")) painting.view.show("result");
}

}  // namespace

void add_hud(Scenes& scenes) {
  scenes.add({"hud"}, ui::screen(hud));
  scenes.add({.name = "result", .shown = false, .focus = Focus::keys}, ui::screen(result));
  scenes.each_frame(show_result);
}

}  // namespace race
