// Noticing what has come, gone or changed. The World keeps, for each watcher, a copy of the rows
// that it last saw, and a look compares the tables with that copy. Nothing is recorded as values
// are written, so those who do not watch pay nothing.
#pragma once

#include <map>
#include <string>
#include <vector>

#include <orrery/core/list.hpp>
#include <orrery/ecs/access.hpp>
#include <orrery/ecs/detail/storage.hpp>

namespace orrery::detail {

template <class T>
struct SeenRows {
  static std::string stored_name() { return "seen rows of " + type_of<T>().name; }

  List<Entity> entities;
  List<T> values;
};

/// A resource: by watcher, and then by the hash of a table's names. That hash only tells where to
/// look first, so an entity is still known after its components have been renamed.
template <class T>
struct Seen {
  static std::string stored_name() { return "last seen " + type_of<T>().name; }

  std::map<std::string, std::map<std::uint64_t, SeenRows<T>>> by_watcher;
};

struct ArrivedRows {
  List<Entity> entities;
};

/// The same with no values: the entities that have arrived at each system.
struct Arrivals {
  std::map<std::string, std::map<std::uint64_t, ArrivedRows>> by_watcher;
};

/// Reaches into a Seen<T> or the Arrivals.
struct Memory {
  using Tables = std::map<std::uint64_t, ValueView>;

  Describe resource;
  Tables (*read)(const Column& column, const std::string& watcher);
  ValueRef (*write)(Column& column, const std::string& watcher, std::uint64_t table);
  void (*erase)(Column& column, const std::string& watcher, std::uint64_t table);
};

template <class Stored>
inline constexpr Memory memory_in{
    type_of<Stored>,
    [](const Column& column, const std::string& watcher) {
      Memory::Tables tables;
      const auto& all = column.read<Stored>(0).by_watcher;
      if (const auto own = all.find(watcher); own != all.end()) {
        for (const auto& [table, rows] : own->second) tables.emplace(table, ValueView::of(rows));
      }
      return tables;
    },
    [](Column& column, const std::string& watcher, std::uint64_t table) {
      return ValueRef::of(column.write<Stored>(0).by_watcher[watcher][table]);
    },
    [](Column& column, const std::string& watcher, std::uint64_t table) {
      auto& all = column.write<Stored>(0).by_watcher;
      all[watcher].erase(table);
      if (all[watcher].empty()) all.erase(watcher);
    }};

/// A row of one of a pattern's tables. These sort in the order of a query.
struct RowPlace {
  std::uint32_t table;  ///< among the matches
  std::uint32_t row;

  friend constexpr auto operator<=>(RowPlace, RowPlace) = default;
};

struct News {
  std::vector<RowPlace> fresh;  ///< those that are new or have changed, in order
  std::vector<Entity> gone;     ///< in order of handles
  bool remembered = false;      ///< whether the look wrote to the World
};

class Watch {
 public:
  /// `component` is the T of a Seen<T>, or null.
  Watch(Access& access, const Pattern& pattern, const Memory& memory, const Type* component);

  /// What differs from the last look at this World.
  News look(const SystemRun& run);

 private:
  /// A cache: the revision of each table, by index, when it was last equal to its copy.
  struct Checked {
    std::uint64_t epoch = 0;
    std::string name;
    std::vector<std::uint64_t> revisions;
  };
  class Look;

  const Pattern* pattern_;
  const Memory* memory_;
  const Type* component_;
  std::string suffix_;  ///< tells a system's watches of one type apart
  std::shared_ptr<Checked> checked_ = std::make_shared<Checked>();
};

/// The rows that pass a query's Changed terms.
struct Selection {
  struct Run {
    RowPlace first;
    std::uint32_t count;  ///< within one page
    std::size_t rows_before;
  };
  std::vector<Run> runs;
  std::size_t rows = 0;
};

class ChangeFilter {
 public:
  static std::shared_ptr<ChangeFilter> make(Access& access, const Pattern& pattern);
  /// It lasts until the next call.
  const Selection& select(const SystemRun& run);

 private:
  std::vector<Watch> watches_;
  Selection selection_;
  bool selected_ = false;
};

}  // namespace orrery::detail
