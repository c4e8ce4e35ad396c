// What a simulation says about sound: a cue for what sounds once, and state for what lasts. It only
// names sounds. To load and hear them, see audio/sounds.hpp.
#pragma once

#include <optional>

#include <orrery/contracts/time.hpp>
#include <orrery/core/name.hpp>
#include <orrery/core/type_of.hpp>
#include <orrery/core/vector.hpp>
#include <orrery/ecs/entity.hpp>

namespace orrery {

/// A cue: `sounds({"jump"})`, with the parameter `Cue<Sound> sounds`. Under the plugin
/// SoundCommands it is a command too: `self.does(Sound{"coin"})`. With no place and no entity, it
/// is heard alike everywhere.
struct Sound {
  Name name;
  float volume = 1;  ///< a factor of its amplitude
  float pitch = 1;   ///< a factor of its speed: 2 is an octave up
  std::optional<Vec2> at;
  Entity entity;  ///< it moves with this entity, while that has a Position
};

/// A component: the entity sounds for as long as it has this, from its Position if it has one.
struct SoundLoop {
  Name name;
  float volume = 1;
  float pitch = 1;
};

/// A resource. Another name fades one piece into the next, and the same name plays on through a
/// change of stage.
struct Music {
  Name name;  ///< empty for none
  float volume = 1;
  float fade = 1;  ///< seconds in which it comes in and the last piece goes
  bool loops = true;
  /// With this, a rewind or a load takes the piece to where it was at that tick. Without, it goes
  /// on from where it is.
  std::optional<Tick> began;
};

extern template const Type& type_of<Sound>();

}  // namespace orrery
