// Sound in a stage's `scenes` section. For what the simulation says, see contracts/sound.hpp.
//
//     Result<> add_sounds(Scenes& scenes) {
//       sound_for<Boom>(scenes, [](const Boom& boom) { return Sound{"boom", boom.size}; });
//       return add_sound(scenes, "sounds/boom.wav");
//     }
#pragma once

#include <orrery/audio/soundscape.hpp>
#include <orrery/game/scenes.hpp>

namespace orrery {

/// Loads a WAV or Ogg Vorbis asset. Its name is the file's, without folder and extension.
Result<> add_sound(Scenes& scenes, const std::filesystem::path& file, SoundOptions options = {});

/// Gives a cue of the game's own a sound. `function(const T&)` returns a Sound, which has no name
/// for silence. With no place or entity of its own, it comes from the cue's source.
template <class T, class Function>
void sound_for(Scenes& scenes, Function function) {
  scenes.on_cue<T>(
      [function, &soundscape = scenes.shared<Soundscape>()](const T& cue, const CueKey& key) {
        Sound sound = function(cue);
        if (!sound.at && !sound.entity) sound.entity = key.source;
        soundscape.play(sound, key);
      });
}

namespace detail {
/// Has the Soundscape follow a stage. The engine calls it after the stage's own scenes.
void follow_with_sound(Scenes& scenes);
}  // namespace detail

}  // namespace orrery
