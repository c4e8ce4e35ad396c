#include <orrery/server/detail/credentials.hpp>

#include <orrery/server/detail/words.hpp>

namespace orrery::server {
namespace {

struct Signer {
  PlayerKey key;
  std::string signature;  ///< or the name
  bool is_signed = true;
};

Result<Signer> signer_in(const HttpRequest& request, bool takes_unsigned) {
  const std::string_view player = request.header("orrery-player");
  const std::string_view signature = request.header("orrery-signature");
  if (signature.empty() && takes_unsigned && !player.empty() && player.size() <= 64)
    return Signer{key_of_name(player), std::string(player), false};
  if (player.empty() || signature.empty()) {
    return Error{ErrorCode::unsupported, takes_unsigned
                                             ? "give a name of up to 64 bytes as Orrery-Player."
                                             : "give Orrery-Player and Orrery-Signature."};
  }
  const std::optional<std::string> key = from_hex(player, 32);
  const std::optional<std::string> bytes = from_hex(signature, SigningKey::signature_size);
  if (key && bytes) return Signer{{to_hex(*key)}, *bytes};
  return Error{ErrorCode::malformed,
               "Orrery-Player has 64 hexadecimal digits, and Orrery-Signature 128."};
}

Error forged() {
  return {ErrorCode::unsupported,
          "the signature is not that player's, for this request and world."};
}

}  // namespace

Result<SignedCommand> Credentials::command_in(HttpRequest& request, BodyFormat format) const {
  ORRERY_TRY_ASSIGN(Signer signer, signer_in(request, takes_unsigned));
  const std::string_view given = request.header("orrery-sequence");
  const std::uint64_t sequence = whole_number_in(given).value_or(0);
  if (sequence == 0 && (signer.is_signed || !given.empty()))
    return Error{ErrorCode::malformed, "Orrery-Sequence counts a player's commands from 1."};
  const std::string type = request.path.substr(commands_path.size());
  if (signer.is_signed &&
      !is_signed_by(signer.key, command_message(world, sequence, type, format, request.body),
                    signer.signature)) {
    return forged();
  }
  return SignedCommand{
      std::move(signer.key),       sequence,        type, format, std::move(request.body),
      std::move(signer.signature), signer.is_signed};
}

Result<PlayerKey> Credentials::reader_of(const HttpRequest& request, WallTime now) const {
  if (request.header("orrery-player").empty() && request.header("orrery-signature").empty())
    return PlayerKey{};
  ORRERY_TRY_ASSIGN(Signer signer, signer_in(request, takes_unsigned));
  if (!signer.is_signed) return signer.key;
  constexpr std::uint64_t leeway = 60;
  const auto present = static_cast<std::uint64_t>(
      std::chrono::floor<std::chrono::seconds>(now.time_since_epoch()).count());
  const std::uint64_t time = whole_number_in(request.header("orrery-time")).value_or(0);
  if (time < present - leeway || time > present + leeway) {
    return Error{ErrorCode::unsupported,
                 fmt::format("Orrery-Time must be within a minute of {}.", present)};
  }
  const std::string message = read_message(world, static_cast<std::int64_t>(time), request.target);
  if (is_signed_by(signer.key, message, signer.signature)) return signer.key;
  return forged();
}

}  // namespace orrery::server
