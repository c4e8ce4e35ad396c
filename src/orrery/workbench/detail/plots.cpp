#include <algorithm>
#include <cmath>

#include <orrery/workbench/detail/panels.hpp>

namespace orrery::workbench {
namespace {

constexpr float seconds_before = 8;
constexpr float seconds_after = 2;
constexpr std::array plot_hues{hues::accent, hues::warm, hues::good};

void draw_curves(Desk& desk, const Plot& plot, const Rect& area, int curves, double first,
                 double span) {
  float least = std::numeric_limits<float>::infinity();
  float most = -least;
  const auto each_number = [&](int curve, const auto& visit) {
    for (const auto& [tick, sample] : plot.series.samples()) {
      visit(tick, sample && std::isfinite((*sample)[curve]) ? std::optional((*sample)[curve])
                                                            : std::nullopt);
    }
  };
  for (int curve = 0; curve < curves; ++curve) {
    each_number(curve, [&](Tick, std::optional<float> number) {
      least = lesser(least, number.value_or(least));
      most = greater(most, number.value_or(most));
    });
  }
  if (least > most) return;
  for (int curve = 0; curve < curves; ++curve) {
    std::vector<Vec2> points;
    each_number(curve, [&](Tick tick, std::optional<float> number) {
      if (!number) return desk.gui->stroke(std::exchange(points, {}), plot_hues[curve]);
      const float height = most > least ? (*number - least) / (most - least) : 0.5F;
      points.push_back({mix(area.min.x, area.max.x,
                            static_cast<float>((static_cast<double>(tick) - first) / span)),
                        mix(area.max.y - 3, area.min.y + 3, height)});
    });
    desk.gui->stroke(std::move(points), plot_hues[curve]);
  }
  ImDrawList& ink = *ImGui::GetWindowDrawList();
  ink.AddText(for_gui(area.min + Vec2{3, 0}), for_gui(hues::dim),
              fmt::format("{:.4g}", most).c_str());
  ink.AddText({area.min.x + 3, area.max.y - ImGui::GetFontSize()}, for_gui(hues::dim),
              fmt::format("{:.4g}", least).c_str());
}

/// False if it is closed.
bool show_plot(Desk& desk, Plot& plot) {
  const Timeline& timeline = desk.play->timeline();
  const Tick now = timeline.tick();
  const Tick before = desk.ticks_in(seconds_before);
  const Tick after = desk.ticks_in(seconds_after);
  int curves = 1;
  plot.series.fill(*desk.play, *desk.probe, now - std::min(before, now - timeline.first()),
                   std::min(now + after, timeline.last()), [&](const World& world) {
                     const Result<ValueView> value = value_at(world, plot.field);
                     return value ? numbers_in(*value, curves) : std::nullopt;
                   });
  const bool closed = ImGui::SmallButton("×");
  ImGui::SameLine();
  label(plot.field.entity ? fmt::format("{} of {}", shown_name(plot.field), plot.field.entity.index)
                          : shown_name(plot.field));
  const std::optional<Vec3> present = plot.series.samples().at(now);
  for (int curve = 0; present && curve < curves; ++curve) {
    ImGui::SameLine();
    label(fmt::format("{:.5g}", (*present)[curve]), plot_hues[curve]);
  }
  ImGui::InvisibleButton(
      "curves", {greater(ImGui::GetContentRegionAvail().x, 1), 3.5F * ImGui::GetFontSize()});
  desk.gui->note_item("Plot of " + shown_name(plot.field));
  const Rect area{from_gui(ImGui::GetItemRectMin()), from_gui(ImGui::GetItemRectMax())};
  const double first = static_cast<double>(now) - static_cast<double>(before);
  const auto span = static_cast<double>(before + after);
  if (ImGui::IsItemClicked()) {
    const double tick = first + span * (ImGui::GetIO().MousePos.x - area.min.x) / area.size().x;
    desk.deed = [&desk, tick] {
      desk.scrub_to(static_cast<Tick>(std::max(std::round(tick), 0.0)));
    };
  }
  ImDrawList& ink = *ImGui::GetWindowDrawList();
  ink.AddRectFilled(for_gui(area.min), for_gui(area.max), for_gui(hues::well));
  const float middle =
      mix(area.min.x, area.max.x, seconds_before / (seconds_before + seconds_after));
  ink.AddRectFilled({middle, area.min.y}, {middle + 1, area.max.y}, for_gui(hues::dim));
  draw_curves(desk, plot, area, curves, first, span);
  return !closed;
}

}  // namespace

void show_plots(Desk& desk) {
  for (std::size_t i = 0; i < desk.plots.size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    if (!show_plot(desk, desk.plots[i]))
      desk.deed = [&desk, i] {
        desk.plots.erase(desk.plots.begin() + static_cast<std::ptrdiff_t>(i));
      };
    ImGui::PopID();
  }
}

}  // namespace orrery::workbench
