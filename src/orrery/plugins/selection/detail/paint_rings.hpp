// What selection looks like.
#pragma once

#include <orrery/plugins/selection/detail/paint_marks.hpp>

namespace orrery::detail {

/// On the ground under the unit; or around it, if it is high above that or the ground is seen edge
/// on. A strong one is a selected unit's.
void paint_ring(const Painting& painting, const UnitMark& mark, Color color, bool strong);
void paint_marquee(Frame& frame, const Rect& pixels, Color color);

}  // namespace orrery::detail
