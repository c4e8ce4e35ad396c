#include <orrery/net/detail/secrets.hpp>

#include <sodium.h>

#include <algorithm>

namespace orrery::net {
namespace {

void start_sodium() {
  static const int started = sodium_init();
  if (started < 0) stop("libsodium cannot start: the system gives no random numbers.");
}

const unsigned char* raw(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

unsigned char* writable(std::string& bytes) {
  return reinterpret_cast<unsigned char*>(bytes.data());
}

std::array<unsigned char, detail::nonce_bytes> whole_nonce(std::string_view nonce) {
  std::array<unsigned char, detail::nonce_bytes> whole{};
  std::copy_n(raw(nonce), std::min(nonce.size(), whole.size()), whole.begin());
  return whole;
}

}  // namespace

Result<RoomKey> RoomKey::from_phrase(std::string_view phrase) {
  constexpr std::string_view salt = "orrery room key.";
  static_assert(salt.size() == crypto_pwhash_SALTBYTES);
  constexpr int passes = 2;
  constexpr std::size_t memory = 64 << 20;
  start_sodium();
  RoomKey key;
  if (crypto_pwhash(key.bytes.data(), key.bytes.size(), phrase.data(), phrase.size(), raw(salt),
                    passes, memory, crypto_pwhash_ALG_ARGON2ID13) != 0) {
    return Error{ErrorCode::unavailable, "there is not enough memory to work out the room key."};
  }
  return key;
}

std::string RoomKey::make_phrase() {
  constexpr std::string_view letters = "abcdefghijkmnpqrstuvwxyz23456789";
  std::string phrase;
  for (const char byte : detail::random_bytes(16)) {
    if (phrase.size() % 5 == 4) phrase += '-';
    phrase += letters[static_cast<unsigned char>(byte) % letters.size()];
  }
  return phrase;
}

namespace detail {

std::string random_bytes(std::size_t count) {
  start_sodium();
  std::string bytes(count, 0);
  randombytes_buf(bytes.data(), count);
  return bytes;
}

Secret random_secret() {
  start_sodium();
  Secret secret;
  randombytes_buf(secret.data(), secret.size());
  return secret;
}

Secret derive(const Secret& key, std::initializer_list<std::string_view> parts) {
  start_sodium();
  std::string joined;
  for (const std::string_view part : parts) joined += fmt::format("{}:{}", part.size(), part);
  Secret hash;
  crypto_generichash(hash.data(), hash.size(), raw(joined), joined.size(), key.data(), key.size());
  return hash;
}

bool are_same(std::string_view first, std::string_view second) {
  return first.size() == second.size() &&
         sodium_memcmp(first.data(), second.data(), first.size()) == 0;
}

std::string seal(const Secret& key, std::string_view nonce, std::string_view header,
                 std::string_view plain) {
  start_sodium();
  std::string sealed(plain.size() + seal_bytes, 0);
  crypto_aead_xchacha20poly1305_ietf_encrypt(writable(sealed), nullptr, raw(plain), plain.size(),
                                             raw(header), header.size(), nullptr,
                                             whole_nonce(nonce).data(), key.data());
  return sealed;
}

std::optional<std::string> unseal(const Secret& key, std::string_view nonce,
                                  std::string_view header, std::string_view sealed) {
  if (sealed.size() < seal_bytes) return std::nullopt;
  start_sodium();
  std::string plain(sealed.size() - seal_bytes, 0);
  if (crypto_aead_xchacha20poly1305_ietf_decrypt(writable(plain), nullptr, nullptr, raw(sealed),
                                                 sealed.size(), raw(header), header.size(),
                                                 whole_nonce(nonce).data(), key.data()) != 0) {
    return std::nullopt;
  }
  return plain;
}

KeyPair KeyPair::make() {
  KeyPair pair{random_secret(), std::string(crypto_scalarmult_BYTES, 0)};
  crypto_scalarmult_base(writable(pair.open), pair.secret.data());
  return pair;
}

std::optional<Secret> KeyPair::share_with(std::string_view other_public) const {
  Secret shared;
  if (other_public.size() != crypto_scalarmult_BYTES ||
      crypto_scalarmult(shared.data(), secret.data(), raw(other_public)) != 0) {
    return std::nullopt;
  }
  return shared;
}

}  // namespace detail
}  // namespace orrery::net
