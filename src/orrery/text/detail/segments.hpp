// Text cut into characters by Unicode's rules, each with what decides how it is shaped.
#pragma once

#include <hb.h>
#include <unicode/ubrk.h>

#include <string>
#include <string_view>
#include <vector>

#include <orrery/text/detail/owned.hpp>
#include <orrery/text/detail/typeface.hpp>

namespace orrery::detail {

/// A grapheme cluster.
struct Segment {
  std::size_t byte = 0;
  int unit = 0;  ///< where it starts in the UTF-16
  std::uint32_t face = 0;
  hb_script_t script = HB_SCRIPT_COMMON;
  std::uint8_t level = 0;  ///< of embedding; odd runs right to left
  bool may_start_line = false;
  bool space = false;           ///< takes no room at the end of a wrapped line
  bool ends_paragraph = false;  ///< a newline or the end of the text, at the paragraph's level
};

struct SegmentedText {
  std::u16string units;
  std::vector<Segment> segments;  ///< the last is the end of the text
};

class Segmenter {
 public:
  Segmenter();
  /// Each character gets the first of `faces` that has all of it. Bad UTF-8 becomes U+FFFD.
  SegmentedText cut(std::string_view utf8, const Typefaces& faces);

 private:
  Owned<UBreakIterator, ubrk_close> characters_;
  Owned<UBreakIterator, ubrk_close> lines_;
};

}  // namespace orrery::detail
