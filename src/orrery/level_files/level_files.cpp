#include <orrery/level_files/level_files.hpp>

#include <orrery/assets/ldtk/project.hpp>
#include <orrery/core/detail/ascii.hpp>
#include <orrery/level_files/detail/population.hpp>

namespace orrery {
namespace {

std::string extension_of(const std::filesystem::path& file) {
  return detail::lower_case(file.extension().string());
}

Result<detail::LevelDocument> open_level(Assets& assets, const std::filesystem::path& file,
                                         const MapReading& reading) {
  const std::string extension = extension_of(file);
  if (extension == ".yaml" || extension == ".yml") return detail::open_yaml_level(assets, file);
  if (is_tiled(file)) return detail::open_tiled_level(assets, file, reading);
  if (is_ldtk(file)) return detail::open_ldtk_level(assets, file, reading);
  if (file.empty()) return Error{ErrorCode::not_found, "the name of the level file is empty."};
  return Error{ErrorCode::unsupported,
               "a level's name ends in .yaml or .yml, for a Tiled map in .tmx, .tmj or .json, or "
               "for an LDtk project in .ldtk.",
               {file.string()}};
}

}  // namespace

bool is_tiled(const std::filesystem::path& file) {
  const std::string extension = extension_of(file);
  return extension == ".tmx" || extension == ".tmj" || extension == ".json";
}

Result<std::vector<Entity>> LevelFiles::spawn(const std::filesystem::path& file,
                                              const MapReading& reading) const {
  ORRERY_TRY_ASSIGN(const detail::LevelDocument document, open_level(*assets_, file, reading));
  Mistakes own = detail::Spawning{spawns_}.kinds().vocabulary();
  detail::Population population(document, {spawns_}, Directory(*storage_), own);
  if (const Result<> outcome = own.outcome(); !outcome) {
    population.abandon();
    return outcome.error();
  }
  return population.admit();
}

Result<> LevelFiles::set_up(const std::filesystem::path& file, const MapReading& reading) const {
  if (!detail::Spawning{spawns_}.kinds().gathering) {
    ORRERY_TRY(spawn(file, reading));
    return {};
  }
  ORRERY_TRY_ASSIGN(const detail::LevelDocument document, open_level(*assets_, file, reading));
  mistakes_->blame_level(document.file);
  detail::Population population(document, {spawns_}, Directory(*storage_), *mistakes_);
  population.admit();
  return population.entities_found();  // a section that fails is not blamed for missing names
}

System from_file(std::filesystem::path file, MapReading reading) {
  return {"from_file", [path = std::move(file), kept = std::move(reading)](
                           const LevelFiles& files) { return files.set_up(path, kept); }};
}

}  // namespace orrery
