// Several changes to one entity, in a chain.
#pragma once

#include <orrery/ecs/detail/editor.hpp>

namespace orrery {

/// `world.entity(e).set(Burning{3}).remove<Frozen>().trigger(Hurt{5})`. It comes from `entity` or
/// `create` on a World, Changes or Spawner, and its changes apply when theirs do. A change to a
/// dead entity does nothing. Keep the Entity, to which this converts, and not this.
class EntityRef {
 public:
  EntityRef(detail::Editor editor, Entity entity) : editor_(editor), entity_(entity) {}

  operator Entity() const { return entity_; }

  /// Inserts or overwrites.
  template <class... Components>
  EntityRef set(Components... components) const {
    static_assert((detail::is_storable<Components>() && ...));
    return then([... kept = std::move(components)](detail::Storage& storage, Entity e) mutable {
      (storage.set(e, std::move(kept)), ...);
    });
  }

  template <class... Components>
  EntityRef remove() const {
    static_assert((detail::is_storable<Components>() && ...));
    return then([](detail::Storage& storage, Entity e) { (storage.remove<Components>(e), ...); });
  }

  /// Hands the value to the arrival hook of each system that requires a T and would match the
  /// entity if it had one. The entity itself does not change.
  template <class T>
  EntityRef trigger(T value) const {
    static_assert(detail::is_storable<T>());
    return then([kept = std::move(value)](detail::Storage& storage, Entity e) mutable {
      storage.trigger(e, std::move(kept));
    });
  }

  /// If the parent has been despawned by then, so is this entity, as it would be had that come
  /// later.
  EntityRef child_of(Entity parent) const {
    return then([parent](detail::Storage& storage, Entity e) {
      parent && !storage.alive(parent) ? storage.despawn(e) : storage.set(e, Parent{parent});
    });
  }
  EntityRef name(Name name) const { return set(Named{name}); }
  /// For these two, the text of a literal is remembered, so that dumps and saves show it.
  EntityRef name(const char* text) const { return name(Name(std::string_view(text))); }
  EntityRef join(const char* text) const { return join(Name(std::string_view(text))); }
  EntityRef join(Name group) const {
    return then([group](detail::Storage& storage, Entity e) { storage.join(e, group); });
  }
  EntityRef leave(Name group) const {
    return then([group](detail::Storage& storage, Entity e) { storage.leave(e, group); });
  }
  void despawn() const {
    then([](detail::Storage& storage, Entity e) { storage.despawn(e); });
  }

 private:
  template <class Change>
  EntityRef then(Change change) const {
    editor_([entity = entity_, kept = std::move(change)](detail::Storage& storage) mutable {
      kept(storage, entity);
    });
    return *this;
  }

  detail::Editor editor_;
  Entity entity_;
};

}  // namespace orrery
