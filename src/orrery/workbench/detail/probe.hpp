// Looking into a play's history on a copy of the game, which leaves the play where it is.
#pragma once

#include <chrono>

#include <orrery/app/play.hpp>
#include <orrery/game/edit.hpp>

namespace orrery {

/// The answer to "what changed this?".
struct LastChange {
  /// In which it was written, so that the next tick has the new value. Empty if none was found.
  std::optional<Tick> tick;
  Tick searched_from = 0;
  std::string writer;  ///< a system's name, or a phrase such as "an edit"
  std::string before;  ///< as JSON, or "nothing"
  std::string after;
};

class Probe {
 public:
  /// The play must outlive it.
  explicit Probe(Play& play) : play_(&play) {}

  /// The game at a tick of the branch in play, until the next call. Ticks in a row cost a step
  /// each.
  Result<const RunningGame*> at(Tick tick);
  /// The same, by way of the step before, with its sketches.
  Result<const RunningGame*> stepped_to(Tick tick);
  /// Searches back from the present tick, for about as long as `patience`.
  Result<LastChange> last_change(const FieldAddress& field,
                                 std::chrono::milliseconds patience = std::chrono::seconds(2));
  /// Differs whenever what `at` gives for some tick may.
  [[nodiscard]] std::pair<std::uint64_t, std::uint64_t> revision() const;

 private:
  Result<> step();
  Result<> name_writer(const FieldAddress& field, LastChange& change);

  Play* play_;
  std::optional<RunningGame> copy_;
  std::pair<std::uint64_t, std::uint64_t> revision_;
  bool sound_ = false;  ///< the copy is at a tick of that revision
};

}  // namespace orrery
