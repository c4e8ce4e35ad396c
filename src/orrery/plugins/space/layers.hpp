// Layers: which boxes take notice of which. A game names its own with an enum:
//
//     enum class Layer { hero, enemy, shot };
//     Box{.size = {1, 2}, .layers = layers(Layer::hero)}
//     Collider{.hits = ~layers(Layer::hero, Layer::shot)}
#pragma once

#include <cstdint>
#include <type_traits>

#include <orrery/core/result.hpp>
#include <orrery/core/type_of.hpp>

namespace orrery {

/// A set of layers.
struct Layers {
  std::uint32_t bits = 0;

  static const Layers none;
  static const Layers all;
  static const Layers standard;  ///< where a box is unless it says otherwise
  static const Layers tiles;     ///< where solid tiles are

  /// How many a game may name.
  static constexpr int most = 30;

  /// Whether any layer is in both.
  [[nodiscard]] constexpr bool meets(Layers other) const { return (bits & other.bits) != 0; }
  friend constexpr Layers operator|(Layers a, Layers b) { return {a.bits | b.bits}; }
  friend constexpr Layers operator&(Layers a, Layers b) { return {a.bits & b.bits}; }
  friend constexpr Layers operator~(Layers a) { return {~a.bits}; }
  friend constexpr bool operator==(Layers, Layers) = default;
};
inline constexpr Layers Layers::none{0};
inline constexpr Layers Layers::all{0xffffffff};
inline constexpr Layers Layers::standard{1U << Layers::most};
inline constexpr Layers Layers::tiles{2U << Layers::most};

/// The set of those enumerators, whose values run from 0 to 29. Saves hold the values, so add new
/// layers at the end of the enum.
template <class Enum, std::same_as<Enum>... More>
  requires std::is_enum_v<Enum>
constexpr Layers layers(Enum first, More... more) {
  const auto value = static_cast<std::int64_t>(first);
  if (value < 0 || value >= Layers::most) {
    stop("a layer has the value {}. Number the enumerators from 0 to {}.", value, Layers::most - 1);
  }
  return (Layers{1U << value} | ... | layers(more));
}

extern template const Type& type_of<Layers>();

}  // namespace orrery
