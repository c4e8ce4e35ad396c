// A level as a game has it once loaded, and what must hold for every level of the map maker.
#pragma once

#include <orrery/game/running_game.hpp>
#include <orrery/plugins/bridges/bridges.hpp>

#include "support/files.hpp"

namespace orrery::maps_test {

class Played {
 public:
  explicit Played(const std::filesystem::path& level);

  [[nodiscard]] const BoardLayout& layout() const { return *game_.world().resource<BoardLayout>(); }
  [[nodiscard]] const Grid& grid() const { return game_.world().resource<CellMap>()->grid; }
  [[nodiscard]] float height(Int2 cell) const;
  [[nodiscard]] bool is(Int2 cell, std::string_view kind) const;
  [[nodiscard]] int count(std::string_view kind) const;
  [[nodiscard]] std::vector<Deck> decks() const;

  /// No watercourse rises or ends on dry land, and still water is level.
  void expect_sound_water() const;
  /// Roads and bridges keep the grade, and a unit half a cell wide gets from each place to the
  /// rest.
  void expect_sound_roads(float grade) const;

 private:
  [[nodiscard]] std::vector<Int2> covered_by(const BoardWay& way) const;

  RunningGame game_;
};

/// Runs `orrery map` on that text as recipe.yaml, to write level.yaml.
testing::Outcome run_map(const testing::Scratch& scratch, std::string_view recipe,
                         const std::vector<std::string>& flags = {"--no-preview"});
/// It stops the tests if no level is made.
Played play(const testing::Scratch& scratch, std::string_view recipe,
            const std::vector<std::string>& flags = {"--no-preview"});

}  // namespace orrery::maps_test
