#include <orrery/check/detail/fresh_process.hpp>
#include <orrery/check/detail/trials.hpp>

#include <orrery/saves/save_file.hpp>

namespace orrery::detail {

std::optional<CheckFailure> try_in_new_process(const Reference& reference, std::string save,
                                               Tick tick, bool from_spawn) {
  FreshProcess::Request request{std::move(save), from_spawn, reference.input().changes()};
  for (; tick <= reference.last(); ++tick) {
    auto& expected = request.ticks.emplace_back();
    expected.fingerprint = reference.at(tick).fingerprint;
    for (const Imprint& imprint : reference.at(tick).imprints)
      expected.imprints.push_back(imprint.hash);
  }
  const Result<FreshProcess::Reply> reply = reference.settings().fresh_process->play(request);

  CheckFailure failure{.how = from_spawn ? "in a new process"
                                         : "after a save was loaded in a new process"};
  if (reply) failure.tick = reply->step;
  if (!reply || !reply->error.empty()) {
    failure.advice = "The game stopped: " + (reply ? reply->error : reply.error().text());
    return failure;
  }
  if (reply->save.empty()) return std::nullopt;

  const auto state_in = [](const std::string& bytes) {
    return SaveFile::decode(bytes)->state_as_stored().value();
  };
  const GameState theirs = state_in(reply->save);
  const std::vector<Imprint>& expected = reference.at(theirs.tick).imprints;
  failure.system = reply->system;
  if (!reply->system.empty() && reply->imprint < expected.size() &&
      expected[reply->imprint].world) {
    failure.difference = first_difference({0, "", *expected[reply->imprint].world},
                                          state_in(reply->world), reply->type);
  }
  const std::optional<GameState> plain =
      failure.difference ? std::nullopt : reference.state_at(theirs.tick);
  if (plain) failure.difference = first_difference(*plain, theirs, reply->type);
  return failure;
}

}  // namespace orrery::detail
