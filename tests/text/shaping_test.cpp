#include <fstream>
#include <sstream>

#include <orrery/core/random.hpp>

#include "reference_font.hpp"
#include "support/files.hpp"

namespace orrery::testing {
namespace {

using Lines = std::vector<std::string>;

std::vector<std::uint32_t> glyphs_of(const ShapedText& text) {
  std::vector<std::uint32_t> all(text.glyphs.size());
  std::ranges::transform(text.glyphs, all.begin(), &ShapedText::Glyph::index);
  return all;
}

Lines lines_of(Fonts& fonts, const std::string& text, float width) {
  const auto shaped = fonts.shape(text, {.width = width});
  Lines lines(shaped->lines);
  for (const ShapedText::Character& one : shaped->characters) {
    lines[one.line] += text.substr(one.byte, shaped->next(one.byte) - one.byte);
  }
  return lines;
}

std::string utf8_of(std::uint32_t code_point) {
  const std::u8string text = std::filesystem::path(std::u32string(1, code_point)).u8string();
  return {text.begin(), text.end()};
}

TEST(Shaping, advances_and_kerning_are_those_of_the_font_file) {
  ReferenceFont font;
  int a = 0;
  int v = 0;
  stbtt_GetCodepointHMetrics(&font.info, 'A', &a, nullptr);
  stbtt_GetCodepointHMetrics(&font.info, 'V', &v, nullptr);
  const int kerning = stbtt_GetCodepointKernAdvance(&font.info, 'A', 'V');
  ASSERT_LT(kerning, 0);
  EXPECT_EQ(font.shape("AV")->size.x, a + v + kerning);
}

TEST(Shaping, a_ligature_is_one_glyph_with_a_caret_inside) {
  ReferenceFont font;
  const auto text = font.shape("fi");
  EXPECT_EQ(glyphs_of(*text), std::vector{font.glyph(0xfb01)});
  EXPECT_EQ(text->caret(1).min.x, text->size.x / 2);
}

TEST(Shaping, arabic_letters_join_and_run_from_the_right) {
  ReferenceFont font;
  // Unicode's presentation forms: final teh, medial yeh, initial beh.
  const auto text = font.shape("بيت");
  EXPECT_EQ(glyphs_of(*text),
            (std::vector{font.glyph(0xfe96), font.glyph(0xfef4), font.glyph(0xfe91)}));
  EXPECT_TRUE(text->right_to_left);
  EXPECT_EQ(text->caret(0).min.x, text->size.x);
  EXPECT_EQ(text->caret(6).min.x, 0);
}

TEST(Shaping, brackets_are_mirrored_and_numbers_are_not_in_hebrew) {
  ReferenceFont font;
  std::vector<std::uint32_t> expected;
  for (const char32_t letter : std::u32string(U"(12) \u05d1\u05d0")) {
    expected.push_back(font.glyph(letter));
  }
  EXPECT_EQ(glyphs_of(*font.shape("\u05d0\u05d1 (12)")), expected);
}

TEST(Shaping, characters_lie_in_the_order_that_unicodes_bidi_tests_give) {
  std::ifstream file("/usr/share/unicode/BidiCharacterTest.txt");
  if (!file) GTEST_SKIP() << "the package unicode-data is absent";
  Fonts fonts;
  int checked = 0;
  int number = 0;
  for (std::string line; std::getline(file, line);) {
    if (line.empty() || line[0] == '#') continue;
    if (++number; number > 400 && number % 97 != 0) continue;
    std::array<std::string, 5> fields;
    std::istringstream row(line);
    for (std::string& field : fields) std::getline(row, field, ';');
    // A tab is a plain space here, and ICU departs from these tests inside overrides and
    // among more than 63 open brackets.
    if (contains(fields[0], "0009") || contains(fields[0], "202D") || contains(fields[0], "202E") ||
        fields[0].size() > 126 * 5) {
      continue;
    }
    // A mark forces the direction of the paragraph.
    std::string text = fields[1] == "0" ? "\u200e" : fields[1] == "1" ? "\u200f" : "";
    std::vector<std::size_t> bytes;
    std::istringstream code_points(fields[0]);
    for (std::uint32_t code_point = 0; code_points >> std::hex >> code_point;) {
      bytes.push_back(text.size());
      text += utf8_of(code_point);
    }
    const auto shaped = fonts.shape(text, {});
    float last = -1;
    std::istringstream order(fields[4]);
    for (std::size_t index = 0; order >> index;) {
      const auto one =
          std::ranges::find(shaped->characters, bytes[index], &ShapedText::Character::byte);
      if (one == shaped->characters.end() || one->left == one->right) continue;
      ASSERT_GT(one->left, last) << line;
      last = one->left;
    }
    ++checked;
  }
  EXPECT_GT(checked, 1000);
}

TEST(Shaping, the_caret_steps_as_unicodes_grapheme_tests_say) {
  std::ifstream file("/usr/share/unicode/auxiliary/GraphemeBreakTest.txt");
  if (!file) GTEST_SKIP() << "the package unicode-data is absent";
  Fonts fonts;
  int checked = 0;
  for (std::string line; std::getline(file, line);) {
    if (line.empty() || line[0] == '#' || contains(line, "D800")) continue;
    std::string text;
    std::vector<std::size_t> stops;
    std::istringstream words(line);
    for (std::string word; words >> word && word != "#";) {
      if (word == "÷") {
        stops.push_back(text.size());
      } else if (word != "×") {
        text += word == "0000" ? std::string(1, '\0') : utf8_of(std::stoul(word, nullptr, 16));
      }
    }
    const auto shaped = fonts.shape(text, {});
    for (std::size_t at = 1; at < stops.size(); ++at) {
      EXPECT_EQ(shaped->next(stops[at - 1]), stops[at]) << line;
      EXPECT_EQ(shaped->previous(stops[at]), stops[at - 1]) << line;
    }
    ++checked;
  }
  EXPECT_GT(checked, 500);
}

TEST(Shaping, the_built_in_fonts_cover_many_scripts_and_keep_text_literal) {
  Fonts fonts;
  for (const bool bold : {false, true}) {
    const auto text = fonts.shape("Aß Ωж אב عرب ←↑⏎★ 日本語かな", {.bold = bold});
    EXPECT_EQ(std::ranges::count(glyphs_of(*text), 0U), 0);
  }
  EXPECT_EQ(fonts.shape("->", {})->glyphs.size(), 2U);
}

TEST(Shaping, added_fonts_come_before_the_built_in_fallbacks_unless_an_order_is_set) {
  ReferenceFont font;
  font.fonts.add("second", font.file).value();
  const auto face_of_alef = [&] {
    const auto text = font.fonts.shape("aא", {});
    return text->faces[text->glyphs[1].face];
  };
  EXPECT_EQ(face_of_alef(), font.shape("")->faces[0]);
  font.fonts.set_fallbacks({"second"}).value();
  EXPECT_EQ(face_of_alef(), font.fonts.shape("", {.font = "second"})->faces[0]);
  EXPECT_TRUE(
      contains(font.fonts.set_fallbacks({"secnod"}).error().message, R"(Did you mean "second")"));
}

TEST(Shaping, a_broken_font_is_refused_and_the_old_one_stays) {
  ReferenceFont font;
  for (const std::string& file : {std::string(), std::string("text"), font.file.substr(0, 300)}) {
    EXPECT_TRUE(contains(font.fonts.add("dejavu", file).error().message,
                         R"(the font "dejavu" cannot be used)"));
  }
  EXPECT_EQ(glyphs_of(*font.shape("A")), std::vector{font.glyph('A')});
}

TEST(Shaping, bad_utf8_shows_one_replacement_for_each_maximal_part) {
  ReferenceFont font;
  const std::uint32_t bad = font.glyph(0xfffd);
  // The example of section 3.9 of the Unicode Standard.
  EXPECT_EQ(glyphs_of(*font.shape("\x61\xF1\x80\x80\xE1\x80\xC2\x62\x80\x63\x80\xBF\x64")),
            (std::vector{font.glyph('a'), bad, bad, bad, font.glyph('b'), bad, font.glyph('c'), bad,
                         bad, font.glyph('d')}));
}

TEST(Wrapping, lines_break_at_spaces_between_ideographs_and_inside_a_long_word) {
  Fonts fonts;
  const auto width = [&](std::string_view text) { return fonts.shape(text, {})->size.x; };
  EXPECT_EQ(lines_of(fonts, "one two three", width("one two")), (Lines{"one two ", "three"}));
  EXPECT_EQ(lines_of(fonts, "a\r\n\nb\n", 0), (Lines{"a\r\n", "\n", "b\n", ""}));
  EXPECT_EQ(lines_of(fonts, "a mmmmm", width("mmm")), (Lines{"a ", "mmm", "mm"}));
  EXPECT_EQ(lines_of(fonts, "a 10\u00a0km", width("10 km")), (Lines{"a ", "10\u00a0km"}));
  // A full stop never starts a line.
  EXPECT_EQ(lines_of(fonts, "日本語。文", width("日本語")), (Lines{"日本", "語。文"}));
  EXPECT_EQ(lines_of(fonts, "ab", 1), (Lines{"a", "b"}));
}

TEST(Wrapping, lines_are_aligned_against_the_widest) {
  Fonts fonts;
  const auto gaps = [&](std::string_view text, TextAlign align) {
    const auto shaped = fonts.shape(text, {.align = align});
    return Vec2{shaped->characters[0].left, shaped->size.x - shaped->characters[0].right};
  };
  EXPECT_EQ(gaps("i\nwide", TextAlign::start).x, 0);
  EXPECT_EQ(gaps("i\nwide", TextAlign::end).y, 0);
  EXPECT_EQ(gaps("i\nwide", TextAlign::center).x, gaps("i\nwide", TextAlign::center).y);
  EXPECT_EQ(gaps("א\nwide", TextAlign::start).y, 0);
  EXPECT_EQ(fonts.shape("", {})->size, (Vec2{0, fonts.line_height({})}));
}

TEST(Wrapping, any_text_fits_its_width_and_a_click_on_a_caret_finds_that_place) {
  const Lines pieces{"AV",   "office", " ",       " ",  "\n",  "שלום",
                     "سلام", "日本",   "e\u0301", "12", "\xff"};
  Fonts fonts;
  for (std::uint64_t round = 0; round < 300; ++round) {
    Random random{round};
    std::string text;
    for (int count = 0; count < 14; ++count) text += pieces[random.below(pieces.size())];
    const auto width = static_cast<float>(30 + random.below(200));
    const auto shaped = fonts.shape(text, {.width = width});
    ASSERT_LE(shaped->size.x, width) << text;
    ASSERT_EQ(fonts.shape(text, {.width = shaped->size.x})->size, shaped->size) << text;
    ASSERT_EQ(shaped->characters.back().byte, text.size());
    for (const ShapedText::Character& one : shaped->characters) {
      const Rect caret = shaped->caret(one.byte);
      ASSERT_EQ(shaped->caret(shaped->byte_at({caret.min.x, caret.center().y})), caret) << text;
    }
  }
}

TEST(Shaping, a_selection_across_directions_has_a_gap) {
  Fonts fonts;
  const auto text = fonts.shape("abאב", {});
  const std::vector<Rect> boxes = text->selection(4, 0);
  ASSERT_EQ(boxes.size(), 2U);
  EXPECT_EQ(boxes[0].min.x, 0);
  EXPECT_NEAR(boxes[1].max.x, text->size.x, 1);
  EXPECT_EQ(text->selection(0, 99).size(), 2U);
}

TEST(Shaping, texts_in_use_stay_cached_and_others_are_let_go) {
  Fonts fonts;
  const auto kept = fonts.shape("kept", {});
  const std::weak_ptr<const ShapedText> dropped = fonts.shape("dropped", {});
  for (int count = 0; count < 9000; ++count) {
    fonts.shape(std::to_string(count), {});
    ASSERT_EQ(fonts.shape("kept", {}), kept);
  }
  EXPECT_TRUE(dropped.expired());
}

}  // namespace
}  // namespace orrery::testing
