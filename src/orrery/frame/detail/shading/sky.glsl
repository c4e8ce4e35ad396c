// The sky at a pixel. It reads `outdoors` and `stars`, and calls `vault_at`, `sun_at` and
// `moon_at`.
#include <orrery/frame/detail/shading/star_cells.glsl>

Vec3 starlight_from(Vec3 way, float pixel) {
  Vec3 own = Vec3(dot(way, outdoors.star_x), dot(way, outdoors.star_y), dot(way, outdoors.star_z));
  Vec4 cell = stars[star_cell(own)];
  Vec3 sum = grey(0.0F);
  for (int i = int(cell.x); i < int(cell.x + cell.y); ++i) {
    Vec4 star = stars[i];
    Vec3 off = own - first_three(star);
    float radius = lesser(pixel * (1.25F + 1.6F * square_root(star.w)), 0.008F);
    float core = square_of(within_unit(1.0F - dot(off, off) / (radius * radius)));
    float warmth = star.x * 977.0F - floor_of(star.x * 977.0F);
    sum += mix(Vec3(0.7F, 0.84F, 1.0F), Vec3(1.0F, 0.88F, 0.72F), warmth) *
           (core * core * star.w * 9.0F);
  }
  float band = square_of(within_unit(1.0F - 3.6F * magnitude(dot(own, outdoors.galaxy))));
  if (band > 0.0F && dot(outdoors.galaxy, outdoors.galaxy) > 0.0F) {
    Vec4 dust = noise_at(Vec2(own.x + 0.6F * own.z, own.y - 0.5F * own.z) * 0.6F, 0.0F);
    sum += Vec3(0.022F, 0.024F, 0.034F) * (band * (0.2F + 1.8F * dust.y * dust.y));
  }
  return sum * (outdoors.starlight * eased(0.0F, 0.14F, way.z));
}

/// Where a direction meets a disc, to the right and up in radii; and how much of a pixel is in it.
Vec3 on_disc(Vec3 way, Vec3 middle, Vec3 right, float radius, float pixel) {
  Vec2 place = Vec2(dot(way, right), dot(way, cross(right, middle))) * (1.0F / radius);
  float inside =
      dot(way, middle) > 0.0F ? within_unit((1.0F - length(place)) * radius / pixel + 0.5F) : 0.0F;
  return Vec3(place.x, place.y, inside);
}

Vec3 right_of(Vec3 middle) { return normalized(Vec3(middle.y + 1e-6F, -middle.x, 0.0F)); }
Vec2 on_face(Vec3 disc) { return Vec2(0.5F + 0.5F * disc.x, 0.5F - 0.5F * disc.y); }
float face_level(float texels, float radius, float pixel) {
  return log_two(greater(texels * pixel / (2.0F * radius), 1.0F));
}

/// What lies beyond the air.
Vec3 heavens(Vec3 way, float pixel) {
  Vec3 sum = outdoors.starlight > 0.0F ? starlight_from(way, pixel) : grey(0.0F);
  if (outdoors.sun_radius > 0.0F) {
    Vec3 disc =
        on_disc(way, outdoors.sun_way, right_of(outdoors.sun_way), outdoors.sun_radius, pixel);
    float away = length(way - outdoors.sun_way) / outdoors.sun_radius;
    sum += outdoors.sun_color * (0.2F * (1.0F - disc.z) / (1.0F + away * away));
    if (disc.z > 0.0F) {
      Vec4 face =
          sun_at(on_face(disc), face_level(outdoors.sun_texels, outdoors.sun_radius, pixel));
      sum = mix(sum, first_three(face) * outdoors.sun_color, disc.z * face.w);
    }
  }
  if (outdoors.moon_radius > 0.0F) {
    Vec3 right = right_of(outdoors.moon_way);
    Vec3 disc = on_disc(way, outdoors.moon_way, right, outdoors.moon_radius, pixel);
    float full = 0.5F - 0.5F * dot(outdoors.moon_way, outdoors.sun_way);
    float away = length(way - outdoors.moon_way) / outdoors.moon_radius;
    sum += outdoors.moon_color * (0.07F * full * full / (1.0F + away * away));
    if (disc.z > 0.0F) {
      Vec4 face =
          moon_at(on_face(disc), face_level(outdoors.moon_texels, outdoors.moon_radius, pixel));
      Vec3 normal =
          right * disc.x + cross(right, outdoors.moon_way) * disc.y -
          outdoors.moon_way * square_root(within_unit(1.0F - disc.x * disc.x - disc.y * disc.y));
      float facing = dot(normal, outdoors.sun_way);
      float lit = eased(-0.04F, 0.14F, facing) * (0.55F + 0.45F * within_unit(facing)) + 0.012F;
      sum = mix(sum, first_three(face) * outdoors.moon_color * lit, disc.z * face.w);
    }
  }
  return sum;
}

Vec3 behind_clouds(Vec3 light, Vec3 way, float pixel) {
  // The layer is bent down a little, so that it reaches the horizon at a finite distance.
  float above =
      greater(outdoors.cloud_height - outdoors.viewpoint.z, 0.05F / outdoors.per_cloud_period);
  float away = above / (way.z + 0.07F);
  Vec2 point = level_of(outdoors.viewpoint) + level_of(way) * away;
  float blur = pixel * away / square_root(way.z + 0.07F);
  Vec2 place = (point - outdoors.cloud_drift) * (outdoors.per_cloud_period * 5.0F);
  float wisps =
      noise_at(place, log_two(greater(blur * outdoors.per_cloud_period * 1280.0F, 1.0F))).y - 0.5F;
  float depth = cloud_depth(point, blur) + 0.3F * wisps;
  if (depth <= 0.0F) return light;
  float sunward =
      cloud_depth(point + level_of(scene.sun) * (0.012F / outdoors.per_cloud_period), blur);
  float shade = within_unit(0.05F + 1.5F * depth * (1.2F - 0.75F * outdoors.cloud_cover) +
                            1.4F * (sunward - depth));
  float lining = square_of(square_of(square_of(within_unit(dot(way, outdoors.sun_way)))));
  Vec3 color = mix(outdoors.cloud_lit + outdoors.glow * lining, outdoors.cloud_shaded, shade);
  return mix(light, color, eased(0.0F, 0.3F, depth) * eased(0.0F, 0.13F, way.z));
}

/// `pixel` is counted from the middle of the picture.
Vec3 sky_color(Vec2 pixel) {
  Vec3 sight = outdoors.ahead + outdoors.rightward * pixel.x + outdoors.downward * pixel.y;
  Vec3 way = normalized(sight);
  Vec3 air = air_color(way);
  if (way.z <= 0.0F) return air;
  float angle = length(outdoors.rightward) / length(sight);
  Vec3 light = air;
  if (outdoors.vault > 0.0F) {
    Vec4 vault = vault_at(
        Vec2(atan2(way.x, way.y) * 0.15915494F, atan2(length(level_of(way)), way.z) * 0.63661977F));
    light = mix(light, first_three(vault) * outdoors.vault_tint,
                vault.w * outdoors.vault * eased(0.0F, 0.06F, way.z));
  }
  light += heavens(way, angle) * eased(0.0F, 0.025F, way.z);
  if (outdoors.cloud_cover > 0.0F) light = behind_clouds(light, way, angle);
  if (outdoors.fog > 0.0F) {
    float over =
        greater((outdoors.viewpoint.z - outdoors.fog_level) * outdoors.per_fog_depth, 0.0F);
    light = mix(air, light, exp(-outdoors.fog * exp(-over) / (outdoors.per_fog_depth * way.z)));
  }
  return light;
}
