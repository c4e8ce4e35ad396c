// Small LDtk projects of our own.
#pragma once

#include <fmt/core.h>

#include <string>

namespace orrery::testing::ldtk_text {

/// Levels are 4 by 3 cells of 16 pixels. The tileset is sheet.png, 4 by 2 tiles, and the icons are
/// LDtk's own. From front to back, the layers have the uids 1 to 5.
inline constexpr std::string_view definitions = R"("defs":{
"tilesets":[{"identifier":"Sheet","uid":10,"relPath":"sheet.png","pxWid":64,"pxHei":32,
  "tileGridSize":16,"enumTags":[{"enumValueId":"Ladder","tileIds":[3]}],
  "customData":[{"tileId":3,"data":"creaks"}]},
 {"identifier":"Icons","uid":11,"relPath":null,"pxWid":512,"pxHei":1024,"tileGridSize":16}],
"entities":[{"uid":20,"tileRenderMode":"FitInside"},{"uid":21,"tileRenderMode":"Cover"}],
"layers":[{"identifier":"Things","uid":1,"__type":"Entities","gridSize":16},
 {"identifier":"Trim","uid":2,"__type":"Tiles","gridSize":16},
 {"identifier":"Grid","uid":3,"__type":"IntGrid","gridSize":16,
  "intGridValuesGroups":[{"uid":1,"identifier":"deadly"}],
  "intGridValues":[{"value":1,"identifier":"rock","color":"#806040"},
   {"value":2,"identifier":"ladder","color":"#c0c000"},
   {"value":3,"identifier":"acid","color":"#00ff00","groupUid":1}]},
 {"identifier":"Wall_art","uid":4,"__type":"AutoLayer","gridSize":16},
 {"identifier":"Hills","uid":5,"__type":"Tiles","gridSize":16,"parallaxFactorX":0.5}]})";

inline std::string layer(int uid, std::string_view members) {
  return fmt::format(R"({{"layerDefUid":{},"__cWid":4,"__cHei":3,"__tilesetDefUid":10,{}}})", uid,
                     members);
}
inline std::string things(std::string_view entities) {
  return layer(1, fmt::format(R"("entityInstances":[{}])", entities));
}
inline std::string int_grid(std::string_view values) {
  return layer(3, fmt::format(R"("intGridCsv":[{}])", values));
}

/// `members` ends with a comma.
inline std::string level(std::string_view name, std::string_view layers,
                         std::string_view members = "") {
  return fmt::format(
      R"({{{}"identifier":"{}","pxWid":64,"pxHei":48,"__bgColor":"#102030","layerInstances":[{}]}})",
      members, name, layers);
}

/// Its levels are on the first line.
inline std::string project(std::string_view levels, std::string_view members = "") {
  return fmt::format("{{\"levels\":[{}],\n{}{}}}", levels, members, definitions);
}

}  // namespace orrery::testing::ldtk_text
