// Turns the arguments of `Kinds::add` into values and functions that have no C++ types.
#pragma once

#include <functional>
#include <tuple>

#include <orrery/core/reflect.hpp>
#include <orrery/core/result.hpp>
#include <orrery/core/value.hpp>

namespace orrery::detail {

class Draft;
struct Recipe;

struct NoRow {};

struct KindParts {
  using Maker = std::function<Result<>(const std::byte* row, Draft& draft)>;

  std::vector<Value> constants;
  std::vector<Maker> makers;
  std::vector<const Type*> made;  ///< all that the makers may give
};

/// Gives the draft that component, as a live value for the caller to assign to.
std::byte* room_in(Draft& draft, const Type& type);

/// How a part's value comes apart into components.
template <class T>
struct Yield {
  static_assert(is_storable<T>());
  static void list(std::vector<const Type*>& types) { types.push_back(&type_of<T>()); }
  template <class Take>
  static Result<> each(T value, const Take& take) {
    take(std::move(value));
    return {};
  }
};

template <class T>
struct Yield<std::optional<T>> : Yield<T> {
  template <class Take>
  static Result<> each(std::optional<T> value, const Take& take) {
    return value ? Yield<T>::each(std::move(*value), take) : Result<>();
  }
};

template <class T>
struct Yield<Result<T>> : Yield<T> {
  template <class Take>
  static Result<> each(Result<T> value, const Take& take) {
    return value ? Yield<T>::each(std::move(*value), take) : value.error();
  }
};

template <>
struct Yield<Result<>> {
  static void list(std::vector<const Type*>& /*types*/) {}
  template <class Take>
  static Result<> each(Result<> value, const Take& /*take*/) {
    return value;
  }
};

template <class... T>
struct Yield<std::tuple<T...>> {
  static void list(std::vector<const Type*>& types) { (Yield<T>::list(types), ...); }
  template <class Take>
  static Result<> each(std::tuple<T...> values, const Take& take) {
    Result<> outcome;
    std::apply(
        [&](T&... value) { (void)((outcome = Yield<T>::each(std::move(value), take)) && ...); },
        values);
    return outcome;
  }
};

template <class Row, class Part>
void add_part(KindParts& parts, Part part) {
  if constexpr (std::is_invocable_v<const Part&, const Row&>) {
    using Made = Yield<std::remove_cvref_t<std::invoke_result_t<const Part&, const Row&>>>;
    Made::list(parts.made);
    parts.makers.emplace_back([make = std::move(part)](const std::byte* row, Draft& draft) {
      return Made::each(std::invoke(make, as<Row>(row)), [&]<class T>(T value) {
        as<T>(room_in(draft, type_of<T>())) = std::move(value);
      });
    });
  } else {
    static_assert(std::is_class_v<Part> ? !requires { &Part::operator(); } : std::is_enum_v<Part>,
                  "This part does not fit the kind's row. Write kinds.add<Row>(...), and give "
                  "components, fields such as &Row::health, or functions of a const Row&.");
    Yield<Part>::each(std::move(part), [&](const auto& value) {
      parts.constants.emplace_back(ValueView::of(value));
    }).value();
  }
}

}  // namespace orrery::detail
