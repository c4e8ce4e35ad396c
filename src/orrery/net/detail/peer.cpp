#include <orrery/net/detail/peer.hpp>

namespace orrery::net {

int seats_in(const Game& game) {
  int seats = 1;
  for (const Stage& stage : game.stages) seats = std::max(seats, player_count(stage));
  return std::min(seats, most_players);
}

std::string player_text(const RunningGame& game, int player) {
  const Players& players = game.stage().players;
  if (!players.has(player)) return fmt::to_string(player);
  return fmt::format("{} ({})", player, players.all[static_cast<std::size_t>(player)].name);
}

namespace detail {

using namespace std::chrono_literals;

Result<> check_settings(const MatchSettings& settings, const Game& game) {
  const auto refuse = [](std::string why) { return Error{ErrorCode::malformed, std::move(why)}; };
  const int seats = seats_in(game);
  if (seats < 2) {
    return Error{ErrorCode::unsupported,
                 "this game is for one player. To play it online, give a stage a `players` "
                 "section of two or more."};
  }
  for (const auto& [name, ticks] : {std::pair("rollback window", settings.rollback),
                                    std::pair("input delay", settings.input_delay)}) {
    if (ticks && (*ticks < 0 || *ticks > most_ticks_ahead))
      return refuse(fmt::format("the {} is from 0 to {} ticks.", name, most_ticks_ahead));
  }
  if (settings.player && (*settings.player < 0 || *settings.player >= seats))
    return refuse(fmt::format("this game's players are numbered from 0 to {}.", seats - 1));
  if (settings.players_to_start < 1 || settings.players_to_start > seats)
    return refuse(fmt::format("this game can start with 1 to {} players.", seats));
  if (settings.spectators < 0 || settings.spectators > most_spectators)
    return refuse(fmt::format("a match has 0 to {} spectators.", most_spectators));
  if (!(settings.tempo >= 0.1F && settings.tempo <= 64))
    return refuse("a match runs at a tempo from 0.1 to 64.");
  if (settings.timeout < 500ms || settings.timeout > 1h)
    return refuse("the timeout is from 0.5 to 3600 seconds.");
  return {};
}

Peer::Peer(RunningGame& game, Participant& participant, std::unique_ptr<Wire> wire,
           std::optional<Address> host, const MatchSettings& settings)
    : game_(&game),
      participant_(&participant),
      settings_(settings),
      switchboard_(std::move(wire), settings.key, host),
      pacer_(game.game().settings.tick_rate),
      end_(settings.stop_at),
      hosts_(!host) {}

Result<> Peer::begin() {
  pacer_.set_tempo(settings_.tempo);
  rollback_.emplace(*game_, static_cast<RollbackListener&>(*this));
  turns_.emplace(seats_in(game_->game()), game_->tick());
  chronicle_.emplace(*game_, *rollback_);
  return settings_.replay.empty() ? Result<>() : chronicle_->record(settings_.replay);
}

double Peer::ticks_in(RealTime time) const {
  return seconds_in(time) * game_->game().settings.tick_rate * settings_.tempo;
}

int Peer::input_delay() const {
  constexpr int least = 2;
  return settings_.input_delay.value_or(
      std::clamp(table_.reach - window(), least, most_ticks_ahead));
}

Message Peer::shortest(const Turn& turn) const {
  if (!turn.insistent && turn.input == turns_->guess(turn.player)) return SameTurn{turn.player};
  return turn;
}

Evidence Peer::evidence_at(Tick tick) const {
  Evidence evidence{tick, chronicle_->save_at(tick), Build::of(*game_)};
  if (evidence.save.size() > most_snapshot_bytes) evidence.save.clear();
  return evidence;
}

void Peer::set_table(Table table) {
  for (std::size_t seat = 0; seat < std::min(table.taken.size(), table_.taken.size()); ++seat) {
    if (table.taken[seat] == table_.taken[seat] || player_ == static_cast<int>(seat)) continue;
    participant_->hear_news(fmt::format("Player {} has {}.",
                                        player_text(*game_, static_cast<int>(seat)),
                                        table.taken[seat] != 0 ? "joined" : "left"));
  }
  if (has_begun() && player_ && table.spectators > table_.spectators)
    participant_->hear_news(fmt::format("Spectators: {}.", table.spectators));
  table_ = std::move(table);
}

void Peer::take_turn() {
  const int player = *player_;
  Turn turn{static_cast<std::uint8_t>(player), wishes_pause_ && participant_->insists()};
  Input& input = turn.input = participant_->input_for(turns_->end_of(player));
  // By the turn's tick, play may be in any stage.
  const auto asks = [](const Stage& stage) { return stage.controls.has_action(online_action); };
  if (std::ranges::any_of(game_->game().stages, asks)) input.held.push_back({online_action});
  if (!is_within_limits(input)) {
    participant_->hear_news(fmt::format(
        "A tick's input is not played. It is over {} bytes long, or its actions over {}.",
        most_input_bytes, most_held_bytes));
    input = turns_->guess(player);
  }
  for (HeldAction& held : input.held) held.player = player;
  for (EncodedCommand& given : input.commands) given.player = player;
  share(turn);
  turns_->add(player, std::move(input));
}

Result<> Peer::play_due_ticks(RealTime elapsed) {
  constexpr Tick most_owed = 3;
  const Tick before = rollback_->present();
  const Tick extra = keep_in_step(elapsed);
  const Tick due = static_cast<Tick>(pacer_.advance(elapsed)) + owed_ + extra;
  const Tick limit = std::max(confirmed(), std::min(end_, table_.hold.value_or(end_)));
  const Tick wanted = std::min(before + due, limit);

  // A spectator has no input of their own to see early, and predicts nothing. A host always does,
  // since all the clocks follow its own.
  const auto ahead = static_cast<Tick>(player_ || hosts_ ? window() : 0);
  const Tick reachable = std::min(wanted, turns_->known(player_) + ahead + 1);
  const Tick turns_end = std::min(reachable + static_cast<Tick>(input_delay()), limit);
  while (player_ && turns_->end_of(*player_) < turns_end) take_turn();
  if (wishes_pause_ && phase() == MatchPhase::paused && participant_->insists() &&
      turns_->end_of(*player_) < end_) {
    take_turn();
  }
  need_turns(turns_end);

  const Tick known = turns_->known();
  const Tick goal = std::min(wanted, std::max(known + ahead, before));
  ORRERY_TRY(rollback_->play_to(goal, known, [this](Tick tick) { return turns_->at(tick); }));
  turns_->forget_before(confirmed());
  chronicle_->add_keyframe_if_due();

  const Tick short_by = wanted - std::min(wanted, rollback_->present());
  owed_ = std::min(short_by, most_owed);
  if (due > 0) stands_ = short_by > 0 || rollback_->present() >= limit;
  stalled_ = short_by > 0 && rollback_->present() == before ? stalled_ + elapsed : RealTime();
  return {};
}

Result<> Peer::pass(RealTime elapsed) {
  if (over_) return {};
  now_ += elapsed;
  // Time in which this peer itself was not listening is not held against the others.
  const RealTime waited = std::min<RealTime>(elapsed, 250ms);
  switchboard_.receive(now_, waited);
  const Result<> heard = listen(waited);
  if (!heard) {
    failure_ = heard;
    over_ = true;
  }
  if (left_at_ && now_ - *left_at_ > 1s) end_now({});
  // The others still need this peer's last turns, to come to the same failure.
  if (failure_ && has_begun()) {
    failure_ = play_due_ticks(elapsed);
    if (!failure_) end_now(failure_);
  }
  if (!over_) speak();
  const auto parts = static_cast<std::uint64_t>(fraction() * clock_parts);
  switchboard_.send(now_, has_begun() ? rollback_->present() * clock_parts + parts : 0);
  if (!over_) return {};
  if (has_begun()) chronicle_->finish();
  return failure_;
}

void Peer::leave() {
  if (!hosts_) return end_now({});
  if (left_at_) return;
  left_at_ = now_;
  end_ = std::min(end_, table_.hold.value_or(turns_->farthest()));
}

void Peer::end_now(const Result<>& outcome) {
  if (verdict_) verdict_ = outcome;
  end_ = has_begun() ? std::min(end_, confirmed()) : 0;
}

void Peer::confirm(const ConfirmedTick& tick) {
  chronicle_->add(tick);
  participant_->confirm(tick);
}

void Peer::refuse(const EncodedCommand& command, const Error& why) {
  if (player_ == command.player) participant_->refuse(command, why);
}

MatchPhase Peer::phase() const {
  if (over_) return MatchPhase::over;
  if (!has_begun()) return MatchPhase::joining;
  if (has_ended()) return MatchPhase::ending;
  if (table_.missing > 0) return MatchPhase::waiting;
  return table_.hold && confirmed() >= *table_.hold ? MatchPhase::paused : MatchPhase::playing;
}

MatchStatus Peer::status() const {
  const Traffic& traffic = switchboard_.traffic();
  MatchStatus status{.phase = phase(),
                     .player = player_,
                     .watches = settings_.watches,
                     .table = table_,
                     .ping = ping(),
                     .stalled = stalled_,
                     .age = now_,
                     .bytes_sent = traffic.sent,
                     .bytes_received = traffic.received,
                     .packets_ignored = traffic.ignored};
  if (!has_begun()) return status;
  status.confirmed = confirmed();
  status.input_delay = input_delay();
  status.rollback = window();
  status.counts = rollback_->counts();
  return status;
}

Result<> Peer::verdict() const {
  return verdict_ && has_begun() ? chronicle_->recording() : verdict_;
}

Snapshot Peer::previous() const {
  return has_begun() ? rollback_->previous() : game_->world().snapshot();
}

Result<> Peer::visit_confirmed(FunctionRef<Result<>(const RunningGame&)> look) {
  return has_begun() ? rollback_->visit(rollback_->confirmed(), look) : look(*game_);
}

}  // namespace detail
}  // namespace orrery::net
