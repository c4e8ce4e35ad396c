// Adds reflections and the wavering of hot air to a pixel layer that has been lit. See pixels.glsl.

/// A wave from -1 to 1 with a period of 1, of a number that is not below 0.
Real wave_of(Real phase) { return absolute(phase - whole_part(phase) - 0.5F) * 4.0F - 1.0F; }

/// The pixels of the row that those show, through the hot air.
Whole shimmered(Run run, Real depth, Whole shown) {
  Real shift = as_real(0.0F);
  for (int i = 0; i < setup.shimmer_count; ++i) {
    int at = setup.shimmers_at + i * 6;
    float down = (float(run.y) - float_of(word_at(at + 1))) * float_of(word_at(at + 3));
    if (down * down >= 1.0F) continue;
    Real across = (real_of(run.x) - float_of(word_at(at))) * float_of(word_at(at + 2));
    Real within = at_least(1.0F - down * down - across * across, 0.0F);
    shift += depth > float_of(word_at(at + 4)) ? within * float_of(word_at(at + 5)) : as_real(0.0F);
  }
  if (!any_of(shift != 0.0F)) return shown;
  Real phase = real_of((run.x + setup.corner_x) & 1023) * 0.03125F +
               (float((run.y + setup.corner_y) & 1023) * 0.125F + setup.air.z * 3.0F);
  return shaded_of(index_within(real_of(run.x) + (0.5F + past_ties) + shift * wave_of(phase),
      setup.width) + run.y * setup.stride);
}

/// How much each reflects, if it is paving: a little where it is wet, and much in a puddle.
Real puddle_at(Run run, Real depth) {
  Real deep = saturated((setup.upward_light.w * 0.62F - byte_of(ground_grain(run), 16) *
      (1.0F / 255.0F)) * 12.0F);
  return (deep * 0.5F + setup.upward_light.w * 0.22F) * (1.0F - cover_at(run, depth)) *
         within_unit(1.0F - setup.sky_light.w * 4.0F);
}

Whole finished_pixels(Run run) {
  Whole place = place_at(run.first, run.y);
  Real depth = depth_of(place);
  Whole shown = shimmered(run, depth, shaded_at(run.first, run.y));
  Mask mirror = place != -1 && (place & 0x300) == 0x200;
  Mask paved = (place & 0x3ff) == 0x100 + level_facing && as_mask(setup.upward_light.w > 0.0F);
  if (!any_of(mirror || paved)) return shown;

  Real share = mirror ? as_real(0.72F) : as_real(0.0F);
  if (any_of(paved)) share = paved ? puddle_at(run, depth) : share;
  // A level mirror turns a ray up as steeply as it came down. Each row above is then so much
  // deeper.
  Real height = point_of(run, depth).y;
  Real fall = height - point_of(run, depth + 1.0F).y;
  Real deeper = (depth * setup.away.w + 1.0F) * -setup.down.y / at_least(fall * 2.0F, 1e-3F);
  Real thickness = deeper * 2.0F + 0.25F;
  Whole found = place | -1;
  Mask going = share > 0.0F;
  int highest = run.y - first_solid_row(run);
  for (int first = 1; first <= highest && first < 256 && any_of(going); first += 8) {
    Real farthest = depth + deeper * float(first + 7) + 0.01F;
    if (!may_reflect(run, run.y - first - 6, going, farthest)) continue;
    for (int rows = first; rows < first + 8 && rows <= run.y; rows += 2) {
      Whole there = place_at(run.first, run.y - rows);
      Real before = depth + deeper * float(rows) - depth_of(there) + past_ties;
      Mask hit = going && before > 0.0F && before < thickness && (there & 255) != level_facing;
      found = hit ? (place & 0) + (run.y - rows) * setup.stride : found;
      going = going && !hit;
    }
  }
  Real phase = as_real(float((run.y + setup.corner_y) & 1023) * 0.3125F + setup.air.z);
  Whole column = index_within(real_of(run.x) + (0.5F + past_ties) + wave_of(phase) * setup.air.y,
      setup.width);
  Vec4 sky = setup.has_sky != 0 ? setup.horizon + setup.zenith * 0.5F : setup.sky_light * 255.0F;
  sky = sky * (1.0F - setup.cloud_shaded.w) + setup.mist * setup.cloud_shaded.w;
  Real3 image =
      either(found < 0, uniformly(sky), color_of(shaded_of(found < 0 ? column : found + column)));
  return share > 0.0F ? packed_color(blended(color_of(shown), image, share)) | -0x1000000 : shown;
}
