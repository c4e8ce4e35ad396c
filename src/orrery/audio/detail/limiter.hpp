// Keeps a mix within full scale by turning it down ahead of a peak. It never clips, and leaves a
// mix that fits as it is.
#pragma once

#include <orrery/audio/detail/block.hpp>

namespace orrery::detail::audio {

class Limiter {
 public:
  explicit Limiter(float block_seconds) : block_seconds_(block_seconds) {}

  /// Takes the block, and puts the one before it in its place.
  void pass(Block& block);

 private:
  float block_seconds_;
  Block waiting_{};
  float gain_ = 1;
  float since_peak_ = 0;  ///< seconds
};

}  // namespace orrery::detail::audio
