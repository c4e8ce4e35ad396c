#include <orrery/plugins/smoke/smoke.hpp>

#include <orrery/contracts/air.hpp>
#include <orrery/contracts/fume.hpp>
#include <orrery/contracts/time.hpp>
#include <orrery/core/random.hpp>
#include <orrery/rules/moments.hpp>

namespace orrery {
namespace {

struct FumeHabit {
  float seconds;
  float rise;   ///< metres a second through the air, at first
  float swell;  ///< metres a second
};

constexpr FumeHabit habit_of(Fume::Kind kind) {
  if (kind == Fume::Kind::steam) return {1.8F, 1.3F, 0.22F};
  return kind == Fume::Kind::dust ? FumeHabit{3, -0.05F, 0.25F} : FumeHabit{4.5F, 1.5F, 0.2F};
}

void drift_puffs(Time time, Provided<Air> air, Events<Fume> fumes, Resource<Puffs> puffs,
                 Notice<Puffed> puffed) {
  const float dt = time.dt();
  std::vector<Puff>& all = puffs->all;
  for (Puff& puff : all) {
    const FumeHabit habit = habit_of(puff.kind);
    const Vec3 wander =
        Random{puff.seed}.within_bounds({{-0.3F, -0.2F, -0.2F}, {0.3F, 0.2F, 0.2F}});
    const Vec3 carried =
        air->wind(puff.at) + wander + Vec3{0, habit.rise * (1 - 0.6F * puff.age), 0};
    puff.velocity = mix(carried, puff.velocity, 1 / (1 + 2 * dt));
    puff.at += puff.velocity * dt;
    puff.radius += habit.swell * dt;
    puff.age += dt / habit.seconds;
  }
  std::erase_if(all, [](const Puff& puff) { return !(puff.age < 1); });
  for (const Fume& fume : fumes) {
    if (!(length(fume.point) + length(fume.velocity) < 1e7F && fume.radius > 0 &&
          fume.radius < 100))
      continue;
    all.push_back({fume.kind, fume.point, fume.velocity, fume.radius, fume.color, 0,
                   static_cast<std::uint32_t>(hash_random(time.tick, all.size()).state)});
    puffed.on_return({fume.kind, fume.point});
  }
  if (all.size() > puffs->most) all.erase(all.begin(), all.end() - puffs->most);
}

}  // namespace

float Puff::thickness() const {
  return static_cast<float>(color.a) / 255 *
         clamp(lesser(0.3F + 12 * age, 1.15F * (1 - age)), 0, 1);
}

float Puffs::thickness(Vec3 point) const {
  float clear = 1;
  for (const Puff& puff : all) {
    const Vec3 off = (point - puff.at) / puff.radius;
    clear *= 1 - puff.thickness() * greater(1 - dot(off, off), 0);
  }
  return 1 - clear;
}

void Smoke::install(Setup& setup) {
  setup.add(at_end_of(Phase::post_update, System("drift puffs", drift_puffs)));
}

}  // namespace orrery
