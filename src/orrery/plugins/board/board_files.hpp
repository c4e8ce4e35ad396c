// Levels for a stage with a Board, among which a Tiled map gives the cells too. docs/board.md lists
// the names that it goes by.
#pragma once

#include <orrery/level_files/level_files.hpp>
#include <orrery/plugins/board/detail/board_plan.hpp>

namespace orrery {

/// A system parameter, for the `spawn` section.
class BoardFiles {
 public:
  /// As `LevelFiles::set_up`. Of a Tiled map, a cell is as wide as the board's `side`.
  Result<> set_up(const std::filesystem::path& file, const MapReading& reading = {}) const;

  class Source {
   public:
    explicit Source(Access& access)
        : files_(access), assets_(access), layout_(access), space_(access), defaults_(access) {}
    [[nodiscard]] BoardFiles make(const SystemRun& run) {
      return {files_.make(run),  *assets_.make(run),   *layout_.make(run),
              *space_.make(run), *defaults_.make(run), Changes(run.changes)};
    }

   private:
    LevelFiles::Source files_;
    Service<Assets>::Source assets_;
    Resource<BoardLayout>::Source layout_;
    Resource<Space>::Source space_;
    Resource<const detail::BoardDefaults>::Source defaults_;
  };

 private:
  BoardFiles(LevelFiles files, Assets& assets, BoardLayout& layout, Space& space,
             const detail::BoardDefaults& defaults, Changes changes)
      : files_(files),
        assets_(&assets),
        layout_(&layout),
        space_(&space),
        defaults_(&defaults),
        changes_(changes) {}

  LevelFiles files_;
  Assets* assets_;
  BoardLayout* layout_;
  Space* space_;
  const detail::BoardDefaults* defaults_;
  Changes changes_;
};

/// `.spawn(from_board_file("vale.tmx"))`. For a YAML level, `from_file` does the same.
System from_board_file(std::filesystem::path file, MapReading reading = {});

}  // namespace orrery
