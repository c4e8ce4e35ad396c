// The states that a timeline keeps so as not to compute everything from the start, within a budget.
#pragma once

#include <deque>
#include <map>

#include <orrery/timeline/simulation.hpp>

namespace orrery::detail {

/// Keyframes are evenly spaced. When they outgrow the budget, those of abandoned branches go first.
/// Then every other one goes and the spacing doubles, as it does early on for large ones. The first
/// is always kept.
class Keyframes {
 public:
  Keyframes(GameState first, std::size_t budget_bytes);

  [[nodiscard]] Tick first() const { return kept_.begin()->first; }
  [[nodiscard]] std::size_t count() const { return kept_.size(); }
  [[nodiscard]] std::size_t bytes() const { return kept_bytes_ + shelved_bytes_ + trail_bytes_; }
  [[nodiscard]] const GameState& latest_at_or_before(Tick tick) const;

  [[nodiscard]] bool wants(Tick tick) const {
    return (tick - first()) % spacing_ == 0 && !kept_.contains(tick);
  }
  void add(GameState state);
  void drop_after(Tick tick);
  /// Sets those after the tick aside, as a branch's own.
  void shelve_after(Tick tick, std::size_t branch);
  /// Takes back what is left of a branch's.
  void unshelve(std::size_t branch);

  /// The trail is consecutive ticks that a short seek backwards passed through, for the next.
  void extend_trail(GameState state);
  void clear_trail();

 private:
  struct Kept {
    GameState state;
    std::size_t bytes = 0;  ///< beyond what it shares with a neighbour
  };
  struct Shelved {
    std::size_t branch;
    Kept kept;
  };

  void insert(GameState state);
  void fit_budget();
  void double_spacing();

  std::size_t budget_;
  Tick spacing_ = 8;
  std::map<Tick, Kept> kept_;
  std::deque<Shelved> shelved_;  ///< the next to go is first
  std::deque<Kept> trail_;
  std::size_t kept_bytes_ = 0;
  std::size_t shelved_bytes_ = 0;
  std::size_t trail_bytes_ = 0;
};

}  // namespace orrery::detail
