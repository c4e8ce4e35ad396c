// The file of a save, apart from any game: what `orrery inspect` reads. To save and load a game,
// see save.hpp.
#pragma once

#include <orrery/codec/detail/schema.hpp>
#include <orrery/ecs/world.hpp>
#include <orrery/saves/detail/file_kind.hpp>
#include <orrery/timeline/simulation.hpp>

namespace orrery {

namespace detail {
class TypeFinder;
}

/// What a list of saves shows. It can be read without the rest.
struct SaveInfo {
  std::string game;  ///< its title
  std::string stage;
  Tick tick = 0;
  Tick entered = 0;  ///< the tick at which the stage was
  std::uint32_t tick_rate = 0;
  std::uint64_t seed = 0;
  std::uint64_t fingerprint = 0;
  std::uint64_t entities = 0;
  std::uint32_t migrations = 0;  ///< their version
  std::int64_t written = 0;      ///< seconds since 1970, in UTC
};

/// What a later build needs to know of the stage's code.
struct SavedStage {
  struct SystemNames {
    std::string name;
    std::string lasting_name;
    std::vector<std::string> writes;  ///< the stored names of types
  };
  std::vector<SystemNames> systems;  ///< in order
  std::vector<std::string> starting_resources;
};

/// All that a save has beside its World.
struct SaveParts {
  SaveInfo info;
  SavedStage stage;
  std::optional<ValueView> options;
  std::optional<ValueView> view;
};

class SaveFile {
 public:
  static Result<std::string> encode(const World& world, const SaveParts& parts);
  /// Checks all its checksums. `memory` limits what the file's contents may take.
  static Result<SaveFile> decode(std::string_view bytes, std::size_t memory = Allowance::usual);
  static Result<SaveFile> read(const std::filesystem::path& path);
  /// Reads only the start of the file, and checks its length.
  static Result<SaveInfo> read_info(const std::filesystem::path& path);

  /// Its values are of foreign types, and last as long as the file.
  [[nodiscard]] const SaveParts& parts() const { return parts_; }
  [[nodiscard]] const SaveInfo& info() const { return parts_.info; }
  /// With every type foreign, so it needs none of the game's code.
  [[nodiscard]] Result<GameState> state_as_stored() const;
  [[nodiscard]] Result<World> world(detail::TypeFinder& types) const;

 private:
  SaveFile() = default;

  SaveParts parts_;
  std::vector<std::shared_ptr<const DescribedValue>> beside_;
  std::shared_ptr<const Schema> schema_;
  std::string world_;
  Allowance allowance_;  ///< what is left for the World
};

}  // namespace orrery
