#include <algorithm>

#include <orrery/core/detail/ascii.hpp>
#include <orrery/workbench/detail/panels.hpp>

namespace orrery::workbench {
namespace {

bool holds_text(std::string_view text, std::string_view part) {
  return orrery::detail::lower_case(text).find(orrery::detail::lower_case(part)) !=
         std::string::npos;
}

bool fits_filter(const World& world, Entity entity, std::string_view filter) {
  if (const auto* named = world.get<Named>(entity);
      named != nullptr && holds_text(named->name.text(), filter))
    return true;
  return std::to_string(entity.index) == filter ||
         std::ranges::any_of(world.components_of(entity), [&](ValueView one) {
           return holds_text(shown_name(one.type().name), filter);
         });
}

void show_row(Desk& desk, Pick pick, const std::string& text) {
  ImGui::PushID(fmt::format("{} {}", pick.entity.id(), pick.landmark).c_str());
  const float left = ImGui::GetCursorPosX();
  if (ImGui::Selectable("##row", desk.pick == pick)) desk.choose(pick);
  desk.gui->note_item(text);
  ImGui::SameLine(left);
  label(text);
  ImGui::PopID();
}

void show_rows(std::size_t count, FunctionRef<void(int)> show) {
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(count));
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) show(row);
  }
}

}  // namespace

void EntityList::show(Desk& desk) {
  const World& world = desk.world();
  ImGui::Checkbox("Click picks", &desk.picks);
  desk.gui->note_item("Click picks");
  tip("Off, clicks in the picture go to the game");
  ImGui::SetNextItemWidth(-1);
  const bool changed =
      ImGui::InputTextWithHint("##filter", "Name or component", filter_.data(), filter_.size());
  desk.gui->note_item("Filter");
  const std::string_view filter = filter_.data();
  constexpr std::size_t few = 2000;
  if (changed || world.size() < few || ImGui::GetTime() > found_at_ + 1) {
    found_at_ = ImGui::GetTime();
    found_ = world.entities();
    if (!filter.empty())
      std::erase_if(found_, [&](Entity entity) { return !fits_filter(world, entity, filter); });
  }
  std::vector<Landmark> marks = desk.landmarks(world);
  std::erase_if(marks, [&](const Landmark& mark) { return !holds_text(mark.name.text(), filter); });

  ImGui::BeginChild("rows");
  show_row(desk, {}, "Resources");
  ImGui::Separator();
  show_rows(marks.size(), [&](int row) {
    show_row(desk, {.landmark = marks[row].id},
             fmt::format("{}  {}", marks[row].id, marks[row].name.text()));
  });
  show_rows(found_.size(),
            [&](int row) { show_row(desk, {found_[row]}, describe(world, found_[row])); });
  ImGui::EndChild();
}

}  // namespace orrery::workbench
