// What `Rules::effect` takes. With none of these, an effect is a mark that lasts until it is taken.
#pragma once

#include <orrery/rules/language/interval.hpp>

namespace orrery::language {

struct [[nodiscard]] EffectTrait {
  detail::rules::EffectText text;
};

inline EffectTrait lasts(Interval time) { return {{.lasts = time.span()}}; }
/// Each putting counts, and runs out by itself. Otherwise a putting refreshes the one that runs.
inline EffectTrait stacks() { return {{.stacks = true}}; }
/// Put when this one runs out, with its strength. Not when it is taken.
inline EffectTrait followed_by(SourceName successor) {
  return {{.successor = std::move(successor)}};
}

}  // namespace orrery::language

namespace orrery::detail::rules {

template <class Knob, class... More>
Alteration alteration(auto function, Tag<std::function<void(Knob&, More...)>> /*shape*/) {
  static_assert(!std::is_const_v<Knob>, "An alteration changes its knob: take it without const.");
  static_assert(is_storable<Knob>() && !std::is_empty_v<Knob> && !is_relation<Knob> &&
                    !std::is_same_v<Knob, Effects> && !std::is_same_v<Knob, Time>,
                "This cannot be a knob. Alter a component or a resource that has fields and that "
                "its plugin only reads.");
  return {&type_of<Knob>(), &type_of<Effective<Knob>>(),
          [function](std::byte* knob, [[maybe_unused]] const RunningEffect& running) {
            if constexpr (sizeof...(More) == 0) {
              function(as<Knob>(knob));
            } else {
              function(as<Knob>(knob), running.strength);
            }
          }};
}

template <class Shape>
Alteration alteration(auto /*function*/, Tag<Shape> /*shape*/) {
  static_assert(sizeof(Shape) == 0, "An alteration is void(Knob&) or void(Knob&, float strength).");
  return {};
}

}  // namespace orrery::detail::rules

namespace orrery::language {

/// `alter([](Steering& steering) { steering.max_speed *= 2; })`. The function may also take the
/// strength, as a float. On the world or a plugin, it alters the resource of that type.
template <class Function>
EffectTrait alter(Function function) {
  return {{.alteration = detail::rules::alteration(
               function, detail::Tag<decltype(std::function(function))>())}};
}

}  // namespace orrery::language
