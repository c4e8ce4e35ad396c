// The host: it seats the guests, passes turns on, decides pauses and timeouts, and compares
// fingerprints.
#include <fmt/format.h>

#include <cmath>

#include <orrery/net/detail/desync.hpp>
#include <orrery/net/detail/peer.hpp>
#include <orrery/net/detail/seating.hpp>
#include <orrery/saves/save.hpp>

namespace orrery::net {
namespace detail {
namespace {

class Host final : public Peer {
 public:
  Host(RunningGame& game, Participant& participant, std::unique_ptr<Wire> wire,
       const MatchSettings& settings)
      : Peer(game, participant, std::move(wire), std::nullopt, settings),
        seating_(seats_in(game.game())) {
    if (!settings.watches) player_ = settings.player.value_or(0);
    if (player_) seating_.take(*player_, std::nullopt, {});
  }

  Result<> open() {
    ORRERY_TRY(begin());
    decide_table();
    return {};
  }

 private:
  static constexpr std::size_t most_bytes_waiting = 16 << 20;
  static constexpr Tick most_ticks_waiting = 16 * most_ticks_ahead;
  static constexpr int most_reports = 4;

  struct Visitor {
    Link* link = nullptr;
    bool welcomed = false;
    Seating::Applicant applicant;
    bool watches = false;
    bool ready = false;
    std::optional<int> player;
    bool wishes_pause = false;
    std::array<bool, most_players> has_a_turn_of{};
    RealTime holds_up{};  ///< how long the match has been waiting for it
    std::size_t backlog = 0;
    Tick agreed = 0;
    std::deque<std::uint64_t> fingerprints;  ///< of the ticks after that
    std::unique_ptr<Evidence> accused_with;
    bool gone = false;
  };

  // Listening.

  Result<> listen(RealTime waited) override {
    for (auto& [id, link] : switchboard_.links()) {
      if (!link.heard || link.closes_at) continue;
      Visitor& guest = guests_[id];
      guest.link = &link;
      if (const Result<> read = read_all(guest); !read)
        dismiss(guest, "it sent what it should not: " + read.error().message);
      watch_clock(guest, waited);
    }
    sweep();
    if (has_ended()) return {};
    for (auto& [id, guest] : guests_) offer_seat(guest);
    return {};
  }

  Result<> read_all(Visitor& guest) {
    while (!guest.gone) {
      const std::size_t longest =
          most_input_bytes + 64 + (guest.accused_with ? most_snapshot_bytes : 0);
      ORRERY_TRY_ASSIGN(const auto bytes, guest.link->channel.receive(longest));
      if (!bytes) break;
      ORRERY_TRY_ASSIGN(Message message, decode_message(*bytes));
      const bool in_place = std::holds_alternative<Bye>(message) ||
                            guest.welcomed != std::holds_alternative<Hello>(message);
      if (!in_place || !std::visit([&](auto& one) { return take(guest, one); }, message))
        return Error{ErrorCode::malformed, "a message is out of place, or beyond a limit."};
    }
    return {};
  }

  void watch_clock(Visitor& guest, RealTime waited) {
    constexpr std::size_t long_transfer = 8 << 10;
    const Tick known = turns_->known();
    const std::size_t backlog = guest.link->channel.backlog();
    const bool is_awaited = guest.player && turns_->end_of(*guest.player) == known &&
                            known <= rollback_->present() && known < needed_;
    // It cannot play on before it has the others' long commands.
    const bool is_excused =
        std::exchange(guest.backlog, backlog) > backlog && backlog > long_transfer;
    guest.holds_up =
        (is_awaited && !is_excused) || !guest.welcomed ? guest.holds_up + waited : RealTime();
    if (guest.player && guest.link->silence == RealTime()) seating_.hear_from(*guest.player, now_);
    const double seconds = seconds_in(settings_.timeout);
    if (guest.link->silence >= settings_.timeout) {
      dismiss(guest, fmt::format("nothing came from it for {:g} seconds.", seconds));
    } else if (guest.holds_up >= settings_.timeout) {
      dismiss(guest, fmt::format("the match waited for it for {:g} seconds.", seconds));
    } else if (backlog > 2 * most_snapshot_bytes ||
               (guest.player && confirmed() > guest.agreed + most_ticks_waiting)) {
      dismiss(guest, "it does not keep up.");
    }
  }

  // Each gives whether the guest may send that.

  static bool take(Visitor& /*guest*/, const auto& /*for_guests*/) { return false; }

  bool take(Visitor& guest, const Hello& hello) {
    const std::vector<std::string> parts =
        build_differences(Build::of(*game_), hello.build, game_->game());
    const auto watchers =
        std::ranges::count_if(guests_, [](const auto& entry) { return entry.second.watches; });
    const auto welcomed =
        std::ranges::count_if(guests_, [](const auto& entry) { return entry.second.welcomed; });
    if (!parts.empty()) {
      dismiss(guest, fmt::format("the two differ in {}.", fmt::join(parts, ", and in ")));
    } else if (has_ended()) {
      dismiss(guest, "the match is over.");
    } else if (hello.watches && watchers >= settings_.spectators) {
      dismiss(guest, "the match takes no more spectators.");
    } else if (welcomed >= turns_->players() - (player_ ? 1 : 0) + most_spectators) {
      dismiss(guest, "the match is full.");
    } else if (const Result<> sent = welcome(guest); !sent) {
      dismiss(guest, sent.error().message);
    }
    guest.applicant = {hello.player, hello.origin, now_};
    guest.watches = hello.watches;
    return true;
  }

  static bool take(Visitor& guest, const Ready& /*ready*/) { return guest.ready = true; }

  static bool take(Visitor& guest, const PauseWish& wish) {
    guest.wishes_pause = wish.wished;
    return true;
  }

  bool take(Visitor& guest, const SameTurn& same) {
    if (guest.accused_with) return true;
    return guest.player == same.player &&
           take(guest, Turn{same.player, false, turns_->guess(same.player)});
  }

  bool take(Visitor& guest, Turn turn) {
    if (guest.accused_with) return true;  // it does not know yet that it has lost its seat
    if (guest.player != turn.player || !is_within_limits(turn.input) ||
        turns_->bytes_kept(turn.player) > most_bytes_waiting ||
        turns_->kept(turn.player).size() > most_ticks_waiting) {
      return false;
    }
    guest.holds_up = {};
    turn.insistent = turn.insistent && guest.wishes_pause;
    share(turn);
    turns_->add(turn.player, std::move(turn.input));
    return true;
  }

  static bool take(Visitor& guest, const Fingerprints& more) {
    if (guest.accused_with) return true;
    guest.fingerprints.insert(guest.fingerprints.end(), more.values.begin(), more.values.end());
    return guest.fingerprints.size() <= most_ticks_waiting;
  }

  bool take(Visitor& guest, const Evidence& theirs) {
    if (!guest.accused_with) return false;
    report(*std::exchange(guest.accused_with, {}), theirs);
    return guest.gone = true;
  }

  static bool take(Visitor& guest, const Bye& /*bye*/) { return guest.gone = true; }

  // Comings and goings.

  Result<> welcome(Visitor& guest) {
    Welcome welcome{"", settings_.tempo, window(), settings_.input_delay,
                    settings_.timeout.count()};
    ORRERY_TRY(visit_confirmed([&](const RunningGame& game) -> Result<> {
      ORRERY_TRY_ASSIGN(welcome.save, encode_game(game));
      return {};
    }));
    if (welcome.save.size() > most_snapshot_bytes)
      return Error{ErrorCode::too_large, "the World is too large to send."};
    tell(guest, table_);
    tell(guest, std::move(welcome));
    for (int player = 0; player < turns_->players(); ++player) {
      for (const Input& input : turns_->kept(player))
        tell(guest, Turn{static_cast<std::uint8_t>(player), false, input});
    }
    guest.welcomed = true;
    guest.agreed = confirmed();
    return {};
  }

  void dismiss(Visitor& guest, const std::string& reason) {
    if (std::exchange(guest.gone, true)) return;
    tell(guest, Dismissal{reason});
    const std::string who =
        guest.player ? "Player " + player_text(*game_, *guest.player) : "A guest";
    participant_->hear_news(fmt::format("{} is {}: {}", who, guest.welcomed ? "dropped" : "refused",
                                        printable(reason)));
    unseat(guest, true);
    if (!has_ended()) decide_table();
  }

  void sweep() {
    for (auto next = guests_.begin(); next != guests_.end();) {
      const auto one = next++;
      if (!one->second.gone) continue;
      unseat(one->second, false);
      if (one->second.accused_with) report(*one->second.accused_with, {.build = Build::of(*game_)});
      switchboard_.close(one->first, now_);
      guests_.erase(one);
    }
  }

  void unseat(Visitor& guest, bool dropped) {
    if (guest.player) seating_.vacate(*guest.player, dropped);
    guest.player.reset();
  }

  void offer_seat(Visitor& guest) {
    if (!guest.ready || guest.watches || guest.player || guest.accused_with) return;
    const std::optional<int> seat = seating_.choose(guest.applicant, now_);
    if (!seat) return;
    // Its first turn is for a tick that it can still send in time. But where the match has been
    // waiting for that seat, it goes on from there, so that the player is never away.
    const Tick soon = needed_ + static_cast<Tick>(ticks_in(guest.link->channel.ping())) + 2;
    if (turns_->end_of(*seat) >= needed_)
      fill(*seat, std::min({soon, end_, table_.hold.value_or(end_)}));
    tell(guest, Seated{static_cast<std::uint8_t>(*seat)});
    guest.player = seat;
    seating_.take(*seat, guest.applicant.origin, now_);
  }

  // Turns.

  static void tell(Visitor& guest, const Message& message, bool urgent = true) {
    guest.link->channel.send(encode(message), urgent);
  }

  void share(const Turn& turn) override {
    if (turn.insistent)
      played_even_in_pause_ = std::max(played_even_in_pause_, turns_->end_of(turn.player) + 1);
    const Message brief = shortest(turn);
    for (auto& [id, guest] : guests_) {
      if (!guest.welcomed || guest.player == turn.player) continue;
      const bool has_last = std::exchange(guest.has_a_turn_of.at(turn.player), true);
      tell(guest, has_last ? brief : turn,
           !std::holds_alternative<SameTurn>(brief) || (window() == 0 && guest.player));
    }
  }

  void fill(int seat, Tick end) {
    while (turns_->end_of(seat) < end) {
      share({static_cast<std::uint8_t>(seat)});
      turns_->add(seat, {});
    }
  }

  void need_turns(Tick end) override {
    needed_ = end;
    for (int seat = 0; seat < turns_->players(); ++seat) {
      if (!seating_.is_taken(seat)) fill(seat, end);
    }
  }

  // Speaking.

  void compare_fingerprints(Visitor& guest) {
    const Tick before = guest.agreed;
    for (; !guest.fingerprints.empty() && guest.agreed < confirmed(); ++guest.agreed) {
      if (guest.fingerprints.front() != chronicle_->fingerprint_at(guest.agreed + 1)) {
        guest.accused_with = std::make_unique<Evidence>(evidence_at(guest.agreed + 1));
        guest.fingerprints.clear();
        unseat(guest, true);
        tell(guest, *guest.accused_with);
        return;
      }
      guest.fingerprints.pop_front();
    }
    if (guest.agreed != before) tell(guest, Agreed{guest.agreed}, false);
  }

  void report(const Evidence& own, const Evidence& theirs) {
    const Error error = report_desync(own, theirs, game_->game(), *chronicle_,
                                      reports_++ < most_reports ? settings_.desync_folder : "");
    if (verdict_) verdict_ = error;
    if (!has_ended()) participant_->hear_news(error.message);
  }

  /// It falls only when it is well too high, so that the input delay does not waver.
  [[nodiscard]] int reach() const {
    std::array<RealTime, 2> slowest{};
    for (const auto& [id, guest] : guests_) {
      const Channel& channel = guest.link->channel;
      if (guest.player)
        slowest[0] = std::max(slowest[0], channel.ping() / 2 + 2 * channel.jitter());
      std::ranges::sort(slowest);
    }
    // With a frame at each end, and one lost packet.
    const int ticks = static_cast<int>(std::lround(ticks_in(slowest[0] + slowest[1]))) + 2;
    return ticks > table_.reach || ticks < table_.reach * 3 / 4 - 1 ? ticks : table_.reach;
  }

  void decide_table() {
    Table next{.paused_by = wishes_pause_ ? *player_ : -1, .reach = reach()};
    for (int seat = 0; seat < turns_->players(); ++seat)
      next.taken.push_back(seating_.is_taken(seat) ? 1 : 0);
    for (const auto& [id, guest] : guests_) {
      if (guest.welcomed && guest.watches && !guest.gone) ++next.spectators;
      if (guest.player && guest.wishes_pause && next.paused_by < 0) next.paused_by = *guest.player;
    }
    const auto seated = static_cast<int>(std::ranges::count(next.taken, 1));
    started_ = started_ || seated >= settings_.players_to_start;
    if (!started_) next.missing = settings_.players_to_start - seated;
    // Nobody can have confirmed a tick beyond the turns that have been through here.
    if (!started_ || next.paused_by >= 0)
      next.hold = std::max(table_.hold.value_or(turns_->farthest()), played_even_in_pause_);
    if (next == table_) return;
    for (auto& [id, guest] : guests_) {
      if (guest.welcomed) tell(guest, next);
    }
    set_table(std::move(next));
  }

  void speak() override {
    Tick agreed = confirmed();
    for (auto& [id, guest] : guests_) {
      compare_fingerprints(guest);
      if (guest.welcomed) agreed = std::min(agreed, guest.agreed);
    }
    chronicle_->forget_states_up_to(agreed);
    if (has_ended()) {
      wind_up();
      return;
    }
    decide_table();
    if (const std::string trouble = switchboard_.wire().trouble();
        now_ > std::chrono::seconds(2) && std::exchange(trouble_, trouble) != trouble) {
      participant_->hear_news(trouble.empty() ? "Guests can come now."
                                              : "No guest can come: " + trouble);
    }
  }

  // After a tick that has failed, the guests are to fail in it too.
  void wind_up() {
    if (!ended_at_) {
      ended_at_ = now_;
      for (auto& [id, guest] : guests_) tell(guest, Bye{confirmed() + (failure_ ? 0 : 1)});
    }
    if (now_ - *ended_at_ > settings_.timeout) {
      for (auto& [id, guest] : guests_) guest.gone = true;
      sweep();
    }
    over_ = now_ - *ended_at_ > settings_.timeout ||
            std::ranges::none_of(switchboard_.links(),
                                 [](const auto& entry) { return entry.second.heard; });
  }

  [[nodiscard]] RealTime ping() const override {
    RealTime worst{};
    for (const auto& [id, guest] : guests_) {
      if (guest.player) worst = std::max(worst, guest.link->channel.ping());
    }
    return worst;
  }

  std::map<LinkId, Visitor> guests_;
  Seating seating_;
  bool started_ = false;
  Tick needed_ = 0;
  Tick played_even_in_pause_ = 0;  ///< the ticks before this
  int reports_ = 0;
  std::string trouble_;
  std::optional<RealTime> ended_at_;
};

}  // namespace
}  // namespace detail

Result<std::unique_ptr<Match>> Match::host(RunningGame& game, Participant& participant,
                                           std::unique_ptr<Wire> wire,
                                           const MatchSettings& settings) {
  MatchSettings whole = settings;
  const OnlineSettings& own = game.game().settings.online;
  if (!whole.rollback) whole.rollback = own.rollback;
  if (!whole.input_delay) whole.input_delay = own.input_delay;
  ORRERY_TRY(detail::check_settings(whole, game.game()));
  auto host = std::make_unique<detail::Host>(game, participant, std::move(wire), whole);
  ORRERY_TRY(host->open());
  return host;
}

}  // namespace orrery::net
