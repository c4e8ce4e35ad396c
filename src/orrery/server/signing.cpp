#include <orrery/server/signing.hpp>

#include <sodium.h>

namespace orrery::server {
namespace {

void start_sodium() {
  static const int started = sodium_init();
  if (started < 0) stop("libsodium cannot start.");
}

const unsigned char* unsigned_bytes(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

}  // namespace

Digest digest_of(std::initializer_list<std::string_view> parts) {
  start_sodium();
  Digest digest;
  crypto_generichash_state state;
  crypto_generichash_init(&state, nullptr, 0, digest.size());
  for (const std::string_view part : parts)
    crypto_generichash_update(&state, unsigned_bytes(part), part.size());
  crypto_generichash_final(&state, digest.data(), digest.size());
  return digest;
}

std::string_view bytes_of(const Digest& digest) {
  return {reinterpret_cast<const char*>(digest.data()), digest.size()};
}

std::string to_hex(std::string_view bytes) {
  std::string text(2 * bytes.size(), '\0');
  sodium_bin2hex(text.data(), text.size() + 1, unsigned_bytes(bytes), bytes.size());
  return text;
}

std::optional<std::string> from_hex(std::string_view text, std::optional<std::size_t> size) {
  std::string bytes(text.size() / 2, '\0');
  if (text.size() != 2 * size.value_or(bytes.size())) return std::nullopt;
  if (sodium_hex2bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(),
                     std::to_address(text.begin()), text.size(), nullptr, nullptr, nullptr) != 0) {
    return std::nullopt;
  }
  return bytes;
}

std::string random_bytes(std::size_t size) {
  start_sodium();
  std::string bytes(size, '\0');
  randombytes_buf(bytes.data(), size);
  return bytes;
}

SigningKey::SigningKey(std::string_view seed) {
  if (seed.size() != seed_size) stop("a signing key's seed has 32 bytes, not {}.", seed.size());
  start_sodium();
  Digest open;
  crypto_sign_seed_keypair(open.data(), secret_.data(), unsigned_bytes(seed));
  public_.hex = to_hex(bytes_of(open));
}

std::string SigningKey::sign(std::string_view message) const {
  std::string signature(signature_size, '\0');
  crypto_sign_detached(reinterpret_cast<unsigned char*>(signature.data()), nullptr,
                       unsigned_bytes(message), message.size(), secret_.data());
  return signature;
}

bool is_signed_by(const PlayerKey& key, std::string_view message, std::string_view signature) {
  start_sodium();
  const std::optional<std::string> open = from_hex(key.hex, crypto_sign_PUBLICKEYBYTES);
  return open && signature.size() == SigningKey::signature_size &&
         crypto_sign_verify_detached(unsigned_bytes(signature), unsigned_bytes(message),
                                     message.size(), unsigned_bytes(*open)) == 0;
}

std::string command_message(std::string_view world, std::uint64_t sequence, std::string_view type,
                            BodyFormat format, std::string_view body) {
  return fmt::format("orrery command 1\n{}\n{}\n{}\n{}\n{}", world, sequence, type,
                     format == BodyFormat::json ? "json" : "protobuf", body);
}

std::string read_message(std::string_view world, std::int64_t unix_seconds,
                         std::string_view target) {
  return fmt::format("orrery read 1\n{}\n{}\n{}", world, unix_seconds, target);
}

PlayerKey key_of_name(std::string_view name) {
  return {to_hex(bytes_of(digest_of({"orrery name 1\n", name})))};
}

}  // namespace orrery::server
