// The window's picture of a land, in plain shapes, so that the server links no fonts.
#include <orrery/frame/frame.hpp>
#include <orrery/game/painting.hpp>

#include "realm.hpp"

namespace realm {
namespace {

void paint_ground(Frame& frame, const Land& land) {
  const bool is_marsh = land.name == "marsh";
  frame.rectangle({{}, land.size}, rgb(is_marsh ? 0x2f4a45 : 0x6aa84f));
  Random random = hash_random(is_marsh ? 2 : 1);
  for (int i = 0; i < 260; ++i) {
    const Vec2 at = random.within({{0.5F, 0.5F}, land.size - Vec2{0.5F, 0.5F}});
    frame.line(at, at + Vec2{0.06F, 0.25F}, 0.07F, rgb(is_marsh ? 0x46685a : 0x86c064));
  }
  frame.line(land.well, land.gate, 1.2F, rgb(is_marsh ? 0x55503f : 0xc9b27c));
  frame.disc(land.well, 0.9F, rgb(0x8d8d94));
  frame.disc(land.well, 0.6F, rgb(0x4aa3df));
  frame.ring(land.gate, 0.6F, 0.2F, rgb(land.gate_is_open ? 0xc9a7ff : 0x55555c));
}

}  // namespace

void paint_realm(Painting& painting) {
  Frame& frame = painting.frame;
  const World& world = painting.current;
  const Land& land = *world.resource<Land>();
  frame.set_background(rgb(0x14181c));
  frame.set_camera(Camera::showing({{}, land.size}, frame.size()));
  paint_ground(frame, land);

  constexpr std::array item_colors{rgb(0xffd24d), rgb(0xe8505b), rgb(0xff8c2b), rgb(0xeef6ff)};
  constexpr std::array mob_colors{rgb(0x4fd1c5), rgb(0x7a5236), rgb(0x9bbf3b), rgb(0xbfe3ff)};
  world.query<const Loot, const Position>().each([&](const Loot& loot, const Position& position) {
    frame.disc(position.xy(), 0.22F, item_colors.at(static_cast<std::size_t>(loot.item)));
  });
  bool has_hero = false;
  world.query<const Vitals>().each([&](Entity entity, const Vitals& vitals) {
    const Vec2 at = painting.position_of(entity)->xy();
    const auto* mob = world.get<Mob>(entity);
    frame.disc(
        at, 0.45F,
        mob != nullptr ? mob_colors.at(static_cast<std::size_t>(mob->species)) : rgb(0x3d6fd9));
    for (const float side : {-0.16F, 0.16F})
      frame.disc(at + Vec2{side, 0.1F}, 0.08F, colors::black);
    const Vec2 bar = at + Vec2{-0.5F, 0.65F};
    frame.line(bar, bar + Vec2{1, 0}, 0.14F, colors::black);
    const float left =
        static_cast<float>(std::max(vitals.health, 0)) / static_cast<float>(vitals.most);
    frame.line(bar, bar + Vec2{left, 0}, 0.09F, rgb(0xff6b57));
    if (const auto* hero = world.get<Hero>(entity)) {
      has_hero = true;
      frame.text(hero->name, at + Vec2{0, 1.3F},
                 {.shadow = colors::black, .pivot = pivots::center});
    }
  });
  frame.overlay().text(
      has_hero ? "Click to walk. Q potion, W firepepper, E feather." : "Enter: join", {12, 10},
      {.shadow = colors::black});
}

}  // namespace realm
