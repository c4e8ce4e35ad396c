#include <orrery/text/detail/typeface.hpp>

#include <freetype/ftoutln.h>

#include <atomic>

namespace orrery::detail {
namespace {

std::atomic<std::uint32_t> faces_opened = 0;

int thickening(int em) { return em * Typeface::units / 28; }

}  // namespace

Result<std::shared_ptr<const Typeface>> Typeface::open(std::string_view file, FaceOptions options,
                                                       std::shared_ptr<const std::string> owner) {
  auto face = std::make_shared<Typeface>();
  face->owner_ = std::move(owner);
  face->options_ = options;
  face->identity_ = ++faces_opened;

  FT_Library library = nullptr;
  if (FT_Init_FreeType(&library) != 0) stop("FreeType could not start.");
  face->library_.reset(library);
  FT_Face outlines = nullptr;
  const bool opened = FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(file.data()),
                                         static_cast<FT_Long>(file.size()), 0, &outlines) == 0;
  if (opened) face->outlines_.reset(outlines);
  const Owned<hb_blob_t, hb_blob_destroy> blob(
      hb_blob_create(file.data(), file.size(), HB_MEMORY_MODE_READONLY, nullptr, nullptr));
  const Owned<hb_face_t, hb_face_destroy> tables(hb_face_create(blob.get(), 0));
  if (!opened || hb_face_get_glyph_count(tables.get()) == 0) {
    return Error{ErrorCode::malformed, "it is not a whole TrueType or OpenType file."};
  }
  if (!FT_IS_SCALABLE(outlines)) {
    return Error{ErrorCode::unsupported, "it has no outlines. Bitmap fonts cannot be drawn."};
  }
  face->shaper_.reset(hb_font_create(tables.get()));
  return face;
}

bool Typeface::has(char32_t code_point) const {
  hb_codepoint_t glyph = 0;
  return hb_font_get_nominal_glyph(shaper_.get(), code_point, &glyph) != 0;
}

void Typeface::shape(hb_buffer_t* buffer, int em) const {
  hb_font_set_scale(shaper_.get(), em * units, em * units);
  const hb_feature_t no_alternates{HB_TAG('c', 'a', 'l', 't'), 0, HB_FEATURE_GLOBAL_START,
                                   HB_FEATURE_GLOBAL_END};
  hb_shape(shaper_.get(), buffer, &no_alternates, options_.literal ? 1 : 0);
  if (!options_.thickened) return;
  unsigned count = 0;
  hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer, &count);
  for (hb_glyph_position_t& position : std::span(positions, count)) {
    if (position.x_advance != 0) position.x_advance += thickening(em);
  }
}

hb_font_extents_t Typeface::extents(int em) const {
  hb_font_set_scale(shaper_.get(), em * units, em * units);
  hb_font_extents_t found{};
  hb_font_get_extents_for_direction(shaper_.get(), HB_DIRECTION_LTR, &found);
  return found;
}

GlyphPicture Typeface::picture(std::uint32_t glyph, int em, int shift) const {
  FT_Face face = outlines_.get();
  // Light hinting moves points only up and down, so the shaped advances stay true.
  if (FT_Set_Pixel_Sizes(face, 0, em) != 0 ||
      FT_Load_Glyph(face, glyph, FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) != 0) {
    return {};
  }
  FT_GlyphSlot slot = face->glyph;
  if (options_.thickened) FT_Outline_EmboldenXY(&slot->outline, thickening(em), thickening(em) / 2);
  FT_Outline_Translate(&slot->outline, shift, 0);
  if (FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) != 0) return {};
  const Int2 size{static_cast<int>(slot->bitmap.width), static_cast<int>(slot->bitmap.rows)};
  if (size.x == 0 || size.y == 0 || size.x > 32 * em || size.y > 32 * em) return {};

  // The clear border lets an edge fade out when the picture is scaled.
  GlyphPicture result{Image(size + Int2{2, 2}, colors::white.faded(0)),
                      {slot->bitmap_left - 1, -slot->bitmap_top - 1}};
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      result.image.at(x + 1, y + 1).a = slot->bitmap.buffer[y * slot->bitmap.pitch + x];
    }
  }
  return result;
}

}  // namespace orrery::detail
