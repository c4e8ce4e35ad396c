// What `orrery inspect` says of an LDtk project.
#include <algorithm>

#include <orrery/assets/ldtk/project.hpp>
#include <orrery/assets/tiled/detail/images.hpp>

#include "asset_facts.hpp"

namespace orrery::tool {
namespace {

struct LevelCounts {
  std::int64_t entities = 0;
  std::int64_t int_grid_cells = 0;
  std::int64_t grid_tiles = 0;
  std::int64_t auto_layer_tiles = 0;

  void count(const LdtkProject& project, const ldtk::Level& level) {
    for (const ldtk::Layer& layer : level.layers) {
      entities += std::ssize(layer.entities);
      int_grid_cells += std::ssize(layer.values) - std::ranges::count(layer.values, 0U);
      const bool by_hand = project.layers[layer.definition].kind == ldtk::LayerKind::tiles;
      (by_hand ? grid_tiles : auto_layer_tiles) += std::ssize(layer.tiles);
    }
  }

  void add_to(Facts& facts) const {
    facts.number("entities", entities);
    facts.number("int_grid_cells", int_grid_cells);
    facts.number("grid_tiles", grid_tiles);
    facts.number("auto_layer_tiles", auto_layer_tiles);
  }
};

}  // namespace

Result<Facts> ldtk_facts(const std::filesystem::path& file) {
  ORRERY_TRY_ASSIGN(const LdtkProject project, load_ldtk(file));
  for (const tiled::ImageFile& image : project.images) ORRERY_TRY(load_pixels(image));
  LevelCounts all;
  std::vector<Facts> levels;
  for (const ldtk::Level& level : project.levels) {
    Facts& item = levels.emplace_back();
    item.text("name", level.name);
    item.text("world", project.worlds[level.world].name);
    item.number("x", level.position.x);
    item.number("y", level.position.y);
    item.number("width", level.size.x);
    item.number("height", level.size.y);
    item.number("depth", level.depth);
    LevelCounts own;
    own.count(project, level);
    own.add_to(item);
    all.count(project, level);
  }
  Facts facts;
  facts.text("format", "ldtk");
  facts.text("version", project.version);
  facts.text("layout", project.worlds[0].layout);
  facts.number("worlds", std::ssize(project.worlds));
  facts.number("levels", std::ssize(project.levels));
  facts.number("layer_definitions", std::ssize(project.layers));
  facts.number("images", std::ssize(project.images));
  all.add_to(facts);
  facts.list("level_list", levels);
  return facts;
}

}  // namespace orrery::tool
