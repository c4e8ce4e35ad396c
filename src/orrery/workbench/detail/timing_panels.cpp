// Where the time of a tick and of a frame goes, and the switches for what is drawn.
#include <algorithm>

#include <orrery/core/log.hpp>
#include <orrery/workbench/detail/panels.hpp>

namespace orrery::workbench {
namespace {

double mean_of(const Timings& timings, const std::string& name) {
  const auto found = timings.means.find(name);
  return found == timings.means.end() ? 0 : found->second;
}

/// On a bar that shows its share of `whole`.
void show_timing(Desk& desk, const std::string& name, double milliseconds, double whole) {
  const Vec2 corner = from_gui(ImGui::GetCursorScreenPos());
  const float width = ImGui::GetContentRegionAvail().x;
  const auto share = static_cast<float>(whole > 0 ? std::min(milliseconds / whole, 1.0) : 0);
  ImDrawList& ink = *ImGui::GetWindowDrawList();
  ink.AddRectFilled(for_gui(corner), for_gui(corner + Vec2{width * share, ImGui::GetFontSize()}),
                    for_gui(rgb(0x2b4a6b)));
  const std::string figure = fmt::format("{:.3f}", milliseconds);
  const float column = 3.6F * ImGui::GetFontSize();
  ink.AddText({corner.x + column - 8 - ImGui::CalcTextSize(figure.c_str()).x, corner.y},
              for_gui(hues::dim), figure.c_str());
  ImGui::Indent(column);
  label(name);
  ImGui::Unindent(column);
  desk.gui->note_item("Time of " + name);
}

std::string access_text(const SystemFacts& system) {
  std::string text = system.name;
  for (const bool writes : {true, false}) {
    const char* opening = writes ? "\nwrites " : "\nreads ";
    for (const detail::Claim& claim : system.access.claims()) {
      if (claim.type != nullptr && claim.writes == writes)
        text += fmt::format("{}{}", std::exchange(opening, ", "), shown_name(claim.type->name));
    }
  }
  return text;
}

void show_renderers(Desk& desk) {
  Window& window = *desk.window;
  for (const auto& [text, choice] :
       {std::pair("GPU", RendererChoice::gpu), {"CPU", RendererChoice::cpu}}) {
    if (ImGui::RadioButton(text, window.renderer_choice() == choice)) {
      const Result<> switched = window.use_renderer(choice);
      desk.say(switched ? "It is now drawn by: " + window.renderer().name()
                        : switched.error().text());
      notify("{}", desk.status);
    }
    desk.gui->note_item(text);
    ImGui::SameLine();
  }
  label(window.renderer().name(), hues::dim);
}

}  // namespace

void show_schedule(Desk& desk) {
  const double whole = mean_of(desk.systems, "tick");
  label("Milliseconds a tick, in the order of the systems", hues::dim);
  show_timing(desk, "the whole tick", whole, whole);
  ImGui::Separator();
  ImGui::BeginChild("systems");
  for (const SystemFacts* system : desk.game().systems()) {
    show_timing(
        desk, system->name,
        mean_of(desk.systems, system->name) + mean_of(desk.systems, system->name + " (hooks)"),
        whole);
    if (ImGui::IsItemHovered()) tip(access_text(*system));
  }
  ImGui::EndChild();
}

void show_frame(Desk& desk) {
  if (desk.window != nullptr) show_renderers(desk);
  Overlays& on = desk.overlays;
  for (const auto& [text, shown] : {std::pair("Sketches", &on.sketches),
                                    {"Trail", &on.trail},
                                    {"Boxes", &on.boxes},
                                    {"Velocities", &on.velocities},
                                    {"Names", &on.names}}) {
    if (shown != &on.sketches && shown != &on.velocities) ImGui::SameLine();
    ImGui::Checkbox(text, shown);
    desk.gui->note_item(text);
  }
  if (desk.reloading != nullptr) {
    ImGui::SetNextItemWidth(-1);
    ImGui::SliderFloat("##again", &desk.reloading->again_seconds, 0, 30,
                       "After a reload, play %.1f s again");
  }
  ImGui::Separator();
  label("Milliseconds a frame; a lap includes those within it", hues::dim);
  std::vector<ZoneLap> laps;
  laps.reserve(desk.passes.means.size());
  for (const auto& [name, mean] : desk.passes.means) laps.push_back({name, mean});
  const double most =
      laps.empty() ? 0 : std::ranges::max(laps, {}, &ZoneLap::milliseconds).milliseconds;
  for (const ZoneLap& lap : laps) show_timing(desk, lap.name, lap.milliseconds, most);
}

}  // namespace orrery::workbench
