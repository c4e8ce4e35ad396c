// The spatial index, behind both Spatial and Collision's search for pairs.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <orrery/contracts/space.hpp>
#include <orrery/core/function_ref.hpp>

namespace orrery::detail {

struct Extent {
  Vec2 center;
  Vec2 half;
};

class BoxIndex {
 public:
  void build(std::span<const Extent> extents, const Space& /*space*/) {
    count_ = static_cast<std::uint32_t>(extents.size());
  }
  void search(const Extent& /*region*/, FunctionRef<void(std::uint32_t)> visit) const {
    for (std::uint32_t item = 0; item < count_; ++item) visit(item);
  }
  [[nodiscard]] float spacing() const { return 1e9F; }

 private:
  std::uint32_t count_ = 0;
};

}  // namespace orrery::detail
