#include <orrery/ecs/world.hpp>

#include <orrery/core/result.hpp>

namespace orrery {

World::World() : storage_(std::make_unique<detail::Storage>()) {}

World::World(const Snapshot& snapshot) : World() { restore(snapshot); }

bool World::despawn_later(Entity entity) {
  later().despawn(entity);
  return alive(entity) || storage_->is_reserved(entity);
}

void World::forbid_in_loop(const char* what) const {
  if (in_loop()) {
    stop(
        "{} cannot run inside a loop over the same World, or while a query's iterator is kept. "
        "Move it after.",
        what);
  }
}

void World::forbid_in_writing_loop(const char* what) const {
  if (storage_->loop != nullptr) forbid_in_loop(what);
}

detail::Column& World::writable(detail::Singles& singles, const Type& type) {
  detail::forbid_in_parallel("writing a World's resource or event");
  return singles.filled_column(type);
}

void World::set_resource_value(ValueView value) {
  const Value copy(value);  // `value` may be the resource itself
  detail::Column& column = storage_->resources.column(value.type());
  column.clear();
  detail::copy_values(value.type(), column.append(), copy.view().data(), 1);
}

std::optional<ValueView> World::value(Entity entity, std::string_view type) const {
  for (const ValueView& held : components_of(entity)) {
    if (held.type().name == type) return held;
  }
  return std::nullopt;
}

std::optional<ValueView> World::resource_value(std::string_view type) const {
  for (const ValueView& held : resources()) {
    if (held.type().name == type) return held;
  }
  return std::nullopt;
}

bool World::set_value(Entity entity, ValueView value) {
  forbid_in_loop("World::set_value");
  return storage_->set_value(entity, value);
}

bool World::remove_value(Entity entity, const Type& type) {
  forbid_in_loop("World::remove_value");
  return storage_->remove_value(entity, type);
}

bool World::remove_resource_value(const Type& type) {
  forbid_in_loop("World::remove_resource_value");
  detail::Column* column = storage_->resources.find(type);
  if (column != nullptr) column->clear();
  return column != nullptr;
}

Snapshot World::snapshot() const {
  forbid_in_writing_loop("World::snapshot");
  Snapshot snapshot;
  snapshot.data_ = storage_->snapshot();
  return snapshot;
}

void World::restore(const Snapshot& snapshot) {
  forbid_in_loop("World::restore");
  storage_->restore(snapshot.data_ ? *snapshot.data_ : *detail::Storage().snapshot());
}

std::uint64_t World::fingerprint() const {
  forbid_in_writing_loop("World::fingerprint");
  return storage_->fingerprint();
}

std::vector<ValueView> World::components_of(Entity entity) const {
  std::vector<ValueView> values;
  if (!alive(entity)) return values;
  const detail::Record& record = *storage_->record(entity);
  const detail::Table& table = storage_->table(record.table);
  for (const Type* type : table.signature) {
    // A tag has no bytes to read, so any address serves.
    values.emplace_back(*type, table.by_type[type->slot]->view(record.row).data());
  }
  return values;
}

std::vector<ValueView> World::resources() const {
  std::vector<ValueView> values;
  for (const auto& column : storage_->resources.columns()) {
    if (column->size() != 0) values.push_back(column->view(0));
  }
  return values;
}

std::vector<ValueView> World::event_lists() const {
  std::vector<ValueView> lists;
  for (const auto& column : storage_->events.columns()) {
    if (column->size() != 0 && column->view(0)[0].size() != 0) lists.push_back(column->view(0)[0]);
  }
  return lists;
}

}  // namespace orrery
