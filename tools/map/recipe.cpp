#include "recipe.hpp"

#include <algorithm>
#include <cmath>

#include <orrery/codec/yaml.hpp>
#include <orrery/core/file.hpp>

namespace orrery::maps {
namespace {

/// To six digits, so that a level shows 54 and not 54.000004.
float share_of(float side, double share) {
  return std::strtof(fmt::format("{:.6g}", side * share).c_str(), nullptr);
}

std::map<std::string, CellKind> kinds_for(float side) {
  const auto waded = [](float cost, Color color) {
    return CellKind{.cost = cost, .water = true, .color = color};
  };
  const auto deep = [](Color color) {
    return CellKind{.land = false, .water = true, .color = color};
  };
  return {{"sand", {.cost = 1.25F, .color = rgb(0xe0d09a)}},
          {"grass", {.color = rgb(0x93b565)}},
          {"forest",
           {.cost = 1.75F,
            .cover = share_of(1 / side, 0.5),
            .height = share_of(side, 0.25),
            .color = rgb(0x5a8c50)}},
          {"heath", {.cost = 1.25F, .color = rgb(0xa09a68)}},
          {"rock", {.cost = 2, .color = rgb(0x98918a)}},
          {"snow", {.cost = 2.5F, .color = rgb(0xf0f3f7)}},
          {"sea", deep(rgb(0x3571a8))},
          {"lake", deep(rgb(0x4489c4))},
          {"brook", waded(2.5F, rgb(0x62a6d6))},
          {"stream", waded(5, rgb(0x5297ce))},
          {"river", deep(rgb(0x4489c4))},
          {"road", {.cost = 0.6F, .color = rgb(0xd8b982)}},
          {"ford", waded(1.5F, rgb(0x9cc6d4))}};
}

/// Both carry a unit that is half a cell wide.
std::map<std::string, BridgeType> bridges_for(float side) {
  const auto cells = [&](double count) { return share_of(side, count); };
  return {{"footbridge", {cells(0.6), cells(3), 0.3F, cells(0.06), 0.8F, cells(0.15)}},
          {"stone", {cells(0.7), cells(6), 0.2F, cells(0.1), 0.6F, cells(0.2), rgb(0xb4aea6)}}};
}

/// Those left out keep their proportions to one that is given, or else suit the size of the map.
void complete(Catchments& rivers, const Grid& grid) {
  constexpr float to_stream = 5, to_river = 5;
  auto& [brook, stream, river] = rivers;
  if (!brook) {
    const float cells = clamp(static_cast<float>(grid.size()) / 300, 30, 400);
    brook = stream  ? *stream / to_stream
            : river ? *river / to_river / to_stream
                    : cells * grid.side * grid.side / 1e6F;
  }
  if (!stream) stream = river ? square_root(*brook * *river) : *brook * to_stream;
  if (!river) river = *stream * to_river;
}

Node* child_to_edit(Node& map, std::string_view key) {
  if (map.kind != Node::Kind::map) return nullptr;
  const Node* child = child_called(map, key);
  return child != nullptr ? &map.children[child - map.children.data()] : nullptr;
}

/// `value` becomes `{key: value}`.
void put_under(Node& node, std::string key) {
  Node value = node;
  value.key = std::move(key);
  node.kind = Node::Kind::map;
  node.children = {std::move(value)};
}

/// A scalar with `separator` in it becomes the list of its two halves.
void split_pair(Node& node, std::string_view separator) {
  const std::size_t at = node.text.find(separator);
  if (node.kind != Node::Kind::scalar || at == std::string::npos) return;
  Node half = node;
  half.key.clear();
  for (std::string text : {node.text.substr(0, at), node.text.substr(at + separator.size())}) {
    text.erase(text.find_last_not_of(' ') + 1).erase(0, text.find_first_not_of(' '));
    half.text = text;
    node.children.push_back(half);
  }
  node.kind = Node::Kind::list;
}

/// An EarthSite with a part left out would lie on the equator or at Greenwich.
void prepare_site(Node* site, std::vector<Error>& errors) {
  if (site == nullptr) return;
  split_pair(*site, ", ");
  if (site->children.size() == 2) return;
  errors.push_back(site->value_error(
      "give a latitude and a longitude in degrees, as in [44.27, -71.3]. South and west are below "
      "0."));
  site->kind = Node::Kind::null;
}

/// Spells out the short forms.
void prepare(Node& top, std::vector<Error>& errors) {
  const auto items = [&](std::string_view key) {
    Node* section = child_to_edit(top, key);
    return section != nullptr ? std::span(section->children) : std::span<Node>();
  };
  if (Node* centre = child_to_edit(top, "centre")) centre->key = "center";
  prepare_site(child_to_edit(top, "center"), errors);
  if (Node* cells = child_to_edit(top, "cells")) {
    for (const std::string_view times : {"x", "×"}) split_pair(*cells, times);
  }
  for (Node& place : items("places")) {
    if (place.kind != Node::Kind::map || child_called(place, "latitude") != nullptr)
      put_under(place, "at");
    prepare_site(child_to_edit(place, "at"), errors);
  }
  for (Node& inflow : items("inflows")) prepare_site(child_to_edit(inflow, "at"), errors);
  for (Node& route : items("routes")) {
    if (route.kind != Node::Kind::map) put_under(route, "through");
  }
}

}  // namespace

EarthSite Recipe::site_at(Point cell) const {
  return site_from(center, {(cell.x - (cells.x - 1) / 2.0) * cell_size,
                            (cell.y - (cells.y - 1) / 2.0) * cell_size});
}

Int2 Recipe::cell_of(const Spot& spot) const {
  if (spot.cell) return *spot.cell;
  const Point metres = metres_from(center, *spot.at);
  return {Grid::whole_below(static_cast<float>(metres.x / cell_size + cells.x / 2.0)),
          Grid::whole_below(static_cast<float>(metres.y / cell_size + cells.y / 2.0))};
}

Mention Mention::operator[](std::string_view key) const {
  if (node->kind != Node::Kind::map) return *this;
  const auto exact = std::ranges::find(node->children, key, &Node::key);
  const Node* child = exact != node->children.end() ? &*exact : child_called(*node, key);
  return {child != nullptr ? child : node, file};
}

Mention Mention::operator[](std::size_t index) const {
  const bool has = node->kind == Node::Kind::list && index < node->children.size();
  return {has ? &node->children[index] : node, file};
}

Error Mention::error(std::string message, ErrorCode code) const {
  Error found = node->value_error(std::move(message), code);
  found.place.file = file->string();
  return found;
}

Result<RecipeFile> load_recipe(const std::filesystem::path& path) {
  RecipeFile file{path};
  std::vector<Error> errors;
  ORRERY_TRY_ASSIGN(const std::string text, read_file(path, most_yaml_bytes));
  ORRERY_TRY_ASSIGN(file.node, in_file(path.string(), parse_yaml(text, &errors)));
  if (file.node.kind != Node::Kind::map) {
    return Mention{&file.node, &path}.error(
        "a recipe is a map of keys. The shortest is `center: [44.27, -71.3]`.");
  }
  prepare(file.node, errors);
  Recipe& recipe = file.recipe;
  // The first reading finds the cell size, on which the kinds and bridges of the second depend.
  if (read_value(file.node, ValueRef::of(recipe), {.errors = &errors}) && errors.empty()) {
    recipe = {.kinds = kinds_for(recipe.cell_size), .bridges = bridges_for(recipe.cell_size)};
    ORRERY_TRY(in_file(path.string(),
                       read_value(file.node, ValueRef::of(recipe), {.keeps_entries = true})));
    errors = mistakes_in(file);
  }
  ORRERY_TRY(all_of_errors(path.string(), errors));
  complete(recipe.rivers, recipe.grid());
  if (!recipe.roads.earthworks) recipe.roads.earthworks = recipe.cell_size * 0.75F;
  return file;
}

}  // namespace orrery::maps
