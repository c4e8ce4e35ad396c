// A game in play, with no window and no clock: it moves only when stepped. Tests use it directly.
//
//     RunningGame game = RunningGame::start(my_game(), {.seed = 7}).value();
//     game.run(60, {.held = {{"right"}}}).value();
//     EXPECT_GT(game.world().get<Position>(hero)->x, 3);
#pragma once

#include <filesystem>
#include <memory>

#include <orrery/game/game.hpp>
#include <orrery/rules/trace.hpp>
#include <orrery/timeline/simulation.hpp>

namespace orrery {

struct SketchMark;

/// With the Game and the input, this decides everything.
struct StartSettings {
  std::uint64_t seed = 1;
  std::string stage;             ///< empty for the first
  std::optional<Value> options;  ///< empty for the game's own
  std::filesystem::path asset_folder;
  /// Files that are loaded already, in place of the folder. Games on one thread may share them.
  std::shared_ptr<Assets> assets;
};

/// Of a stage's name and its World.
std::uint64_t fingerprint_of(std::string_view stage, const World& world);

/// Every stage's World has the resources Time, Seed, Space, Random and the game's options. Steps
/// use the Workers that the caller runs under.
class RunningGame final : public Simulation {
 public:
  /// At tick 0, with the first stage's spawn section done.
  static Result<RunningGame> start(Game game, StartSettings start = {},
                                   ScheduleObserver* observer = nullptr);
  RunningGame(RunningGame&&) noexcept;
  RunningGame& operator=(RunningGame&&) noexcept;
  ~RunningGame() override;

  [[nodiscard]] Tick tick() const override;
  /// Input that does not fit is refused before anything changes. After a system's error the World
  /// is in mid-tick, and only `restore` makes sense.
  Result<> step(const Input& input = {}) override;
  /// Steps with the same actions held. Commands and fresh presses go to the first step only.
  Result<> run(Tick ticks, Input input = {});
  [[nodiscard]] std::span<const GivenCue> cues() const override;
  [[nodiscard]] GameState state() const override;
  /// A state of another stage, or of another entry into this one, rebuilds that stage's plugins.
  Result<> restore(const GameState& state) override;
  [[nodiscard]] std::uint64_t fingerprint() const override;
  /// The same state under plugins of its own.
  [[nodiscard]] Result<RunningGame> copy() const;
  /// What the rules would do with an entity in the coming tick, under that input. It is tried on a
  /// copy. For a past tick, seek to it and give the input that the timeline has.
  [[nodiscard]] Result<RuleTrace> explain(Entity entity, const Input& input = {}) const;

  /// The same object in every stage. Changing it by hand is not input, so no replay repeats that.
  [[nodiscard]] World& world();
  [[nodiscard]] const World& world() const;
  [[nodiscard]] const Stage& stage() const;
  /// The tick at which the current stage was entered.
  [[nodiscard]] Tick entered() const;
  [[nodiscard]] const Game& game() const;
  /// How play began, with nothing left empty. After a load, it is how the saved play began.
  [[nodiscard]] const StartSettings& beginning() const;
  [[nodiscard]] Assets& assets() const;
  /// The commands that the current stage takes, in order of name.
  [[nodiscard]] std::vector<const Type*> command_types() const;
  /// The names of its roles, effects, plans or the like, in order.
  [[nodiscard]] std::vector<std::string> names(Noun noun) const;
  /// Whether the current stage would take the command.
  [[nodiscard]] Result<> check(const EncodedCommand& encoded) const;
  /// Whether what systems draw with a Sketch is kept.
  void keep_sketches(bool kept);
  /// Those of the step that led here. Null if they were not kept, or the state was restored.
  [[nodiscard]] const std::vector<SketchMark>* sketches() const;
  /// Must change no result.
  void drop_caches();

  // For the engine.

  /// As `check`, for a later tick, by which any entity or group may have come to be.
  [[nodiscard]] Result<> check_ahead(const EncodedCommand& encoded) const;
  /// Takes out unknown actions, and the commands that their players may not give, and says why of
  /// each of those. It goes by the state alone, so all peers agree. What is left, `step` takes.
  void admit(Input& input, FunctionRef<void(const EncodedCommand&, const Error&)> refuse) const;
  /// For a server: whether each may be given, by the player who has that key or else by a shard.
  [[nodiscard]] std::vector<Result<>> screen(std::span<const EncodedCommand> commands,
                                             std::span<const PlayerKey> senders) const;
  /// The commands of the current stage that a server's players may give, at least as bound.
  [[nodiscard]] std::vector<const Type*> served_command_types() const;
  /// With the stage's plugins installed as at the tick `entered`, and nothing spawned.
  static Result<RunningGame> start_empty(Game game, StartSettings start, Tick entered);
  /// Takes over the beginning and the state of another run of the same game.
  Result<> become(const RunningGame& other);
  /// How often it has done so.
  [[nodiscard]] std::uint64_t loads() const;
  Result<> run_loaded_section();
  /// What that does for the plugins and the rules, without the stage's own section.
  Result<> take_up_world();
  /// For a World that is past its first tick, though perhaps under a build with no init systems.
  void pass_over_init(World& world) const;
  /// Whether a World has the resources that the engine keeps in it, for those ticks.
  static bool is_whole(const World& world, Tick tick, Tick entered);
  /// Of the current stage, in order.
  [[nodiscard]] std::vector<const SystemFacts*> systems() const;
  /// The types that the current stage's systems and its other sections take as parameters.
  [[nodiscard]] std::vector<const Type*> types_in_use() const;
  /// The names of the resources that the current stage starts with, apart from its spawn section.
  [[nodiscard]] const std::vector<std::string>& starting_resources() const;
  /// In every stage from now on. Null for none.
  void observe(ScheduleObserver* observer);

 private:
  struct Inside;
  explicit RunningGame(std::unique_ptr<Inside> inside);
  std::unique_ptr<Inside> inside_;
};

}  // namespace orrery
