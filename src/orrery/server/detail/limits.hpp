// What `--limit KEY=VALUE` sets. docs/server.md says what happens beyond each.
#pragma once

#include <chrono>
#include <cstdint>

namespace orrery::server {

using Clock = std::chrono::steady_clock;

struct ServerLimits {
  std::uint32_t body_bytes = 64 << 10;
  std::uint32_t connections = 10'000;
  std::uint32_t address_connections = 1000;
  // A second. A burst may be two seconds' worth, and of new players a minute's.
  std::uint32_t address_requests = 10'000;
  std::uint32_t address_new_players = 20;
  std::uint32_t player_commands = 100;
  std::uint32_t reader_queries = 100;

  std::uint32_t players = 1'000'000;
  std::uint32_t waiting_commands = 16'384;
  std::uint32_t tick_commands = 4096;
  std::uint32_t kept_events = 65'536;
  std::uint32_t kept_receipts = 16'384;
  std::uint32_t snapshot_epochs = 6;
  std::chrono::milliseconds request_time{10'000};
  std::chrono::milliseconds takeover_time{2000};
};

}  // namespace orrery::server
