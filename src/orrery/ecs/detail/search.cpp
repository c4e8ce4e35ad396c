#include <orrery/ecs/detail/search.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <memory_resource>
#include <optional>

#include <orrery/core/jobs.hpp>
#include <orrery/core/result.hpp>

namespace orrery::detail {
namespace {

struct InParallelLoop {
  explicit InParallelLoop(ChangeList& afterwards) { after_parallel_loop = &afterwards; }
  InParallelLoop(const InParallelLoop&) = delete;
  InParallelLoop& operator=(const InParallelLoop&) = delete;
  ~InParallelLoop() { after_parallel_loop = nullptr; }
};

bool any_loop_has(const Storage& storage, const Type& type, Use use) {
  for (const OpenLoop* loop = storage.loop; loop != nullptr; loop = loop->outer) {
    for (const Term& term : loop->pattern->terms) {
      if (term.use == use && &term.type() == &type) return true;
    }
  }
  return false;
}

}  // namespace

void check_not_being_read(const Storage& storage, const Type& type) {
  if (!any_loop_has(storage, type, Use::read)) return;
  stop(
      "{0} is written inside a loop that reads it as const, which might then see old values. Ask "
      "for {0} without const in that loop.",
      type.name);
}

HoldBack::HoldBack(Storage& storage) : storage_(storage) { ++storage.open_loops; }

HoldBack::~HoldBack() {
  if (--storage_.open_loops != 0 || storage_.after_loops.empty()) return;
  storage_.claim_reserved();
  storage_.after_loops.apply(storage_);
}

LoopScope::LoopScope(Storage& storage, const Pattern& pattern)
    : held_(storage), storage_(storage), loop_{&pattern, storage.loop} {
  for (const Term& term : pattern.terms) {
    if (term.use == Use::write) check_not_being_read(storage, term.type());
  }
  storage.loop = &loop_;
}

// Iterators may end their loops in any order.
LoopScope::~LoopScope() {
  OpenLoop** link = &storage_.loop;
  while (*link != &loop_) link = &(*link)->outer;
  *link = loop_.outer;
}

/// One pass over a search's tables.
class Search::Walk {
 public:
  explicit Walk(const Search& search)
      : search_(search), tables(search.storage_->matches(*search.pattern_)) {
    const Pattern& pattern = *search.pattern_;
    for (std::size_t i = 0; i < pattern.terms.size(); ++i) {
      const Term& term = pattern.terms[i];
      slots_[i] = term.use == Use::none ? 0 : term.type().slot;
      if (term.use == Use::write) written_ |= 1U << i;
    }
    if (after_parallel_loop != nullptr) {
      check_nesting_in_parallel();
    } else if (search.owner_ == Owner::world) {
      scope_.emplace(*search.storage_, pattern);
    } else if (search.owner_ == Owner::const_world) {
      held_.emplace(*search.storage_);
    }
    touch();
  }
  Walk(const Walk&) = delete;
  Walk& operator=(const Walk&) = delete;
  // Touched again, in case a cache was filled in mid-loop.
  ~Walk() { touch(); }

  /// Unshares several pages in a row, since memory streams faster than it starts and stops.
  void open_ahead(const Table& table, std::uint32_t first) const {
    constexpr std::uint32_t ahead = 16;
    if (first % ahead != 0 || table.size() <= page_rows) return;
    const std::uint32_t end = std::min(first + ahead, pages_for(table.size()));
    for (std::uint32_t rest = written_; rest != 0; rest &= rest - 1) {
      Column* column = table.by_type[slots_[std::countr_zero(rest)]];
      for (std::uint32_t page = first; column != nullptr && page < end; ++page)
        column->write_page(page);
    }
  }

  /// Finds `count` rows within one page, and gives their entities.
  std::span<const Entity> find(const Table& table, std::uint32_t row, std::uint32_t count,
                               std::byte** values) const {
    const std::uint32_t opened = written_ | search_.also_written_;
    for (std::size_t i = 0; i < search_.pattern_->terms.size(); ++i) {
      Column* column = ((opened >> i & 1) != 0 ? table.by_type : table.readable_by_type)[slots_[i]];
      if (column != nullptr && (opened >> i & 1) != 0 && column != &table.entities) {
        column->write_page(row / page_rows);
      }
      values[i] = column != nullptr ? const_cast<std::byte*>(column->view(row).data()) : nullptr;
    }
    return {&table.entities.read<Entity>(row), count};
  }
  std::span<const Entity> find(const Table& table, std::uint32_t page, std::byte** values) const {
    return find(table, page * page_rows, rows_in_page(table.size(), page), values);
  }
  std::span<const Entity> find_run(std::size_t index, std::byte** values) const {
    const Selection::Run& run = selection()->runs[index];
    return find(*tables[run.first.table], run.first.row, run.count, values);
  }

  void visit(const Table& table, std::uint32_t page, Batch batch, VisitBatch visit) const {
    std::array<std::byte*, most_terms> values;
    batch.entities = find(table, page, values.data());
    visit(batch, values.data());
  }
  void visit_run(std::size_t index, VisitBatch visit) const {
    std::array<std::byte*, most_terms> values;
    visit({index, selection()->runs[index].rows_before, find_run(index, values.data())},
          values.data());
  }

  [[nodiscard]] const Selection* selection() const { return search_.selection_; }

 private:
  void check_nesting_in_parallel() const {
    bool clash = written_ != 0 || search_.also_written_ != 0;
    for (const Term& term : search_.pattern_->terms) {
      clash |= term.use == Use::read && any_loop_has(*search_.storage_, term.type(), Use::write);
    }
    if (clash) forbid_in_parallel("a loop over components that are being written");
  }

  void touch() const {
    for (std::size_t i = 0; i < most_terms && (written_ >> i) != 0; ++i) {
      if ((written_ >> i & 1) == 0) continue;
      for (const Table* table : tables) {
        if (Column* column = table->by_type[slots_[i]]) column->touch();
      }
    }
  }

  const Search search_;
  std::array<Slot, most_terms> slots_;
  std::uint32_t written_ = 0;
  std::optional<LoopScope> scope_;
  std::optional<HoldBack> held_;

 public:
  const std::span<Table* const> tables;
};

Search::Search(const SystemRun& run, const Pattern& pattern, const Selection* selection)
    : storage_(&run.storage), pattern_(&pattern), selection_(selection), run_(&run) {
  for (std::size_t i = 0; i < pattern.terms.size(); ++i) {
    const Term& term = pattern.terms[i];
    if (term.use == Use::read && run.access.writes(Realm::component, term.type())) {
      also_written_ |= 1U << i;
    }
  }
}

Search::Cursor::Cursor(const Search& search) : walk_(std::make_shared<const Walk>(search)) {}

std::span<const Entity> Search::Cursor::next(std::byte** values) {
  if (const Selection* selection = walk_->selection()) {
    if (part_ < selection->runs.size()) return walk_->find_run(part_++, values);
  } else {
    for (; part_ < walk_->tables.size(); ++part_, page_ = 0) {
      const Table& table = *walk_->tables[part_];
      if (page_ < pages_for(table.size())) return walk_->find(table, page_++, values);
    }
  }
  walk_ = nullptr;
  return {};
}

void Search::visit(VisitBatch visit) const {
  if (selection_ != nullptr && selection_->runs.empty()) return;
  const Walk walk(*this);
  if (selection_ != nullptr) {
    for (std::size_t run = 0; run < selection_->runs.size(); ++run) walk.visit_run(run, visit);
    return;
  }
  Batch batch;
  for (const Table* table : walk.tables) {
    for (std::uint32_t page = 0; page < pages_for(table->size()); ++page) {
      walk.open_ahead(*table, page);
      walk.visit(*table, page, batch, visit);
      batch.first += rows_in_page(table->size(), page);
      ++batch.index;
    }
  }
}

void Search::visit_in_parallel(VisitBatch visit) const {
  forbid_in_parallel("another parallel loop");
  const Walk walk(*this);

  struct Start {
    const Table* table;
    std::size_t batch;
    std::size_t row;
  };
  std::array<std::byte, 4096> on_stack;
  std::pmr::monotonic_buffer_resource memory(on_stack.data(), on_stack.size());
  std::pmr::vector<Start> starts(&memory);
  std::size_t batches = 0;
  std::size_t rows = 0;
  for (const Table* table : walk.tables) {
    if (table->size() != 0) starts.push_back({table, batches, rows});
    batches += pages_for(table->size());
    rows += table->size();
  }

  if (selection_ != nullptr) {
    // Runs may share a page, which only one thread may unshare.
    std::array<std::byte*, most_terms> values;
    batches = selection_->runs.size();
    for (std::size_t run = 0; run < batches; ++run) walk.find_run(run, values.data());
  }

  std::mutex mutex;
  std::map<std::size_t, ChangeList> afterwards;
  parallel_for(batches, [&](std::size_t index) {
    ChangeList changes;
    const InParallelLoop inside(changes);
    if (selection_ != nullptr) {
      walk.visit_run(index, visit);
    } else {
      const Start& start = *std::prev(std::ranges::upper_bound(starts, index, {}, &Start::batch));
      const auto page = static_cast<std::uint32_t>(index - start.batch);
      walk.visit(*start.table, page, {index, start.row + std::size_t{page} * page_rows}, visit);
    }
    if (changes.empty()) return;
    const std::lock_guard lock(mutex);
    afterwards.emplace(index, std::move(changes));
  });
  for (auto& [index, changes] : afterwards) changes.apply(*storage_);
}

std::size_t Search::count() const {
  if (selection_ != nullptr) return selection_->rows;
  std::size_t rows = 0;
  for (const Table* table : storage_->matches(*pattern_)) rows += table->size();
  return rows;
}

std::size_t Search::batch_count() const {
  if (selection_ != nullptr) return selection_->runs.size();
  std::size_t batches = 0;
  for (const Table* table : storage_->matches(*pattern_)) batches += pages_for(table->size());
  return batches;
}

bool Search::contains(Entity entity) const {
  if (!storage_->alive(entity)) return false;
  const Record& record = *storage_->record(entity);
  const Table& table = storage_->table(record.table);
  if (selection_ == nullptr) return table.fits(*pattern_);
  const std::span<Table* const> tables = storage_->matches(*pattern_);
  const RowPlace place{
      static_cast<std::uint32_t>(std::ranges::find(tables, &table) - tables.begin()), record.row};
  const auto after = std::ranges::upper_bound(selection_->runs, place, {}, &Selection::Run::first);
  if (after == selection_->runs.begin()) return false;
  const Selection::Run& run = *std::prev(after);
  return run.first.table == place.table && place.row < run.first.row + run.count;
}

bool Search::fetch(Entity entity, std::byte** values) const {
  if (!contains(entity)) return false;
  const Record& record = *storage_->record(entity);
  const Table& table = storage_->table(record.table);
  for (std::size_t i = 0; i < pattern_->terms.size(); ++i) {
    const Term& term = pattern_->terms[i];
    Column* column = term.use == Use::none ? nullptr : table.by_type[term.type().slot];
    values[i] = nullptr;
    if (column == nullptr) continue;
    if (column != &table.entities && (term.use == Use::write || (also_written_ >> i & 1) != 0)) {
      forbid_in_parallel("getting a component that is being written");
      if (owner_ == Owner::world) check_not_being_read(*storage_, term.type());
      values[i] = column->write_bytes(record.row);
    } else {
      if (after_parallel_loop != nullptr && any_loop_has(*storage_, term.type(), Use::write)) {
        forbid_in_parallel("getting a component that is being written");
      }
      values[i] =
          const_cast<std::byte*>(table.readable_by_type[term.type().slot]->view(record.row).data());
    }
  }
  return true;
}

Editor Search::editor() const {
  if (owner_ == Owner::const_world) stop("a query of a const World cannot change it.");
  return run_ != nullptr ? Editor(run_->changes) : Editor(*storage_);
}

bool Search::may_spawn() const {
  return run_ == nullptr ||
         std::ranges::count(run_->access.claims(), Realm::entity_slots, &Claim::realm) != 0;
}

Editor Search::spawning_editor() const {
  if (!may_spawn()) {
    stop(
        "the system {} spawns through a query. Give it a Spawner parameter, which makes it run in "
        "turn with the others that spawn.",
        run_->name);
  }
  return editor();
}

bool Search::will_exist(Entity entity) const {
  return storage_->alive(entity) || (may_spawn() && storage_->is_reserved(entity));
}

Revision Search::revision() const {
  Revision revision{storage_->epoch(), 0};
  for (const Table* table : storage_->matches(*pattern_)) {
    revision.count += table->entities.revision();
    for (const Term& term : pattern_->terms) {
      const Column* column = term.use == Use::none ? nullptr : table->by_type[term.type().slot];
      if (column == nullptr) continue;
      const Column* effective = table->readable_by_type[term.type().slot];
      revision.count += column->revision() + (effective != column ? effective->revision() : 0);
    }
  }
  return revision;
}

}  // namespace orrery::detail
