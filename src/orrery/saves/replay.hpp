// A replay: how play began, all its input, and what came of it. This is the file alone. Recorder
// writes one, and ReplayPlayer plays one on a game.
#pragma once

#include <map>

#include <orrery/saves/identity.hpp>
#include <orrery/saves/save_file.hpp>
#include <orrery/timeline/input_log.hpp>

namespace orrery {

struct ReplayInfo {
  std::string game;  ///< its title
  /// Play began in the state of the first keyframe. Otherwise it began with the spawn section, from
  /// that keyframe's seed, stage and options.
  bool from_save = false;
  Identity identity;
};

struct Replay {
  struct Fingerprint {
    Tick tick = 0;
    std::uint64_t value = 0;
  };

  /// `memory` limits what the file's contents may take, and again each keyframe's.
  static Result<Replay> decode(std::string_view bytes, std::size_t memory = Allowance::usual);
  static Result<Replay> read(const std::filesystem::path& path);

  [[nodiscard]] Tick first() const { return keyframes.begin()->first; }
  [[nodiscard]] Tick last() const { return input.length(); }
  /// Fails unless the tick is from `first` to `last`.
  [[nodiscard]] Result<> check_has(Tick tick) const;
  [[nodiscard]] std::optional<std::uint64_t> fingerprint_at(Tick tick) const;
  /// The latest at or before the tick, which must not be before the first.
  [[nodiscard]] Result<SaveFile> keyframe_for(Tick tick) const;

  ReplayInfo info;
  InputLog input;
  std::vector<Fingerprint> fingerprints;  ///< in order of tick
  std::map<Tick, std::string> keyframes;  ///< each is a save; there is at least one
  /// A hash for each file that was loaded, by the path that the game gave.
  std::map<std::string, std::uint64_t> content;
  /// A default value of each type of command that it has, by name, for migrations.
  std::map<std::string, std::shared_ptr<const DescribedValue>> commands;
  /// False if its game crashed or failed, or is still running. The last tick may then fail again.
  bool finished = false;
  std::size_t memory = Allowance::usual;
};

namespace detail::replay_tag {
inline constexpr char info = 'H';
inline constexpr char input_type = 'T';
inline constexpr char input = 'I';
inline constexpr char fingerprints = 'F';
inline constexpr char keyframe = 'K';
inline constexpr char content = 'A';
inline constexpr char command_type = 'C';
inline constexpr char cut = 'X';
inline constexpr char end = 'E';
}  // namespace detail::replay_tag

}  // namespace orrery
