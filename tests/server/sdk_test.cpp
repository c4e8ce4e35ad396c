// The generated schema beside protoc, and the generated client under Node.js.
#include <orrery/codec/detail/protobuf.hpp>
#include <orrery/core/file.hpp>
#include <orrery/core/random.hpp>

#include "served.hpp"

namespace orrery::testing {
namespace {

struct Sdk : Served {
  void SetUp() override { ASSERT_EQ(run({tally(), "--sdk", folder}).status, 0); }

  /// `task` is such as --encode=tally.Add.
  [[nodiscard]] std::string protoc(const std::string& task, const std::string& input) const {
    const Outcome outcome = run({"sh", "-c", R"(protoc -I "$1" "$2" tally.proto <"$3")", "sh",
                                 folder, task, scratch.write("input", input)});
    EXPECT_EQ(outcome.status, 0) << outcome.error;
    return outcome.out;
  }

  const std::string folder = scratch / "sdk";
};

std::vector<std::string> sorted_words(const std::string& text) {
  std::istringstream words(text);
  std::vector<std::string> all{std::istream_iterator<std::string>(words), {}};
  std::ranges::sort(all);
  return all;
}

TEST_F(Sdk, what_protoc_encodes_is_read_and_protoc_decodes_the_answer) {
  start();
  const std::string sample = R"(
      flag: true small: -128 large: 18446744073709551615 below: -9007199254740993 ratio: 0.1
      text: "h\303\251" suit: SUIT_CLUBS maybe: 0
      rows { values: 1 values: -2 } rows { }
      holes { } holes { value { size: 2.5 } }
      pair: 1.5 pair: -3
      hands { key: "north" value: SUIT_HEARTS value: SUIT_CLUBS }
      either { Pip { size: 4 } }
      when { seconds: -1 nanos: 250000000 } span { seconds: -1 nanos: -500000000 })";
  const std::string bytes = protoc("--encode=tally.Sample", sample);
  const Reply receipt = ask(port, alice.command("Sample", bytes, 1, server::BodyFormat::protobuf));
  ASSERT_EQ(receipt.status, 200) << receipt.body;
  const std::string decoded = protoc("--decode=tally.OrreryReceipt", receipt.body);
  EXPECT_TRUE(contains(decoded, "sequence: 1\n"));
  EXPECT_EQ(sorted_words(decoded.substr(decoded.find("answer {"))),
            sorted_words("answer { Sample {" + sample + " } }"));

  // The same receipt in JSON shows that the values mean what they should.
  std::string again = alice.command("Sample", bytes, 1, server::BodyFormat::protobuf);
  EXPECT_TRUE(contains(
      ask(port, again.replace(again.find("Accept"), 6, "Others")).body,
      R"({"flag": true, "small": -128, "large": 18446744073709551615, "below": -9007199254740993, )"
      R"("ratio": 0.1, "text": "hé", "suit": "clubs", "maybe": 0, "rows": [[1, -2], []], )"
      R"("holes": [null, {"size": 2.5}], "pair": [1.5, -3], "hands": [["north", ["hearts", "clubs"]]], )"
      R"("either": {"Pip": {"size": 4}}, "when": -750000, "span": -1500})"));
  const std::string too_large = protoc("--encode=tally.Sample", "small: 128");
  EXPECT_TRUE(
      contains(ask(port, alice.command("Sample", too_large, 2, server::BodyFormat::protobuf)).body,
               "small: it does not fit"));

  const std::string accept = "Accept: application/x-protobuf\r\n";
  const std::string page =
      protoc("--decode=tally.OrreryPage",
             ask(port, request_text("GET", "/entities?with=Mossy&limit=2", accept)).body);
  for (const char* part : {"weight: 5\n", "colour: \"dark red\"", "Mossy {", "next: \""})
    EXPECT_TRUE(contains(page, part));
  EXPECT_EQ(get(port, "/schema.proto").body, read_file(folder + "/tally.proto").value());
}

TEST_F(Sdk, the_typescript_client_type_checks_and_plays_through_a_restart) {
  start();
  std::filesystem::copy(source_path("tests/server/client_test.ts"), folder);
  scratch.write("sdk/package.json", R"({"type": "module"})");
  const Outcome compiled = run({"tsc", "--strict", "--noUnusedLocals", "--target", "es2021",
                                "--module", "es2020", folder + "/client_test.ts"});
  ASSERT_EQ(compiled.status, 0) << compiled.out;
  Process client({"node", "--experimental-global-webcrypto", folder + "/client_test.js"},
                 {fmt::format("SERVER=http://127.0.0.1:{}", port)});
  ASSERT_TRUE(eventually(
      [&] { return contains(client.out(), "adding") || contains(client.error(), "Error"); }));
  for (int kills = 0; kills < 3; ++kills) {
    server->end(SIGKILL);
    start();
    ASSERT_TRUE(reaches_epoch(static_cast<int>(get(port, "/health").number("epochs")) + 1));
  }
  const Outcome outcome = client.wait();
  EXPECT_EQ(outcome.status, 0) << outcome.error;
  EXPECT_TRUE(contains(outcome.out, "heard 200 in order"));
}

namespace before {
enum class Mood { calm, cross };
struct Wolf {
  int hp = 0;
  float speed = 0;
  Mood mood = Mood::calm;
  std::vector<Wolf> cubs;
};
}  // namespace before

namespace after {
enum class Mood { asleep, angry, calm };
struct Wolf {
  std::string name = "nameless";
  std::vector<Wolf> cubs;
  Mood mood = Mood::asleep;
  std::int64_t health = 0;
};
}  // namespace after

TEST(FieldNumbers, stay_as_fields_are_added_dropped_reordered_widened_and_renamed) {
  Protobuf old_schema;
  Protobuf new_schema(
      Migrations().rename<after::Wolf>("hp", "health").rename<after::Mood>("cross", "angry"));
  old_schema.add(type_of<before::Wolf>()).value();
  new_schema.add(type_of<after::Wolf>()).value();
  const before::Wolf old_wolf{-40, 2, before::Mood::cross, {{3}}};
  after::Wolf wolf;
  new_schema.decode(old_schema.encode(ValueView::of(old_wolf)), ValueRef::of(wolf)).value();
  EXPECT_EQ(wolf.name, "nameless");
  EXPECT_EQ(wolf.health, -40);
  EXPECT_EQ(wolf.mood, after::Mood::angry);
  EXPECT_EQ(wolf.cubs.at(0).mood, after::Mood::calm);
  // 20,000 and FNV-1a of "hp" modulo 33,534,432, worked out apart.
  EXPECT_TRUE(contains(new_schema.schema("den"), "optional sint64 health = 21452165;"));
  EXPECT_TRUE(
      contains(old_schema.add(type_of<after::Wolf>()).error().message, "two types would be"));
}

struct Spot {
  int x = 0;
  int y = 0;
};
struct Choice {
  std::variant<Spot> either;
};

// As protoc reads it.
TEST(ProtobufReader, merges_an_alternative_that_comes_twice) {
  Protobuf schema;
  schema.add(type_of<Choice>()).value();
  const auto encoded = [&](Spot spot) { return schema.encode(ValueView::of(Choice{spot})); };
  // Each ends with x and y, and a field's tag and a small number take as many bytes in both.
  std::string first = encoded({1, 9});
  std::string second = encoded({9, 2});
  const std::string both = schema.encode(ValueView::of(Spot{9, 9}));
  const std::size_t y_size = both.size() - both.find('\x12') - 1;
  const std::size_t x_size = both.size() - y_size;
  first.replace(first.size() - y_size, y_size,
                std::string(first, first.size() - both.size(), x_size));
  second.replace(second.size() - both.size(), x_size, std::string(second, second.size() - y_size));
  Choice read;
  schema.decode(first + second, ValueRef::of(read)).value();
  EXPECT_EQ(std::get<Spot>(read.either).x, 1);
  EXPECT_EQ(std::get<Spot>(read.either).y, 2);
}

TEST(ProtobufReader, gives_a_value_or_an_error_for_any_bytes) {
  Protobuf schema;
  schema.add(type_of<after::Wolf>()).value();
  after::Wolf deep;
  for (int i = 0; i < 40; ++i) deep = {"wolf", {deep}};
  after::Wolf read;
  EXPECT_TRUE(contains(
      schema.decode(schema.encode(ValueView::of(deep)), ValueRef::of(read)).error().message,
      "deep"));
  const std::string bytes = schema.encode(ValueView::of(after::Wolf{"a", {{}, {"b", {{}}}}}));
  Random random = hash_random(1);
  int refused = 0;
  for (int i = 0; i < 5000; ++i) {
    std::string changed = bytes.substr(0, 1 + random.below(bytes.size()));
    changed[random.below(changed.size())] = static_cast<char>(random.bits());
    refused += schema.decode(changed, ValueRef::of(read)) ? 0 : 1;
  }
  EXPECT_GT(refused, 2500);
  EXPECT_LT(refused, 5000);
}

}  // namespace
}  // namespace orrery::testing
