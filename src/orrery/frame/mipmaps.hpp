// A picture at every size down to one texel, for surfaces that are seen from any distance.
#pragma once

#include <memory>
#include <vector>

#include <orrery/frame/image.hpp>

namespace orrery {

struct Mipmaps {
  /// The image must not be empty. `srgb` is false if it holds numbers and not colours.
  static Mipmaps of(Image image, bool srgb = true);

  std::vector<Image> levels;  ///< each half the size of the last
  bool srgb = false;
};

/// Renderers keep their copy for as long as they are given the same pointer.
using SharedPicture = std::shared_ptr<const Mipmaps>;
/// Null for an empty image.
SharedPicture share_picture(Image image);

}  // namespace orrery
