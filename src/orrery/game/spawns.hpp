// Spawning entities by kind, from a system or a spawn function.
#pragma once

#include <orrery/contracts/placement.hpp>
#include <orrery/ecs/spawner.hpp>
#include <orrery/game/detail/kind_parts.hpp>
#include <orrery/rules/effects.hpp>

namespace orrery {

namespace detail {
class KindTable;
struct Spawning;
}  // namespace detail

/// A kind's name, as a text or as a Name that a component holds. Do not keep one.
struct KindName {
  KindName(const char* written) : text(written) {}
  KindName(std::string_view written) : text(written) {}
  KindName(const std::string& written) : text(written) {}
  KindName(Name handle) : name(handle) {}

  std::string_view text;
  Name name;
};

/// A system parameter. As with a Spawner, the handle can be used at once and the entity is alive
/// from the end of the phase. An unknown kind, another type of row or a row that the kind refuses
/// stops the program with a message.
class KindSpawner {
 public:
  /// With the default row.
  EntityRef spawn(const KindName& kind) const { return spawn_default(kind, std::nullopt); }
  EntityRef spawn(const KindName& kind, Position at) const { return spawn_default(kind, at); }

  template <class Row>
  EntityRef spawn(const KindName& kind, Row row) const {
    return spawn_row(kind, std::nullopt, std::move(row));
  }
  template <class Row>
  EntityRef spawn(const KindName& kind, Position at, Row row) const {
    return spawn_row(kind, at, std::move(row));
  }

  class Source {
   public:
    explicit Source(Access& access);
    [[nodiscard]] KindSpawner make(const SystemRun& run) const;

   private:
    const detail::KindTable* kinds_;
    std::optional<EffectWriter::Source> affects_;  ///< only in a stage that has effects
  };

 private:
  friend struct detail::Spawning;
  KindSpawner(const detail::KindTable& kinds, const SystemRun& run,
              std::optional<EffectWriter> affects)
      : kinds_(&kinds), storage_(&run.storage), changes_(&run.changes), affects_(affects) {}

  template <class Row>
  EntityRef spawn_row(const KindName& kind, const std::optional<Position>& at, Row row) const {
    const detail::Recipe* recipe = &recipe_of(kind, &type_of<Row>());
    const Entity entity = reserve();
    changes_->push([recipe, entity, at, kept = std::move(row)](detail::Storage& storage) mutable {
      build(storage, *recipe, entity, at, ValueRef::of(kept));
    });
    return finish(*recipe, entity);
  }
  EntityRef spawn_default(const KindName& kind, const std::optional<Position>& at) const;
  [[nodiscard]] const detail::Recipe& recipe_of(const KindName& kind, const Type* row) const;
  [[nodiscard]] Entity reserve() const;
  EntityRef finish(const detail::Recipe& recipe, Entity entity) const;
  void put_effects(Entity entity, std::span<const Name> effects) const;
  static void build(detail::Storage& storage, const detail::Recipe& recipe, Entity entity,
                    const std::optional<Position>& at, ValueRef row);

  const detail::KindTable* kinds_;
  detail::Storage* storage_;
  detail::ChangeList* changes_;
  std::optional<EffectWriter> affects_;
};

}  // namespace orrery
