// The record of epochs on an EVM chain, reached over JSON-RPC. It is one small contract with the
// same address on every chain. For each account and world it keeps a list of hashes, which can only
// be added to.
#pragma once

#include <stop_token>

#include <orrery/codec/node.hpp>
#include <orrery/server/detail/evm.hpp>

namespace orrery::server {

struct ChainSettings {
  std::string url;
  std::optional<EvmAccount> account;  ///< to write with
  bool with_commands = false;
};

class Chain {
 public:
  /// A call is broken off when a stop is requested.
  explicit Chain(std::string url, std::stop_token stop = {});

  /// 20 bytes.
  static std::string contract_address();

  // `account` has 20 bytes, and `world` 32.
  Result<std::uint64_t> count(std::string_view account, std::string_view world);
  /// How many of those, from the epoch `first` on, are what the chain has.
  Result<std::size_t> agreeing(std::string_view account, std::string_view world,
                               std::uint64_t first, std::span<const Digest> hashes);

  /// Returns once a block has it. `attached` stays in the transaction. The first to write on a
  /// chain puts the contract there.
  Result<> add(const EvmAccount& account, std::string_view world, std::uint64_t first,
               std::span<const Digest> hashes, std::string_view attached);

 private:
  Result<Node> post(const std::string& request);
  Result<Node> call(std::string_view method, std::string_view parameters);
  Result<std::string> call_for_bytes(std::string_view method, std::string_view parameters);
  Result<std::uint64_t> call_for_number(std::string_view method, std::string_view parameters);

  Result<bool> has_code(std::string_view address);
  Result<> transact(const EvmAccount& account, std::string to, std::string data);

  std::string url_;
  std::stop_token stop_;
  struct Closer {
    void operator()(void* handle) const;
  };
  std::unique_ptr<void, Closer> curl_;  ///< libcurl's handle has no other type
  std::uint64_t stuck_price_ = 0;       ///< of a transaction that no block took
};

}  // namespace orrery::server
