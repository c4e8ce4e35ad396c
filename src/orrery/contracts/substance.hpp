// What things are made of, as far as weight, breaking and burning go.
#pragma once

namespace orrery {

struct Substance {
  float density = 1000;  ///< kilograms a cubic metre
  float friction = 0.5F;
  float toughness = 10'000;  ///< joules that it takes to cut through a square metre
  float ignition = 0;        ///< degrees Celsius; 0 for what never burns
  float fuel = 0;            ///< megajoules a kilogram
  float soot = 0;            ///< from 0 to 1: how dark its smoke is

  friend constexpr bool operator==(const Substance&, const Substance&) = default;
};

namespace substances {
inline constexpr Substance wood{600, 0.5F, 20'000, 300, 16, 0.4F};
inline constexpr Substance foliage{300, 0.6F, 500, 250, 12, 0.25F};
inline constexpr Substance grass{200, 0.4F, 300, 230, 14, 0.2F};
inline constexpr Substance moss{150, 0.8F, 100, 280, 10, 0.15F};
}  // namespace substances

}  // namespace orrery
