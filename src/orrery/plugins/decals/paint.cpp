#include <orrery/plugins/decals/paint.hpp>

#include <orrery/core/hash.hpp>
#include <orrery/core/noise.hpp>
#include <orrery/core/random.hpp>

namespace orrery {
namespace {

constexpr Color scar_dark = rgb(0x141014);
constexpr Color scar_pale = rgb(0xf0e8d8);

/// `off` is from its middle, in radii, with Y up.
Color stain_at(const Decal& decal, Vec2 off, float pixel, Int2 place) {
  const float far = length(off);
  const float ragged = smooth_noise(decal.seed, normalized(off) * 1.7F + Vec2{8.4F, 8.6F});
  const bool lit_rim = off.x - off.y > 0;
  switch (decal.kind) {
    case Decal::Kind::hole:
      if (far < greater(0.45F, pixel * 0.75F)) return scar_dark;
      return far > 1 + ragged ? colors::clear
             : lit_rim        ? scar_pale.faded(0.5F)
                              : scar_dark.faded(0.4F);
    case Decal::Kind::dent:
      return far > 1 + 0.5F * ragged ? colors::clear
             : far > 0.6F && lit_rim ? scar_pale.faded(0.3F)
                                     : scar_dark.faded(0.4F);
    case Decal::Kind::cut: {
      const Vec2 own = rotated(off, -decal.angle);
      const float width = pixel * 0.55F + 0.07F * (1 - own.x * own.x);
      if (magnitude(own.x) > 1 || magnitude(own.y) > width + pixel) return colors::clear;
      return magnitude(own.y) <= width ? scar_dark.faded(0.85F)
             : own.y < 0               ? scar_pale.faded(0.45F)
                                       : colors::clear;
    }
    default: {
      // Soot reaches farther up.
      const float soot = 1.25F - far * (off.y > 0 ? 1.05F : 1.35F) * (1 + 0.55F * ragged);
      const float bands =
          static_cast<float>(static_cast<int>(clamp(soot * 5 + dither_at(place) - 0.5F, 0, 4.5F)));
      return scar_dark.faded(bands * 0.22F);
    }
  }
}

void stain_with(const Pen& pen, const Decal& decal, float opacity, DecalSurface surface) {
  const Vec3 at = pen.locate(decal.at);
  const float radius = clamp_number(decal.size * pen.projection().pixels_per_metre(at.z), 1, 2048);
  const float foreshortened = magnitude(pen.locate(decal.at + Vec3{0, 0, decal.size}).y - at.y);
  const Vec2 radii{radius, surface == DecalSurface::ground
                               ? clamp_number(foreshortened, lesser(radius, 2), radius)
                               : radius};
  const Int2 middle = pixel_holding(at.xy());
  const Int2 reach = pixel_holding(radii * 1.8F) + Int2{1, 1};
  const Brush brush = [&](const Dab& dab) {
    const Int2 place = dab.pixel - middle;
    return stain_at(decal, to_vec2({place.x, -place.y}) / radii, 1 / radii.y, place).faded(opacity);
  };
  // On the ground, each row down is nearer.
  const float nearer =
      surface == DecalSurface::ground ? decal.size / greater(foreshortened, radii.y) : 0;
  for (int y = -reach.y; y <= reach.y; ++y)
    pen.rectangle({middle + Int2{-reach.x, y}, {2 * reach.x + 1, 1}},
                  at.z - nearer * static_cast<float>(y), brush);
}

}  // namespace

void paint_decal(const Pen& pen, const Decal& decal, float opacity, DecalSurface surface) {
  if (surface == DecalSurface::glass) return stain_with(pen, decal, opacity * 0.8F, surface);
  const bool lies = surface == DecalSurface::ground;
  const float depth = lies ? 0.5F + decal.size / 3 : greater(0.3F, decal.size);
  stain_with(pen.blending(PenBlend::stain, depth), decal, opacity, surface);
  if (decal.kind != Decal::Kind::burn || lies) return;
  // The heart of a blast reaches farther.
  Decal heart = decal;
  heart.size *= 0.6F;
  stain_with(pen.blending(PenBlend::stain, decal.size / 0.6F), heart, opacity * 0.6F, surface);
}

const PosedPainting& ScarredPainting::of(const PosedPainting& clean, const Projection& projection,
                                         const Scars& scars, Time time) {
  constexpr float fading_steps = 12;
  const auto step_of = [&](const Decal& decal) {
    return static_cast<int>(decal.opacity(time) * fading_steps);
  };
  const auto is_fading = [&](const Decal& decal) { return decal.opacity(time) < 1; };
  const auto stained = [&](const PosedPainting& under, bool fading) {
    if (std::ranges::count(scars.decals, fading, is_fading) == 0) return under;
    return under.stained(projection, [&](const Pen& pen) {
      for (const Decal& decal : scars.decals) {
        if (is_fading(decal) == fading)
          paint_decal(pen, decal, static_cast<float>(step_of(decal)) / fading_steps);
      }
    });
  };
  std::uint64_t baked_key = 1;
  std::uint64_t shown_key = 1;
  for (const Decal& decal : scars.decals) {
    std::uint64_t& key = is_fading(decal) ? shown_key : baked_key;
    key = hash_random(key, hash_value(ValueView::of(decal)), step_of(decal)).state;
  }
  if (clean.contents() != clean_.contents() || baked_key != baked_key_) {
    clean_ = clean;
    baked_ = stained(clean, false);
    baked_key_ = baked_key;
    shown_key_ = 0;
  }
  if (std::exchange(shown_key_, shown_key) != shown_key) shown_ = stained(baked_, true);
  return shown_;
}

void ScarredGround::draw(const Pen& pen, const World& world, std::uint64_t key,
                         FunctionRef<void(const Pen&)> paint) {
  const auto* ground = world.resource<GroundScars>();
  if (ground == nullptr || ground->scars.decals.empty()) return clean_.draw(pen, key, paint);
  const auto eighths_of = [time = *world.resource<Time>()](const Decal& decal) {
    return static_cast<int>(decal.opacity(time) * 8);
  };
  std::uint64_t marked_key = key;
  for (const Decal& decal : ground->scars.decals)
    marked_key = hash_random(marked_key, hash_value(ValueView::of(decal)), eighths_of(decal)).state;
  marked_.draw(pen, marked_key, [&](const Pen& onto) {
    clean_.draw(onto, key, paint);
    for (const Decal& decal : ground->scars.decals)
      paint_decal(onto, decal, static_cast<float>(eighths_of(decal)) / 8, DecalSurface::ground);
  });
}

}  // namespace orrery
