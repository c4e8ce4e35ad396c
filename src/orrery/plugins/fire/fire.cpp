#include <orrery/plugins/fire/fire.hpp>

#include <orrery/plugins/fire/detail/systems.hpp>

namespace orrery {
namespace {

/// Metres from a blaze in which its flux falls to a quarter.
float falloff_of(const Blaze& blaze) {
  return 0.25F * (blaze.radius + length(blaze.flame) / 4) + 1e-3F;
}
constexpr float falloffs_reached = 4;

}  // namespace

float Blaze::flux(Vec3 point, float ball) const {
  constexpr float in_a_flame = 100;
  const Vec3 way = point - foot;
  const float along = clamp(dot(way, flame) / (dot(flame, flame) + 1e-9F), 0, 1);
  const float apart =
      greater(length(way - flame * along) - (radius + ball) / 2, 0) / falloff_of(*this);
  constexpr float at_the_end = 1 / ((1 + falloffs_reached) * (1 + falloffs_reached));
  return in_a_flame * greater(1 / ((1 + apart) * (1 + apart)) - at_the_end, 0);
}

Bounds Blaze::reach() const {
  const float margin = radius / 2 + falloffs_reached * falloff_of(*this);
  Bounds box;
  for (int axis = 0; axis < 3; ++axis) {
    box.min[axis] = foot[axis] + lesser(flame[axis], 0) - margin;
    box.max[axis] = foot[axis] + greater(flame[axis], 0) + margin;
  }
  return box;
}

float FireHeat::flux(Vec3 point, float radius) const {
  float sum = 0;
  for (const Blaze& blaze : blazes_) sum += blaze.flux(point, radius);
  return sum;
}

bool FireHeat::reaches(const Bounds& box) const {
  return std::ranges::any_of(blazes_,
                             [&](const Blaze& blaze) { return blaze.reach().overlaps(box); });
}

Result<> FireSettings::check() const {
  if (!(magnitude(length(up) - 1) < 1e-3F))
    return Error{ErrorCode::malformed, "FireSettings: give an `up` of length 1."};
  if (pace >= 0 && pace <= 1000 && merging >= 0 && merging <= 10 && most_fumes >= 0) return {};
  return Error{ErrorCode::malformed,
               "FireSettings: give a `pace` from 0 to 1,000, `merging` from 0 to 10, and "
               "`most_fumes` from 0."};
}

void Fire::install(Setup& setup) {
  if (const Result<> sound = settings_.check(); !sound) setup.mistakes().add(sound.error());
  setup.world().set_resource(settings_);
  setup.kinds().supply<Fuel>(Position{});
  setup.kinds().supply<Burner>(Position{});
  setup.provide<Heat, FireHeat>();
  setup.add(System("burn", detail::burn_fuel));
  setup.add(during(Phase::post_update, System("gather blazes", detail::gather_blazes)));
}

}  // namespace orrery
