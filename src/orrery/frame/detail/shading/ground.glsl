// The colour of a relief at a point. It reads `squares` and `records` (detail/relief_maps.hpp), and
// calls `surface_at` and `image_at`. Lengths are in spacings.

struct Soil {
  Vec3 color;
  float glow;
  Vec3 manner;  // its foliage, how it holds snow, and its bumps
};

/// The nearest water or road: how far outside it a place is, and how that runs.
struct Course {
  float outside;
  float half_width;
  Vec2 heading;
  Vec2 place;  // along it and across
  int kind;
};

struct GroundPoint {
  Vec3 world;
  Vec3 view;  // towards the eye
  Vec2 place;
  float pixel;
  float level;  // its logarithm
  Vec4 coarse;  // noise
  Vec4 fine;
};

Soil soil_of(int kind, GroundPoint point) {
  Vec4 color = records[3 * kind];
  Vec4 image = records[3 * kind + 2];
  Soil soil;
  soil.glow = color.w;
  soil.manner = first_three(records[3 * kind + 1]);
  soil.color = first_three(color);
  if (outdoors.painted > 0.0F) return soil;
  if (image.x < 0.0F) {
    soil.color *= 0.7F + 0.6F * point.fine.y;
  } else {
    soil.color = image_at(int(image.x), point.place * image.y,
                          greater(point.level + log_two(image.y * 256.0F), 0.0F));
  }
  return soil;
}

Soil mixed_soil(Soil one, Soil other, float share) {
  one.color = mix(one.color, other.color, share);
  one.glow = mix(one.glow, other.glow, share);
  one.manner = mix(one.manner, other.manner, share);
  return one;
}

int square_at(Vec2 place) { return 3 * (int(place.y) * int(lattice.count.x) + int(place.x)); }

/// The kinds at a square's corners, each weighed by how near they are, with a narrow edge between.
Soil soil_at(Vec2 place, GroundPoint point) {
  Bits kinds = squares[square_at(place)];
  if (kinds == (kinds & 255U) * 16843009U) return soil_of(int(kinds & 255U), point);
  Vec2 part = place - Vec2(floor_of(place.x), floor_of(place.y));
  Vec4 near = Vec4((1.0F - part.x) * (1.0F - part.y), part.x * (1.0F - part.y),
                   (1.0F - part.x) * part.y, part.x * part.y);
  Bits best = kinds & 255U;
  Bits second = best;
  float best_share = 0.0F;
  float second_share = 0.0F;
  for (Bits corner = 0U; corner < 32U; corner += 8U) {
    Bits kind = kinds >> corner & 255U;
    float share =
        ((kinds & 255U) == kind ? near.x : 0.0F) + ((kinds >> 8U & 255U) == kind ? near.y : 0.0F) +
        ((kinds >> 16U & 255U) == kind ? near.z : 0.0F) + (kinds >> 24U == kind ? near.w : 0.0F);
    if (share > best_share) {
      second = best;
      second_share = best_share;
      best = kind;
      best_share = share;
    } else if (kind != best && share > second_share) {
      second = kind;
      second_share = share;
    }
  }
  float edge = lesser(point.pixel * 1.5F + (outdoors.painted > 0.0F ? 0.0F : 0.4F), 1.0F);
  float blend = 0.5F - 0.5F * eased(0.0F, edge, best_share - second_share);
  Soil soil = soil_of(int(best), point);
  return blend > 0.0F ? mixed_soil(soil, soil_of(int(second), point), blend) : soil;
}

Course nearest_course(int square, Vec2 place, float liquid) {
  Course course;
  course.outside = 1e3F;
  course.half_width = 0.0F;
  course.heading = Vec2(0.0F, 0.0F);
  course.place = place;
  course.kind = 0;
  int first = int(squares[square + 1]);
  int end = first + 2 * int(squares[square + 2] >> 8U);
  for (int i = first; i < end; i += 2) {
    Vec4 manner = records[i + 1];
    if (manner.w != liquid) continue;
    Vec4 ends = records[i];
    Vec2 leg = Vec2(ends.z - ends.x, ends.w - ends.y);
    Vec2 off = place - Vec2(ends.x, ends.y);
    float share = dot(off, leg) / dot(leg, leg);
    float outside = length(off - leg * within_unit(share)) - manner.x;
    if (outside >= course.outside) continue;
    course.outside = outside;
    course.half_width = manner.x;
    course.heading = normalized(leg);
    course.place = Vec2(manner.z + dot(off, course.heading),
                        off.y * course.heading.x - off.x * course.heading.y);
    course.kind = int(manner.y);
  }
  return course;
}

/// The share of a pixel that it covers. From afar a thin one fades, and does not break up.
float cover_of(Course course, float pixel) {
  float soft = clamp_number(pixel * 0.7F, 0.004F, 0.28F);
  return eased(soft, -soft, course.outside) * lesser(2.5F * course.half_width / pixel, 1.0F);
}

float snow_at(float height) {
  float place = clamp_number((height - outdoors.lowest_snow) * outdoors.per_snow_step, 0.0F, 7.0F);
  Vec4 low = outdoors.low_snow;
  Vec4 high = outdoors.high_snow;
  return low.x + (low.y - low.x) * within_unit(place) +
         (low.z - low.y) * within_unit(place - 1.0F) + (low.w - low.z) * within_unit(place - 2.0F) +
         (high.x - low.w) * within_unit(place - 3.0F) +
         (high.y - high.x) * within_unit(place - 4.0F) +
         (high.z - high.y) * within_unit(place - 5.0F) +
         (high.w - high.z) * within_unit(place - 6.0F);
}

float in_bands(float light) {
  if (outdoors.painted == 0.0F) return light;
  float steps = square_root(light) * 4.0F;
  float whole = floor_of(steps);
  return square_of((whole + eased(0.44F, 0.56F, steps - whole)) * 0.25F);
}

float sharp_glint(float aligned) {
  float spread = 1.0F / (1.0F + 900.0F * (1.0F - aligned));
  return spread * spread;
}

/// The light that falls on a point, and what of it a mirror there would send to the eye.
struct Lights {
  Vec3 diffuse;
  Vec3 glints;
};

Lights lights_on(GroundPoint point, Vec3 normal, Vec3 mirror, float sunlit, float openness,
                 bool shines) {
  Lights sum;
  sum.diffuse = mix(scene.ground, scene.sky, normal.z * 0.5F + 0.5F) * openness +
                scene.sunlight * in_bands(within_unit(dot(normal, scene.sun)) * sunlit);
  sum.glints = shines ? scene.sunlight *
                            (sunlit * sharp_glint(dot(mirror, normalized(scene.sun + point.view))))
                      : grey(0.0F);
  for (int i = 0; i < int(scene.lamp_count); ++i) {
    Vec3 way = scene.lamps[i].position - point.world;
    float left = 1.0F - dot(way, way) * scene.lamps[i].per_range_squared;
    if (left <= 0.0F) continue;
    way = normalized(way);
    float share =
        left * left *
        (i < int(scene.shadowing_lamps) ? open_to_lamp(i, point.world, normal, true) : 1.0F);
    sum.diffuse += scene.lamps[i].light * in_bands(share * within_unit(dot(normal, way)));
    if (shines)
      sum.glints +=
          scene.lamps[i].light * (share * sharp_glint(dot(mirror, normalized(way + point.view))));
  }
  return sum;
}

/// Noise that runs along a course, or else drifts both ways. Its last two parts are a slope.
Vec4 ripples_on(Course water, GroundPoint point, float pace) {
  float time = outdoors.seconds * pace;
  if (water.half_width > 0.0F) {
    Vec4 run = noise_at(Vec2(water.place.x * 0.16F - time * 0.05F, water.place.y * 0.4F),
                        greater(point.level + 5.8F, 0.0F));
    Vec2 slope =
        water.heading * (run.z - 0.5F) + Vec2(-water.heading.y, water.heading.x) * (run.w - 0.5F);
    return Vec4(run.x, run.y, slope.x * 1.5F, slope.y * 1.5F);
  }
  Vec4 one = noise_at(point.place * Vec2(0.05F, 0.09F) + Vec2(0.004F, 0.008F) * time,
                      greater(point.level + 3.9F, 0.0F));
  Vec4 other = noise_at(point.place * Vec2(0.23F, 0.17F) + Vec2(-0.012F, 0.008F) * time,
                        greater(point.level + 5.4F, 0.0F));
  return Vec4(one.x, 0.5F * (one.y + other.y), one.z + other.z - 1.0F, one.w + other.w - 1.0F);
}

Soil weathered(Soil soil, GroundPoint point, Vec3 normal) {
  float patches = 0.55F + 0.9F * point.coarse.x;
  soil.color = mix(soil.color, outdoors.foliage * brightness(soil.color),
                   within_unit(soil.manner.x * outdoors.foliage_share * patches));
  soil.color *= 1.0F - 0.35F * outdoors.wetness * (1.0F - soil.glow);
  if (outdoors.has_snow == 0.0F) return soil;
  // It is gone first from what is steep, and it lingers on northern slopes.
  float depth = snow_at(point.world.z);
  depth *= 1.0F - 0.9F * eased(0.8F, 0.6F, normal.z) + 0.5F * normal.y;
  float lies =
      eased(-0.06F, 0.12F, depth * 1.15F - 0.12F - 0.4F * point.coarse.y - 0.35F * point.fine.y);
  lies *= within_unit(soil.manner.y + (1.0F - soil.manner.y) * (point.coarse.y - 0.5F)) *
          (1.0F - soil.glow);
  soil.color = mix(soil.color, Vec3(0.82F, 0.86F, 0.92F), lies);
  return soil;
}

/// Linear, and within 1. `sunlit` is what the sun's shadow map lets through.
Vec3 ground_color(Vec3 world, float sunlit) {
  GroundPoint point;
  point.world = world;
  Vec3 sight = outdoors.viewpoint - world;
  float away = greater(length(sight), 1e-6F);
  point.view = sight * (1.0F / away);
  point.place = in_spacings(level_of(world));
  float slant = outdoors.pixel_angle > 0.0F ? point.view.z : outdoors.ahead.z;
  point.pixel = (outdoors.pixel_metres + outdoors.pixel_angle * away) * lattice.per_spacing /
                square_root(greater(magnitude(slant), 0.15F));
  point.level = log_two(point.pixel);
  point.coarse = noise_at(point.place * 0.043F, greater(point.level + 3.5F, 0.0F));
  point.fine = noise_at(point.place * 0.21F, greater(point.level + 5.7F, 0.0F));

  Vec2 across = folded(point.place.x, lattice.count.x);
  Vec2 up = folded(point.place.y, lattice.count.y);
  Vec2 inside = Vec2(across.x, up.x);
  Vec4 surface = surface_at(inside, greater(point.level - 0.5F, 0.0F));
  Vec2 lean = Vec2((surface.x - 0.498F) * across.y, (surface.y - 0.498F) * up.y) * 2.008F;
  Vec3 lie = Vec3(lean.x, lean.y, square_root(greater(1.0F - dot(lean, lean), 0.01F)));

  Vec2 wander = Vec2(point.coarse.z, point.coarse.w) + Vec2(point.fine.z, point.fine.w) * 0.45F -
                Vec2(0.725F, 0.725F);
  Vec2 astray = inside + wander * 1.1F;
  Soil soil = soil_at(Vec2(clamp_number(astray.x, 0.0F, lattice.count.x - 1.0F),
                           clamp_number(astray.y, 0.0F, lattice.count.y - 1.0F)),
                      point);
  float bumps = soil.manner.z * (1.0F - 0.7F * outdoors.painted);
  if (outdoors.painted == 0.0F) soil.color *= 0.8F + 0.4F * point.coarse.y;

  float beyond = distance_beyond(point.place);
  int square = square_at(inside);
  float shore = surface.w - 0.5F + (point.fine.y + point.coarse.y - 1.0F) * 0.1F;
  float wet = eased(-1.0F, 1.0F, shore / clamp_number(point.pixel * 0.2F, 0.002F, 0.05F));
  float deep = within_unit(shore * 2.0F);
  Course water;
  water.half_width = 0.0F;
  water.heading = Vec2(0.0F, 0.0F);
  water.place = inside;
  water.outside = 0.0F;
  water.kind = int(squares[square + 2] & 255U);
  soil = weathered(soil, point, lie);
  if (squares[square + 2] > 255U && beyond == 0.0F) {
    Course stream = nearest_course(square, inside + wander * 0.1F, 1.0F);
    float streams = cover_of(stream, point.pixel);
    soil.color *= 1.0F - 0.3F * eased(0.14F, 0.0F, stream.outside);
    if (streams > wet) {
      water = stream;
      // Its banks wander, and its ripples do not.
      water.place -= Vec2(dot(wander, stream.heading),
                          wander.y * stream.heading.x - wander.x * stream.heading.y) *
                     0.1F;
      wet = streams;
      deep = within_unit(-stream.outside * 1.8F);
    }
    Course road = nearest_course(square, inside, 0.0F);
    float paved = cover_of(road, point.pixel);
    soil.color *= 1.0F - 0.25F * eased(0.06F, 0.0F, road.outside);
    if (paved > 0.0F) {
      soil = mixed_soil(soil, weathered(soil_of(road.kind, point), point, lie), paved);
      // A ford shows through, and the roadbed is level from side to side.
      wet *= 1.0F - 0.55F * paved;
      lie = normalized(mix(lie,
                           Vec3(road.heading.x, road.heading.y, 0.0F) * dot(lean, road.heading) +
                               Vec3(0.0F, 0.0F, 1.0F),
                           paved));
      bumps *= 1.0F - paved;
    }
  }
  Vec3 normal = normalized(lie + Vec3(wander.x, wander.y, 0.0F) * bumps);
  Vec3 mirror = normal;
  float shine = 0.12F * outdoors.wetness;
  if (wet > 0.0F) {
    Vec4 own = records[3 * water.kind];
    GroundPoint larger = point;
    if (own.w > 0.0F) larger.place = point.place * 0.45F;
    Vec4 ripples = ripples_on(water, larger, own.w > 0.0F ? 0.25F : 1.0F);
    Vec3 color = first_three(own);
    if (own.w > 0.0F) {
      // Bright cracks between plates of crust.
      float crack = 1.0F - eased(0.0F, 0.09F, magnitude(ripples.y - 0.5F));
      color = color * (0.06F + 0.6F * ripples.x * ripples.x + 1.1F * crack) +
              Vec3(0.9F, 0.5F, 0.05F) * (crack * crack * crack * crack);
    } else {
      float falls = water.half_width > 0.0F
                        ? within_unit(0.25F + 2.5F * magnitude(dot(lean, water.heading)))
                        : eased(0.06F, 0.0F, shore);
      color =
          mix(color * Vec3(0.9F, 0.95F, 0.6F), color * Vec3(0.2F, 0.3F, 0.3F), square_root(deep));
      if (outdoors.painted > 0.0F) color = first_three(own) * (deep > 0.15F ? 0.7F : 1.0F);
      color = mix(color, grey(0.75F),
                  0.6F * eased(0.85F - 0.4F * falls, 1.0F - 0.3F * falls, ripples.y));
    }
    soil.color = mix(soil.color, color, wet);
    soil.glow = mix(soil.glow, own.w, wet);
    mirror = normalized(mix(normal,
                            Vec3(ripples.z, ripples.w, 0.0F) * (0.08F + 0.32F * outdoors.waves) +
                                Vec3(0.0F, 0.0F, 1.0F),
                            wet));
    normal = normalized(mix(normal, mirror, wet));
    shine = mix(shine, 1.0F - own.w, wet);
  }

  sunlit *= dot(normal, scene.sun) > 0.0F ? open_to_sun(world, true) : 0.0F;
  Lights lights = lights_on(point, normal, mirror, sunlit, surface.z * 1.18F, shine > 0.0F);
  Vec3 color = soil.color * mix(lights.diffuse, grey(1.0F), soil.glow);
  if (shine > 0.0F) {
    float facing = within_unit(dot(mirror, point.view));
    Vec3 reflected =
        outdoors.has_sky > 0.0F ? air_color(mirror * (2.0F * facing) - point.view) : scene.sky;
    float glancing = 0.07F + 0.8F * square_of(1.0F - facing) * (1.0F - facing);
    color = mix(color, reflected, glancing * shine) + lights.glints * (4.0F * shine * shine);
  }
  // What only stands in for land is dull, so that a player sees where the real land ends.
  color = mix(color, grey(0.55F * brightness(color)),
              (0.25F + 0.3F * lattice.mirrors) * eased(0.0F, 0.3F, beyond) *
                  (1.0F - wet * (1.0F - lattice.mirrors)));
  return through_air(soft_limits(color), world);
}
