// The World: all of a simulation's state, as values. It knows nothing of ticks or systems; for
// those, see schedule.hpp.
#pragma once

#include <optional>

#include <orrery/ecs/directory.hpp>
#include <orrery/ecs/query.hpp>
#include <orrery/ecs/snapshot.hpp>
#include <orrery/ecs/spawner.hpp>

namespace orrery {

/// Entities with their components, resources, and the latest events. A component is a plain
/// struct or an enum; an empty struct is a tag and takes no memory.
///
/// Pointers into a World expire at its next write, snapshot or restore.
///
/// Inside a loop over one of its queries, `spawn`, `set`, `remove` and `despawn` wait until the
/// loop has ended, so the loop visits exactly the entities that matched when it began.
///
/// Several threads may read a const World. `snapshot` and `fingerprint` take one thread at a time.
class World {
 public:
  World();
  explicit World(const Snapshot& snapshot);

  // Entities. An operation on a dead or stale handle does nothing and gives false or null.

  template <class... Components>
  Entity spawn(Components... components) {
    static_assert((detail::is_storable<Components>() && ...));
    static_assert(detail::all_distinct<Components...>, "An entity has each component once.");
    if (in_loop()) [[unlikely]]
      return later().spawn(std::move(components)...);
    const Entity entity = storage_->allocate();
    storage_->spawn(entity, std::move(components)...);
    return entity;
  }

  /// Spawns `count` entities with default components, and calls `fill(index, [Entity,]
  /// Components&...)` on each. The result equals that of spawning them one by one.
  template <class... Components, class Fill>
    requires std::is_invocable_v<Fill&, std::size_t, Components&...> ||
             std::is_invocable_v<Fill&, std::size_t, Entity, Components&...>
  void spawn_many(std::size_t count, Fill&& fill);

  /// Spawns `count` copies.
  template <class... Components>
    requires(std::is_aggregate_v<Components> && ...)
  void spawn_many(std::size_t count, Components... components) {
    spawn_many<Components...>(
        count, [&](std::size_t, Components&... each) { ((each = components), ...); });
  }

  /// For a chain of changes, and for triggers, parents, names and groups.
  [[nodiscard]] EntityRef entity(Entity target) { return {detail::Editor(*storage_), target}; }
  /// `spawn`, to go on in a chain.
  template <class... Components>
  EntityRef create(Components... components) {
    return entity(spawn(std::move(components)...));
  }

  /// Its descendants go first.
  bool despawn(Entity entity) {
    return in_loop() ? despawn_later(entity) : storage_->despawn(entity);
  }
  [[nodiscard]] bool alive(Entity entity) const { return storage_->alive(entity); }
  [[nodiscard]] std::size_t size() const { return storage_->size(); }

  // See Directory.
  [[nodiscard]] Entity named(Name name) const { return Directory(*storage_).named(name); }
  [[nodiscard]] std::vector<Entity> group(Name name) const {
    return Directory(*storage_).group(name);
  }
  [[nodiscard]] std::vector<Entity> children(Entity parent) const {
    return Directory(*storage_).children(parent);
  }
  [[nodiscard]] Entity parent(Entity child) const { return Directory(*storage_).parent(child); }

  // Components.

  /// Inserts or overwrites. Also false for a Parent that is refused.
  template <class T>
  bool set(Entity entity, T component) {
    static_assert(detail::is_storable<T>());
    if (!in_loop()) [[likely]]
      return storage_->set(entity, std::move(component));
    later().set(entity, std::move(component));
    return alive(entity) || storage_->is_reserved(entity);
  }

  template <class T>
  bool remove(Entity entity) {
    static_assert(detail::is_storable<T>());
    if (!in_loop()) [[likely]]
      return storage_->remove<T>(entity);
    later().remove<T>(entity);
    return has<T>(entity);
  }

  template <class T>
  [[nodiscard]] const T* get(Entity entity) const {
    return storage_->get<std::remove_const_t<T>>(entity);
  }

  /// As it was written. `get` gives a knob as effects have altered it.
  template <class T>
  [[nodiscard]] const T* base(Entity entity) const {
    return storage_->base<std::remove_const_t<T>>(entity);
  }

  template <class T>
  [[nodiscard]] bool has(Entity entity) const {
    return get<T>(entity) != nullptr;
  }

  /// Calls `function(T&)` if the entity has a T. The function counts as a loop.
  template <class T, class Function>
  bool edit(Entity entity, Function&& function) {
    static_assert(detail::may_be_handed_out<T>());
    detail::forbid_in_parallel("World::edit");
    const detail::LoopScope scope(*storage_, detail::PatternOf<T>::pattern);
    T* component = storage_->write<T>(entity);
    if (component != nullptr) function(*component);
    return component != nullptr;
  }

  template <class... Terms>
  [[nodiscard]] Query<Terms...> query() {
    return search<Terms...>(detail::Search::Owner::world);
  }

  template <class... Terms>
  [[nodiscard]] Query<Terms...> query() const {
    static_assert(!detail::PatternOf<Terms...>::pattern.writes,
                  "This World is const, so every term of the query must be const too.");
    return search<Terms...>(detail::Search::Owner::const_world);
  }

  // Resources: at most one value of each type, belonging to no entity.

  /// Null when there is none.
  template <class T>
  [[nodiscard]] const T* resource() const {
    return storage_->resources.find_effective<std::remove_const_t<T>>();
  }
  template <class T>
  [[nodiscard]] const T* base_resource() const {
    return storage_->resources.find<std::remove_const_t<T>>();
  }

  template <class T>
  void set_resource(T value) {
    edit_resource<T>([&](T& resource) { resource = std::move(value); });
  }
  void set_resource_value(ValueView value);

  /// Calls `function(T&)`, after adding the default T if there is none.
  template <class T, class Function>
  void edit_resource(Function&& function) {
    static_assert(detail::is_storable<T>());
    function(writable(storage_->resources, type_of<T>()).template write<T>(0));
  }

  template <class T>
  void remove_resource() {
    storage_->resources.column(type_of<T>()).clear();
  }

  // Events. Systems use Emit and Events, from events.hpp.

  /// Each system that reads this type of event will see it once.
  template <class Event>
  void emit(const Event& event) {
    using List = detail::EventList<Event>;
    writable(storage_->events, type_of<List>())
        .template write<List>(0)
        .add({&event, 1}, storage_->event_source);
  }

  /// Those emitted during the latest tick and since, in order.
  template <class Event>
  [[nodiscard]] std::span<const Event> events() const {
    const auto* list = storage_->events.find<detail::EventList<Event>>();
    return list != nullptr ? list->events : std::span<const Event>();
  }

  // Time.

  [[nodiscard]] Snapshot snapshot() const;
  /// Handles from that time are valid again, and later spawns get the handles they got before.
  void restore(const Snapshot& snapshot);
  /// A hash of all values, the names of their types, the order of rows and the free entity slots.
  /// It is the same on every platform, and costs only what was written since the last one.
  [[nodiscard]] std::uint64_t fingerprint() const;

  // Inspection without the C++ types. Types come in order of name.

  /// In order of their handles.
  [[nodiscard]] std::vector<Entity> entities() const { return storage_->entities(); }
  [[nodiscard]] std::vector<ValueView> components_of(Entity entity) const;
  [[nodiscard]] std::vector<ValueView> resources() const;
  /// A component by its stored name. Of a knob, its base.
  [[nodiscard]] std::optional<ValueView> value(Entity entity, std::string_view type) const;
  [[nodiscard]] std::optional<ValueView> resource_value(std::string_view type) const;
  // `set` and `remove`. Not in a loop.
  bool set_value(Entity entity, ValueView value);
  bool remove_value(Entity entity, const Type& type);
  bool remove_resource_value(const Type& type);
  /// A list for each type that has any.
  [[nodiscard]] std::vector<ValueView> event_lists() const;

  /// For the engine's saves and checks.
  [[nodiscard]] detail::Storage& storage() { return *storage_; }
  [[nodiscard]] const detail::Storage& storage() const { return *storage_; }

 private:
  friend class Schedule;

  template <class... Terms>
  [[nodiscard]] Query<Terms...> search(detail::Search::Owner owner) const {
    static_assert(!detail::PatternOf<Terms...>::filters,
                  "Changed<T> means since a system last ran, so only a system can ask for it.");
    return Query<Terms...>({*storage_, detail::PatternOf<Terms...>::pattern, owner});
  }
  [[nodiscard]] bool in_loop() const {
    return storage_->open_loops.load(std::memory_order_relaxed) != 0;
  }
  Spawner later() { return {*storage_, storage_->after_loops}; }
  bool despawn_later(Entity entity);
  void forbid_in_loop(const char* what) const;
  void forbid_in_writing_loop(const char* what) const;
  static detail::Column& writable(detail::Singles& singles, const Type& type);

  std::unique_ptr<detail::Storage> storage_;
};

template <class... Components, class Fill>
  requires std::is_invocable_v<Fill&, std::size_t, Components&...> ||
           std::is_invocable_v<Fill&, std::size_t, Entity, Components&...>
void World::spawn_many(std::size_t count, Fill&& fill) {
  static_assert(detail::all_distinct<Components...>, "An entity has each component once.");
  forbid_in_loop("World::spawn_many");
  detail::Table& home = storage_->table_for<Components...>();
  [[maybe_unused]] const auto append = [&]<class T>(detail::Tag<T>, std::size_t rows) {
    if constexpr (std::is_empty_v<T>) return detail::tag_page<T>.data();
    auto* first = reinterpret_cast<T*>(home.column<T>()->append(static_cast<std::uint32_t>(rows)));
    std::uninitialized_value_construct_n(first, rows);
    return first;
  };
  for (std::size_t done = 0; done < count;) {
    const std::span<const Entity> run = storage_->spawn_run(home, count - done);
    const detail::LoopScope scope(*storage_, detail::PatternOf<Components...>::pattern);
    // First among the changes that wait for this loop, since `run` expires at any of them.
    if constexpr ((detail::is_relation<Components> || ...)) {
      storage_->after_loops.push([run](detail::Storage& storage) { storage.relate(run); });
    }
    [&](Components*... pages) {
      for (std::size_t row = 0; row < run.size(); ++row) {
        if constexpr (std::is_invocable_v<Fill&, std::size_t, Components&...>) {
          fill(done + row, pages[row]...);
        } else {
          fill(done + row, run[row], pages[row]...);
        }
      }
    }(append(detail::Tag<Components>(), run.size())...);
    done += run.size();
  }
}

}  // namespace orrery
