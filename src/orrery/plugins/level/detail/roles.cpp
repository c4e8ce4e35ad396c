#include <orrery/plugins/level/detail/roles.hpp>

#include <array>
#include <string>

namespace orrery::detail {
namespace {

struct RoleWords {
  LevelRole role;
  std::string_view words;  ///< between commas
};

/// The first row that matches counts, so "Player Death Zones" is no start.
constexpr std::array<RoleWords, 12> role_words{{
    {LevelRole::hazard, "hazard,death,deadly,kill,danger,spike,lava,bomb"},
    {LevelRole::scenery,
     "scenery,background,bg,foreground,front,decor,deco,decoration,sky,water,enemy,enemies"},
    {LevelRole::monster, "mob,monster"},
    {LevelRole::chest, "chest,treasure"},
    {LevelRole::checkpoint, "checkpoint"},
    {LevelRole::start, "start,spawn,hero,player"},
    {LevelRole::goal, "goal,exit,finish"},
    {LevelRole::coin, "coin,gem,pickup,collectible,item"},
    {LevelRole::moving, "moving,lift,elevator"},
    {LevelRole::one_way, "one way,oneway,semisolid,jump through"},
    {LevelRole::ladder, "ladder"},
    {LevelRole::solid, "solid,collision,collider,ground,terrain,platform,wall,floor,block,main"},
}};

/// "OneWay_2" gives " one way ".
std::string words_of(std::string_view name) {
  std::string words = " ";
  bool after_small = false;
  for (const char letter : name) {
    const bool small = letter >= 'a' && letter <= 'z';
    const bool capital = letter >= 'A' && letter <= 'Z';
    if (!small && (after_small || !capital) && words.back() != ' ') words += ' ';
    if (small || capital) words += capital ? static_cast<char>(letter - 'A' + 'a') : letter;
    after_small = small;
  }
  return words + ' ';
}

std::optional<LevelRole> role_in_name(std::string_view name) {
  if (name.empty()) return std::nullopt;
  const std::string words = words_of(name);
  for (const RoleWords& row : role_words) {
    for (std::size_t from = 0; from < row.words.size();) {
      const std::string_view word = row.words.substr(from, row.words.find(',', from) - from);
      for (const char* ending : {" ", "s "}) {
        if (words.find(std::string(" ").append(word).append(ending)) != std::string::npos) {
          return row.role;
        }
      }
      from += word.size() + 1;
    }
  }
  return std::nullopt;
}

std::optional<LevelRole> role_in(const tiled::Properties& properties, std::string_view class_name,
                                 std::string_view name) {
  const auto by_property = role_in_properties(properties);
  auto named = role_in_name(class_name);
  if (!named) named = role_in_name(name);
  // A moving platform or a coin is still one when it is also marked solid, or not solid.
  const bool is_item = named && *named > LevelRole::ladder;
  return by_property && !is_item ? by_property : named;
}

}  // namespace

std::optional<LevelRole> role_in_properties(const tiled::Properties& properties) {
  if (properties.flag("ladder")) return LevelRole::ladder;
  if (properties.flag("one_way") || properties.flag("floating")) return LevelRole::one_way;
  for (const std::string_view name : {"solid", "collides"}) {
    if (const bool* solid = properties.get<bool>(name)) {
      return *solid ? LevelRole::solid : LevelRole::scenery;
    }
  }
  if (properties.text("bodyType") == "static") return LevelRole::solid;
  return std::nullopt;
}

std::optional<LevelRole> stated_role(const tiled::Tile& tile) {
  return role_in(tile.properties, tile.class_name, tile.properties.text("group"));
}

std::optional<LevelRole> stated_role(const tiled::Object& object) {
  return role_in(object.properties, object.class_name, object.name);
}

std::optional<LevelRole> stated_role(const TiledMap& map, const tiled::Layer& layer) {
  const auto own = role_in(layer.properties, layer.class_name, layer.name);
  return own || !layer.group ? own : stated_role(map, map.layers[*layer.group]);
}

}  // namespace orrery::detail
