// Small sums that the rest of this folder shares.

float within_unit(float x) { return clamp_number(x, 0.0F, 1.0F); }
float square_of(float x) { return x * x; }
Vec2 level_of(Vec3 way) { return Vec2(way.x, way.y); }
Vec3 first_three(Vec4 four) { return Vec3(four.x, four.y, four.z); }
Vec3 grey(float light) { return Vec3(light, light, light); }
float brightness(Vec3 light) { return dot(light, Vec3(0.25F, 0.65F, 0.1F)); }

/// From 0 at `from` to 1 at `to`, with no corner at either.
float eased(float from, float to, float x) {
  float share = within_unit((x - from) / (to - from));
  return share * share * (3.0F - 2.0F * share);
}

/// What is too bright for a screen is bent in below 1.
float soft_limit(float x) { return x > 0.8F ? 1.0F - 0.04F / (x - 0.6F) : x; }
Vec3 soft_limits(Vec3 light) {
  return Vec3(soft_limit(light.x), soft_limit(light.y), soft_limit(light.z));
}
