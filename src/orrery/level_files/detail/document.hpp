// A level as any format gives it, before any kind has been looked up.
#pragma once

#include <set>

#include <orrery/codec/node.hpp>
#include <orrery/level_files/level_files.hpp>

namespace orrery::detail {

struct LevelEntry {
  const Node* fields = nullptr;
  // The rest is for a map's object, except that a unit is offered its side.
  const Node* kind = nullptr;    ///< in place of the key `kind`
  const Node* offers = nullptr;  ///< fields for a kind that has them, unless `fields` gives them
  std::string label;             ///< for messages, since it has no line
  std::string link;              ///< the text by which other objects refer to it
};

struct LevelDocument {
  /// How the text of `LevelEntry::link` begins.
  static constexpr std::string_view link_prefix = "object #";

  std::string file;
  std::shared_ptr<const Node> root;  ///< owns every node
  const Node* sections = nullptr;    ///< a map, or null
  std::vector<LevelEntry> entries;
  std::vector<Error> slips;         ///< which the parser read past
  std::optional<MapReading> map;    ///< set for a map
  Rect bounds;                      ///< of a map
  std::set<std::string> elsewhere;  ///< links that read as no entity unless an entry has them
};

Result<LevelDocument> open_yaml_level(Assets& assets, const std::filesystem::path& file);
Result<LevelDocument> open_tiled_level(Assets& assets, const std::filesystem::path& file,
                                       const MapReading& reading);
Result<LevelDocument> open_ldtk_level(Assets& assets, const std::filesystem::path& file,
                                      const MapReading& reading);

Error too_many_entities(const std::string& file, std::size_t count);

}  // namespace orrery::detail
