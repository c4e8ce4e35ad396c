// A backdrop keeps what is slow to paint and seldom changes, and paints it again only when it must.
#pragma once

#include <orrery/core/function_ref.hpp>
#include <orrery/frame/pixels/pen.hpp>

namespace orrery {

/// It is only a cache: the pixels are those that `paint` would give each time, for an unmoved pen.
class PixelBackdrop {
 public:
  /// Calls `paint` if the key or the projection is new, or if `pen` sees past what was kept. Make
  /// the key from all that the painting depends on. `paint` may skip what its pen cannot see.
  void draw(const Pen& pen, std::uint64_t key, FunctionRef<void(const Pen&)> paint);

 private:
  DepthRaster kept_;
  std::optional<Projection> projection_;
  std::uint64_t key_ = 0;
};

}  // namespace orrery
