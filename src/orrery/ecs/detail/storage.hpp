// The compiled core behind World: tables, entity slots, resources and events. Every change here
// takes effect at once; World and Spawner decide what must wait.
#pragma once

#include <map>
#include <mutex>

#include <orrery/core/reflect.hpp>
#include <orrery/ecs/detail/change_list.hpp>
#include <orrery/ecs/detail/event_list.hpp>
#include <orrery/ecs/detail/pattern.hpp>
#include <orrery/ecs/detail/relation_index.hpp>
#include <orrery/ecs/detail/singles.hpp>

namespace orrery::detail {

/// Where the occupant of an entity slot lives. Table 0 has no columns and means "nowhere".
struct Record {
  std::uint16_t generation = 0;
  std::uint16_t table = 0;
  std::uint32_t row = 0;
};

/// The signature of each table, by index.
using Layout = std::vector<Signature>;

struct SnapshotData {
  std::shared_ptr<const void> foreign_types;  ///< see Storage::foreign_types
  std::shared_ptr<const Layout> layout;
  std::vector<Frozen> columns;  ///< the records, the free list, then each table's
  std::vector<Frozen> resources;
  std::vector<Frozen> events;
  std::vector<Frozen> earlier_events;
};

/// A loop over a mutable World that has not ended yet.
struct OpenLoop {
  const Pattern* pattern = nullptr;
  OpenLoop* outer = nullptr;
};

/// What a tag's pointer points to.
template <class T>
inline T tag_instance;

template <class... Components>
struct Bundle {};

class Storage {
 public:
  Storage();

  // Entities.

  [[nodiscard]] std::size_t size() const { return alive_; }
  /// Null for a stale handle. May be in table 0.
  [[nodiscard]] const Record* record(Entity entity) const {
    if (entity.index >= records_.size()) return nullptr;
    const auto& found = records_.read<Record>(entity.index);
    return found.generation == entity.generation ? &found : nullptr;
  }
  [[nodiscard]] bool alive(Entity entity) const {
    const Record* found = record(entity);
    return found != nullptr && found->table != 0;
  }
  [[nodiscard]] const Table& table(std::uint32_t index) const { return *tables_[index]; }
  [[nodiscard]] std::vector<Entity> entities() const;

  /// The handle that a later `spawn` will use. It only reads what other systems may be reading.
  Entity reserve();
  /// Must come between the last `reserve` and any other change of structure.
  void claim_reserved();
  [[nodiscard]] bool is_reserved(Entity entity) const;
  Entity allocate();

  template <class... Components>
  Table& table_for() {
    Table* known = table_by_bundle_[slot_if_any<Bundle<Components...>>()];
    if (known != nullptr) [[likely]]
      return *known;
    return add_bundle(slot_of<Bundle<Components...>>(), {&type_of<Components>()...});
  }

  /// For spawning without the C++ types. The caller then appends a value to each of the table's
  /// columns, and calls `relate` if the table has relations.
  void enter(Entity entity, Table& home);
  /// `entity` comes from `allocate` or `reserve`.
  template <class... Components>
  void spawn(Entity entity, Components... components) {
    Table& home = table_for<Components...>();
    enter(entity, home);
    (construct(home, std::move(components)), ...);
    if constexpr ((is_relation<Components> || ...)) relate({&entity, 1});
  }
  /// Adds up to `count` entities, as far as the end of a page. The caller appends their components.
  std::span<const Entity> spawn_run(Table& home, std::size_t count);
  /// Its descendants go first.
  bool despawn(Entity entity);

  // Components.

  template <class T>
  [[nodiscard]] const T* get(Entity entity) const {
    return read<T>(readable_by_type_[slot_if_any<T>()], entity);
  }
  template <class T>
  [[nodiscard]] const T* base(Entity entity) const {
    return read<T>(columns_by_type_[slot_if_any<T>()], entity);
  }
  template <class T>
  T* write(Entity entity) {
    const auto [column, row] = locate(columns_by_type_[slot_if_any<T>()], entity);
    if (column == nullptr) return nullptr;
    if constexpr (std::is_empty_v<T>) return &tag_instance<T>;
    return &column->template write<T>(row);
  }
  /// `write` if the caller's system writes the type anywhere, or else what it reads through the
  /// pointer would depend on snapshots.
  template <class T>
  T* reach(Entity entity, bool written) {
    return written ? write<T>(entity) : const_cast<T*>(get<T>(entity));
  }
  template <class T>
  bool set(Entity entity, T value) {
    if constexpr (std::is_same_v<T, Parent>) {
      if (!may_adopt(value.entity, entity)) return false;
    }
    if constexpr (is_relation<T>) relations_.erase(entity);
    if (T* present = write<T>(entity)) {
      if constexpr (!std::is_empty_v<T>) *present = std::move(value);
    } else if (alive(entity)) {
      [[maybe_unused]] Column* column = cross(entity, slot_if_any<T>(), type_of<T>);
      if constexpr (!std::is_empty_v<T>) column->push(std::move(value));
    } else {
      return false;
    }
    if constexpr (is_relation<T>) relations_.add(entity);
    return true;
  }
  template <class T>
  bool remove(Entity entity) {
    if (get<T>(entity) == nullptr) return false;
    if (resources.keeps_departures()) [[unlikely]]
      keep_last_values(entity, slot_if_any<T>());
    if constexpr (is_relation<T>) relations_.erase(entity);
    cross(entity, slot_if_any<T>(), type_of<T>);
    if constexpr (is_relation<T>) relations_.add(entity);
    return true;
  }
  bool set_value(Entity entity, ValueView value);
  bool remove_value(Entity entity, const Type& type);
  /// Without the C++ type, for the engine's own components, which no index or hook attends to.
  /// The entity must have it, or else for `add` lack it. That gives raw memory for the value.
  void remove(Entity entity, const Type& type) { cross(entity, type); }
  std::byte* add(Entity entity, const Type& type) { return cross(entity, type)->append(); }
  template <class T>
  bool trigger(Entity entity, T value) {
    if (!alive(entity)) return false;
    Column& pending = resources.filled_column(type_of<Triggers<T>>());
    pending.write<Triggers<T>>(0).in_order.push_back({entity, std::move(value)});
    return true;
  }

  // Parents, names and groups.

  [[nodiscard]] const RelationIndex& relations() const { return relations_; }
  /// For entities that have just been spawned with any of those components.
  void relate(std::span<const Entity> spawned);
  void join(Entity entity, Name group);
  void leave(Entity entity, Name group);

  // Queries.

  /// In order of their components' names. Safe on several threads while the structure is still.
  [[nodiscard]] std::span<Table* const> matches(const Pattern& pattern) const;
  /// Differs between Worlds, and changes at each restore.
  [[nodiscard]] std::uint64_t epoch() const { return epoch_; }

  // Everything at once.

  [[nodiscard]] std::shared_ptr<const SnapshotData> snapshot() const;
  void restore(const SnapshotData& data);
  [[nodiscard]] std::uint64_t fingerprint() const;
  /// Makes this tick's events the earlier ones, and forgets those before.
  void retire_events();

  /// Of all the values of one type, for telling where two runs part. `singles` is null for a
  /// component.
  [[nodiscard]] std::uint64_t fingerprint_of(const Type& type, const Singles* singles) const;

  // For saves.

  /// In order of their components' names. Some may be empty.
  [[nodiscard]] std::span<Table* const> tables() const { return tables_in_order_; }
  Table& table_with(Signature signature);
  /// The next handle of each free slot. The last is used first.
  [[nodiscard]] const Column& free_slots() const { return free_; }
  Column& free_slots() { return free_; }
  /// The slots that have run out of generations.
  [[nodiscard]] std::vector<std::uint32_t> retired_slots() const;
  /// Works out the records of a new Storage whose columns were filled directly. False unless the
  /// handles in its tables, its free slots and `retired` name each slot once.
  [[nodiscard]] bool index_entities(std::span<const std::uint32_t> retired);

  /// Owns the descriptions of the types that came from a save and that this build lacks. It is
  /// first, so that it outlives their values.
  std::shared_ptr<const void> foreign_types;
  std::atomic<std::uint32_t> open_loops = 0;  ///< those over a const World too
  OpenLoop* loop = nullptr;
  ChangeList after_loops;
  Singles resources;
  Singles events;
  Singles earlier_events;
  std::uint32_t event_source = after_all_systems;

 private:
  struct Matches {
    std::uint64_t layout_version = 0;
    std::vector<Table*> tables;
  };

  template <class T>
  static void construct(Table& home, [[maybe_unused]] T value) {
    if constexpr (!std::is_empty_v<T>) home.column<T>()->push(std::move(value));
  }

  [[nodiscard]] std::pair<Column*, std::uint32_t> locate(Column* const* by_table,
                                                         Entity entity) const {
    if (by_table == nullptr) return {};
    const Record* found = record(entity);
    if (found == nullptr) return {};
    return {by_table[found->table], found->row};
  }

  template <class T>
  [[nodiscard]] const T* read(Column* const* by_table, Entity entity) const {
    const auto [column, row] = locate(by_table, entity);
    if (column == nullptr) return nullptr;
    if constexpr (std::is_empty_v<T>) return &tag_instance<T>;
    return &column->template read<T>(row);
  }

  void place(Entity entity, const Table& home, std::uint32_t row) {
    records_.write_untouched<Record>(entity.index) = {static_cast<std::uint16_t>(entity.generation),
                                                      home.index, row};
  }
  /// Of the entity that is about to fill the gap.
  Record& record_of_last(Table& home, const Removal& rows);
  /// Adds or removes the type, whichever applies. Gives the column that still lacks its new row.
  Column* cross(Entity entity, Slot slot, Describe type);
  Column* cross(Entity entity, const Type& type);
  Column* move(Record& place, Table& from, const Edge& edge);

  void erase(Entity entity);
  void despawn_alone(Entity entity);
  void despawn_family(Entity root);
  /// Of one type that the entity is about to lose, or with 0 of all.
  void keep_last_values(Entity entity, Slot only);
  [[nodiscard]] bool may_adopt(Entity parent, Entity child) const;
  [[nodiscard]] std::uint64_t revision_of_relations() const;

  Table& add_bundle(Slot bundle, std::initializer_list<const Type*> types);
  const Edge& add_edge(Table& from, const Type& type);
  Table& add_table(Signature signature);
  void drop_tables_from(std::size_t first);
  void index_columns(const Table& table);

  Column records_;
  Column free_;
  std::uint32_t reserved_ = 0;
  bool has_relations_ = false;  ///< false only if no table has any
  std::size_t alive_ = 0;
  std::uint64_t epoch_;

  std::vector<std::unique_ptr<Table>> tables_;
  std::vector<Table*> tables_in_order_;
  BySlot<Table> table_by_bundle_;
  /// For each component type, its column in each table or null.
  struct ComponentColumns {
    const Type* type = nullptr;
    std::vector<Column*> by_table;
    std::vector<Column*> readable_by_table;
  };
  std::map<std::string_view, ComponentColumns> components_;  ///< by stored name
  BySlot<Column* const> columns_by_type_;                    ///< points into those
  BySlot<Column* const> readable_by_type_;
  std::uint64_t layout_version_ = 1;
  mutable std::shared_ptr<const Layout> layout_;  ///< null when out of date
  mutable std::mutex matches_mutex_;
  mutable std::vector<Matches> matches_;  ///< by the pattern's slot
  RelationIndex relations_{*this};
};

/// A number that no earlier call gave.
std::uint64_t next_epoch();

}  // namespace orrery::detail
