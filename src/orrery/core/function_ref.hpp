// A reference to something callable, so that a compiled function can take a lambda without
// allocating. It owns nothing: use it for parameters only.
#pragma once

#include <memory>
#include <type_traits>
#include <utility>

namespace orrery {

template <class Signature>
class FunctionRef;

template <class Return, class... Arguments>
class FunctionRef<Return(Arguments...)> {
 public:
  template <class Callable>
    requires(!std::is_same_v<Callable, FunctionRef> && std::is_object_v<Callable> &&
             std::is_invocable_r_v<Return, const Callable&, Arguments...>)
  FunctionRef(const Callable& callable)
      : callable_{.object = std::addressof(callable)},
        call_([](Erased erased, Arguments... arguments) -> Return {
          return (*static_cast<const Callable*>(erased.object))(
              std::forward<Arguments>(arguments)...);
        }) {}

  FunctionRef(Return (&function)(Arguments...))
      : callable_{.function = &function},
        call_([](Erased erased, Arguments... arguments) -> Return {
          return erased.function(std::forward<Arguments>(arguments)...);
        }) {}

  Return operator()(Arguments... arguments) const {
    return call_(callable_, std::forward<Arguments>(arguments)...);
  }

 private:
  union Erased {
    const void* object;
    Return (*function)(Arguments...);
  };

  Erased callable_;
  Return (*call_)(Erased, Arguments...);
};

}  // namespace orrery
