#include <orrery/level_files/detail/document.hpp>

#include <orrery/codec/yaml.hpp>
#include <orrery/game/detail/kind_table.hpp>

namespace orrery::detail {
namespace {

struct ParsedLevel {
  Node root;
  std::vector<Error> slips;
  std::vector<Node> sides;  ///< what each list under `units` offers its entries
};

Result<ParsedLevel> load_yaml_level(const std::filesystem::path& path) {
  ORRERY_TRY_ASSIGN(const std::string text, read_file(path, most_yaml_bytes));
  ParsedLevel level;
  ORRERY_TRY_ASSIGN(level.root, in_file(path.string(), parse_yaml(text, &level.slips)));
  const Node* units =
      level.root.kind == Node::Kind::map ? child_called(level.root, KindTable::units_key) : nullptr;
  if (units == nullptr || units->kind == Node::Kind::null) return level;
  if (units->kind != Node::Kind::map) {
    return in_file(
        path.string(),
        Result<ParsedLevel>(units->value_error(
            "expected a list of entities for each side, as in `units: {red: [{kind: scout}]}`.")));
  }
  for (const Node& list : units->children) {
    level.sides.push_back({Node::Kind::map, "", "", {{Node::Kind::scalar, list.key, "side"}}});
  }
  return level;
}

Result<> add_entries(const Node* list, const Node* offers, LevelDocument& document) {
  if (list == nullptr || list->kind == Node::Kind::null) return {};
  if (list->kind != Node::Kind::list) {
    return in_file(document.file,
                   Result<>(list->value_error(
                       "expected a list of entities, each on a line such as `- kind: coin`.")));
  }
  for (const Node& entry : list->children) document.entries.push_back({&entry, nullptr, offers});
  return {};
}

}  // namespace

Error too_many_entities(const std::string& file, std::size_t count) {
  return {ErrorCode::too_large,
          fmt::format("it has {} entities, and a file may have {}. Split it into several.", count,
                      LevelFiles::most_entities),
          {file}};
}

Result<LevelDocument> open_yaml_level(Assets& assets, const std::filesystem::path& file) {
  LevelDocument document{assets.find(file).string()};
  ORRERY_TRY_ASSIGN(const auto parsed, assets.load(file, load_yaml_level));
  document.root = {parsed, &parsed->root};
  document.slips = parsed->slips;
  const Node* list = document.root.get();
  if (list->kind == Node::Kind::map) {
    document.sections = list;
    list = child_called(*list, KindTable::entities_key);
  } else if (list->kind == Node::Kind::null) {
    return Error{ErrorCode::malformed,
                 "it is empty. For a level with nothing in it, write `entities: []`.",
                 {document.file}};
  }
  ORRERY_TRY(add_entries(list, nullptr, document));
  for (std::size_t i = 0; i < parsed->sides.size(); ++i) {
    const Node& units = *child_called(parsed->root, KindTable::units_key);
    ORRERY_TRY(add_entries(&units.children[i], &parsed->sides[i], document));
  }
  if (document.entries.size() > LevelFiles::most_entities) {
    return too_many_entities(document.file, document.entries.size());
  }
  return document;
}

}  // namespace orrery::detail
