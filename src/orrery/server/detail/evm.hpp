// What it takes to write to an EVM chain: Keccak-256, an account, and signed transactions.
#pragma once

#include <orrery/server/signing.hpp>

namespace orrery::server {

Digest keccak(std::string_view bytes);
/// In 32 bytes, the highest first.
std::string evm_word(std::uint64_t number);

/// The kind from before EIP-1559, which every chain takes.
struct EvmTransaction {
  std::uint64_t chain = 1;
  std::uint64_t nonce = 0;
  std::uint64_t gas_price = 0;
  std::uint64_t gas = 0;
  std::string to;  ///< 20 bytes
  std::uint64_t value = 0;
  std::string data;
};

class EvmAccount {
 public:
  /// Of 32 bytes.
  static Result<EvmAccount> with_secret(std::string secret);

  /// 20 bytes.
  [[nodiscard]] const std::string& address() const { return address_; }
  /// For eth_sendRawTransaction, as EIP-155 has it.
  [[nodiscard]] std::string sign(const EvmTransaction& transaction) const;

 private:
  EvmAccount() = default;

  std::string secret_;
  std::string address_;
};

}  // namespace orrery::server
