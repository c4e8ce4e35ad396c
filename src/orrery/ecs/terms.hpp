// What a query can ask for, beside `T` (to write) and `const T` (to read).
#pragma once

#include <span>

#include <orrery/ecs/entity.hpp>

namespace orrery {

/// The entity has a T. The loop does not get it.
template <class T>
struct With {};

/// The entity has no T.
template <class T>
struct Without {};

/// The entity may have a T or a const T. The loop gets a pointer, null where it has none; a batch
/// gets an empty span.
template <class T>
struct Optional {};

/// The entity has a T, whose value differs from when this system last ran, or else it did not match
/// then. The system's own writes do not count. The loop does not get it: add `const T` for that.
template <class T>
struct Changed {};

/// The entity has no components but those that the other terms name.
struct NothingElse {};

/// Up to 1,024 neighbouring entities of one table.
struct Batch {
  std::size_t index = 0;  ///< among the query's batches
  std::size_t first = 0;  ///< how many of the query's entities come before it
  std::span<const Entity> entities;

  [[nodiscard]] std::size_t size() const { return entities.size(); }
};

/// For caches: equal revisions of a query mean that nothing it reads has changed. Revisions belong
/// to one process, so never store one in the World.
struct Revision {
  std::uint64_t epoch = 0;
  std::uint64_t count = 0;

  friend constexpr bool operator==(Revision, Revision) = default;
};

}  // namespace orrery
