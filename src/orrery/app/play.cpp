#include <orrery/app/play.hpp>

#include <algorithm>
#include <tuple>

#include <orrery/core/log.hpp>
#include <orrery/game/control_hints.hpp>

namespace orrery {

Play::Play(RunningGame& game, PlaySettings settings)
    : game_(&game),
      script_(std::move(settings.script)),
      stop_at_(settings.stop_at),
      pacing_(settings.pacing),
      slots_(std::move(settings.slots)),
      presenter_([this](Scenes& scenes) { add_standard_scenes(scenes); }),
      hints_(&shared<ControlHints>()),
      history_(game, presenter_, settings.history_bytes, std::move(settings.replay),
               std::move(settings.input)),
      pacer_(game.game().settings.tick_rate),
      previous_(game.world().snapshot()),
      unattended_(settings.unattended) {
  pacer_.set_tempo(settings.tempo);
  list_saves();
  if (settings.keeps_settings && slots_) {
    stored_ = load_settings(*slots_);
    shared<Preferences>().set_values(stored_->values);
    rebinding_ = stored_->controls;
  }
}

Play::~Play() {
  for (Instrument* instrument : instruments_) instrument->attach(nullptr);
  store_changed_settings();
}

void Play::attach(Instrument& instrument) {
  instruments_.push_back(&instrument);
  presenter_.paint_last([&instrument](Painting& painting) { instrument.paint(painting); });
  instrument.attach(this);
}

Result<> Play::go_online(Online::MatchMaker make) {
  ORRERY_TRY_ASSIGN(online_, Online::start(*this, make));
  bound_ = {};
  return {};
}

Result<> Play::check_offline() const {
  if (!online_) return {};
  return Error{ErrorCode::unsupported, "an online match cannot be rewound, sped up or loaded."};
}

bool Play::finished() const {
  const bool at_end = game_->tick() >= stop_at_;
  // A window stays open, to say why the match is over.
  if (online_)
    return online_->status().phase == net::MatchPhase::over && (quit_ || unattended_ || at_end);
  return quit_ || (at_end && pacer_.tempo() > 0);
}

std::optional<Rect> Play::caret() const {
  for (const Instrument* instrument : instruments_) {
    if (const std::optional<Rect> place = instrument->caret()) return place;
  }
  return presenter_.composition().caret();
}

void Play::redo() {
  history_.redo();
  paused_ = false;
  redoing_ = history_.is_replaying();
}

bool Play::rewinding() const {
  return !online_ && (holds_rewind() || (pacer_.tempo() < 0 && !is_paused()));
}

void Play::show(const std::string& success, const Result<>& outcome) {
  if (!outcome) notify("{}", outcome.error().text());
  // A window has room for the first sentence only.
  const std::string cause = outcome ? "" : outcome.error().message;
  notice_ = outcome ? success : fmt::format("Failed: {:.70}", cause.substr(0, cause.find(". ")));
  notice_left_ = outcome ? 2 : 6;
}

Result<> Play::prepare() {
  std::ignore = bindings();  // for the hints
  presenter_.look_into(history_.timeline());
  return presenter_.prepare(*game_);
}

Result<const Frame*> Play::paint_tick(Int2 size) {
  ORRERY_TRY(prepare());
  return presenter_.paint(*game_, size);
}

Result<> Play::step() {
  ORRERY_TRY(check_offline());
  ORRERY_TRY(prepare());  // for the handlers of its cues
  const Tick tick = game_->tick();
  Input input = take_input();
  if (history_.is_replaying()) {
    ORRERY_TRY(history_.advance({}));
    if (redoing_ && !history_.is_replaying()) paused_ = true;
    std::ignore = presenter_.composition().take_given();  // a replay must not save, quit or pause
    return {};
  }

  redoing_ = false;
  ORRERY_TRY(script_.check_commands(
      tick, tick, [&](const EncodedCommand& encoded) { return game_->check(encoded); }));
  const Input& scripted = script_.at(tick);
  input.held.insert(input.held.end(), scripted.held.begin(), scripted.held.end());
  input.commands.insert(input.commands.end(), scripted.commands.begin(), scripted.commands.end());
  for (EncodedCommand& given : presenter_.composition().commands_for_tick()) {
    input.commands.push_back(std::move(given));
  }
  ORRERY_TRY(history_.advance(input));
  obey_cues();
  return {};
}

Result<> Play::step_shown() {
  since_painting_ += 1 / static_cast<float>(game_->game().settings.tick_rate);
  previous_.restore(game_->world().snapshot());
  return step();
}

Result<> Play::amend(const EncodedCommand& command) {
  ORRERY_TRY(check_offline());
  ORRERY_TRY(prepare());
  ORRERY_TRY(game_->check(command));
  const Tick tick = game_->tick();
  ORRERY_TRY(history_.amend(
      command, tick > timeline().first() ? timeline().log().at(tick - 1).held_on() : Input()));
  obey_cues();
  show_present_tick();
  return {};
}

void Play::obey_cues() {
  Composition& scenes = presenter_.composition();
  for (const EncodedCommand& given : scenes.take_given()) {
    // One of the stage that has just been left may mean nothing in this one.
    const bool is_stale = game_->entered() == game_->tick() && prepare() && !scenes.can_obey(given);
    if (!is_stale) give(given, true);
  }
}

Result<> Play::seek(Tick tick) {
  ORRERY_TRY(check_offline());
  if (tick > timeline().first() && tick <= timeline().last()) ORRERY_TRY(history_.seek(tick - 1));
  const Snapshot before = game_->world().snapshot();
  ORRERY_TRY(history_.seek(tick));
  previous_.restore(tick == timeline().first() ? game_->world().snapshot() : before);
  return {};
}

void Play::show_present_tick() {
  previous_.restore(game_->world().snapshot());
  discard_presses();
  insistent_.clear();
}

Result<> Play::save(std::string_view slot) {
  ORRERY_TRY(slots_);
  if (presenter_.composition().bars_saving())
    return Error{ErrorCode::unavailable, "the game cannot be saved here."};
  const auto write = [&](const RunningGame& game) { return slots_->save(game, slot, &view()); };
  ORRERY_TRY(online_ ? online_->match().visit_confirmed(write) : write(*game_));
  list_saves();
  return {};
}

Result<> Play::load(std::string_view slot) {
  ORRERY_TRY(check_offline());
  ORRERY_TRY(slots_);
  ORRERY_TRY_ASSIGN(const std::filesystem::path path, slots_->path_of(slot));
  if (std::error_code problem; !std::filesystem::exists(path, problem) && !problem) {
    return Error{ErrorCode::not_found, "nothing has been saved yet.", {path.string()}};
  }
  const View before = view();
  const Result<Loaded> loaded = history_.load(path, [&] { return prepare(); });
  ORRERY_TRY(prepare());
  if (!loaded) {
    presenter_.composition().adopt(before);
    return loaded.error();
  }
  for (const std::string& note : loaded->notes) notify("{}: {}", path.string(), note);
  show_present_tick();
  if (loaded->view) presenter_.composition().adopt(*loaded->view);
  std::ignore = presenter_.composition().take_given();  // they were meant for the game before
  return {};
}

Result<> Play::return_to_abandoned() {
  ORRERY_TRY(check_offline());
  const std::size_t count = timeline().branches().size();
  const bool at_end = game_->tick() == timeline().last();
  if (at_end && count == 1)
    return Error{ErrorCode::not_found, "no play has been abandoned by a rewind."};
  return return_to((timeline().branch() + count - (at_end ? 1 : 0)) % count);
}

Result<> Play::return_to(std::size_t branch) {
  ORRERY_TRY(check_offline());
  ORRERY_TRY(history_.return_to(branch));
  show_present_tick();
  paused_ = true;
  return {};
}

Result<> Play::pass(std::chrono::nanoseconds elapsed) {
  for (Instrument* instrument : instruments_) instrument->before_ticks();
  ORRERY_TRY(run_due_ticks(elapsed));
  for (Instrument* instrument : instruments_)
    instrument->after_ticks(std::chrono::duration<float>(elapsed).count());
  return {};
}

Result<> Play::run_due_ticks(std::chrono::nanoseconds elapsed) {
  const float seconds = std::chrono::duration<float>(elapsed).count();
  since_painting_ += seconds;
  if (notice_left_ -= seconds; notice_left_ <= 0) notice_.clear();
  ORRERY_TRY(prepare());
  presenter_.composition().pass(seconds);
  give_from_scenes(true);
  follow_modal();
  // Not for each step of a slider that is being dragged.
  if (since_storing_ += seconds; since_storing_ > 1) {
    since_storing_ = 0;
    store_changed_settings();
  }
  if (online_) return online_->pass(elapsed);
  if (!insistent_.empty() && pacer_.tempo() < 0 && !history_.is_replaying())
    pacer_.set_tempo(-pacer_.tempo());
  // A press made while time is not going forwards would otherwise act much later.
  if (rewinding() || is_paused()) discard_presses();
  if (rewinding() || history_.is_replaying()) insistent_.clear();
  if (rewinding()) {
    const Tick due = -pacer_.advance(pacer_.tempo() < 0 ? elapsed : -elapsed);
    const Tick back = std::min(due, game_->tick() - timeline().first());
    return back > 0 ? seek(game_->tick() - back) : Result<>();
  }
  if (is_paused()) {
    // All the commands of one drag share a tick.
    if (insistent_.empty() || input_.devices().is_down(PointerButton::left)) return {};
    ORRERY_TRY(step());
    previous_.restore(game_->world().snapshot());
    return {};
  }
  // Input that ends a wait is taken at once.
  if (waiting_) pacer_.restart();
  for (int steps = waiting_ ? 1 : pacer_.advance(elapsed); steps > 0 && !finished() && !is_paused();
       --steps) {
    waiting_ = pacing_ == Pacing::on_input && !is_input_waiting();
    if (waiting_) {
      pacer_.settle();
      break;
    }
    if (steps == 1 || pacing_ == Pacing::on_input || game_->tick() + 1 == stop_at_) {
      previous_.restore(game_->world().snapshot());
    }
    ORRERY_TRY(step());
  }
  return {};
}

Result<const Frame*> Play::paint(Int2 size) {
  const std::string_view notice =
      notice_.empty() && history_.is_replaying() && !paused_ ? std::string_view("Replay") : notice_;
  ORRERY_TRY(prepare());
  const Playback pace{std::exchange(since_painting_, 0),
                      pacer_.tempo(),
                      is_paused(),
                      rewinding(),
                      notice,
                      is_paused() && !paused_};
  if (online_) return online_->paint(size, pace);
  const bool on_tick = is_paused() && !rewinding();
  if (on_tick) pacer_.settle();
  return presenter_.paint(*game_, previous_, on_tick ? 1 : pacer_.fraction(), size, pace);
}

}  // namespace orrery
