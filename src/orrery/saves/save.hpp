// Saving and loading a whole game. A save outlives the code that wrote it: see migrations.hpp.
//
//     save_game(game, "castle.save").value();
//     load_game(game, "castle.save").value();
#pragma once

#include <orrery/codec/compare.hpp>
#include <orrery/game/running_game.hpp>
#include <orrery/saves/save_file.hpp>

namespace orrery {

/// What a load gives beside the state.
struct Loaded {
  std::optional<View> view;
  /// A sentence for each field that was left out, and each type that is kept without being known.
  std::vector<std::string> notes;
  FieldNames added;  ///< the fields and resources that the save lacked
};

/// Whenever the process or the machine stops, the path has either its old save or the new one.
Result<> save_game(const RunningGame& game, const std::filesystem::path& path,
                   const View* view = nullptr);
/// Enters the saved stage, at the saved tick, and runs its `loaded` section. On failure the game is
/// untouched.
Result<Loaded> load_game(RunningGame& game, const std::filesystem::path& path);

/// The bytes of a save, for SaveFile::decode.
Result<std::string> encode_game(const RunningGame& game, const View* view = nullptr);

struct Resumed {
  RunningGame game;
  Loaded loaded;
};

/// A new game in exactly the saved state: its `loaded` section has not run. Of `start`, only the
/// assets are used. Where the program has two types of one name, it takes the one that `like` has.
Result<Resumed> resume_game(Game game, const SaveFile& save, StartSettings start = {},
                            const World* like = nullptr);
/// The seed, stage and options that the save has, put into `start`.
Result<StartSettings> start_in(const SaveFile& save, const Game& game, StartSettings start = {});

/// Empty if it has none that this build can use.
std::optional<View> view_in(const SaveFile& save);

// For a World with no Game.

Result<> save_world(const World& world, const std::filesystem::path& path,
                    const Migrations& migrations = {});
Result<Loaded> load_world(World& world, const std::filesystem::path& path,
                          const Migrations& migrations = {});

}  // namespace orrery
