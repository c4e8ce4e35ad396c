// One font file, open for HarfBuzz to shape with and for FreeType to draw.
#pragma once

#include <ft2build.h>
#include FT_FREETYPE_H
#include <hb.h>

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include <orrery/core/result.hpp>
#include <orrery/frame/image.hpp>
#include <orrery/text/detail/owned.hpp>

namespace orrery::detail {

struct FaceOptions {
  bool thickened = false;  ///< stands in for a bold face that the family lacks
  bool literal = false;    ///< without contextual alternates, which turn "->" into an arrow
};

/// White, with the coverage as alpha. It is empty for a space.
struct GlyphPicture {
  Image image;
  Int2 corner;  ///< its top left, from the origin, with Y down
};

class Typeface {
 public:
  /// HarfBuzz and FreeType count in 64ths of a pixel.
  static constexpr int units = 64;

  /// `owner` keeps the bytes of `file` alive, unless they are static.
  static Result<std::shared_ptr<const Typeface>> open(
      std::string_view file, FaceOptions options, std::shared_ptr<const std::string> owner = {});

  [[nodiscard]] bool has(char32_t code_point) const;
  void shape(hb_buffer_t* buffer, int em) const;
  [[nodiscard]] hb_font_extents_t extents(int em) const;
  /// `shift` moves it right, in units.
  [[nodiscard]] GlyphPicture picture(std::uint32_t glyph, int em, int shift) const;
  /// Tells it from every other face of the process.
  [[nodiscard]] std::uint32_t identity() const { return identity_; }

 private:
  std::shared_ptr<const std::string> owner_;
  Owned<FT_LibraryRec_, FT_Done_FreeType> library_;
  Owned<FT_FaceRec, FT_Done_Face> outlines_;
  Owned<hb_font_t, hb_font_destroy> shaper_;
  FaceOptions options_;
  std::uint32_t identity_ = 0;
};

using Typefaces = std::vector<std::shared_ptr<const Typeface>>;

}  // namespace orrery::detail
