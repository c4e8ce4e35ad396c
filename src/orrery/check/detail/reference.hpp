// The plain run that the checks compare with, and how a run is watched system by system.
#pragma once

#include <chrono>
#include <set>

#include <orrery/check/checks.hpp>

namespace orrery::detail {

/// What one system left behind: one of the types that it writes, or for deferred changes and for a
/// system that takes the World, everything.
struct Imprint {
  const std::string* system = nullptr;  ///< within Reference::system_names
  std::uint32_t place = 0;
  bool deferred = false;
  const Type* type = nullptr;  ///< null for everything
  std::uint64_t hash = 0;
  std::optional<Snapshot> world;  ///< while there is room

  [[nodiscard]] bool is_of_same_act(const Imprint& other) const {
    return system == other.system && deferred == other.deferred && type == other.type;
  }
};

/// Hands each Imprint to a function, without its snapshot.
class ImprintTaker final : public ScheduleObserver {
 public:
  using Take = std::function<void(Imprint imprint, const World& world)>;

  ImprintTaker(std::set<std::string>& system_names, Take take)
      : names_(&system_names), take_(std::move(take)) {}
  void ran(const SystemFacts& system, const World& world) override;
  void applied(const SystemFacts& system, const World& world) override;

 private:
  std::set<std::string>* names_;
  Take take_;
};

/// Among the values of that type if any of those differ, and otherwise anywhere.
std::optional<Difference> first_difference(const GameState& plain, const GameState& other,
                                           std::string_view type);

/// One tick of the plain run, and how it came about.
struct Moment {
  std::vector<Imprint> imprints;  ///< of the step that led to it, or of the spawn section
  std::vector<CueKey> cues;       ///< of that step
  std::uint64_t fingerprint = 0;
  std::optional<GameState> state;  ///< while there is room
};

class Reference {
 public:
  /// Both must outlive it.
  Reference(const Game& game, const CheckSettings& settings) : game_(&game), settings_(&settings) {}

  /// A failure is an error of the game in play. An error is one as it starts, or of the recording.
  Result<std::optional<CheckFailure>> record(bool under_random_input);

  /// A game of its own, at the first tick.
  Result<RunningGame> start(ScheduleObserver* observer,
                            std::optional<std::uint64_t> other_seed = {}) const;
  [[nodiscard]] const CheckSettings& settings() const { return *settings_; }
  [[nodiscard]] Tick first() const { return settings_->from ? settings_->from->tick : 0; }
  [[nodiscard]] Tick last() const { return first() + moments_.size() - 1; }
  [[nodiscard]] const Moment& at(Tick tick) const { return moments_[tick - first()]; }
  /// When its last tick ended.
  [[nodiscard]] std::chrono::system_clock::time_point ended() const { return ended_; }
  [[nodiscard]] const InputLog& input() const { return input_; }
  /// Played again if it was not kept, and then empty unless that gives the same.
  [[nodiscard]] std::optional<GameState> state_at(Tick tick) const;

  mutable std::set<std::string> system_names;

 private:
  const Game* game_;
  const CheckSettings* settings_;
  InputLog input_;
  std::chrono::system_clock::time_point ended_;
  std::vector<Moment> moments_;
};

}  // namespace orrery::detail
