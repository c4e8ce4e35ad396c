// A server's command line. docs/server.md explains each flag.
#pragma once

#include <orrery/game/running_game.hpp>
#include <orrery/net/wire.hpp>
#include <orrery/server/detail/limits.hpp>

namespace orrery::server {

enum class Task : std::uint8_t { help, serve, verify, export_replay, sdk };

struct ServerFlags {
  Task task = Task::help;
  std::string help;
  net::Address address = net::Address::loopback(8080);
  std::string data;
  std::string output;  ///< of --export or --sdk
  std::optional<Tick> from;
  std::optional<Tick> to;
  StartSettings start;
  int threads = 0;
  ServerLimits limits;
  bool takes_unsigned = false;
  bool accepts_changes = false;
  std::string page;
  std::vector<std::string> servers;
  std::string key;
  std::string signer;
  std::string world;
  bool partial = false;

  std::string shard;                 ///< empty for a mere standby
  std::vector<std::string> watched;  ///< that, and those that it stands by for
  bool is_standby = false;
  std::vector<std::string> peers;
  std::string nats;
  std::string nats_credentials;
  std::string cluster;
  int replicas = 0;

  std::string chain;
  std::string chain_key;
  std::string chain_account;
  bool chain_commands = false;
};

Result<ServerFlags> parse_server_flags(const Game& game, std::span<const char* const> arguments);

}  // namespace orrery::server
