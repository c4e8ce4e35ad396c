#include <orrery/text/detail/built_in_fonts.hpp>

// clang-format off
#define ORRERY_EMBED(name, path)                               \
  asm(".pushsection .rodata\n.balign 16\n"                     \
      #name ":\n.incbin \"" path "\"\n"                        \
      #name "_end:\n.popsection");                             \
  extern "C" [[gnu::visibility("hidden")]] const char name[];  \
  extern "C" [[gnu::visibility("hidden")]] const char name##_end[]
// clang-format on

ORRERY_EMBED(orrery_font, ORRERY_FONT);
ORRERY_EMBED(orrery_font_bold, ORRERY_FONT_BOLD);
ORRERY_EMBED(orrery_font_broad, ORRERY_FONT_BROAD);
ORRERY_EMBED(orrery_font_broad_bold, ORRERY_FONT_BROAD_BOLD);
ORRERY_EMBED(orrery_font_cjk, ORRERY_FONT_CJK);

namespace orrery::detail {

std::string_view interface_font(bool bold) {
  if (bold) return {orrery_font_bold, orrery_font_bold_end};
  return {orrery_font, orrery_font_end};
}

std::string_view broad_font(bool bold) {
  if (bold) return {orrery_font_broad_bold, orrery_font_broad_bold_end};
  return {orrery_font_broad, orrery_font_broad_end};
}

std::string_view cjk_font() { return {orrery_font_cjk, orrery_font_cjk_end}; }

}  // namespace orrery::detail
