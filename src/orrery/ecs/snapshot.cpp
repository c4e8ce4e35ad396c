#include <orrery/ecs/snapshot.hpp>

#include <algorithm>

#include <orrery/ecs/detail/storage.hpp>

namespace orrery {
namespace {

using detail::FrozenColumn;

std::vector<const FrozenColumn*> columns_of(const detail::SnapshotData* data) {
  std::vector<const FrozenColumn*> all;
  if (data == nullptr) return all;
  for (const auto* list :
       {&data->columns, &data->resources, &data->events, &data->earlier_events}) {
    for (const detail::Frozen& column : *list) {
      if (column) all.push_back(column.get());
    }
  }
  std::ranges::sort(all);
  return all;
}

std::size_t page_bytes(const FrozenColumn& column, std::uint32_t index) {
  const detail::Page& page = *column.pages[index];
  const Type& type = column.type;
  std::size_t bytes = sizeof page + std::max<std::size_t>(page.capacity * type.size, 64);
  for (std::uint32_t row = 0; !type.flat && row < detail::rows_in_page(column.size, index); ++row) {
    bytes += ValueView(type, page.data + row * type.size).heap_bytes();
  }
  return bytes;
}

}  // namespace

// Addresses are sorted here only to be looked up; the sum does not depend on their order.
std::size_t Snapshot::bytes_beyond(const Snapshot& other) const {
  if (!data_ || data_ == other.data_) return 0;
  const std::vector<const FrozenColumn*> ours = columns_of(data_.get());
  const std::vector<const FrozenColumn*> theirs = columns_of(other.data_.get());
  std::vector<const detail::Page*> shared;
  for (const FrozenColumn* column : theirs) {
    if (std::ranges::binary_search(ours, column)) continue;
    shared.insert(shared.end(), column->pages.begin(), column->pages.end());
  }
  std::ranges::sort(shared);

  std::size_t bytes =
      sizeof *data_ + std::max(ours.size(), data_->columns.size()) * sizeof(detail::Frozen);
  for (const FrozenColumn* column : ours) {
    if (std::ranges::binary_search(theirs, column)) continue;
    bytes += sizeof(FrozenColumn) + column->pages.size() * sizeof(std::uintptr_t);
    for (std::uint32_t i = 0; i < column->pages.size(); ++i) {
      if (!std::ranges::binary_search(shared, column->pages[i])) bytes += page_bytes(*column, i);
    }
  }
  return bytes;
}

}  // namespace orrery
