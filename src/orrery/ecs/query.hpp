// Queries: live collections of the entities that have certain components.
#pragma once

#include <optional>

#include <orrery/ecs/detail/row_iterator.hpp>
#include <orrery/ecs/detail/term_traits.hpp>
#include <orrery/ecs/entity_ref.hpp>

namespace orrery {

/// The entities that match the terms: `T` to write, `const T` to read, `With<T>`, `Without<T>`,
/// `Optional<T>`, `Changed<T>` and `NothingElse`. As a system's parameter it lasts for that call.
/// From `world.query<...>()` it lasts as long as the World, and always holds those that match now.
///
/// The order is by table, in order of the components' names, and then by row. Looping over `T`
/// counts as writing it, which unshares its pages from snapshots: ask for `const T` where you can.
template <class... Terms>
class Query {
  using Pattern = detail::PatternOf<Terms...>;
  using Arguments = typename Pattern::Arguments;
  static_assert(sizeof...(Terms) <= detail::most_terms, "A query has at most 32 terms.");
  static_assert(detail::all_distinct<typename detail::TermTraits<Terms>::Key...>,
                "A query names each component once.");
  static_assert(((detail::TermTraits<Terms>::use != detail::Use::write ||
                  !detail::is_relation<typename detail::TermTraits<Terms>::Component>) &&
                 ...),
                "Parent, Named and Groups cannot be written in place. Ask for them as const.");
  template <class T>
  static constexpr bool allows =
      ((std::is_same_v<T, typename detail::TermTraits<Terms>::Component> &&
        detail::TermTraits<Terms>::may_be_present) ||
       ...);

 public:
  /// A tuple of the Entity and what `each` hands over.
  using Row = typename Arguments::Row;
  using Iterator = detail::RowIterator<Arguments, sizeof...(Terms)>;

  explicit Query(detail::Search search) : search_(search) {}

  /// Calls `function([Entity,] components...)` for each entity, in order.
  template <class Function>
  void each(Function&& function) const {
    search_.visit([&](const Batch& batch, std::byte* const* values) {
      Arguments::for_rows(batch, values, function);
    });
  }

  /// Calls `function([const Batch&,] std::span<component>...)` for each batch, in order.
  template <class Function>
  void each_batch(Function&& function) const {
    search_.visit([&](const Batch& batch, std::byte* const* values) {
      Arguments::for_batch(batch, values, function);
    });
  }

  /// `each` on several threads. The function writes only the components that it is handed. It may
  /// emit events and defer changes other than spawns, which keep the order of the rows.
  template <class Function>
  void parallel_each(const Function& function) const {
    search_.visit_in_parallel([&](const Batch& batch, std::byte* const* values) {
      Arguments::for_rows(batch, values, function);
    });
  }

  /// `each_batch` on several threads, under the same rules.
  template <class Function>
  void parallel_each_batch(const Function& function) const {
    search_.visit_in_parallel([&](const Batch& batch, std::byte* const* values) {
      Arguments::for_batch(batch, values, function);
    });
  }

  /// `parallel_each` with a sum: `function(Sum&, [Entity,] components...)` adds to a copy of `zero`
  /// for each batch, and `join(Sum, Sum)` joins those in order, whatever the number of threads.
  template <class Sum, class Function, class Join>
  Sum parallel_reduce(Sum zero, const Function& function, const Join& join) const {
    struct Part {
      Sum sum;
    };
    std::vector<Part> parts(batch_count(), Part{zero});
    search_.visit_in_parallel([&](const Batch& batch, std::byte* const* values) {
      Sum sum = zero;
      Arguments::for_rows(batch, values, function, sum);
      parts[batch.index].sum = std::move(sum);
    });
    for (Part& part : parts) zero = join(std::move(zero), std::move(part.sum));
    return zero;
  }

  /// A forward range of Rows: `for (auto [entity, position] : query)`. An iterator counts as an
  /// open loop until it reaches the end or is destroyed, so do not keep one.
  [[nodiscard]] Iterator begin() const { return Iterator(search_); }
  [[nodiscard]] Iterator end() const { return {}; }

  /// Empty unless the entity matches.
  [[nodiscard]] std::optional<Row> get(Entity entity) const {
    std::array<std::byte*, sizeof...(Terms)> values{};
    if (!search_.fetch(entity, values.data())) return std::nullopt;
    return Arguments::row(entity, values.data(), 0);
  }
  /// A pointer to one component, as const as its term. Null unless the entity matches and has it.
  template <class T>
  [[nodiscard]] auto* get(Entity entity) const {
    constexpr std::size_t place = Arguments::template place_of<std::remove_const_t<T>>;
    static_assert(place < Arguments::count, "The query does not hand over this component.");
    const std::optional<Row> row = get(entity);
    if constexpr (std::is_pointer_v<std::tuple_element_t<place + 1, Row>>) {
      return row ? std::get<place + 1>(*row) : nullptr;
    } else {
      return row ? &std::get<place + 1>(*row) : nullptr;
    }
  }

  // These four wait as other changes do: in a system until the end of the phase, and in a loop
  // until it ends. False is a miss, which changes nothing.

  /// An entity with exactly the components that the query requires. Those not given have their
  /// defaults. A system needs a Spawner parameter for this.
  template <class... Given>
  Entity spawn(Given... given) const {
    return spawn_with(detail::RequiredBy<Terms...>(), std::tuple<Given...>(std::move(given)...));
  }

  /// Overwrites some of the query's components, or adds them. It misses only a dead entity.
  template <class... Components>
  bool set(Entity entity, Components... components) const {
    static_assert((allows<Components> && ...), "This is not one of the query's components.");
    if (!search_.will_exist(entity)) return false;
    EntityRef(search_.editor(), entity).set(std::move(components)...);
    return true;
  }

  /// Takes those components from an entity that matches; with none named, all that are required.
  template <class... Components>
  bool remove(Entity entity) const {
    static_assert((allows<Components> && ...), "This is not one of the query's components.");
    if (!contains(entity)) return false;
    [&]<class... Lost>(detail::Bundle<Lost...>) {
      EntityRef(search_.editor(), entity).remove<Lost...>();
    }(std::conditional_t<sizeof...(Components) == 0, detail::RequiredBy<Terms...>,
                         detail::Bundle<Components...>>());
    return true;
  }

  /// Only an entity that matches.
  bool despawn(Entity entity) const {
    if (!contains(entity)) return false;
    EntityRef(search_.editor(), entity).despawn();
    return true;
  }

  [[nodiscard]] std::size_t count() const { return search_.count(); }
  [[nodiscard]] bool empty() const { return count() == 0; }
  [[nodiscard]] std::size_t batch_count() const { return search_.batch_count(); }
  [[nodiscard]] bool contains(Entity entity) const { return search_.contains(entity); }
  [[nodiscard]] Revision revision() const { return search_.revision(); }

  struct Source {
    explicit Source(Access& access) {
      for (const detail::Term& term : Pattern::terms) {
        if (term.use == detail::Use::none) continue;
        access.claim(detail::Realm::component, term.type(), term.use == detail::Use::write);
      }
      if constexpr (Pattern::filters) filter = detail::ChangeFilter::make(access, Pattern::pattern);
    }
    Query make(const SystemRun& run) const {
      return Query({run, Pattern::pattern, Pattern::filters ? &filter->select(run) : nullptr});
    }

    std::shared_ptr<detail::ChangeFilter> filter;
  };

 private:
  template <class... Required, class... Given>
  Entity spawn_with(detail::Bundle<Required...> /*required*/, std::tuple<Given...> given) const {
    static_assert(detail::all_distinct<Given...>, "An entity has each component once.");
    static_assert((!detail::all_distinct<Given, Required...> && ...),
                  "A query spawns only the components that it requires.");
    [[maybe_unused]] const auto value = [&]<class T>(detail::Tag<T>) {
      if constexpr ((std::is_same_v<T, Given> || ...)) {
        return std::move(std::get<T>(given));
      } else {
        return T{};
      }
    };
    return search_.spawning_editor().spawn(search_.storage(), value(detail::Tag<Required>())...);
  }

  detail::Search search_;
};

/// The entities that have these components and no others.
template <class... Terms>
using ExactQuery = Query<Terms..., NothingElse>;

}  // namespace orrery

template <class... Terms>
inline constexpr bool std::ranges::enable_borrowed_range<orrery::Query<Terms...>> = true;
