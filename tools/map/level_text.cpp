#include "level_text.hpp"

#include <algorithm>

namespace orrery::maps {
namespace {

struct Letter {
  char32_t code;
  std::string_view bytes;
};

Letter take_letter(std::string_view& text) {
  const auto first = static_cast<unsigned char>(text[0]);
  const std::size_t size = first < 0x80 ? 1 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
  char32_t code = size == 1 ? first : first & (0x7fU >> size);
  bool is_whole = size <= text.size() && (size == 1 || (first >= 0xc2 && first <= 0xf4));
  for (std::size_t i = 1; is_whole && i < size; ++i) {
    is_whole = (text[i] & 0xc0) == 0x80;
    code = code << 6 | (text[i] & 0x3f);
  }
  constexpr std::array<char32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
  is_whole = is_whole && code >= least[size] && code < 0x110000 && (code >> 11) != 0x1b;
  const Letter letter = is_whole ? Letter{code, text.substr(0, size)} : Letter{0xfffd, "\ufffd"};
  text.remove_prefix(is_whole ? size : 1);
  return letter;
}

bool is_control(char32_t code) { return code < 0x20 || (code >= 0x7f && code < 0xa0); }

/// What cannot be seen, or ends a line for YAML, is escaped.
std::string yaml_text(std::string_view text) {
  std::string quoted = "\"";
  while (!text.empty()) {
    const auto [code, bytes] = take_letter(text);
    if (is_control(code) || code == 0xa0 || (code >= 0x2000 && code <= 0x200f) ||
        (code >= 0x2028 && code <= 0x202f) || code == 0x2060 || code == 0xfeff || code == 0xfffe ||
        code == 0xffff) {
      quoted += fmt::format("\\u{:04x}", static_cast<unsigned>(code));
      continue;
    }
    if (code == '"' || code == '\\') quoted += '\\';
    quoted += bytes;
  }
  return quoted + '"';
}

std::string color_text(Color color) {
  return fmt::format("\"#{:02x}{:02x}{:02x}{}\"", color.r, color.g, color.b,
                     color.a == 255 ? "" : fmt::format("{:02x}", color.a));
}

std::string cell_text(const Grid& grid, int cell) {
  return fmt::format("[{}, {}]", grid.numbered(cell).x, grid.numbered(cell).y);
}

std::string kind_text(const CellKind& kind) {
  std::string text =
      fmt::format("color: {}, cost: {}, land: {}, water: {}, cover: {}", color_text(kind.color),
                  kind.cost, kind.land, kind.water, kind.cover);
  if (kind.cover > 0 || kind.solid) text += fmt::format(", height: {}", kind.height);
  if (!kind.air) text += ", air: false";
  if (kind.solid) text += ", solid: true";
  if (!kind.floor) text += ", floor: false";
  for (const auto& [key, names] : {std::pair{"roles", &kind.roles}, {"effects", &kind.effects}}) {
    std::string list;
    for (const std::string& name : *names) list += (list.empty() ? "" : ", ") + yaml_text(name);
    if (!list.empty()) text += fmt::format(", {}: [{}]", key, list);
  }
  return text;
}

std::string rows_text(const Land& land) {
  const std::map<std::string, char> usual{{"sand", ','},  {"grass", '.'}, {"forest", 'T'},
                                          {"heath", 'h'}, {"rock", '^'},  {"snow", '*'},
                                          {"sea", '~'},   {"lake", 'o'}};
  std::string_view spare = "abcdefgijklmnpqrstuvwxyzABCDEFGHIJKLMNPQRSUVWXYZ0123456789";
  std::string letters;
  std::string legend;
  for (std::size_t kind = 0; kind < land.kinds.size(); ++kind) {
    const auto found = usual.find(land.kinds[kind]);
    letters += found != usual.end() ? found->second : spare[0];
    if (found == usual.end()) {
      if (std::ranges::count(land.ground, kind) == 0) continue;
      spare.remove_prefix(1);
    }
    legend += fmt::format("    \"{}\": {}\n", letters.back(), yaml_text(land.kinds[kind]));
  }
  std::string text = "  legend:\n" + legend + "  rows: |\n";
  for (int y = land.grid.count.y - 1; y >= 0; --y) {
    text += "    ";
    for (int x = 0; x < land.grid.count.x; ++x)
      text += letters[land.ground[land.grid.number_of({x, y})]];
    text += '\n';
  }
  return text;
}

std::string relief_text(const Land& land) {
  std::string text = "  relief:\n";
  for (int y = land.grid.count.y - 1; y >= 0; --y) {
    // Without its space, a comma between digits could be taken for a decimal one.
    for (int x = 0; x < land.grid.count.x; ++x) {
      const double steps = land.heights[land.grid.number_of({x, y})];
      text += fmt::format("{}{}", x == 0 ? "    - [" : ", ", steps / land.steps_per_metre);
    }
    text += "]\n";
  }
  return text;
}

std::string ways_text(const Land& land) {
  std::string text;
  const auto add = [&](std::string_view kind, float width, bool fords,
                       const std::vector<int>& path) {
    text += fmt::format("    - {{kind: {}, width: {:g}, {}path: [", kind, width * land.grid.side,
                        fords ? "ford: ford, " : "");
    for (const int& cell : path)
      text += (&cell == path.data() ? "" : ", ") + cell_text(land.grid, cell);
    text += "]}\n";
  };
  for (const auto& [size, path] : land.courses) add(name_of(size), width_of(size), false, path);
  for (const auto& [path, fords] : land.roads) add("road", road_width, fords, path);
  return text.empty() ? "" : "  ways:\n" + text;
}

std::string bridges_text(const Land& land, const Recipe& recipe) {
  std::string text = "bridges:\n  types:\n";
  for (const auto& [name, type] : recipe.bridges) {
    text += fmt::format(
        "    {}: {{width: {}, longest: {}, steepest: {}, rise: {}, cost: {}, min_drop: {}, "
        "color: {}}}\n",
        yaml_text(name), type.width, type.longest, type.steepest, type.rise, type.cost,
        type.min_drop, color_text(type.color));
  }
  if (!land.bridges.empty()) text += "  built:\n";
  for (const auto& [type, from, to] : land.bridges) {
    text += fmt::format("    - {{type: {}, from: {}, to: {}}}\n", yaml_text(type),
                        cell_text(land.grid, from), cell_text(land.grid, to));
  }
  return text;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const auto [code, bytes] = take_letter(text);
    shown += is_control(code) ? " " : bytes;
  }
  return shown;
}

std::string level_text(const Land& land, const Recipe& recipe, bool with_relief) {
  std::string text = fmt::format(
      "# Made by `orrery map`. To change it, edit its recipe and make it again.\n"
      "board:\n  credit: {}\n  site: {{latitude: {}, longitude: {}}}\n  tiling: square\n"
      "  side: {}\n",
      yaml_text(land.credit), recipe.center.latitude, recipe.center.longitude, land.grid.side);
  if (!land.places.empty()) text += "  places:\n";
  for (const auto& [name, cell] : land.places)
    text += fmt::format("    {}: {}\n", yaml_text(name), cell_text(land.grid, cell));
  text += "  kinds:\n";
  for (const auto& [name, kind] : recipe.kinds)
    text += fmt::format("    {}: {{{}}}\n", yaml_text(name), kind_text(kind));
  return text + rows_text(land) + (with_relief ? relief_text(land) : "") + ways_text(land) +
         bridges_text(land, recipe);
}

}  // namespace orrery::maps
