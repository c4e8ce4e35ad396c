// Lights a pixel layer, and lays its sky, mist and translucent pixels over it. Here a Real, a Whole
// or a Mask is of one pixel on a GPU, and of a run of them along a row on the CPU, which begins at
// `first` and stays within one cell. No pixel's result may depend on the others of its run.
//
// Whoever includes it gives those types, `setup`, and the functions that read: `place_at`,
// `paint_at`, `veil_place_at`, `veil_paint_at` and `shaded_at` for a run; `place_of`, `shaded_of`,
// `word_of` and `grain_of` for any indices; and `word_at` and `lamp_at` for one.

Constant int sky_steps = (1024 + 900) * 512;
Constant int beyond_clouds = (1024 + 1000) * 512;

Real3 uniformly(Vec4 value) { return Real3(as_real(value.x), as_real(value.y), as_real(value.z)); }
Real3 either(Mask which, Real3 yes, Real3 no) {
  return Real3(which ? yes.x : no.x, which ? yes.y : no.y, which ? yes.z : no.z);
}
Real3 blended(Real3 from, Real3 to, Real share) { return from + (to - from) * share; }
Real saturated(Real x) { return at_most(at_least(x, 0.0F), 1.0F); }
/// Of a number that is not below 0.
Real whole_part(Real x) { return real_of(whole_of(x)); }
Whole index_within(Real x, int count) { return whole_of(at_most(at_least(x, 0.0F), float(count - 1))); }
Real byte_of(Whole word, int shift) { return real_of(word >> shift & 255) * (1.0F / 255.0F); }
Real3 color_of(Whole word) { return Real3(byte_of(word, 0), byte_of(word, 8), byte_of(word, 16)); }
Whole channel_of(Real x) { return whole_of(saturated(x) * 255.0F + 0.5F); }
Whole packed_color(Real3 color, Real alpha) {
  return channel_of(color.x) | channel_of(color.y) << 8 | channel_of(color.z) << 16 |
         channel_of(alpha) << 24;
}
Whole steps_of(Whole place) { return place >> 12 & 0xfffff; }
Real depth_of(Whole place) { return real_of(steps_of(place)) * (1.0F / 512.0F) - 1024.0F; }

Real dither_of(Whole x, int y) {
  Whole mixed = x ^ y;
  return (real_of((mixed & 1) << 3 | (mixed & 2) | ((y & 1) << 2 | (y & 2) >> 1)) + 0.5F) *
         (1.0F / 16.0F);
}

/// In that many bands, of which only the edges are dithered.
Real banded(Real level, float steps, Real dither) {
  if (steps == 0.0F) return level;
  return whole_part(at_most(level, 64.0F) * steps + 0.25F + dither * 0.5F) * (1.0F / steps);
}

Real3 point_of(Whole x, int y, Real depth) {
  Real spread = depth * setup.away.w + 1.0F;
  Real across = (real_of(x + setup.corner_x) + 0.5F) * spread;
  Real down = spread * (float(y + setup.corner_y) + 0.5F);
  return uniformly(setup.origin) + uniformly(setup.across) * across +
         uniformly(setup.down) * down + uniformly(setup.away) * depth;
}

Real3 facing_of(Whole place) {
  Real x = real_of((place & 15) - 7);
  Real y = real_of((place >> 4 & 15) - 7);
  Real z = 7.0F - absolute(x) - absolute(y);
  Real fold = at_least(-z, 0.0F);
  Real3 way = Real3(x < 0.0F ? x + fold : x - fold, y < 0.0F ? y + fold : y - fold, z);
  return way * (1.0F / root(dot(way, way)));
}

/// The ground's own noise: byte 2 is in patches, and byte 3 differs from pixel to pixel.
Whole grain_at(Whole x, int y) {
  return grain_of(((x + setup.corner_x) & 1023) + ((y + setup.corner_y) * 3 & 255) * 1024);
}

/// How much of the sky the roofs hide from a point.
Real cover_at(Real3 point, Real dither) {
  if (setup.roof_columns == 0) return as_real(0.0F);
  Whole column = index_within((point.x - setup.roof_grid.x) * setup.roof_grid.z + dither - 0.5F,
                              setup.roof_columns);
  Whole row = index_within((point.z - setup.roof_grid.y) * setup.roof_grid.w, setup.roof_rows);
  Whole roof = word_of(row * setup.roof_columns + column + setup.roofs_at);
  return point.y < real_of(roof >> 8) * (1.0F / 64.0F) ? byte_of(roof, 0) : as_real(0.0F);
}

/// Walks over the picture towards the lamp, and looks for a surface just before the ray.
Mask is_shadowed(PixelLamp lamp, Mask asked, Whole x, int y, Real depth, Real dither) {
  Real across = lamp.seen.x - real_of(x) - 0.5F;
  float down = lamp.seen.y - float(y) - 0.5F;
  Real span = at_least(at_least(absolute(across), magnitude(down)), 1.0F);
  Real stride = at_least(span * (1.0F / 20.0F), 2.0F) / span;
  Real last = 1.0F - 4.0F / span;  // a lamp is not shadowed by its own housing
  Real deeper = lamp.seen.z - depth;
  Real thickness = absolute(deeper) * stride + 0.3F;
  Real share = stride * (dither * 0.5F + 0.75F);
  Mask hit = as_mask(false);
  Mask going = asked && share < last;
  while (any_of(going)) {
    Whole column = index_within(real_of(x) + 0.5F + across * share, setup.width);
    Whole row = index_within(share * down + (float(y) + 0.5F), setup.height);
    Whole place = place_of(row * setup.stride + column);
    Real before = depth + deeper * share - depth_of(place);
    // What is level lies under the ray, however near it looks.
    hit = hit || (going && before > 0.06F && before < thickness && (place & 255) != 0xe7);
    share += stride;
    going = going && !hit && share < last;
  }
  return hit;
}

/// The share of a lamp's light that goes that way, from the lamp, and that far.
Real lamp_reach(PixelLamp lamp, Real3 way, Real square) {
  Real near = at_least(1.0F - square * lamp.place.w, 0.0F);
  Real level = near * near / (square * (3.0F * lamp.place.w) + 1.0F);
  if (lamp.toward.w > -2.0F)
    level *= saturated((dot(way, uniformly(lamp.toward)) - lamp.toward.w) * lamp.right.w);
  if (lamp.shade.w < 2.0F)
    level *= saturated((lamp.shade.w - dot(way, uniformly(lamp.shade))) * 16.0F);
  return level;
}

Real3 lamp_color(PixelLamp lamp, Real3 way) {
  if (lamp.pattern_at < 0) return uniformly(lamp.color);
  Real across = way.x / at_least(absolute(way.x) + absolute(way.z), 1e-6F) * 0.25F;
  across = way.z < 0.0F ? 0.75F - across : 0.25F + across;
  Real down = 0.5F - way.y * 0.5F;
  if (lamp.toward.w > -2.0F) {
    Real scale = 0.5F / at_least(dot(way, uniformly(lamp.toward)), 1e-3F);
    across = 0.5F + dot(way, uniformly(lamp.right)) * scale;
    down = 0.5F - dot(way, uniformly(lamp.up)) * scale;
  }
  Whole index = index_within(down * float(lamp.pattern_height), lamp.pattern_height) *
                    lamp.pattern_width +
                index_within(across * float(lamp.pattern_width), lamp.pattern_width);
  return uniformly(lamp.color) * color_of(word_of(index + lamp.pattern_at));
}

/// Light that falls on surfaces, and light that the air before them shows.
struct Glare {
  Real3 on_surface;
  Real3 in_air;
};

/// With `solid`, the pixels have a facing and take shadows.
Glare lamplight(Whole x, int first, int y, Mask asked, Real depth, Real3 point, Real3 facing,
                Real dither, bool solid) {
  Real3 none = Real3(as_real(0.0F), as_real(0.0F), as_real(0.0F));
  Glare sum = Glare(none, none);
  int cell = setup.lamps_at + ((y >> 3) * setup.cells_across + (first >> 3)) * 2;
  for (int part = 0; part < 2; ++part) {
    for (Bits left = word_at(cell + part); left != 0U; left &= left - 1U) {
      PixelLamp lamp = lamp_at(part * 32 + lowest_bit(left));
      if (solid && lamp.up.w > 0.0F) {
        Real3 way = point_of(x, y, as_real(lamp.seen.z)) - uniformly(lamp.place);
        Real square = dot(way, way);
        way = way * (1.0F / root(at_least(square, 1e-6F)));
        Real level = lamp_reach(lamp, way, square) * saturated(depth - lamp.seen.z + 1.0F);
        sum.in_air = sum.in_air + lamp_color(lamp, way) *
                                      (banded(level, setup.sunlight.w, dither) * lamp.up.w);
      }
      Real3 way = point - uniformly(lamp.place);
      Real square = dot(way, way);
      Mask reached = asked && square * lamp.place.w < 1.0F;
      if (!any_of(reached)) continue;
      way = way * (1.0F / root(at_least(square, 1e-6F)));
      Real level = lamp_reach(lamp, way, square);
      if (solid && lamp.color.w > 0.0F) level *= saturated(0.4F - dot(way, facing) * 0.75F);
      level = reached ? banded(level, setup.sunlight.w * 2.0F, dither) : as_real(0.0F);
      if (solid && lamp.seen.w > 0.0F)
        level = is_shadowed(lamp, level > 0.0F, x, y, depth, dither) ? as_real(0.0F) : level;
      sum.on_surface = sum.on_surface + lamp_color(lamp, way) * level;
    }
  }
  return sum;
}

Real glow_part(int node, Real across, float down) {
  int below = node + setup.cells_across * 4;
  float left = mix(float_of(word_at(node)), float_of(word_at(below)), down);
  float right = mix(float_of(word_at(node + 4)), float_of(word_at(below + 4)), down);
  return across * (right - left) + left;
}

/// The light of the glowing pixels about these, which fades with their difference in depth.
Glare glowlight(Whole x, int first, int y, Real depth, Real dither) {
  Real3 light = Real3(as_real(0.0F), as_real(0.0F), as_real(0.0F));
  if (setup.glows_at < 0) return Glare(light, light);
  int node = setup.glows_at + ((y >> 3) * setup.cells_across + (first >> 3)) * 4;
  Real across = (real_of(x & 7) + 0.5F) * 0.125F;
  float down = (float(y & 7) + 0.5F) * 0.125F;
  light = Real3(glow_part(node, across, down), glow_part(node + 1, across, down),
                glow_part(node + 2, across, down));
  Real sum = at_least(light.x + light.y + light.z, 1e-4F);
  Real behind = depth - glow_part(node + 3, across, down) / sum;
  light = light * (banded(sum / (sum * 0.3F + 1.0F), setup.sunlight.w, dither) / sum);
  return Glare(light * (1.0F / (behind * behind * 0.06F + 1.0F)),
               light * (saturated(behind * 0.3F + 1.0F) * setup.toward_sun.w));
}

Real3 misted(Real3 color, Real depth, Real alpha) {
  if (setup.mist.w == 0.0F) return color;
  Real thickness = at_least(depth - setup.air.x, 0.0F) * setup.mist.w;
  return blended(color, uniformly(setup.mist) * alpha, thickness / (thickness + 1.0F));
}

/// What glows shows its own colour, whatever the light.
Real3 lit_by(Real3 color, Real3 light, Whole glow) {
  Real own = at_most(real_of(glow) * (1.0F / 51.0F), 1.0F);
  return blended(color * light, color, own);
}

Real3 sky_color(Whole x, int y, Whole place, Real3 painted) {
  Real dither = dither_of(x, y);
  float above = setup.zenith.w - float(y);
  float rise = within_unit(above / greater(setup.zenith.w, 1.0F));
  Real height = banded(as_real(rise * (1.7F - 0.7F * rise)), 18.0F, dither);
  Real3 color = blended(uniformly(setup.horizon), uniformly(setup.zenith), height);
  Real across = real_of(x) - setup.glow_center.x;
  float down = (float(y) - setup.glow_center.y) * 1.4F;
  Real glow = 1.0F / ((across * across + down * down) * setup.sky_glow.w + 1.0F);
  color = color + uniformly(setup.sky_glow) * banded(glow, 18.0F, dither);
  color = either(place == -1, color, painted);
  if (setup.horizon.w <= 0.0F || above < 0.0F) return color;
  Whole grain = grain_of(((x - setup.cloud_drift) & 1023) + int(lesser(above, 511.0F)) * 1024);
  Real3 cloud = blended(uniformly(setup.cloud_shaded), uniformly(setup.cloud_lit),
                        banded(byte_of(grain, 8), 3.0F, dither)) +
                uniformly(setup.sky_glow) * (banded(glow, 6.0F, dither) * 0.6F);
  Mask hidden = byte_of(grain, 0) < setup.horizon.w && steps_of(place) >= beyond_clouds;
  return either(hidden, blended(color, cloud, as_real(0.45F + 0.55F * within_unit(above / 90.0F))),
                color);
}

/// How deep the puddle is on each, from 0 to 1.
Real puddle_at(Whole place, Whole grain, Real cover) {
  Real deep = saturated((setup.ground_light.w * 0.62F - byte_of(grain, 16)) * 12.0F);
  Real wet = (deep * 0.62F + setup.ground_light.w * 0.2F) * (1.0F - cover) *
             within_unit(1.0F - setup.sky_light.w * 4.0F);
  return (place & 0x3ff) == 0x1e7 ? wet : as_real(0.0F);
}

Real3 weathered(Real3 color, Whole x, int first, int y, Whole place, Real3 facing, Real cover) {
  Mask open = (place >> 8 & 3) < 2 && cover < 0.9F;
  Real damp = open ? saturated(facing.y) * (setup.ground_light.w * 0.3F) : as_real(0.0F);
  color = color * (1.0F - damp);
  float snow = setup.sky_light.w;
  if (snow <= 0.0F) return color;
  Whole grain = grain_at(x, y);
  Real needed = facing.y > 0.95F ? byte_of(grain, 16) * 0.6F + byte_of(grain, 24) * 0.08F + cover * 0.3F
                                 : (1.05F - facing.y) * 2.0F;
  // The upper rim of a thing has a top that the viewer cannot see.
  Whole rim = steps_of(place) + 256;
  Mask first_row = steps_of(place_at(first, y > 0 ? y - 1 : 0)) > rim && facing.y < 0.95F;
  Mask white = open && (needed < snow || (first_row && as_real(snow) > 0.35F));
  Real shade = dot(color, Real3(as_real(0.1F), as_real(0.2F), as_real(0.05F)));
  return either(white, Real3(shade + 0.76F, shade * 0.8F + 0.82F, shade * 0.4F + 0.92F), color);
}

/// With premultiplied alpha.
Whole shaded_pixels(Whole x, int first, int y) {
  Whole place = place_at(first, y);
  Whole paint = paint_at(first, y);
  Real depth = depth_of(place);
  Real dither = dither_of(x + setup.corner_x, y + setup.corner_y);
  Mask near = steps_of(place) < sky_steps;
  Real3 color = color_of(paint);
  Real alpha = place == -1 && as_mask(setup.has_sky == 0) ? as_real(0.0F) : as_real(1.0F);
  Real3 far = color * alpha;
  if (setup.has_sky != 0 && any_of(!near)) far = sky_color(x, y, place, color);

  Real3 point = color;
  Real3 facing = color;
  Real3 skylight = color;
  if (any_of(near)) {
    point = point_of(x, y, depth);
    facing = facing_of(place);
    Real cover = cover_at(point, dither);
    if (setup.sky_light.w > 0.0F || setup.ground_light.w > 0.0F)
      color = weathered(color, x, first, y, place, facing, cover);
    Real sun = saturated(dot(facing, uniformly(setup.toward_sun)) * 0.5F + 0.5F) * (1.0F - cover);
    skylight = blended(uniformly(setup.ground_light), uniformly(setup.sky_light),
                       facing.y * 0.5F + 0.5F) *
                   (1.0F - cover * 0.5F) +
               uniformly(setup.sunlight) * sun;
  }
  Glare lamps = lamplight(x, first, y, near, depth, point, facing, dither, true);
  Glare glows = glowlight(x, first, y, depth, dither);
  color = lit_by(color, skylight + lamps.on_surface + glows.on_surface, paint >> 24 & 255);
  color = either(near, misted(color, depth, as_real(1.0F)), far);
  color = color + (lamps.in_air + glows.in_air) * alpha;

  if (setup.has_veil != 0) {
    Whole veil_place = veil_place_at(first, y);
    Mask veiled = veil_place != -1 && steps_of(veil_place) <= steps_of(place);
    if (any_of(veiled)) {
      Whole veil = veil_paint_at(first, y);
      Real opacity = byte_of(veil, 24);
      Real veil_depth = depth_of(veil_place);
      point = point_of(x, y, veil_depth);
      Real3 light = uniformly(setup.sky_light) + uniformly(setup.sunlight) * as_real(0.5F) +
                    lamplight(x, first, y, veiled, veil_depth, point, point, dither, false).on_surface +
                    glowlight(x, first, y, veil_depth, dither).on_surface;
      Real3 over = misted(lit_by(color_of(veil), light, veil_place & 255), veil_depth, opacity);
      over = either(steps_of(veil_place) < sky_steps, over, color_of(veil));
      color = either(veiled, color * (1.0F - opacity) + over, color);
      alpha = veiled ? alpha * (1.0F - opacity) + opacity : alpha;
    }
  }
  return packed_color(color, alpha);
}

/// A wave from -1 to 1 with a period of 1, of a number that is not below 0.
Real wave_of(Real phase) { return absolute(phase - whole_part(phase) - 0.5F) * 4.0F - 1.0F; }

/// The pixels of the row that those show, through the hot air.
Whole shimmered(Whole x, int y, Real depth) {
  Real shift = as_real(0.0F);
  for (int i = 0; i < setup.shimmer_count; ++i) {
    int at = setup.shimmers_at + i * 6;
    float down = (float(y) - float_of(word_at(at + 1))) * float_of(word_at(at + 3));
    if (down * down >= 1.0F) continue;
    Real across = (real_of(x) - float_of(word_at(at))) * float_of(word_at(at + 2));
    Real within = at_least(1.0F - down * down - across * across, 0.0F);
    shift += depth > float_of(word_at(at + 4)) ? within * float_of(word_at(at + 5)) : as_real(0.0F);
  }
  Real phase = real_of((x + setup.corner_x) & 1023) * 0.03125F +
               (float((y + setup.corner_y) & 1023) * 0.125F + setup.air.z * 3.0F);
  return index_within(real_of(x) + 0.5F + shift * wave_of(phase), setup.width);
}

/// Adds reflections and the wavering of hot air to what `shaded_pixels` gave.
Whole finished_pixels(Whole x, int first, int y) {
  Whole place = place_at(first, y);
  Real depth = depth_of(place);
  Whole shown = shaded_at(first, y);
  if (setup.shimmer_count > 0) shown = shaded_of(shimmered(x, y, depth) + y * setup.stride);
  Mask mirror = place != -1 && (place >> 8 & 3) == 2;
  Mask paved = (place & 0x3ff) == 0x1e7 && as_mask(setup.ground_light.w > 0.0F);
  if (!any_of(mirror || paved)) return shown;

  Real dither = dither_of(x + setup.corner_x, y + setup.corner_y);
  Real3 point = point_of(x, y, depth);
  Real share = mirror ? as_real(0.72F) : puddle_at(place, grain_at(x, y), cover_at(point, dither));
  // A level mirror turns a ray up as steeply as it came down. Each row above is then so much deeper.
  Real fall = point_of(x, y, depth + 1.0F).y - point.y;
  Real deeper = (point_of(x, y - 1, depth).y - point.y) / at_least(fall * -2.0F, 1e-3F);
  Real thickness = deeper * 2.0F + 0.6F;
  Whole found = x * 0 - 1;
  Mask going = share > 0.0F;
  for (int rows = 1; rows <= y && rows < 192 && any_of(going); rows += 2) {
    Whole there = place_at(first, y - rows);
    Real before = depth + deeper * float(rows) - depth_of(there);
    Mask hit = going && before > 0.0F && before < thickness && (there & 255) != 0xe7;
    found = hit ? x * 0 + (y - rows) : found;
    going = going && !hit;
  }
  Real phase = as_real(float((y + setup.corner_y) & 1023) * 0.3125F + setup.air.z);
  Whole column = index_within(real_of(x) + 0.5F + wave_of(phase) * setup.air.y, setup.width);
  Whole seen = shaded_of((found < 0 ? x * 0 : found) * setup.stride + column);
  Real3 sky = uniformly(setup.has_sky != 0 ? (setup.horizon + setup.zenith) * 0.5F : setup.sky_light);
  Real3 image = either(found < 0, sky, color_of(seen));
  Whole mirrored = packed_color(blended(color_of(shown), image, share), byte_of(shown, 24));
  return share > 0.0F ? mirrored : shown;
}
