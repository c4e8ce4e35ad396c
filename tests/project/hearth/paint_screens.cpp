// What tells the players how things stand: menus, the bars and the sounds.
#include "game.hpp"

namespace hearth {
namespace {

ui::Element menu(const std::string& heading, const std::string& words, ui::Elements buttons) {
  buttons.insert(
      buttons.begin(),
      {ui::heading(heading).text_size(44).tone(ui::Tone::accent).align(ui::Align::center),
       ui::text(words).align(ui::Align::center), ui::rule()});
  return ui::veil(ui::panel(std::move(buttons)).width(440));
}

ui::Element title_menu(const Painting& painting) {
  const bool can_continue =
      !painting.shared<SavedGames>().all.empty() && !painting.shared<OnlineSeat>().online;
  return menu(
      "Hearth",
      "Three waves of wolves come for your embers. Lay hay in their way and set it alight. "
      "Fire spreads from bale to bale, and does not last. No hay goes in the hearth's ring.",
      {ui::button("Play", command(EnterStage{"night"})),
       ui::button("Continue", command(ContinueGame{})).enabled(can_continue),
       ui::button("Quit", command(Quit{}))});
}

ui::Element pause_menu(const Painting&) {
  return menu(
      "Paused", "The wolves will wait.",
      {ui::button("Resume", command(HideScene{"pause"})), ui::button("Save", command(SaveGame{})),
       ui::button("Settings", command(ShowScene{"settings"})),
       ui::button("Title", command(EnterStage{"title"}))});
}

ui::Element ending(const Painting& painting) {
  const Night& night = *painting.current.resource<Night>();
  const bool won = night.outcome == Outcome::won;
  return menu(won ? "Dawn" : "The hearth is cold",
              won ? fmt::format("Embers kept: {} of {}. Wolves scared off: {}.", night.embers,
                                most_embers, night.scared)
                  : fmt::format("The last ember went in wave {}.", night.wave),
              {ui::button("Play again", command(EnterStage{"night"})),
               ui::button("Title", command(EnterStage{"title"}))});
}

ui::Element keys_of(const Painting& painting, int player) {
  if (painting.shared<OnlineSeat>().online && player != painting.feed.player) return {};
  const ControlHints& hints = painting.shared<ControlHints>();
  const PlayerSettings& warden = Players::of(painting.current).all[player];
  return ui::row({ui::text(warden.name).bold().color(warden.color),
                  ui::hint(hints.of_each({"up", "left", "down", "right"}, player), "walk"),
                  ui::hint(hints.of("lay", player), "lay hay"),
                  ui::hint(hints.of("light", player), "light")});
}

ui::Element bars(const Painting& painting) {
  const Night& night = *painting.current.resource<Night>();
  ui::Elements embers;
  for (int ember = 0; ember < most_embers; ++ember) {
    const Color tint = ember < night.embers ? colors::white : rgb(0x303848);
    embers.push_back(ui::picture("flame").size({21, 30}).color(tint));
  }
  std::string wave = fmt::format("Wave {} of {}", night.wave, waves);
  if (night.packs_sent == 0) wave += fmt::format(" comes in {}", (night.wait + 59) / 60);
  const auto plate = [](ui::Elements parts) {
    return ui::row(std::move(parts)).gap(40).padding({20, 5}).background(rgb(0x10141e));
  };
  const ui::Element hay =
      ui::row({ui::picture("bale").size({36, 24}), ui::heading(std::to_string(night.hay))});
  return ui::stack({plate({ui::row(embers).gap(4), ui::heading(wave), hay}).at(pivots::top),
                    plate({keys_of(painting, 0), keys_of(painting, 1)}).at(pivots::bottom)});
}

struct Recipe {
  float seconds = 0.2F;
  float from = 200;  // hertz
  float to = 200;
  float noise = 0;  // its share, from 0 to 1
  bool fades = true;
};

SoundFile synthesize(const Recipe& recipe) {
  constexpr int rate = 24'000;
  std::vector<float> samples(static_cast<std::size_t>(recipe.seconds * rate));
  Random random{1};
  float phase = 0;
  float hiss = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const float done = static_cast<float>(i) / static_cast<float>(samples.size());
    phase += 2 * pi * mix(recipe.from, recipe.to, done) / rate;
    hiss = random.chance(0.001F) ? random.between(-1, 1) : mix(hiss, random.between(-1, 1), 0.1F);
    const float envelope = recipe.fades ? std::min(done * 15, 1 - done) : 1;
    samples[i] = 0.4F * envelope * mix(sin(phase), hiss, recipe.noise);
  }
  return SoundFile::of_samples(samples, rate);
}

}  // namespace

void add_title(Scenes& scenes) {
  scenes.add({.name = "title", .focus = Focus::modal, .bars_saving = true}, ui::screen(title_menu));
}

void add_night_screens(Scenes& scenes) {
  scenes.add({.name = "bars"}, ui::screen(bars));
  scenes.add({.name = "pause", .shown = false, .focus = Focus::modal, .pauses = true},
             ui::screen(pause_menu));
  scenes.add({.name = "ending", .shown = false, .focus = Focus::modal, .bars_saving = true},
             ui::screen(ending));
  // It follows the World, so that it is right after a load or a rollback too.
  scenes.each_frame([](Painting& painting) {
    if (painting.current.resource<Night>()->outcome == Outcome::open) {
      painting.view.hide("ending");
    } else if (!painting.view.shows("ending")) {
      painting.view.show("ending");
    }
  });
}

void add_sounds(Scenes& scenes) {
  Soundscape& sounds = scenes.shared<Soundscape>();
  sounds.add("howl", synthesize({1.6F, 380, 560, 0.05F}));
  sounds.add("yelp", synthesize({0.16F, 1300, 700}), {.pitch_spread = 0.1F});
  sounds.add("growl", synthesize({0.5F, 110, 60, 0.5F}));
  sounds.add("thud", synthesize({0.12F, 140, 60, 0.3F}));
  sounds.add("no", synthesize({0.1F, 300, 200}));
  sounds.add("flare", synthesize({0.6F, 80, 240, 0.85F}));
  sounds.add("chime", synthesize({0.9F, 880, 890}));
  sounds.add("crackle", synthesize({.seconds = 2, .noise = 1, .fades = false}));
}

}  // namespace hearth
