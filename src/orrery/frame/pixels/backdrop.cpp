#include <orrery/frame/pixels/backdrop.hpp>

#include <algorithm>

namespace orrery {

void PixelBackdrop::draw(const Pen& pen, std::uint64_t key, FunctionRef<void(const Pen&)> paint) {
  const PixelRect wanted = pen.visible();
  if (wanted.size.x == 0) return;
  if (key != key_ || projection_ != pen.projection() ||
      overlap_of(wanted, kept_.area()) != wanted) {
    const auto spare = [](int side, int most) {
      return std::min(most, (DepthRaster::longest_side - side) / 2);
    };
    const Int2 margin{spare(wanted.size.x, 96), spare(wanted.size.y, 32)};
    key_ = key;
    projection_ = pen.projection();
    kept_.reset({wanted.corner - margin, wanted.size + margin + margin});
    paint(Pen(kept_, *projection_));
  }
  pen.blit(kept_);
}

}  // namespace orrery
