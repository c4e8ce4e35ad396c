// Where a Spray's particles are at any time, in closed form. Nothing here is stepped or stored.
#pragma once

#include <optional>

#include <orrery/plugins/particles/particles.hpp>

namespace orrery {

struct Particle {
  Vec3 place;
  float age = 0;   ///< seconds
  float size = 0;  ///< its height
  float rotation = 0;
  Color color;
  Name image;
};

/// One Spray at one time. It refers to the Spray and the style.
class Flight {
 public:
  /// `seconds` is game time, as from `Painting::seconds`.
  Flight(const Spray& spray, const ParticleStyle& style, std::uint32_t tick_rate, double seconds);

  /// How many may be alive, the oldest first.
  [[nodiscard]] std::size_t size() const { return size_; }
  /// Nothing if that one has died.
  [[nodiscard]] std::optional<Particle> particle(std::size_t index) const;
  /// They all lie within `reach` of `center`.
  [[nodiscard]] Vec3 center() const;
  [[nodiscard]] float reach() const;

 private:
  /// Seconds from the Spray's beginning to a particle's birth.
  [[nodiscard]] double birth_of(std::size_t index) const;

  const Spray* spray_;
  const ParticleStyle* style_;
  double age_ = 0;          ///< of the Spray
  std::int64_t first_ = 0;  ///< the oldest's number among all that its emitter could ever give
  double first_birth_ = 0;
  double interval_ = 0;
  std::size_t size_ = 0;
};

}  // namespace orrery
