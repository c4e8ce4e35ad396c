#include <orrery/server/detail/ticker.hpp>

#include <orrery/core/log.hpp>

namespace orrery::server {
namespace {

/// With only the first of its letters and commands, in that order.
TickRecord first_items_of(TickRecord record, std::size_t count) {
  const std::size_t letters = std::min(count, record.letters.size());
  record.letters.resize(letters);
  record.commands.resize(count - letters);
  return record;
}

}  // namespace

TickRecord Ticker::empty_record() const {
  const Serving none;
  const auto* found = executor_.game().world().resource<Serving>();
  const Serving& serving = found != nullptr ? *found : none;
  const auto now = std::chrono::floor<WallTime::duration>(std::chrono::system_clock::now());
  TickRecord record{std::max(now, serving.time)};
  if (serving.shard != setup_.place.shard || serving.peers != setup_.place.peers)
    record.place = setup_.place;
  return record;
}

void Ticker::gather_letters(TickRecord& record, Clock::time_point now) {
  constexpr std::size_t most_of_a_line = 1024;
  for (auto& [line, letters] : desk_.letters) {
    if (now < held_lines_[line]) continue;
    for (std::size_t i = 0; i < most_of_a_line && !letters.empty(); ++i) {
      record.letters.push_back(std::move(letters.front()));
      letters.pop_front();
    }
  }
}

void Ticker::hold_back(TickRecord& record, std::size_t letter, Clock::time_point now) {
  const std::string line = record.letters[letter].line;
  held_lines_[line] = now + std::chrono::seconds(5);
  const std::lock_guard lock(desk_.mutex);
  for (std::size_t i = record.letters.size(); i-- > letter;) {
    if (record.letters[i].line != line) continue;
    desk_.letters[line].push_front(std::move(record.letters[i]));
    record.letters.erase(record.letters.begin() + static_cast<std::ptrdiff_t>(i));
  }
}

Result<TickOutputs> Ticker::run_guarded(TickRecord& record, Clock::time_point now) {
  RunningGame& game = executor_.game();
  const GameState before = game.state();
  for (;;) {
    Result<TickOutputs> outputs = executor_.run(record);
    if (outputs) return outputs;
    // The shortest beginning of the record that fails ends with the culprit.
    Error error = outputs.error();
    std::size_t low = 0;
    std::size_t high = record.letters.size() + record.commands.size();
    while (low < high) {
      const std::size_t middle = (low + high) / 2;
      ORRERY_TRY(game.restore(before));
      if (const auto tried = executor_.run(first_items_of(record, middle))) {
        low = middle + 1;
      } else {
        high = middle;
        error = tried.error();
      }
    }
    ORRERY_TRY(game.restore(before));
    if (high == 0) return error;
    if (high <= record.letters.size()) {
      notify_once("What the shard {} has sent must wait: {}", record.letters[high - 1].from,
                  error.text());
      hold_back(record, high - 1, now);
      continue;
    }
    const std::size_t place = high - 1 - record.letters.size();
    const SignedCommand& culprit = record.commands[place];
    if (culprit.faulted) return error;
    notify("A {} of the player {} is left out: {}", culprit.type, culprit.key.hex, error.text());
    // One who sends many would otherwise cost a search for each.
    for (SignedCommand& later : std::span(record.commands).subspan(place))
      later.faulted = later.faulted || later.key == culprit.key;
  }
}

Result<SteppedTick> Ticker::step() {
  const Clock::time_point began = Clock::now();
  SteppedTick tick{empty_record()};
  std::vector<Submission> fresh;
  {
    const std::lock_guard lock(desk_.mutex);
    fresh = std::exchange(desk_.submissions, {});
    gather_letters(tick.record, began);
  }
  Intake::Chosen chosen = intake_.choose(std::move(fresh), executor_, began);
  tick.record.commands = std::move(chosen.commands);
  ORRERY_TRY_ASSIGN(tick.outputs, run_guarded(tick.record, began));

  tick.verdicts = std::move(chosen.others);
  for (std::size_t i = 0; i < chosen.tickets.size(); ++i) {
    for (const Ticket ticket : chosen.tickets[i]) {
      const bool is_first = ticket == chosen.tickets[i].front();
      tick.verdicts.push_back({ticket, is_first ? Verdict::Kind::done : Verdict::Kind::repeated,
                               tick.outputs.receipts[i], tick.outputs.receipts[i].sequence + 1});
    }
  }
  tick.fingerprint = executor_.game().fingerprint();
  tick.state = executor_.game().state();

  const std::lock_guard lock(desk_.mutex);
  ShardFigures& figures = desk_.figures;
  figures.players = executor_.accounts().size();
  figures.entities = executor_.game().world().size();
  figures.waiting_commands = intake_.waiting();
  ++figures.ticks;
  figures.in_ticks += Clock::now() - began;
  return tick;
}

}  // namespace orrery::server
