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
template <class Parameter, class Bare = std::remove_cv_t<
                               std::remove_pointer_t<std::remove_reference_t<Parameter>>>>
struct Argument {
  static constexpr bool optional = std::is_pointer_v<Parameter>;
  static_assert(is_storable<Bare>());
  static_assert(std::is_same_v<Parameter, Bare> || std::is_same_v<Parameter, const Bare&> ||
                    std::is_same_v<Parameter, const Bare*>,
                "A rule only reads components: take this one as const. To change it, put an effect "
                "that alters it, or give a command.");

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
};

template <class Parameter, class Bare>
  requires requires { typename Bare::Source; }
struct Argument<Parameter, Bare> : SureArgument {
  explicit Argument(Binder& binder) : Argument(binder, binder.access.claims().size()) {}
  Argument(Binder& binder, std::size_t first_claim) : source(binder.access) {
    binder.forbid_writes(first_claim);
  }
  Bare find(const Case& now, Entity /*entity*/) const { return source.make(now.run); }

  mutable typename Bare::Source source;
};

template <class Return, class... Parameters>
struct ReaderShape {
  using Result = Return;

  /// Gives a function of a Case and an entity, which is empty if the entity lacks a component.
  template <class Function>
  static auto bind(const Function& function, [[maybe_unused]] Binder& binder) {
    return [function, arguments = std::tuple<Argument<Parameters>...>{Argument<Parameters>(
                          binder)...}]([[maybe_unused]] const Case& now,
                                       [[maybe_unused]] Entity entity) {
      const auto call = [&](auto&&... found) -> std::optional<Return> {
        if (!(Argument<Parameters>::is_there(found) && ...)) return std::nullopt;
        return function(Argument<Parameters>::pass(found)...);
      };
      return std::apply([&](const auto&... each) { return call(each.find(now, entity)...); },
                        arguments);
    };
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

/// `Health, Armour fit the test at rules.cpp:12`, or the label.
std::string test_text(const Word& label, const std::vector<std::string>& reads);

}  // namespace orrery::detail::rules
