// Storage: what concerns a whole moment. Snapshots, fingerprints and the turn of the events.
#include <algorithm>

#include <orrery/core/hash.hpp>
#include <orrery/ecs/detail/shedding.hpp>
#include <orrery/ecs/detail/storage.hpp>
#include <orrery/ecs/snapshot.hpp>

namespace orrery::detail {
namespace {

/// The `events` field of the EventList that a column holds.
ValueView events_in(const Column& column) { return column.view(0)[0]; }

bool holds_events(const Column& column) {
  return column.size() != 0 && events_in(column).size() != 0;
}

}  // namespace

std::shared_ptr<const SnapshotData> Storage::snapshot() const {
  if (!layout_) {
    Layout layout;
    for (const auto& table : tables_) layout.push_back(table->signature);
    layout_ = std::make_shared<const Layout>(std::move(layout));
  }
  const auto data = std::make_shared<SnapshotData>();
  data->foreign_types = foreign_types;
  data->layout = layout_;
  std::size_t count = 2;
  for (const auto& table : tables_) count += 1 + table->columns.size();
  data->columns.reserve(count);
  data->columns.push_back(records_.freeze());
  data->columns.push_back(free_.freeze());
  for (const auto& table : tables_) {
    data->columns.push_back(table->entities.freeze());
    for (const auto& column : table->columns) data->columns.push_back(column->freeze());
  }
  data->resources = resources.freeze();
  data->events = events.freeze();
  data->earlier_events = earlier_events.freeze();
  return data;
}

void Storage::restore(const SnapshotData& data) {
  // Records hold table indices, so the tables must be numbered as they were. A few later ones may
  // stay.
  const Layout& layout = *data.layout;
  const std::uint64_t layout_before = layout_version_;
  const std::uint64_t relations_before = revision_of_relations();
  if (data.foreign_types != foreign_types) drop_tables_from(1);
  if (data.layout != layout_) {
    std::size_t same = 1;
    while (same < std::min(layout.size(), tables_.size()) &&
           layout[same] == tables_[same]->signature) {
      ++same;
    }
    if (same < tables_.size() &&
        (same < layout.size() || tables_.size() - same > most_spare_tables))
      drop_tables_from(same);
    for (; same < layout.size(); ++same) add_table(layout[same]);
    if (tables_.size() == layout.size()) layout_ = data.layout;
  }

  auto next = data.columns.begin();
  const Frozen nothing;
  const auto thaw = [&](Column& column) {
    column.thaw(next != data.columns.end() ? *next++ : nothing);
  };
  thaw(records_);
  thaw(free_);
  alive_ = 0;
  for (const auto& table : tables_) {
    thaw(table->entities);
    for (const auto& column : table->columns) thaw(*column);
    alive_ += table->size();
  }
  resources.thaw(data.resources);
  events.thaw(data.events);
  earlier_events.thaw(data.earlier_events);
  foreign_types = data.foreign_types;
  if (layout_version_ != layout_before || revision_of_relations() != relations_before) {
    relations_.forget();
  }
  reserved_ = 0;
  epoch_ = next_epoch();
}

// The records are left out: they follow from the tables, and they hold table indices.
std::uint64_t Storage::fingerprint() const {
  std::vector<std::uint64_t> words{fingerprint_version, records_.size(), free_.size()};
  free_.hash_pages(words);
  for (const Table* table : tables_in_order_) {
    if (table->size() == 0) continue;
    words.insert(words.end(), {table->signature_hash, table->size()});
    table->entities.hash_pages(words);
    for (const auto& column : table->columns) column->hash_pages(words);
  }
  for (const Singles* singles : {&resources, &events, &earlier_events}) {
    words.push_back(0);
    for (const auto& column : singles->columns()) {
      if (singles == &resources ? column->size() == 0 : !holds_events(*column)) continue;
      words.push_back(hash_text(column->type().name));
      column->hash_pages(words);
    }
  }
  return hash_bytes(std::as_bytes(std::span(words)));
}

std::uint64_t Storage::fingerprint_of(const Type& type, const Singles* singles) const {
  std::vector<std::uint64_t> words;
  if (singles == nullptr) {
    for (const Table* table : tables_in_order_) {
      if (const Column* column = table->by_type[type.slot]) column->hash_pages(words);
    }
  } else {
    for (const auto& column : singles->columns()) {
      if (&column->type() == &type) column->hash_pages(words);
    }
  }
  return hash_bytes(std::as_bytes(std::span(words)));
}

void Storage::retire_events() {
  std::swap(events, earlier_events);
  for (const auto& column : events.columns()) {
    if (!holds_events(*column)) continue;
    if (column->is_shared(0)) {
      column->clear();  // writing would first copy what is about to be dropped
      continue;
    }
    const ValueRef list(column->type(), column->write_bytes(0));
    for (std::size_t field = 0; field < list.size(); ++field) list.part(field).resize(0);
  }
}

std::size_t count_before(const std::vector<std::uint32_t>& sources, std::uint32_t place) {
  return static_cast<std::size_t>(std::ranges::lower_bound(sources, place) - sources.begin());
}

std::pair<std::ptrdiff_t, std::ptrdiff_t> find_unread(const std::vector<std::string>& readers,
                                                      std::size_t events, std::string_view reader) {
  // A file may have given more of one than of the other.
  const auto all = std::span(readers).first(std::min(events, readers.size()));
  const auto first =
      std::ranges::find_if(all, [&](const std::string& one) { return one >= reader; });
  const auto end =
      std::find_if(first, all.end(), [&](const std::string& one) { return one != reader; });
  return {first - all.begin(), end - first};
}

void note_unread(std::vector<std::string>& readers, std::string_view reader, std::size_t more) {
  const auto [first, count] = find_unread(readers, readers.size(), reader);
  if (more == 0) readers.erase(readers.begin() + first, readers.begin() + first + count);
  readers.insert(readers.begin() + first, more, std::string(reader));
}

}  // namespace orrery::detail
