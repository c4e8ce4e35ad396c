// What loaders build on: special fields, lists of errors, Fields, and keys of their own.
#include <rapidcheck.h>

#include <orrery/codec/json.hpp>
#include <orrery/codec/yaml.hpp>
#include <orrery/core/reflect.hpp>

#include "support/files.hpp"

namespace reading_test {
using namespace orrery;
using orrery::testing::contains;

struct Link {
  int index = 0;
};

struct Door {
  int width = 0;
  std::vector<Link> keys;
  std::map<int, int> locks;
  Fields row;
};

std::vector<int> lines_of(const std::vector<Error>& errors) {
  std::vector<int> lines;
  lines.reserve(errors.size());
  for (const Error& error : errors) lines.push_back(error.place.line);
  return lines;
}

TEST(Reading, goes_on_past_mistakes_and_asks_the_special_reader_at_every_node) {
  const Node node = parse_yaml(
                        "widht: 1\nkeys:\n- gold\n- tin\n- {index: x}\n- {index: 4}\n"
                        "locks: {a: 1, 0: 2}\nwidth: 3\nWidth: 4")
                        .value();
  std::vector<Error> errors;
  ReadOptions reading{.errors = &errors};
  reading.special = [&](const Node& at, ValueRef value) -> std::optional<Result<>> {
    if (value.as<Link>() == nullptr) return std::nullopt;
    if (at.kind == Node::Kind::map) return read_value(at, value, {.errors = &errors});
    if (at.text != "gold") return at.value_error("no such key");
    value.part(0).set_integer(79);
    return Result<>();
  };
  Door door;
  EXPECT_EQ(read_value(node, ValueRef::of(door), reading).error().place.line, 1);
  EXPECT_EQ(lines_of(errors), (std::vector{1, 4, 5, 7, 9}));
  EXPECT_EQ(door.width, 3);
  EXPECT_EQ(door.keys.at(0).index, 79);
  EXPECT_EQ(door.keys.at(3).index, 4);
  EXPECT_EQ(door.locks, (std::map<int, int>{{0, 2}}));
}

TEST(Fields, take_any_node_and_any_text_survives_json) {
  Door door;
  read_value(parse_yaml("row: {json: [1, ~], b: x}").value(), ValueRef::of(door)).value();
  EXPECT_EQ(door.row.json, R"({"json": ["1", null], "b": "x"})");
  EXPECT_TRUE(rc::check([](const std::string& any) {
    for (const std::string& text : {any, std::string(R"({"a":1})")}) {
      Fields back{"stale"};
      read_json(to_json(ValueView::of(Fields{text})), ValueRef::of(back)).value();
      RC_ASSERT(back.json == text);
    }
  }));
}

TEST(Keys, match_in_any_style_where_only_one_name_fits) {
  const std::vector<std::string> known{"max_speed", "a_bc", "ab_c", "orrery.Position", "v1_2"};
  for (const char* name : {"max_speed", "MAX_SPEED", "maxSpeed", "max-speed", "Max Speed"}) {
    EXPECT_EQ(match_name(name, known, "key").value(), 0U) << name;
  }
  EXPECT_EQ(match_name("AB_C", known, "key").value(), 2U);
  EXPECT_EQ(match_name("position", known, "key").value(), 3U);
  EXPECT_FALSE(match_name("v12", known, "key"));
  EXPECT_EQ(match_name("abc", known, "key").error().message,
            R"(the key "abc" could be "a_bc" or "ab_c". Spell it as one of those.)");
  EXPECT_TRUE(contains(match_name("MAX_SPED", known, "key").error().message,
                       R"(unknown key "MAX_SPED". Did you mean "max_speed"?)"));
}

TEST(Keys, of_a_loader_are_found_once_each) {
  const std::vector<std::string> known{"kind", "at", "name"};
  const Node map = parse_yaml("At: 1\nknid: 2\nat: 3\nname: 4").value();
  EXPECT_TRUE(contains(match_keys(map, known).error().text(), R"(2:1: unknown key "knid". Did)"));
  std::vector<Error> errors;
  EXPECT_EQ(match_keys(map, known, "key", &errors).value(),
            (std::vector<const Node*>{nullptr, &map.children[0], &map.children[3]}));
  EXPECT_EQ(lines_of(errors), (std::vector{2, 3}));
  EXPECT_EQ(errors[1].message, R"("at" is given twice, first as "At". Remove one.)");
}

}  // namespace reading_test
