// What the parts of `orrery render` share.
#pragma once

#include <orrery/frame/frame.hpp>

#include "commands.hpp"

namespace orrery::tool {

/// `area` times the scale, unless that is too large.
Result<Int2> picture_size(Vec2 area, const RenderOptions& options);
Result<> check_is_not_output(const std::filesystem::path& image, const RenderOptions& options);
/// Finishes it, and writes the output.
Result<> save_frame(Frame& frame, const RenderOptions& options);

Result<> render_model(const RenderOptions& options);

}  // namespace orrery::tool
