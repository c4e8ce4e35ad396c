// The compiled core behind Query: walks the pages of the matching tables.
#pragma once

#include <orrery/ecs/access.hpp>
#include <orrery/ecs/detail/storage.hpp>
#include <orrery/ecs/terms.hpp>

namespace orrery::detail {

/// A batch, with the first value of each term that has any: null where an optional one is absent.
using VisitBatch = FunctionRef<void(const Batch& batch, std::byte* const* values)>;

inline constexpr std::size_t most_terms = 32;

class Search {
 public:
  /// On a World. If `mutable_world`, its changes wait until the loop has ended.
  Search(Storage& storage, const Pattern& pattern, bool mutable_world)
      : storage_(&storage), pattern_(&pattern), holds_back_changes_(mutable_world) {}
  Search(const SystemRun& run, const Pattern& pattern);

  void visit(VisitBatch visit) const;
  void visit_in_parallel(VisitBatch visit) const;
  [[nodiscard]] std::size_t count() const;
  [[nodiscard]] std::size_t batch_count() const;
  [[nodiscard]] bool contains(Entity entity) const;
  [[nodiscard]] Revision revision() const;

 private:
  class Walk;

  Storage* storage_;
  const Pattern* pattern_;
  bool holds_back_changes_ = false;
  /// A bit for each const term that the same system writes through another parameter. Its pages
  /// are unshared before they are read, or what the loop saw would depend on snapshots.
  std::uint32_t also_written_ = 0;
};

/// While it lives, a World's changes of structure wait. The outermost one applies them.
class LoopScope {
 public:
  LoopScope(Storage& storage, const Pattern& pattern);
  LoopScope(const LoopScope&) = delete;
  LoopScope& operator=(const LoopScope&) = delete;
  ~LoopScope();

 private:
  Storage& storage_;
  OpenLoop loop_;
};

/// Stops with a message if a loop in progress reads this type as const.
void check_not_being_read(const Storage& storage, const Type& type);

}  // namespace orrery::detail
