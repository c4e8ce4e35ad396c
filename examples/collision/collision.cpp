// Boxes of many sizes and masses bounce in a walled arena, and flash as hard as they are hit.
// Try --set count=100000, or --set edges=wrap.
#include <orrery/orrery.hpp>
using namespace orrery;

struct Options {
  int count = 2000;
  Edge edges = Edge::stop;
};

struct Glow {
  Color resting;
  float heat = 0;  ///< 1 just after a hard hit, and 0 at rest
};

/// One box to a cell of a grid, in a space that grows with their number.
Result<> fill(World& world) {
  const Options options = *world.resource<Options>();
  if (options.count < 0 || options.count > 4'000'000) {
    return Error{ErrorCode::too_large, "count must be from 0 to 4000000.", {"--set"}};
  }
  constexpr float pitch = 2.2F;
  const int rows = static_cast<int>(square_root(static_cast<float>(options.count) * 9 / 16)) + 1;
  const int columns = options.count / rows + 1;
  world.set_resource(Space{to_vec2({columns, rows}) * pitch, {options.edges, options.edges}});

  Random random{world.resource<Random>()->state};
  for (int i = 0; i < options.count; ++i) {
    const Vec2 center = (to_vec2({i / rows, i % rows}) + Vec2{0.5F, 0.5F}) * pitch;
    const float bulk = ease_in(Curve::cubic, random.unit());
    const Vec2 size = Vec2{1, 1} * mix(0.5F, 1.7F, bulk);
    const Color color = mix(rgb(0x2f5d9e), rgb(0x35b0a0), bulk);
    world.spawn(Position::at(center), Velocity::of(random.in_disc(3 / size.x)), Box{size},
                Collider{.mass = size.x * size.y, .restitution = 1},
                Look{.size = size, .tint = color}, Glow{color});
  }
  return {};
}

void heat_up(Events<ContactBegan> hits, Lookup<Glow> glows) {
  for (const auto& [contact] : hits) {
    for (const Entity entity : {contact.a, contact.b}) {
      if (Glow* glow = glows.get(entity)) {
        glow->heat = clamp(0.3F + contact.impulse / 4, glow->heat, 1);
      }
    }
  }
}

void cool_down(Time time, Query<Glow, Look> boxes) {
  boxes.parallel_each([&](Glow& glow, Look& look) {
    const Color flash = mix(rgb(0xff5a3c), rgb(0xfff3c4), glow.heat * glow.heat);
    look.tint = mix(glow.resting, flash, lesser(glow.heat * 2.5F, 1));
    glow.heat = approach(glow.heat, 0, 3 * time.dt());
  });
}

void paint_arena(Painting& painting) {
  Frame& frame = painting.frame;
  frame.set_background(rgb(0x070a12));
  frame.rectangle(painting.space.bounds(), rgb(0x111827), -1);
  const std::string status =
      fmt::format("{} boxes, {} new contacts. Hold R to rewind.", painting.current.size(),
                  painting.current.events<ContactBegan>().size());
  frame.overlay().rectangle({{0, 0}, {static_cast<float>(frame.size().x), 32}}, rgba(0x070a12d0));
  frame.overlay().text(status, {12, 7});
}

ORRERY_GAME {
  return Game{{.title = "Collision"},
              Options{},
              stage("arena")
                  .plugins([](Plugins& plugins) {
                    auto& motion = plugins.add<Motion>();
                    plugins.add<Collision>(motion);
                  })
                  .spawn(fill)
                  .systems(heat_up, cool_down)
                  .scenes(paint_arena, paint_looks)};
}
