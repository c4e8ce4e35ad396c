#include <orrery/raster/detail/warp.hpp>

#include <orrery/frame/detail/clipping.hpp>

namespace orrery::detail {
namespace {

using Triple = std::array<double, 3>;
using Outline = ConvexPolygon<4, 6>;

Triple crossed(const Triple& a, const Triple& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

}  // namespace

std::optional<WarpedQuad> warped(const Quad& quad, const Lens& lens, Vec2 origin) {
  Outline outline;
  const Vec2 third = quad.source == Quad::triangle ? quad.bottom_left : quad.bottom_right();
  for (const Vec2 corner : {quad.top_left, quad.top_right, third, quad.bottom_left}) {
    const Vec4 place = lens.place(corner, quad.z);
    outline.add({place.x + double{origin.x} * place.w, place.y + double{origin.y} * place.w,
                 place.z, place.w});
  }

  // The matrix from (u, v, 1) to (x, y, w) has these columns, and its adjugate leads back.
  const Outline::Point& start = outline.corners[0];
  const auto step_to = [&](const Outline::Point& end) {
    return Triple{end[0] - start[0], end[1] - start[1], end[3] - start[3]};
  };
  const Triple across = step_to(outline.corners[1]);
  const Triple down = step_to(outline.corners[3]);
  const Triple first{start[0], start[1], start[3]};
  WarpedQuad result{
      {crossed(down, first),
       crossed(first, across),
       crossed(across, down),
       {},
       Vec2{length(quad.top_right - quad.top_left), length(quad.bottom_left - quad.top_left)} *
           lens.scale}};
  const Triple& w = result.warp.w;
  const double area = w[0] * first[0] + w[1] * first[1] + w[2] * first[2];
  if (area == 0) return std::nullopt;
  for (std::size_t i = 0; i < 3; ++i) {
    result.warp.depth[i] =
        (start[2] * w[i] + (outline.corners[1][2] - start[2]) * result.warp.u[i] +
         (outline.corners[3][2] - start[2]) * result.warp.v[i]) /
        area;
  }

  outline.cut([](const Outline::Point& at) { return at[2]; });
  outline.cut([](const Outline::Point& at) { return at[3] - at[2]; });
  if (outline.count < 3) return std::nullopt;
  result.count = outline.count;
  for (std::size_t i = 0; i < outline.count; ++i) {
    const Outline::Point& at = outline.corners[i];
    result.corners[i] = {static_cast<float>(at[0] / at[3]), static_cast<float>(at[1] / at[3])};
  }
  return result;
}

}  // namespace orrery::detail
