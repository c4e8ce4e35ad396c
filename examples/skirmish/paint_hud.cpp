// The screens: gold, training, the minimap, help, and who has won.
#include <orrery/game/control_hints.hpp>
#include <orrery/game/online_seat.hpp>
#include <orrery/plugins/minimap/paint.hpp>
#include <orrery/rules/commands.hpp>
#include <orrery/ui/help.hpp>
#include <orrery/ui/ui.hpp>

#include "paint.hpp"

namespace skirmish {
namespace {

const Camp& camp_of(const Painting& painting) {
  return painting.current.resource<Match>()->camps[painting.feed.player];
}

ui::Element card(const Painting& painting, Model model, const char* purpose) {
  const Camp& camp = camp_of(painting);
  const Specs& specs = specs_of(model);
  const auto portrait = [model](const Painting& outer, Frame& frame) {
    frame.set_camera({.height = 1.7F});
    paint_model(frame, model, color_of(outer, outer.feed.player), {}, 0.6F, 0.6F);
  };
  const auto queued = std::ranges::count(camp.queue, model);
  const float work = static_cast<float>(camp.built) * painting.current.resource<Time>()->dt();
  const std::string key = painting.shared<ControlHints>().of(command(Train{model}));
  const ui::Element words = ui::column(
      {ui::row({ui::hint(key, specs.name).bold(),
                ui::text(queued > 0 ? fmt::format("×{}", queued) : "").tone(ui::Tone::quiet),
                ui::space(), ui::text(std::to_string(specs.price)).tone(ui::Tone::accent)})
           .gap(6),
       ui::text(purpose).text_size(12).tone(ui::Tone::quiet),
       ui::bar(queued > 0 && camp.queue[0] == model ? work / specs.build_time : 0).height(4)});
  return ui::button(
             ui::row({ui::drawing(portrait).size({42, 42}), words.gap(2).grow()}).gap(6).width(190),
             {command(Train{model}, painting.feed.player)})
      .padding(5)
      .enabled(camp.can_train(model))
      .key(specs.name);
}

ui::Element barracks(const Painting& painting) {
  const Camp& camp = camp_of(painting);
  const auto line = [](std::string left, std::string right) {
    return ui::row({ui::text(left).bold(), ui::space(), ui::text(right).text_size(14)});
  };
  return ui::panel({line(fmt::format("{} gold", camp.gold), fmt::format("+{}/s", camp.income))
                        .text_size(20)
                        .tone(ui::Tone::accent),
                    line("Army", fmt::format("{} of {}", camp.army, most_units)),
                    card(painting, Model::buggy, "Fast; hunts mortars"),
                    card(painting, Model::tank, "Tough; stops buggies"),
                    card(painting, Model::mortar, "Shells tanks from afar")})
      .text_size(15)
      .gap(5)
      .padding(9);
}

bool dress_mark(const Painting& painting, Entity entity, MinimapMark& mark) {
  if (const auto* well = painting.current.get<Well>(entity)) {
    mark.color = color_of(painting, well->last_seen[painting.feed.player]);
    return true;
  }
  const Unit& unit = *painting.current.get<Unit>(entity);
  const bool is_hit = painting.current.resource<Time>()->tick < unit.flashes_until;
  mark.color = is_hit ? colors::white : color_of(painting, unit.player);
  return unit.model == Model::base || !is_hidden(painting, entity);
}

ui::Element verdict(const Painting& painting) {
  const Match& match = *painting.current.resource<Match>();
  if (!match.is_over) return {};
  const int player = painting.feed.player;
  const bool has_won = match.winner == player;
  if (painting.shared<OnlineSeat>().watching) {
    const std::string words =
        match.winner == nobody ? "Draw" : fmt::format("{} wins", side_names[match.winner]);
    return ui::panel({ui::text(words).text_size(48).bold()}).at(pivots::top, {0, 40});
  }
  return ui::panel(
             {ui::text(has_won                  ? "Victory"
                       : match.winner == nobody ? "Draw"
                                                : "Defeat")
                  .text_size(48)
                  .bold()
                  .tone(has_won ? ui::Tone::accent : ui::Tone::danger),
              ui::text(fmt::format("You destroyed {} units, and lost {}.",
                                   match.camps[1 - player].losses, match.camps[player].losses)),
              ui::button("Play again", command(PlayAgain{}, player)).tone(ui::Tone::accent)})
      .align(ui::Align::center)
      .at(pivots::top, {0, 40});
}

std::string advice(const Painting& painting) {
  const int player = painting.feed.player;
  const auto& [blue, red] = painting.current.resource<Bots>()->of;
  if ((player == 0 ? blue : red).plays) return fmt::format("The bot plays {}", side_names[player]);
  if (painting.shared<OnlineSeat>().watching)
    return fmt::format("You are watching {}", side_names[player]);
  return fmt::format("You are {}. Take wells for gold, and destroy {}'s base", side_names[player],
                     side_names[1 - player]);
}

}  // namespace

void add_hud(Scenes& scenes) {
  const auto ground = [fog = fog_while_playing()](Painting& painting) {
    paint_ground(painting);
    fog(painting);
  };
  const auto hud = [map =
                        Minimap{.ground = ground, .dress = dress_mark}](const Painting& painting) {
    return ui::stack(
        {ui::panel({ui::minimap(map).size({195, 123})}).padding(6).at(pivots::bottom_left, {6, -6}),
         barracks(painting).at(pivots::top_left, {6, 6}), verdict(painting)});
  };
  scenes.add({"hud"}, ui::screen(hud));
  ui::help_bar({"Skirmish", {{"WASD", "look"}, {"Drag", "select"}}, advice})(scenes);
}

}  // namespace skirmish
