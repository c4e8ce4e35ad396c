// How particles of one sort are born, fly and fade. The Particles plugin and the painter read the
// same definition.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include <orrery/core/color.hpp>
#include <orrery/core/vector.hpp>
#include <orrery/rules/mistakes.hpp>

namespace orrery {

/// Each particle draws a number of its own from this. `{2}` is always 2.
struct Between {
  float low = 0;
  float high = low;
};

/// In metres, seconds and radians. A list "over life" is spread evenly from birth to death.
struct ParticleStyle {
  static constexpr int most_alive = 1'000'000;  ///< of one burst or emitter

  int count = 10;   ///< in a burst
  float rate = 10;  ///< a second, from an emitter
  Between life{1};

  Vec2 area;               ///< the box in which they are born: along the heading, and across it
  float angle = 0;         ///< from the heading, anticlockwise
  float spread = tau;      ///< the whole width of the fan about that angle
  Between speed{1};        ///< in the plane
  Between climb;           ///< speed along Z
  float inherit = 0;       ///< the share of an emitter's velocity that they start with
  Vec3 gravity;            ///< an acceleration
  float drag = 0;          ///< each second, the velocity is divided by e to this power
  bool windblown = false;  ///< its drag is towards the Air's wind, as that was at its birth
  Between spin;            ///< unless it is 0, each also starts at an angle of its own

  std::vector<Name> images;        ///< over life; with none, a square
  bool one_image = false;          ///< each particle picks one of the images, and keeps it
  std::vector<float> sizes{0.1F};  ///< the height, blended over life. The width follows the image
  Between scale{1};                ///< of those sizes
  std::vector<Color> colors{colors::white};  ///< blended over life
  std::vector<Color> tints;                  ///< each particle picks one, which tints its colours
};

class ParticleStyles {
 public:
  using Definition = std::function<void(ParticleStyles&)>;

  /// Runs the definition, and adds what is wrong with it.
  ParticleStyles(const Definition& definition, Mistakes& mistakes);

  void add(const SourceName& name, ParticleStyle style);

  /// Null if there is none.
  [[nodiscard]] const ParticleStyle* find(Name name) const;
  /// Fails with the nearest name.
  [[nodiscard]] Result<> check(Name name) const;

 private:
  std::vector<std::pair<SourceName, ParticleStyle>> styles_;
};

}  // namespace orrery
