// Storage: the entity slots, as a save writes and reads them.
#include <limits>

#include <orrery/ecs/detail/storage.hpp>

namespace orrery::detail {

std::vector<std::uint32_t> Storage::retired_slots() const {
  std::vector<std::uint32_t> retired;
  if (alive_ + free_.size() == records_.size()) return retired;
  std::vector<bool> is_free(records_.size());
  for (std::uint32_t row = 0; row < free_.size(); ++row)
    is_free[free_.read<Entity>(row).index] = true;
  for (std::uint32_t index = 0; index < records_.size(); ++index) {
    if (!is_free[index] && records_.read<Record>(index).table == 0) retired.push_back(index);
  }
  return retired;
}

bool Storage::index_entities(std::span<const std::uint32_t> retired) {
  relations_.forget();
  for (const Table* table : tables_in_order_) alive_ += table->size();
  const std::size_t slots = alive_ + free_.size() + retired.size();
  if (slots > std::numeric_limits<std::int32_t>::max()) return false;
  for (std::uint32_t page = 0; page < pages_for(slots); ++page) {
    const std::uint32_t rows = rows_in_page(slots, page);
    std::uninitialized_value_construct_n(reinterpret_cast<Record*>(records_.append(rows)), rows);
  }

  // There are as many claims as slots, so if none is claimed twice, each is claimed once.
  std::vector<bool> claimed(slots);
  const auto claim = [&](Entity entity) {
    if (entity.index >= slots || claimed[entity.index] || entity.generation == 0 ||
        entity.generation > std::numeric_limits<decltype(Record::generation)>::max()) {
      return false;
    }
    claimed[entity.index] = true;
    return true;
  };
  for (const Table* table : tables_in_order_) {
    for (std::uint32_t row = 0; row < table->size(); ++row) {
      const auto entity = table->entities.read<Entity>(row);
      if (!claim(entity)) return false;
      place(entity, *table, row);
    }
  }
  for (std::uint32_t row = 0; row < free_.size(); ++row) {
    if (!claim(free_.read<Entity>(row))) return false;
  }
  return std::ranges::all_of(retired, [&](std::uint32_t index) { return claim({index, 1}); });
}

}  // namespace orrery::detail
