// The hashes and signatures of a server and its clients: BLAKE2b and Ed25519. A client in C++ needs
// only this and HTTP.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include <orrery/game/served.hpp>

namespace orrery::server {

using Digest = std::array<std::uint8_t, 32>;

Digest digest_of(std::initializer_list<std::string_view> parts);
std::string_view bytes_of(const Digest& digest);
std::string to_hex(std::string_view bytes);
/// Empty unless it is that many bytes in hexadecimal.
std::optional<std::string> from_hex(std::string_view text, std::optional<std::size_t> size = {});
std::string random_bytes(std::size_t size);

class SigningKey {
 public:
  static constexpr std::size_t seed_size = 32;
  static constexpr std::size_t signature_size = 64;

  /// A new one.
  SigningKey() : SigningKey(random_bytes(seed_size)) {}
  explicit SigningKey(std::string_view seed);

  [[nodiscard]] const PlayerKey& public_key() const { return public_; }
  [[nodiscard]] std::string sign(std::string_view message) const;

 private:
  std::array<unsigned char, 64> secret_{};
  PlayerKey public_;
};

[[nodiscard]] bool is_signed_by(const PlayerKey& key, std::string_view message,
                                std::string_view signature);

enum class BodyFormat : std::uint8_t { json, protobuf };

/// What a player signs to give a command. `world` is what /health says.
std::string command_message(std::string_view world, std::uint64_t sequence, std::string_view type,
                            BodyFormat format, std::string_view body);
/// What they sign to read. `target` is the path and the query, as they are sent.
std::string read_message(std::string_view world, std::int64_t unix_seconds,
                         std::string_view target);
/// The key that stands for a name on a server that takes unsigned commands. Nobody can sign for it.
PlayerKey key_of_name(std::string_view name);

}  // namespace orrery::server
