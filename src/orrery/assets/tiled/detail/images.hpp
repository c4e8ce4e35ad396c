// The pixels of a map's images.
#pragma once

#include <orrery/assets/tiled/map.hpp>
#include <orrery/frame/image.hpp>

namespace orrery {

/// Decodes the file, with its colour key made clear. Fails if it has changed size since the map
/// was loaded.
Result<Image> load_pixels(const tiled::ImageFile& file);

}  // namespace orrery
