#include <orrery/level_files/detail/document.hpp>

#include <orrery/codec/yaml.hpp>
#include <orrery/game/detail/kind_table.hpp>

namespace orrery::detail {
namespace {

Result<Node> load_yaml_level(const std::filesystem::path& path) {
  ORRERY_TRY_ASSIGN(const std::string text, read_file(path, most_yaml_bytes));
  return in_file(path.string(), parse_yaml(text));
}

}  // namespace

Error too_many_entities(const std::string& file, std::size_t count) {
  return {ErrorCode::too_large,
          fmt::format("it has {} entities, and a file may have {}. Split it into several.", count,
                      LevelFiles::most_entities),
          {file}};
}

const Node* child_called(const Node& map, std::string_view key) {
  if (map.kind != Node::Kind::map) return nullptr;
  const auto exact = std::ranges::find(map.children, key, &Node::key);
  if (exact != map.children.end()) return &*exact;
  const std::array known{std::string(key)};
  const auto loose = std::ranges::find_if(map.children, [&](const Node& child) {
    return static_cast<bool>(match_name(child.key, known, "key"));
  });
  return loose != map.children.end() ? &*loose : nullptr;
}

Result<LevelDocument> open_yaml_level(Assets& assets, const std::filesystem::path& file) {
  LevelDocument document{assets.find(file).string()};
  ORRERY_TRY_ASSIGN(document.root, assets.load(file, load_yaml_level));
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
