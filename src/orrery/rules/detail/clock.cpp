// The rules of the clock's moments, which every player of a role is tested for.
#include <numeric>

#include <orrery/rules/detail/bound.hpp>
#include <orrery/rules/detail/systems.hpp>

namespace orrery::detail::rules {
namespace {

/// How many rows of each table play each role. It is counted again when the table changes.
class Census {
 public:
  Result<> update(const Book& book, const Storage& storage) {
    if (std::exchange(epoch_, storage.epoch()) != storage.epoch()) tables_.clear();
    for (const Table* table : storage.tables()) {
      const Column* column = table->readable<Roles>();
      if (column == nullptr) continue;
      if (table->index >= tables_.size()) tables_.resize(table->index + 1);
      Counts& counts = tables_[table->index];
      const std::uint64_t revision = 1 + table->entities.revision() + column->revision();
      if (counts.revision == revision) continue;
      counts.recount(*column);
      for (const auto& [role, players] : counts.by_role) {
        ORRERY_TRY(check_in_use(book, storage, Noun::role, role));
      }
      counts.revision = revision;
    }
    return {};
  }

  [[nodiscard]] std::uint32_t players(const Table& table, Name role) const {
    if (table.readable<Roles>() == nullptr) return 0;
    const auto& counts = tables_[table.index].by_role;
    const auto found = std::ranges::find(counts, role, &Count::first);
    return found != counts.end() ? found->second : 0;
  }

 private:
  using Count = std::pair<Name, std::uint32_t>;
  struct Counts {
    void recount(const Column& column) {
      by_role.clear();
      for (std::uint32_t row = 0; row < column.size(); ++row) {
        const auto& names = column.read<Roles>(row).names;
        for (const Name* role = names.begin(); role != names.end(); ++role) {
          if (std::find(names.begin(), role, *role) != role) continue;
          auto count = std::ranges::find(by_role, *role, &Count::first);
          if (count == by_role.end()) count = by_role.insert(count, {*role, 0});
          ++count->second;
        }
      }
    }

    std::uint64_t revision = 0;
    std::vector<Count> by_role;
  };

  std::uint64_t epoch_ = 0;
  std::vector<Counts> tables_;
};

struct TimedRule {
  TimedRule(const Book::OwnedRule& owned, Access& access, Book& book) : rule(owned, access, book) {
    const RuleText& text = owned.text;
    const bool at_once = !text.repeats && text.time.ticks == 0 && text.time.duration.count() == 0;
    if (at_once) return;
    const Tick ticks =
        book.ticks_in(text.time, text.name, fmt::format("the rule \"{}\"", text.name.text));
    if (text.repeats) next_chance = text.time.ticks != 0 ? ticks : ticks + 1;
  }

  /// `age` counts from the stage's entry.
  [[nodiscard]] bool is_due(Time age) const {
    const RuleText& text = rule.definition->text;
    if (const auto ticks = static_cast<Tick>(text.time.ticks); ticks != 0) {
      return text.repeats ? age.tick % ticks == 0 && (age.tick != 0 || ticks == 1)
                          : age.tick == ticks;
    }
    const Duration time = text.time.duration;
    if (age.tick == 0) return time.count() == 0;
    // A tick begins up to a nanosecond after its `now`, and a time may have been rounded up.
    const Duration now = age.now().time_since_epoch() + Duration(1);
    const Duration before = Time{age.tick - 1, age.rate}.now().time_since_epoch() + Duration(1);
    return text.repeats ? now / time != before / time : before < time && time <= now;
  }

  BoundRule rule;
  Tick next_chance = 1;
};

void evaluate_table(const BoundRule& rule, const Table& table, bool all_play, Case& now) {
  RowSet set;
  set.table = &table;
  for (; set.first < table.size(); set.first += page_rows) {
    set.entities = &table.entities.read<Entity>(set.first);
    set.count = std::min(page_rows, table.size() - set.first);
    std::iota(set.places.begin(), set.places.end(), std::uint16_t{0});
    if (!all_play) {
      const Roles* roles = &table.readable<Roles>()->read<Roles>(set.first);
      set.keep([&](std::size_t place) { return roles[place].has(rule.role); });
    }
    now.table = nullptr;
    if (!now.book.is_tracing()) rule.when.sift(now, set);
    const auto places = std::span(set.places).first(set.count);
    if (set.count < page_rows / 8) {
      for (const std::uint16_t place : places)
        prefetch_row(now.run.storage, table, set.first + place);
    }
    now.table = &table;
    for (const std::uint16_t place : places) {
      now.self = set.entities[place];
      now.row = set.first + place;
      rule.evaluate(now);
    }
  }
}

}  // namespace

RunSystem bind_clock(Book& book, Access& access) {
  access.claim(Realm::component, type_of<Roles>(), false);
  std::vector<TimedRule> rules;
  for (const Book::OwnedRule& rule : book.rules) {
    if (rule.text.moment.type == nullptr) rules.emplace_back(rule, access, book);
  }
  return [&book, timed = std::move(rules),
          census = Census()](const SystemRun& run) mutable -> Result<> {
    ORRERY_TRY(census.update(book, run.storage));
    Case now(run, book);
    const Time age{now.time.tick - run.storage.resources.find<StageEntry>()->tick, now.time.rate};
    for (const TimedRule& one : timed) {
      if (!one.is_due(age)) continue;
      now.next_chance = one.next_chance;
      for (const Table* table : run.storage.tables()) {
        const std::uint32_t players = census.players(*table, one.rule.role);
        if (players != 0) evaluate_table(one.rule, *table, players == table->size(), now);
      }
    }
    return {};
  };
}

}  // namespace orrery::detail::rules
