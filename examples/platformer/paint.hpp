// The game's picture. Every animation is a function of the World and of game time, so it pauses and
// rewinds with the game.
#pragma once

#include "play.hpp"

namespace platformer {

/// Metres in one pixel of the art.
inline constexpr float dot_size = 1.0F / 16;

namespace palette {
inline constexpr Color ink = rgb(0x1d1533);
inline constexpr Color cream = rgb(0xfff3dc);
inline constexpr Color gold = rgb(0xffe06b);
inline constexpr Color cyan = rgb(0x5fe0e6);
inline constexpr Color red_fur = rgb(0xf47b34);
inline constexpr Color blue_fur = rgb(0x62b8ff);
}  // namespace palette

// The scenes, from back to front.
void aim_camera(Painting& painting);
Result<> add_backdrop(Scenes& scenes);
Result<> add_world(Scenes& scenes);
Result<> add_encounters(Scenes& scenes);
Result<> add_hud(Scenes& scenes);
void add_menus(Scenes& scenes);

/// Screen pixels in one pixel of the art. A whole number keeps it crisp.
inline float zoom_of(const Frame& frame) {
  return static_cast<float>(std::max(1, (frame.size().y + 100) / 240));
}

/// The metres in view at that zoom.
inline float usual_height(const Frame& frame) {
  return static_cast<float>(std::max(1, frame.size().y)) / zoom_of(frame) * dot_size;
}

/// Null while that player has no fox.
inline Entity hero_of(const World& world, int player) {
  Entity found;
  world.query<const Hero, With<Position>>().each([&](Entity entity, const Hero& hero) {
    if (hero.player == player) found = entity;
  });
  return found;
}

/// Whether the feed's player has this screen to themselves.
inline bool plays_online(const Painting& painting) {
  const auto* actions = painting.current.resource<ActionStates>();
  return actions != nullptr && std::ranges::any_of(actions->states, [&](const auto& state) {
           return state.held && state.player == painting.feed.player &&
                  state.action == online_action;
         });
}

/// Those whom this screen is for: online the player's own, and otherwise all.
std::vector<Entity> foxes_in_focus(const Painting& painting);

/// A picture of the red fox, in the blue one's colours.
Image dyed_blue(Image fox);

/// The game seconds that have passed since something happened in a tick.
inline float seconds_since(const Painting& painting, Tick tick) {
  const Time then{tick, painting.current.resource<Time>()->rate};
  return static_cast<float>(painting.seconds() - then.seconds());
}

inline Result<std::shared_ptr<const PlatformLevel>> level_of(const Scenes& scenes) {
  return scenes.assets().load(scenes.world().resource<Options>()->level_file(), load_level);
}

/// Puts NAME.png into the atlas as NAME.
inline Result<> load_sprite(const Scenes& scenes, const std::string& name) {
  ORRERY_TRY_ASSIGN(const auto image, scenes.assets().load(name + ".png", load_image));
  scenes.atlas().add(name, *image);
  return {};
}

}  // namespace platformer
