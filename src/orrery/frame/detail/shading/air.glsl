// The colour of the air, the clouds, and what mist does to light. It reads `outdoors`, and calls
// `noise_at(place, level)`.

/// Without what is in the sky. Below the horizon it is as on it.
Vec3 air_color(Vec3 way) {
  float low = square_of(square_of(1.0F - within_unit(way.z)));
  low = mix(low * low, square_of(square_of(low * low)), 0.3F) * 0.85F + 0.15F * low;
  float near = square_of(square_of(dot(way, outdoors.sun_way) * 0.5F + 0.5F));
  float nearer = square_of(square_of(near));
  float halo = square_of(square_of(square_of(nearer)));
  Vec3 glow = outdoors.glow * (1.1F * near * low + 0.35F * nearer * (0.2F + low) + 0.4F * halo);
  return soft_limits(mix(outdoors.zenith, outdoors.horizon, low) + glow);
}

/// Above 0 in a cloud, and up to about 1 in the thickest. `blur` is in metres.
float cloud_depth(Vec2 point, float blur) {
  Vec2 place = (point - outdoors.cloud_drift) * outdoors.per_cloud_period;
  float level = log_two(greater(blur * outdoors.per_cloud_period * 256.0F, 1.0F));
  return noise_at(place, level).x + outdoors.cloud_cover * 1.25F - 1.05F;
}

Vec3 through_air(Vec3 light, Vec3 world) {
  if (outdoors.has_sky == 0.0F) return light;
  // By night the eye loses colour in all but bright light.
  float seen = brightness(light);
  light =
      mix(light, Vec3(0.55F, 0.95F, 2.1F) * seen, outdoors.night / (1.0F + 260.0F * seen * seen));
  Vec3 way = world - outdoors.viewpoint;
  float away = greater(length(way), 1e-6F);
  float thickness = outdoors.haze;
  if (outdoors.fog > 0.0F) {
    float here = greater((world.z - outdoors.fog_level) * outdoors.per_fog_depth, 0.0F);
    float there =
        greater((outdoors.viewpoint.z - outdoors.fog_level) * outdoors.per_fog_depth, 0.0F);
    float rise = magnitude(there - here) + 0.001F;
    thickness += outdoors.fog * exp(-lesser(here, there)) * (1.0F - exp(-rise)) / rise;
  }
  // The land also fades out before the camera's range cuts it off.
  float clear = exp(-thickness * away) * (1.0F - eased(0.55F, 0.98F, away / outdoors.farthest));
  // Thin haze is the blue of the sky, and only a depth of it the horizon's colour.
  Vec3 air = air_color(way * (1.0F / away));
  air = mix(air, mix(outdoors.zenith, air, 0.25F),
            clear * clear * outdoors.haze / greater(thickness, 1e-20F));
  return mix(air, light, clear);
}
