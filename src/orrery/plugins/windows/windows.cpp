#include <orrery/plugins/windows/windows.hpp>

#include <algorithm>

#include <orrery/core/random.hpp>
#include <orrery/game/completing.hpp>
#include <orrery/rules/moments.hpp>

namespace orrery {
namespace {

struct PaneHit {
  Vec2 at;
  float energy = 0;
};

/// The blow is from the pane's Position.
std::optional<PaneHit> hit_on(const Rect& sheet, const Blow& blow) {
  if (!(sheet.size().y > 0 && blow.energy > 0 && length(blow.point) < 1e6F)) return std::nullopt;
  const float energy = lesser(blow.energy, 1e12F);
  if (blow.kind == Blow::Kind::blast) {
    const Vec2 nearest = lesser(greater(blow.point.xy(), sheet.min), sheet.max);
    const float apart = length(blow.point - to_vec3(nearest));
    if (!(apart < blow.radius)) return std::nullopt;
    return PaneHit{mix(nearest, sheet.center(), 0.3F),
                   energy / (4 * pi * (apart * apart + 1)) * (1 - apart / blow.radius)};
  }
  Vec3 point = blow.point;
  if (const float back = point.z / blow.direction.z;
      blow.kind == Blow::Kind::shot && back > 0 && back < WindowPanes::shot_reach)
    point -= blow.direction * back;
  if (!(magnitude(point.z) < 0.12F && sheet.contains(point.xy()))) return std::nullopt;
  return PaneHit{point.xy(), energy};
}

void drop_shards(const Spawner& spawner, Time time, Vec3 origin, const Rect& sheet,
                 const PaneCrack& crack, const Blow& blow) {
  Random random{crack.seed};
  for (Convex& shape : burst_of(sheet, crack).shards) {
    const PlaneFigures figures = figures_of({&shape, 1});
    for (Vec2& corner : shape.corners) corner -= figures.centroid;
    if (!shape.check()) continue;
    RigidBody body = RigidBody::of(shape, substances::glass, 0.004F);
    Vec3 velocity = to_vec3((figures.centroid - crack.at) * 0.5F) +
                    random.within_bounds({{-0.5F, -0.3F, 0.4F}, {0.5F, 1, 2.4F}});
    if (blow.kind == Blow::Kind::blast)
      velocity +=
          blast_velocity(blow, to_vec3(figures.centroid), figures.area, body.whole_mass()) / 5;
    // Each at its own depth, so that they do not shoulder each other apart.
    const float z = origin.z + random.between(0, 0.2F);
    const Spin spin{random.between(-5, 5)};
    spawner.spawn(PaneShard{shape, time.tick + time.ticks_in(5)}, std::move(body),
                  Position::at(origin.xy() + figures.centroid, z),
                  Velocity::of(velocity.xy(), velocity.z), spin, SelfMoved{});
  }
}

Result<> break_panes(Time time, Events<Blow> blows,
                     Query<PaneDamage, const WindowPane, const Position> panes, Spawner spawner,
                     Notice<PaneCracked> cracked, Notice<PaneShattered> shattered) {
  constexpr std::size_t most_cracks = 24;

  for (const auto [entity, damage, pane, at] : panes) {
    if (!(pane.size.x >= 0.1F && pane.size.y >= 0.1F && length(pane.size) < 1000 && pane.bears > 0))
      return Error{
          ErrorCode::malformed,
          "a WindowPane needs a `size` from 0.1 to 700 metres, and must bear more than 0 joules."};
    for (std::size_t i = 0; i < 2 * blows.size(); ++i) {
      Blow blow = blows[i / 2];
      blow.point -= at.xyz();
      const Rect rect = pane.sheets()[i % 2];
      PaneDamage::Sheet& sheet = damage.sheets[i % 2];
      const bool is_anothers =
          blow.target && blow.target != entity && blow.kind != Blow::Kind::shot;
      const std::optional<PaneHit> hit =
          sheet.burst || is_anothers ? std::nullopt : hit_on(rect, blow);
      if (!hit || hit->energy < pane.bears / 50) continue;
      sheet.energy += hit->energy;
      sheet.cracks.push_back(
          {hit->at,
           0.15F + 0.3F * length(rect.size()) * square_root(lesser(sheet.energy / pane.bears, 1)),
           static_cast<std::uint32_t>(hash_random(time.tick, entity.id(), i).state)});
      sheet.burst = sheet.energy >= pane.bears || sheet.cracks.size() == most_cracks;
      const Vec3 point = at.xyz() + to_vec3(hit->at);
      sheet.burst ? shattered.on_return({entity, blow.by, point})
                  : cracked.on_return({entity, blow.by, point});
      if (sheet.burst) drop_shards(spawner, time, at.xyz(), rect, sheet.cracks.back(), blow);
    }
  }
  return {};
}

void lay_shards(Time time, Events<ContactBegan> contacts, Query<PaneShard, Position> shards,
                Changes changes) {
  for (const auto& [contact] : contacts) {
    const auto found = contact.b ? std::nullopt : shards.get(contact.a);
    if (!found || contact.normal.y > -0.5F) continue;
    const auto [entity, shard, at] = *found;
    shard = {shard.shape, time.tick + time.ticks_in(hash_random(entity.id()).between(25, 40)),
             true};
    at.y = contact.point.y;
    changes.remove<RigidBody>(entity);
    changes.set(entity, Velocity{});
  }
  shards.each([&](Entity entity, const PaneShard& shard, const Position& /*at*/) {
    if (time.tick >= shard.until) changes.despawn(entity);
  });
}

}  // namespace

std::array<Rect, 2> WindowPane::sheets() const {
  const Rect whole = Rect::around({}, size);
  const float bar = whole.max.y - (transom > 0 && transom < size.y ? transom : 0);
  return {Rect{whole.min, {whole.max.x, bar}}, Rect{{whole.min.x, bar}, whole.max}};
}

PaneBurst burst_of(const Rect& sheet, const PaneCrack& crack) {
  const Rect inner = sheet.grown(sheet.size() * -0.25F);
  const Vec2 heart = lesser(greater(crack.at, inner.min), inner.max);
  const std::array<Vec2, 4> corners{
      sheet.min, {sheet.max.x, sheet.min.y}, sheet.max, {sheet.min.x, sheet.max.y}};
  // Each crack runs from the heart to the frame, and is crossed at two places.
  struct Spoke {
    Vec2 near;
    Vec2 far;
    Vec2 end;
  };
  std::vector<Spoke> spokes;
  Random random{crack.seed};
  for (std::size_t side = 0; side < 4; ++side) {
    const Vec2 way = corners[(side + 1) % 4] - corners[side];
    const int count = static_cast<int>(clamp_number(length(way) / 0.4F, 2, 12));
    for (int i = 0; i < count; ++i) {
      const float off = i == 0 ? 0 : random.between(-0.3F, 0.3F);
      const Vec2 end =
          corners[side] + way * ((static_cast<float>(i) + off) / static_cast<float>(count));
      const float near = random.between(0.2F, 0.4F);
      spokes.push_back(
          {mix(heart, end, near),
           mix(heart, end, i % 2 == 0 ? random.between(0.72F, 0.9F) : random.between(0.94F, 0.99F)),
           end});
    }
  }
  PaneBurst burst;
  for (std::size_t i = 0; i < spokes.size(); ++i) {
    const Spoke& one = spokes[i];
    const Spoke& next = spokes[(i + 1) % spokes.size()];
    burst.shards.push_back({{heart, one.near, next.near}});
    const int rings = static_cast<int>(clamp_number(length(one.far - one.near) / 0.4F + 1, 1, 3));
    for (int ring = 0; ring < rings; ++ring) {
      const float from = static_cast<float>(ring) / static_cast<float>(rings);
      const float to = static_cast<float>(ring + 1) / static_cast<float>(rings);
      burst.shards.push_back({{mix(one.near, one.far, from), mix(one.near, one.far, to),
                               mix(next.near, next.far, to), mix(next.near, next.far, from)}});
    }
    burst.remains.push_back({{one.far, one.end, next.end, next.far}});
  }
  return burst;
}

void WindowPanes::install(Setup& setup) {
  setup.kinds().supply<WindowPane>(Position{}, PaneDamage{});
  setup.add(
      during(Phase::pre_update, System("new panes", &complete<WindowPane, Position, PaneDamage>)));
  setup.add(during(Phase::post_update, System("break panes", break_panes)));
  setup.add(during(Phase::post_update, System("lay shards", lay_shards)));
}

}  // namespace orrery
