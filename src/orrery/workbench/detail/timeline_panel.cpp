#include <algorithm>
#include <cmath>

#include <orrery/workbench/detail/panels.hpp>

namespace orrery::workbench {
namespace {

std::string clock_text(double seconds) {
  const auto minutes = static_cast<long long>(seconds / 60);
  return fmt::format("{}:{:05.2f}", minutes, seconds - 60 * static_cast<double>(minutes));
}

void show_branches(Desk& desk) {
  const Timeline& timeline = desk.play->timeline();
  const std::vector<TimelineBranch> branches = timeline.branches();
  ImGui::SetNextItemWidth(9 * ImGui::GetFontSize());
  const bool open = ImGui::BeginCombo(
      "##branches", fmt::format("Branch {} of {}", timeline.branch() + 1, branches.size()).c_str());
  if (!open) return desk.gui->note_item("Branches");
  for (std::size_t i = 0; i < branches.size(); ++i) {
    const std::string text =
        fmt::format("{}: ticks {} to {}", i + 1, std::max(branches[i].fork, timeline.first()),
                    branches[i].last);
    if (ImGui::Selectable(text.c_str(), i == timeline.branch()))
      desk.deed = [&desk, i] { desk.report(desk.play->return_to(i)); };
    desk.gui->note_item(fmt::format("Branch {}", i + 1));
  }
  ImGui::EndCombo();
}

}  // namespace

void TimelinePanel::show_buttons(Desk& desk) {
  Play& play = *desk.play;
  Gui& gui = *desk.gui;
  const Tick now = desk.game().tick();
  const auto seek_button = [&](const char* text, const char* hint, Tick target) {
    if (gui.button(text, hint)) desk.deed = [&desk, target] { desk.scrub_to(target); };
    ImGui::SameLine();
  };
  ImGui::PushButtonRepeat(true);
  seek_button("|<", "To the first tick", 0);
  seek_button("<", "A tick back (comma)", std::max<Tick>(now, 1) - 1);
  if (gui.button(">", "A tick on (full stop)")) desk.deed = [&desk] { desk.step_forward(); };
  ImGui::SameLine();
  seek_button(">|", "To the last tick", play.timeline().last());
  ImGui::PopButtonRepeat();

  const bool in_the_past = now < play.timeline().last();
  const float right = ImGui::GetCursorPosX() + 7.5F * ImGui::GetFontSize();
  if (!play.is_paused()) {
    if (gui.button("Pause")) play.pause(true);
  } else {
    if (in_the_past && gui.button("Redo", "Play the recorded input again")) {
      play.redo();
    }
    if (in_the_past) ImGui::SameLine();
    if (gui.button(in_the_past ? "Branch" : "Play", "Play on from here with the keys")) {
      play.history().take_over();
      play.pause(false);
    }
  }
  ImGui::SameLine(right);
}

void TimelinePanel::show_shuttle(Desk& desk) {
  Play& play = *desk.play;
  const auto speed = [&] { return 8 * shuttle_ * magnitude(shuttle_); };
  ImGui::SetNextItemWidth(10 * ImGui::GetFontSize());
  ImGui::SliderFloat("##shuttle", &shuttle_, -1, 1,
                     shuttle_ == 0 ? "" : fmt::format("{:.2f}×", speed()).c_str(),
                     ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
  desk.gui->note_item("Shuttle");
  tip("Shuttle: hold it to either side");
  if (ImGui::IsItemActive()) {
    const bool moves = magnitude(speed()) > 0.01F;
    play.redo();
    if (moves) play.set_tempo(speed());
    play.pause(!moves || (speed() > 0 && !play.history().is_replaying()));
  } else if (ImGui::IsItemDeactivated()) {
    shuttle_ = 0;
    play.set_tempo(1);
    play.pause(true);
  }
}

void TimelinePanel::show_track(Desk& desk) {
  const Timeline& timeline = desk.play->timeline();
  const float em = ImGui::GetFontSize();
  ImGui::InvisibleButton("track", {greater(ImGui::GetContentRegionAvail().x, 1), 2.2F * em});
  desk.gui->note_item("Track");
  const Rect area{from_gui(ImGui::GetItemRectMin()), from_gui(ImGui::GetItemRectMax())};
  const auto second = static_cast<double>(desk.ticks_in(1));
  const auto first = static_cast<double>(timeline.first());
  const auto now = static_cast<double>(timeline.tick());
  const double whole = std::max(static_cast<double>(timeline.last()) - first, 10 * second);
  if (ImGui::IsItemHovered())
    zoom_ = clamp(zoom_ * pow(1.25F, ImGui::GetIO().MouseWheel), 1, static_cast<float>(whole / 10));
  if (!ImGui::IsItemActive()) {
    const double span = whole / zoom_;
    const double start =
        now >= shown_.first && now <= shown_.first + span ? shown_.first : now - span / 2;
    shown_.first = std::clamp(start, first, first + whole - span);
    shown_.second = shown_.first + span;
  }
  const auto [from, to] = shown_;
  const auto x_of = [&, start = from, end = to](double tick) {
    return area.min.x +
           static_cast<float>(std::clamp((tick - start) / (end - start), 0.0, 1.0)) * area.size().x;
  };
  if (ImGui::IsItemActive()) {
    const double share = clamp((ImGui::GetIO().MousePos.x - area.min.x) / area.size().x, 0, 1);
    desk.deed = [&desk, target = static_cast<Tick>(std::llround(from + share * (to - from)))] {
      desk.scrub_to(target);
    };
  }

  ImDrawList& ink = *ImGui::GetWindowDrawList();
  const auto band = [&](float left, float right, float top, float bottom, Color color) {
    ink.AddRectFilled({left, mix(area.min.y, area.max.y, top)},
                      {right, mix(area.min.y, area.max.y, bottom)}, for_gui(color));
  };
  const auto mark = [&](Tick tick, float width, float top, Color color) {
    const auto at = static_cast<double>(tick);
    if (at >= shown_.first && at <= shown_.second)
      band(x_of(at) - width / 2, x_of(at) + width / 2, top, 1, color);
  };
  band(area.min.x, area.max.x, 0, 1, hues::well);
  band(area.min.x, x_of(static_cast<double>(timeline.last())), 0, 1, rgb(0x273244));
  band(area.min.x, x_of(now), 0, 1, rgb(0x2b4a6b));
  double step = second;
  while (step / (to - from) * area.size().x < 5 * em) step *= 2;
  for (auto count = static_cast<Tick>(std::ceil(from / step));
       static_cast<double>(count) * step <= to; ++count) {
    const double tick = static_cast<double>(count) * step;
    band(x_of(tick), x_of(tick) + 1, 0, 0.4F, hues::dim);
    ink.AddText({x_of(tick) + 4, area.min.y}, for_gui(hues::dim),
                fmt::format("{:.0f} s", tick / second).c_str());
  }
  float last_x = 0;
  for (const InputChange& change : timeline.log().changes()) {
    const float x = x_of(static_cast<double>(change.tick));
    const bool commands = !change.input.commands.empty();
    if (x - last_x < 2) continue;
    mark(change.tick, 1, commands ? 0.55F : 0.75F, commands ? hues::warm : hues::accent);
    last_x = x;
  }
  if (timeline.branch() != 0)
    mark(timeline.branches()[timeline.branch()].fork, 2, 0.2F, hues::warm);
  for (const Tick tick : desk.reloading != nullptr ? desk.reloading->ticks : std::vector<Tick>())
    mark(tick, 2, 0.2F, hues::good);
  mark(timeline.tick(), 3, 0, colors::white);
}

void TimelinePanel::show(Desk& desk) {
  show_buttons(desk);
  show_shuttle(desk);
  ImGui::SameLine();
  show_branches(desk);
  ImGui::SameLine();
  const Time time = *desk.world().resource<Time>();
  label(fmt::format("{}   tick {} of {}", clock_text(time.seconds()), time.tick,
                    desk.play->timeline().last()));
  show_track(desk);
  label(desk.status.empty() ? "Drag to scrub, and turn the wheel to zoom. Right-click a field to "
                              "plot it or to ask what changed it."
                            : desk.status,
        desk.status.empty() ? hues::dim : desk.status_color);
}

}  // namespace orrery::workbench
