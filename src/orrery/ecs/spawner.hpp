// Changes of structure from inside a system. They wait until the end of the phase, and then apply
// in the order of the systems, and within a system in the order they were asked for. A change to
// an entity that is dead by then does nothing.
#pragma once

#include <orrery/ecs/access.hpp>
#include <orrery/ecs/detail/term_traits.hpp>
#include <orrery/ecs/entity_ref.hpp>

namespace orrery {

/// Adds, removes and triggers components, and despawns. It conflicts with no other system.
class Changes {
 public:
  explicit Changes(detail::ChangeList& list) : list_(&list) {}

  /// Inserts or overwrites.
  template <class T>
  void set(Entity entity, T component) const {
    static_assert(detail::is_storable<T>());
    defer([entity, kept = std::move(component)](detail::Storage& storage) mutable {
      storage.set(entity, std::move(kept));
    });
  }

  template <class T>
  void remove(Entity entity) const {
    static_assert(detail::is_storable<T>());
    defer([entity](detail::Storage& storage) { storage.remove<T>(entity); });
  }

  /// Calls `function(T&)` if the entity has one by then. Of a knob, it gets the base.
  template <class T, class Function>
  void edit(Entity entity, Function function) const {
    static_assert(detail::may_be_handed_out<T>());
    defer([entity, kept = std::move(function)](detail::Storage& storage) mutable {
      if (T* component = storage.write<T>(entity)) kept(*component);
    });
  }

  /// For a large resource that seldom changes. A system that takes `Resource<T>` unshares it from
  /// snapshots at every run.
  template <class T>
  void set_resource(T value) const {
    edit_resource<T>(
        [kept = std::move(value)](T& resource) mutable { resource = std::move(kept); });
  }
  template <class T, class Function>
  void edit_resource(Function function) const {
    static_assert(detail::is_storable<T>());
    defer([kept = std::move(function)](detail::Storage& storage) mutable {
      kept(storage.resources.filled_column(type_of<T>()).template write<T>(0));
    });
  }

  void despawn(Entity entity) const {
    defer([entity](detail::Storage& storage) { storage.despawn(entity); });
  }

  /// For a chain of changes, and for triggers, parents, names and groups.
  [[nodiscard]] EntityRef entity(Entity target) const { return {detail::Editor(*list_), target}; }

  struct Source {
    explicit Source(Access& /*access*/) {}
    static Changes make(const SystemRun& run) { return Changes(run.changes); }
  };

 protected:
  template <class Change>
  void defer(Change change) const {
    detail::push_in_order(*list_, std::move(change));
  }

 private:
  detail::ChangeList* list_;
};

/// Changes, and also spawns. Systems that take one run in turn, so that handles do not depend on
/// the order of threads.
class Spawner : public Changes {
 public:
  Spawner(detail::Storage& storage, detail::ChangeList& list) : Changes(list), storage_(&storage) {}

  /// The handle can be stored and changed at once. The entity is alive from the end of the phase.
  template <class... Components>
  Entity spawn(Components... components) const {
    static_assert((detail::is_storable<Components>() && ...));
    static_assert(detail::all_distinct<Components...>, "An entity has each component once.");
    detail::forbid_in_parallel("spawning");
    const Entity entity = storage_->reserve();
    defer([entity, ... kept = std::move(components)](detail::Storage& storage) mutable {
      storage.spawn(entity, std::move(kept)...);
    });
    return entity;
  }

  /// `spawn`, to go on in a chain.
  template <class... Components>
  EntityRef create(Components... components) const {
    return entity(spawn(std::move(components)...));
  }

  struct Source {
    explicit Source(Access& access) { access.claim({detail::Realm::entity_slots, 0, true}); }
    static Spawner make(const SystemRun& run) { return {run.storage, run.changes}; }
  };

 private:
  detail::Storage* storage_;
};

}  // namespace orrery
