// Calls a function of one entity. Its parameters are, in any order and each optional: the Entity,
// the components of its system's query, and any system parameters.
#pragma once

#include <tuple>

#include <orrery/ecs/query.hpp>
#include <orrery/ecs/system.hpp>

namespace orrery::detail {

enum class Occasion { each, arrival, departure };

struct NoSource {
  explicit NoSource(Access& /*access*/) {}
  static NoSource make(const SystemRun& /*run*/) { return NoSource(); }

 private:
  NoSource() = default;
};

/// How one parameter gets its argument.
template <class Parameter, class Arguments, Occasion occasion>
struct Feed {
  using Target = std::remove_pointer_t<std::remove_reference_t<Parameter>>;
  using Bare = std::remove_const_t<Target>;
  static constexpr bool is_entity = std::is_same_v<Bare, Entity>;
  static constexpr std::size_t place = Arguments::template place_of<Bare>;
  static constexpr bool is_component = place < Arguments::count;
  static constexpr bool is_pointer = std::is_pointer_v<std::remove_reference_t<Parameter>>;
  static constexpr bool writes = (is_pointer || std::is_reference_v<Parameter>) &&
                                 !std::is_const_v<Target> && !std::is_empty_v<Bare>;
  using Source = typename SourceOf<std::conditional_t<is_entity || is_component, NoSource,
                                                      std::remove_cvref_t<Parameter>>>::Source;

  static Source source(Access& access) {
    if constexpr (is_component) {
      using Handed = std::tuple_element_t<place + 1, typename Arguments::Row>;
      static_assert(std::is_convertible_v<Handed, Parameter>,
                    "Take T& for the term T, const T& for const T, and a pointer for Optional<T>.");
      static_assert(occasion != Occasion::departure || !writes,
                    "A departure hook takes components as const: they may be gone by then.");
      if constexpr (writes) static_assert(may_be_handed_out<Bare>());
      if (occasion != Occasion::each) access.claim(Realm::component, type_of<Bare>(), writes);
      if constexpr (occasion == Occasion::departure) {
        access.claim(Realm::resource, type_of<LastValues<Bare>>(), true);
      }
    }
    return Source(access);
  }

  template <class Made, class Row>
  static decltype(auto) from_row(Made& made, const Row& row) {
    if constexpr (is_entity) {
      return std::get<0>(row);
    } else if constexpr (is_component) {
      return std::get<place + 1>(row);
    } else {
      return made;
    }
  }

  template <class Made>
  static decltype(auto) from_subject(Made& made, const SystemRun& run, const Subjects& subjects,
                                     std::size_t nth) {
    if constexpr (is_entity) {
      return subjects.entities[nth];
    } else if constexpr (is_component) {
      const Type& type = type_of<Bare>();
      auto* value = reinterpret_cast<Bare*>(subjects.stand_in(type, nth));
      if (value == nullptr) {
        value = run.storage.reach<Bare>(subjects.entities[nth],
                                        run.access.writes(Realm::component, type));
      }
      if constexpr (is_pointer) {
        return value;
      } else {
        // Only a departure can lack it: one left pending in a save by a build that did not ask.
        static Bare absent{};
        return value != nullptr ? *value : absent;
      }
    } else {
      return made;
    }
  }
};

template <class Shape, Occasion occasion, class... Terms>
struct EntityFunction;

template <class Return, class... Parameters, Occasion occasion, class... Terms>
struct EntityFunction<SystemShape<Return, Parameters...>, occasion, Terms...> {
  using Shape = SystemShape<Return, Parameters...>;
  using Arguments = typename PatternOf<Terms...>::Arguments;
  template <class Parameter>
  using FeedOf = Feed<Parameter, Arguments, occasion>;
  using Sources = std::tuple<typename FeedOf<Parameters>::Source...>;

  /// Makes the system parameters once, and calls `use(made...)`.
  template <class Use>
  static Result<> with_parameters(Sources& sources, [[maybe_unused]] const SystemRun& run,
                                  const Use& use) {
    return std::apply([&](auto&... source) { return use(source.make(run)...); }, sources);
  }

  template <class Function>
  static RunSystem bind_each(Function function, Access& access) {
    typename Query<Terms...>::Source rows(access);
    return [function, rows, sources = Sources{FeedOf<Parameters>::source(access)...}](
               const SystemRun& run) mutable {
      return with_parameters(sources, run, [&](auto&&... made) {
        Result<> outcome;
        const auto visit = [&]([[maybe_unused]] const typename Arguments::Row& row) {
          if constexpr (std::is_void_v<Return>) {
            function(FeedOf<Parameters>::from_row(made, row)...);
          } else if (outcome) {
            outcome = function(FeedOf<Parameters>::from_row(made, row)...);
          }
        };
        rows.make(run).each(
            Arguments::template as_rows<(FeedOf<Parameters>::is_entity || ...)>(visit));
        return outcome;
      });
    };
  }

  template <class Function>
  static RunHook bind_hook(Function function, [[maybe_unused]] Access& access) {
    return [function, sources = Sources{FeedOf<Parameters>::source(access)...}](
               const SystemRun& run, const Subjects& subjects) mutable {
      return with_parameters(sources, run, [&](auto&&... made) -> Result<> {
        for (std::size_t nth = 0; nth < subjects.entities.size(); ++nth) {
          ORRERY_TRY(
              Shape::call(function, FeedOf<Parameters>::from_subject(made, run, subjects, nth)...));
        }
        return {};
      });
    };
  }
};

}  // namespace orrery::detail

template <>
struct orrery::SourceOf<orrery::detail::NoSource> {
  using Source = detail::NoSource;
};
