#include <orrery/text/strings.hpp>

#include "support/files.hpp"

namespace orrery::testing {
namespace {

TEST(Strings, a_text_falls_back_through_the_shorter_tag_to_the_source) {
  const Scratch folder;
  folder.write("text/pt_br.yml", "Train: Trem\nQuit:\n");
  folder.write("text/pt.yaml", "Train: Comboio\nQuit: Sair\n");
  folder.write("text/en.yaml", "menu.title: Welcome\n");
  folder.write("text/notes.txt", "[");
  Strings strings;
  strings.load(folder / "text").value();
  EXPECT_EQ(strings.languages(), (std::vector<std::string>{"en", "pt", "pt-BR"}));
  EXPECT_EQ(strings("Train"), "Train");
  strings.set_language("pt-BR").value();
  EXPECT_EQ(strings("Train"), "Trem");
  EXPECT_EQ(strings("Quit"), "Sair");
  EXPECT_EQ(strings("menu.title"), "Welcome");
  EXPECT_EQ(strings("Other"), "Other");
  strings.set_language("pt-AO").value();
  EXPECT_EQ(strings("Train"), "Comboio");
  EXPECT_TRUE(contains(strings.set_language("fr").error().message, R"(unknown language "fr")"));
  EXPECT_EQ(strings.language(), "pt-AO");
  EXPECT_EQ(strings.load(folder / "none").error().code, ErrorCode::not_found);
}

TEST(Strings, plural_forms_follow_the_language_of_their_table) {
  Strings strings;
  strings.add("ru", R"("{count} coins": {0: нет, one: монета, few: монеты, other: монет})").value();
  strings.add("en", R"("{count} keys": {one: a key, other: "{count} keys"})").value();
  strings.set_language("ru").value();
  const std::map<int, std::string> russian{{0, "нет"},     {1, "монета"},  {3, "монеты"},
                                           {5, "монет"},   {11, "монет"},  {12, "монет"},
                                           {21, "монета"}, {104, "монеты"}};
  for (const auto& [count, form] : russian) {
    EXPECT_EQ(strings("{count} coins", {{"level", 1}, {"count", count}}), form) << count;
  }
  EXPECT_EQ(strings("{count} keys", {{"count", 1}}), "a key");
  EXPECT_EQ(strings("{count} keys", {{"count", 21}}), "21 keys");
}

TEST(Strings, arguments_may_change_places_and_stay_text) {
  Strings strings;
  strings.add("de", "'{a} hits {b}': '{b} wird von {a} getroffen'\nQuit: Ende").value();
  strings.set_language("de").value();
  EXPECT_EQ(strings("{a} hits {b}", {{"a", "Quit"}, {"b", "{a}%s"}}),
            "{a}%s wird von Quit getroffen");
  EXPECT_EQ(strings("{ {x} {{a}} {", {{"a", 1}}), "{ {x} {1} {");
}

TEST(Strings, a_bad_table_names_each_line_and_adds_nothing) {
  Strings strings;
  const Result<> added = strings.add("de", R"(Fine: Gut
"{count} coins": "{cuont} Münzen"
keys: {few: a, other: b}
doors: {one: a}
"{name}": {name}
list: [a]
)",
                                     "de.yaml");
  for (const char* part :
       {R"(de.yaml:2:18: unknown argument "{cuont}". Did you mean "{count}"?)",
        R"(de.yaml:3:8: unknown plural form of de "few")", "de.yaml:4:1: plural forms must include",
        "de.yaml:5:11: a text that starts with { needs quotes", "de.yaml:6:7: expected a text"}) {
    EXPECT_TRUE(contains(added.error().text(), part));
  }
  EXPECT_EQ(strings.languages().size(), 1U);
  EXPECT_TRUE(contains(strings.add("german", "a: b", "german.yaml").error().text(),
                       R"(german.yaml: "german" is not a language tag)"));
}

TEST(Strings, a_later_table_overrides_and_languages_name_themselves) {
  Strings strings;
  strings.set_source_language("de").value();
  strings.add("en", "Ja: Aye\nNein: No").value();
  strings.add("en", "Ja: Yes").value();
  EXPECT_EQ(strings("Ja"), "Ja");
  strings.set_language("en").value();
  EXPECT_EQ(strings("Ja"), "Yes");
  EXPECT_EQ(strings("Nein"), "No");
  EXPECT_EQ(language_name("de"), "Deutsch");
  EXPECT_EQ(language_name("pt-BR"), "Português (Brasil)");
  EXPECT_EQ(language_name("ja"), "日本語");
}

}  // namespace
}  // namespace orrery::testing
