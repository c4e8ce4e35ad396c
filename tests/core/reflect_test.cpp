#include <gtest/gtest.h>

#include <chrono>
#include <limits>

#include <orrery/core/hash.hpp>
#include <orrery/core/list.hpp>
#include <orrery/core/reflect.hpp>
#include <orrery/core/simd.hpp>
#include <orrery/core/vector.hpp>

namespace orrery::detail {
struct Private {};
}  // namespace orrery::detail

namespace reflect_test {
using namespace orrery;

enum class Suit : std::int8_t { joker = -1, clubs, hearts = 100 };
enum Bare { first, second };

struct Card {
  Suit suit = Suit::clubs;
  double worth = 0;
  std::string text;
  std::optional<int> rank;
  std::variant<int, Vec2> mark;
  std::array<float, 2> size{};
  std::map<std::string, int> notes;
  std::vector<Card> beneath;
};

template <class T>
struct Pair {
  static constexpr std::string_view stored_name = "TwoOf";
  T left, right;
};

namespace {
struct Hidden {
  int size_2 = 0;
};
}  // namespace

std::string names(const auto& all) {
  std::string text;
  for (const auto& one : all) text += one.name + " ";
  return text;
}

TEST(Reflect, finds_the_names_and_places_of_fields) {
  const Type& type = type_of<Card>();
  EXPECT_EQ(type.name, "Card");
  EXPECT_EQ(names(type.fields), "suit worth text rank mark size notes beneath ");
  EXPECT_EQ(type.fields[1].offset, 8U);
  EXPECT_EQ(names(type.fields[4].type().fields), "int32 orrery.Vec2 ");
  EXPECT_EQ(&type.fields[7].type().element(), &type);
  EXPECT_EQ(type_of<Pair<int>>().name, "TwoOf");
  EXPECT_EQ(type_of<detail::Private>().name, "orrery.Private");
}

TEST(Reflect, works_on_local_types_and_in_unnamed_namespaces) {
  struct Local {
    bool on = false;
  };
  EXPECT_EQ(type_of<Local>().name, "Local");
  EXPECT_EQ(names(type_of<Local>().fields), "on ");
  EXPECT_EQ(type_of<Hidden>().name, "Hidden");
  EXPECT_EQ(names(type_of<Hidden>().fields), "size_2 ");
}

TEST(Reflect, finds_enumerators_and_their_values) {
  const auto& suits = type_of<Suit>().enumerators;
  ASSERT_EQ(names(suits), "joker clubs hearts ");
  EXPECT_EQ(suits[0].value, -1);
  EXPECT_EQ(suits[2].value, 100);
  EXPECT_EQ(names(type_of<Bare>().enumerators), "first second ");
  EXPECT_EQ(ValueView::of(Suit::joker).integer(), -1);
}

struct Term {
  std::variant<std::monostate, std::vector<Term>, List<float>, std::array<Vec2, 3>,
               std::optional<Suit>, std::map<Name, bool>, std::chrono::milliseconds,
               std::chrono::duration<float>, std::variant<char, Pair<int>>>
      held;
};

TEST(Reflect, names_an_alternative_by_what_it_holds) {
  EXPECT_EQ(names(type_of<Term>().fields[0].type().fields),
            "monostate list_of_Term list_of_float array_of_3_orrery.Vec2 optional_Suit "
            "map_of_name_to_bool duration_int64_1_1000 duration_float_1_1 "
            "variant_of_uint8_or_TwoOf ");
}

struct Impostor {
  static std::string stored_name() { return "Card"; }
};

TEST(Reflect, stops_at_a_name_made_at_run_time_that_is_illegal_or_taken) {
  // A real struct of this name would be in program_types for every test in this program.
  EXPECT_DEATH(detail::publish(
                   "game::Spaced", [](Type& type) { type.name = "two words"; }, detail::Slot()),
               "game::Spaced is stored as \"two words\". Give it a stored_name that matches");
  EXPECT_DEATH((type_of<std::variant<Card, Impostor>>()), "two alternatives .* as \"Card\"");
}

TEST(Reflect, a_value_can_be_changed_and_copied_without_its_type) {
  Value value(type_of<Card>());
  value.ref().part(2).set_string("ace");
  value.ref().part(4).choose(1);
  value.ref().part(4).part(0).part(1).set_real(2.5);
  value.ref().part(6).entry(ValueView::of(std::string("wins"))).set_integer(3);
  const Value copy = value;
  value.ref().part(2).set_string("two");
  const Card& card = *copy.view().as<Card>();
  EXPECT_EQ(card.text, "ace");
  EXPECT_EQ(std::get<Vec2>(card.mark), (Vec2{0, 2.5F}));
  EXPECT_EQ(card.notes.at("wins"), 3);
}

std::uint64_t hash_of(const auto& value) { return hash_value(ValueView::of(value)); }

TEST(Hash, is_xxh3_at_every_vector_width) {
  EXPECT_EQ(hash_text(""), 0x2d06800538d394c2U);  // from xxHash's own test vectors
  std::string text;
  for (int i = 0; i < 3000; ++i) text += std::to_string(i);
  const std::uint64_t wide = hash_text(text);
  set_simd(Simd::none);
  EXPECT_EQ(hash_text(text), wide);
  set_simd(Simd::native);
}

TEST(Hash, is_of_the_documented_encoding) {
  struct Mixed {
    std::uint8_t small;
    float real;
    std::string text;
    std::optional<std::uint16_t> maybe;
  };
  using namespace std::string_view_literals;
  EXPECT_EQ(hash_of(Mixed{7, 1, "ab", 0x0102}), hash_text("\7"
                                                          "\0\0\x80\x3f"
                                                          "\2\0\0\0\0\0\0\0"
                                                          "ab"
                                                          "\1\0\0\0\0\0\0\0"
                                                          "\2\1"sv));
}

TEST(Hash, ignores_padding) {
  struct Padded {
    bool flag;
    int number;
  };
  std::array<Padded, 2> values{};
  std::memset(values.data(), 0xff, sizeof(Padded));
  for (Padded& value : values) {
    value.flag = true;
    value.number = 5;
  }
  EXPECT_EQ(hash_of(values[0]), hash_of(values[1]));
}

TEST(Hash, has_one_zero_and_one_nan_but_tells_integers_of_those_bits_apart) {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  EXPECT_EQ(hash_of(Vec2{1, -0.0F}), hash_of(Vec2{1, 0}));
  EXPECT_EQ(hash_of(-0.0), hash_of(0.0));
  EXPECT_EQ(hash_of(Vec2{nan, 1}), hash_of(Vec2{-nan, 1}));
  EXPECT_EQ(hash_of(Vec2{nan, 1}), hash_of(Vec2{std::bit_cast<float>(0x7f800001), 1}));
  EXPECT_NE(hash_of(Vec2{nan, 1}), hash_of(Vec2{std::numeric_limits<float>::infinity(), 1}));
  struct Both {
    float real;
    std::uint32_t bits;
  };
  EXPECT_NE(hash_of(Both{1, 0x80000000}), hash_of(Both{1, 0}));
  EXPECT_NE(hash_of(Both{1, 0xffffffff}), hash_of(Both{1, 0xfffffffe}));
}

TEST(Name, is_the_fnv_1a_hash_of_its_text) {
  constexpr Name literal = "foobar";
  EXPECT_EQ(literal.id(), 0x85944171f73967e8U);  // from the FNV specification's test vectors
  EXPECT_EQ(Name(std::string("foobar")), literal);
  EXPECT_EQ(literal.text(), "foobar");
  EXPECT_FALSE(Name(""));
}

TEST(Name, a_mistyped_one_gets_the_nearest) {
  const std::vector<std::string> known{"scout", "gate", "plate"};
  EXPECT_EQ(unknown_name("kind", "scuot", known),
            R"(unknown kind "scuot". Did you mean "scout"? Known: gate, plate, scout.)");
  EXPECT_EQ(unknown_name("kind", "dragon", known),
            R"(unknown kind "dragon". Known: gate, plate, scout.)");
}

}  // namespace reflect_test
