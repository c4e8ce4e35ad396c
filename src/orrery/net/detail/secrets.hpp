// libsodium, on strings of bytes.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>

#include <orrery/net/room_key.hpp>

namespace orrery::net::detail {

using Secret = std::array<unsigned char, 32>;
/// What sealing adds to the length.
inline constexpr std::size_t seal_bytes = 16;
inline constexpr std::size_t nonce_bytes = 24;

inline std::string_view bytes_of(const Secret& secret) {
  return {reinterpret_cast<const char*>(secret.data()), secret.size()};
}

std::string random_bytes(std::size_t count);
Secret random_secret();
/// A keyed hash (BLAKE2b).
Secret derive(const Secret& key, std::initializer_list<std::string_view> parts);
/// In a time that tells nothing of where they differ.
bool are_same(std::string_view first, std::string_view second);

/// XChaCha20-Poly1305. `header` is authenticated and not included. A shorter nonce is filled with
/// zeros. No key may seal twice under one nonce.
std::string seal(const Secret& key, std::string_view nonce, std::string_view header,
                 std::string_view plain);
std::optional<std::string> unseal(const Secret& key, std::string_view nonce,
                                  std::string_view header, std::string_view sealed);

/// X25519, for one connection.
struct KeyPair {
  static KeyPair make();
  /// What the other side gets from our public half. Empty for a worthless key.
  [[nodiscard]] std::optional<Secret> share_with(std::string_view other_public) const;

  Secret secret;
  std::string open;
};

}  // namespace orrery::net::detail
