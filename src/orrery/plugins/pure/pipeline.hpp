// A step made of small steps: `constexpr auto step = pipeline(steer, fall, collect);`
#pragma once

#include <type_traits>
#include <utility>

#include <orrery/plugins/pure/given.hpp>

namespace orrery::pure {

namespace detail {

template <class Part, class Model>
Model after_part(const Part& part, Model model, const Input& input, float dt) {
  const auto call = [&]<class... Rest>(const Rest&... rest) {
    static_assert(std::is_same_v<std::invoke_result_t<const Part&, Model, Rest...>, Model>,
                  "Each part of a pipeline returns the Model.");
    return part(std::move(model), rest...);
  };
  if constexpr (std::is_invocable_v<const Part&, Model, Input, float>) {
    return call(input, dt);
  } else if constexpr (std::is_invocable_v<const Part&, Model, Input>) {
    return call(input);
  } else if constexpr (std::is_invocable_v<const Part&, Model, float>) {
    return call(dt);
  } else {
    static_assert(std::is_invocable_v<const Part&, Model>,
                  "Each part of a pipeline takes the Model by value, and after it a const Input&, "
                  "a float dt, both in that order, or neither.");
    return call();
  }
}

}  // namespace detail

/// Each part takes the model by value and returns it, so it is moved along and never copied. After
/// the model a part may take the `const Input&`, the `float dt`, or both. A pipeline is a part too.
template <class... Parts>
constexpr auto pipeline(Parts... parts) {
  return [parts...]<class Model>(Model model, const Input& input, float dt) -> Model {
    ((model = detail::after_part(parts, std::move(model), input, dt)), ...);
    return model;
  };
}

}  // namespace orrery::pure
