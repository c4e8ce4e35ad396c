// Draws decals. They only stain pixels that are there, so they end where their surface ends.
#pragma once

#include <orrery/frame/pixels/backdrop.hpp>
#include <orrery/frame/pixels/posed.hpp>
#include <orrery/plugins/decals/decals.hpp>

namespace orrery {

enum class DecalSurface : std::uint8_t {
  upright,  ///< whatever the pen finds at its depth
  ground,   ///< the same, but it lies flat
  glass,    ///< it needs nothing under it, so clip the pen to the pane
};

/// Move the pen to the entity first.
void paint_decal(const Pen& pen, const Decal& decal, float opacity = 1,
                 DecalSurface surface = DecalSurface::upright);

/// A painting with its entity's decals in it, so that they are cut to it alone, and turn with it.
/// Those that are not fading are baked in, and cost nothing from frame to frame.
class ScarredPainting {
 public:
  /// It is only a cache: any order of calls gives the same.
  const PosedPainting& of(const PosedPainting& clean, const Projection& projection,
                          const Scars& scars, Time time);

 private:
  PosedPainting clean_;
  PosedPainting baked_;
  PosedPainting shown_;
  std::uint64_t baked_key_ = 0;
  std::uint64_t shown_key_ = 0;
};

/// A PixelBackdrop with the World's GroundScars in it. A new mark does not paint the ground again.
class ScarredGround {
 public:
  void draw(const Pen& pen, const World& world, std::uint64_t key,
            FunctionRef<void(const Pen&)> paint);

 private:
  PixelBackdrop clean_;
  PixelBackdrop marked_;
};

}  // namespace orrery
