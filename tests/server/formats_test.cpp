// Records are stored by position, so these bytes pin the order and the type of every field.
#include <orrery/codec/json.hpp>
#include <orrery/core/file.hpp>
#include <orrery/server/detail/records.hpp>
#include <orrery/server/detail/stream_message.hpp>

#include "support/files.hpp"

namespace orrery::server {
namespace {

struct EveryRecord {
  Epoch epoch;
  LooseTicks loose;
  OwnerClaim claim;
  ShardSnapshot snapshot;
};

/// By name, and with no two values alike.
EveryRecord filled_records() {
  const auto at = [](int micros) { return WallTime(std::chrono::microseconds(micros)); };
  const ShardBuild build{.engine = "a", .game = "b", .schema = 2, .assets = {3}, .tick_rate = 4};
  const TickRecord tick{.time = at(5),
                        .place = detail::ShardPlace{.shard = "c", .peers = {"d"}},
                        .letters = {{.line = "e", .from = "f", .number = 6, .bytes = "g"}},
                        .commands = {{.key = {"h"},
                                      .sequence = 7,
                                      .type = "i",
                                      .format = BodyFormat::protobuf,
                                      .body = "j",
                                      .signature = "k",
                                      .is_signed = false,
                                      .faulted = true}}};
  const Checkpoint checkpoint{
      .shard = "l", .key = {"m"}, .salt = "n", .build = build, .save = "o", .recomputed = true};
  const StoredLedger ledger{
      .receipts = {{.key = {"p"},
                    .sequence = 8,
                    .command = {9},
                    .tick = 10,
                    .time = at(11),
                    .refusal = "q",
                    .json = "r",
                    .protobuf = "s"}},
      .last_event = 12,
      .events = {{.to = PlayerKey{"t"}, .tick = 13, .json = "u", .protobuf = "v"}},
      .outboxes = {{"w", {.last = 14, .pieces = {{.number = 15, .more = true, .bytes = "x"}}}}},
      .received = {{"y", 16}}};
  return {
      {.head = {.number = 17,
                .previous = {18},
                .first = 19,
                .end = 20,
                .ticks = {21},
                .state = Digest{22},
                .account = "z",
                .checkpoint = checkpoint},
       .ticks = {tick}},
      {.epoch = {23}, .first = 24, .ticks = {tick}, .fingerprint = 25, .acknowledged = {{"A", 26}}},
      {at(27)},
      {.position = 28,
       .tip = {.world = "B", .epochs = 29, .hash = {30}, .build = build},
       .save = "C",
       .ledger = ledger}};
}

TEST(StoredFormats, every_field_of_the_first_records_is_read) {
  const EveryRecord expected = filled_records();
  EveryRecord read;
  decode_value(read_file(testing::source_path("tests/server/fixtures/records-1.bin")).value(),
               ValueRef::of(read))
      .value();
  EXPECT_EQ(to_json(ValueView::of(read)), to_json(ValueView::of(expected)));
}

TEST(StoredFormats, a_streams_message_is_as_the_manual_says_and_a_later_one_is_refused) {
  const auto read = [](std::string_view base64) {
    return message_in(
        parse_json(fmt::format(R"({{"message": {{"seq": 300, "data": "{}"}}}})", base64)).value());
  };
  const StreamMessage message = read("AXdyaXRlciMxrAIHcGllY2U=").value().value();
  EXPECT_TRUE(message.counts());
  EXPECT_EQ(message.writer, "writer#1");
  EXPECT_EQ(message.earlier_part, 7U);
  EXPECT_EQ(message.bytes, "piece");
  EXPECT_EQ(payload_of(message), "\1writer#1\xac\2\7piece");
  EXPECT_EQ(read("AndyaXRlciMxrAIHcGllY2U=").error().code, ErrorCode::unsupported);
}

}  // namespace
}  // namespace orrery::server
