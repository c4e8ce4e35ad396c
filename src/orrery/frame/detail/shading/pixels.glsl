// What the shading of a pixel layer's pixels shares. Here a Real, a Whole or a Mask is of one pixel
// on a GPU, and of a run of them along a row on the CPU, which stays within one cell. No pixel's
// result may depend on the others of its run. Colours run from 0 to 255, and light from 0 to 1.
//
// Whoever includes it gives those types, `setup`, and the functions that read: `place_at`,
// `paint_at`, `veil_place_at`, `veil_paint_at`, `shaded_at` and `grain_at` for a run; `shaded_of`
// and `word_of` for any indices; `place_along` for rising columns less than a run apart; and
// `word_at` and `lamp_at` for one. `may_hide` says whether four steps of a shadow
// ray could meet anything, from their `Lookahead`, and `may_reflect` whether anything in eight rows
// is nearer than a depth. Both may always be true. `first_solid_row` is one above which a run's
// columns have nothing to reflect, and may always be 0.

Constant int sky_steps = (1024 + 900) * 512;
Constant int level_facing = 0xe7;
// Round numbers often fall exactly on a threshold, where a GPU's last bit would decide.
Constant float past_ties = 0.00137F;

struct Run {
  Whole x;
  Real dither;      // it keeps its place in the world
  Real sky_dither;  // and this on the screen
  Real3 row;  // where its line of sight begins, but for its x
  // Of the sky.
  Real3 gradient;
  Real from_glow;
  Real cloud_share;
  int cloud_row;  // -1 for none
  bool may_be_covered;
  int first;
  int y;
};

Real3 uniformly(Vec4 value) { return Real3(as_real(value.x), as_real(value.y), as_real(value.z)); }
Real3 either(Mask which, Real3 yes, Real3 no) {
  return Real3(which ? yes.x : no.x, which ? yes.y : no.y, which ? yes.z : no.z);
}
Real3 blended(Real3 from, Real3 to, Real share) { return from + (to - from) * share; }
Real saturated(Real x) { return at_most(at_least(x, 0.0F), 1.0F); }
/// Of a number that is not below 0.
Real whole_part(Real x) { return real_of(whole_of(x)); }
Whole index_within(Real x, int count) {
  return whole_of(at_most(at_least(x, 0.0F), float(count - 1)));
}
Real byte_of(Whole word, int shift) { return real_of(word >> shift & 255); }
Real3 color_of(Whole word) { return Real3(byte_of(word, 0), byte_of(word, 8), byte_of(word, 16)); }
/// Of a number that is not below 0.
Whole channel_of(Real x) { return whole_of(at_most(x + 0.5F, 255.0F)); }
Whole packed_color(Real3 color) {
  return channel_of(color.x) | channel_of(color.y) << 8 | channel_of(color.z) << 16;
}
Whole steps_of(Whole place) { return place >> 12 & 0xfffff; }
Real depth_of(Whole place) { return real_of(steps_of(place)) * (1.0F / 512.0F) - 1024.0F; }

/// From a quarter to three quarters, so that only the edges of bands are dithered.
Real dither_of(Whole x, int y) {
  Whole mixed = x ^ y;
  return real_of((mixed & 1) << 3 | (mixed & 2) | ((y & 1) << 2 | (y & 2) >> 1)) * (1.0F / 32.0F) +
         (17.0F / 64.0F + past_ties);
}

Real banded(Real level, float steps, Real dither) {
  return whole_part(level * steps + dither) * (1.0F / steps);
}

/// All but its `x` and `first` are the same all along a row.
Run run_at(Whole x, int first, int y) {
  float above = setup.zenith.w - float(y);
  float rise = within_unit(above * setup.glow_center.z);
  Real height = banded(as_real(rise * (1.7F - 0.7F * rise)), 18.0F, dither_of(x, y));
  Vec4 row = setup.down * (float(y + setup.corner_y) + 0.5F) +
      setup.across * (float(setup.corner_x) + 0.5F);
  return Run(x, dither_of(x + setup.corner_x, y + setup.corner_y), dither_of(x, y),
             uniformly(setup.away.w == 0.0F ? row + setup.origin : row),
             uniformly(setup.horizon) + uniformly(setup.zenith) * height,
             as_real(square_of((float(y) - setup.glow_center.y) * 1.4F) * setup.sky_glow.w + 1.0F),
             as_real(0.45F + 0.55F * within_unit(above * (1.0F / 90.0F))),
             setup.horizon.w <= 0.0F || above < 0.0F ? -1 : int(lesser(above, 511.0F)),
             float(y) >= setup.air.w, first, y);
}

Real3 point_of(Run run, Real depth) {
  Real3 start = run.row + uniformly(setup.across) * real_of(run.x);
  if (setup.away.w != 0.0F) start = start * (depth * setup.away.w + 1.0F) + uniformly(setup.origin);
  return start + uniformly(setup.away) * depth;
}

/// Its parts add up to 7, whatever their signs.
Real3 rough_facing_of(Whole place) {
  Real x = real_of(place & 15) - 7.0F;
  Real y = byte_of(place & 0xf0, 4) - 7.0F;
  Real z = 7.0F - absolute(x) - absolute(y);
  if (!any_of(z < 0.0F)) return Real3(x, y, z);
  Real fold = at_least(-z, 0.0F);
  return Real3(x < 0.0F ? x + fold : x - fold, y < 0.0F ? y + fold : y - fold, z);
}

/// The ground's own noise: byte 2 is in patches, and byte 3 differs from pixel to pixel.
Whole ground_grain(Run run) {
  return grain_at((run.first + setup.corner_x) & 255, (run.y + setup.corner_y) * 3 & 255);
}

/// Of one of the two maps.
Real cover_from(int map, Real column, Whole row, Real height) {
  Whole roof = word_of(row + index_within(column, setup.roof_columns) + map);
  // Under a round one, the shade deepens over two metres.
  Real under = (real_of(roof >> 8) - height * 64.0F) *
      ((roof & 1) != 0 ? as_real(1.0F / 128.0F) : as_real(1.0F));
  return saturated(under) * byte_of(roof & 254, 0) * (1.0F / 254.0F);
}

/// How much of the sky the roofs hide from each.
Real cover_at(Run run, Real depth) {
  Real cover = as_real(0.0F);
  if (!run.may_be_covered) return cover;
  Real3 point = point_of(run, depth);
  Real column = (point.x - setup.roof_grid.x) * setup.roof_grid.z + past_ties;
  Whole rows =
      index_within((point.z - setup.roof_grid.y) * setup.roof_grid.w + past_ties, setup.roof_rows);
  Whole row = whole_of(real_of(rows) * float(setup.roof_columns));
  if (setup.canopies_at >= 0)
    cover = cover_from(setup.canopies_at, column + run.dither * 2.0F - 1.0F, row, point.y);
  if (setup.roofs_at < 0) return cover;
  return cover + (1.0F - cover) * cover_from(setup.roofs_at, column, row, point.y);
}

#include <orrery/frame/detail/shading/pixel_lamps.glsl>
#include <orrery/frame/detail/shading/pixel_light.glsl>
#include <orrery/frame/detail/shading/pixel_mirrors.glsl>
