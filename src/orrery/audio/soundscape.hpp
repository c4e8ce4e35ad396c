// All that is to be heard in a run: its sounds by name, and a Mixer that is kept in step with the
// World. There is one, `scenes.shared<Soundscape>()`. Most games need only sounds.hpp.
#pragma once

#include <map>
#include <set>

#include <orrery/audio/detail/listener.hpp>
#include <orrery/audio/mixer.hpp>
#include <orrery/contracts/sound.hpp>
#include <orrery/ecs/world.hpp>
#include <orrery/timeline/cues.hpp>

namespace orrery {

struct Painting;

struct SoundOptions {
  Bus bus = Bus::effects;  ///< what plays as Music is on the bus of music
  float volume = 1;
  float pitch_spread = 0;  ///< 0.05 makes each playing of a cue up to 5% higher or lower
  float range = 0;         ///< metres beyond which it is not heard; with 0 it goes by the view
  double loop_from = 0;    ///< seconds: a loop's introduction, which is heard once
};

class Soundscape {
 public:
  /// The loudest SoundLoops are heard, and the rest wait.
  static constexpr std::size_t most_loops = 24;

  /// Of the cues of one sound and semitone in a frame, the loudest are played. More would add up in
  /// phase.
  static constexpr std::size_t most_alike = 4;

  /// In place of any of that name. It stays for all later stages.
  void add(const std::string& name, SoundFile file, SoundOptions options = {});
  [[nodiscard]] bool has_sounds() const { return !library_.empty(); }
  [[nodiscard]] bool uses(Bus bus) const;

  /// It starts with the next frame. One that is no cue, such as a menu's click, has no key.
  void play(const Sound& sound, std::optional<CueKey> key = std::nullopt);
  void cancel(const CueKey& key);
  [[nodiscard]] Mixer& mixer() { return mixer_; }

  // For the engine.

  /// A stage has come to be shown, by being entered or by a jump in time.
  void begin_stage(bool entered);
  void follow(const Painting& painting);
  /// In place of `follow` while no frames are drawn: it falls silent.
  void rest();

 private:
  struct Entry {
    std::string name;
    SoundFile file;
    SoundOptions options;
  };
  struct Shot {
    Sound sound;
    std::optional<CueKey> key;
    SoundOptions options;
    Voice voice = Voice::none;
    bool of_last_stage = false;  ///< its place and its entity mean nothing any more
  };
  struct Piece {
    Music music;
    Voice voice = Voice::none;
    bool out_of_step = false;
  };

  /// Null for an unknown name, which it reports once.
  const Entry* find(Name name);
  [[nodiscard]] VoiceTone tone_of(const Sound& sound, const SoundOptions& options) const;
  void hold_game(bool held, bool music_held);
  void notice_jump();
  void start_waiting();
  void move_shots(const Painting& painting);
  void follow_loops(const Painting& painting);
  void follow_music(const Painting& painting);

  Mixer mixer_;
  std::map<Name, Entry> library_;
  std::set<Name> reported_;
  std::vector<Listener> listeners_;
  Space space_;
  Tick tick_ = 0;    ///< of the last frame
  World last_seen_;  ///< at that frame, for the places of those that have died since
  std::uint64_t draws_ = 0;
  std::vector<Shot> waiting_;
  std::vector<Shot> shots_;
  std::map<std::pair<Entity, Name>, Voice> loops_;
  Piece piece_;
};

}  // namespace orrery
