#include "sounds.hpp"

namespace platformer {

void sound_finds(Events<Claimed> claims, Resource<const Progress> progress, Cue<Sound> sound) {
  // A row of coins climbs through the tune's key.
  constexpr std::array steps{1.0F, 9.0F / 8, 4.0F / 3, 3.0F / 2};
  const float pitch = steps[(progress->coins + steps.size() - 1) % steps.size()];
  // What is shared is its own source, so it sounds once if a rollback gives it to the other fox.
  for (const auto& [thing, role] : claims) {
    if (role == LevelRole::coin) sound({.name = "coin", .pitch = pitch, .entity = thing}, thing);
    if (role == LevelRole::checkpoint) sound({.name = "lantern", .entity = thing}, thing);
    if (role == LevelRole::goal) sound({"finish"}, thing);
  }
}

void sound_moves(Events<Leapt> leaps, Events<Landed> landings, Events<Flipped> flips,
                 Cue<Sound> sound) {
  for (const Leapt& leap : leaps) sound({.name = "jump", .entity = leap.entity}, leap.entity);
  for (const Landed& landed : landings) {
    if (landed.speed < 6) continue;
    const float force = lesser(landed.speed / 24, 1.25F);
    sound({.name = "land", .volume = force, .pitch = 1.3F - 0.4F * force, .entity = landed.entity},
          landed.entity);
  }
  for (const Flipped& flip : flips) sound({"flip"}, flip.hero);
}

void sound_summons(Events<Summons> summonses, Query<const Hero> heroes, Cue<Sound> sound) {
  for (const Summons& summons : summonses) {
    if (summons.cause == Summons::Cause::joined) sound({.name = "lantern", .pitch = 1.5F});
    heroes.each([&](Entity entity, const Hero& hero) {
      if (hero.player != summons.player) return;
      // Among two, a sound comes from its fox, and so is faint for a player who is far away.
      const Entity from = heroes.count() > 1 ? entity : Entity{};
      sound(summons.cause == Summons::Cause::hurt
                ? Sound{.name = "hurt", .entity = from}
                : Sound{.name = "flip", .volume = 0.6F, .pitch = 2, .entity = from},
            entity);
    });
  }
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
