#include <algorithm>

#include <orrery/app/detail/screens/screens.hpp>
#include <orrery/core/log.hpp>
#include <orrery/game/play_commands.hpp>
#include <orrery/rules/commands.hpp>
#include <orrery/ui/ui.hpp>

namespace orrery {
namespace {

ui::Element labelled(const std::string& label, const ui::Element& control) {
  return ui::row({ui::text(label).padding({12, 0}).grow(), control.width(280)});
}

ui::Element setting_row(const SwitchSetting& entry, const Preferences& preferences) {
  return ui::toggle(entry.name, preferences.value_of(entry),
                    [name = entry.name](bool on) { return command(SetSwitch{name, on}); });
}

ui::Element setting_row(const SliderSetting& entry, const Preferences& preferences) {
  const float value = preferences.value_of(entry);
  const std::string figure =
      entry.percent ? fmt::format("{:.0f}%", value * 100) : fmt::format("{:.4g}", value);
  const auto change = [name = entry.name](float level) { return command(SetSlider{name, level}); };
  return labelled(entry.name,
                  ui::row({ui::text(figure).tone(ui::Tone::quiet).align(ui::Align::end).width(56),
                           ui::slider(value, {entry.least, entry.most, entry.step}, change)
                               .grow()
                               .key(entry.name + " slider")})
                      .gap(4));
}

ui::Element setting_row(const ChoiceSetting& entry, const Preferences& preferences) {
  std::vector<std::string> labels;
  labels.reserve(entry.options.size());
  for (const auto& [value, label] : entry.options) labels.push_back(label.empty() ? value : label);
  const auto chosen =
      std::ranges::find(entry.options, preferences.value_of(entry), &ChoiceSetting::Option::value);
  return labelled(entry.name,
                  ui::choice(labels, static_cast<std::size_t>(chosen - entry.options.begin()),
                             [entry](std::size_t index) {
                               return command(SetChoice{entry.name, entry.options[index].value});
                             })
                      .key(entry.name + " choice"));
}

ui::Element settings_window(const Painting& painting) {
  const auto& preferences = painting.shared<Preferences>();
  std::vector<std::pair<std::string, ui::Elements>> groups;
  for (const Preferences::Entry& any : preferences.entries()) {
    std::visit(
        [&](const auto& entry) {
          auto group = std::ranges::find(groups, entry.group, [](auto& one) { return one.first; });
          if (group == groups.end()) {
            const ui::Element title =
                ui::text(entry.group).bold().tone(ui::Tone::accent).text_size(15).padding({12, 4});
            group = groups.insert(group, {entry.group, {title}});
          }
          group->second.push_back(setting_row(entry, preferences));
        },
        any);
  }
  ui::Elements sections;
  for (auto& [name, rows] : groups) sections.push_back(ui::column(std::move(rows)).gap(4));
  const EncodedCommand close = command(HideScene{"settings"});
  return ui::veil(
      ui::window("Settings",
                 {ui::list(sections), ui::rule(),
                  ui::row({ui::button("Controls", command(ShowScene{"controls"})), ui::space(),
                           ui::button("Done", close).tone(ui::Tone::accent).width(130)})},
                 close)
          .width(600));
}

void change_setting(const Situation& now, const std::string& name,
                    const std::variant<bool, float, std::string>& value) {
  const Result<> changed = now.shared<Preferences>().change(name, value);
  if (!changed) notify_once("{}", changed.error().text());
}

}  // namespace

void add_settings_screen(Scenes& scenes) {
  scenes.add({.name = "settings", .shown = false, .focus = Focus::modal, .pauses = true},
             ui::screen(settings_window));
  scenes.on_command<SetSwitch>(
      [](const SetSwitch& set, Situation& now) { change_setting(now, set.setting, set.on); });
  scenes.on_command<SetSlider>(
      [](const SetSlider& set, Situation& now) { change_setting(now, set.setting, set.value); });
  scenes.on_command<SetChoice>(
      [](const SetChoice& set, Situation& now) { change_setting(now, set.setting, set.value); });
}

}  // namespace orrery
