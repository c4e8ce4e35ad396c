// Calls a function that a sentence holds: a predicate, or one that makes a command or finds
// entities. Its parameters say what it reads.
#pragma once

#include <tuple>

#include <orrery/rules/detail/sentences.hpp>

namespace orrery::language {

/// A parameter of a sentence's function: whom the rule is about, whoever the function's subject is.
struct Parties {
  Entity self;
  Entity other;
};

}  // namespace orrery::language

namespace orrery::detail::rules {

/// A component of the subject, or the moment.
template <class Parameter,
          class Bare = std::remove_cv_t<std::remove_pointer_t<std::remove_reference_t<Parameter>>>>
struct Argument {
  static constexpr bool optional = std::is_pointer_v<Parameter>;
  static_assert(is_storable<Bare>());
  static_assert(std::is_same_v<Parameter, Bare> || std::is_same_v<Parameter, const Bare&> ||
                    std::is_same_v<Parameter, const Bare*>,
                "A rule only reads components: take this one as const. To change it, use the step "
                "`edits`, put an effect that alters it, or give a command.");

  explicit Argument(Binder& binder) : is_moment(binder.moment.type == &type_of<Bare>()) {
    if (is_moment) {
      ++binder.moment_reads;
    } else {
      binder.reads(type_of<Bare>());
    }
  }
  const Bare* find(const Case& now, Entity entity) const {
    return is_moment ? &as<Bare>(now.moment) : now.value<Bare>(entity);
  }
  /// `find` for each place of a page. A moment is never sifted.
  static auto over(const Case& now, const RowSet& set) {
    const Column* column = set.table->readable<Bare>();
    const Bare* first = column == nullptr       ? now.value<Bare>(set.entities[0])
                        : std::is_empty_v<Bare> ? &tag_instance<Bare>
                                                : &column->read<Bare>(set.first);
    const std::size_t step = column != nullptr && !std::is_empty_v<Bare> ? 1 : 0;
    return [first, step](std::size_t place) { return first + place * step; };
  }
  static bool is_there(const Bare* found) { return optional || found != nullptr; }
  static decltype(auto) pass(const Bare* found) {
    if constexpr (optional) {
      return found;
    } else {
      return *found;
    }
  }
  static std::string name() { return type_of<Bare>().name; }

  bool is_moment;
};

/// One that is always there.
struct SureArgument {
  static bool is_there(const auto& /*found*/) { return true; }
  static auto& pass(auto& found) { return found; }
  static std::string name() { return ""; }
};

template <class Parameter, class Bare>
  requires std::is_same_v<Bare, Entity> || std::is_same_v<Bare, Time> ||
           std::is_same_v<Bare, language::Parties>
struct Argument<Parameter, Bare> : SureArgument {
  explicit Argument(Binder& /*binder*/) {}
  static Bare find([[maybe_unused]] const Case& now, [[maybe_unused]] Entity entity) {
    if constexpr (std::is_same_v<Bare, Entity>) {
      return entity;
    } else if constexpr (std::is_same_v<Bare, Time>) {
      return now.time;
    } else {
      return {now.self, now.other};
    }
  }
  static auto over([[maybe_unused]] const Case& now, [[maybe_unused]] const RowSet& set) {
    if constexpr (std::is_same_v<Bare, Time>) {
      return [time = now.time](std::size_t /*place*/) { return time; };
    } else {
      return [entities = set.entities](std::size_t place) { return Bare{entities[place]}; };
    }
  }
};

template <class Parameter, class Bare>
  requires requires { typename Bare::Source; }
struct Argument<Parameter, Bare> : SureArgument {
  explicit Argument(Binder& binder) : Argument(binder, binder.access.claims().size()) {}
  Argument(Binder& binder, std::size_t first_claim) : source(binder.access) {
    binder.forbid_writes(first_claim);
  }
  Bare find(const Case& now, Entity /*entity*/) const { return source.make(now.reading); }
  auto over(const Case& now, const RowSet& /*set*/) const {
    return [made = source.make(now.reading)](std::size_t /*place*/) { return made; };
  }

  mutable typename Bare::Source source;
};

template <class Return, class... Parameters>
struct ReaderShape {
  using Result = Return;

  template <class Function>
  struct Bound {
    /// Empty if the entity lacks a component.
    std::optional<Return> operator()([[maybe_unused]] const Case& now,
                                     [[maybe_unused]] Entity entity) const {
      return std::apply([&](const auto&... each) { return call(each.find(now, entity)...); },
                        arguments);
    }
    void sift([[maybe_unused]] const Case& now, RowSet& set) const {
      const auto with = [&](const auto... pages) {
        set.keep([&]([[maybe_unused]] std::size_t place) {
          return call(pages(place)...).value_or(false);
        });
      };
      std::apply([&](const auto&... each) { with(each.over(now, set)...); }, arguments);
    }
    std::optional<Return> call(auto&&... found) const {
      if (!(Argument<Parameters>::is_there(found) && ...)) return std::nullopt;
      return function(Argument<Parameters>::pass(found)...);
    }

    Function function;
    std::tuple<Argument<Parameters>...> arguments;
  };

  template <class Function>
  static Bound<Function> bind(Function function, [[maybe_unused]] Binder& binder) {
    return {std::move(function),
            std::tuple<Argument<Parameters>...>{Argument<Parameters>(binder)...}};
  }
  static std::vector<std::string> names() { return {Argument<Parameters>::name()...}; }
};

template <class Return, class... Parameters>
ReaderShape<Return, Parameters...> reader_of(Return (*)(Parameters...));
template <class Return, class Lambda, class... Parameters>
ReaderShape<Return, Parameters...> reader_of(Return (Lambda::*)(Parameters...) const);
template <class Lambda>
auto reader_of(const Lambda&) -> decltype(reader_of(&Lambda::operator()));

template <class Function>
concept IsReader = requires(Function function) { reader_of(function); };

template <class Function>
auto checked_reader_of() {
  static_assert(IsReader<Function>,
                "A sentence takes a function, or a lambda with typed parameters (no auto) that is "
                "not mutable.");
  return decltype(reader_of(std::declval<const Function&>()))();
}
template <class Function>
using ReaderOf = decltype(checked_reader_of<Function>());

template <class Function, class Shape = ReaderOf<Function>>
struct EditedBy {
  static_assert(sizeof(Shape*) == 0,
                "`edits` takes a function of one component or resource: [](Health& health) {...}.");
};
template <class Function, class T>
  requires(!std::is_const_v<T>)
struct EditedBy<Function, ReaderShape<void, T&>> {
  using Type = T;
};

/// `Health, Armour fit the test at rules.cpp:12`, or the label.
std::string test_text(const SourceName& label, const std::vector<std::string>& reads);

}  // namespace orrery::detail::rules
