// The garden, its figures, and the labels that say what each is playing.
#include <orrery/frame/frame.hpp>
#include <orrery/game/control_hints.hpp>
#include <orrery/game/play_commands.hpp>
#include <orrery/plugins/animation/animator.hpp>
#include <orrery/plugins/cameras/following.hpp>
#include <orrery/plugins/looks/paint.hpp>
#include <orrery/plugins/particles/paint.hpp>
#include <orrery/rules/rules.hpp>
#include <orrery/ui/ui.hpp>

#include "garden.hpp"

namespace garden {
namespace {

constexpr Color ink = rgb(0x1d2b22);

void paint_ground(Painting& painting) {
  painting.frame.set_background(rgb(0x1e5138));
  painting.frame.sprite({.image = "garden", .size = Vec2{448, 256} / texels_per_metre, .z = -1});
}

void show_growth(Appearance& appearance, const Sunflower& flower) {
  const int stage = std::min(flower.water / Sunflower::strokes_per_stage, Sunflower::stages - 1);
  appearance.sprite.image = Name(fmt::format("sunflower/{}", stage));
  appearance.sprite.size = Vec2{20, 36} / texels_per_metre;
  appearance.sprite.pivot = {0.5F, 2.0F / 36};
}

void cast_shadow(const Appearance& appearance, Painting& painting, const Gnome& /*gnome*/) {
  const Vec2 feet = appearance.sprite.position;
  painting.frame.rounded({feet - Vec2{0.5F, 0.16F}, feet + Vec2{0.5F, 0.16F}}, 1, ink.faded(0.25F));
}

void show_alarm(Appearance& appearance, const Cat& /*cat*/) {
  appearance.overlay(
      {.image = "alarm", .position = {0.85F, 2}, .size = Vec2{5, 10} / texels_per_metre});
}

std::string compass_of(Vec2 heading) {
  constexpr std::array names{"east", "north-east", "north", "north-west",
                             "west", "south-west", "south", "south-east"};
  return names[static_cast<std::size_t>(wrap(angle_of(heading) / tau * 8 + 0.5F, 8)) % 8];
}

ui::Element tag(const Painting& painting, Name who, const std::string& title, bool with_heading) {
  return ui::following(
      {.name = who, .offset = {0, -0.55F, 0}}, [&painting, title, with_heading](Entity entity) {
        const auto* state = painting.current.get<AnimationState>(entity);
        if (state == nullptr) return ui::Element();
        std::string playing(state->clip.text());
        if (with_heading) playing += ", " + compass_of(state->heading);
        return ui::panel(
                   {ui::text(title).bold(), ui::text(playing).text_size(15).tone(ui::Tone::accent)})
            .align(ui::Align::center)
            .gap(0)
            .padding({14, 5})
            .at(pivots::top);
      });
}

ui::Element labels(const Painting& painting) {
  const auto& hints = painting.shared<ControlHints>();
  const ui::Element keys =
      ui::row({ui::hint(hints.of_each({"up", "left", "down", "right"}), "steer the gnome"),
               ui::hint(hints.of(command(language::give("call the cat"))), "call the cat"),
               ui::hint(hints.of(command(Pause{})), painting.pace.paused ? "go on" : "pause"),
               ui::hint(hints.of(command(Rewind{})), "rewind")});
  return ui::stack(
             {tag(painting, "gnome", "Eight directions", true),
              tag(painting, "cat", "Stages of idling", false),
              tag(painting, "mole", "Frame events", false),
              ui::heading("The Garden").text_size(38).shadow(ink).at(pivots::top_right, {-32, 24}),
              ui::panel({keys.gap(28)}).padding({18, 9}).at(pivots::bottom, {0, -16})})
      .grow();
}

}  // namespace

Result<> add_garden(Scenes& scenes) {
  ORRERY_TRY(load_pictures(
      scenes, {"garden.png", "pump.png", "tree.png", "bush.png", "alarm.png", "snore.png"}));
  scenes.shared<ui::Theme>() = {
      .text = rgb(0xfff8e7), .accent = rgb(0xffd75e), .panel = ink.faded(0.88F)};
  scenes.add(
      free_camera({.height = 11.25F, .within_space = false, .texels_per_metre = texels_per_metre},
                  Vec2{0.7F, 0}));
  scenes.add(paint_ground);
  scenes.add({"labels"}, ui::screen(labels));
  ORRERY_TRY(Looks({Sorting::y})
                 .animated(define_figures)
                 .each(show_growth)
                 .each(cast_shadow)
                 .under("startled", show_alarm)(scenes));
  return scenes.add(particle_painter(define_particles, {Sorting::y}));
}

}  // namespace garden
