// Kinds: named recipes for entities. Each lists components that are constant or come from a row,
// the plain struct that says how one entity differs from the others of its kind.
// To spawn one see spawns.hpp, spawn_command.hpp and level_files/level_files.hpp.
#pragma once

#include <orrery/game/detail/kind_parts.hpp>
#include <orrery/game/kind_needs.hpp>

namespace orrery {

/// What `Kinds::add` gives, to say more about every entity of that kind.
class KindBuilder {
 public:
  KindBuilder(detail::KindTable& table, detail::Recipe& recipe)
      : table_(&table), recipe_(&recipe) {}

  template <class... More>
  KindBuilder plays(const SourceName& role, const More&... more) const {
    return add(Noun::role, role, {more...});
  }
  template <class... More>
  KindBuilder bears(const SourceName& effect, const More&... more) const {
    return add(Noun::effect, effect, {more...});
  }
  template <class... More>
  KindBuilder in(const SourceName& group, const More&... more) const {
    return add(Noun::group, group, {more...});
  }
  KindBuilder follows(const SourceName& plan) const { return add(Noun::plan, plan, {}); }
  KindBuilder side(const SourceName& name) const { return add(Noun::side, name, {}); }
  KindBuilder owned_by(const SourceName& player) const { return add(Noun::player, player, {}); }
  /// What a level or a Spawn may not leave out: "at", or fields of the row.
  template <class... More>
  KindBuilder needs(const SourceName& field, const More&... more) const {
    return need(field, {more...});
  }

 private:
  KindBuilder add(Noun noun, const SourceName& first,
                  std::initializer_list<std::string> more) const;
  KindBuilder need(const SourceName& first, std::initializer_list<std::string> more) const;

  detail::KindTable* table_;
  detail::Recipe* recipe_;
};

/// What the functions of a stage's `kinds` section take.
class Kinds : public KindNeeds {
 public:
  explicit Kinds(detail::KindTable& table) : KindNeeds(table, true) {}
  Kinds(const Kinds&) = delete;
  Kinds& operator=(const Kinds&) = delete;

  /// Each part is a component, a pointer to a field of the Row that is one, or a function of a
  /// `const Row&` that gives one. Any of those may also give a std::optional or a std::tuple of
  /// components, and a function may give a Result to refuse the row. A function must depend on the
  /// row alone.
  template <class Row = detail::NoRow, class... Parts>
  KindBuilder add(const SourceName& name, Parts... parts) {
    static_assert(std::is_class_v<Row> && std::is_aggregate_v<Row>,
                  "A row is a plain struct: public fields and no constructor.");
    detail::KindParts all;
    (detail::add_part<Row>(all, std::move(parts)), ...);
    return define(name, type_of<Row>(), std::move(all));
  }

 private:
  KindBuilder define(const SourceName& name, const Type& row, detail::KindParts parts);
};

}  // namespace orrery
