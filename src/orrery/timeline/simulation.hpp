// What the timeline needs of a game: a state that can be taken, put back and stepped.
#pragma once

#include <string>

#include <orrery/contracts/time.hpp>
#include <orrery/ecs/snapshot.hpp>
#include <orrery/input/input.hpp>
#include <orrery/timeline/cues.hpp>

namespace orrery {

/// The whole state of a game at one tick. It is an immutable value, cheap to copy.
struct GameState {
  Tick tick = 0;
  std::string stage;
  Snapshot world;
};

class Simulation {
 public:
  virtual ~Simulation() = default;

  [[nodiscard]] virtual Tick tick() const = 0;
  /// The same state and the same input always give the same next state.
  virtual Result<> step(const Input& input) = 0;
  /// Those that the latest step gave.
  [[nodiscard]] virtual std::span<const GivenCue> cues() const = 0;
  [[nodiscard]] virtual GameState state() const = 0;
  virtual Result<> restore(const GameState& state) = 0;
  [[nodiscard]] virtual std::uint64_t fingerprint() const = 0;
};

}  // namespace orrery
