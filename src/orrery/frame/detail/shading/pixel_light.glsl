// Lights a pixel layer, and lays its sky, snow, mist and translucent pixels over it. See
// pixels.glsl.

Real3 misted(Real3 color, Real depth, Real alpha) {
  if (setup.mist.w == 0.0F || !any_of(depth > setup.air.x)) return color;
  Real thickness = saturated((depth - setup.air.x) * setup.mist.w);
  return blended(color, uniformly(setup.mist) * alpha, thickness * (2.0F - thickness));
}

/// Lamps add less where they are many, so that colours do not burn out to white.
Real3 eased_off(Real3 light) {
  return light * at_least(1.0F - (light.x + light.y + light.z) * 0.075F, 0.5F);
}

/// What glows shows its own colour, whatever the light.
Real3 lit_by(Real3 color, Real3 light, Whole glow) {
  if (!any_of(glow != 0)) return color * light;
  return blended(color * light, color, at_most(real_of(glow) * (1.0F / 51.0F), 1.0F));
}

Real3 sky_color(Run run, Whole place, Whole paint) {
  Real across = real_of(run.x) - setup.glow_center.x;
  Real glow = 1.0F / (across * across * setup.sky_glow.w + run.from_glow);
  Real3 color = run.gradient +
                uniformly(setup.sky_glow) * banded(glow, 18.0F, run.sky_dither);
  if (any_of(place != -1 && steps_of(place) >= sky_steps)) {
    // What is beyond the clouds is never darker than the air before it.
    Real3 own = color_of(paint);
    Real3 brighter = own + Real3(at_least(color.x - own.x, 0.0F), at_least(color.y - own.y, 0.0F),
                                 at_least(color.z - own.z, 0.0F));
    color = either(steps_of(place) >= sky_steps + 100 * 512, brighter, own);
  }
  if (run.cloud_row < 0) return color;
  Whole grain = grain_at((run.first - setup.cloud_drift) & 1023, run.cloud_row);
  Mask hidden = byte_of(grain, 0) < setup.horizon.w && steps_of(place) >= sky_steps + 100 * 512;
  if (!any_of(hidden)) return color;
  Real3 cloud = uniformly(setup.cloud_shaded) +
                uniformly(setup.cloud_lit) *
                    whole_part(byte_of(grain, 8) * (3.0F / 255.0F) + run.sky_dither) +
                uniformly(setup.sky_glow) * (whole_part(glow * 6.0F + run.sky_dither) * 0.1F);
  return blended(color, cloud, hidden ? run.cloud_share : as_real(0.0F));
}

/// `upward` is from -7 to 7.
Real3 weathered(Real3 color, Run run, Whole place, Real upward, Real cover) {
  Mask open = (place & 0x200) == 0 && cover < 0.9F;
  color = color * (open ? 1.0F - at_least(upward, 0.0F) * (setup.upward_light.w * (0.3F / 7.0F))
      : as_real(1.0F));
  float snow = setup.sky_light.w;
  if (snow <= 0.0F) return color;
  Whole grain = ground_grain(run);
  Mask level = upward > 6.5F;
  Real needed = level
      ? byte_of(grain, 16) * (0.6F / 255.0F) + byte_of(grain, 24) * (0.08F / 255.0F) + cover * 0.3F
                      : 1.55F - upward * 0.2F;
  // The upper rim of a thing has a top that the viewer cannot see.
  Mask rim =
      steps_of(place_at(run.first, run.y > 0 ? run.y - 1 : 0)) > steps_of(place) + 256 && !level;
  Mask white = open && (needed < snow || (rim && as_mask(snow > 0.35F)));
  Real shade = dot(color, Real3(as_real(0.1F), as_real(0.2F), as_real(0.05F)));
  return either(white, Real3(shade * 0.7F + 174.0F, shade * 0.6F + 190.0F, shade * 0.4F + 214.0F),
      color);
}

Real3 capped(Real3 color, Real most) {
  return Real3(color.x < most ? color.x : most, color.y < most ? color.y : most,
               color.z < most ? color.z : most);
}

Whole veiled(Real3 color, Mask opaque, Run run, Whole place) {
  Whole plain = opaque ? packed_color(color) | -0x1000000 : place & 0;
  if (setup.has_veil == 0) return plain;
  Whole veil_place = veil_place_at(run.first, run.y);
  Mask shows = veil_place != -1 && steps_of(veil_place) <= steps_of(place);
  if (!any_of(shows)) return plain;
  Whole veil = veil_paint_at(run.first, run.y);
  Real opacity = byte_of(veil, 24) * (1.0F / 255.0F);
  Real depth = depth_of(veil_place);
  Glare glare = Glare(uniformly(setup.sky_light + setup.sunlight * 0.5F), color);
  glare = with_glowlight(with_lamplight(glare, run, shows, veil_place & -4096, false), run, depth);
  Real3 over = misted(lit_by(color_of(veil), glare.on_surface, veil_place & 255), depth, opacity);
  over = either(steps_of(veil_place) < sky_steps, over, color_of(veil));
  Whole both = opaque ? packed_color(color * (1.0F - opacity) + over) | -0x1000000
                      : packed_color(capped(over, byte_of(veil, 24))) | (veil & -0x1000000);
  return shows ? both : plain;
}

/// With premultiplied alpha.
Whole shaded_pixels(Run run) {
  Whole place = place_at(run.first, run.y);
  Whole paint = paint_at(run.first, run.y);
  Real depth = depth_of(place);
  Mask near = steps_of(place) < sky_steps;
  Real3 none = Real3(as_real(0.0F), as_real(0.0F), as_real(0.0F));
  Glare glare = Glare(none, none);
  bool is_glaring = has_glare(run);
  if (is_glaring) glare = with_glowlight(with_lamplight(glare, run, near, place, true), run, depth);

  Real3 color = none;
  if (any_of(near)) {
    color = color_of(paint);
    Real3 facing = rough_facing_of(place);
    Real cover = cover_at(run, depth);
    if (setup.sky_light.w > 0.0F || setup.upward_light.w > 0.0F)
      color = weathered(color, run, place, facing.y, cover);
    Real sun = at_least(dot(facing, uniformly(setup.toward_sun)) + 0.5F, 0.0F);
    Real3 light = uniformly(setup.sky_light) + uniformly(setup.upward_light) * facing.y;
    if (run.may_be_covered) {
      light = light * (1.0F - cover * 0.35F);
      sun *= 1.0F - cover;
    }
    light = light + uniformly(setup.sunlight) * sun;
    if (is_glaring) light = light + eased_off(glare.on_surface);
    color = misted(lit_by(color, light, paint >> 24 & 255), depth, as_real(1.0F));
  }
  if (any_of(!near)) {
    Real3 far = setup.has_sky != 0 ? sky_color(run, place, paint) : color_of(paint);
    if (setup.cloud_shaded.w > 0.0F)
      far = blended(far, uniformly(setup.mist), as_real(setup.cloud_shaded.w));
    color = either(near, color, far);
  }
  if (is_glaring) color = color + glare.in_air;
  return veiled(color, place != -1 || as_mask(setup.has_sky != 0), run, place);
}
