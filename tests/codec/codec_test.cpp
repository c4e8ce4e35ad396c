#include <rapidcheck.h>

#include <chrono>
#include <numeric>

#include <orrery/codec/json.hpp>
#include <orrery/codec/yaml.hpp>
#include <orrery/core/color.hpp>
#include <orrery/core/list.hpp>
#include <orrery/core/reflect.hpp>
#include <orrery/core/vector.hpp>

#include "support/files.hpp"
#include "unit.hpp"

namespace codec_test {
using namespace orrery;
using orrery::testing::contains;

TEST(JsonText, does_not_end_at_a_byte_of_zero) {
  EXPECT_TRUE(parse_json("{}"));
  EXPECT_FALSE(parse_json(std::string_view("{}\0more", 7)));
}

TEST(Json, writes_every_kind_of_value_and_reads_it_back) {
  const Unit unit{
      "a\"b\n",       Side::dark_blue, {0.1F, -2},        255, true, {}, {1, 2}, Vec2{3, 4},
      {{"aim", 0.5}}, rgb(0x010203),   std::string("elf")};
  const std::string json = to_json(ValueView::of(unit));
  EXPECT_EQ(json, R"({"name": "a\"b\u000a", "side": "dark_blue", "at": {"x": 0.1, "y": -2}, )"
                  R"("level": 255, "asleep": true, "target": null, "route": [1, 2], )"
                  R"("order": {"orrery.Vec2": {"x": 3, "y": 4}}, "skills": [["aim", 0.5]], )"
                  R"("color": {"r": 1, "g": 2, "b": 3, "a": 255}, "look": "elf"})");
  Unit back;
  read_json(json, ValueRef::of(back)).value();
  EXPECT_EQ(back, unit);
}

template <class T>
T there_and_back(const T& value) {
  T back{};
  read_json(to_json(ValueView::of(value)), ValueRef::of(back)).value();
  return back;
}

TEST(Json, any_number_and_any_bytes_survive) {
  EXPECT_TRUE(rc::check([](std::uint32_t bits, std::uint64_t wide, const std::string& text) {
    for (const std::uint32_t pattern : {bits, ~bits, bits * 2654435761U, 0x80000000, 0xff800000}) {
      const auto real = std::bit_cast<float>(pattern);
      const float back = there_and_back(real);
      RC_ASSERT(
          (std::isnan(real) ? std::isnan(back) : std::bit_cast<std::uint32_t>(back) == pattern));
    }
    RC_ASSERT(there_and_back(~wide) == ~wide);
    RC_ASSERT(there_and_back(Name::from_id(wide)) == Name::from_id(wide));
    RC_ASSERT(there_and_back(text + "\xef\x9e\x80 é") == text + "\xef\x9e\x80 é");
  }));
}

TEST(Json, a_list_is_written_as_a_vector_and_read_without_touching_its_copies) {
  std::vector<int> numbers(1000);
  std::iota(numbers.begin(), numbers.end(), 0);
  const auto list = List<int>::from(numbers).insert(5, -1).without(5);
  EXPECT_EQ(to_json(ValueView::of(list)), to_json(ValueView::of(numbers)));
  EXPECT_EQ(there_and_back(list), list);
  List<int> copy = list;
  read_value(parse_yaml("[7, 8]").value(), ValueRef::of(copy)).value();
  EXPECT_EQ(copy, (List{7, 8}));
  EXPECT_EQ(list, List<int>::from(numbers));
}

TEST(Json, an_empty_alternative_and_a_duration_survive) {
  using Wait = std::variant<std::chrono::seconds, std::chrono::milliseconds, std::monostate>;
  const Wait brief = std::chrono::milliseconds(250);
  EXPECT_EQ(to_json(ValueView::of(brief)), R"({"duration_int64_1_1000": 250})");
  EXPECT_EQ(there_and_back(brief).index(), 1U);
  EXPECT_EQ(there_and_back(Wait(std::monostate())).index(), 2U);
}

/// The count that the text gives, or the complaint.
template <class Rep, class Period>
std::string count_of(std::string_view yaml) {
  std::chrono::duration<Rep, Period> time{};
  const Result<> read = read_value(parse_yaml(yaml).value(), ValueRef::of(time));
  return read ? to_json(ValueView::of(time)) : read.error().message;
}

TEST(Yaml, a_time_is_a_count_or_an_exact_number_with_a_unit) {
  const auto in_milliseconds = count_of<std::int32_t, std::milli>;
  EXPECT_EQ(in_milliseconds("250"), "250");
  EXPECT_EQ(in_milliseconds("1.5s"), "1500");
  EXPECT_EQ(in_milliseconds("-.25 min"), "-15000");
  EXPECT_EQ(in_milliseconds("3000us"), "3");
  EXPECT_EQ(in_milliseconds("-0.0h"), "0");
  EXPECT_EQ((count_of<int, std::ratio<1, 60>>("50ms")), "3");
  EXPECT_EQ((count_of<float, std::ratio<1>>("100ms")), "0.1");
  EXPECT_EQ((count_of<std::int64_t, std::nano>("9223372036.854775807s")), "9223372036854775807");
  EXPECT_EQ(in_milliseconds("1.5ms"),
            R"(expected a whole number of units of 1ms, and found "1.5ms".)");
  EXPECT_TRUE(contains(in_milliseconds("25d"), "signed 32 bits can count in units of 1ms"));
  EXPECT_TRUE(contains(count_of<unsigned, std::milli>("-1s"), "unsigned 32 bits"));
  for (const char* text : {"s", ".s", "1.2.3s", "1e3s", "5 weeks", "99999999999999999999s"}) {
    EXPECT_TRUE(contains(in_milliseconds(text), "a time such as 1.5s")) << text;
  }
}

TEST(Json, errors_have_their_place) {
  Unit unit;
  const auto error = [&](std::string_view json) {
    return read_json(json, ValueRef::of(unit)).error();
  };
  EXPECT_EQ(error("{\"level\": 1,\n \"levle\": 2}").place.line, 2);
  EXPECT_EQ(error("{\n\n\"level\": ").place.line, 3);
  EXPECT_EQ(error("").code, ErrorCode::malformed);
  EXPECT_EQ(error(std::string(100'000, '[')).code, ErrorCode::too_large);
}

}  // namespace codec_test
