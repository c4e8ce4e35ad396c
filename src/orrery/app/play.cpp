#include <orrery/app/play.hpp>

#include <algorithm>

namespace orrery {

Play::Play(RunningGame& game, PlaySettings settings)
    : game_(&game),
      script_(std::move(settings.script)),
      replay_end_(settings.replay.length()),
      stop_at_(settings.stop_at),
      timeline_(game, settings.history_bytes, std::move(settings.replay)),
      pacer_(game.game().settings.tick_rate),
      previous_(game.world().snapshot()) {
  if (replay_end_ == game.tick()) after_replay_ = game.fingerprint();
}

bool Play::rewinding() const {
  return keyboard_.is_down(Key::r) && !game_->stage().controls.uses(Key::r);
}

void Play::press(Key key) {
  const bool shift = keyboard_.is_down(Key::left_shift) || keyboard_.is_down(Key::right_shift);
  const bool bracket = key == Key::left_bracket || key == Key::right_bracket;
  if (shift && key == Key::p) {
    paused_ = !paused_;
  } else if (shift && key == Key::escape) {
    quit();
  } else if (bracket && !game_->stage().controls.uses(key)) {
    pacer_.change_tempo(key == Key::right_bracket ? 1 : -1);
  } else {
    keyboard_.press(key);
  }
}

Result<> Play::go_to(Tick tick) {
  ORRERY_TRY(timeline_.seek(tick));
  if (tick == replay_end_ && !after_replay_) after_replay_ = game_->fingerprint();
  return {};
}

Result<> Play::step() {
  const Tick tick = game_->tick();
  Input input = keyboard_.take(game_->stage().controls);
  if (tick < replay_end_) return go_to(tick + 1);

  ORRERY_TRY(script_.check_commands(
      tick, tick, [&](const EncodedCommand& encoded) { return game_->check(encoded); }));
  const Input& scripted = script_.at(tick);
  input.held.insert(input.held.end(), scripted.held.begin(), scripted.held.end());
  input.commands.insert(input.commands.end(), scripted.commands.begin(), scripted.commands.end());
  return timeline_.advance(input);
}

Result<> Play::seek(Tick tick) {
  if (tick > timeline_.first() && tick <= timeline_.last()) ORRERY_TRY(timeline_.seek(tick - 1));
  const Snapshot before = game_->world().snapshot();
  ORRERY_TRY(go_to(tick));
  previous_.restore(before);
  return {};
}

Result<> Play::pass(std::chrono::nanoseconds elapsed) {
  since_painting_ += std::chrono::duration<float>(elapsed).count();
  // A press made while time is not going forwards would otherwise act much later.
  if (rewinding() || paused_) keyboard_.discard_presses();
  if (rewinding()) {
    const Tick back = std::min<Tick>(-pacer_.advance(-elapsed), game_->tick() - timeline_.first());
    return back > 0 ? seek(game_->tick() - back) : Result<>();
  }
  if (paused_) return {};
  for (int steps = pacer_.advance(elapsed); steps > 0 && !finished(); --steps) {
    if (steps == 1 || game_->tick() + 1 == stop_at_) previous_.restore(game_->world().snapshot());
    ORRERY_TRY(step());
  }
  return {};
}

Result<const Frame*> Play::paint(Int2 size) {
  const Playback pace{std::exchange(since_painting_, 0), pacer_.tempo(), paused_, rewinding()};
  const bool on_tick = paused_ && !rewinding();
  if (on_tick) pacer_.settle();
  return presenter_.paint(*game_, previous_, on_tick ? 1 : pacer_.fraction(), size, pace);
}

}  // namespace orrery
