// Turns key presses, which come at any time, into the Input of ticks.
#pragma once

#include <bitset>
#include <vector>

#include <orrery/input/bindings.hpp>

namespace orrery {

class Keyboard {
 public:
  /// A repeat of a key that is down does nothing.
  void press(Key key);
  void release(Key key) { down_.reset(static_cast<std::size_t>(key)); }
  /// For when the window loses focus, after which no release would arrive.
  void release_all() { down_.reset(); }
  /// Forgets the presses that no tick has taken.
  void discard_presses() { presses_.clear(); }
  [[nodiscard]] bool is_down(Key key) const { return down_.test(static_cast<std::size_t>(key)); }

  /// Whether the next tick would have any input.
  [[nodiscard]] bool has_input(const Bindings& bindings) const;
  /// Whether any key is down, or has been pressed since the last tick.
  [[nodiscard]] bool is_in_use() const { return down_.any() || !presses_.empty(); }
  /// The input of the next tick. A press waits until a tick takes it, so a tap is seen by exactly
  /// one tick, however short it was and however many ticks its frame has.
  Input take(const Bindings& bindings);

 private:
  std::bitset<256> down_;
  std::vector<Key> presses_;
};

}  // namespace orrery
