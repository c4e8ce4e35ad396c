#include <orrery/ui/help.hpp>

#include <orrery/game/control_hints.hpp>
#include <orrery/game/play_commands.hpp>
#include <orrery/rules/commands.hpp>
#include <orrery/ui/ui.hpp>

namespace orrery::ui {

std::function<void(Scenes&)> help_bar(Help help) {
  const auto describe = [kept = std::move(help)](const Painting& painting) {
    const auto& keys = painting.shared<ControlHints>();
    std::vector<Element> hints;
    hints.reserve(kept.hints.size() + keys.own + 1);
    for (const auto& [key, words] : kept.hints) hints.push_back(hint(key, words));
    for (const Binding& binding : std::span(keys.bindings.all).first(keys.own)) {
      if (binding.label.empty()) continue;
      hints.push_back(hint(binding.action.empty()
                               ? keys.of(binding.command)
                               : keys.of(binding.action, std::max(binding.player, 0)),
                           binding.label));
    }
    hints.push_back(hint(keys.of(command(Rewind{})), "rewind"));
    const Element status = kept.status ? text(kept.status(painting)) : Element{};
    return panel(
               {row({text(kept.title).bold().text_size(18), space(), status}), row(hints).gap(16)})
        .text_size(14)
        .gap(4)
        .padding({14, 8})
        .at(pivots::bottom, {0, -6});
  };
  return [describe](Scenes& scenes) { scenes.add({"help"}, screen(describe)); };
}

}  // namespace orrery::ui
