// The compiled core behind Query: walks the pages of the matching tables.
#pragma once

#include <orrery/ecs/access.hpp>
#include <orrery/ecs/detail/editor.hpp>
#include <orrery/ecs/detail/watch.hpp>
#include <orrery/ecs/terms.hpp>

namespace orrery::detail {

/// A batch, with the first value of each term that has any: null where an optional one is absent.
using VisitBatch = FunctionRef<void(const Batch& batch, std::byte* const* values)>;

inline constexpr std::size_t most_terms = 32;

class Search {
  class Walk;

 public:
  enum class Owner { world, const_world, system };

  Search(Storage& storage, const Pattern& pattern, Owner owner)
      : storage_(&storage), pattern_(&pattern), owner_(owner) {}
  /// `selection` is null unless the pattern has Changed terms.
  Search(const SystemRun& run, const Pattern& pattern, const Selection* selection = nullptr);

  /// A loop that goes on a batch at a time. Its copies go on separately.
  class Cursor {
   public:
    Cursor() = default;
    explicit Cursor(const Search& search);
    /// Fills in the first value of each term. Empty at the end, where it lets go of the loop.
    std::span<const Entity> next(std::byte** values);

   private:
    std::shared_ptr<const Walk> walk_;
    std::size_t part_ = 0;  ///< a table, or a run of the selection
    std::uint32_t page_ = 0;
  };

  void visit(VisitBatch visit) const;
  void visit_in_parallel(VisitBatch visit) const;
  [[nodiscard]] std::size_t count() const;
  [[nodiscard]] std::size_t batch_count() const;
  [[nodiscard]] bool contains(Entity entity) const;
  [[nodiscard]] Revision revision() const;
  /// Fills in the entity's value of each term. False if it does not match.
  bool fetch(Entity entity, std::byte** values) const;

  [[nodiscard]] Storage& storage() const { return *storage_; }
  /// Stops with a message if the World is const.
  [[nodiscard]] Editor editor() const;
  /// Also if the system has no Spawner.
  [[nodiscard]] Editor spawning_editor() const;
  /// Alive, or spawned by a change that is still waiting.
  [[nodiscard]] bool will_exist(Entity entity) const;

 private:
  [[nodiscard]] bool may_spawn() const;

  Storage* storage_;
  const Pattern* pattern_;
  const Selection* selection_ = nullptr;
  const SystemRun* run_ = nullptr;
  Owner owner_ = Owner::system;
  /// A bit for each const term that the same system writes through another parameter. Its pages
  /// are unshared before they are read, or what the loop saw would depend on snapshots.
  std::uint32_t also_written_ = 0;
};

/// While it lives, a World's changes of structure wait. The last one to end applies them. Threads
/// that only read may each have one.
class HoldBack {
 public:
  explicit HoldBack(Storage& storage);
  HoldBack(const HoldBack&) = delete;
  HoldBack& operator=(const HoldBack&) = delete;
  ~HoldBack();

 private:
  Storage& storage_;
};

/// A HoldBack for a loop that may write, which also records what the loop reads.
class LoopScope {
 public:
  LoopScope(Storage& storage, const Pattern& pattern);
  LoopScope(const LoopScope&) = delete;
  LoopScope& operator=(const LoopScope&) = delete;
  ~LoopScope();

 private:
  HoldBack held_;
  Storage& storage_;
  OpenLoop loop_;
};

/// Stops with a message if a loop in progress reads this type as const.
void check_not_being_read(const Storage& storage, const Type& type);

}  // namespace orrery::detail
