#include <orrery/app/play.hpp>

#include <algorithm>
#include <cmath>

#include <orrery/core/log.hpp>
#include <orrery/game/stand_ins.hpp>

namespace orrery {
namespace {

constexpr std::string_view quick_slot = "quick";

}  // namespace

Play::Play(RunningGame& game, PlaySettings settings)
    : game_(&game),
      script_(std::move(settings.script)),
      stop_at_(settings.stop_at),
      pacing_(settings.pacing),
      slots_(std::move(settings.slots)),
      history_(game, presenter_, settings.history_bytes, std::move(settings.replay),
               std::move(settings.input)),
      pacer_(game.game().settings.tick_rate),
      previous_(game.world().snapshot()) {
  pacer_.set_tempo(settings.speed);
}

const Bindings& Play::bindings() const {
  if (bound_.stage != &game_->stage() || bound_.rebinding != rebinding_) {
    bound_ = {&game_->stage(), rebinding_, rebinding_.applied_to(game_->stage().controls)};
  }
  return bound_.bindings;
}

bool Play::rewinding() const {
  return (input_.holds(Key::r) && !bindings().uses(Key::r)) || (pacer_.tempo() < 0 && !paused_);
}

void Play::show(const std::string& success, const Result<>& outcome) {
  if (!outcome) notify("{}", outcome.error().text());
  // A window has room for the first sentence only.
  const std::string cause = outcome ? "" : outcome.error().message;
  notice_ = outcome ? success : fmt::format("Failed: {:.70}", cause.substr(0, cause.find(". ")));
  notice_left_ = outcome ? 2 : 6;
}

void Play::scale_tempo(float factor) {
  const float now = std::abs(pacer_.tempo());
  const float scaled = std::clamp(now * factor, std::min(now, 0.125F), std::max(now, 64.0F));
  pacer_.set_tempo(std::copysign(scaled, pacer_.tempo()));
}

bool Play::control(Key key) {
  const bool shift = input_.devices().shift();
  if (shift && key == Key::p) paused_ = !paused_;
  if (shift && key == Key::escape) quit();
  if (shift && (key == Key::p || key == Key::escape)) return true;
  if (bindings().uses(key)) return false;
  switch (key) {
    case Key::r: input_.hold({key, Stroke::press, full_amount}); break;
    case Key::left_bracket: scale_tempo(0.5F); break;
    case Key::right_bracket: scale_tempo(2); break;
    case Key::f4:
      if (history_.is_replaying()) show("The keys have taken over");
      history_.take_over();
      break;
    case Key::f5: show("Saved", save(quick_slot)); break;
    case Key::f6: pacer_.set_tempo(-pacer_.tempo()); break;
    case Key::f7:
      pacing_ = pacing_ == Pacing::on_input ? Pacing::real_time : Pacing::on_input;
      show(pacing_ == Pacing::on_input ? "Time waits for input" : "Time runs");
      break;
    case Key::f8: {
      const Result<> returned = return_to_abandoned();
      show(fmt::format("Branch {} of {}", timeline().branch() + 1, timeline().branches().size()),
           returned);
      break;
    }
    case Key::f9: show("Loaded", load(quick_slot)); break;
    default: return false;
  }
  return true;
}

void Play::seat_players(const DeviceEvent& event) {
  const auto* moved = std::get_if<PointerMoved>(&event);
  Devices& devices = input_.devices();
  const std::size_t feed =
      presenter_.composition().under(moved != nullptr ? moved->where : devices.pointer()).feed;
  if (feed < view().feeds.size()) {
    devices.give_mouse_to(Players::of(game_->world()).at_mouse(view().feeds[feed]));
  }
  devices.give_pads_to(pad_players(game_->stage(), view()));
}

void Play::log(const DeviceEvent& event, const Gesture& gesture, std::optional<int> player) {
  const bool down = gesture.stroke == Stroke::press;
  const bool changed = down || gesture.stroke == Stroke::release;
  const Control control = gesture.control.value_or(Wheel::up);
  if (const Key* key = std::get_if<Key>(&control); key != nullptr && changed) {
    device_log_.add(KeyEvent{*key, down, player.value_or(0)});
  }
  const auto* button = std::get_if<PointerButton>(&control);
  if (button != nullptr ? !changed : !std::holds_alternative<PointerMoved>(event)) return;
  if (!player && gesture.stroke != Stroke::release) return;
  const Vec2 place = presenter_.composition().to_world(input_.devices().pointer());
  device_log_.add(PointerEvent{game_->world().resource<Space>()->wrapped(place),
                               button != nullptr ? *button : PointerButton::none,
                               gesture.stroke != Stroke::release, player.value_or(0)});
}

void Play::take(const DeviceEvent& event) {
  seat_players(event);
  const Gesture gesture = input_.note(event);
  const std::optional<int> player = input_.devices().player_of(event, bindings());
  // Before the scenes, which end a drag and with it the choice of its feed.
  if (gesture.stroke == Stroke::release) log(event, gesture, player);
  if (std::holds_alternative<FocusLost>(event)) device_log_.release_all();
  if (std::holds_alternative<WindowClosed>(event)) quit();

  Composition& scenes = presenter_.composition();
  const bool taken = scenes.take(event, player);
  for (const EncodedCommand& given : scenes.take_given()) give(given);
  if (taken || gesture.stroke == Stroke::release) return;
  const auto* moved = std::get_if<ControlMoved>(&event);
  const Key* key = moved != nullptr ? std::get_if<Key>(&moved->control) : nullptr;
  if (key != nullptr && gesture.amount > 0 && !moved->repeat && control(*key)) return;
  input_.hold(gesture);
  log(event, gesture, player);
  for (const EncodedCommand& bound : input_.commands_for(gesture, bindings())) give(bound);
}

void Play::give(const EncodedCommand& command) {
  Composition& scenes = presenter_.composition();
  const Pointing pointing = Pointing::of(command.player, view(), game_->world(),
                                         scenes.to_world(input_.devices().pointer()));
  for (EncodedCommand& filled : filled_in(command, pointing)) {
    if (!filled.local()) {
      input_.give(std::move(filled));
    } else if (const Result<> obeyed = scenes.obey(filled); !obeyed) {
      show("", obeyed);
    }
  }
  for (const EncodedCommand& given : scenes.take_given()) give(given);
  if (scenes.modal() != nullptr) {
    input_.let_go();
    device_log_.release_all();
  }
}

void Play::point(Vec2 where, PointerButton button, bool down) {
  if (button == PointerButton::none || where != input_.devices().pointer()) {
    take(PointerMoved{where});
  }
  if (button != PointerButton::none) take(ControlMoved{button, down ? 1.0F : 0.0F});
}

void Play::discard_presses() {
  input_.discard_presses();
  input_.discard_commands();
  device_log_.discard_presses();
}

Result<> Play::step() {
  ORRERY_TRY(prepare());  // for the handlers of its cues
  const Tick tick = game_->tick();
  input_.devices().give_pads_to(pad_players(game_->stage(), view()));
  Input input = input_.take(bindings());
  const std::vector<EncodedCommand> events = device_log_.commands_for(*game_);
  device_log_.clear();
  if (history_.is_replaying()) return history_.advance({});

  ORRERY_TRY(script_.check_commands(
      tick, tick, [&](const EncodedCommand& encoded) { return game_->check(encoded); }));
  const Input& scripted = script_.at(tick);
  input.held.insert(input.held.end(), scripted.held.begin(), scripted.held.end());
  for (const auto* commands : {&events, &scripted.commands}) {
    input.commands.insert(input.commands.end(), commands->begin(), commands->end());
  }
  return history_.advance(input);
}

Result<> Play::seek(Tick tick) {
  if (tick > timeline().first() && tick <= timeline().last()) ORRERY_TRY(history_.seek(tick - 1));
  const Snapshot before = game_->world().snapshot();
  ORRERY_TRY(history_.seek(tick));
  previous_.restore(tick == timeline().first() ? game_->world().snapshot() : before);
  return {};
}

void Play::show_present_tick() {
  previous_.restore(game_->world().snapshot());
  discard_presses();
}

Result<> Play::save(std::string_view slot) {
  ORRERY_TRY(slots_);
  return slots_->save(*game_, slot, &view());
}

Result<> Play::load(std::string_view slot) {
  ORRERY_TRY(slots_);
  ORRERY_TRY_ASSIGN(const std::filesystem::path path, slots_->path_of(slot));
  if (std::error_code problem; !std::filesystem::exists(path, problem) && !problem) {
    return Error{ErrorCode::not_found, "nothing has been saved yet.", {path.string()}};
  }
  const View before = view();
  const Result<Loaded> loaded = history_.load(path, [&] { return prepare(); });
  ORRERY_TRY(prepare());
  if (!loaded) {
    view() = before;
    return loaded.error();
  }
  for (const std::string& note : loaded->notes) notify("{}: {}", path.string(), note);
  show_present_tick();
  if (loaded->view) view() = *loaded->view;
  return {};
}

Result<> Play::return_to_abandoned() {
  const std::size_t count = timeline().branches().size();
  const bool at_end = game_->tick() == timeline().last();
  if (at_end && count == 1)
    return Error{ErrorCode::not_found, "no play has been abandoned by a rewind."};
  ORRERY_TRY(history_.return_to((timeline().branch() + count - (at_end ? 1 : 0)) % count));
  show_present_tick();
  paused_ = true;
  return {};
}

bool Play::is_input_waiting() const {
  if (history_.is_replaying()) return input_.is_in_use();
  return input_.has_input(bindings()) || device_log_.has_presses_for(*game_) ||
         game_->tick() < script_.end();
}

Result<> Play::pass(std::chrono::nanoseconds elapsed) {
  const float seconds = std::chrono::duration<float>(elapsed).count();
  since_painting_ += seconds;
  if (notice_left_ -= seconds; notice_left_ <= 0) notice_.clear();
  // A press made while time is not going forwards would otherwise act much later.
  if (rewinding() || paused_) discard_presses();
  if (rewinding()) {
    const Tick due = -pacer_.advance(pacer_.tempo() < 0 ? elapsed : -elapsed);
    const Tick back = std::min(due, game_->tick() - timeline().first());
    return back > 0 ? seek(game_->tick() - back) : Result<>();
  }
  if (paused_) return {};
  // Input that ends a wait is taken at once.
  if (waiting_) pacer_.restart();
  for (int steps = waiting_ ? 1 : pacer_.advance(elapsed); steps > 0 && !finished(); --steps) {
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
      notice_.empty() && history_.is_replaying() ? std::string_view("Replay") : notice_;
  const Playback pace{std::exchange(since_painting_, 0), pacer_.tempo(), paused_, rewinding(),
                      notice};
  const bool on_tick = paused_ && !rewinding();
  if (on_tick) pacer_.settle();
  return presenter_.paint(*game_, previous_, on_tick ? 1 : pacer_.fraction(), size, pace);
}

}  // namespace orrery
