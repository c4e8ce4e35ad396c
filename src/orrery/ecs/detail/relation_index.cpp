#include <orrery/ecs/detail/relation_index.hpp>

#include <algorithm>

#include <orrery/ecs/detail/storage.hpp>

namespace orrery::detail {

template <class Visit>
void RelationIndex::links_of(Entity entity, Visit visit) const {
  if (const auto* parent = storage_.get<Parent>(entity); parent != nullptr && parent->entity) {
    visit(Link{Kind::parent, parent->entity.id(), entity});
  }
  if (const auto* named = storage_.get<orrery::Named>(entity)) {
    visit(Link{Kind::name, named->name.id(), entity});
  }
  if (const auto* groups = storage_.get<Groups>(entity)) {
    for (const Name group : groups->names) visit(Link{Kind::group, group.id(), entity});
  }
}

void RelationIndex::build() const {
  if (built_) return;
  const std::lock_guard lock(mutex_);
  if (built_) return;
  std::vector<Link> found;
  for (const Table* table : storage_.tables()) {
    for (std::uint32_t row = 0; table->has_relations && row < table->size(); ++row) {
      links_of(table->entities.read<Entity>(row), [&](const Link& link) { found.push_back(link); });
    }
  }
  std::ranges::sort(found);
  links_ = {found.begin(), found.end()};
  built_ = true;
}

Entity RelationIndex::first(Kind kind, std::uint64_t key) const {
  build();
  const auto at = links_.lower_bound({kind, key, {}});
  return at != links_.end() && at->kind == kind && at->key == key ? at->entity : Entity{};
}

std::vector<Entity> RelationIndex::all(Kind kind, std::uint64_t key) const {
  build();
  std::vector<Entity> found;
  for (auto at = links_.lower_bound({kind, key, {}});
       at != links_.end() && at->kind == kind && at->key == key; ++at) {
    found.push_back(at->entity);
  }
  return found;
}

void RelationIndex::add(Entity entity) {
  if (built_) links_of(entity, [&](const Link& link) { links_.insert(link); });
}

void RelationIndex::erase(Entity entity) {
  if (built_) links_of(entity, [&](const Link& link) { links_.erase(link); });
}

}  // namespace orrery::detail
