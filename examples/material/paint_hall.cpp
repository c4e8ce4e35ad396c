// What lies under and over the embers: the floor, the light on it, and the captions.
#include <orrery/frame/frame.hpp>
#include <orrery/game/control_hints.hpp>
#include <orrery/rules/effects.hpp>
#include <orrery/ui/ui.hpp>

#include "embers.hpp"

namespace embers {
namespace {

void paint_floor(Painting& painting) {
  Frame& frame = painting.frame;
  frame.set_background(rgb(0x07060e));
  frame.sprite({.image = "floor", .size = hall_size, .z = -3});
  painting.current.query<const Ward>().each([&](Entity entity, const Ward& ward) {
    const Vec2 place = painting.position_of(entity)->xy();
    const float turn = 0.15F * static_cast<float>(painting.seconds());
    const Color aura = rgb(0x6fd8ff);
    frame.sprite({.image = "gloom", .position = place, .size = {40, 40}, .z = -2});
    frame.sprite({.image = "glow", .position = place, .size = {5, 5}, .tint = aura.faded(0.35F)});
    frame.sprite({.image = "sigil",
                  .position = place,
                  .size = {2.7F, 2.7F},
                  .rotation = -turn,
                  .tint = aura.faded(mix(0.55F, 0.95F, ward.drive))});
  });
  painting.current.query<const Ember>().each([&](Entity entity, const Ember& ember) {
    if (bears(painting.current, entity, "doused")) return;
    frame.sprite({.image = "glow",
                  .position = painting.position_of(entity)->xy(),
                  .size = {5, 5},
                  .tint = ember.color.faded(0.16F),
                  .z = -1});
  });
}

/// The share of the effect's time that is left, or 0.
float doused_for(const World& world) {
  const Tick now = world.resource<Time>()->tick;
  float left = 0;
  world.query<const Effects, With<Ember>>().each([&](const Effects& effects) {
    if (const RunningEffect* doused = effects.find("doused")) {
      left = static_cast<float>(doused->end() - now) /
             static_cast<float>(doused->end() - doused->since);
    }
  });
  return left;
}

ui::Element captions(const Painting& painting) {
  const float left = doused_for(painting.current);
  const ui::Element title =
      ui::column({ui::heading("Embers").tone(ui::Tone::accent),
                  ui::text(left > 0 ? "Doused: plain sprites" : "Drawn by a GLSL material")
                      .tone(ui::Tone::quiet),
                  left > 0 ? ui::bar(left).width(190) : ui::Element()});
  const auto& hints = painting.shared<ControlHints>();
  const ui::Element keys =
      ui::row({ui::hint(hints.of_each({"up", "left", "down", "right"}), "move the ward"),
               ui::hint(hints.of("drive"), "drive the embers"),
               ui::hint(hints.of(dousing()), "douse them")});
  return ui::stack({title.gap(4).at(pivots::top_left, {32, 26}),
                    keys.gap(36).at(pivots::bottom, {0, -24})})
      .shadow()
      .grow();
}

}  // namespace

void add_hall(Scenes& scenes) {
  scenes.add(paint_floor);
  scenes.add({"captions"}, ui::screen(captions));
}

}  // namespace embers
