#include "sounds.hpp"

namespace platformer {

void sound_finds(Commands<CountCoin> coins, Events<SensorEntered> touches,
                 Lookup<const Thing> things, Resource<const Progress> progress, Cue<Sound> sound) {
  // A row of coins climbs through the tune's key.
  constexpr std::array steps{1.0F, 9.0F / 8, 4.0F / 3, 3.0F / 2};
  for (const auto& [coin, player] : coins) {
    const float pitch = steps[(progress->coins + steps.size() - 1) % steps.size()];
    sound({.name = "coin", .pitch = pitch, .entity = coin.entity}, coin.entity);
  }
  for (const SensorEntered& touch : touches) {
    const Thing* thing = things.get(touch.other);
    if (thing == nullptr) continue;
    if (thing->role == LevelRole::goal && !progress->finished) sound({"finish"}, touch.other);
    if (thing->role == LevelRole::checkpoint && progress->checkpoint != touch.other) {
      sound({.name = "lantern", .entity = touch.other}, touch.other);
    }
  }
}

void sound_moves(Events<Leapt> leaps, Events<Landed> landings, Commands<FlipGravity> flips,
                 Events<Teleported> restarts, Cue<Sound> sound) {
  for (const Leapt& leap : leaps) sound({.name = "jump", .entity = leap.entity}, leap.entity);
  for (const Landed& landed : landings) {
    if (landed.speed < 6) continue;
    const float force = lesser(landed.speed / 24, 1.25F);
    sound({.name = "land", .volume = force, .pitch = 1.3F - 0.4F * force, .entity = landed.entity},
          landed.entity);
  }
  if (!flips.empty()) sound({"flip"});
  if (!restarts.empty()) sound({"hurt"});
}

void choose_music(Resource<const Progress> progress, Resource<Music> music) {
  *music = {.name = "theme",
            .volume = progress->finished ? 0.3F : 1,
            .fade = 0.5F,
            .began = progress->began};
}

Result<> add_sounds(Scenes& scenes) {
  for (const char* file : {"sounds/jump.wav", "sounds/land.wav"}) {
    ORRERY_TRY(add_sound(scenes, file, {.pitch_spread = 0.04F}));
  }
  for (const char* file :
       {"coin.wav", "hurt.wav", "flip.wav", "lantern.ogg", "finish.ogg", "theme.ogg"}) {
    ORRERY_TRY(add_sound(scenes, std::filesystem::path("sounds") / file));
  }
  return {};
}

}  // namespace platformer
