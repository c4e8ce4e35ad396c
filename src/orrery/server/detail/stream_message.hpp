// A message in a JetStream stream that holds a log. docs/cluster.md defines the format.
#pragma once

#include <optional>

#include <orrery/codec/node.hpp>

namespace orrery::server {

struct StreamMessage {
  static constexpr std::size_t writer_size = 8;

  std::uint64_t sequence = 0;
  std::string subject;
  std::string writer;
  std::uint64_t expected = 0;
  std::uint64_t earlier_part = 0;  ///< of its entry, or 0
  std::string bytes;

  [[nodiscard]] bool counts() const { return sequence == expected; }
};

/// All but the sequence number and the subject, which the broker keeps.
std::string payload_of(const StreamMessage& message);
/// From the broker's answer to a request for one. Empty if that has none.
Result<std::optional<StreamMessage>> message_in(const Node& answer);

}  // namespace orrery::server
