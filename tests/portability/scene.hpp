// A scene is a scripted piece of simulation whose every bit must be the same on all platforms.
// Each file in scenes/ defines one or more:
//
//     const Scene scene("motion", [](Trail& trail) { ... trail.mark(game.fingerprint()); });
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include <orrery/core/hash.hpp>
#include <orrery/core/reflect.hpp>
#include <orrery/game/running_game.hpp>

namespace portability {

/// What one run of a scene leaves behind.
class Trail {
 public:
  void mark(std::uint64_t fingerprint) { marks_.push_back(fingerprint); }
  template <class T>
  void mark_value(const T& value) {
    mark(orrery::hash_value(orrery::ValueView::of(value)));
  }

  /// Counts something that the scene is there to make happen. Counts are part of the fingerprint.
  void count(const std::string& what, std::size_t times = 1) { counts_[what] += times; }
  /// Fails the scene unless each was counted that often, so that an idle scene cannot pass.
  void require(const std::map<std::string, std::uint64_t>& least);

  /// Steps a game with the script's input, and marks it and calls `watch` after each tick.
  void play(orrery::RunningGame& game, orrery::Tick ticks,
            const std::function<orrery::Input(orrery::Tick)>& script,
            const std::function<void(const orrery::World&)>& watch);

  [[nodiscard]] std::uint64_t fingerprint() const;
  [[nodiscard]] const std::vector<std::uint64_t>& marks() const { return marks_; }
  [[nodiscard]] const std::map<std::string, std::uint64_t>& counts() const { return counts_; }
  /// What did not happen often enough.
  [[nodiscard]] std::vector<std::string> shortfalls() const;

 private:
  std::vector<std::uint64_t> marks_;
  std::map<std::string, std::uint64_t> counts_;
  std::map<std::string, std::uint64_t> least_;
};

/// Making one adds it to `all`. A plugin's scene has the plugin's name.
struct Scene {
  using Play = void (*)(Trail&);
  Scene(const std::string& name, Play play);
  static std::map<std::string, Play>& all();
};

}  // namespace portability
