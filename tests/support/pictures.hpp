// The pictures of the manual, as tests. A test that uses this links orrery::frame.
#pragma once

#include <cstdlib>

#include <orrery/frame/image_file.hpp>

#include "support/files.hpp"

namespace orrery::testing {

/// Compares with docs/pictures/NAME.png, allowing for the edges of another version's glyphs. With
/// ORRERY_WRITE_PICTURES set, it writes that file first.
inline void expect_picture(const Image& drawn, const std::string& name) {
  const std::filesystem::path path = source_path("docs/pictures/" + name + ".png");
  if (std::getenv("ORRERY_WRITE_PICTURES") != nullptr) save_png(path, drawn).value();
  const Image kept = load_image(path).value();
  ASSERT_EQ(drawn.size(), kept.size());
  std::size_t unlike = 0;
  for (std::size_t index = 0; index < kept.pixels().size(); ++index) {
    const Color a = drawn.pixels()[index];
    const Color b = kept.pixels()[index];
    if (std::abs(a.r - b.r) + std::abs(a.g - b.g) + std::abs(a.b - b.b) > 24) ++unlike;
  }
  EXPECT_LE(unlike, kept.pixels().size() / 1000) << path << " is not what the game draws.";
}

}  // namespace orrery::testing
