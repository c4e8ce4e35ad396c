// All shadows but those of the sun's map: the relief's, the clouds', the movers' and the lamps'.
// It reads `scene`, `outdoors`, `shade_depths` and `mover_words`, and calls `lamp_map_at`.

/// How far the land at a place, which is in spacings, lies under the shadow of other land.
float depth_in_shade(Vec2 place) {
  Vec2 last = lattice.count - Vec2(1.0F, 1.0F);
  Vec2 at = Vec2(clamp_number(place.x, 0.0F, last.x), clamp_number(place.y, 0.0F, last.y));
  Vec2 node = Vec2(floor_of(at.x), floor_of(at.y));
  int first = int(node.x) * outdoors.shade_strides.x + int(node.y) * outdoors.shade_strides.y;
  int right = node.x < last.x ? outdoors.shade_strides.x : 0;
  int up = node.y < last.y ? outdoors.shade_strides.y : 0;
  return mix(mix(shade_depths[first], shade_depths[first + right], at.x - node.x),
             mix(shade_depths[first + up], shade_depths[first + up + right], at.x - node.x),
             at.y - node.y);
}

/// Spacings from a place to the lattice.
float distance_beyond(Vec2 place) {
  Vec2 over = greater(-place, place - lattice.count + Vec2(1.0F, 1.0F));
  return greater(greater(over.x, over.y) - 0.5F, 0.0F);
}

/// `place` is from 0 to 1 across and down. A mask has 32 by 32 bytes.
float silhouette_at(int mask, Vec2 place) {
  Vec2 at = place * 32.0F - Vec2(0.5F, 0.5F);
  Vec2 low = Vec2(floor_of(at.x), floor_of(at.y));
  float sum = 0.0F;
  for (int corner = 0; corner < 4; ++corner) {
    int x = int(low.x) + corner % 2;
    int y = int(low.y) + corner / 2;
    if (x < 0 || y < 0 || x > 31 || y > 31) continue;
    Bits alpha = mover_words[mask + y * 8 + x / 4] >> Bits(8 * (x % 4)) & 255U;
    sum += float(alpha) * (1.0F - magnitude(at.x - float(x))) * (1.0F - magnitude(at.y - float(y)));
  }
  return eased(40.0F, 200.0F, sum);
}

/// The share of a light that one mover hides. `way` leads to the light, which is `reach` away.
float hidden_by_mover(int mover, Vec3 world, Vec3 way, float reach, bool on_ground) {
  Vec3 off = Vec3(float_of(mover_words[mover]), float_of(mover_words[mover + 1]),
                  float_of(mover_words[mover + 2])) -
             world;
  float across = float_of(mover_words[mover + 3]);  // below 0 if it is mirrored
  float height = float_of(mover_words[mover + 4]);
  int mask = int(mover_words[mover + 5]);
  float radius = 0.5F * magnitude(across);
  // Not on its own body.
  if (!on_ground && off.z < 0.0F && length(level_of(off)) < (mask != 0 ? height : 1.5F * radius))
    return 0.0F;
  float run = greater(length(level_of(way)), 1e-3F);
  Vec2 heading = (level_of(way) + Vec2(1e-9F, 0.0F)) * (1.0F / run);
  float along = dot(level_of(off), heading);
  // Under a high sun a silhouette would shrink to a line.
  float slope = mask != 0 ? lesser(way.z / run, 1.3F) : way.z / run;
  float longest = height * 1.6F / greater(slope, 0.25F) + 2.0F * radius;
  float strength = 1.0F - eased(0.75F * longest, longest, along);
  if (along > reach * run) return 0.0F;
  float met = along * slope - off.z;
  if (mask != 0) {
    float aside = level_of(off).x * heading.y - level_of(off).y * heading.x;
    // It faces the same way as the picture does, from whichever side it is lit.
    float hand =
        heading.y * outdoors.rightward.x - heading.x * outdoors.rightward.y > 0.0F ? -1.0F : 1.0F;
    if (along < 0.0F) return 0.0F;
    return strength * silhouette_at(mask, Vec2(0.5F + hand * aside / across, 1.0F - met / height));
  }
  Vec3 nearest = off + Vec3(0.0F, 0.0F, clamp_number(met, 0.0F, greater(height - radius, 0.0F)));
  float gap = length(nearest - way * greater(dot(nearest, way), 0.0F));
  return 0.8F * strength * (1.0F - eased(0.25F * radius, 1.6F * radius, gap));
}

float past_movers(Vec3 world, Vec3 way, float reach, bool on_ground) {
  if (outdoors.has_movers == 0.0F) return 1.0F;
  Vec2 at = (level_of(world) - outdoors.mover_origin) * outdoors.per_mover_cell;
  if (!(at.x >= 0.0F && at.y >= 0.0F && at.x < 64.0F && at.y < 64.0F)) return 1.0F;
  int cell = int(at.y) * 64 + int(at.x);
  float share = 1.0F;
  for (int i = int(mover_words[cell]); i < int(mover_words[cell + 1]); ++i)
    share *= 1.0F - hidden_by_mover(int(mover_words[i]), world, way, reach, on_ground);
  return share;
}

float open_to_sun(Vec3 world, bool on_ground) {
  float share = 1.0F;
  if (outdoors.shade_strides.x != 0) {
    Vec2 place = in_spacings(level_of(world));
    float depth = depth_in_shade(place);
    if (!on_ground) depth += land_height(level_of(world)) - world.z;
    share -= eased(0.0F, 0.09F * lattice.spacing, depth) *
             (1.0F - eased(0.0F, 6.0F, distance_beyond(place)));
  }
  if (outdoors.cloud_cover > 0.0F && share > 0.0F) {
    float away = (outdoors.cloud_height - world.z) / greater(scene.sun.z, 0.3F);
    share *=
        1.0F - 0.75F * eased(0.0F, 0.3F, cloud_depth(level_of(world + scene.sun * away), 0.0F));
  }
  return share > 0.0F && scene.shadow_texel > 0.0F
             ? share * past_movers(world, scene.sun, 1e30F, on_ground)
             : share;
}

/// For one of the first `scene.shadowing_lamps`.
float open_to_lamp(int lamp, Vec3 world, Vec3 normal, bool on_ground) {
  Vec3 way = scene.lamps[lamp].position - world;
  float reach = greater(length(way), 1e-6F);
  // Lifted by a few texels, lest a surface shade itself.
  Vec3 point = world + normal * (reach * 0.012F) + way * 0.006F;
  Vec3 out_to = point - scene.lamps[lamp].position;
  Vec3 size = Vec3(magnitude(out_to.x), magnitude(out_to.y), magnitude(out_to.z));
  int axis = size.x >= size.y && size.x >= size.z ? 0 : (size.y >= size.z ? 1 : 2);
  int face = lamp * 6 + 2 * axis + (out_to[axis] < 0.0F ? 1 : 0);
  Vec4 place = scene.to_lamp_faces[face] * Vec4(point.x, point.y, point.z, 1.0F);
  Vec3 at = first_three(place) * (1.0F / greater(place.w, 1e-9F));
  Vec2 texel = Vec2(clamp_number(at.x, 2.0F, 510.0F), clamp_number(at.y, 2.0F, 510.0F));
  float share = 0.0F;
  for (int corner = 0; corner < 4; ++corner) {
    int row = corner / 2;
    share += 0.25F * lamp_map_at(face, texel + Vec2(float(corner % 2) - 0.5F, float(row) - 0.5F),
                                 lesser(at.z, 1.0F));
  }
  if (outdoors.has_hills > 0.0F) {
    for (int i = 1; i < 8; ++i) {
      Vec3 passed = world + way * (0.125F * float(i));
      share = lesser(share,
                     1.0F - eased(0.0F, 0.02F * reach, land_height(level_of(passed)) - passed.z));
    }
  }
  return share > 0.0F ? share * past_movers(world, way * (1.0F / reach), reach, on_ground) : 0.0F;
}
