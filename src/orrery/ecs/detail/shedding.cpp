#include <orrery/ecs/detail/shedding.hpp>

#include <algorithm>

#include <orrery/ecs/detail/storage.hpp>

namespace orrery::detail {

void shed_empty_tables(Storage& storage) {
  const std::span<Table* const> tables = storage.tables();
  const auto empty = std::ranges::count(tables, 0U, &Table::size);
  if (empty < 2 * most_spare_tables || empty < 3 * (std::ssize(tables) - empty)) return;

  const std::shared_ptr<const SnapshotData> whole = storage.snapshot();
  SnapshotData lean = *whole;
  lean.columns.resize(2);
  Layout layout;
  std::vector<std::uint16_t> new_index(whole->layout->size());
  auto columns = whole->columns.begin() + 2;
  for (std::uint32_t index = 0; index < new_index.size(); ++index) {
    const Table& table = storage.table(index);
    const auto first = std::exchange(columns, columns + 1 + std::ssize(table.columns));
    if (index != 0 && table.size() == 0) continue;
    new_index[index] = static_cast<std::uint16_t>(layout.size());
    layout.push_back(table.signature);
    lean.columns.insert(lean.columns.end(), first, columns);
  }
  lean.layout = std::make_shared<const Layout>(std::move(layout));

  Column records(type_of<Record>());
  records.thaw(lean.columns[0]);
  for (std::uint32_t row = 0; row < records.size(); ++row) {
    const std::uint16_t before = records.read<Record>(row).table;
    if (new_index[before] != before) records.write<Record>(row).table = new_index[before];
  }
  lean.columns[0] = records.freeze();
  storage.restore(lean);
}

}  // namespace orrery::detail
