// Rules for what the game's own level lacks, and other people's have: monsters, and no goal.
#include "play.hpp"

namespace platformer {

void meet_monsters(Events<SensorEntered> touches, Lookup<const Thing> things,
                   Lookup<const Position> positions,
                   Query<const Position, const Box, WalkerState, With<Hero>> heroes,
                   Emit<Hurt> hurt, Spawner spawner, Bursts burst, Cue<Sound> sound) {
  constexpr float bounce_speed = 15;
  heroes.each([&](Entity hero, const Position& position, const Box& box, WalkerState& stride) {
    for (const SensorEntered& touch : touches) {
      const Thing* thing = things.get(touch.other);
      if (touch.entity != hero || thing == nullptr || thing->role != LevelRole::monster) continue;
      const Position place = *positions.get(touch.other);
      const float feet = (position.y - place.y) * stride.up.y - box.half().y;
      if (feet > -0.25F && dot(stride.velocity, stride.up) < 0) {
        stride.velocity.y = bounce_speed * stride.up.y;
        burst({{"magic", place.xyz()}});
        sound({.name = "land", .pitch = 1.7F, .at = place.xy()}, hero);
        spawner.despawn(touch.other);
      } else {
        hurt({hero});
      }
    }
  });
}

void finish_on_last_coin(Time time, Query<const Thing> things, Resource<Progress> progress,
                         Cue<Sound> sound) {
  if (progress->finished || progress->coins == 0 || progress->coins < progress->all_coins) return;
  bool has_goal = false;
  things.each([&](const Thing& thing) { has_goal = has_goal || thing.role == LevelRole::goal; });
  if (has_goal) return;
  progress->finished = time.tick;
  sound({"finish"});
}

}  // namespace platformer
