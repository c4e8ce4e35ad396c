// Entities from a file: a YAML level, a Tiled map or an LDtk project. docs/kinds.md has the
// formats. It does not read a map's tiles: for those, see assets/tiled/map.hpp.
#pragma once

#include <filesystem>

#include <orrery/assets/ldtk/map.hpp>
#include <orrery/assets/store.hpp>
#include <orrery/assets/tiled/geometry.hpp>
#include <orrery/ecs/parameters.hpp>
#include <orrery/ecs/system.hpp>
#include <orrery/game/spawns.hpp>
#include <orrery/rules/mistakes.hpp>

namespace orrery {

/// How a map's objects are read. In the two lists, "*" stands for all that are unknown.
struct MapReading {
  MapPlacement placement;
  std::vector<std::string> ignored_classes;
  std::vector<std::string> ignored_properties;
  LevelChoice choice;  ///< of an LDtk project
};

/// A system parameter.
class LevelFiles {
 public:
  static constexpr std::size_t most_entities = 100'000;  ///< in one file
  static constexpr std::size_t most_ancestors = 1000;    ///< of one entity

  /// The file's entities in its order, alive from the end of the phase. If it has mistakes, the
  /// error tells them all, and nothing is spawned.
  Result<std::vector<Entity>> spawn(const std::filesystem::path& file,
                                    const MapReading& reading = {}) const;
  /// What `from_file` does. In the `spawn` section the file's mistakes join the stage's, and the
  /// entries that have none are spawned, so that the rest of the section can go on.
  Result<> set_up(const std::filesystem::path& file, const MapReading& reading) const;

  class Source {
   public:
    explicit Source(Access& access) : spawns_(access), assets_(access), mistakes_(access) {}
    [[nodiscard]] LevelFiles make(const SystemRun& run) {
      return {spawns_.make(run), *assets_.make(run), *mistakes_.make(run), run.storage};
    }

   private:
    KindSpawner::Source spawns_;
    Service<Assets>::Source assets_;
    Service<Mistakes>::Source mistakes_;
  };

 private:
  LevelFiles(KindSpawner spawns, Assets& assets, Mistakes& mistakes, const detail::Storage& storage)
      : spawns_(spawns), assets_(&assets), mistakes_(&mistakes), storage_(&storage) {}

  KindSpawner spawns_;
  Assets* assets_;
  Mistakes* mistakes_;
  const detail::Storage* storage_;
};

/// Whether a level of that name is read as a Tiled map.
bool is_tiled(const std::filesystem::path& file);

/// `.spawn(from_file("meadow.yaml"))`. The extension tells YAML (.yaml, .yml) from Tiled (.tmx,
/// .tmj, .json) and LDtk (.ldtk).
System from_file(std::filesystem::path file, MapReading reading = {});

namespace detail {
template <class Path, class Options>
std::remove_cvref_t<Options> options_of(Path (*)(Options));
template <class Path, class Lambda, class Options>
std::remove_cvref_t<Options> options_of(Path (Lambda::*)(Options) const);
template <class Lambda>
auto options_of(const Lambda&) -> decltype(options_of(&Lambda::operator()));
}  // namespace detail

/// `from_file([](const Options& options) { return options.level; })`, of the game's options or any
/// other resource.
template <class Choose, class Options = decltype(detail::options_of(std::declval<Choose>()))>
System from_file(Choose choose, MapReading reading = {}) {
  return {"from_file", [choose, kept = std::move(reading)](Resource<const Options> options,
                                                           const LevelFiles& files) {
            return files.set_up(choose(*options), kept);
          }};
}

}  // namespace orrery
