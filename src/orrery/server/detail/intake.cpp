#include <orrery/server/detail/intake.hpp>

namespace orrery::server {
namespace {

constexpr std::uint64_t furthest_ahead = 64;
constexpr std::chrono::seconds longest_wait_for_earlier{2};
constexpr std::size_t most_waiting_bytes = 64 << 20;
constexpr std::size_t most_bytes_a_tick = 4 << 20;
constexpr std::size_t most_of_a_player_a_tick = 16;

Verdict verdict_on(const SignedCommand& command, Ticket ticket, Verdict::Kind kind,
                   std::uint64_t next) {
  return {ticket, kind, {command.key, command.sequence, command.digest()}, next};
}

}  // namespace

std::optional<Verdict::Kind> Intake::admit(Submission& submission, std::uint64_t next, bool is_new,
                                           Clock::time_point now) {
  using Kind = Verdict::Kind;
  SignedCommand& command = submission.command;
  const auto line = lines_.find(command.key.hex);
  const bool has_line = line != lines_.end();
  if (command.sequence == 0) command.sequence = has_line ? line->second.rbegin()->first + 1 : next;
  if (command.sequence < next) return Kind::repeated;
  if (command.sequence - next >= furthest_ahead) return Kind::early;
  if (has_line && line->second.contains(command.sequence)) {
    Waiting& first = line->second[command.sequence];
    if (first.command.digest() != command.digest()) return Kind::taken;
    first.tickets.push_back(submission.ticket);
    return std::nullopt;
  }
  // Those that are not due get only a quarter of the room, so they cannot keep out one that is.
  const std::size_t weight = command.sequence == next ? 1 : 4;
  if (count_ * weight >= limits_.waiting_commands || bytes_ * weight >= most_waiting_bytes)
    return Kind::busy;
  if (is_new && !has_line && !newcomers_.allow(submission.address, now)) return Kind::too_many_new;
  ++count_;
  bytes_ += command.body.size();
  Waiting& waiting = lines_[command.key.hex][command.sequence];
  waiting = {std::move(command), {submission.ticket}, submission.arrived};
  return std::nullopt;
}

Intake::Waiting Intake::remove(Line& line) {
  Waiting first = std::move(line.extract(line.begin()).mapped());
  --count_;
  bytes_ -= first.command.body.size();
  return first;
}

Intake::Chosen Intake::choose(std::vector<Submission> fresh, Executor& executor,
                              Clock::time_point now) {
  const AccountIndex& accounts = executor.accounts();
  const auto next_of = [&](const PlayerKey& key) {
    return accounts.sequence_of(key, executor.game().world()) + 1;
  };
  Chosen chosen;
  for (Submission& one : fresh) {
    const std::uint64_t next = next_of(one.command.key);
    if (const auto kind = admit(one, next, next == 1, now))
      chosen.others.push_back(verdict_on(one.command, one.ticket, *kind, next));
  }

  std::vector<Line*> in_turn;
  in_turn.reserve(lines_.size());
  for (auto& [key, line] : lines_) in_turn.push_back(&line);
  std::ranges::sort(in_turn, {}, [](Line* line) { return line->begin()->second.tickets.front(); });

  std::size_t bytes = 0;
  std::size_t players = accounts.size();
  for (Line* line : in_turn) {
    if (chosen.commands.size() >= limits_.tick_commands || bytes >= most_bytes_a_tick) break;
    std::uint64_t next = next_of(line->begin()->second.command.key);
    const auto turn_away = [&](Verdict::Kind kind) {
      const Waiting first = remove(*line);
      for (const Ticket ticket : first.tickets)
        chosen.others.push_back(verdict_on(first.command, ticket, kind, next));
    };
    while (next == 1 && players >= limits_.players && !line->empty())
      turn_away(Verdict::Kind::full);
    while (!line->empty() && line->begin()->first != next &&
           now - line->begin()->second.arrived > longest_wait_for_earlier) {
      turn_away(Verdict::Kind::early);
    }
    // Each type has its own system, so one of another type waits, or it might be acted on first.
    for (std::size_t taken = 0; taken < most_of_a_player_a_tick && !line->empty(); ++taken) {
      const SignedCommand& command = line->begin()->second.command;
      if (command.sequence != next || chosen.commands.size() >= limits_.tick_commands) break;
      if (taken > 0 && command.type != chosen.commands.back().type) break;
      players += next++ == 1 ? 1 : 0;
      bytes += command.body.size();
      Waiting first = remove(*line);
      chosen.commands.push_back(std::move(first.command));
      chosen.tickets.push_back(std::move(first.tickets));
    }
  }
  std::erase_if(lines_, [](const auto& one) { return one.second.empty(); });
  return chosen;
}

}  // namespace orrery::server
