// What each kind of term means at compile time: its Term, and what a loop is handed for it.
#pragma once

#include <array>
#include <span>
#include <tuple>
#include <type_traits>

#include <orrery/core/simd.hpp>
#include <orrery/ecs/detail/storage.hpp>
#include <orrery/ecs/detail/watch.hpp>
#include <orrery/ecs/terms.hpp>

namespace orrery::detail {

template <class... Types>
inline constexpr bool all_distinct = true;
template <class First, class... Rest>
inline constexpr bool all_distinct<First, Rest...> =
    (!std::is_same_v<First, Rest> && ...) && all_distinct<Rest...>;

/// A page's worth of a tag, which has no storage.
template <class T>
inline std::array<T, page_rows> tag_page;

template <class T, Presence presence, bool handed_over>
struct BasicTerm {
  using Component = std::remove_const_t<T>;
  using Pointer = T*;
  static_assert(is_storable<Component>());
  static constexpr bool is_argument = handed_over;
  static constexpr bool is_filter = false;
  /// What no two terms may share, and what the term makes an entity have.
  using Key = Component;
  using Required =
      std::conditional_t<presence == Presence::required, std::tuple<Component>, std::tuple<>>;
  static constexpr bool may_be_present = presence != Presence::forbidden;
  static constexpr Use use = !handed_over                               ? Use::none
                             : std::is_const_v<T> || std::is_empty_v<T> ? Use::read
                                                                        : Use::write;
  static constexpr bool is_plain_write = use == Use::write && std::is_trivially_copyable_v<T>;
  static constexpr Term term{type_of<Component>, presence, use};

  static T* values(std::byte* page) {
    if constexpr (std::is_empty_v<T>) return page != nullptr ? tag_page<Component>.data() : nullptr;
    return reinterpret_cast<T*>(page);
  }
  static std::span<T> span(std::byte* page, std::size_t size) {
    return {values(page), page != nullptr ? size : 0};
  }
};

template <class T>
struct TermTraits : BasicTerm<T, Presence::required, true> {
  static T& at(T* page, std::size_t row) { return page[row]; }
};
template <class T>
struct TermTraits<Optional<T>> : BasicTerm<T, Presence::optional, true> {
  static T* at(T* page, std::size_t row) { return page != nullptr ? page + row : nullptr; }
};
template <class T>
struct TermTraits<With<T>> : BasicTerm<T, Presence::required, false> {};
template <class T>
struct TermTraits<Without<T>> : BasicTerm<T, Presence::forbidden, false> {};
template <class T>
struct TermTraits<Changed<T>> : BasicTerm<T, Presence::required, false> {
  using Component = std::remove_const_t<T>;
  using Key = Changed<Component>;
  static_assert(!std::is_empty_v<T>, "A tag has no value to change. Use an arrival hook.");
  static constexpr bool is_filter = true;
  static constexpr Term term{type_of<Component>, Presence::required, Use::none,
                             &memory_in<Seen<Component>>};
};
/// As a term it is always met. It acts through Pattern::exact.
template <>
struct TermTraits<NothingElse> : BasicTerm<NothingElse, Presence::forbidden, false> {};

/// A term that the loop is handed, and its place among all the terms.
template <class T, std::size_t place>
struct Argument : TermTraits<T> {
  static constexpr std::size_t index = place;
};

template <class... Arguments>
struct ArgumentList {
  using Row = std::tuple<Entity, decltype(Arguments::at(nullptr, 0))...>;
  static constexpr std::size_t count = sizeof...(Arguments);
  /// `count` if it is none of them.
  template <class Component>
  static constexpr std::size_t place_of = [] {
    std::size_t place = 0;
    static_cast<void>(
        ((std::is_same_v<Component, typename Arguments::Component> || (++place, false)) || ...));
    return place;
  }();

  static Row row(Entity entity, [[maybe_unused]] std::byte* const* values,
                 [[maybe_unused]] std::size_t row) {
    return {entity, Arguments::at(Arguments::values(values[Arguments::index]), row)...};
  }

  /// Turns a function of a Row into one for `for_rows`.
  template <bool needs_entity, class Function>
  static auto as_rows(const Function& function) {
    if constexpr (needs_entity) {
      return [&](Entity entity, decltype(Arguments::at(nullptr, 0))... parts) {
        function(Row{entity, parts...});
      };
    } else {
      return
          [&](decltype(Arguments::at(nullptr, 0))... parts) { function(Row{Entity{}, parts...}); };
    }
  }

  template <class Function, class... Prefix>
  static constexpr bool takes_no_entity =
      std::is_invocable_v<Function&, Prefix&..., decltype(Arguments::at(nullptr, 0))...>;

  /// Calls `function(prefix..., [entity,] components...)` for each row.
  template <class Function, class... Prefix>
  static void for_rows(const Batch& batch, [[maybe_unused]] std::byte* const* values,
                       Function& function, Prefix&... prefix) {
#if defined(__x86_64__) && !defined(__AVX2__)
    // Only such a loop is likely to be vectorised, so no other is compiled twice.
    if constexpr (takes_no_entity<Function, Prefix...> && sizeof...(Prefix) == 0 &&
                  (Arguments::is_plain_write || ...)) {
      if (use_avx2)
        return wide_loop(batch.size(), function, Arguments::values(values[Arguments::index])...);
    }
#endif
    loop(batch.entities.data(), batch.size(), function,
         Arguments::values(values[Arguments::index])..., prefix...);
  }

  template <class Function, class... Prefix>
  static void loop([[maybe_unused]] const Entity* entities, std::size_t size, Function& function,
                   typename Arguments::Pointer... pages, Prefix&... prefix) {
    constexpr bool plain = takes_no_entity<Function, Prefix...>;
    for (std::size_t row = 0; row < size; ++row) {
      if constexpr (plain) {
        function(prefix..., Arguments::at(pages, row)...);
      } else if constexpr (std::is_invocable_v<Function&, Prefix&..., const Entity&,
                                               decltype(Arguments::at(pages, 0))...>) {
        function(prefix..., entities[row], Arguments::at(pages, row)...);
      } else {
        static_assert(plain,
                      "The loop's parameters must be the query's terms in order, after an optional "
                      "Entity: T& for T, const T& for const T, a pointer for Optional<T>, and "
                      "nothing for the other terms.");
      }
    }
  }

#if defined(__x86_64__)
  /// The game's own loop with vectors twice as wide. The operations and so the results are the
  /// same.
  template <class Function>
  [[gnu::target("avx2")]] static void wide_loop(std::size_t size, Function& function,
                                                typename Arguments::Pointer... pages) {
    for (std::size_t row = 0; row < size; ++row) function(Arguments::at(pages, row)...);
  }
#endif

  /// Calls `function([batch,] spans...)`.
  template <class Function>
  static void for_batch(const Batch& batch, [[maybe_unused]] std::byte* const* values,
                        Function& function) {
    const auto call = [&](auto... spans) {
      if constexpr (requires { function(spans...); }) {
        function(spans...);
      } else {
        function(batch, spans...);
      }
    };
    call(Arguments::span(values[Arguments::index], batch.size())...);
  }
};

template <class List, std::size_t place, class... Terms>
struct CollectArguments {
  using Result = List;
};
template <class... Found, std::size_t place, class First, class... Rest>
struct CollectArguments<ArgumentList<Found...>, place, First, Rest...>
    : CollectArguments<std::conditional_t<TermTraits<First>::is_argument,
                                          ArgumentList<Found..., Argument<First, place>>,
                                          ArgumentList<Found...>>,
                       place + 1, Rest...> {};

/// The types of a tuple, each once.
template <class Rest, class... Found>
struct Distinct {
  using Result = Bundle<Found...>;
};
template <class First, class... Rest, class... Found>
struct Distinct<std::tuple<First, Rest...>, Found...>
    : std::conditional_t<(std::is_same_v<First, Found> || ...),
                         Distinct<std::tuple<Rest...>, Found...>,
                         Distinct<std::tuple<Rest...>, Found..., First>> {};

/// A Bundle of the components that every match has.
template <class... Terms>
using RequiredBy = typename Distinct<decltype(std::tuple_cat(
    std::declval<typename TermTraits<Terms>::Required>()...))>::Result;

template <class... Terms>
struct PatternOf {
  static constexpr bool filters = (TermTraits<Terms>::is_filter || ...);
  using Arguments = typename CollectArguments<ArgumentList<>, 0, Terms...>::Result;
  static constexpr std::array<Term, sizeof...(Terms)> terms{TermTraits<Terms>::term...};
  static constexpr Pattern pattern{terms, slot_of<Bundle<PatternOf*>>,
                                   ((TermTraits<Terms>::use == Use::write) || ...),
                                   (std::is_same_v<Terms, NothingElse> || ...)};
};

}  // namespace orrery::detail
