// Storage: what must happen beside a change when entities have parents, names, groups or hooks.
#include <algorithm>
#include <utility>

#include <orrery/ecs/detail/storage.hpp>
#include <orrery/ecs/detail/values.hpp>

namespace orrery::detail {

bool Storage::may_adopt(Entity parent, Entity child) const {
  if (!parent) return true;
  if (parent == child || !alive(parent)) return false;
  if (!relations_.first(RelationIndex::Kind::parent, child.id())) return true;
  // The count ends the climb even if a damaged save has brought a cycle.
  std::size_t steps = 0;
  for (const auto* up = get<Parent>(parent); up != nullptr; up = get<Parent>(up->entity)) {
    if (up->entity == child || ++steps > alive_) return false;
  }
  return true;
}

void Storage::relate(std::span<const Entity> spawned) {
  std::vector<Entity> refused;
  for (const Entity entity : spawned) {
    const auto* parent = get<Parent>(entity);
    if (parent != nullptr && parent->entity && !alive(parent->entity)) refused.push_back(entity);
    relations_.add(entity);
  }
  for (const Entity entity : spawned) {
    const auto* parent = get<Parent>(entity);
    if (parent != nullptr && alive(parent->entity) && !may_adopt(parent->entity, entity)) {
      set(entity, Parent{});
    }
  }
  for (const Entity entity : refused) despawn(entity);
}

void Storage::join(Entity entity, Name group) {
  const auto* present = get<Groups>(entity);
  Groups groups = present != nullptr ? *present : Groups{};
  if (std::ranges::find(groups.names, group) != groups.names.end()) return;
  groups.names.push_back(group);
  set(entity, std::move(groups));
}

void Storage::leave(Entity entity, Name group) {
  const auto* present = get<Groups>(entity);
  if (present == nullptr) return;
  Groups groups = *present;
  if (std::erase(groups.names, group) == 0) return;
  groups.names.empty() ? remove<Groups>(entity) : set(entity, std::move(groups));
}

std::uint64_t Storage::revision_of_relations() const {
  std::uint64_t sum = 0;
  if (!has_relations_) return sum;
  for (const Table* table : tables_in_order_) {
    if (!table->has_relations) continue;
    for (const Column* column : {&table->entities, table->readable<Parent>(),
                                 table->readable<orrery::Named>(), table->readable<Groups>()}) {
      if (column != nullptr) sum += column->revision();
    }
  }
  return sum;
}

void Storage::keep_last_values(Entity entity, Slot only) {
  if (resources.find<Despawns>() == nullptr) return;
  const Record& place = *record(entity);
  for (Column* log : resources.last_values()) {
    const Type& type = held_type(log->type());
    const Column* column = tables_[place.table]->by_type[type.slot];
    if (column == nullptr || log->size() == 0 || (only != 0 && only != type.slot)) continue;
    const ValueRef list = ValueRef(log->type(), log->write_bytes(0)).part(0);
    list.resize(list.size() + 1);
    const ValueRef held = list.part(list.size() - 1);
    overwrite(held.part(0), ValueView::of(entity).data(), 1);
    if (!type.is_tag()) overwrite(held.part(1), column->view(place.row).data(), 1);
  }
}

void Storage::despawn_family(Entity root) {
  const bool logged = resources.find<Despawns>() != nullptr;
  const auto first_child = [&](Entity entity) {
    return has_relations_ ? relations_.first(RelationIndex::Kind::parent, entity.id()) : Entity{};
  };
  std::vector<Entity> ancestors;
  // Each leaves the index on the way down, so none is met twice, whatever a save has brought.
  if (first_child(root) || tables_[record(root)->table]->has_relations) relations_.erase(root);
  for (Entity entity = root;;) {
    if (const Entity child = first_child(entity)) {
      ancestors.push_back(std::exchange(entity, child));
      relations_.erase(child);
      continue;
    }
    if (logged) {
      keep_last_values(entity, 0);
      resources.column(type_of<Despawns>()).write<Despawns>(0).in_order.push_back(entity);
    }
    despawn_alone(entity);
    if (ancestors.empty()) return;
    entity = ancestors.back();
    ancestors.pop_back();
  }
}

}  // namespace orrery::detail
