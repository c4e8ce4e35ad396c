#include <orrery/app/detail/online.hpp>

#include <algorithm>

#include <orrery/app/play.hpp>
#include <orrery/core/log.hpp>
#include <orrery/game/online_seat.hpp>

namespace orrery {
namespace {

using namespace std::chrono_literals;

double per_second(std::uint64_t count, net::RealTime time) {
  return time > 0s ? static_cast<double>(count) / std::chrono::duration<double>(time).count() : 0;
}

}  // namespace

Bindings bindings_for_seat(const Bindings& shared, int player) {
  const auto is_own = [&](const Binding& one) {
    return one.player == player || one.player == each_player;
  };
  Bindings seated;
  for (Binding binding : shared.all) {
    if (!is_own(binding)) {
      // Player 0 is also whom a binding for everybody names.
      if (binding.action.empty() && binding.player != 0) continue;
      std::erase_if(binding.controls, [&](Control control) {
        return std::ranges::any_of(shared.all, [&](const Binding& own) {
          return is_own(own) && own.shift == binding.shift && own.has(control);
        });
      });
    }
    binding.player = player;
    seated.all.push_back(std::move(binding));
  }
  return seated;
}

Result<std::unique_ptr<Online>> Online::start(Play& play, MatchMaker make) {
  std::unique_ptr<Online> online(new Online(play));
  ORRERY_TRY_ASSIGN(online->match_, make(*online));
  online->follow_status();
  return online;
}

void Online::follow_status() {
  status_ = match_->status();
  play_->presenter_.seat(status_.player ? status_.player : watched_);
  // One who waits for a seat must not see what another player sees.
  play_->presenter_.veil(!status_.player && !status_.watches);
  play_->shared<OnlineSeat>() = {true, !status_.player};
  if (status_.age - second_ago_.age >= 1s) second_before_ = std::exchange(second_ago_, status_);
}

bool Online::take(const DeviceEvent& event) {
  const auto* moved = std::get_if<ControlMoved>(&event);
  if (!status_.watches || moved == nullptr || moved->control != Control(Key::tab)) return false;
  if (moved->amount > 0 && !moved->repeat)
    watched_ = (watched_.value_or(0) + 1) % player_count(play_->game().stage());
  return true;
}

Result<> Online::pass(std::chrono::nanoseconds elapsed) {
  Play& play = *play_;
  match_->wish_pause(!play.unattended_ && (play.paused_ || play.presenter_.composition().pauses()));
  if (play.quit_) match_->leave();
  // A press made while time stands still would otherwise act much later.
  if (status_.phase != net::MatchPhase::playing || !status_.player) play.discard_presses();
  if (!status_.player) play.insistent_.clear();
  if (!status_.player) play.paused_ = false;
  ORRERY_TRY(match_->pass(elapsed));
  follow_status();
  smoothing_.pass(std::chrono::duration<float>(elapsed).count());
  if (std::exchange(entered_, play.game().entered()) != play.game().entered()) smoothing_.clear();
  play.obey_cues();
  return {};
}

// A script for several gives each peer its own part. One for player 0 alone serves any.
void Online::add_scripted(Input& input, Tick tick, int player) const {
  const Script& script = play_->script_;
  const int part = script.has_player(player) ? player : 0;
  for (const HeldAction& held : script.at(tick).held) {
    if (held.player == part) input.held.push_back(held);
  }
  for (const EncodedCommand& given : script.at(tick).commands) {
    if (given.player == part) input.commands.push_back(given);
  }
}

Input Online::input_for(Tick tick) {
  if (match_) follow_status();
  if (!play_->prepare()) return {};  // the next step reports it
  Input input = play_->take_input();
  add_scripted(input, tick, status_.player.value_or(0));
  for (EncodedCommand& given : play_->presenter_.composition().commands_for_tick())
    input.commands.push_back(std::move(given));
  return input;
}

// Only a menu gets a tick in its pause, and one for a whole drag. Orders wait.
bool Online::insists() const {
  return play_->presenter_.composition().pauses() && !play_->insistent_.empty() &&
         !play_->input_.devices().is_down(PointerButton::left);
}

void Online::hear_news(const std::string& news) {
  notify("{}", news);
  play_->notice_ = fmt::format("{:.90}", news.substr(0, news.find(". ")));
  play_->notice_left_ = 4;
}

void Online::refuse(const EncodedCommand& /*command*/, const Error& why) {
  play_->show("", Error{why.code, why.message});
}

Result<> Online::before_step() { return play_->prepare(); }
void Online::play(const GivenCue& cue) { play_->presenter_.sound(cue); }
void Online::cancel(const CueKey& key) { play_->presenter_.cancel(key); }

// A cue that shows a scene, pauses or saves cannot be taken back, so it waits for this.
void Online::confirm(const net::ConfirmedTick& tick) {
  for (const GivenCue& cue : tick.cues) play_->presenter_.composition().hear(cue);
}

std::string Online::state_of_play() const {
  const net::Table& table = status_.table;
  switch (status_.phase) {
    case net::MatchPhase::joining: return "Joining…";
    case net::MatchPhase::waiting:
      return fmt::format("Waiting for {} more player{}", table.missing,
                         table.missing == 1 ? "" : "s");
    case net::MatchPhase::paused:
      return table.paused_by == status_.player
                 ? ""
                 : "Paused by player " + net::player_text(play_->game(), table.paused_by);
    case net::MatchPhase::playing:
      if (status_.stalled > 400ms) return "Waiting for the others…";
      return status_.player    ? ""
             : status_.watches ? "Watching. Tab: another side"
                               : "Waiting for a seat…";
    default:
      const Result<> verdict = match_->verdict();
      return verdict ? "The match is over"
                     : fmt::format("The match is over: {:.90}", verdict.error().message);
  }
}

Result<const Frame*> Online::paint(Int2 size, Playback pace) {
  Play& play = *play_;
  notice_ = pace.notice.empty() ? state_of_play() : std::string(pace.notice);
  pace.notice = notice_;
  pace.paused = status_.phase != net::MatchPhase::playing;
  pace.for_scene = !pace.paused || !play.paused_;
  play.previous_.restore(match_->previous());
  const World* current = &play.game().world();
  if (!smoothing_.is_idle()) {
    picture_.restore(current->snapshot());
    smoothing_.apply(picture_);
    smoothing_.apply(play.previous_);
    current = &picture_;
  }
  return play.presenter_.paint(play.game(), play.previous_, match_->fraction(), size, pace,
                               current);
}

void Online::report(const Painting& painting) const {
  const net::MatchStatus& now = second_ago_;
  const net::MatchStatus& then = second_before_;
  const auto rate = [&](std::uint64_t count) { return per_second(count, now.age - then.age); };
  painting.report("Ping", fmt::format("{} ms", status_.ping / 1ms));
  painting.report("Input delay", fmt::format("{} ticks", status_.input_delay));
  painting.report(
      "Predicted",
      fmt::format("{} of {} ticks", play_->game().tick() - status_.confirmed, status_.rollback));
  painting.report("Rollbacks a second",
                  fmt::format("{:.0f}", rate(now.counts.rollbacks - then.counts.rollbacks)));
  painting.report("Ticks again a second",
                  fmt::format("{:.0f}", rate(now.counts.ticks_again - then.counts.ticks_again)));
  painting.report("Sent",
                  fmt::format("{:.1f} kB/s", rate(now.bytes_sent - then.bytes_sent) / 1000));
  painting.report("Received", fmt::format("{:.1f} kB/s",
                                          rate(now.bytes_received - then.bytes_received) / 1000));
  painting.report(
      "Players, watching",
      fmt::format("{}, {}", std::ranges::count(status_.table.taken, 1), status_.table.spectators));
}

std::string Online::summary() const {
  return fmt::format(
      "Online for {:.1f} s: {} rollbacks of up to {} ticks, {:.2f} kB/s sent, {:.2f} kB/s "
      "received, "
      "{} packets ignored.",
      std::chrono::duration<double>(status_.age).count(), status_.counts.rollbacks,
      status_.counts.deepest, per_second(status_.bytes_sent, status_.age) / 1000,
      per_second(status_.bytes_received, status_.age) / 1000, status_.packets_ignored);
}

}  // namespace orrery
