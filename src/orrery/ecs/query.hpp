// Queries: loops over the entities that have certain components.
#pragma once

#include <orrery/ecs/detail/search.hpp>
#include <orrery/ecs/detail/term_traits.hpp>

namespace orrery {

/// The entities that match the terms: `T` to write, `const T` to read, `With<T>`, `Without<T>` and
/// `Optional<T>`. It is a system's parameter, or comes from `world.query<...>()`, and stays valid
/// as long as the World.
///
/// The order is by table, in order of the components' names, and then by row. Looping over `T`
/// counts as writing it, which unshares its pages from snapshots: ask for `const T` where you can.
template <class... Terms>
class Query {
  using Pattern = detail::PatternOf<Terms...>;
  using Arguments = typename Pattern::Arguments;
  static_assert(sizeof...(Terms) <= detail::most_terms, "A query has at most 32 terms.");
  static_assert(detail::all_distinct<typename detail::TermTraits<Terms>::Component...>,
                "A query names each component once.");

 public:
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
    }
    Query make(const SystemRun& run) const { return Query({run, Pattern::pattern}); }
  };

 private:
  detail::Search search_;
};

}  // namespace orrery
