// A play under one build of a game's code and one reading of its assets, and its passing to the
// next.
#pragma once

#include <map>

#include <orrery/app/detail/launch.hpp>
#include <orrery/dev/detail/game_module.hpp>

namespace orrery::dev {

/// All of a play that goes on after a reload. States are stored by name, as saves are, so nothing
/// here points into the game's code.
struct Handover {
  struct State {
    std::shared_ptr<const std::string> save;
    /// A save of how its stage starts, under the code and assets that made it. Null if it cannot.
    std::shared_ptr<const std::string> start;
  };

  std::string title;
  PlayedInput played;
  std::map<Tick, State> states;  ///< the last is the present
  View view;
  bool paused = false;
  bool replaying = false;
  float tempo = 1;
};

class Session {
 public:
  struct Setting {
    std::shared_ptr<GameModule> module;
    std::span<const char* const> arguments;
    std::shared_ptr<Assets> assets;
  };

  /// As the arguments say, or with a replay, paused at its last good tick.
  static Result<std::unique_ptr<Session>> begin(const Setting& setting, const std::string& replay);
  static Result<std::unique_ptr<Session>> take_over(const Setting& setting, Handover handover);

  /// It keeps the present state, those at `marks`, and more of the past the nearer that is. Play is
  /// where it was afterwards.
  Result<Handover> hand_over(std::vector<Tick> marks);

  [[nodiscard]] Play& play() { return *play_; }
  [[nodiscard]] const Flags& flags() const { return flags_; }
  [[nodiscard]] const std::shared_ptr<GameModule>& module() const { return module_; }

 private:
  struct StageStart {
    Snapshot world;
    std::shared_ptr<const std::string> save;
  };

  explicit Session(const Setting& setting) : module_(setting.module), assets_(setting.assets) {}

  Result<> define(const Setting& setting);
  void start_play(Launch launched);
  const Result<StageStart>& start_of(const SaveInfo& state);
  Result<Resumed> revive(const Handover::State& state);
  Result<std::optional<GameState>> inherited_state(Tick after, Tick latest);
  Result<Handover::State> encode_at(Tick tick);

  std::shared_ptr<GameModule> module_;  ///< first, so that it outlives all that its code made
  std::shared_ptr<Assets> assets_;
  std::optional<Game> game_;
  Flags flags_;
  std::map<std::string, Result<StageStart>> starts_;
  std::map<std::shared_ptr<const std::string>, Snapshot> old_starts_;
  std::map<Tick, Handover::State> inherited_;
  std::optional<Launch> launch_;
  std::optional<Play> play_;
};

}  // namespace orrery::dev
