#include <orrery/level_files/detail/document.hpp>

#include <orrery/codec/yaml.hpp>
#include <orrery/game/detail/kind_table.hpp>

namespace orrery::detail {
namespace {

struct ParsedLevel {
  Node root;
  std::vector<Error> slips;
};

Result<ParsedLevel> load_yaml_level(const std::filesystem::path& path) {
  ORRERY_TRY_ASSIGN(const std::string text, read_file(path, most_yaml_bytes));
  ParsedLevel level;
  ORRERY_TRY_ASSIGN(level.root, in_file(path.string(), parse_yaml(text, &level.slips)));
  return level;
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
  if (list == nullptr || list->kind == Node::Kind::null) return document;
  if (list->kind != Node::Kind::list) {
    Error error =
        list->value_error("expected a list of entities, each on a line such as `- kind: coin`.");
    error.place.file = document.file;
    return error;
  }
  if (list->children.size() > LevelFiles::most_entities) {
    return too_many_entities(document.file, list->children.size());
  }
  for (const Node& entry : list->children) document.entries.push_back({&entry});
  return document;
}

}  // namespace orrery::detail
