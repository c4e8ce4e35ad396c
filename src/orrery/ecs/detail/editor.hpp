// Where a change of structure goes: into a system's list, after a World's loops, or through at
// once.
#pragma once

#include <orrery/ecs/detail/storage.hpp>

namespace orrery::detail {

class Editor {
 public:
  explicit Editor(Storage& storage) : storage_(&storage), list_(&storage.after_loops) {}
  explicit Editor(ChangeList& list) : list_(&list) {}

  /// `change` is callable with a Storage&.
  template <class Change>
  void operator()(Change change) const {
    if (at_once()) return static_cast<void>(change(*storage_));
    push_in_order(*list_, std::move(change));
  }

  template <class... Components>
  Entity spawn(Storage& storage, Components... components) const {
    static_assert((is_storable<Components>() && ...));
    forbid_in_parallel("spawning");
    const Entity entity = at_once() ? storage.allocate() : storage.reserve();
    (*this)([entity, ... kept = std::move(components)](Storage& home) mutable {
      home.spawn(entity, std::move(kept)...);
    });
    return entity;
  }

 private:
  [[nodiscard]] bool at_once() const {
    return storage_ != nullptr && storage_->open_loops.load(std::memory_order_relaxed) == 0;
  }

  Storage* storage_ = nullptr;  ///< null for a system's
  ChangeList* list_;
};

}  // namespace orrery::detail
