// A guest: it takes on the host's state, catches up, and keeps its clock on the host's.
#include <orrery/net/detail/desync.hpp>
#include <orrery/net/detail/peer.hpp>
#include <orrery/saves/save.hpp>

namespace orrery::net {
namespace detail {
namespace {

using namespace std::chrono_literals;

class Guest final : public Peer {
 public:
  Guest(RunningGame& game, Participant& participant, std::unique_ptr<Wire> wire, Address host,
        const MatchSettings& settings)
      : Peer(game, participant, std::move(wire), host, settings),
        host_(host),
        hello_{Build::of(game), settings.player, settings.watches, settings.origin} {}

 private:
  static constexpr RealTime longest_knocking = 10s;
  static constexpr Tick fingerprints_a_message = 8;

  [[nodiscard]] Link* link() {
    return switchboard_.links().empty() ? nullptr : &switchboard_.links().begin()->second;
  }
  void tell(const Message& message, bool urgent = true) {
    if (link() != nullptr) link()->channel.send(encode(message), urgent);
  }

  // Listening.

  Result<> listen(RealTime waited) override {
    if (closing_) return {};
    if (link() == nullptr) return knock(waited);
    if (!std::exchange(greeted_, true)) tell(hello_);
    ping_ = link()->channel.ping();
    Result<> outcome = read_all();
    if (outcome && link()->silence >= settings_.timeout && !hosts_end_) {
      outcome = Error{ErrorCode::unavailable,
                      fmt::format("nothing has come from the host for {:g} seconds.",
                                  seconds_in(settings_.timeout))};
    }
    if (outcome || !has_begun()) return outcome;
    end_now(outcome);
    close();
    return {};
  }

  Result<> knock(RealTime waited) {
    if (const std::optional<int> version = switchboard_.other_version()) {
      return Error{ErrorCode::unsupported,
                   fmt::format("cannot join: the host speaks version {} of the protocol, and this "
                               "build version {}.",
                               *version, protocol_version)};
    }
    if (knocked_ += waited; knocked_ < longest_knocking) return {};
    const std::string trouble = switchboard_.wire().trouble();
    return Error{ErrorCode::unavailable,
                 "cannot join: " + (!trouble.empty()
                                        ? trouble
                                        : fmt::format("nobody answers at {}. No host is there, or "
                                                      "it has another room key.",
                                                      host_.text()))};
  }

  Result<> read_all() {
    while (true) {
      ORRERY_TRY_ASSIGN(const auto bytes,
                        link()->channel.receive(most_snapshot_bytes + most_input_bytes));
      if (!bytes) return {};
      ORRERY_TRY_ASSIGN(Message message, decode_message(*bytes));
      ORRERY_TRY(std::visit([&](const auto& one) { return take(one); }, message));
    }
  }

  static Error out_of_place() {
    return {ErrorCode::malformed, "the host has sent a message that is out of place."};
  }

  static Result<> take(const auto& /*for_the_host*/) { return out_of_place(); }

  Result<> take(const Dismissal& dismissal) const {
    const std::string reason = printable(dismissal.reason);
    if (!has_begun()) return Error{ErrorCode::unsupported, "cannot join: " + reason};
    return Error{ErrorCode::unavailable, "the host has dropped this guest: " + reason};
  }

  Result<> take(const Welcome& welcome) {
    if (has_begun()) return out_of_place();
    settings_.tempo = welcome.tempo;
    settings_.timeout = std::chrono::milliseconds(
        std::clamp<std::int64_t>(welcome.timeout_milliseconds, 0, std::numeric_limits<int>::max()));
    if (!settings_.rollback) settings_.rollback = welcome.rollback;
    if (!settings_.input_delay) settings_.input_delay = welcome.input_delay;
    ORRERY_TRY(check_settings(settings_, game_->game()));
    ORRERY_TRY_ASSIGN(const SaveFile save, SaveFile::decode(welcome.save));
    ORRERY_TRY_ASSIGN(const Resumed resumed,
                      resume_game(game_->game(), save, game_->beginning(), &game_->world()));
    if (resumed.game.fingerprint() != save.info().fingerprint) {
      return Error{ErrorCode::unsupported,
                   "cannot join: the host's World does not fit this build's types."};
    }
    ORRERY_TRY(game_->become(resumed.game));
    printed_ = agreed_ = game_->tick();
    // It may be of the same match, up to where this guest lost it.
    if (game_->tick() > 0) ORRERY_TRY(set_replay_aside(settings_.replay));
    return begin();
  }

  Result<> take(const Table& table) {
    if (table.taken.size() > most_players || table.reach < 0) return out_of_place();
    set_table(table);
    return {};
  }

  [[nodiscard]] bool is_another(int player) const {
    return has_begun() && player < turns_->players() && player != player_;
  }

  Result<> take(const Turn& turn) {
    if (!is_another(turn.player)) return out_of_place();
    turns_->add(turn.player, turn.input);
    return {};
  }

  Result<> take(const SameTurn& same) {
    if (!is_another(same.player)) return out_of_place();
    turns_->add(same.player, turns_->guess(same.player));
    return {};
  }

  Result<> take(const Seated& seated) {
    if (!is_another(seated.player) || player_) return out_of_place();
    player_ = seated.player;
    participant_->hear_news(fmt::format("You are player {}.", player_text(*game_, *player_)));
    return {};
  }

  Result<> take(const Agreed& agreed) {
    if (!has_begun()) return out_of_place();
    chronicle_->forget_states_up_to(agreed_ = agreed.tick);
    return {};
  }

  Result<> take(const Evidence& hosts) {
    if (!has_begun()) return out_of_place();
    const Evidence own = evidence_at(hosts.tick);
    tell(own);
    return report_desync(hosts, own, game_->game(), *chronicle_, settings_.desync_folder);
  }

  Result<> take(const Bye& bye) {
    if (!has_begun()) return take(Dismissal{"the match is over."});
    if (bye.tick < end_) participant_->hear_news("The host has ended the match.");
    hosts_end_ = bye.tick;
    end_ = std::min({end_, bye.tick, turns_->known(player_)});
    table_.hold.reset();
    return {};
  }

  // Playing.

  /// How many ticks it is behind where it should be.
  [[nodiscard]] double lateness() {
    const Channel& channel = link()->channel;
    const RealTime on_its_way = std::min<RealTime>(now_ - channel.their_clock_came(), 100ms);
    const double hosts = static_cast<double>(channel.their_clock()) / clock_parts +
                         (table_.hold ? 0 : ticks_in(on_its_way + ping_ / 2));
    // A spectator stays far enough behind for everybody's input to have come.
    const double behind = player_ || table_.hold ? 0 : table_.reach + ticks_in(ping_ / 2 + 50ms);
    return hosts - behind - static_cast<double>(rollback_->present()) - fraction();
  }

  Tick keep_in_step(RealTime elapsed) override {
    constexpr double most_at_once = 32;
    if (link() == nullptr) return 0;
    const double late = lateness();
    const double leeway = 2 + ticks_in(50ms + 2 * link()->channel.jitter());
    caught_up_ = late < 2 * leeway;
    if (late > leeway) return static_cast<Tick>(std::min(late - leeway + 1, most_at_once));
    // Too little to be felt: a second of play makes up most of the drift.
    drift_ += (late - drift_) * std::min(1.0, 8 * seconds_in(elapsed));
    const double faster = late < -leeway ? -0.5 : std::clamp(drift_ / ticks_in(1s), -0.08, 0.08);
    pacer_.set_tempo(settings_.tempo * (1 + faster));
    return 0;
  }

  void share(const Turn& turn) override {
    const Message message = std::exchange(has_sent_a_turn_, true) ? shortest(turn) : turn;
    tell(message, !std::holds_alternative<SameTurn>(message) || window() == 0);
  }

  // Speaking.

  void close() {
    closing_ = true;
    over_ = link() == nullptr;
    if (link() != nullptr) switchboard_.close(switchboard_.links().begin()->first, now_);
  }

  void send_fingerprints() {
    constexpr std::size_t most = 256;
    const Tick least = has_ended() || table_.hold ? 1 : fingerprints_a_message;
    while (confirmed() >= printed_ + least) {
      Fingerprints message;
      while (printed_ < confirmed() && message.values.size() < most)
        message.values.push_back(chronicle_->fingerprint_at(++printed_));
      tell(message, false);
    }
  }

  void tell_of_waiting() {
    if (!said_ready_ || player_ || settings_.watches) return;
    if (!ready_at_) ready_at_ = now_;
    if (now_ - *ready_at_ > 1s + 2 * ping_ && !std::exchange(told_of_waiting_, true))
      participant_->hear_news("Waiting for a free seat. To look on instead, give --watch.");
  }

  void speak() override {
    if (closing_) {
      over_ = link() == nullptr;
      return;
    }
    if (has_begun()) {
      send_fingerprints();
      if (caught_up_ && !std::exchange(said_ready_, true)) tell(Ready{});
      tell_of_waiting();
      if (std::exchange(said_pause_, wishes_pause_) != wishes_pause_)
        tell(PauseWish{wishes_pause_});
      if (!has_ended()) return;
      // It waits to hear whether its last ticks were the host's.
      if (!ended_at_) ended_at_ = now_;
      const bool is_judged = agreed_ >= std::min(confirmed(), hosts_end_.value_or(confirmed()));
      if (!is_judged && now_ - *ended_at_ < 1s + 4 * ping_) return;
    } else if (end_ != 0) {
      return;
    }
    tell(Bye{end_});
    close();
  }

  [[nodiscard]] RealTime ping() const override { return ping_; }

  Address host_;
  Hello hello_;
  RealTime knocked_{};
  bool greeted_ = false;
  RealTime ping_{};
  double drift_ = 0;  ///< ticks of lateness, smoothed
  bool caught_up_ = false;
  bool has_sent_a_turn_ = false;
  bool said_ready_ = false;
  std::optional<RealTime> ready_at_;
  bool told_of_waiting_ = false;
  bool said_pause_ = false;
  Tick printed_ = 0;  ///< the last tick whose fingerprint is sent
  Tick agreed_ = 0;
  std::optional<Tick> hosts_end_;
  std::optional<RealTime> ended_at_;
  bool closing_ = false;
};

}  // namespace
}  // namespace detail

Result<std::unique_ptr<Match>> Match::join(RunningGame& game, Participant& participant,
                                           std::unique_ptr<Wire> wire, Address host,
                                           const MatchSettings& settings) {
  ORRERY_TRY(detail::check_settings(settings, game.game()));
  return std::make_unique<detail::Guest>(game, participant, std::move(wire), host, settings);
}

}  // namespace orrery::net
