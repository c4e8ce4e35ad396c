// Whatever can burn describes itself as Fuel: the Fire warms and eats its patches, water wets them,
// and its owner shows what is left.
#pragma once

#include <vector>

#include <orrery/contracts/axes.hpp>
#include <orrery/contracts/substance.hpp>
#include <orrery/core/type_of.hpp>

namespace orrery {

/// A part of a thing, which burns as one.
struct FuelPatch {
  /// Litres that it can hold: a film, and a little that soaks in.
  [[nodiscard]] constexpr float most_water() const { return 0.6F * area; }
  [[nodiscard]] constexpr bool is_spent() const { return burnt >= 1; }

  Vec3 at;                     ///< from the entity's Position, before its Rotation
  float radius = 0.1F;         ///< within which it lies
  float mass = 1;              ///< kilograms, before any has burnt
  float area = 0.1F;           ///< square metres that are open to the air
  std::uint32_t tag = 0;       ///< for its owner
  std::uint8_t substance = 0;  ///< among its Fuel's

  bool alight = false;
  float warmth = 0;  ///< degrees above the air
  float water = 0;   ///< litres
  float burnt = 0;   ///< the share of its mass
};

struct Fuel {
  /// A solid box about the Position, in patches of about `grain` metres, and at most 16 to a side.
  static Fuel box(Vec3 size, const Substance& substance, float grain = 0.25F);

  [[nodiscard]] bool is_alight() const;
  /// Litres, in all.
  [[nodiscard]] double water() const;
  /// The share of its whole mass.
  [[nodiscard]] float burnt() const;

  std::vector<Substance> substances;
  std::vector<FuelPatch> patches;
};

extern template const Type& type_of<Fuel>();
extern template const Type& type_of<FuelPatch>();

}  // namespace orrery
