#include <orrery/plugins/matter/paint.hpp>

#include <orrery/plugins/bodies/paint.hpp>
#include <orrery/plugins/drops/paint.hpp>
#include <orrery/plugins/masonry/paint.hpp>
#include <orrery/plugins/smoke/paint.hpp>
#include <orrery/plugins/windows/paint.hpp>

namespace orrery {

Painter matter_painter(const MatterStyle& look) {
  // What is translucent comes last.
  return
      [all = std::vector<Painter>{paint_bodies, voxel_painter(look.glow), wall_painter(),
                                  paint_drops, fire_painter(look.fire), water_painter(look.water),
                                  paint_windows, smoke_painter()}](Painting& painting) {
        for (const Painter& painter : all) painter(painting);
      };
}

}  // namespace orrery
