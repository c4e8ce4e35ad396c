// What things are made of, as far as weight, breaking and burning go. The figures are round ones
// that play well, not a handbook's.
#pragma once

#include <map>
#include <string>

#include <orrery/core/result.hpp>
#include <orrery/core/type_of.hpp>

namespace orrery {

struct Substance {
  /// Its message names the field.
  [[nodiscard]] Result<> check() const;
  [[nodiscard]] constexpr bool burns() const { return ignition > 0 && fuel > 0; }
  friend constexpr bool operator==(const Substance&, const Substance&) = default;

  float density = 1000;  ///< kilograms a cubic metre
  float friction = 0.5F;
  float toughness = 10'000;  ///< joules that it takes to cut through a square metre
  float ignition = 0;        ///< degrees Celsius; 0 for what never burns
  float fuel = 0;            ///< megajoules a kilogram
  float soot = 0;            ///< from 0 to 1: how dark its smoke is
  float bounce = 0.1F;       ///< a body's restitution
  bool dents = false;        ///< it gives way before it breaks
};

namespace substances {
inline constexpr Substance wood{600, 0.5F, 20'000, 300, 16, 0.4F};
inline constexpr Substance foliage{300, 0.6F, 500, 250, 12, 0.25F};
inline constexpr Substance grass{200, 0.4F, 300, 230, 14, 0.2F};
inline constexpr Substance moss{150, 0.8F, 100, 280, 10, 0.15F};
inline constexpr Substance plastic{950, 0.35F, 12'000, 350, 35, 0.75F, 0.2F, true};
inline constexpr Substance vinyl{1200, 0.6F, 30'000, 390, 18, 0.85F, 0.35F, true};
inline constexpr Substance rubber{1100, 0.9F, 150'000, 370, 32, 1, 0.6F, true};
inline constexpr Substance glass{2500, 0.3F, 150};
inline constexpr Substance stone{2400, 0.7F, 40'000};
inline constexpr Substance steel{7800, 0.4F, 400'000, 0, 0, 0, 0.15F, true};
}  // namespace substances

/// The table in which files look up a substance. A game may change its copy, and add to it.
struct Substances {
  /// Fails with the nearest name.
  [[nodiscard]] Result<Substance> find(const std::string& name) const;
  static std::map<std::string, Substance> standard();

  std::map<std::string, Substance> named = standard();
};

extern template const Type& type_of<Substance>();

}  // namespace orrery
