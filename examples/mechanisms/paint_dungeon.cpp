// The rooms, the mechanisms and those who walk among them.
#include "paint.hpp"

namespace mechanisms {
namespace {

/// From a point, in the art's pixels.
Rect patch(Vec2 from, Vec2 corner, Vec2 size) {
  return {from + corner * pixel, from + (corner + size) * pixel};
}

float depth_at(Vec2 place) { return depth::things - place.y / 64; }

/// 0 for a mechanism at rest, and 1 once it has borne the effect for `seconds`.
float travel(const Painting& painting, Entity entity, Name effect, float seconds) {
  if (const auto age = age_of(painting, entity, effect))
    return ease_out(Curve::quadratic, *age / seconds);
  const auto back = age_of(painting, entity, "returning");
  return back ? 1 - ease_in(Curve::quadratic, *back / 0.18F) : 0;
}

/// The Space and a line of text above and below, in whole pixels where the window allows.
void aim_camera(Painting& painting) {
  const Int2 window = painting.frame.size();
  const auto [top, bottom] = hud_margins(painting);
  const Vec2 pixels = greater(to_vec2(window), Vec2{1, 1});
  const float room = greater(pixels.y - top - bottom, pixels.y / 4);
  Rect shown = painting.space.bounds();
  const float metres_a_pixel = greater(shown.size().x / pixels.x, shown.size().y / room);
  shown.min.y -= bottom * metres_a_pixel;
  shown.max.y += top * metres_a_pixel;
  Camera camera = Camera::showing(shown, window);
  const float zoom = camera.pixels_per_metre(window) * pixel;
  const auto whole = static_cast<float>(static_cast<int>(zoom + 0.001F));
  if (whole >= 0.8F * zoom) camera.height *= zoom / whole;
  painting.feed.aimed = true;
  painting.feed.camera = camera.snapped(window);
  painting.frame.set_camera(painting.feed.camera);
}

Name variant_of(std::string_view sprite, Int2 square) {
  return fmt::format("{} {}", sprite, hash_random(square.x, square.y).below(16));
}

/// A wall shows its face to the south, and otherwise its top, with a rim where it ends.
void paint_wall(Frame& frame, const Squares<bool>& walls, Int2 square) {
  const Vec2 corner = to_vec2(square);
  const auto is_top = [&](Int2 at) { return walls[at] && walls[at + Int2{0, -1}]; };
  const auto rim = [&](Vec2 from, Vec2 size) {
    frame.rectangle(patch(corner, from, size), rgb(0x7c7098), depth::walls);
  };
  if (!is_top(square)) {
    frame.sprite(
        {.image = variant_of("bricks", square), .position = middle_of(square), .z = depth::walls});
    rim({0, 13}, {16, 3});
    for (const int side : {-1, 1}) {
      if (walls[square + Int2{side, 0}]) continue;
      frame.rectangle(patch(corner, {side < 0 ? 0.0F : 15, 0}, {1, 13}), palette::ink,
                      depth::walls);
    }
    frame.rectangle(patch(corner, {0, 12}, {16, 1}), palette::ink.faded(0.6F), depth::walls);
    return;
  }
  frame.rectangle(patch(corner, {}, {16, 16}), rgb(0x262038), depth::walls);
  for (const int side : {-1, 1}) {
    const float x = side < 0 ? 0 : 13;
    if (!is_top(square + Int2{side, 0})) rim({x, 0}, {3, 16});
    if (!walls[square + Int2{side, 1}]) rim({x, 13}, {3, 3});
  }
  if (!walls[square + Int2{0, 1}]) rim({0, 13}, {16, 3});
}

void paint_rooms(Frame& frame, const Squares<bool>& walls) {
  const Color shade = palette::night.faded(0.22F);
  for (int y = 0; y < walls.size().y; ++y) {
    for (int x = 0; x < walls.size().x; ++x) {
      if (walls[{x, y}]) {
        paint_wall(frame, walls, {x, y});
        continue;
      }
      const Vec2 corner = to_vec2({x, y});
      frame.sprite({.image = variant_of("floor", {x, y}), .position = middle_of({x, y})});
      if (walls[{x, y + 1}])
        frame.rectangle(patch(corner, {0, 12}, {16, 4}), shade, depth::shadows);
      if (walls[{x - 1, y}]) frame.rectangle(patch(corner, {}, {2, 16}), shade, depth::shadows);
    }
  }
}

void paint_trapdoors(Painting& painting) {
  Frame& frame = painting.frame;
  Squares<bool> pits(painting.space, false, false);
  for_each_placed<Trapdoor>(painting, [&](Entity, Vec2 at) { pits.set(square_at(at), true); });
  for_each_placed<Trapdoor>(painting, [&](Entity entity, Vec2 at) {
    frame.rectangle(Rect::around(at, {1, 1}), rgb(0x05040c), depth::pits);
    if (!pits[square_at(at) + Int2{0, 1}]) {
      frame.sprite({.image = "bricks 0", .position = at, .z = depth::pits});
      for (int band = 0; band < 8; ++band) {
        const auto down = static_cast<float>(band);
        frame.rectangle(patch(at, {-8, 6 - 2 * down}, {16, 2}),
                        rgb(0x05040c).faded(0.45F + 0.09F * down), depth::pits);
      }
    }
    const float swung = travel(painting, entity, "open", 0.2F);
    for (const float side : {-1.0F, 1.0F}) {
      frame.sprite({.image = "leaf",
                    .position = at + Vec2{side / 2, 0},
                    .size = {mix(8, 1, swung) * pixel, 1},
                    .pivot = side < 0 ? pivots::left : pivots::right,
                    .flip = side < 0 ? Flip::none : Flip::horizontal,
                    .tint = mix(colors::white, rgb(0x383448), swung),
                    .z = depth::pits});
    }
  });
}

void paint_plate(Painting& painting, Entity entity, Vec2 at) {
  Frame& frame = painting.frame;
  const float down = travel(painting, entity, "down", 0.1F);
  frame.rectangle(patch(at, {-10, -9}, {20, 18}), mix(rgb(0x248c88), palette::teal, down),
                  depth::pits);
  frame.rectangle(patch(at, {-9, -8}, {18, 16}), palette::ink, depth::pits);
  frame.rectangle(patch(at, {-7, -7}, {14, 6}), rgb(0x34344c), depth::pits);
  frame.sprite(
      {.image = "plate", .position = at + Vec2{0, mix(4, 1, down) * pixel}, .z = depth::pits});
}

void paint_lever(Painting& painting, Entity entity, Vec2 at) {
  Frame& frame = painting.frame;
  frame.sprite({.image = "handle",
                .position = at - Vec2{0, 2 * pixel},
                .rotation = mix(0.7F, -0.7F, travel(painting, entity, "down", 0.18F)),
                .pivot = pivots::bottom,
                .z = depth_at(at)});
  frame.sprite({.image = "lever", .position = at + Vec2{0, pixel}, .z = depth_at(at)});
}

/// Bars that sink into the floor, between two posts.
void paint_gate(Painting& painting, Entity entity, Vec2 at) {
  Frame& frame = painting.frame;
  const float width =
      clamp_number(painting.current.get<Box>(entity)->size.x, 0, largest_space.x) / pixel;
  const Vec2 foot = at - Vec2{width * pixel / 2, 0.4F};
  const float sunk = travel(painting, entity, "open", 0.3F);
  const float height = mix(19, 1, sunk);
  const float z = sunk < 1 ? depth_at(foot) : depth::shadows;
  const auto block = [&](Vec2 corner, Vec2 size, Color color) {
    frame.rectangle(patch(foot, corner, size), color, z);
  };
  block({0, -2}, {width, 4}, palette::ink);
  for (const float rail : {height - 6, height - 14}) {
    if (rail < 1) continue;
    block({0, rail - 1}, {width, 4}, palette::ink);
    block({0, rail}, {width, 2}, rgb(0xb03840));
  }
  for (int bar = 0; bar < static_cast<int>(width / 8); ++bar) {
    const float x = 3 + 8 * static_cast<float>(bar);
    block({x - 1, 0}, {4, height}, palette::ink);
    block({x, 0}, {2, height}, rgb(0x7880a0));
    block({x, 0}, {1, height + 2}, rgb(0xc8d0e8));
  }
  for (const float x : {-4.0F, width - 2}) {
    block({x, -3}, {6, 24}, palette::ink);
    block({x + 1, -2}, {4, 22}, rgb(0x8088a8));
    block({x + 1, 15}, {4, 4}, palette::red);
  }
}

/// Where and how a body is drawn. One that falls slides over its trapdoor, turns and dwindles.
Sprite pose_of(const Painting& painting, Entity entity, Vec2 at, Name image) {
  Sprite pose{.image = image, .position = at + Vec2{0, 0.3F}, .z = depth_at(at)};
  const std::optional<float> age = age_of(painting, entity, "falling");
  if (!age) {
    for (const Vec2 size : {Vec2{14, 3}, {10, 5}}) {
      painting.frame.rectangle(Rect::around(at - Vec2{0, 0.3F}, size * pixel),
                               palette::night.faded(0.22F), depth::shadows);
    }
    return pose;
  }
  const Entity trapdoor = painting.current.get<Effects>(entity)->find("falling")->by;
  const Vec2 hole = painting.position_of(trapdoor).value_or(to_vec3(at)).xy();
  const float gone = ease_in(Curve::quadratic, *age / 0.7F);
  pose.position = mix(pose.position, hole, ease_out(Curve::quadratic, *age / 0.35F));
  pose.size = Vec2{1, 1} * (1 - gone);
  pose.rotation = 5 * gone;
  pose.tint = mix(colors::white, palette::night, gone);
  return pose;
}

void paint_walker(Painting& painting, Entity entity, Vec2 at, Sprite pose, Color feet) {
  const bool walks = length(painting.current.get<Velocity>(entity)->xy()) > 0.5F;
  const float stride = walks ? orrery::sin(static_cast<float>(painting.seconds()) * 17) : 0;
  if (const auto age = age_of(painting, entity, "caught")) {
    const float down = ease_out(Curve::bounce, *age / 0.5F);
    pose.rotation = down * pi / 2;
    pose.position.y -= 0.3F * down;
  } else if (!bears(painting.current, entity, "falling")) {
    const float hop = magnitude(orrery::sin(7 * age_of(painting, entity, "rich").value_or(0))) * 5;
    for (const float side : {-1.0F, 1.0F}) {
      const Vec2 foot{2 * side - 2, hop - 6 + greater(0, 2 * side * stride)};
      painting.frame.rectangle(patch(at, foot, {4, 5}), palette::ink, pose.z);
      painting.frame.rectangle(patch(at, foot + Vec2{1, 1}, {2, 4}), feet, pose.z);
    }
    pose.position.y += (hop + magnitude(stride)) * pixel;
  }
  painting.frame.sprite(pose);
}

void paint_bodies(Painting& painting) {
  const auto facing = [&](Entity entity) {
    return painting.current.get<Rotation>(entity)->facing();
  };
  for_each_placed<Crate>(painting, [&](Entity entity, Vec2 at) {
    painting.frame.sprite(pose_of(painting, entity, at - Vec2{0, 0.2F}, "crate"));
  });
  for_each_placed<Guard>(painting, [&](Entity entity, Vec2 at) {
    Sprite pose = pose_of(painting, entity, at, "guard");
    if (facing(entity).x < -0.1F) pose.flip = Flip::horizontal;
    paint_walker(painting, entity, at, pose, palette::cream);
  });
  for_each_placed<Hero>(painting, [&](Entity entity, Vec2 at) {
    const Vec2 way = bears(painting.current, entity, "rich") ? Vec2{0, -1} : facing(entity);
    const Name upright = way.y > 0 ? Name("hero north") : Name("hero south");
    Sprite pose =
        pose_of(painting, entity, at, magnitude(way.x) > 0.5F ? Name("hero east") : upright);
    if (way.x < -0.5F) pose.flip = Flip::horizontal;
    paint_walker(painting, entity, at, pose, rgb(0x8c5a34));
  });
}

/// Among loose coins. Once it is open, more leap out.
void paint_chest(Painting& painting, Entity entity, Vec2 at) {
  Frame& frame = painting.frame;
  const std::optional<float> open = age_of(painting, entity, "open");
  frame.sprite({.image = open ? Name("chest open") : Name("chest"),
                .position = at + Vec2{0, 0.125F},
                .z = depth_at(at)});
  for (int coin = 0; coin < 26; ++coin) {
    Random random = hash_random(coin, 2);
    const Vec2 spot = random.in_disc(1) * Vec2{1.7F, 0.7F} - Vec2{0, 0.25F};
    frame.rectangle(patch(at + spot, {}, {3, 3}), rgb(0xa06c18), depth::shadows);
    frame.rectangle(patch(at + spot, {0, 1}, {2, 2}), palette::gold, depth::shadows);
    if (!open) continue;
    const float flown = wrap(*open + random.unit(), 1);
    const Vec2 place = at + spot * flown + Vec2{0, 0.3F + 5 * flown * (1 - flown)};
    if (flown < *open) frame.rectangle(patch(place, {}, {2, 2}), palette::gold, depth::flames);
  }
}

void paint_torch(Painting& painting, Entity entity, Vec2 at) {
  Frame& frame = painting.frame;
  frame.sprite({.image = "torch", .position = at + Vec2{0, 2 * pixel}, .z = depth::walls});
  Random random = hash_random(entity.id(), static_cast<int>(painting.seconds() * 9));
  const auto sway = static_cast<float>(random.integer(-1, 1));
  const auto tall = static_cast<float>(random.integer(0, 2));
  frame.rectangle(patch(at, {-2, -1}, {4, 4 + tall}), rgb(0xff7828), depth::flames);
  frame.rectangle(patch(at, {sway - 1, 3 + tall}, {2, 2}), rgb(0xff7828), depth::flames);
  frame.rectangle(patch(at, {-1, -1}, {2, 3 + tall}), rgb(0xffe880), depth::flames);
}

}  // namespace

std::optional<float> age_of(const Painting& painting, Entity entity, Name effect) {
  const auto* effects = painting.current.get<Effects>(entity);
  const RunningEffect* running = effects != nullptr ? effects->find(effect) : nullptr;
  if (running == nullptr) return std::nullopt;
  const Time put{running->since, painting.current.resource<Time>()->rate};
  return greater(0, static_cast<float>(painting.seconds() - put.seconds()));
}

void paint_dungeon(Painting& painting) {
  aim_camera(painting);
  painting.frame.set_background(rgb(0x1f1a34));  // the tops of walls, in their shade
  Squares<bool> walls(painting.space, false, true);
  painting.current.query<const GridCell, const CellTraits>().each(
      [&](const GridCell& cell, const CellTraits& traits) { walls.set(cell.index, traits.solid); });

  paint_rooms(painting.frame, walls);
  paint_trapdoors(painting);
  for_each_placed<Banner>(painting, [&](Entity, Vec2 at) {
    painting.frame.sprite(
        {.image = "banner", .position = at + Vec2{0, 2 * pixel}, .z = depth::walls});
  });
  for_each_placed<Torch>(painting, std::bind_front(paint_torch, std::ref(painting)));
  for_each_placed<Plate>(painting, std::bind_front(paint_plate, std::ref(painting)));
  for_each_placed<Lever>(painting, std::bind_front(paint_lever, std::ref(painting)));
  for_each_placed<Gate>(painting, std::bind_front(paint_gate, std::ref(painting)));
  for_each_placed<Chest>(painting, std::bind_front(paint_chest, std::ref(painting)));
  paint_bodies(painting);
  paint_light(painting, walls);
}

}  // namespace mechanisms
