#include "map_maker.hpp"

#include <algorithm>

#include <orrery/codec/yaml.hpp>
#include <orrery/frame/image_file.hpp>
#include <orrery/saves/detail/disk.hpp>

#include "level_text.hpp"
#include "preview.hpp"
#include "sources.hpp"
#include "stages.hpp"

namespace orrery::maps {
namespace {

namespace fs = std::filesystem;

Result<> check_outputs(const MapOrder& order, const std::vector<fs::path>& inputs) {
  std::error_code ignored;
  const auto refusal = [](const fs::path& path, std::string why) {
    return Error{ErrorCode::cannot_write, std::move(why), {path.string()}};
  };
  if (order.level.empty()) return refusal("-o", "give the level a name.");
  for (const fs::path& output : {order.level, order.preview}) {
    if (output.empty()) continue;
    if (is_directory(output, ignored)) return refusal(output, "this is a folder. Name a file.");
    if (!is_directory(absolute(output, ignored).parent_path(), ignored))
      return refusal(output, "its folder does not exist. Make it, or choose another.");
    for (const fs::path& input : inputs) {
      if (equivalent(input, output, ignored))
        return refusal(output, "the map is made from this file. Choose another name to write to.");
    }
  }
  if (!order.preview.empty() && weakly_canonical(absolute(order.level, ignored), ignored) ==
                                    weakly_canonical(absolute(order.preview, ignored), ignored))
    return refusal(order.level, "the preview would have this name too. End the level's in .yaml.");
  return {};
}

Result<Land> make_land(const RecipeFile& file, const Sources& sources,
                       std::vector<std::string>& notes) {
  const Recipe& recipe = file.recipe;
  ORRERY_TRY_ASSIGN(const Samples samples, sample_heights(file, sources.files));
  if (samples.voids > 0 && recipe.voids == Voids::fill)
    notes.push_back(fmt::format("{} cells had no data, and were filled.", samples.voids));
  Land land{.grid = recipe.grid(),
            .steps_per_metre = recipe.cell_size < 20    ? 100
                               : recipe.cell_size < 200 ? 10
                                                        : 1,
            .credit = recipe.credit.empty() ? sources.credit : recipe.credit};
  for (const float metres : samples.mean)
    land.heights.push_back(land.steps(metres * recipe.exaggeration));
  find_still_waters(land, recipe, samples);
  if (recipe.sea && std::ranges::count(land.water, Water::sea) == land.grid.size()) {
    notes.emplace_back(
        "The whole map is sea. Check `center`, which has the latitude first, or give `sea: no`.");
  }
  carve_rivers(land, recipe);
  cover_ground(land, recipe, samples);
  ORRERY_TRY(settle_places(land, file, notes));
  ORRERY_TRY(build_roads(land, file));
  return land;
}

std::string summary_of(const Land& land) {
  const auto [lowest, highest] = std::ranges::minmax(land.heights);
  double road = 0;
  int fords = 0;
  for (const auto& [path, has_ford] : land.roads) {
    for (std::size_t i = 1; i < path.size(); ++i) {
      road += land.grid.steps_between(land.grid.numbered(path[i - 1]), land.grid.numbered(path[i]));
      fords += land.is_wet(path[i]) && !land.is_wet(path[i - 1]) ? 1 : 0;
    }
  }
  return fmt::format(
      "{} by {} cells of {} m, from {} to {} m high. Watercourses: {}. Lakes: {}. Roads: {:.1f} "
      "km. "
      "Bridges: {}. Fords: {}.",
      land.grid.count.x, land.grid.count.y, land.grid.side, lowest / land.steps_per_metre,
      highest / land.steps_per_metre, land.courses.size(),
      std::ranges::count(land.stills, Water::lake, &StillWater::kind), road * land.grid.side / 1000,
      land.bridges.size(), fords);
}

}  // namespace

Result<std::vector<std::string>> make_map(const MapOrder& order) {
  ORRERY_TRY_ASSIGN(const RecipeFile file, load_recipe(order.recipe));
  ORRERY_TRY(check_outputs(order, {order.recipe}));
  ORRERY_TRY_ASSIGN(const Sources sources, find_sources(file, order.progress));
  ORRERY_TRY(check_outputs(order, sources.paths));
  std::vector<std::string> notes;
  ORRERY_TRY_ASSIGN(Land land, make_land(file, sources, notes));
  if (order.flat) pave_dry_bridges(land);

  const std::string text = level_text(land, file.recipe, !order.flat);
  if (const Result<Node> read = parse_yaml(text); !read) {
    return file["cells"].error(
        fmt::format("no game could read the level: {} Give fewer `cells`, or larger catchments "
                    "under `rivers`.",
                    read.error().message),
        ErrorCode::too_large);
  }
  if (!order.preview.empty()) {
    ORRERY_TRY_ASSIGN(const Image image, draw_preview(land, file.recipe));
    ORRERY_TRY_ASSIGN(const std::string png, encode_png(image));
    ORRERY_TRY(detail::replace_file(order.preview, png));
  }
  ORRERY_TRY(detail::replace_file(order.level, text));

  notes.insert(notes.begin(), fmt::format("{}: {}", order.level.string(), summary_of(land)));
  if (!order.preview.empty()) notes.push_back("Preview: " + order.preview.string());
  notes.push_back(land.credit);
  for (std::string& note : notes) note = printable(note);
  return notes;
}

}  // namespace orrery::maps
