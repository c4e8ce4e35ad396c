// The material: what feeds assets/ember.frag, and the same picture for the CPU renderer.
#include <orrery/plugins/looks/paint.hpp>
#include <orrery/plugins/materials/paint_material.hpp>
#include <orrery/plugins/motion/velocity.hpp>

#include "embers.hpp"

namespace embers {

struct EmberInputs {
  Vec2 size;        ///< of the sprite, in metres
  float trail = 0;  ///< its length
  float bend = 0;
  float phase = 0;
  Color color;
};

namespace {

constexpr float halo_radius = 0.9F;

/// It makes the sprite just large enough for the trail.
EmberInputs feed(Appearance& appearance, const Ember& ember, const Velocity& velocity) {
  const float trail = clamp((length(velocity.xy()) - 1) * 0.45F, 0, 2.9F);
  const Vec2 size{2 * halo_radius + trail,
                  2 * halo_radius + 0.8F * magnitude(ember.bend) * trail * trail};
  appearance.sprite.size = size;
  appearance.sprite.pivot.x = 1 - halo_radius / size.x;
  return {size, trail, ember.bend, ember.phase, ember.color};
}

void douse(Appearance& appearance, const Look& look, const Ember& /*ember*/) {
  without_material(appearance);
  appearance.sprite.size = look.size;
  appearance.sprite.pivot = look.pivot;
  appearance.sprite.rotation = 0;
}

void hover(Appearance& appearance, Painting& painting, const Ward& /*ward*/) {
  appearance.sprite.position.y +=
      0.3F + 0.1F * orrery::sin(2 * static_cast<float>(painting.seconds()));
}

// The stand-in follows ember.frag line by line. A game that needs no CPU renderer leaves it out.

float head(Vec2 p, const EmberInputs& inputs, float seconds) {
  if (length(p) > halo_radius) return 0;
  const float calm = greater(1 - inputs.trail, 0);
  const float pulse = 1 + 0.3F * calm * orrery::sin(3 * seconds + inputs.phase);
  const float licks = 1 + 0.1F * calm * orrery::sin(5 * angle_of(p) + 4 * seconds + inputs.phase);
  const float away = length(p) / pulse;
  const float fade = 1 - length(p) / halo_radius;
  return 1.7F * orrery::exp(-away * away * licks * 42) +
         0.6F * pulse * fade * fade * orrery::exp(-1.5F * away);
}

float tail(Vec2 p, const EmberInputs& inputs, float seconds) {
  const float bend = magnitude(inputs.bend) < 0.02F ? 0.02F : inputs.bend;
  const Vec2 from_center{-p.x * bend, 1 - p.y * bend};
  const float along = orrery::atan2(from_center.x, from_center.y) / bend;
  if (along <= 0 || along >= inputs.trail) return 0;
  const float left = 1 - along / inputs.trail;
  const float flow = along - 3 * seconds + inputs.phase;
  const float across =
      (length(from_center) - 1) / bend + 0.05F * (1 - left) * orrery::sin(7 * flow);

  const float flame = across / (0.02F + 0.13F * left);
  const float body = orrery::exp(-flame * flame) * (1.05F + 0.15F * orrery::sin(17 * flow));
  const float haze = 0.3F * lesser(along * 3, 1) * orrery::exp(-across * across * 14);
  const float cell = std::floor(flow * 3);
  const Vec2 spark{(flow * 3 - cell - 0.5F) / 3,
                   across - (wrap(cell * 0.618F, 1) - 0.5F) * (1.1F - 0.8F * left)};
  return left * (body + haze * left + 1.8F * orrery::exp(-dot(spark, spark) * 900));
}

Color ember_on_cpu(const ShaderFragment& fragment) {
  const auto [inputs, seconds] = Material<EmberInputs>::fed(fragment);
  const Vec2 p{(fragment.uv.x - 1) * inputs.size.x + halo_radius,
               (0.5F - fragment.uv.y) * inputs.size.y};
  const float heat = head(p, inputs, seconds) + tail(p, inputs, seconds);
  return mix(inputs.color, rgb(0xfff7cc), clamp(heat - 0.55F, 0, 1)).faded(heat);
}

}  // namespace

Result<> add_embers(Scenes& scenes) {
  const Material<EmberInputs> ember(scenes, "ember.frag", ember_on_cpu);
  return Looks().each(ember.fed_by(feed)).under("doused", douse).each(hover)(scenes);
}

}  // namespace embers
