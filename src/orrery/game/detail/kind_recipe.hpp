// One kind, as the engine keeps it, and one entity of it on its way into a World.
#pragma once

#include <orrery/contracts/placement.hpp>
#include <orrery/ecs/detail/storage.hpp>
#include <orrery/game/detail/kind_parts.hpp>
#include <orrery/rules/mistakes.hpp>

namespace orrery::detail {

/// What an entity of any kind may be given, beside its row.
struct Particulars {
  std::optional<Vec2> at;
  std::optional<float> z;
  Name name;
  Name side;
  Name player;
  Name plan;
  Entity parent;
  std::vector<Name> groups;
  std::vector<Name> roles;
  std::vector<Name> effects;

  /// A z of 0 counts as none, so that the kind's own stays.
  void place(Position position);
  /// For a role, effect, group, plan, side or player.
  void add(Noun noun, Name what);
};

/// The keys of a level's entry that are no fields of its row, in the order of `Recipe::keys`.
enum class EntryKey : std::uint8_t {
  kind,
  name,
  group,
  side,
  roles,
  effects,
  plan,
  parent,
  player,
  at
};
inline constexpr std::size_t entry_key_count = static_cast<std::size_t>(EntryKey::at) + 1;
std::vector<std::string> entry_keys();

/// A type's name for messages.
std::string_view plain_name(const Type& type);

struct Recipe {
  struct Component {
    const Type* type;
    std::optional<Value> constant;
    bool listed = false;  ///< by the kind, or supplied for what it lists
    bool from_row = false;
  };
  /// Between two of `components`.
  struct Need {
    std::size_t has;
    std::size_t needs;
    const Value* fallback = nullptr;
  };
  /// The components that Particulars give are the first of every recipe.
  static constexpr std::size_t common_components = 8;

  Recipe(SourceName kind, const Type& row_type);

  /// Adds the type to `components` if it is not there.
  std::size_t include(const Type& type);
  [[nodiscard]] std::optional<std::size_t> find(const Type& type) const;
  /// The row's field `at`, if it has one.
  [[nodiscard]] std::optional<Position> place_in(ValueView values) const;
  /// Fails, with no place, unless all that is `needed` is given.
  [[nodiscard]] Result<> check_needs(FunctionRef<bool(const std::string& key)> is_given) const;

  SourceName name;
  const Type* row;
  const Field* at_field = nullptr;  ///< 2 or 3 floats
  bool at_has_z = false;
  std::vector<std::string> keys;          ///< the EntryKeys, then the row's fields apart from `at`
  std::vector<std::size_t> field_of_key;  ///< for those fields
  std::vector<std::string> needed;        ///< among the keys
  std::vector<Component> components;
  std::vector<std::uint32_t> index_by_slot;  ///< one more than the index, or 0
  std::vector<KindParts::Maker> makers;
  Particulars own;
  std::vector<Need> defaults;
  std::vector<Need> requirements;

  // Caches. Only changes of structure use them, and those apply on one thread.
  struct Home {
    Table* table;
    std::vector<Column*> columns;  ///< for each component; null if it is absent
  };
  mutable std::vector<Home> homes;
  mutable std::uint64_t homes_epoch = 0;
  mutable std::shared_ptr<Draft> spare_draft;
  mutable Particulars spare_particulars;
};

/// The components of one entity. It may be filled again, and then allocates nothing.
class Draft {
 public:
  explicit Draft(const Recipe& recipe)
      : recipe_(&recipe), values_(recipe.components.size()), own_(recipe.components.size()) {}
  Draft(Draft&&) = default;
  Draft& operator=(Draft&&) = default;

  /// The row gets `given.at`. It fails if a part refuses the row or a requirement is not met.
  Result<> fill(ValueRef row, const Particulars& given);
  /// Puts a reserved entity straight into its table. True if the caller must then `relate` it.
  [[nodiscard]] bool enter(Storage& storage, Entity entity) const;

 private:
  friend std::byte* room_in(Draft& draft, const Type& type);
  template <class T>
  T& edit();
  void place(ValueView row, const Particulars& given);
  void apply(const Particulars& given);
  Result<> complete();
  const Recipe::Home& home_in(Storage& storage) const;

  const Recipe* recipe_;
  std::vector<const std::byte*> values_;  ///< into `own_` or the recipe; null for what it lacks
  std::vector<std::optional<Value>> own_;
};

}  // namespace orrery::detail
