// The entities of one level: read, linked and checked, and then spawned or given up.
#pragma once

#include <orrery/ecs/directory.hpp>
#include <orrery/game/detail/kind_spawning.hpp>
#include <orrery/level_files/detail/document.hpp>

namespace orrery::detail {

class Population {
 public:
  /// Reserves a handle for each entry, so `admit` or `abandon` must follow.
  Population(const LevelDocument& document, Spawning spawning, Directory directory,
             Mistakes& mistakes);

  /// Spawns the entries that have no mistake, and sets the sections' resources.
  std::vector<Entity> admit();
  void abandon();
  /// Fails if they are most likely under a misspelt key, with that one of the mistakes.
  [[nodiscard]] const Result<>& entities_found() const { return entities_found_; }

 private:
  struct Member {
    const LevelEntry* entry;
    const Recipe* recipe = nullptr;  ///< null if its kind is unknown
    std::vector<const Node*> given;  ///< for each of the recipe's keys
    Entity entity;
    Particulars particulars;
    bool sound = true;
    std::optional<Newcomer> newcomer;

    [[nodiscard]] const Node* operator[](EntryKey key) const {
      return given[static_cast<std::size_t>(key)];
    }
  };
  struct Section {
    const Node* node;
    const Type* type;
    std::vector<Entity> links;  ///< in the order that reading asks for them
  };

  void enrol(const LevelEntry& entry);
  void find_kind(Member& member);
  void match_fields(Member& member);
  void take_name(Member& member);
  void take_words(Member& member, EntryKey key, Noun noun);
  void take_place(Member& member);
  void draft(Member& member);
  void check_parents();
  void read_sections();
  void set_resources();

  [[nodiscard]] Result<Entity> link(const Node& node) const;
  void read(Member& member, const Node& node, ValueRef value);
  /// `member` is null for what is outside the entries.
  void report(Member* member, Error error);
  [[nodiscard]] SourceName word_at(const Node& node) const;

  const LevelDocument* document_;
  Spawning spawning_;
  Directory directory_;
  Mistakes* mistakes_;
  std::vector<Member> members_;
  std::map<std::string, std::vector<Entity>> by_name_;
  std::map<std::string, Entity> by_link_;
  std::vector<Section> sections_;
  std::size_t reported_ = 0;
  Result<> entities_found_;
};

}  // namespace orrery::detail
