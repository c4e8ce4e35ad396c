// A game in play, with no window and no clock: it moves only when stepped. Tests use it directly.
//
//     RunningGame game = RunningGame::start(my_game(), {.seed = 7}).value();
//     game.run(60, {.held = {{"right"}}}).value();
//     EXPECT_GT(game.world().get<Position>(hero)->x, 3);
#pragma once

#include <filesystem>
#include <memory>

#include <orrery/game/game.hpp>
#include <orrery/timeline/simulation.hpp>

namespace orrery {

/// With the Game and the input, this decides everything.
struct Start {
  std::uint64_t seed = 1;
  std::string stage;             ///< empty for the first
  std::optional<Value> options;  ///< empty for the game's own
  std::filesystem::path asset_folder;
};

/// Every stage's World has the resources Time, Seed, Space, Random and the game's options. Steps
/// use the Workers that the caller runs under.
class RunningGame final : public Simulation {
 public:
  /// At tick 0, with the first stage's spawn section done.
  static Result<RunningGame> start(Game game, Start start = {});
  RunningGame(RunningGame&&) noexcept;
  RunningGame& operator=(RunningGame&&) noexcept;
  ~RunningGame() override;

  [[nodiscard]] Tick tick() const override;
  /// Input that does not fit is refused before anything changes. After a system's error the World
  /// is in mid-tick, and only `restore` makes sense.
  Result<> step(const Input& input = {}) override;
  /// Steps with the same actions held. Commands and fresh presses go to the first step only.
  Result<> run(Tick ticks, Input input = {});
  [[nodiscard]] GameState state() const override;
  /// A state of another stage, or of another entry into this one, rebuilds that stage's plugins.
  Result<> restore(const GameState& state) override;
  /// Of the stage's name and its World.
  [[nodiscard]] std::uint64_t fingerprint() const override;

  /// The same object in every stage. Changing it by hand is not input, so no replay repeats that.
  [[nodiscard]] World& world();
  [[nodiscard]] const World& world() const;
  [[nodiscard]] const Stage& stage() const;
  /// The tick at which the current stage was entered.
  [[nodiscard]] Tick entered() const;
  [[nodiscard]] const Game& game() const;
  [[nodiscard]] Assets& assets();
  /// Whether the current stage would take the command.
  [[nodiscard]] Result<> check(const EncodedCommand& encoded) const;
  /// Must change no result.
  void drop_caches();

 private:
  struct Inside;
  explicit RunningGame(std::unique_ptr<Inside> inside);
  std::unique_ptr<Inside> inside_;
};

}  // namespace orrery
