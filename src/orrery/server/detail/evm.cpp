#include <orrery/server/detail/evm.hpp>

#include <secp256k1_recovery.h>

#include <bit>

namespace orrery::server {
namespace {

using KeccakLanes = std::array<std::uint64_t, 25>;

/// Keccak-f[1600], with its constants worked out as FIPS 202 defines them.
void permute(KeccakLanes& lanes) {
  std::uint8_t shift_register = 1;
  for (int round = 0; round < 24; ++round) {
    std::array<std::uint64_t, 5> parity{};
    for (std::size_t i = 0; i < 25; ++i) parity[i % 5] ^= lanes[i];
    for (std::size_t i = 0; i < 25; ++i)
      lanes[i] ^= parity[(i + 4) % 5] ^ std::rotl(parity[(i + 1) % 5], 1);

    KeccakLanes moved{lanes[0]};
    std::size_t x = 1;
    std::size_t y = 0;
    for (int step = 0; step < 24; ++step) {
      const std::uint64_t lane = lanes[x + 5 * y];
      x = std::exchange(y, (2 * x + 3 * y) % 5);
      moved[x + 5 * y] = std::rotl(lane, (step + 1) * (step + 2) / 2 % 64);
    }
    for (std::size_t i = 0; i < 25; ++i) {
      const std::size_t row = i / 5 * 5;
      lanes[i] = moved[i] ^ (~moved[row + (i + 1) % 5] & moved[row + (i + 2) % 5]);
    }
    for (int bit = 0; bit < 7; ++bit) {
      lanes[0] ^= std::uint64_t{shift_register & 1U} << ((1 << bit) - 1);
      shift_register =
          static_cast<std::uint8_t>(shift_register << 1 ^ (shift_register >> 7) * 0x71);
    }
  }
}

std::string without_leading_zeros(std::string_view bytes) {
  return std::string(bytes.substr(std::min(bytes.find_first_not_of('\0'), bytes.size())));
}

std::string rlp_with_length(std::string_view content, int base) {
  const std::string length = without_leading_zeros(evm_word(content.size()));
  const auto byte = [&](std::size_t above) { return static_cast<char>(base + above); };
  return content.size() < 56 ? fmt::format("{}{}", byte(content.size()), content)
                             : fmt::format("{}{}{}", byte(55 + length.size()), length, content);
}

std::string rlp_bytes(std::string_view bytes) {
  if (bytes.size() == 1 && static_cast<unsigned char>(bytes[0]) < 0x80) return std::string(bytes);
  return rlp_with_length(bytes, 0x80);
}

std::string rlp_number(std::string_view word) { return rlp_bytes(without_leading_zeros(word)); }
std::string rlp_number(std::uint64_t number) { return rlp_number(evm_word(number)); }

const secp256k1_context* curve() {
  static const secp256k1_context* const context = secp256k1_context_create(SECP256K1_CONTEXT_SIGN);
  return context;
}

}  // namespace

Digest keccak(std::string_view bytes) {
  constexpr std::size_t rate = 136;
  KeccakLanes lanes{};
  const auto absorb = [&](std::size_t at, std::uint64_t byte) {
    lanes[at / 8] ^= byte << 8 * (at % 8);
  };
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    absorb(i % rate, static_cast<unsigned char>(bytes[i]));
    if (i % rate == rate - 1) permute(lanes);
  }
  absorb(bytes.size() % rate, 0x01);
  absorb(rate - 1, 0x80);
  permute(lanes);
  Digest digest;
  for (std::size_t i = 0; i < digest.size(); ++i)
    digest[i] = static_cast<std::uint8_t>(lanes[i / 8] >> 8 * (i % 8));
  return digest;
}

std::string evm_word(std::uint64_t number) {
  std::string word(32, '\0');
  for (std::size_t i = 0; i < 8; ++i) word[31 - i] = static_cast<char>(number >> 8 * i);
  return word;
}

Result<EvmAccount> EvmAccount::with_secret(std::string secret) {
  secp256k1_pubkey point;
  if (secret.size() != 32 ||
      secp256k1_ec_pubkey_create(curve(), &point,
                                 reinterpret_cast<const unsigned char*>(secret.data())) == 0) {
    return Error{ErrorCode::malformed, "this is no private key of an EVM account."};
  }
  std::string serial(65, '\0');
  std::size_t size = serial.size();
  secp256k1_ec_pubkey_serialize(curve(), reinterpret_cast<unsigned char*>(serial.data()), &size,
                                &point, SECP256K1_EC_UNCOMPRESSED);
  EvmAccount account;
  account.secret_ = std::move(secret);
  account.address_ = bytes_of(keccak(serial.substr(1))).substr(12);
  return account;
}

std::string EvmAccount::sign(const EvmTransaction& transaction) const {
  constexpr int list = 0xc0;
  const std::string fields = rlp_number(transaction.nonce) + rlp_number(transaction.gas_price) +
                             rlp_number(transaction.gas) + rlp_bytes(transaction.to) +
                             rlp_number(transaction.value) + rlp_bytes(transaction.data);
  const Digest digest = keccak(rlp_with_length(
      fields + rlp_number(transaction.chain) + rlp_bytes("") + rlp_bytes(""), list));
  secp256k1_ecdsa_recoverable_signature signature;
  secp256k1_ecdsa_sign_recoverable(curve(), &signature, digest.data(),
                                   reinterpret_cast<const unsigned char*>(secret_.data()), nullptr,
                                   nullptr);
  std::string halves(64, '\0');
  int parity = 0;
  secp256k1_ecdsa_recoverable_signature_serialize_compact(
      curve(), reinterpret_cast<unsigned char*>(halves.data()), &parity, &signature);
  const std::uint64_t v = 35 + 2 * transaction.chain + static_cast<std::uint64_t>(parity);
  return rlp_with_length(
      fields + rlp_number(v) + rlp_number(halves.substr(0, 32)) + rlp_number(halves.substr(32)),
      list);
}

}  // namespace orrery::server
