// What lies behind the meshes of one pixel: the relief where there is a depth, and else the sky.
// Both renderers draw a relief as depths alone, and then shade each pixel once, however small the
// triangles are; or twice, on the edge of a hill.

struct Backdrop {
  float sky;    // its share of the pixel
  Vec4 nearer;  // a point of the ground, and its share
  Vec4 farther;
};

/// Metres from the viewpoint, along the line of sight.
float distance_at(float depth) {
  return outdoors.pixel_angle > 0.0F ? outdoors.depth_base / (1.0F - depth * outdoors.depth_rate)
                                     : outdoors.depth_base + (depth - 0.5F) * outdoors.depth_rate;
}

/// `sum` has the places of some samples in the pixel and their depths beyond `least`, each times
/// its share, and then the shares.
Vec4 ground_point(Vec2 pixel, float least, Vec4 sum) {
  if (sum.w == 0.0F) return sum;
  Vec2 place = pixel + Vec2(sum.x, sum.y) * (1.0F / sum.w);
  float away = distance_at(least + sum.z / sum.w);
  Vec3 aside = outdoors.rightward * place.x + outdoors.downward * place.y;
  Vec3 world = outdoors.viewpoint + outdoors.ahead * away +
               aside * (outdoors.pixel_angle > 0.0F ? away : outdoors.depth_base);
  return Vec4(world.x, world.y,
              outdoors.flat_camera > 0.0F ? land_height(level_of(world)) : world.z, sum.w);
}

/// One sample's part in the sums of two groups: those beyond the depth `parting`, and the rest.
Backdrop with_sample(Backdrop sums, Vec2 place, float depth, float open, float least,
                     float parting) {
  Vec4 part = Vec4(place.x, place.y, depth - least, 1.0F) * (0.25F * open);
  if (depth >= 1.0F) {
    sums.sky += part.w;
  } else if (depth > parting) {
    sums.farther = sums.farther + part;
  } else {
    sums.nearer = sums.nearer + part;
  }
  return sums;
}

Vec2 widened(Vec2 span, float depth, float open) {
  return depth < 1.0F && open > 0.0F ? Vec2(lesser(span.x, depth), greater(span.y, depth)) : span;
}

/// `pixel` is its middle, from that of the picture. `open` is what the meshes leave of each sample.
/// Those lie at Vulkan's standard places times `spread`, which is 0 where all four are one.
Backdrop backdrop_at(Vec2 pixel, Vec4 depth, Vec4 open, float spread) {
  Vec2 span = widened(widened(Vec2(1.0F, 0.0F), depth.x, open.x), depth.y, open.y);
  span = widened(widened(span, depth.z, open.z), depth.w, open.w);
  float nearest = distance_at(span.x);
  bool on_edge = distance_at(span.y) - nearest >
                 12.0F * (outdoors.pixel_metres + outdoors.pixel_angle * nearest);
  float parting = on_edge ? 0.5F * (span.x + span.y) : 1.0F;
  Backdrop sums;
  sums.sky = 0.0F;
  sums.nearer = Vec4(0.0F, 0.0F, 0.0F, 0.0F);
  sums.farther = sums.nearer;
  sums = with_sample(sums, Vec2(-0.125F, -0.375F) * spread, depth.x, open.x, span.x, parting);
  sums = with_sample(sums, Vec2(0.375F, -0.125F) * spread, depth.y, open.y, span.x, parting);
  sums = with_sample(sums, Vec2(-0.375F, 0.125F) * spread, depth.z, open.z, span.x, parting);
  sums = with_sample(sums, Vec2(0.125F, 0.375F) * spread, depth.w, open.w, span.x, parting);
  sums.sky *= outdoors.has_sky;
  sums.nearer = ground_point(pixel, span.x, sums.nearer);
  sums.farther = ground_point(pixel, span.x, sums.farther);
  return sums;
}
