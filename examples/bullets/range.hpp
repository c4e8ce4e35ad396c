// What the range's simulation and its picture share.
#pragma once

#include <orrery/game/scenes.hpp>
#include <orrery/plugins/particles/style.hpp>

namespace range {
using namespace orrery;  // NOLINT(google-build-using-namespace)

inline constexpr int mortal_wounds = 4;

struct Soldier {
  Color coat;
};
struct Keg {};

void define_particles(ParticleStyles& styles);
Result<> add_picture(Scenes& scenes);

}  // namespace range
