#include <orrery/server/detail/doorman.hpp>

#include <orrery/server/detail/credentials.hpp>
#include <orrery/server/detail/queries.hpp>
#include <orrery/server/detail/responses.hpp>

namespace orrery::server {

Doorman::Doorman(const Catalog& catalog, const ServerLimits& limits, bool takes_unsigned,
                 Desk& desk, Refuse refuse)
    : catalog_(catalog),
      limits_(limits),
      takes_unsigned_(takes_unsigned),
      desk_(desk),
      rates_(limits.player_commands),
      line_([this, kept = std::move(refuse)](std::vector<Visitor> visitors) -> Result<> {
        for (Visitor& visitor : visitors) {
          if (std::optional<HttpResponse> refusal = check(visitor))
            kept(visitor.ticket, std::move(*refusal));
        }
        return {};
      }) {}

bool Doorman::add(Visitor visitor) {
  constexpr std::size_t most_waiting = 2048;
  if (line_.unfinished() >= most_waiting) return false;
  line_.add(std::move(visitor));
  return true;
}

std::optional<HttpResponse> Doorman::check(Visitor& visitor) {
  const bool is_protobuf = visitor.request.header("content-type").starts_with(protobuf_type);
  Result<SignedCommand> command = Credentials{visitor.world, takes_unsigned_}.command_in(
      visitor.request, is_protobuf ? BodyFormat::protobuf : BodyFormat::json);
  if (!command) return refusal_for(command.error());
  // By address too, so that one who repeats a player's commands cannot use up that player's rate.
  if (!rates_.allow(fmt::format("{} {}", visitor.address, command->key.hex), visitor.arrived))
    return too_fast("a player", limits_.player_commands, "commands");
  if (const Result<> checked = catalog_.check(*command); !checked) {
    return catalog_.commands.contains(command->type)
               ? HttpResponse::refusal(400, "malformed", checked.error().message)
               : HttpResponse::refusal(404, "unknown_command", checked.error().message);
  }
  const std::lock_guard lock(desk_.mutex);
  if (desk_.term != visitor.term || desk_.submissions.size() >= limits_.waiting_commands)
    return too_busy("commands");
  desk_.submissions.push_back(
      {visitor.ticket, std::move(*command), visitor.address, visitor.arrived});
  return std::nullopt;
}

}  // namespace orrery::server
