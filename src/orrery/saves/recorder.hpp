// Writes a replay as play goes on. The input of a tick is in the file before the tick runs, so a
// crash leaves a replay that crashes again.
//
//     Recorder recorder = Recorder::start("run.replay", game).value();
//     recorder.before_step(game, input).value();
//     game.step(input).value();
//     recorder.after_step(game).value();
//     recorder.finish(game).value();
#pragma once

#include <set>

#include <orrery/saves/detail/container.hpp>
#include <orrery/saves/detail/disk.hpp>
#include <orrery/saves/replay.hpp>

namespace orrery {

/// For the engine. Moves a file that is there to NAME.1.EXTENSION, or the next number that is free,
/// and says so.
Result<> set_replay_aside(const std::filesystem::path& path);

/// After an error, the file is a whole replay up to some earlier tick, and every call fails.
class Recorder {
 public:
  /// From the game's present state. At tick 0, the replay begins with the spawn section unless
  /// `from_save` is set.
  static Result<Recorder> start(const std::filesystem::path& path, const RunningGame& game,
                                bool from_save = false);

  /// If the game has gone back and this is not the input that it had then, what was recorded after
  /// its tick is dropped.
  Result<> before_step(const RunningGame& game, const Input& input);
  Result<> after_step(const RunningGame& game);
  /// For a game that runs ahead of what is certain: the next tick's input, and the fingerprint
  /// after it unless it failed. When a keyframe is due, call `after_step` with the game at
  /// `length`.
  Result<> append(const RunningGame& game, const Input& input,
                  std::optional<std::uint64_t> fingerprint);
  [[nodiscard]] bool is_keyframe_due() const {
    return length() >= *keyframes_.rbegin() + keyframe_spacing_;
  }
  /// After a seek forwards or a change of branch: makes the recording that of `log`, up to `tick`.
  Result<> follow(const InputLog& log, Tick tick);
  /// If the game has gone back, the replay still has the ticks after.
  Result<> finish(const RunningGame& game);
  /// Writes the latest fingerprints, which otherwise go out every 64 ticks. For when a step fails.
  Result<> flush();

  /// The tick up to which it has input.
  [[nodiscard]] Tick length() const { return log_.length(); }

 private:
  Recorder(detail::OpenFile file, Tick first) : file_(std::move(file)), first_(first) {}

  void add(char tag, std::string_view content,
           detail::Packing packing = detail::Packing::compressed);
  void add_input(const Input& input, Tick ticks);
  void add_fingerprints();
  void add_what_is_new(const RunningGame& game);
  Result<> add_keyframe(const RunningGame& game);
  void note_fingerprint(const RunningGame& game);
  [[nodiscard]] Result<> check_has(Tick tick) const;
  Result<> cut(Tick tick);
  Result<> commit();

  detail::OpenFile file_;
  Tick first_;
  detail::FileHeader header_{FileKind::replay};  ///< as the file has it
  std::string waiting_;                          ///< records that the next commit writes
  InputLog log_;
  std::vector<std::uint64_t> fingerprints_;  ///< not yet written, of the ticks up to `printed_`
  std::optional<Tick> printed_;
  std::set<Tick> keyframes_;
  Tick keyframe_spacing_ = 0;
  std::set<std::string> commands_;
  std::set<std::string> content_;
  std::optional<Tick> entered_;  ///< the stage whose commands are in the file
  Result<> outcome_;
};

}  // namespace orrery
