#include <orrery/ecs/detail/watch.hpp>

#include <algorithm>
#include <cstring>
#include <iterator>
#include <optional>

#include <orrery/ecs/detail/values.hpp>

namespace orrery::detail {
namespace {

Neighbours neighbours_from(ValueView list, std::size_t index) {
  return list.type().operations.contents(list.type(), list.data(), index);
}

/// How many rows a remembered table has. Only a damaged save has lists of different lengths.
std::uint32_t rows_remembered(ValueView rows) {
  return static_cast<std::uint32_t>(std::min(rows[0].size(), rows[rows.size() - 1].size()));
}

void copy_rows_into(ValueRef list, const Column& column, std::uint32_t row, std::uint32_t end) {
  while (row < end) {
    const ValueRef first = list.part(row);
    const auto count = static_cast<std::uint32_t>(std::min<std::size_t>(
        {end - row, page_rows - row % page_rows, neighbours_from(list, row).count}));
    overwrite(first, column.view(row).data(), count);
    row += count;
  }
}

}  // namespace

/// One comparison of tables with their copies. Most rows are where they were, and are compared in
/// place. The rest are paired up by their handles.
class Watch::Look {
 public:
  Look(const Type* component, std::span<Table* const> tables)
      : component_(component), tables_(tables) {}

  void compare(std::uint32_t nth, std::optional<ValueView> seen, bool same_entities) {
    const Table& table = *tables_[nth];
    const std::uint32_t known = seen ? rows_remembered(*seen) : 0;
    const std::uint32_t common = std::min(known, table.size());
    for (std::uint32_t row = 0; row < common;) {
      const Neighbours entities = neighbours_from((*seen)[0], row);
      const Neighbours values = component_ ? neighbours_from((*seen)[1], row) : entities;
      const auto count = static_cast<std::uint32_t>(std::min<std::size_t>(
          {common - row, page_rows - row % page_rows, entities.count, values.count}));
      compare_stretch({nth, row}, count, &as<Entity>(entities.first), values.first, same_entities);
      row += count;
    }
    for (std::uint32_t row = common; row < table.size(); ++row) differing.push_back({nth, row});
    if (seen) displace_from(*seen, common);
    if (seen && ((*seen)[0].size() != table.size() || known != table.size())) {
      resized.push_back(nth);
    }
  }

  void displace_from(ValueView seen, std::uint32_t first) {
    for (std::uint32_t row = first, end = rows_remembered(seen); row < end; ++row) {
      displaced_.push_back(
          {as<Entity>(seen[0][row].data()), component_ ? seen[1][row].data() : nullptr});
    }
  }

  News news() {
    if (displaced_.empty()) return {differing};
    std::ranges::sort(displaced_, {}, &Displaced::entity);
    News news;
    for (const RowPlace place : differing) {
      const Table& table = *tables_[place.table];
      const auto entity = table.entities.read<Entity>(place.row);
      const auto old = std::ranges::lower_bound(displaced_, entity, {}, &Displaced::entity);
      const bool known = old != displaced_.end() && old->entity == entity;
      if (known) old->found = true;
      if (known &&
          (!component_ || same_value({*component_, old->value},
                                     table.readable_by_type[component_->slot]->view(place.row)))) {
        continue;
      }
      news.fresh.push_back(place);
    }
    for (const Displaced& old : displaced_) {
      if (!old.found) news.gone.push_back(old.entity);
    }
    return news;
  }

  std::vector<RowPlace> differing;     ///< from the same row of the copy
  std::vector<std::uint32_t> resized;  ///< tables

 private:
  struct Displaced {
    Entity entity;
    const std::byte* value;
    bool found = false;
  };

  void compare_stretch(RowPlace first, std::uint32_t count, const Entity* old_entities,
                       const std::byte* old_values, bool same_entities) {
    constexpr std::uint32_t block = 64;
    const Table& table = *tables_[first.table];
    const Entity* entities = &table.entities.read<Entity>(first.row);
    const std::size_t size = component_ ? component_->size : 0;
    const bool plain = !component_ || component_->operations.copy == nullptr;
    const std::byte* values =
        component_ ? table.readable_by_type[component_->slot]->view(first.row).data() : old_values;
    const auto same_bytes = [&](std::uint32_t from, std::uint32_t rows) {
      return plain &&
             (same_entities ||
              std::memcmp(entities + from, old_entities + from, rows * sizeof(Entity)) == 0) &&
             std::memcmp(values + from * size, old_values + from * size, rows * size) == 0;
    };
    if (same_bytes(0, count)) return;
    for (std::uint32_t from = 0; from < count; from += block) {
      const std::uint32_t end = std::min(count, from + block);
      if (same_bytes(from, end - from)) continue;
      for (std::uint32_t i = from; i < end; ++i) {
        const std::byte* old = old_values + i * size;
        if (entities[i] != old_entities[i]) {
          displaced_.push_back({old_entities[i], old});
        } else if (!component_ ||
                   same_value({*component_, old}, {*component_, values + i * size})) {
          continue;
        }
        differing.push_back({first.table, first.row + i});
      }
    }
  }

  const Type* component_;
  std::span<Table* const> tables_;
  std::vector<Displaced> displaced_;
};

Watch::Watch(Access& access, const Pattern& pattern, const Memory& memory, const Type* component)
    : pattern_(&pattern), memory_(&memory), component_(component) {
  const auto earlier = std::ranges::count(access.claims(), &memory.resource(), &Claim::type);
  if (earlier != 0) suffix_ = fmt::format(", watch {}", earlier + 1);
  access.claim(Realm::resource, memory.resource(), true);
  access.belongings().forgetters.emplace_back([checked = checked_] { *checked = {}; });
}

News Watch::look(const SystemRun& run) {
  const std::span<Table* const> tables = run.storage.matches(*pattern_);
  if (checked_->epoch != run.storage.epoch() || checked_->name != run.name) {
    *checked_ = {run.storage.epoch(), std::string(run.name)};
  }
  // Two for each table: of its entities and of its values. Zero means unknown.
  std::vector<std::uint64_t>& checked = checked_->revisions;
  const auto revisions_of = [&](const Table& table) {
    return std::pair(table.entities.revision() + 1,
                     component_ ? table.readable_by_type[component_->slot]->revision() + 1 : 0);
  };
  const auto is_checked = [&](const Table* table) {
    checked.resize(std::max<std::size_t>(checked.size(), 2 * table->index + 2));
    return std::pair(checked[2 * table->index], checked[2 * table->index + 1]) ==
           revisions_of(*table);
  };
  if (!tables.empty() && std::ranges::all_of(tables, is_checked)) return {};

  const std::string watcher = std::string(run.name) + suffix_;
  Column& column = run.storage.resources.column(memory_->resource());
  Memory::Tables unmatched = memory_->read(column, watcher);
  Look look(component_, tables);
  for (std::uint32_t nth = 0; nth < tables.size(); ++nth) {
    const Table& table = *tables[nth];
    const bool unchanged = is_checked(&table);
    const bool same_entities = checked[2 * table.index] == revisions_of(table).first;
    std::tie(checked[2 * table.index], checked[2 * table.index + 1]) = revisions_of(table);
    if (table.size() == 0) continue;
    const auto seen = unmatched.extract(table.signature_hash);
    if (unchanged) continue;
    look.compare(nth, seen ? std::optional(seen.mapped()) : std::nullopt, same_entities);
  }
  for (const auto& [table, seen] : unmatched) look.displace_from(seen, 0);
  News news = look.news();
  news.remembered = !unmatched.empty() || !look.resized.empty() || !look.differing.empty();

  const auto copy_of = [&](const Table& table) {
    const ValueRef rows = memory_->write(column, watcher, table.signature_hash);
    for (std::size_t list = 0; list < rows.size(); ++list) rows.part(list).resize(table.size());
    return rows;
  };
  for (const auto& [table, seen] : unmatched) memory_->erase(column, watcher, table);
  for (const std::uint32_t nth : look.resized) copy_of(*tables[nth]);
  for (auto at = look.differing.begin(); at != look.differing.end();) {
    const std::uint32_t nth = at->table;
    const Table& table = *tables[nth];
    const ValueRef rows = copy_of(table);
    while (at != look.differing.end() && at->table == nth) {
      const std::uint32_t first = at->row;
      std::uint32_t end = first;
      for (; at != look.differing.end() && *at == RowPlace{nth, end}; ++at) ++end;
      copy_rows_into(rows.part(0), table.entities, first, end);
      if (component_)
        copy_rows_into(rows.part(1), *table.readable_by_type[component_->slot], first, end);
    }
  }
  return news;
}

std::shared_ptr<ChangeFilter> ChangeFilter::make(Access& access, const Pattern& pattern) {
  auto filter = std::make_shared<ChangeFilter>();
  for (const Term& term : pattern.terms) {
    if (term.memory == nullptr) continue;
    access.claim(Realm::component, term.type(), false);
    filter->watches_.emplace_back(access, pattern, *term.memory, &term.type());
  }
  // A second look takes in the system's own writes, so that they do not come back to it.
  access.afterwards([filter](const SystemRun& run) {
    if (!std::exchange(filter->selected_, false)) return;
    for (Watch& watch : filter->watches_) watch.look(run);
  });
  return filter;
}

const Selection& ChangeFilter::select(const SystemRun& run) {
  selected_ = true;
  std::vector<RowPlace> rows = watches_.front().look(run).fresh;
  for (Watch& watch : std::span(watches_).subspan(1)) {
    std::vector<RowPlace> both;
    std::ranges::set_intersection(rows, watch.look(run).fresh, std::back_inserter(both));
    rows = std::move(both);
  }
  std::vector<Selection::Run>& runs = selection_.runs;
  runs.clear();
  selection_.rows = 0;
  for (const RowPlace place : rows) {
    if (runs.empty() || place.row % page_rows == 0 ||
        place != RowPlace{runs.back().first.table, runs.back().first.row + runs.back().count}) {
      runs.push_back({place, 0, selection_.rows});
    }
    ++runs.back().count;
    ++selection_.rows;
  }
  return selection_;
}

}  // namespace orrery::detail
