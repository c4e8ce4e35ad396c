#include <orrery/plugins/bodies/paint.hpp>

#include <orrery/contracts/axes.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/frame/pixels/layer.hpp>
#include <orrery/plugins/bodies/detail/placed.hpp>
#include <orrery/plugins/decals/paint.hpp>

namespace orrery {
namespace {

void paint_prism(const Pen& pen, const detail::bodies::Placed& piece, float back, float front,
                 Color color) {
  for (std::uint32_t i = 0; i < piece.count; ++i) {
    const auto [corner, out] = piece.corners[i];
    const Vec2 from = corner + out * piece.radius;
    const Vec2 to = piece.after(i).at + out * piece.radius;
    const Color side = toned(color, 0.9F * out.y - 0.4F * out.x - 0.1F);
    pen.quad(to_vec3(from, front), to_vec3(from, back), to_vec3(to, back), to_vec3(to, front),
             side);
    for (const Vec2 end : {from, to}) {
      const Vec2 before = end == from ? to : piece.after(i).at + piece.after(i).out * piece.radius;
      pen.triangle(to_vec3(piece.corners[0].at, front), to_vec3(end, front), to_vec3(before, front),
                   color);
    }
    const Vec2 within = out * (0.4F / pen.projection().pixels_per_metre());
    pen.line(to_vec3(from - within, front + 0.01F), to_vec3(to - within, front + 0.01F),
             toned(color, out.y > 0.5F ? 0.4F : -1.5F));
  }
}

}  // namespace

void paint_body(const Pen& pen, const RigidBody& body, Vec3 at, float angle, Color color) {
  const Vec2 turn = direction(angle);
  for (const Convex& convex : body.outline) {
    detail::bodies::Corners room;
    const detail::bodies::Placed piece = place(convex, at.xy(), turn, room);
    if (piece.count > 2)
      paint_prism(pen, piece, at.z - body.depth / 2, at.z + body.depth / 2, color);
    if (piece.count > 2 || piece.count == 0) continue;
    const Vec3 from = to_vec3(piece.corners[0].at, at.z);
    // A band shows how a ball has turned.
    const std::array tones{toned(color, -1.2F), toned(color, -0.4F), color, toned(color, 0.9F)};
    pen.stroke(
        from, piece.radius, to_vec3(piece.after(0).at, at.z), piece.radius, [&](const Dab& dab) {
          const bool is_band = piece.count == 1 && magnitude(dot(dab.facing.xy(), turn)) < 0.22F;
          const float light = 1.7F + 2 * dot(dab.facing, {-0.5F, 0.7F, 0.35F});
          const Color tone = tones[static_cast<std::size_t>(clamp_number(light, 0, 3))];
          return is_band ? mix(tone, colors::white, 0.55F) : tone;
        });
  }
}

void paint_bodies(Painting& painting) {
  const Pen pen = painting.frame.pixels().pen().finished(PixelFinish::bare);
  painting.current.query<const RigidBody, const BodyLook, const Position>().each(
      [&](Entity entity, const RigidBody& body, const BodyLook& look, const Position& at) {
        paint_body(pen, body, painting.position_of(entity, at), painting.angle_of(entity),
                   look.color);
        const Scars* scars = painting.current.get<Scars>(entity);
        if (scars == nullptr) return;
        const float angle = painting.angle_of(entity);
        const Axes axes(painting.position_of(entity, at), Rotation::from_angle(angle).turn);
        for (Decal decal : scars->decals) {
          decal.at = axes.to_world(decal.at);
          decal.angle += angle;
          paint_decal(pen, decal, decal.opacity(*painting.current.resource<Time>()));
        }
      });
  painting.current.query<const Joint, const BodyLook>().each(
      [&](const Joint& joint, const BodyLook& look) {
        const std::optional<Vec3> a = painting.position_of(joint.a);
        const std::optional<Vec3> b =
            joint.b ? painting.position_of(joint.b) : Vec3{0, 0, a ? a->z : 0};
        if (!a || !b) return;
        const Vec3 from = *a + to_vec3(rotated(joint.on_a, painting.angle_of(joint.a)));
        const Vec3 to = *b + to_vec3(rotated(joint.on_b, joint.b ? painting.angle_of(joint.b) : 0));
        const auto* body = painting.current.get<RigidBody>(joint.a);
        if (joint.kind == Joint::Kind::distance) return pen.line(from, to, toned(look.color, -1));
        pen.dot(from + Vec3{0, 0, body != nullptr ? body->depth / 2 + 0.03F : 0},
                toned(look.color, -3));
      });
}

}  // namespace orrery
