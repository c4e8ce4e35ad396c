// What play adds to every stage's scenes: the commands that control it, and its own screens.
#include <algorithm>
#include <cmath>

#include <orrery/app/detail/standard_controls.hpp>
#include <orrery/app/play.hpp>
#include <orrery/game/play_commands.hpp>
#include <orrery/game/saved_games.hpp>
#include <orrery/ui/desk.hpp>

namespace orrery {
namespace {

constexpr const char* full_screen_setting = "Full screen";

/// A stage with no actions is a menu, where a player expects the whole game's controls.
Bindings listed_controls(const RunningGame& game) {
  Bindings listed = with_standard_controls(game.stage().controls);
  if (!listed.actions().empty()) return listed;
  auto next = static_cast<std::ptrdiff_t>(game.stage().controls.all.size());
  for (const Stage& stage : game.game().stages) {
    // Of an action that several stages have, the first one's controls stand for all.
    const std::vector<ControlRow> known = Rebinding().rows(listed);
    for (const Binding& binding : stage.controls.all) {
      const bool is_new =
          std::ranges::count(known, ControlRowKey::of(binding), &ControlRow::key) == 0;
      if (is_new || is_standard(binding.command))
        listed.all.insert(listed.all.begin() + next++, binding);
    }
  }
  return listed;
}

}  // namespace

void Play::add_time_commands(Scenes& scenes) {
  scenes.on_command<Pause>(
      [this](const Pause& asked, Situation&) { paused_ = asked.paused.value_or(!paused_); });
  if (online_) {
    const auto refuse = [this](const auto&, Situation&) { show("", check_offline()); };
    scenes.on_command<ScaleTempo>(refuse);
    scenes.on_command<ReverseTime>(refuse);
    scenes.on_command<Rewind>(refuse);
    scenes.on_command<TogglePacing>(refuse);
    scenes.on_command<TakeOver>(refuse);
    scenes.on_command<ReturnToBranch>(refuse);
    scenes.each_frame([this](Painting& painting) { online_->report(painting); });
    return;
  }
  scenes.on_command<ScaleTempo>([this](const ScaleTempo& asked, Situation&) {
    const float now = std::abs(pacer_.tempo());
    const float scaled =
        clamp(greater(0, now * asked.factor), lesser(now, 0.125F), greater(now, 64));
    pacer_.set_tempo(std::copysign(scaled, pacer_.tempo()));
  });
  scenes.on_command<ReverseTime>(
      [this](const ReverseTime&, Situation&) { pacer_.set_tempo(-pacer_.tempo()); });
  scenes.on_command<Rewind>([](const Rewind&, Situation&) {});  // `pass` asks whether it is held
  scenes.on_command<TogglePacing>([this](const TogglePacing&, Situation&) {
    pacing_ = pacing_ == Pacing::on_input ? Pacing::real_time : Pacing::on_input;
    show(pacing_ == Pacing::on_input ? "Time waits for input" : "Time runs");
  });
  scenes.on_command<TakeOver>([this](const TakeOver&, Situation&) {
    if (history_.is_replaying()) show("The keys have taken over");
    history_.take_over();
  });
  scenes.on_command<ReturnToBranch>([this](const ReturnToBranch&, Situation&) {
    const Result<> returned = return_to_abandoned();
    show(fmt::format("Branch {} of {}", timeline().branch() + 1, timeline().branches().size()),
         returned);
  });
}

void Play::add_standard_scenes(Scenes& scenes) {
  add_time_commands(scenes);
  scenes.on_command<Quit>([this](const Quit&, Situation&) { quit(); });
  scenes.on_command<SaveGame>([this](const SaveGame& asked, Situation&) {
    if (!unattended_) show("Saved", save(asked.slot));
  });
  scenes.on_command<ContinueGame>([this](const ContinueGame& asked, Situation&) {
    if (unattended_) return;
    list_saves();
    const std::vector<SavedGames::Save>& saves = shared<SavedGames>().all;
    const std::string newest = saves.empty() ? SaveGame().slot : saves.front().slot;
    show("Loaded", load(asked.slot.empty() ? newest : asked.slot));
  });

  scenes.setting(SwitchSetting{.name = full_screen_setting, .group = "Display"},
                 [this](bool on) { full_screen_ = on; });
  scenes.on_command<FullScreen>([this](const FullScreen& asked, Situation&) {
    set_full_screen(asked.on.value_or(!full_screen_));
  });
  scenes.setting(
      ChoiceSetting{.name = "Interface size",
                    .options = {{"75", "75%"}, {"100", "100%"}, {"125", "125%"}, {"150", "150%"}},
                    .initial = "100",
                    .group = "Display"},
      [this](const std::string& percent) {
        shared<ui::Desk>().size = static_cast<float>(std::stoi(percent)) / 100;
      });

  add_settings_screen(scenes);
  add_controls_screen(scenes, listed_controls(*game_), rebinding_);
  add_telemetry_screen(scenes);
}

void Play::set_full_screen(bool on) {
  if (on != full_screen_) show("", shared<Preferences>().change(full_screen_setting, on));
}

void Play::list_saves() {
  std::vector<SavedGames::Save>& saves = shared<SavedGames>().all;
  saves.clear();
  if (!slots_) return;
  for (const SaveSlot& slot : slots_->list()) {
    if (!slot.info || slot.info->tick_rate == 0) continue;
    const Time time{slot.info->tick, slot.info->tick_rate};
    saves.push_back({slot.name, slot.info->stage, time.seconds(), slot.info->written});
  }
}

void Play::store_changed_settings() {
  const SettingValues& values = shared<Preferences>().values();
  if (!stored_ || (values == stored_->values && rebinding_ == stored_->controls)) return;
  stored_ = UserSettings{.values = values, .controls = rebinding_};
  if (const Result<> written = store_settings(*slots_, *stored_); !written) show("", written);
}

}  // namespace orrery
