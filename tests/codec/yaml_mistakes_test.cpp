// What YAML refuses, where it points, and the fix that it gives.
#include <chrono>
#include <random>

#include <orrery/codec/json.hpp>

#include "support/files.hpp"
#include "unit.hpp"

namespace codec_test {
namespace {

using orrery::testing::contains;

struct Mistake {
  std::string yaml;
  std::string place;
  std::string fix;
};

template <class T>
void expect_refused(const std::vector<Mistake>& mistakes) {
  for (const auto& [yaml, place, fix] : mistakes) {
    const std::string message = complaint<T>(yaml);
    EXPECT_TRUE(message.starts_with("f.yaml:" + place + ": ")) << yaml << "\n" << message;
    EXPECT_TRUE(contains(message, fix)) << yaml;
  }
}

TEST(YamlMistakes, unknown_and_duplicate_keys_point_at_the_key) {
  expect_refused<Squad>({
      {"gaps: []\nmax_sped: 2", "2:1", R"(Did you mean "max_speed"?)"},
      {"units:\n- {LEVLE: 2}", "2:4", R"(Did you mean "level"?)"},
      {"gaps: []\n\ngaps: [1]", "3:1", R"("gaps" is given twice, first on line 1. Remove one.)"},
      {"{maxSpeed: 1, MAX_SPEED: 2}", "1:15", R"(given twice, first as "maxSpeed")"},
      {"units: {skills: {aim: 1, 'aim': 2}}", "1:26", "given twice"},
      {"units: [&a {}, {<<: *a, <<: *a}]", "1:25", "<<: [*first, *second]"},
      {"<<: base", "1:5", "Write <<: *base"},
      {"[a]: 1", "1:1", "a key must be a word"},
  });
  expect_refused<std::map<int, int>>({{"8: 1\n0008: 2", "2:1", "the key 8 is given twice"}});
}

TEST(YamlMistakes, bad_values_point_at_the_value) {
  expect_refused<Unit>({
      {"level: 2\nside: rde", "2:7", R"(unknown value "rde". Did you mean "red"?)"},
      {"level: 256", "1:8", "a whole number from 0 to 255"},
      {"level:\n  -1", "2:3", "a whole number from 0 to 255"},
      {"name: &n Ada\nlevel: *n", "2:8", R"(found "Ada")"},
      {"level:\nname: x", "1:1", "Give a value, or leave the key out"},
      {"name: null", "1:7", "Put the text in quotes"},
      {"asleep: maybe", "1:9", "true or false"},
      {"at: [1e39, 0]", "1:6", "that a float can hold"},
      {"at: [\u22121, 0]", "1:6", R"(Write "-1")"},
      {"target: 1.000", "1:9", "Write 1, or 1000"},
      {"target: 1,000", "1:9", "Write 1000"},
      {"target: 1 000", "1:9", "no marks between its digits"},
      {"route: 1, 2", "1:8", "Write a list in brackets"},
  });
}

TEST(YamlMistakes, decimal_commas) {
  expect_refused<Squad>({
      {"max_speed: 1,5", "1:12", "Write 1.5, with a decimal point."},
      {"max_speed: -1.234,5", "1:12", "Write -1234.5,"},
      {"max_speed: 1,500", "1:12", "Write 1.500, with a decimal point, or 1500"},
      {"{max_speed: 1,5}", "1:13", "Write 1.5, with a decimal point"},
      {"{max_speed: -0,25, gaps: []}", "1:13", "Write -0.25,"},
      {"units: {skills: {aim: 1,5}}", "1:23", "Write 1.5,"},
      {"gaps:\n- 1,5", "2:3", "Write 1.5,"},
      {"gaps: 1,5", "1:7", "with a decimal point"},
      {"gaps: [2, 1,5]", "1:11", R"(Write 1.5 for one number, or "1, 5" for two.)"},
      {"gaps: [\n  1,5,\n  2,5\n]", "2:3", "Write 1.5 "},
      {"gaps: [1,05]", "1:8", "Write 1.05 "},
      {"units: {at: [1,5, 2]}", "1:13", "with a decimal point"},
      {"units: {at: [1,5,2,5]}", "1:13", "with a decimal point"},
      {"units: {at: [1,5; 2,5]}", "1:13", "with a decimal point"},
  });
  expect_refused<Vec3>({{"[1,5, 2]", "1:2", "Write 1.5 "}});
  expect_refused<Fields>({{"at: [1,5, 2]", "1:6", "Write 1.5 "}});
  expect_refused<std::chrono::milliseconds>({{"1,5s", "1:1", "Write 1.5s,"}});
}

TEST(YamlMistakes, unquoted_colours) {
  const std::string fix = R"(Put the colour in quotes: "#00cc00".)";
  expect_refused<Squad>({
      {"trim: #00cc00", "1:7", fix},
      {"trim: #00cc00 # green\ngaps: []", "1:7", fix},
      {"trim: &green #00cc00", "1:14", fix},
      {"trim:\n  #00cc00\ngaps: []", "2:3", fix},
      {"trim: #0c0", "1:7", R"("#0c0")"},
      {"{trim: #00cc00, gaps: []}", "1:8", fix},
      {"{trim: #00cc00,\n gaps: []}", "1:8", fix},
      {"{trim: #00cc00\n}", "1:8", fix},
      {"units:\n- {name: 'a: #ffffff', color: #00cc00}\n- {level: 2}", "2:31", fix},
      {"flags: [#00cc00, #ff0000]\ngaps: []", "1:9", fix},
      {"flags: [\n  '#ff0000',\n  #00cc00,\n]", "3:3", fix},
      {"flags:\n- '#ff0000'\n- #00cc00", "3:3", fix},
      {"trim: green", "1:7", "a colour such as"},
  });
}

TEST(YamlMistakes, words_that_a_comment_would_take) {
  const std::string fix = "for a comment. Put the text in quotes";
  expect_refused<Unit>({
      {"name: #1", "1:7", fix},
      {"route: #tag\nlevel: 2", "1:8", fix},
      {"target: #7", "1:9", fix},
      {"route:\n- #1", "2:3", fix},
      {"{name: #1, level: 2}", "1:8", fix},
      {"{route: #1,\n level: 2}", "1:9", fix},
      {"route: [2, #1]", "1:12", fix},
  });
  EXPECT_EQ(complaint<Unit>("route: # none yet\nlevel: 2 #two"), "accepted");
}

TEST(YamlMistakes, a_missing_comma_is_no_open_bracket) {
  expect_refused<Unit>({
      {"{name: crate at: [3, 4]}", "1:14", R"(a comma is missing before the key "at")"},
      {"{at: [3, 4] name: crate}", "1:13", R"(a comma is missing before the key "name")"},
      {"{name: crate\nlevel: 1", "2:6", "is still open"},
  });
}

TEST(YamlMistakes, a_vector_in_a_list_has_all_its_numbers) {
  expect_refused<Unit>({{"at: [3]", "1:5", "a list of 2 (x, y)"},
                        {"at: []", "1:5", "a list of 2 (x, y)"},
                        {"color: [255]", "1:8", "a list of 3 or 4"}});
  expect_refused<Vec3>({{"[1, 2]", "1:1", "a list of 3 (x, y, z)"}});
  expect_refused<Int2>({{"[1]", "1:1", "a list of 2"}});
}

enum class Sense : std::uint8_t { none = 0, sight = 1, hearing = 2, smell = 4 };
enum class Mood : std::uint8_t { calm, wary, angry };

TEST(YamlMistakes, an_enum_takes_only_numbers_that_mean_something) {
  expect_refused<Mood>({{"9", "1:1", "one of calm, wary, angry"},
                        {"3", "1:1", "`unnamed 3`"},
                        {"-1", "1:1", "one of calm"}});
  expect_refused<Sense>({{"8", "1:1", "one of none, sight, hearing, smell"}});
  EXPECT_EQ(from_yaml<Mood>("2").value(), Mood::angry);
  EXPECT_EQ(static_cast<int>(from_yaml<Sense>("5").value()), 5);
  EXPECT_EQ(static_cast<int>(from_yaml<Mood>("unnamed 9").value()), 9);
  for (int number = 0; number < 256; ++number) {
    const auto mood = static_cast<Mood>(number);
    Fields kept;
    read_json(to_json(ValueView::of(mood)), ValueRef::of(kept)).value();
    Mood back{};
    read_json(kept.json, ValueRef::of(back)).value();
    EXPECT_EQ(back, mood);
  }
  Mood mood{};
  EXPECT_FALSE(read_json(from_yaml<Fields>("9")->json, ValueRef::of(mood)));
}

TEST(YamlMistakes, tab_indents) {
  expect_refused<Unit>({
      {"at:\n\tx: 1", "2:1", "Indent with spaces."},
      {"at:\n  x: 1\n\ty: 2", "3:1", "Indent with spaces."},
      {"at:\n  x: 1\n   \ty: 2", "3:4", "Indent with spaces."},
      {"route:\r\n\t- 1", "2:1", "Indent with spaces."},
      {"name: |\n\ttext", "2:1", "Indent with spaces."},
      {"\tlevel: 1", "1:1", "Indent with spaces."},
  });
}

TEST(YamlMistakes, punctuation) {
  expect_refused<Unit>({
      {"level:5", "1:1", R"("level: 5")"},
      {"level:5\nname: x", "1:1", R"("level: 5")"},
      {"name: x\nlevel:5\nasleep: no", "2:1", R"("level: 5")"},
      {"name: x\nlevel = 5\n", "2:1", R"("level: 5")"},
      {"{level:5}", "1:2", R"("level: 5")"},
      {"{color:#00cc00}", "1:2", "a space after the key"},
      {"{name: x, at:[1, 2]}", "1:13", "a space after the colon"},
      {"route:\n- 1\n-{a: 2}", "3:1", "a space after the dash"},
      {"- {a: 1}\n-{a: 2}", "2:1", "a space after the dash"},
      {"name: Act 1: dawn", "1:12", "in quotes"},
      {"name: x\n  level: 1", "2:8", "Line the key up"},
      {"at:\n    x: 1\n  y: 2", "3:3", "Line this up"},
      {"name: 'Ada\nlevel: 1", "1:7", "never closed"},
      {"at: [1, 2\nlevel: 1", "2:6", "line 1, column 5 is still open"},
      {"name: \"C:\\maps\"", "1:10", "single quotes"},
      {"```yaml\nlevel: 1\n```", "1:1", "a Markdown fence"},
      {"name: @home", "1:7", "in quotes"},
      {"name: !urgent", "1:7", "in quotes"},
      {"name: &base x\nlook: *bsae", "2:7", R"(Did you mean "base"?)"},
      {"level: 1\n---\nlevel: 2", "3:1", "a second document"},
  });
}

TEST(YamlMistakes, characters_from_word_processors_and_old_encodings) {
  using namespace std::string_literals;
  expect_refused<Unit>({
      {"name: “Ada”", "1:7", "straight quotes"},
      {"name: „Act 1: dawn“", "1:7", "straight quotes"},
      {"{name: ‘a, b’}", "1:8", "straight quotes"},
      {"at:\n\u00a0\u00a0x: 1", "2:1", "non-breaking space"},
      {"name: x\nlevel:\u00a05\nasleep: no", "2:7", "non-breaking space"},
      {"name: Ada\u00a0", "1:10", "non-breaking space"},
      {"name: x\n\ufefflevel: 5", "2:1", "byte-order mark"},
      {"level: 1\nname: Zo\xeb Ann", "2:9", "Save the file as UTF-8."},
      {"# \xa9 1999", "1:3", "Save the file as UTF-8."},
      {"name: caf\xe9", "1:10", "Save the file as UTF-8."},
      {"name: a\x1b", "1:8", "control character"},
      {"\xff\xfe"
       "a\0:\0 "s,
       "1:3", "UTF-16LE, but is cut short"},
  });
}

TEST(YamlLimits, size_depth_and_alias_expansion) {
  const auto refusal = [](const std::string& yaml) {
    const Result<Node> node = parse_yaml(yaml);
    return !node && node.error().code == ErrorCode::too_large ? node.error().text() : "no limit";
  };
  const auto nested = [](std::size_t depth, const std::string& core = "") {
    return std::string(depth, '[') + core + std::string(depth, ']');
  };
  EXPECT_TRUE(parse_yaml(nested(64)));
  EXPECT_TRUE(contains(refusal(nested(65)), "1:65: lists and maps nest deeper than 64"));
  EXPECT_TRUE(contains(refusal(std::string(1 << 20, '[')), "1:65: "));
  EXPECT_TRUE(parse_yaml("- &a " + nested(40) + "\n- " + nested(23, "*a")));
  EXPECT_TRUE(contains(refusal("- &a " + nested(40) + "\n- " + nested(24, "*a")), "2:27: "));
  EXPECT_TRUE(contains(refusal(std::string(most_yaml_bytes + 1, ' ')), "the limit is 16777216"));

  // Line N holds about 10^N values, so the first alias of line 7 is the one too many.
  std::string lists = "- &a0 [x, x, x, x, x, x, x, x, x]\n";
  std::string merges = "- &a0 {key: " + std::string(5000, 'x') + "}\n";
  for (int i = 1; i < 12; ++i) {
    const std::string ten = fmt::format("[{0}, {0}, {0}, {0}, {0}, {0}, {0}, {0}, {0}, {0}]",
                                        fmt::format("*a{}", i - 1));
    lists += fmt::format("- &a{} {}\n", i, ten);
    merges += fmt::format("- &a{} {{<<: {}}}\n", i, ten);
  }
  EXPECT_TRUE(contains(refusal(lists), "7:8: the document has more than 2000000"));
  EXPECT_TRUE(contains(refusal(merges), "more than 2000000"));
  std::string directives;
  for (int i = 0; i < 100; ++i) directives += fmt::format("%TAG !t{}! x\n", i);
  EXPECT_TRUE(contains(refusal(directives), "65:1: more than 64 %TAG"));
  expect_refused<Unit>({{"&a [*a]", "1:5", "inside its own anchor"},
                        {"&a {<<: *a}", "1:9", "inside its own anchor"}});
}

TEST(YamlMistakes, any_jumble_is_read_or_refused_in_one_line_with_a_place_inside_it) {
  const std::vector<std::string> pieces{
      "units", "gaps",    "trim",   "at",  ": ",     ":", "\n", "\n  ", "\t", "- ",
      "-",     "[",       "]",      "{",   "}",      ",", ", ", "1",    "5",  " ",
      "#",     "#00cc00", "&a ",    "*a ", "<<: ",   "'", "\"", "|",    "? ", "---",
      "é",     "\xe9",    "\u00a0", "“",   "!!str ", "~", "\\"};
  std::minstd_rand random(1);  // NOLINT(bugprone-random-generator-seed): the same on every run
  for (int round = 0; round < 20'000; ++round) {
    std::string text;
    for (auto count = random() % 12; count > 0; --count) text += pieces[random() % pieces.size()];
    const Result<Squad> squad = from_yaml<Squad>(text);
    if (squad) continue;
    const Error& error = squad.error();
    ASSERT_TRUE(error.place.line >= 1 && error.place.column >= 1) << text;
    ASSERT_LE(error.place.line, std::ranges::count(text, '\n') + 2) << text;
    ASSERT_EQ(error.message.find('\n'), std::string::npos) << text;
  }
}

}  // namespace
}  // namespace codec_test
