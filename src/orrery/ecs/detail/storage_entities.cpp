// Storage: entities coming, going and moving between tables.
#include <algorithm>
#include <limits>

#include <orrery/ecs/detail/storage.hpp>

namespace orrery::detail {

std::uint64_t next_epoch() {
  static std::atomic<std::uint64_t> last = 0;
  return ++last;
}

Storage::Storage() : records_(type_of<Record>()), free_(type_of<Entity>()), epoch_(next_epoch()) {
  tables_.push_back(std::make_unique<Table>(0, Signature{}));
}

std::vector<Entity> Storage::entities() const {
  std::vector<Entity> all;
  all.reserve(alive_);
  for (std::uint32_t index = 0; index < records_.size(); ++index) {
    const auto& found = records_.read<Record>(index);
    if (found.table != 0) all.push_back({index, found.generation});
  }
  return all;
}

Entity Storage::reserve() {
  const std::uint32_t nth = reserved_++;
  if (nth < free_.size()) return free_.read<Entity>(free_.size() - 1 - nth);
  return {records_.size() + nth - free_.size(), 1};
}

bool Storage::is_reserved(Entity entity) const {
  const std::uint32_t reused = std::min(reserved_, free_.size());
  if (entity.index >= records_.size()) {
    return entity.generation == 1 && entity.index - records_.size() < reserved_ - reused;
  }
  for (std::uint32_t row = free_.size() - reused; row < free_.size(); ++row) {
    if (free_.read<Entity>(row) == entity) return true;
  }
  return false;
}

void Storage::claim_reserved() {
  for (; reserved_ > 0; --reserved_) allocate();
}

Entity Storage::allocate() {
  if (free_.size() == 0) {
    records_.push(Record{});
    return {records_.size() - 1, 1};
  }
  const Entity entity = free_.read<Entity>(free_.size() - 1);
  const Removal rows(free_.size() - 1, free_.size());
  rows.usual ? free_.erase(rows, free_.pages_of(rows)) : free_.remove_any(rows.gap, nullptr);
  return entity;
}

void Storage::enter(Entity entity, Table& home) {
  place(entity, home, home.size());
  home.entities.push(entity);
  home.entities.touch();
  ++alive_;
}

std::span<const Entity> Storage::spawn_run(Table& home, std::size_t count) {
  const std::uint32_t first = home.size();
  const auto run =
      static_cast<std::uint32_t>(std::min<std::size_t>(count, page_rows - first % page_rows));
  auto* handles = reinterpret_cast<Entity*>(home.entities.append(run));
  home.entities.touch();
  const std::uint16_t table = home.index;
  std::uint32_t done = 0;
  for (; done < run && free_.size() > 0; ++done) {
    handles[done] = allocate();
    place(handles[done], home, first + done);
  }
  while (done < run) {
    const std::uint32_t index = records_.size();
    const std::uint32_t fresh = std::min(run - done, page_rows - index % page_rows);
    auto* records = reinterpret_cast<Record*>(records_.append(fresh));
    for (std::uint32_t i = 0; i < fresh; ++i) records[i] = {1, table, first + done + i};
    for (std::uint32_t i = 0; i < fresh; ++i) handles[done + i] = {index + i, 1};
    done += fresh;
  }
  alive_ += run;
  return {handles, run};
}

// Many virtual machines make a load wait until the addresses of all earlier stores are known. So
// `erase` and `move` look up each column before they write to the one before it, and write the
// records last.

[[gnu::always_inline]] inline Record& Storage::record_of_last(Table& home, const Removal& rows) {
  return records_.write_untouched<Record>(home.entities.read<Entity>(rows.last).index);
}

[[gnu::always_inline]] inline void Storage::erase(Entity entity) {
  auto& place = records_.write_untouched<Record>(entity.index);
  Table& home = *tables_[place.table];
  const Removal rows(place.row, home.size());
  Record& filler = record_of_last(home, rows);
  // A slot that has run out of generations is retired, so no handle ever comes back to life.
  if (entity.generation != std::numeric_limits<decltype(Record::generation)>::max()) {
    free_.push(Entity{entity.index, entity.generation + 1});
  }
  if (rows.usual) [[likely]] {
    Column* column = &home.entities;
    Column::RemovalPages pages = column->pages_of(rows);
    for (const auto& next : home.columns) {
      Column* const after = next.get();
      const Column::RemovalPages its_pages = after->pages_of(rows);
      column->erase(rows, pages);
      column = after;
      pages = its_pages;
    }
    column->erase(rows, pages);
  } else {
    home.entities.remove_any(rows.gap, nullptr);
    for (const auto& column : home.columns) column->remove_any(rows.gap, nullptr);
  }
  home.entities.touch();
  --alive_;
  filler.row = rows.gap;
  place = {};
}

void Storage::despawn_alone(Entity entity) { erase(entity); }

bool Storage::despawn(Entity entity) {
  if (!alive(entity)) return false;
  if (has_relations_ || resources.keeps_departures()) [[unlikely]] {
    despawn_family(entity);
  } else {
    erase(entity);
  }
  return true;
}

[[gnu::always_inline]] inline Column* Storage::move(Record& place, Table& from, const Edge& edge) {
  Table& to = *edge.to;
  const Removal rows(place.row, from.size(), to.size());
  Record& filler = record_of_last(from, rows);
  place.table = to.index;
  from.entities.touch();
  to.entities.touch();
  if (rows.usual) [[likely]] {
    for (const auto [source, target] : edge.kept)
      source->move_to(*target, rows, source->pages_of(rows, *target));
    if (edge.removed != nullptr) edge.removed->erase(rows, edge.removed->pages_of(rows));
  } else {
    for (const auto [source, target] : edge.kept) source->remove_any(rows.gap, target);
    if (edge.removed != nullptr) edge.removed->remove_any(rows.gap, nullptr);
  }
  filler.row = rows.gap;
  place.row = rows.end;
  return edge.added;
}

Column* Storage::cross(Entity entity, Slot slot, Describe type) {
  auto& place = records_.write_untouched<Record>(entity.index);
  Table& from = *tables_[place.table];
  const Edge* known = from.edge_by_type[slot];
  return move(place, from, known != nullptr ? *known : add_edge(from, type()));
}

Column* Storage::cross(Entity entity, const Type& type) {
  auto& place = records_.write_untouched<Record>(entity.index);
  Table& from = *tables_[place.table];
  const Edge* known = from.edge_by_type[type.slot];
  return move(place, from, known != nullptr ? *known : add_edge(from, type));
}

}  // namespace orrery::detail
