// Finding entities by name, group or parent, from inside a system. A World has the same functions.
#pragma once

#include <orrery/ecs/access.hpp>
#include <orrery/ecs/detail/storage.hpp>

namespace orrery {

/// Lists are in order of handles.
class Directory {
  using Kind = detail::RelationIndex::Kind;

 public:
  explicit Directory(const detail::Storage& storage) : storage_(&storage) {}

  /// Null if there is none. Of several, the one with the lowest handle.
  [[nodiscard]] Entity named(Name name) const {
    return storage_->relations().first(Kind::name, name.id());
  }
  [[nodiscard]] std::vector<Entity> group(Name name) const {
    return storage_->relations().all(Kind::group, name.id());
  }
  [[nodiscard]] std::vector<Entity> children(Entity parent) const {
    return storage_->relations().all(Kind::parent, parent.id());
  }
  /// Null if it has none.
  [[nodiscard]] Entity parent(Entity child) const {
    const auto* link = storage_->get<Parent>(child);
    return link != nullptr ? link->entity : Entity{};
  }

  /// It claims nothing, because what it reads changes only between systems.
  struct Source {
    explicit Source(Access& /*access*/) {}
    static Directory make(const SystemRun& run) { return Directory(run.storage); }
  };

 private:
  const detail::Storage* storage_;
};

}  // namespace orrery
