// A game's definition. To run one, see running_game.hpp, or ORRERY_GAME in app/app.hpp.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <orrery/codec/migrations.hpp>
#include <orrery/core/value.hpp>
#include <orrery/game/stage.hpp>

namespace orrery {

/// What makes time go on in a window.
enum class Pacing {
  real_time,
  on_input,  ///< only while a player holds an action or gives a command
};

/// How the game plays over a network. Flags override the numbers. See docs/online.md.
struct OnlineSettings {
  /// The most ticks that are played on predicted input. With 0, play is delayed lockstep.
  int rollback = 12;
  /// Ticks from a press to its effect. Unless given, it is what the ping needs, and at least 2.
  std::optional<int> input_delay;
  /// Whether players may give the engine's usual commands, such as March and EnterStage, unbound.
  bool usual_commands = true;
  /// Commands that players may give in any case: `{&type_of<Spawn>()}`.
  std::vector<const Type*> open_commands;
};

struct PlayerKey;

/// How the game runs as a shard. See docs/server.md.
struct ServerSettings {
  std::uint32_t epoch_ticks = 300;
  /// Whether a reader is shown an entity's component, or for the null entity a resource. Unless
  /// given, all are. The key of one who has not signed is empty. It is called on another thread.
  bool (*sees)(const World& world, const PlayerKey& reader, Entity entity,
               const Type& type) = nullptr;
  /// Components for clients, beside those that the game's systems, kinds and first Worlds have.
  std::vector<const Type*> components;
  /// The resources that clients may read.
  std::vector<const Type*> resources;
};

struct GameSettings {
  std::string title = "Orrery";
  std::uint32_t tick_rate = 60;           ///< from 1 to 10,000 a second
  Int2 window{1280, 720};                 ///< pixels
  std::size_t history_bytes = 256 << 20;  ///< what the timeline's keyframes may take
  /// An asset file of scripted input, played when the game is started with no display.
  std::string demo;
  Pacing pacing = Pacing::real_time;
  OnlineSettings online;
  ServerSettings server;
};

/// `Game{{.title = "Meadow"}, Options{}, menu(), meadow()}`. Play begins in the first stage.
///
/// The options may be left out. They are any plain struct: `--set KEY=VALUE` changes its fields,
/// and every stage's World has it as a resource. Migrations, for old saves, may be a part too.
struct Game {
  template <class... Parts>
  explicit Game(const GameSettings& given, Parts... parts) : Game(&given) {
    static_assert(
        ((!std::is_base_of_v<Stage, Parts> && !std::is_same_v<Migrations, Parts>)+... + 0) <= 1 &&
            (std::is_same_v<Migrations, Parts> + ... + 0) <= 1,
        "A Game takes its settings, at most one struct of options, at most one Migrations, and "
        "stages.");
    static_assert((std::is_base_of_v<Stage, Parts> || ...), "A Game needs at least one stage.");
    (add(std::move(parts)), ...);
  }
  // Not inline, which keeps a game's build short.
  Game(const Game&);
  Game(Game&&) noexcept;
  Game& operator=(const Game&);
  Game& operator=(Game&&) noexcept;
  ~Game();

  GameSettings settings;
  std::optional<Value> options;
  std::vector<Stage> stages;
  Migrations migrations;

 private:
  explicit Game(const GameSettings* given);
  void add_stage(Stage stage);

  template <class Part>
  void add(Part part) {
    if constexpr (std::is_base_of_v<Stage, Part>) {
      add_stage(std::move(part));
    } else if constexpr (std::is_same_v<Migrations, Part>) {
      migrations = std::move(part);
    } else {
      static_assert(detail::is_storable<Part>());
      options.emplace(ValueView::of(part));
    }
  }
};

}  // namespace orrery
