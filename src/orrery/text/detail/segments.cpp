#include <orrery/text/detail/segments.hpp>

#include <unicode/ubidi.h>
#include <unicode/uchar.h>
#include <unicode/utf16.h>
#include <unicode/utf8.h>

#include <algorithm>

namespace orrery::detail {
namespace {

void require_icu(UErrorCode status) {
  if (U_FAILURE(status)) stop("ICU could not segment a text: {}.", u_errorName(status));
}

/// Fills `units`, and gives the byte that each unit came from, and then the end.
std::vector<std::size_t> decode_utf8(std::string_view utf8, std::u16string& units) {
  std::vector<std::size_t> bytes;
  for (std::size_t at = 0; at < utf8.size();) {
    const auto* rest = reinterpret_cast<const std::uint8_t*>(utf8.data() + at);
    const auto available = static_cast<int>(std::min<std::size_t>(utf8.size() - at, 4));
    int used = 0;
    UChar32 code_point = 0;
    U8_NEXT_OR_FFFD(rest, used, available, code_point);  // NOLINT(bugprone-inc-dec-in-conditions)
    if (code_point == '\t') code_point = U'\u2003';      // a space of one em
    if (code_point > 0xffff) units.push_back(U16_LEAD(code_point));
    units.push_back(code_point > 0xffff ? U16_TRAIL(code_point) : code_point);
    bytes.resize(units.size(), at);
    at += used;
  }
  bytes.push_back(utf8.size());
  return bytes;
}

std::u32string code_points_of(std::u16string_view units) {
  std::u32string code_points;
  for (std::size_t at = 0; at < units.size();) {
    char32_t code_point = 0;
    U16_NEXT_UNSAFE(units, at, code_point);
    code_points.push_back(code_point);
  }
  return code_points;
}

bool is_newline(char32_t code_point) {
  return std::u32string_view(U"\n\v\f\r\x85\u2028\u2029").find(code_point) != std::u32string::npos;
}

std::uint32_t face_with(std::u32string_view character, const Typefaces& faces) {
  // Failing all of it, its base is better than nothing.
  for (const std::u32string_view wanted : {character, character.substr(0, 1)}) {
    const auto found = std::ranges::find_if(faces, [&](const auto& face) {
      return std::ranges::all_of(wanted, [&](char32_t code_point) {
        return face->has(code_point) ||
               u_hasBinaryProperty(code_point, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0;
      });
    });
    if (found != faces.end()) return found - faces.begin();
  }
  return 0;
}

/// Spaces, digits and punctuation take the script before them, or else the one after.
void spread_scripts(std::span<Segment> paragraph) {
  const auto own = [](const Segment& one) {
    return one.script != HB_SCRIPT_COMMON && one.script != HB_SCRIPT_INHERITED;
  };
  const auto first = std::ranges::find_if(paragraph, own);
  hb_script_t script = first == paragraph.end() ? HB_SCRIPT_COMMON : first->script;
  for (Segment& segment : paragraph) {
    if (own(segment)) script = segment.script;
    segment.script = script;
  }
}

void find_levels(std::span<Segment> paragraph, const std::u16string& units) {
  const int start = paragraph.front().unit;
  const Owned<UBiDi, ubidi_close> bidi(ubidi_open());
  UErrorCode status = U_ZERO_ERROR;
  ubidi_setPara(bidi.get(), units.data() + start, paragraph.back().unit - start, UBIDI_DEFAULT_LTR,
                nullptr, &status);
  require_icu(status);
  for (Segment& segment : paragraph) {
    segment.level = segment.ends_paragraph ? ubidi_getParaLevel(bidi.get())
                                           : ubidi_getLevelAt(bidi.get(), segment.unit - start);
  }
}

}  // namespace

Segmenter::Segmenter() {
  UErrorCode status = U_ZERO_ERROR;
  characters_.reset(ubrk_open(UBRK_CHARACTER, "", nullptr, 0, &status));
  lines_.reset(ubrk_open(UBRK_LINE, "", nullptr, 0, &status));
  require_icu(status);
}

SegmentedText Segmenter::cut(std::string_view utf8, const Typefaces& faces) {
  SegmentedText text;
  const std::vector<std::size_t> bytes = decode_utf8(utf8, text.units);
  const auto length = static_cast<int>(text.units.size());
  UErrorCode status = U_ZERO_ERROR;
  ubrk_setText(characters_.get(), text.units.data(), length, &status);
  ubrk_setText(lines_.get(), text.units.data(), length, &status);
  require_icu(status);

  for (int start = 0, line_break = 0; start < length;) {
    const int end = ubrk_next(characters_.get());
    while (line_break < start) line_break = ubrk_next(lines_.get());
    const std::u32string character =
        code_points_of(std::u16string_view(text.units).substr(start, end - start));
    text.segments.push_back(
        {.byte = bytes[start],
         .unit = start,
         .face = face_with(character, faces),
         .script = hb_unicode_script(hb_unicode_funcs_get_default(), character[0]),
         .may_start_line = line_break == start,
         .space = character.size() == 1 && u_isWhitespace(character[0]) != 0,
         .ends_paragraph = is_newline(character[0])});
    start = end;
  }
  text.segments.push_back({.byte = utf8.size(), .unit = length, .ends_paragraph = true});

  for (auto start = text.segments.begin(); start != text.segments.end();) {
    const auto end = std::ranges::find_if(start, text.segments.end(), &Segment::ends_paragraph) + 1;
    spread_scripts({start, end});
    find_levels({start, end}, text.units);
    start = end;
  }
  return text;
}

}  // namespace orrery::detail
