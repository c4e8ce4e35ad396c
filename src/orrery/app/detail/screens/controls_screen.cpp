#include <algorithm>
#include <cmath>

#include <orrery/app/detail/screens/screens.hpp>
#include <orrery/app/detail/standard_controls.hpp>
#include <orrery/game/control_hints.hpp>
#include <orrery/game/play_commands.hpp>
#include <orrery/game/players.hpp>
#include <orrery/rules/commands.hpp>
#include <orrery/text/strings.hpp>
#include <orrery/ui/ui.hpp>

namespace orrery {
namespace detail {

/// The next control that is pressed takes that place of the row.
struct AwaitControl {
  static constexpr bool local = true;
  ControlRowKey row;
  std::uint32_t index = 0;
};

struct ResetControls {
  static constexpr bool local = true;
  std::optional<ControlRowKey> row;  ///< empty for all
};

}  // namespace detail

namespace {

class ControlsScreen final : public Screen {
 public:
  ControlsScreen(Bindings defaults, Rebinding& rebinding)
      : defaults_(std::move(defaults)),
        rebinding_(&rebinding),
        tree_(ui::screen([this](const Painting& painting) { return describe(painting); })) {}

  void await(const detail::AwaitControl& place) {
    awaited_ = place;
    waited_ = 0;
    losers_.clear();
  }
  void reset(const std::optional<ControlRowKey>& row) {
    if (!row) rebinding_->reset();
    losers_ = row ? rebinding_->reset(defaults_, *row) : std::vector<ControlRow>();
  }

  void paint(Painting& painting) override {
    // A gamepad has no key to spare for giving up.
    if (waited_ += painting.pace.elapsed; waited_ > patience) awaited_.reset();
    tree_->paint(painting);
  }
  bool take(Interaction& now) override {
    if (!awaited_ || now.covered || now.as<FocusLost>() != nullptr) return tree_->take(now);
    if (now.stroke != Stroke::press) return true;
    if (now.is(PointerButton::left)) {
      // A click anywhere else is meant for the screen.
      const Rect place = tree_->locate(waiting_label).value_or(Rect());
      if (!place.grown({4, place.size().y / 2}).contains(now.pointer)) {
        awaited_.reset();
        return tree_->take(now);
      }
      if (waited_ < double_click) return true;
    }
    const bool is_shift = now.is(Key::left_shift) || now.is(Key::right_shift);
    if (is_shift && awaited_->row.shift) return true;
    const auto [row, index] = *std::exchange(awaited_, {});
    if (now.is(Key::del)) {
      rebinding_->clear(defaults_, row, index);
    } else if (!now.is(Key::escape) && !(now.is(Pad::east) && is_no_pads(row, index))) {
      losers_ = rebinding_->replace(defaults_, row, index, now.as<ControlMoved>()->control);
    }
    return true;
  }
  void close(Situation& now) override {
    awaited_.reset();
    losers_.clear();
    tree_->close(now);
  }
  void give_keys(bool has_them) override { tree_->give_keys(has_them); }
  [[nodiscard]] std::optional<Rect> locate(std::string_view label) const override {
    return tree_->locate(label);
  }

 private:
  static constexpr float patience = 8;  ///< seconds
  static constexpr float double_click = 0.5F;
  static constexpr const char* waiting_label = "…";

  /// Whether the place holds a key or a control of the mouse.
  [[nodiscard]] bool is_no_pads(const ControlRowKey& key, std::size_t index) const {
    return std::ranges::any_of(rebinding_->rows(defaults_), [&](const ControlRow& row) {
      return row.key == key && index < row.controls.size() &&
             !std::holds_alternative<Pad>(row.controls[index]);
    });
  }

  static std::string section_of(const ControlRow& row, const Painting& painting, bool several) {
    if (is_standard({row.key.command, row.key.fields})) return "Play";
    if (!several || row.key.player < 0) return "Game";
    const Players& players = Players::of(painting.current);
    if (players.has(row.key.player)) {
      const std::string& name = players.all[static_cast<std::size_t>(row.key.player)].name;
      if (!name.empty()) return name;
    }
    return painting.shared<Strings>()("Player {number}", {{"number", row.key.player + 1}});
  }

  [[nodiscard]] ui::Element slot(const ControlRow& row, std::size_t index,
                                 const ControlHints& hints) const {
    if (index > row.controls.size()) return ui::space();
    const detail::AwaitControl place{row.key, static_cast<std::uint32_t>(index)};
    const bool awaited = awaited_ && awaited_->row == row.key && awaited_->index == index;
    const bool empty = index == row.controls.size();
    std::string label = awaited ? waiting_label : "+";
    if (!empty && !awaited) {
      const Control control = row.controls[index];
      label = (row.key.shift && !std::holds_alternative<Pad>(control) ? "Shift+" : "") +
              hints.label(control);
    }
    return ui::button(label, command(place))
        .tone(awaited ? ui::Tone::accent
              : empty ? ui::Tone::quiet
                      : ui::Tone::normal)
        .text_size(15)
        .padding({4, 7})
        .grow();
  }

  [[nodiscard]] ui::Element advice(const Strings& strings) const {
    if (awaited_) {
      return ui::text(strings("Press a key or a button within {seconds} s. Delete clears, and "
                              "Escape goes back.",
                              {{"seconds", static_cast<int>(std::ceil(patience - waited_))}}))
          .tone(ui::Tone::accent);
    }
    if (losers_.empty()) return ui::text("Choose a control to change it.").tone(ui::Tone::quiet);
    return ui::text(strings("That control was taken from “{name}”.",
                            {{"name", strings(losers_.front().label)}}))
        .tone(ui::Tone::danger);
  }

  [[nodiscard]] ui::Element describe(const Painting& painting) const {
    const std::vector<ControlRow> rows = rebinding_->rows(defaults_);
    const bool several =
        std::ranges::any_of(rows, [](const ControlRow& row) { return row.key.player > 0; });
    std::size_t columns = 3;
    for (const ControlRow& row : rows) columns = std::max(columns, row.controls.size() + 1);

    std::vector<std::pair<std::string, ui::Elements>> sections;
    for (const ControlRow& row : rows) {
      const std::string name = section_of(row, painting, several);
      auto section = std::ranges::find(sections, name, [](auto& one) { return one.first; });
      if (section == sections.end()) {
        const ui::Element title =
            ui::text(name).bold().tone(ui::Tone::accent).text_size(15).padding({0, 4});
        section = sections.insert(section, {name, {title}});
      }
      ui::Elements cells{ui::text(row.label).grow(1.9F).tone(
          row.controls.empty() ? ui::Tone::danger : ui::Tone::normal)};
      for (std::size_t index = 0; index < columns; ++index) {
        cells.push_back(slot(row, index, painting.shared<ControlHints>()));
      }
      const ui::Element undo = ui::button("Reset", command(detail::ResetControls{row.key}))
                                   .tone(ui::Tone::quiet)
                                   .text_size(15)
                                   .padding({4, 7});
      cells.push_back(ui::stack({row.changed ? undo : ui::Element()}).width(64));
      section->second.push_back(ui::row(cells).gap(6));
    }
    ui::Elements listed;
    for (auto& [name, lines] : sections) listed.push_back(ui::column(std::move(lines)).gap(6));

    const EncodedCommand hide = command(HideScene{"controls"});
    const ui::Element footer =
        ui::row({advice(painting.shared<Strings>()).text_size(15).grow(),
                 ui::button("Reset all", command(detail::ResetControls{}))
                     .enabled(!rebinding_->changes.empty()),
                 ui::button("Done", hide).tone(ui::Tone::accent).width(130)});
    return ui::veil(ui::window("Controls", {ui::list(listed), ui::rule(), footer}, hide)
                        .width(greater(760, 370 + 128 * static_cast<float>(columns))));
  }

  Bindings defaults_;
  Rebinding* rebinding_;
  std::shared_ptr<Screen> tree_;
  std::optional<detail::AwaitControl> awaited_;
  float waited_ = 0;
  std::vector<ControlRow> losers_;
};

}  // namespace

void add_controls_screen(Scenes& scenes, Bindings defaults, Rebinding& rebinding) {
  const auto screen = std::make_shared<ControlsScreen>(std::move(defaults), rebinding);
  scenes.add({.name = "controls", .shown = false, .focus = Focus::modal, .pauses = true}, screen);
  scenes.on_command<detail::AwaitControl>(
      [screen](const detail::AwaitControl& place, Situation&) { screen->await(place); });
  scenes.on_command<detail::ResetControls>(
      [screen](const detail::ResetControls& asked, Situation&) { screen->reset(asked.row); });
}

}  // namespace orrery
