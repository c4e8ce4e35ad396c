// What may be wrong with a recipe, before any height is read.
#include <algorithm>
#include <cmath>

#include "land.hpp"
#include "recipe.hpp"

namespace orrery::maps {
namespace {

template <class T>
std::vector<std::string> keys_of(const std::map<std::string, T>& map) {
  std::vector<std::string> keys;
  keys.reserve(map.size());
  for (const auto& entry : map) keys.push_back(entry.first);
  return keys;
}

class RecipeReview {
 public:
  explicit RecipeReview(const RecipeFile& file) : file_(file), recipe_(file.recipe) {
    review_area();
    // The rest depends on the area.
    if (!errors.empty()) return;
    need(file["exaggeration"], "`exaggeration`", recipe_.exaggeration, 0.01F, 50);
    if (recipe_.zoom) need(file["zoom"], "`zoom`", *recipe_.zoom, 0, deepest_zoom);
    // Leaving the key out starts a download, which an unfinished line should not.
    if (child_called(file.node, "heights") != nullptr && recipe_.heights.empty())
      add(file["heights"],
          "name a file, a folder or an address. For the public tiles, leave this out.");
    review_ground();
    review_kinds();
    review_rivers();
    review_roads();
  }

  std::vector<Error> errors;

 private:
  void add(Mention at, std::string message) { errors.push_back(at.error(std::move(message))); }

  bool need(Mention at, std::string_view what, double value, double least, double most,
            std::string_view hint = "") {
    if (value >= least && value <= most) return true;
    add(at, fmt::format("{} is {:g}. Give from {:g} to {:g}{}.", what, value, least, most, hint));
    return false;
  }

  bool review(Mention at, EarthSite site) {
    return need(at, "the latitude", site.latitude, -90, 90, ", before the longitude") &&
           need(at, "the longitude", site.longitude, -180, 180, "; west is below 0");
  }

  void review_area() {
    if (child_called(file_.node, "center") == nullptr)
      add(file_["center"], "say where the map lies, as in `center: [44.27, -71.3]`.");
    review(file_["center"], recipe_.center);
    need(file_["cell_size"], "`cell_size`", recipe_.cell_size, 1, 20'000, " metres");
    const auto [columns, rows] = recipe_.cells;
    if (std::min(columns, rows) < 4 || std::max(columns, rows) > 4096 ||
        columns * rows > Grid::most_cells) {
      add(file_["cells"], fmt::format("the map has {} by {} cells. Give from 4 to 4096 each way, "
                                      "and at most {} in all.",
                                      columns, rows, Grid::most_cells));
    }
    if (!errors.empty()) return;
    const EarthSite north_east = recipe_.site_at({columns - 0.5, rows - 0.5});
    const EarthSite south_west = recipe_.site_at({-0.5, -0.5});
    if (north_east.latitude > 89.5 || south_west.latitude < -89.5 ||
        std::max(north_east.longitude - recipe_.center.longitude,
                 recipe_.center.longitude - south_west.longitude) > 45) {
      add(file_["center"],
          "the map would reach a pole, or span over 90 degrees of longitude. Give fewer `cells` or "
          "a smaller `cell_size`.");
    }
  }

  void review_ground() {
    for (std::size_t i = 0; i < recipe_.ground.size(); ++i) {
      const GroundRule& rule = recipe_.ground[i];
      const Mention at = file_["ground"][i];
      const auto kind = recipe_.kinds.find(rule.kind);
      if (kind == recipe_.kinds.end()) {
        add(at["kind"], unknown_name("kind of ground", rule.kind, keys_of(recipe_.kinds)) +
                            " Define others under `kinds`.");
      } else if (kind->second.water) {
        add(at["kind"], "water is found from the heights. Give a kind of dry ground.");
      }
      for (const auto& [key, slope] :
           {std::pair{"steeper_than", rule.steeper_than}, {"flatter_than", rule.flatter_than}}) {
        if (slope) need(at[key], "the slope", *slope, 0, 4, ", as rise over run: 45 degrees is 1");
      }
      for (const auto& [key, metres] : {std::pair{"above", rule.above}, {"below", rule.below}}) {
        if (metres) need(at[key], "the height", *metres, -12'000, 12'000, " metres");
      }
      if ((rule.above && rule.below && *rule.above >= *rule.below) ||
          (rule.steeper_than && rule.flatter_than && *rule.steeper_than >= *rule.flatter_than))
        add(at, "no cell can meet this rule. Swap its limits, or make two rules of it.");
    }
  }

  void review_kinds() {
    need(file_["kinds"], "the number of kinds", static_cast<double>(recipe_.kinds.size()), 0, 60);
    for (const auto& [name, kind] : recipe_.kinds) {
      const Mention at = file_["kinds"][name];
      need(at["cost"], "the cost", kind.cost, CellTraits::least_cost, CellTraits::most_cost);
      need(at["cover"], "the cover", kind.cover, 0, 1e6);
      need(at["height"], "the height", kind.height, 0, 1e6);
      const bool is_wet = name == "ford" || std::ranges::count(water_names, name) != 0;
      const bool is_walked = name == "road" || name == "ford";
      if ((is_wet || is_walked || name == "grass") && kind.water != is_wet)
        add(at["water"], fmt::format("\"{}\" must keep its `water`. Leave this out.", name));
      if (is_walked && (!kind.land || kind.solid || !kind.floor))
        add(at, fmt::format("\"{}\" must stay open to those who go by land.", name));
    }
  }

  void review(Mention at, std::string_view what, const Spot& spot) {
    if (spot.at.has_value() == spot.cell.has_value())
      return add(at, "give either `at: [LATITUDE, LONGITUDE]` or `cell: [COLUMN, ROW]`.");
    if (spot.at && !review(at["at"], *spot.at)) return;
    if (recipe_.grid().holds(recipe_.cell_of(spot))) return;
    const Int2 last = recipe_.cells - Int2{1, 1};
    const EarthSite low = recipe_.site_at({0, 0});
    const EarthSite high = recipe_.site_at({1.0 * last.x, 1.0 * last.y});
    add(at, fmt::format("{} is off the map, which runs from [{:.4f}, {:.4f}] to [{:.4f}, {:.4f}], "
                        "or from {{cell: [0, 0]}} to {{cell: [{}, {}]}}.",
                        what, low.latitude, low.longitude, high.latitude, high.longitude, last.x,
                        last.y));
  }

  void review_rivers() {
    float smaller = 0;
    const auto& [brook, stream, river] = recipe_.rivers;
    for (const auto& [key, area] :
         {std::pair{"brook", brook}, {"stream", stream}, {"river", river}}) {
      if (!area) continue;
      if (!(*area > 0 && *area >= smaller)) {
        add(file_["rivers"][key],
            "give square kilometres above 0, which grow from `brook` to `stream` to `river`.");
      }
      smaller = *area;
    }
    for (std::size_t i = 0; i < recipe_.inflows.size(); ++i) {
      const Inflow& inflow = recipe_.inflows[i];
      const Mention at = file_["inflows"][i];
      review(at, "this inflow", {inflow.at, inflow.cell});
      need(at["catchment"], "`catchment`", inflow.catchment, 1e-6, 1e7, " square kilometres");
    }
  }

  void review_roads() {
    const auto need_grade = [&](Mention at, float grade) {
      need(at["grade"], "the grade", grade, 0.01F, 1, ", as rise over run: 12% is 0.12");
    };
    need_grade(file_["roads"], recipe_.roads.grade);
    if (const auto metres = recipe_.roads.earthworks)
      need(file_["roads"]["earthworks"], "`earthworks`", *metres, 0, 20'000, " metres");
    for (const auto& [name, spot] : recipe_.places)
      review(file_["places"][name], fmt::format("\"{}\"", name), spot);
    for (std::size_t i = 0; i < recipe_.routes.size(); ++i) {
      const Itinerary& route = recipe_.routes[i];
      const Mention at = file_["routes"][i];
      if (route.grade) need_grade(at, *route.grade);
      if (route.through.size() < 2)
        add(at, "a route joins two places or more, as in `routes: [[harbour, summit]]`.");
      for (std::size_t stop = 0; stop < route.through.size(); ++stop) {
        if (recipe_.places.contains(route.through[stop])) continue;
        add(at["through"][stop],
            unknown_name("place", route.through[stop], keys_of(recipe_.places)));
      }
    }
    for (const auto& [name, type] : recipe_.bridges) {
      const Mention at = file_["bridges"][name];
      if (const Result<> fit = check_bridge_type(type); !fit) {
        add(at, fit.error().message);
      } else if (!std::isfinite(type.longest + type.rise + type.steepest + type.min_drop)) {
        add(at, "give a type of bridge finite numbers.");
      }
    }
  }

  const RecipeFile& file_;
  const Recipe& recipe_;
};

}  // namespace

std::vector<Error> mistakes_in(const RecipeFile& file) { return RecipeReview(file).errors; }

}  // namespace orrery::maps
