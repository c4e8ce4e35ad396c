// Finds entities by their Parent, Named and Groups. It is a cache: it holds only what those
// components say, answers in order of handles, and is worked out again when it is out of date.
#pragma once

#include <atomic>
#include <mutex>
#include <set>
#include <vector>

#include <orrery/ecs/relations.hpp>

namespace orrery::detail {

class Storage;

class RelationIndex {
 public:
  enum class Kind : std::uint8_t { parent, name, group };

  explicit RelationIndex(const Storage& storage) : storage_(storage) {}

  // The key is the `id()` of the parent, the name or the group. Several threads may ask at once.
  [[nodiscard]] Entity first(Kind kind, std::uint64_t key) const;
  [[nodiscard]] std::vector<Entity> all(Kind kind, std::uint64_t key) const;

  /// After the entity has got its components.
  void add(Entity entity);
  /// Before they change or go.
  void erase(Entity entity);
  void forget() { built_ = false; }

 private:
  struct Link {
    Kind kind;
    std::uint64_t key;
    Entity entity;

    friend constexpr auto operator<=>(const Link&, const Link&) = default;
  };

  template <class Visit>
  void links_of(Entity entity, Visit visit) const;
  void build() const;

  const Storage& storage_;
  mutable std::set<Link> links_;
  mutable std::atomic<bool> built_ = false;
  mutable std::mutex mutex_;
};

}  // namespace orrery::detail
