#include <orrery/plugins/board/layout.hpp>

namespace orrery {

std::map<std::string, CellKind> standard_cell_kinds() {
  return {{"grass", {}},
          {"sand", {.cost = 1.25F, .color = rgb(0xdcc88e)}},
          {"road", {.cost = 0.7F, .color = rgb(0xc4a674)}},
          {"forest", {.cost = 2, .cover = 0.25F, .height = 3, .color = rgb(0x4c8248)}},
          {"swamp", {.cost = 3, .color = rgb(0x6b7f52)}},
          {"water", {.land = false, .water = true, .color = rgb(0x4489c4)}},
          {"ford", {.cost = 2.5F, .water = true, .color = rgb(0x86b9cc)}},
          {"wall", {.solid = true, .color = rgb(0x96939b)}},
          {"pit", {.floor = false, .color = rgb(0x1a1820)}}};
}

std::map<std::string, LegendEntry> standard_legend() {
  return {{".", {"grass"}}, {",", {"sand"}}, {"=", {"road"}}, {"T", {"forest"}}, {"%", {"swamp"}},
          {"~", {"water"}}, {"-", {"ford"}}, {"#", {"wall"}}, {"O", {"pit"}}};
}

}  // namespace orrery
