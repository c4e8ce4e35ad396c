// The binary encoding, and carrying single values from one type to another.
#include <chrono>
#include <cmath>

#include <orrery/codec/compare.hpp>
#include <orrery/codec/detail/carrier.hpp>
#include <orrery/codec/detail/schema.hpp>
#include <orrery/codec/json.hpp>
#include <orrery/core/hash.hpp>
#include <orrery/core/list.hpp>

#include "support/files.hpp"

namespace values_test {
using namespace orrery;
using namespace std::chrono_literals;
using orrery::testing::contains;

template <class To, class From>
Result<To> carried(const From& from) {
  Allowance allowance;
  To to{};
  ORRERY_TRY(
      decode_described(describe_and_encode(ValueView::of(from)), ValueRef::of(to), allowance));
  return to;
}

struct Padded {
  std::uint8_t small = 0;
  std::uint32_t large = 0;
};

TEST(Binary, a_list_is_its_length_and_then_byte_planes_without_padding) {
  Encoder out;
  out.value(ValueView::of(std::vector<Padded>{{1, 0x05040302}, {0x11, 0x15141312}}));
  out.number(300);
  out.value(ValueView::of(std::optional<std::string>("hi")));
  EXPECT_EQ(out.bytes(), "\x02\x01\x11\x02\x12\x03\x13\x04\x14\x05\x15\xac\x02\x01\x02hi");
}

TEST(Binary, a_long_paged_list_has_the_bytes_of_a_vector_and_reads_back_unshared) {
  std::vector<Padded> plain(5000);
  for (std::uint32_t i = 0; i < plain.size(); ++i) plain[i] = {static_cast<std::uint8_t>(i), i * i};
  Encoder a;
  Encoder b;
  a.value(ValueView::of(plain));
  b.value(ValueView::of(List<Padded>::from(plain)));
  ASSERT_EQ(a.bytes(), b.bytes());
  const List<Padded> zeros = List<Padded>::from(std::vector<Padded>(5000));
  List<Padded> read = zeros;
  Allowance allowance;
  Decoder(a.bytes(), allowance).value(ValueRef::of(read)).value();
  EXPECT_EQ(hash_value(ValueView::of(read)), hash_value(ValueView::of(plain)));
  EXPECT_EQ(zeros[4999].large, 0U);
}

struct Tree {
  std::vector<Tree> branches;
};

TEST(Binary, what_is_too_deep_to_read_is_not_written) {
  Tree tree;
  for (int depth = 1; depth <= deepest_value / 2 + 1; ++depth) {
    Encoder out;
    out.value(ValueView::of(tree));
    ASSERT_EQ(static_cast<bool>(out.outcome()), depth <= deepest_value / 2);
    if (out.outcome()) {
      ASSERT_TRUE(carried<Tree>(tree)) << depth;
    }
    tree = {{tree}};
  }
}

TEST(Binary, a_few_bytes_cannot_ask_for_much_memory) {
  Encoder out;
  out.number(1'000'000);
  Allowance allowance(1 << 20);
  Tree tree;
  EXPECT_EQ(Decoder(out.bytes(), allowance).value(ValueRef::of(tree)).error().code,
            ErrorCode::too_large);
}

TEST(Carrier, numbers_change_type_exactly_or_not_at_all) {
  EXPECT_EQ(*carried<std::int64_t>(std::int8_t{-128}), -128);
  EXPECT_EQ(*carried<std::uint8_t>(255), 255);
  EXPECT_EQ(*carried<double>(0.1F), static_cast<double>(0.1F));
  EXPECT_EQ(*carried<float>(16'777'216), 16'777'216.0F);
  EXPECT_EQ(*carried<int>(-3.0), -3);
  EXPECT_EQ(*carried<int>(true), 1);
  EXPECT_TRUE(std::isnan(*carried<float>(std::nan(""))));
  EXPECT_TRUE(std::signbit(*carried<float>(-0.0F)));
  EXPECT_TRUE(contains(carried<std::uint8_t>(256).error().message,
                       "the int32 256 does not fit in this build's uint8"));
  EXPECT_FALSE(carried<std::uint64_t>(-1));
  EXPECT_FALSE(carried<std::int64_t>(~std::uint64_t{0}));
  EXPECT_FALSE(carried<double>(~std::uint64_t{0}));
  EXPECT_FALSE(carried<float>(16'777'217));
  EXPECT_FALSE(carried<float>(0.1));
  EXPECT_FALSE(carried<float>(1e300));
  EXPECT_FALSE(carried<int>(2.5F));
  EXPECT_FALSE(carried<bool>(2));
  EXPECT_FALSE(carried<int>(std::string("1")));
}

TEST(Carrier, times_keep_their_length_in_another_unit) {
  EXPECT_EQ(*carried<std::chrono::milliseconds>(3min), 180'000ms);
  EXPECT_EQ(*carried<std::chrono::seconds>(-2000ms), -2s);
  EXPECT_EQ(carried<std::chrono::duration<float>>(250ms)->count(), 0.25F);
  EXPECT_FALSE(carried<std::chrono::seconds>(1500ms));
  EXPECT_FALSE(carried<std::chrono::nanoseconds>(std::chrono::hours(24 * 365 * 300)));
  EXPECT_FALSE(carried<std::chrono::seconds>(5));
}

enum class Flags : std::uint8_t { a = 1, b = 2 };
enum class MoreFlags { none, a = 1, b = 2, c = 4 };
enum class MovedFlags { none, c = 1, a = 2, b = 4 };

TEST(Carrier, containers_change_kind_where_nothing_is_lost) {
  using Ints = std::vector<int>;
  EXPECT_EQ(*carried<Ints>(7), Ints{7});
  EXPECT_EQ(*carried<Ints>(std::optional<int>()), Ints{});
  EXPECT_EQ(*carried<int>(std::optional<int>(7)), 7);
  EXPECT_EQ((*carried<std::array<int, 3>>(Ints{1, 2})), (std::array{1, 2, 0}));
  EXPECT_EQ(*carried<Name>(std::string("wolf")), Name("wolf"));
  EXPECT_EQ((*carried<std::map<std::int64_t, float>>(std::map<std::int8_t, int>{{-1, 2}})).at(-1),
            2);
  EXPECT_EQ(std::get<1>(*carried<std::variant<std::string, std::int64_t>>(
                std::variant<int, std::string>(5))),
            5);
  EXPECT_EQ(*carried<MoreFlags>(static_cast<Flags>(3)), static_cast<MoreFlags>(3));
  EXPECT_EQ(*carried<MovedFlags>(Flags::b), MovedFlags::b);
  EXPECT_FALSE(carried<MovedFlags>(static_cast<Flags>(3)));
  EXPECT_FALSE(carried<int>(std::optional<int>()));
  EXPECT_FALSE(carried<std::optional<int>>(Ints{1, 2}));
  EXPECT_FALSE((carried<std::array<int, 1>>(Ints{1, 2})));
  EXPECT_TRUE(contains(carried<std::vector<std::int8_t>>(Ints{1, 2, 300}).error().message,
                       "[2]: the int32 300"));
}

struct Wound {
  float depth = 0;
  std::map<std::string, int> causes;
};
struct Body {
  std::vector<Wound> wounds;
  std::variant<int, Wound> worst;
};

TEST(Compare, gives_the_path_and_both_values_and_sees_as_a_fingerprint_does) {
  const Body a{{{0}, {std::nanf("")}, {1, {{"axe", 1}}}}, Wound{2}};
  const Body b{{{-0.0F}, {-std::nanf("")}, {1, {{"axe", 2}}}, {}}, Wound{3}};
  std::string all;
  for (const FieldDifference& one : differences(ValueView::of(a), ValueView::of(b), {9})) {
    all += fmt::format("{} {} {}; ", one.path, one.first, one.second);
  }
  EXPECT_EQ(all, R"(.wounds[2].causes["axe"] 1 2; .wounds[3] nothing {"depth": 0, "causes": []}; )"
                 R"(.worst.Wound.depth 2 3; )");
  EXPECT_EQ(find_nan(ValueView::of(a)), ".wounds[1].depth");
  EXPECT_EQ(find_nan(ValueView::of(Body{{{1}}})), std::nullopt);
}

}  // namespace values_test
