// The many ways to type the same thing in YAML.
#include <rapidcheck.h>

#include <cmath>
#include <locale>

#include <orrery/codec/json.hpp>

#include "support/files.hpp"
#include "unit.hpp"

namespace codec_test {
namespace {

using orrery::testing::contains;

template <class T>
::testing::AssertionResult reads_as(std::string_view yaml, const T& wanted) {
  const Result<T> read = from_yaml<T>(yaml);
  if (read && *read == wanted) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure()
         << yaml << "\ngave " << (read ? to_json(ValueView::of(*read)) : read.error().text());
}

template <class Letter>
std::string bytes_of(const std::basic_string<Letter>& text, bool big_endian) {
  std::string bytes;
  for (const Letter letter : text) {
    for (std::size_t i = 0; i < sizeof(Letter); ++i) {
      bytes += static_cast<char>(letter >> 8 * (big_endian ? sizeof(Letter) - 1 - i : i));
    }
  }
  return bytes;
}

/// The compiler does the encoding, so that the answer comes from outside the reader.
#define IN_EVERY_ENCODING(text) every_encoding(text, u"" text, U"" text)
std::vector<std::string> every_encoding(const std::string& narrow, const std::u16string& wide,
                                        const std::u32string& widest) {
  std::vector<std::string> all{narrow, "\ufeff" + narrow};
  for (const bool big : {false, true}) {
    all.insert(all.end(), {bytes_of(wide, big), bytes_of(u"\ufeff" + wide, big),
                           bytes_of(widest, big), bytes_of(U"\ufeff" + widest, big)});
  }
  return all;
}

TEST(YamlForms, every_encoding_and_line_ending_gives_the_same_value_and_the_same_place) {
  for (const auto& texts : {IN_EVERY_ENCODING("name: Zoë 🦊\n# 猫\nlevel: 8\n"),
                            IN_EVERY_ENCODING("name: Zoë 🦊\r\n# 猫\r\nlevel: 8\r\n"),
                            IN_EVERY_ENCODING("name: Zoë 🦊\r# 猫\rlevel: 8")}) {
    for (const std::string& text : texts) {
      EXPECT_TRUE(reads_as(text, Unit{.name = "Zoë 🦊", .level = 8}));
    }
  }
  for (const std::string& text : IN_EVERY_ENCODING("{name: é猫🦊, levle: 1}")) {
    EXPECT_TRUE(contains(complaint<Unit>(text), "f.yaml:1:13: unknown field"));
  }
  for (const std::string& text : IN_EVERY_ENCODING("#é\r\n\r{name: é猫🦊, color: #00cc00}")) {
    EXPECT_TRUE(contains(complaint<Unit>(text), "f.yaml:3:20: YAML takes #00cc00"));
  }
}

TEST(YamlForms, styles_comments_markers_and_harmless_tabs_change_nothing) {
  const Unit unit{.side = Side::dark_blue, .at = {1, 2}, .route = {8, 9}};
  for (const char* text : {
           "{side: dark_blue, at: {x: 1, y: 2}, route: [8, 9]}",
           "Side: DarkBlue\nAT:\n  X: 1\n  Y: 2\nroute:\n- 8\n- 9\n",
           "%YAML 1.2\n---\nside: Dark Blue # why\nat: [1,2]\nroute: [8,9,]\n...\n",
           "---\n---\nside: dark-blue\nat: [1, 2] #facade\nroute: #add more\n  - 8\n  - 9\n---\n",
           "side:\tDARK_BLUE\t# x\n\t\n\t# y\nat: [1,\t2]\t\n \t\nroute:\n-\t8\n- \t9\n",
           "{\n\t\"side\":\"dark_blue\",\n\t\"at\":[1.0, 2],\n\t'route': ['8', !!int 9]\n}",
           "  side: 1\n  at: [&one 1, 2]\n  level: *one\n  route: [8, 9]\n  target: ~\n  skills:",
       }) {
    EXPECT_TRUE(reads_as(text, unit));
  }
  EXPECT_TRUE(reads_as("# nothing\n", Unit{}));
}

TEST(YamlForms, text_stays_as_it_was_typed) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"no", "no"},
      {"0008", "0008"},
      {"1,5", "1,5"},
      {"!!str null", "null"},
      {"'#00cc00'", "#00cc00"},
      {"\"“Ada”\"", "“Ada”"},
      {"Ada’s", "Ada’s"},
      {"Oui\u00a0!", "Oui\u00a0!"},
      {"http://a/b#c", "http://a/b#c"},
      {"|\r\n  a\r\n  \t# b\r\n  -\tc\r\n\t\r\n", "a\n\t# b\n-\tc\n"},
  };
  for (const auto& [typed, text] : cases) {
    EXPECT_TRUE(reads_as("name: " + typed, Unit{.name = text}));
  }
}

TEST(YamlForms, numbers_and_truth_values) {
  const std::vector<std::pair<std::string, int>> wholes{
      {"0008", 8},     {"010", 10},  {"+5", 5},      {"1e3", 1000},  {"1.5E+3", 1500},
      {"1_000", 1000}, {"0x1F", 31}, {"-0x1f", -31}, {"0o17", 15},   {"0b101", 5},
      {"3.0", 3},      {"3.", 3},    {"-0.0", 0},    {"250e-1", 25}, {"'7'", 7}};
  for (const auto& [text, number] : wholes) {
    EXPECT_TRUE(reads_as(text, number));
    EXPECT_TRUE(reads_as(text, static_cast<float>(number)));
  }
  for (const char* text : {"3.5", ".5", "1e-1", "1e10", "2147483648", ".inf", "0x", "1e", ".", "e3",
                           "+-1", "--1", "_1", "1.2.0", "0x-1", "1e99999", "yes"}) {
    EXPECT_TRUE(contains(complaint<int>(text), "expected a whole number")) << text;
  }
  EXPECT_TRUE(reads_as("-2147483648", std::numeric_limits<int>::min()));
  EXPECT_TRUE(reads_as("9007199254740993.0", std::int64_t{9007199254740993}));
  EXPECT_TRUE(reads_as(".5", 0.5F));
  EXPECT_TRUE(reads_as("-.Inf", -std::numeric_limits<float>::infinity()));
  EXPECT_TRUE(std::isnan(from_yaml<double>(".NaN").value()));
  for (const char* text : {"yes", "True", "TRUE", "On", "y", "1"})
    EXPECT_TRUE(reads_as(text, true));
  for (const char* text : {"No", "False", "OFF", "n", "0"}) EXPECT_TRUE(reads_as(text, false));
}

TEST(YamlForms, commas_that_cannot_be_decimal_ones_part_items) {
  EXPECT_TRUE(reads_as("[0,0, 4,0]", std::vector{0, 0, 4, 0}));
  EXPECT_TRUE(reads_as("[1,2,3, 4,5,6]", std::vector<float>{1, 2, 3, 4, 5, 6}));
  EXPECT_TRUE(reads_as("[1.5,2, 3]", std::vector<float>{1.5F, 2, 3}));
  EXPECT_TRUE(reads_as("[[1,5], [2,5]]", std::vector<Vec2>{{1, 5}, {2, 5}}));
  EXPECT_TRUE(reads_as("{1: 2,3: 4}", std::map<int, int>{{1, 2}, {3, 4}}));
}

TEST(YamlForms, colours) {
  for (const char* text : {"'#00CC00'", "00cc00", "\"#0c0\"", "'#00cc00ff'", "[0, 204, 0]"}) {
    EXPECT_TRUE(reads_as(text, rgb(0x00cc00)));
  }
}

TEST(YamlForms, own_keys_override_merged_ones_and_earlier_bases_later_ones) {
  const Unit ada{.name = "Ada", .at = {1, 2}, .level = 3};
  const Unit bob{.name = "Bob", .asleep = true};
  EXPECT_TRUE(reads_as(
      "- &a {name: Ada, at: [1, 2], level: 3}\n"
      "- &b {name: Bob, asleep: yes}\n"
      "- &c\n  Level: 9\n  <<: *a\n"
      "- {<<: [*b, *c], at: {y: 7}}\n"
      "- &a {}\n"
      "- *a\n",
      std::vector{ada, bob, Unit{.name = "Ada", .at = {1, 2}, .level = 9},
                  Unit{.name = "Bob", .at = {0, 7}, .level = 9, .asleep = true}, Unit{}, Unit{}}));
  EXPECT_TRUE(reads_as("{'<<': 1, a: 2, A: 3, null: 4}",
                       std::map<std::string, int>{{"<<", 1}, {"a", 2}, {"A", 3}, {"null", 4}}));
}

struct DecimalComma : std::numpunct<char> {
  char do_decimal_point() const override { return ','; }
  char do_thousands_sep() const override { return '.'; }
  std::string do_grouping() const override { return "\3"; }
};

TEST(YamlForms, the_locale_changes_nothing) {
  const std::locale before = std::locale::global(std::locale(std::locale(), new DecimalComma));
  const std::string printed = (std::ostringstream() << 1234.5).str();
  const Result<Vec2> read = from_yaml<Vec2>("[1234.5, 1.250]");
  const std::string json = to_json(ValueView::of(Vec2{1234.5F, 1.25F}));
  const std::string comma = complaint<float>("1,5");
  std::locale::global(before);
  EXPECT_EQ(printed, "1.234,5");
  EXPECT_EQ(read.value(), (Vec2{1234.5F, 1.25F}));
  EXPECT_EQ(json, R"({"x": 1234.5, "y": 1.25})");
  EXPECT_TRUE(contains(comma, "Write 1.5"));
}

TEST(YamlForms, what_is_written_as_json_reads_as_yaml) {
  EXPECT_TRUE(rc::check([](const std::vector<int>& route, double skill, std::int64_t target) {
    const Unit unit{.target = target, .route = route, .skills = {{"aim", skill}}};
    RC_ASSERT(from_yaml<Unit>(to_json(ValueView::of(unit))).value() == unit);
  }));
}

}  // namespace
}  // namespace codec_test
