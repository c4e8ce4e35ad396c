// The menu, the HUD and the two panels. Each is a function of the World, and acts by commands.
#include "voyage.hpp"

namespace lamplighter {
namespace {

using ui::Tone;

std::string clock_text(int seconds) { return fmt::format("{}:{:02}", seconds / 60, seconds % 60); }

Skiff skiff_of(const Painting& painting) {
  const auto* skiff = painting.current.get<Skiff>(painting.current.named("skiff"));
  return skiff != nullptr ? *skiff : Skiff{};
}

ui::Element menu(const Painting& painting) {
  const bool has_save = !painting.shared<SavedGames>().all.empty();
  const ui::Element buttons = ui::column({
      ui::button("Continue", command(ContinueGame{}))
          .enabled(has_save)
          .tone(has_save ? Tone::accent : Tone::normal)
          .tooltip(has_save ? "From the newest save" : "Nothing has been saved yet"),
      ui::button("New voyage", command(EnterStage{"voyage"}))
          .tone(has_save ? Tone::normal : Tone::accent),
      ui::button("Controls", command(ShowScene{"controls"})),
      ui::button("Settings", command(ShowScene{"settings"})),
      ui::button("Quit", command(Quit{})),
  });
  return ui::column({ui::text("Lamplighter").bold().text_size(64).shadow(),
                     ui::text("Five worlds, and one skiff to keep their beacons lit.")
                         .tone(Tone::quiet)
                         .text_size(20),
                     ui::stack({}).height(28), buttons.width(280).text_size(20)})
      .align(ui::Align::start)
      .gap(4)
      .at(pivots::left, {72, 0});
}

ui::Element beacon_tag(const Painting& painting, Entity planet) {
  if (!painting.current.has<Planet>(planet)) return {};
  const RunningEffect& lit = *painting.current.get<Effects>(planet)->find("lit");
  const Tick now = painting.current.resource<Time>()->tick;
  const float left =
      static_cast<float>(lit.until - now) / static_cast<float>(lit.until - lit.since);
  return ui::column({ui::text(painting.current.get<Planet>(planet)->title).text_size(15).shadow(),
                     ui::bar(left).size({52, 5})})
      .align(ui::Align::center)
      .gap(2);
}

ui::Element hud(const Painting& painting) {
  ui::Elements beacons{ui::text("Beacons").tone(Tone::quiet)};
  painting.current.query<const Planet>().each([&](Entity entity, const Planet& planet) {
    const bool lit = bears(painting.current, entity, "lit");
    beacons.push_back(ui::picture("globe")
                          .size({22, 22})
                          .color(lit ? planet.color : rgb(0x39405c))
                          .tooltip(planet.title));
  });
  const auto opener = [&](const char* label, const char* scene) {
    const EncodedCommand toggle = command(ToggleScene{scene});
    return ui::button(ui::row({ui::text(label), ui::text(painting.shared<ControlHints>().of(toggle))
                                                    .tone(Tone::accent)
                                                    .text_size(14)
                                                    .bold()}),
                      {toggle});
  };
  painting.report("Log entries",
                  std::to_string(painting.current.resource<Logbook>()->entries.size()));
  return ui::stack(
             {
                 ui::following({.effect = "lit", .offset = {0, 1.15F, 0}},
                               [&](Entity planet) { return beacon_tag(painting, planet); }),
                 ui::following({.name = "skiff", .offset = {0, -0.7F, 0}},
                               ui::text(skiff_of(painting).title)
                                   .verbatim()
                                   .text_size(14)
                                   .tone(Tone::accent)
                                   .shadow()
                                   .at(pivots::top)),
                 ui::panel({ui::row(beacons)}).padding({16, 10}).at(pivots::top_left),
                 ui::row({opener("Chart room", "chart room"), opener("Menu", "pause")})
                     .enabled(!painting.view.shows("chart room"))
                     .at(pivots::top_right),
                 ui::hint(painting.shared<ControlHints>().of_each({"up", "left", "down", "right"}),
                          "steer to a planet to light its beacon")
                     .text_size(16)
                     .shadow()
                     .at(pivots::bottom_left),
             })
      .grow()
      .padding(16);
}

ui::Element logbook(const Painting& painting) {
  ui::Elements lines;
  for (const Logbook::Entry& entry : painting.current.resource<Logbook>()->entries) {
    lines.insert(lines.begin(), ui::row({ui::picture("globe").size({16, 16}).color(entry.color),
                                         ui::text(entry.planet).grow(),
                                         ui::text(clock_text(entry.seconds)).tone(Tone::quiet)}));
  }
  if (lines.empty()) lines.push_back(ui::text("No beacon has been lit yet.").tone(Tone::quiet));
  return ui::list(lines).height(112).text_size(16);
}

ui::Element chart_room(const Painting& painting) {
  const Skiff& skiff = skiff_of(painting);
  const auto labelled = [](const char* label, const ui::Element& control) {
    return ui::row({ui::text(label).padding({12, 0}).width(84), control.grow()});
  };
  const ui::Element instruments = ui::list(
      {ui::feed("telescope").height(150),
       labelled("Name",
                ui::field(skiff.title,
                          [](std::string title) { return command(Rename{std::move(title)}); },
                          {.placeholder = "A name for the skiff", .longest = 24})
                    .key("name")),
       labelled("Sail", ui::slider(skiff.sail, {.step = 0.1F},
                                   [](float sail) { return command(SetSail{sail}); })
                            .tooltip("More sail, more speed")),
       ui::toggle("Autopilot", skiff.autopilot, [](bool on) { return command(SetAutopilot{on}); })
           .tooltip("Steers for the nearest dark beacon")
           .focused()});
  const ui::Element room = ui::window("Chart room", {instruments, ui::rule(), logbook(painting)},
                                      command(HideScene{"chart room"}));
  return ui::stack({room.width(380).at(pivots::right)}).padding(16);
}

ui::Element pause_panel(const Painting& /*painting*/) {
  const EncodedCommand resume = command(HideScene{"pause"});
  return ui::veil(ui::window("Paused",
                             {ui::button("Resume", resume).tone(Tone::accent),
                              ui::button("Save", command(SaveGame{"voyage"})),
                              ui::button("Controls", command(ShowScene{"controls"})),
                              ui::button("Settings", command(ShowScene{"settings"})),
                              ui::button("Main menu", command(EnterStage{"menu"}))},
                             resume)
                      .width(320));
}

}  // namespace

void add_menu(Scenes& scenes) {
  scenes.add({.name = "menu", .focus = Focus::keys, .bars_saving = true}, ui::screen(menu));
}

void add_voyage_screens(Scenes& scenes) {
  scenes.feed({});
  scenes.feed({.name = "telescope", .area = {}});
  scenes.add({.name = "hud"}, ui::screen(hud));
  scenes.add({.name = "chart room", .shown = false, .focus = Focus::modal}, ui::screen(chart_room));
  scenes.add({.name = "pause", .shown = false, .focus = Focus::modal, .pauses = true},
             ui::screen(pause_panel));
}

}  // namespace lamplighter
