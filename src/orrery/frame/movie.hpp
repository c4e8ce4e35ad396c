// Short moving pictures, as animated PNG files. They are lossless, and browsers play them.
#pragma once

#include <span>
#include <string>

#include <orrery/core/result.hpp>
#include <orrery/frame/image.hpp>

namespace orrery {

/// It loops for ever. The frames are opaque and of one size. What knows only plain PNG shows the
/// first.
Result<std::string> encode_movie(std::span<const Image> frames, std::uint16_t frames_per_second);

}  // namespace orrery
