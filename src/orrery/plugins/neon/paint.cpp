#include <orrery/plugins/neon/paint.hpp>

#include <orrery/frame/frame.hpp>
#include <orrery/frame/pixels/layer.hpp>

namespace orrery {

void paint_sign(const Pen& pen, Vec3 center, const Neon& sign, const NeonTubes& tubes, Time time) {
  const Vec3 at = pen.locate(center);
  const float dot = clamp_number(sign.dot * pen.projection().pixels_per_metre(at.z), 0, 256);
  const Vec2 corner = at.xy() - to_vec2(sign.size()) * (dot / 2);
  const auto pixels_of = [&](Int2 first, Int2 count) {
    const Int2 start = pixel_holding(corner + to_vec2(first) * dot + Vec2{0.51F, 0.51F});
    const Int2 size =
        pixel_holding(corner + to_vec2(first + count) * dot + Vec2{0.51F, 0.51F}) - start;
    return PixelRect{start, {std::max(size.x, 1), std::max(size.y, 1)}};
  };
  if (overlap_of(pixels_of({}, sign.size()), pen.visible()).size.x == 0) return;
  const Projection flat = Projection::oblique(1, {});
  DepthRaster glyph;
  for (const NeonPiece& piece : pieces_of(sign)) {
    const float light = tube_light(sign, tubes, piece.tube, time);
    const Color gas =
        sign.colors.empty() ? colors::white : sign.colors[piece.tube % sign.colors.size()];
    const Color color = mix(mix(gas, rgb(0x585860), 0.75F), mix(gas, colors::white, 0.22F), light);
    const Pen tube = pen.glowing(light * Texel::most_glow).finished(PixelFinish::bare);
    if (!piece.letter.empty()) {
      glyph.reset({{}, piece.size});
      Pen(glyph, flat).text(piece.letter, {}, color, pivots::top_left, sign.reversed);
    }
    for (int i = 0; i < piece.size.x * piece.size.y; ++i) {
      const Int2 within{i % piece.size.x, i / piece.size.x};
      const Int2 place = piece.corner + within;
      if (piece.letter.empty() || !glyph.at(within).empty())
        tube.rectangle(pixels_of(place, {1, 1}), at.z, color);
    }
  }
}

void paint_neon(Painting& painting) {
  const Pen pen = painting.frame.pixels().pen();
  const Time time = *painting.current.resource<Time>();
  painting.current.query<const Position, const Neon, Optional<const NeonTubes>>().each(
      [&](Entity entity, const Position& at, const Neon& sign, const NeonTubes* tubes) {
        paint_sign(pen, painting.position_of(entity, at), sign,
                   tubes != nullptr ? *tubes : NeonTubes{}, time);
      });
}

}  // namespace orrery
