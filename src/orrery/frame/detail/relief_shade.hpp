// The shadow that a relief casts on itself, kept until the land or the sun has changed.
#pragma once

#include <orrery/frame/relief.hpp>

namespace orrery::detail {

struct ReliefShade {
  void update(const std::shared_ptr<const Relief>& relief, Vec3 sun);

  /// For each node, the metres by which it lies under the shadow's top; below 0 in the light.
  std::vector<float> depths;
  Int2 strides;                ///< in those, of a step along X and along Y
  std::uint64_t identity = 0;  ///< changes with them

 private:
  std::weak_ptr<const Relief> relief_;
  Vec3 sun_;
  std::vector<float> tops_;
};

}  // namespace orrery::detail
