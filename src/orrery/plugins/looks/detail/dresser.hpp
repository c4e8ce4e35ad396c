// A per-frame function of Looks, with its types erased. Its parameters say what it reads.
#pragma once

#include <functional>

#include <orrery/game/painting.hpp>
#include <orrery/plugins/looks/appearance.hpp>
#include <orrery/rules/effects.hpp>

namespace orrery::detail {

struct Dressing {
  Painting& painting;
  Entity entity;
  Appearance& appearance;
  const RunningEffect* effect;
};

struct Dresser {
  Name effect;  ///< empty if it needs none
  /// Whether an entity has the components that it needs, and so do all of that entity's table.
  bool (*fits)(const World& world, Entity entity) = nullptr;
  std::function<void(const Dressing&)> dress;
};

template <class Parameter, bool under_effect>
struct DressingArgument {
  using Bare = std::remove_cv_t<std::remove_pointer_t<std::remove_reference_t<Parameter>>>;
  static constexpr bool is_component =
      !std::is_same_v<Bare, Painting> && !std::is_same_v<Bare, Appearance> &&
      !std::is_same_v<Bare, Entity> && !std::is_same_v<Bare, RunningEffect>;
  static_assert(!is_component || std::is_same_v<Parameter, Bare> ||
                    std::is_same_v<Parameter, const Bare&> ||
                    std::is_same_v<Parameter, const Bare*>,
                "Drawing only reads: take this component as const.");
  static_assert(!std::is_same_v<Parameter, Appearance>,
                "Take Appearance&. Changes to a copy would be lost.");
  static_assert(under_effect || !std::is_same_v<Bare, RunningEffect>,
                "Only a function that is given to Looks::under has a RunningEffect.");

  static bool fits([[maybe_unused]] const World& world, [[maybe_unused]] Entity entity) {
    if constexpr (is_component && !std::is_pointer_v<Parameter>) return world.has<Bare>(entity);
    return true;
  }
  static Parameter from(const Dressing& now) {
    if constexpr (std::is_same_v<Bare, Painting>) {
      return now.painting;
    } else if constexpr (std::is_same_v<Bare, Appearance>) {
      return now.appearance;
    } else if constexpr (std::is_same_v<Bare, Entity>) {
      return now.entity;
    } else if constexpr (std::is_same_v<Bare, RunningEffect>) {
      return *now.effect;
    } else if constexpr (std::is_pointer_v<Parameter>) {
      return now.painting.current.get<Bare>(now.entity);
    } else {
      return *now.painting.current.get<Bare>(now.entity);
    }
  }
};

template <bool under_effect, class Function, class Return, class... Parameters>
Dresser dresser_of(Name effect, Function function,
                   std::function<Return(Parameters...)>* /*shape*/) {
  static_assert(std::is_void_v<Return>,
                "A function of Looks returns nothing. It takes Appearance&, and changes that.");
  return {effect,
          []([[maybe_unused]] const World& world, [[maybe_unused]] Entity entity) {
            return (DressingArgument<Parameters, under_effect>::fits(world, entity) && ...);
          },
          [function](const Dressing& now) mutable {
            function(DressingArgument<Parameters, under_effect>::from(now)...);
          }};
}

template <bool under_effect, class Function>
Dresser dresser_of(Name effect, Function function) {
  static_assert(
      requires { std::function(function); },
      "A function of Looks has typed parameters, with no auto.");
  using Shape = decltype(std::function(function));
  return dresser_of<under_effect>(effect, std::move(function), static_cast<Shape*>(nullptr));
}

}  // namespace orrery::detail
