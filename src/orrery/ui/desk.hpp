// What the UI needs from the person's desktop. A game's window fills in the shared one.
#pragma once

#include <functional>
#include <string>

#include <orrery/core/vector.hpp>

namespace orrery::ui {

struct Desk {
  /// Pixels to a unit. The UI follows the window's height, or its width where that is narrow.
  [[nodiscard]] float scale_in(Int2 window) const {
    const Vec2 share = to_vec2(window) / Vec2{800, 720};
    return greater(lesser(share.x, share.y), 0.25F) * size;
  }

  float size = 1;  ///< the person's own factor
  std::function<std::string()> paste;
  std::function<void(const std::string&)> copy;
};

}  // namespace orrery::ui
