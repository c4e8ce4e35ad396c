// The light of lamps and of glowing pixels in a pixel layer. See pixels.glsl.

/// Walks over the picture towards the lamp, and looks for a surface just before the ray. All of a
/// cell's row take the same steps, of two pixels or less, so each step reads from one row.
Mask is_shadowed(Vec4 lamp, Mask asked, Run run, Real depth) {
  float middle = lamp.x - float(run.first & ~7) - 4.0F;
  float down = lamp.y - float(run.y) - 0.5F;
  float span = greater(magnitude(middle) + 4.0F, magnitude(down));
  float stride = 2.0F / span;
  int steps = int(lesser(span * 0.5F - 2.0F, 512.0F));  // a lamp is not shadowed by its own housing
  Real start = real_of(run.x) + (0.5F + past_ties);
  Real across = lamp.x - start;
  Real deeper = lamp.z - depth;
  Real thickness = absolute(deeper) * stride + 0.3F;
  Mask going = asked;
  Lookahead ahead = lookahead_of(run, asked, lamp, stride, depth);
  for (int first = 1; first <= steps; first += 4) {
    if (!may_hide(ahead, first)) continue;
    for (int i = first; i < first + 4 && i <= steps; ++i) {
      float share = float(i) * stride;
      int row = int(clamp_number(float(run.y) + 0.5F + past_ties + down * share, 0.0F,
          float(setup.height - 1)));
      Whole place = place_along(index_within(start + across * share, setup.width), row);
      Real before = depth + deeper * share - depth_of(place);
      // What is level lies under the ray, however near it looks.
      going = going && !(before > 0.06F && before < thickness && (place & 255) != level_facing);
    }
    if (!any_of(going)) break;
  }
  return asked && !going;
}

/// The share of a lamp's light that goes that way, from the lamp, and that far.
Real lamp_reach(int lamp, Real3 way, Real square) {
  Real near = at_least(1.0F - square * lamp_at(lamp).place.w, 0.0F);
  Real level = near * near * (near * near * 0.6F + 0.3F);
  Vec4 toward = lamp_at(lamp).toward;
  Vec4 shade = lamp_at(lamp).shade;
  if (toward.w > -2.0F)
    level *= saturated((dot(way, uniformly(toward)) - toward.w) * lamp_at(lamp).right.w);
  if (shade.w < 2.0F) level *= saturated((shade.w - dot(way, uniformly(shade))) * 16.0F);
  return level;
}

Real3 lamp_color(int lamp, Real3 way) {
  if (lamp_at(lamp).pattern_at < 0) return uniformly(lamp_at(lamp).color);
  PixelLamp own = lamp_at(lamp);
  Real across = way.x / at_least(absolute(way.x) + absolute(way.z), 1e-6F) * 0.25F;
  across = way.z < 0.0F ? 0.75F - across : 0.25F + across;
  Real down = 0.5F - way.y * 0.5F;
  if (own.toward.w > -2.0F) {
    Real scale = 0.5F / at_least(dot(way, uniformly(own.toward)), 1e-3F);
    across = 0.5F + dot(way, uniformly(own.right)) * scale;
    down = 0.5F - dot(way, uniformly(own.up)) * scale;
  }
  Whole index =
      index_within(down * float(own.pattern_height), own.pattern_height) * own.pattern_width +
                index_within(across * float(own.pattern_width), own.pattern_width);
  return uniformly(own.color * (1.0F / 255.0F)) * color_of(word_of(index + own.pattern_at));
}

/// Light that falls on surfaces, and the colour that the air before them gets from it.
struct Glare {
  Real3 on_surface;
  Real3 in_air;
};

int cell_of(Run run) { return (run.y >> 3) * setup.cells_across + (run.first >> 3); }

/// Whether a lamp or a glowing pixel may light the run.
bool has_glare(Run run) {
  int cell = setup.lamps_at + cell_of(run) * 3;
  return (word_at(cell) | word_at(cell + 1) | word_at(cell + 2)) != 0U;
}

Real3 halo_of(int lamp, Run run, Real depth) {
  Real3 way = point_of(run, as_real(lamp_at(lamp).seen.z)) - uniformly(lamp_at(lamp).place);
  Real square = dot(way, way);
  way = way * (1.0F / root(at_least(square, 1e-6F)));
  Real level = lamp_reach(lamp, way, square) * saturated(depth - lamp_at(lamp).seen.z + 1.0F);
  return lamp_color(lamp, way) *
      (banded(level, setup.sunlight.w, run.dither) * (lamp_at(lamp).up.w * 255.0F));
}

/// With `solid`, the pixels have a facing and take shadows.
Glare with_lamplight(Glare sum, Run run, Mask asked, Whole place, bool solid) {
  int cell = setup.lamps_at + cell_of(run) * 3;
  bool is_asked = any_of(asked);
  if ((word_at(cell) | word_at(cell + 1)) == 0U || (!is_asked && setup.has_halos == 0)) return sum;
  Real depth = depth_of(place);
  Real3 point = point_of(run, depth);
  Real3 facing = rough_facing_of(place);
  // Three quarters of a unit, near enough.
  Real size = dot(facing, facing);
  facing = facing * ((size * 6.1e-5F - 0.00628F) * size + 0.2685F);
  for (int part = 0; part < 2; ++part) {
    for (Bits left = word_at(cell + part); left != 0U; left &= left - 1U) {
      int lamp = part * 32 + lowest_bit(left);
      if (solid && lamp_at(lamp).up.w > 0.0F) sum.in_air = sum.in_air + halo_of(lamp, run, depth);
      if (!is_asked) continue;
      Real3 way = point - uniformly(lamp_at(lamp).place);
      Real square = dot(way, way);
      Mask reached = asked && square < lamp_at(lamp).reach;
      if (!any_of(reached)) continue;
      way = way * (1.0F / root(at_least(square, 1e-6F)));
      Real level = lamp_reach(lamp, way, square);
      if (solid && lamp_at(lamp).color.w > 0.0F) level *= saturated(0.4F - dot(way, facing));
      level = reached ? banded(level, setup.sunlight.w * 2.0F, run.dither) : as_real(0.0F);
      if (solid && lamp_at(lamp).seen.w > 0.0F && any_of(level > 0.0F))
        level = is_shadowed(lamp_at(lamp).seen, level > 0.0F, run, depth) ? as_real(0.0F) : level;
      sum.on_surface = sum.on_surface + lamp_color(lamp, way) * level;
    }
  }
  return sum;
}

Vec4 glow_node(int node) {
  return Vec4(float_of(word_at(node)), float_of(word_at(node + 1)), float_of(word_at(node + 2)),
              float_of(word_at(node + 3)));
}

/// The light of the glowing pixels about these fades with their difference in depth.
Glare with_glowlight(Glare sum, Run run, Real depth) {
  if (word_at(setup.lamps_at + cell_of(run) * 3 + 2) == 0U) return sum;
  int node = setup.glows_at + cell_of(run) * 4;
  int below = node + setup.cells_across * 4;
  float down = (float(run.y & 7) + 0.5F) * 0.125F;
  Vec4 left = glow_node(node) * (1.0F - down) + glow_node(below) * down;
  Vec4 right = glow_node(node + 4) * (1.0F - down) + glow_node(below + 4) * down;
  Real across = (real_of(run.x & 7) + 0.5F) * 0.125F;
  Real3 light = blended(uniformly(left), uniformly(right), across);
  Real total = at_least(light.x + light.y + light.z, 1e-4F);
  Real share = 1.0F / total;
  Real behind = depth - (across * (right.w - left.w) + left.w) * share;
  light = light * (banded(total / (total * 0.3F + 1.0F), setup.sunlight.w, run.dither) * share);
  return Glare(sum.on_surface + light * (1.0F / (behind * behind * 0.06F + 1.0F)),
               sum.in_air + light * (saturated(behind * 0.3F + 1.0F) * setup.toward_sun.w));
}
