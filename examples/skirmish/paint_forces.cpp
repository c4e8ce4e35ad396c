// Wells, units, shots and wrecks, and the fog over them.
#include <orrery/plugins/board/paint.hpp>
#include <orrery/plugins/motion/velocity.hpp>
#include <orrery/plugins/particles/paint.hpp>
#include <orrery/plugins/selection/paint.hpp>
#include <orrery/plugins/vision/paint.hpp>

#include "paint.hpp"

namespace skirmish {
namespace {

constexpr Color steel = rgb(0x262a34);

void paint_well(Painting& painting, const Well& well, Vec2 at) {
  Frame& frame = painting.frame;
  const int player = painting.feed.player;
  const Color color = color_of(painting, well.last_seen[player]);
  frame.disc(at, well_radius, color.faded(0.16F), -10);
  frame.ring(at, well_radius, 0.08F, color.faded(0.8F), -10);
  const float claim = painting.current.resource<FogMap>()->sees(player, at) ? well.claim : 0;
  const auto rim = [&](int step) {
    return at + direction(pi / 2 - tau * static_cast<float>(step) / 48) * (well_radius - 0.04F);
  };
  for (int step = 0; magnitude(claim) < 1 && static_cast<float>(step) < magnitude(claim) * 48;
       ++step)
    frame.line(rim(step), rim(step + 1), 0.24F, color_of(painting, claim > 0 ? 1 : 0), -10);
  frame.disc(at + Vec2{0.14F, -0.18F}, 0.72F, shade, -10);
  frame.disc(at, 0.72F, steel, -10);
  frame.disc(at, 0.64F, color, -10);
  frame.disc(at, 0.46F, rgb(0x6a4410), -10);
  const float turn = well.last_seen[player] == nobody ? 0 : static_cast<float>(painting.seconds());
  for (const auto& [side, tint] :
       {std::pair(0.56F, rgb(0xf0b028)), std::pair(0.28F, rgb(0xfff0a0))})
    frame.sprite(
        {.position = at, .size = {side, side}, .rotation = turn + pi / 4, .tint = tint, .z = -10});
}

/// What lies under the units.
void paint_sites(Painting& painting) {
  Frame& frame = painting.frame;
  painting.current.query<const Well, const Position>().each(
      [&](const Well& well, const Position& at) { paint_well(painting, well, at.xy()); });
  painting.current.query<const Wreck, const Position>().each(
      [&](Entity entity, const Wreck& wreck, const Position& at) {
        const float left = lesser(wreck.seconds_left / 8, 1);
        frame.shadow(Rect::around(at.xy(), Vec2{1.3F, 1.3F} * wreck.width), wreck.width,
                     wreck.width * 0.35F, rgb(0x201810).faded(0.5F * left), -11);
        frame.sprite({.position = at.xy(),
                      .size = Vec2{0.6F, 0.4F} * wreck.width,
                      .rotation = static_cast<float>(entity.index),
                      .tint = rgb(0x40383a).faded(left),
                      .z = -11});
      });
}

void paint_unit(Painting& painting, Entity entity, const Unit& unit, const Position& position) {
  // Both sides know where the bases are.
  const bool hidden = is_hidden(painting, entity);
  if (hidden && unit.model != Model::base) return;
  const Specs& specs = specs_of(unit.model);
  const Vec2 at = painting.position_of(entity, position).xy();
  const bool flashes = painting.current.resource<Time>()->tick < unit.flashes_until;
  const Color color = mix(color_of(painting, unit.player), colors::white, flashes ? 0.5F : 0);
  paint_model(painting.frame, unit.model, color, at, painting.angle_of(entity), unit.turret);
  if (hidden || unit.health >= specs.health) return;
  const float share = static_cast<float>(unit.health) / static_cast<float>(specs.health);
  Rect bar = Rect::around(at + Vec2{0, specs.width * 0.55F + 0.3F}, {specs.width, 0.12F});
  painting.frame.rectangle(bar.grown({0.04F, 0.04F}), rgba(0x10141cd0), 20);
  bar.max.x = mix(bar.min.x, bar.max.x, greater(share, 0));
  painting.frame.rectangle(bar, hsv(0.33F * greater(share, 0), 0.75F, 0.95F), 20);
}

void paint_round(Painting& painting, Vec3 at, const Round& round, Vec2 pace) {
  Frame& frame = painting.frame;
  if (round.from == Model::mortar) {
    frame.disc(at.xy(), 0.15F, shade, 0);
    frame.disc(at.xy() + Vec2{0, at.z * 0.6F}, 0.2F, steel, 10);
    frame.disc(at.xy() + Vec2{0, at.z * 0.6F}, 0.12F, rgb(0xffc050), 10);
    return;
  }
  const float width = round.from == Model::buggy ? 0.06F : 0.13F;
  const Vec2 tail = at.xy() - pace * 0.025F;
  frame.line(tail, at.xy(), width + 0.1F, color_of(painting, round.player).faded(0.5F), 0.5F);
  frame.line(tail, at.xy(), width, rgb(0xfff8d8), 0.5F);
}

/// The player's rally flag, and a ring that closes on the place of their last order.
void paint_signs(Painting& painting) {
  Frame& frame = painting.frame;
  const Camp& camp = painting.current.resource<Match>()->camps[painting.feed.player];
  constexpr float z = board_depth::fog + 1;
  const Vec2 top = camp.rally + Vec2{0, 1.2F};
  frame.line(camp.rally, top, 0.08F, rgb(0xf4ecd8), z);
  frame.triangle(top, top + Vec2{0.8F, -0.28F}, top - Vec2{0, 0.56F},
                 color_of(painting, painting.feed.player), z);
  if (!camp.ordered_at) return;
  const Time time{*camp.ordered_at, painting.current.resource<Time>()->rate};
  const float left = 1 - 2 * static_cast<float>(painting.seconds() - time.seconds());
  if (left > 0) frame.ring(camp.ordered_to, 0.2F + left, 0.12F, colors::white.faded(left), z);
}

}  // namespace

bool is_hidden(const Painting& painting, Entity entity) {
  return !painting.current.resource<Match>()->is_over && is_hidden_by_fog(painting, entity);
}

void paint_model(Frame& frame, Model model, Color color, Vec2 at, float heading, float turret) {
  const Color dark = mix(color, steel, 0.45F);
  const Color light = mix(color, colors::white, 0.4F);
  const Vec2 aim = direction(turret);
  const auto slab = [&](Vec2 offset, Vec2 size, Color tint) {
    frame.sprite({.position = at + rotated(offset, heading),
                  .size = size,
                  .rotation = heading,
                  .tint = tint,
                  .z = 1});
  };
  const auto gun = [&](float radius, float reach, float bore) {
    frame.line(at, at + aim * reach, bore, steel, 2);
    frame.disc(at, radius + 0.05F, steel, 2);
    frame.disc(at, radius, light, 2);
  };
  const float width = specs_of(model).width;
  frame.disc(at + Vec2{0.08F, -0.12F} * width, width * 0.56F, shade, 0);
  if (model == Model::buggy) {
    for (const float axle : {-0.26F, 0.24F}) slab({axle, 0}, {0.26F, 0.7F}, steel);
    frame.line(at - direction(heading) * 0.2F, at + direction(heading) * 0.26F, 0.52F, dark, 1);
    frame.line(at - direction(heading) * 0.2F, at + direction(heading) * 0.26F, 0.42F, color, 1);
    gun(0.1F, 0.4F, 0.07F);
  } else if (model == Model::tank) {
    slab({}, {0.96F, 0.84F}, steel);
    slab({}, {1, 0.56F}, dark);
    slab({0.05F, 0}, {0.76F, 0.56F}, color);
    gun(0.21F, 0.72F, 0.13F);
  } else if (model == Model::mortar) {
    for (const float axle : {-0.32F, 0.0F, 0.32F}) slab({axle, 0}, {0.22F, 0.84F}, steel);
    slab({}, {1, 0.64F}, color);
    slab({0.38F, 0}, {0.24F, 0.64F}, dark);
    frame.line(at - aim * 0.2F, at + aim * 0.25F, 0.46F, steel, 2);
    frame.line(at - aim * 0.2F, at + aim * 0.25F, 0.36F, rgb(0xe8dcc0), 2);
    frame.disc(at + aim * 0.25F, 0.13F, steel, 2);
  } else {
    frame.rounded(Rect::around(at, {3.1F, 3.1F}), 0.3F, steel, 1);
    frame.rounded(Rect::around(at, {2.9F, 2.9F}), 0.2F, rgb(0xa4a8b0), 1);
    frame.rounded(Rect::around(at, {2.3F, 2.3F}), 0.1F, dark, 1);
    for (const Vec2 corner : {Vec2{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}) {
      frame.disc(at + corner * 1.3F, 0.52F, steel, 1);
      frame.disc(at + corner * 1.3F, 0.44F, rgb(0xc8ccd0), 1);
      frame.disc(at + corner * 1.3F, 0.26F, color, 1);
    }
    frame.disc(at, 0.95F, color, 1);
    gun(0.55F, 1.5F, 0.28F);
  }
}

Result<> add_forces(Scenes& scenes) {
  scenes.atlas().add("puff", Image({32, 32}).disc({16, 16}, 15, colors::white), Filter::smooth);
  scenes.add(paint_sites);
  selection({.hidden = is_hidden_by_fog})(scenes);
  scenes.add([](Painting& painting) {
    painting.current.query<const Unit, const Position>().each(
        [&](Entity one, const Unit& unit, const Position& at) {
          paint_unit(painting, one, unit, at);
        });
    painting.current.query<const Round, const Position, const Velocity>().each(
        [&](Entity one, const Round& round, const Position& at, const Velocity& pace) {
          paint_round(painting, painting.position_of(one, at), round, pace.xy());
        });
  });
  scenes.add(paint_signs);
  scenes.add(fog_while_playing());
  return scenes.add(particle_painter(define_particles));
}

Painter fog_while_playing() {
  return [fog = fog_painter({rgba(0x0c1424a8), rgba(0x0c142470)})](Painting& painting) {
    if (!painting.current.resource<Match>()->is_over) fog(painting);
  };
}

}  // namespace skirmish
