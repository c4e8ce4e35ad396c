#include <orrery/dev/detail/session.hpp>

#include <algorithm>

#include <orrery/assets/store.hpp>
#include <orrery/core/log.hpp>
#include <orrery/dev/detail/new_start.hpp>

namespace orrery::dev {
namespace {

/// A second apart for the last eight, and twice as far for each eight before. They lie on whole
/// multiples, so the next reload finds most of those that it wants among them.
std::vector<Tick> ticks_to_keep(Tick first, Tick now, Tick second) {
  std::vector<Tick> ticks;
  for (Tick step = second, tick = now; tick > first; step *= 2) {
    for (int count = 0; count < 8 && tick > first; ++count) {
      tick = std::max(first, (tick - 1) / step * step);
      ticks.push_back(tick);
    }
  }
  return ticks;
}

}  // namespace

Result<> Session::define(const Setting& setting) {
  ORRERY_TRY_ASSIGN(game_, module_->define());
  ORRERY_TRY_ASSIGN(flags_, parse_flags(*game_, setting.arguments));
  return {};
}

void Session::start_play(Launch launched) {
  launch_.emplace(std::move(launched));
  play_.emplace(launch_->game, std::move(launch_->play));
}

Result<std::unique_ptr<Session>> Session::begin(const Setting& setting, const std::string& replay) {
  std::unique_ptr<Session> session(new Session(setting));
  ORRERY_TRY(session->define(setting));
  Flags flags = session->flags_;
  if (!replay.empty()) {
    ORRERY_TRY_ASSIGN(const ReplayPlayer player, ReplayPlayer::open(replay));
    const Replay& recorded = player.replay();
    flags = {.ticks = flags.ticks,
             .replay = replay,
             .seek = recorded.last() -
                     (recorded.finished || recorded.last() == recorded.first() ? 0 : 1)};
  }
  ORRERY_TRY_ASSIGN(Launch launched, launch(*session->game_, flags, {.assets = setting.assets}));
  session->start_play(std::move(launched));
  Play& play = session->play();
  if (const std::optional<Tick> seek = session->launch_->seek) {
    ORRERY_TRY(play.seek(*seek));
    play.pause(!flags.pacing);
  }
  ORRERY_TRY(play.prepare());
  if (session->launch_->view) play.presenter().composition().adopt(*session->launch_->view);
  return session;
}

const Result<Session::StageStart>& Session::start_of(const SaveInfo& state) {
  const std::string stage = game_->migrations.present_name(Migrations::Renamed::stage, state.stage);
  if (const auto known = starts_.find(stage); known != starts_.end()) return known->second;
  const auto start = [&]() -> Result<StageStart> {
    ORRERY_TRY_ASSIGN(const RunningGame fresh,
                      RunningGame::start(*game_, {state.seed, stage, flags_.options, {}, assets_}));
    ORRERY_TRY_ASSIGN(std::string save, encode_game(fresh));
    return StageStart{fresh.world().snapshot(),
                      std::make_shared<const std::string>(std::move(save))};
  };
  return starts_.emplace(stage, start()).first->second;
}

Result<Resumed> Session::revive(const Handover::State& state) {
  ORRERY_TRY_ASSIGN(const SaveFile save, SaveFile::decode(*state.save));
  const StartSettings given{.assets = assets_};
  std::optional<World> start;
  if (state.start) {
    ORRERY_TRY(start_in(save, *game_));
    ORRERY_TRY(start_of(save.info()));
    start.emplace(start_of(save.info())->world);
  }
  const World* like = start ? &*start : nullptr;
  ORRERY_TRY_ASSIGN(Resumed resumed, resume_game(*game_, save, given, like));
  if (start && !old_starts_.contains(state.start)) {
    ORRERY_TRY_ASSIGN(const SaveFile old_save, SaveFile::decode(*state.start));
    ORRERY_TRY_ASSIGN(const Resumed old, resume_game(*game_, old_save, given, like));
    old_starts_[state.start] = old.game.world().snapshot();
  }
  if (start) adopt_new_start(resumed.game.world(), World(old_starts_[state.start]), *start);
  ORRERY_TRY(resumed.game.take_up_world());
  return resumed;
}

Result<std::optional<GameState>> Session::inherited_state(Tick after, Tick latest) {
  const auto later = inherited_.upper_bound(latest);
  if (later == inherited_.begin() || std::prev(later)->first <= after)
    return std::optional<GameState>();
  ORRERY_TRY_ASSIGN(const Resumed resumed, revive(std::prev(later)->second));
  return std::optional(resumed.game.state());
}

Result<std::unique_ptr<Session>> Session::take_over(const Setting& setting, Handover handover) {
  std::unique_ptr<Session> session(new Session(setting));
  ORRERY_TRY(session->define(setting));
  session->game_->settings.title = handover.title;  // saves go by it
  std::map<Tick, Handover::State>& states = session->inherited_ = std::move(handover.states);
  const Tick now = states.rbegin()->first;
  ORRERY_TRY_ASSIGN(const Resumed present, session->revive(states.at(now)));
  for (const std::string& note : present.loaded.notes) notify_once("{}", note);

  // History then begins after a stage that the new code lacks.
  Result<Resumed> first = session->revive(states.begin()->second);
  for (; !first; first = session->revive(states.begin()->second)) states.erase(states.begin());
  Launch launched{std::move(first->game)};
  ORRERY_TRY(settle(launched, session->flags_));
  session->start_play(std::move(launched));

  Play& play = session->play();
  play.history().timeline().inherit(
      std::move(handover.played), now,
      [self = session.get(), now, state = present.game.state()](Tick after, Tick latest) {
        return after < now && latest >= now ? Result<std::optional<GameState>>(state)
                                            : self->inherited_state(after, latest);
      });
  ORRERY_TRY(play.history().seek(now));
  play.show_present_tick();
  ORRERY_TRY(play.prepare());
  play.presenter().composition().adopt(handover.view);
  play.pause(handover.paused);
  play.set_tempo(handover.tempo);
  handover.replaying ? play.history().redo() : play.history().take_over();
  return session;
}

Result<Handover::State> Session::encode_at(Tick tick) {
  const auto kept = inherited_.find(tick);
  if (kept != inherited_.end() && tick < play_->timeline().inherited_until()) return kept->second;
  ORRERY_TRY(play_->history().seek(tick));
  const RunningGame& game = launch_->game;
  ORRERY_TRY_ASSIGN(std::string save, encode_game(game));
  const Result<StageStart>& start =
      start_of({.stage = game.stage().name, .seed = game.beginning().seed});
  return Handover::State{std::make_shared<const std::string>(std::move(save)),
                         start ? start->save : nullptr};
}

Result<Handover> Session::hand_over(std::vector<Tick> marks) {
  const Timeline& timeline = play_->timeline();
  const Tick now = timeline.tick();
  Handover handover{
      game_->settings.title, timeline.played_input(),      {},
      play_->view(),         play_->is_paused_by_player(), play_->history().is_replaying(),
      play_->tempo()};
  ORRERY_TRY_ASSIGN(handover.states[now], encode_at(now));
  marks.push_back(timeline.first());
  const std::size_t needed = marks.size();
  std::ranges::copy(ticks_to_keep(timeline.first(), now, game_->settings.tick_rate),
                    std::back_inserter(marks));
  // A large World keeps less of its past, and its reload stays quick.
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(200);
  for (std::size_t i = 0; i < marks.size(); ++i) {
    const Tick tick = marks[i];
    const bool is_due =
        i < needed || inherited_.contains(tick) || std::chrono::steady_clock::now() < deadline;
    if (!is_due || tick < timeline.first() || tick > now || handover.states.contains(tick))
      continue;
    if (Result<Handover::State> state = encode_at(tick)) handover.states[tick] = std::move(*state);
  }
  ORRERY_TRY(play_->history().seek(now));
  return handover;
}

}  // namespace orrery::dev
