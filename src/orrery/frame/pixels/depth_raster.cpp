#include <orrery/frame/pixels/depth_raster.hpp>

#include <algorithm>
#include <utility>

#include <orrery/core/result.hpp>

namespace orrery {

void DepthRaster::reset(const PixelRect& area) {
  if (std::min(area.size.x, area.size.y) < 0 || std::max(area.size.x, area.size.y) > longest_side) {
    stop("a DepthRaster cannot be {}x{}: each side is from 0 to {}.", area.size.x, area.size.y,
         longest_side);
  }
  if (area.size != area_.size) {
    stride_ = (area.size.x + 7) / 8 * 8;
    texels_.assign(static_cast<std::size_t>(stride_) * area.size.y, {});
    empty_row_.assign(stride_, {});
    rows_.assign(area.size.y, {});
  }
  area_ = area;
  for (int y = 0; y < area.size.y; ++y) {
    if (std::exchange(rows_[y], {}).painted)
      std::ranges::copy(empty_row_, texels_.begin() + y * stride_);
  }
  painted_ = {};
  veiled_ = mirrors_ = false;
}

void DepthRaster::copy_to(std::vector<Texel>& target) const {
  target.resize(texels_.size());
  for (int y = 0; y < area_.size.y; ++y)
    std::copy_n(rows_[y].painted ? texels_.begin() + y * stride_ : empty_row_.begin(), stride_,
                target.begin() + y * stride_);
}

PixelRect DepthRaster::touch(const PixelRect& area) {
  const PixelRect part = overlap_of(area, area_);
  if (part.size.x == 0) return part;
  if (painted_.size.x == 0) return painted_ = part;
  const Int2 end = part.corner + part.size;
  const Int2 old_end = painted_.corner + painted_.size;
  painted_.corner = {std::min(painted_.corner.x, part.corner.x),
                     std::min(painted_.corner.y, part.corner.y)};
  painted_.size = Int2{std::max(end.x, old_end.x), std::max(end.y, old_end.y)} - painted_.corner;
  return part;
}

void DepthRaster::blend_veil(std::size_t index, VeilTexel given) {
  if (!veiled_) {
    // A row at a time, since copying is several times as quick as filling.
    veil_.resize(texels_.size());
    std::fill_n(veil_.begin(), stride_, VeilTexel{});
    for (std::size_t start = stride_; start < veil_.size(); start += stride_)
      std::copy_n(veil_.data(), stride_, &veil_[start]);
  }
  veiled_ = true;
  VeilTexel& kept = veil_[index];
  if (kept.place == Texel::nowhere) return void(kept = given);
  const bool nearer = given.place >> Texel::depth_shift <= kept.place >> Texel::depth_shift;
  const VeilTexel top = nearer ? given : kept;
  const auto left = static_cast<std::uint8_t>(255 - top.color.a);
  const Color under = (nearer ? kept : given).color * Color{left, left, left, left};
  const auto sum = [](int a, int b) { return static_cast<std::uint8_t>(std::min(a + b, 255)); };
  kept = {{sum(top.color.r, under.r), sum(top.color.g, under.g), sum(top.color.b, under.b),
           sum(top.color.a, under.a)},
          top.place};
}

Image DepthRaster::picture() const {
  Image image(area_.size);
  for (int y = 0; y < area_.size.y; ++y) {
    for (int x = 0; x < area_.size.x; ++x) {
      const Texel texel = at(area_.corner + Int2{x, y});
      const VeilTexel veil = veil_at(area_.corner + Int2{x, y});
      const bool shows = veil.color.a > 0 && veil.place <= (texel.place | Texel::surface_bits);
      image.at(x, y) = shows ? over(straightened(veil.color), texel.color()) : texel.color();
    }
  }
  return image;
}

}  // namespace orrery
