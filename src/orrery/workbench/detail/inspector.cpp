// Browses and edits any value by its reflection.
#include <algorithm>

#include <orrery/codec/compare.hpp>
#include <orrery/rules/commands.hpp>
#include <orrery/workbench/detail/panels.hpp>

namespace orrery::workbench {
namespace {

constexpr std::size_t most_plots = 4;
constexpr std::size_t rows_a_page = 100;

FieldAddress within(FieldAddress field, std::string_view step) {
  field.path += fmt::format("{}{}", field.path.empty() ? "" : ".", step);
  return field;
}

void give_edit(Desk& desk, const FieldAddress& field, std::string json) {
  desk.deed = [&desk, edit = EditValue{field, std::move(json)}] {
    const Tick tick = desk.game().tick();
    const Result<> outcome = desk.play->amend(command(edit));
    desk.report(outcome);
    if (outcome)
      desk.say(
          fmt::format("{} was set to {:.60} in tick {}.", shown_name(edit.field), edit.json, tick));
  };
}

void find_writer(Desk& desk, const FieldAddress& field) {
  const Result<LastChange> change = desk.probe->last_change(field);
  if (!change) return desk.say(change.error().text(), hues::bad);
  if (!change->tick) {
    const bool gave_up = change->searched_from > desk.play->timeline().first();
    return desk.say(fmt::format("{} has not changed since tick {}.{}", shown_name(field),
                                change->searched_from,
                                gave_up ? " Scrub there to search on." : ""));
  }
  desk.scrub_to(*change->tick + 1);
  desk.say(fmt::format("{} was last changed in tick {} by {}, from {} to {}.", shown_name(field),
                       *change->tick, change->writer, change->before, change->after));
}

bool is_vector(ValueView value) {
  int count = 0;
  return value.type().kind == TypeKind::structure && numbers_in(value, count);
}

bool is_leaf(ValueView value) {
  return value.type().kind <= TypeKind::string || value.type().is_tag() || is_vector(value) ||
         value.as<Color>() != nullptr || value.as<Entity>() != nullptr;
}

/// Each gives whether it has changed the value.
bool edit_number(ValueRef value) {
  if (value.type().kind == TypeKind::real) {
    double number = value.real();
    const auto speed = static_cast<float>(std::clamp(std::abs(number) / 200, 0.01, 1e6));
    const bool changed =
        ImGui::DragScalar("##number", ImGuiDataType_Double, &number, speed, nullptr, nullptr,
                          "%.5g", ImGuiSliderFlags_NoRoundToFormat);
    const double most = value.type().size == sizeof(float) ? std::numeric_limits<float>::max()
                                                           : std::numeric_limits<double>::max();
    if (changed) value.set_real(std::clamp(number, -most, most));
    return changed;
  }
  std::int64_t number = value.integer();
  const std::size_t bits = 8 * value.type().size;
  const bool is_signed = value.type().is_signed;
  const auto most =
      static_cast<std::int64_t>(~std::uint64_t{0} >> (64 - bits + (is_signed ? 1 : 0)));
  const std::int64_t least = is_signed ? -most - 1 : 0;
  const bool changed =
      ImGui::DragScalar("##number", is_signed ? ImGuiDataType_S64 : ImGuiDataType_U64, &number,
                        0.2F, bits < 64 ? &least : nullptr, bits < 64 ? &most : nullptr, nullptr,
                        ImGuiSliderFlags_AlwaysClamp);
  if (changed) value.set_integer(number);
  return changed;
}

bool edit_text(std::string& text) {
  std::string room = text;
  room.resize(text.size() + 256);
  const bool changed = ImGui::InputText("##text", room.data(), room.size());
  if (changed) text = room.substr(0, room.find('\0'));
  return changed;
}

bool edit_choice(ValueRef value) {
  bool changed = false;
  if (!ImGui::BeginCombo("##choice", brief_json(value).c_str())) return false;
  for (const Enumerator& one : value.type().enumerators) {
    if (!ImGui::Selectable(one.name.c_str(), one.value == value.integer())) continue;
    value.set_integer(one.value);
    changed = true;
  }
  ImGui::EndCombo();
  return changed;
}

void show_link(Desk& desk, Entity entity) {
  if (!desk.world().alive(entity))
    return label(entity ? fmt::format("{}, which is gone", entity.index) : "none", hues::dim);
  label(describe(desk.world(), entity), hues::accent);
  if (ImGui::IsItemClicked()) desk.deed = [&desk, entity] { desk.choose({entity}); };
}

}  // namespace

void Inspector::show_menu(Desk& desk, const FieldAddress& field, ValueView value) {
  if (!ImGui::BeginPopupContextItem("menu")) return;
  const auto item = [&](const char* text, bool enabled = true) {
    const bool chosen = ImGui::MenuItem(text, nullptr, false, enabled);
    desk.gui->note_item(text);
    return chosen;
  };
  label(shown_name(field), hues::dim);
  if (item("What changed this?")) desk.deed = [&desk, field] { find_writer(desk, field); };
  int count = 0;
  if (item("Plot",
           numbers_in(value, count) && std::ranges::count(desk.plots, field, &Plot::field) == 0)) {
    if (desk.plots.size() == most_plots) desk.plots.erase(desk.plots.begin());
    desk.plots.push_back({field});
  }
  if (item("Copy as JSON")) ImGui::SetClipboardText(to_json(value).c_str());
  if (item("Paste", editable_)) give_edit(desk, field, ImGui::GetClipboardText());
  const TypeKind kind = value.type().kind;
  const auto edit_shape = [&](const char* text, bool enabled, const auto& change) {
    if (!item(text, editable_ && enabled)) return;
    Value next(value);
    change(next.ref());
    give_edit(desk, field, to_json(next.view()));
  };
  if (kind == TypeKind::list || kind == TypeKind::optional) {
    edit_shape("Add one", kind == TypeKind::list || value.size() == 0,
               [](ValueRef next) { next.resize(next.size() + 1); });
    edit_shape("Remove the last", value.size() > 0,
               [](ValueRef next) { next.resize(next.size() - 1); });
  }
  for (std::size_t i = 0; kind == TypeKind::variant && i < value.type().fields.size(); ++i) {
    edit_shape(fmt::format("Make it {}", shown_name(value.type().fields[i].name)).c_str(),
               i != value.alternative(), [i](ValueRef next) { next.choose(i); });
  }
  ImGui::EndPopup();
}

void Inspector::show_editor(Desk& desk, const FieldAddress& field, ValueView value) {
  const TypeKind kind = value.type().kind;
  Value draft(value);
  if (drafted_ == field && !read_json(draft_, draft.ref())) drafted_ = {};
  const ValueRef shown = draft.ref();
  bool changed = false;
  bool at_once = false;
  ImGui::BeginDisabled(!editable_);
  if (kind == TypeKind::boolean) {
    bool on = value.integer() != 0;
    at_once = ImGui::Checkbox("##flag", &on);
    shown.set_integer(on ? 1 : 0);
  } else if (kind == TypeKind::enumeration) {
    at_once = edit_choice(shown);
  } else if (kind <= TypeKind::real) {
    changed = edit_number(shown);
  } else {
    const Color* color = shown.as<Color>();
    std::string text = kind == TypeKind::string ? shown.string()
                       : color != nullptr       ? fmt::format("#{:02x}{:02x}{:02x}{:02x}", color->r,
                                                              color->g, color->b, color->a)
                       : shown.integer() == 0   ? ""
                                                : Name::from_id(shown.integer()).text();
    if (edit_text(text)) {
      drafted_ = field;
      draft_ = json_string(text);
    }
  }
  if (changed) {
    drafted_ = field;
    draft_ = to_json(shown);
  }
  desk.gui->note_item(shown_name(field));
  if (at_once) give_edit(desk, field, to_json(shown));
  if (ImGui::IsItemDeactivated() && drafted_ == field) {
    if (draft_ != to_json(value) && !ImGui::IsKeyDown(static_cast<int>(Key::escape)))
      give_edit(desk, field, draft_);
    drafted_ = {};
  }
  ImGui::EndDisabled();
  show_menu(desk, field, value);
}

void Inspector::show_parts(Desk& desk, const FieldAddress& field, ValueView value) {
  const Type& type = value.type();
  if (type.kind == TypeKind::structure) {
    for (std::size_t i = 0; i < type.fields.size(); ++i)
      show_part(desk, type.fields[i].name, within(field, type.fields[i].name), value[i]);
    return;
  }
  const std::size_t size = value.size();
  int& page = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("page"));
  const auto pages = static_cast<int>((size + rows_a_page - 1) / rows_a_page);
  if (pages > 1) ImGui::SliderInt("##page", &page, 0, pages - 1, "From %d00");
  page = std::clamp(page, 0, std::max(pages - 1, 0));
  const std::size_t first = page * rows_a_page;
  const auto show = [&](std::size_t i, const std::string& name, ValueView part) {
    show_part(desk, name, within(field, std::to_string(i)), part);
  };
  if (type.kind == TypeKind::map) {
    std::size_t index = 0;
    value.entries([&](ValueView key, ValueView element) {
      if (index >= first && index < first + rows_a_page) show(index, brief_json(key), element);
      ++index;
    });
    return;
  }
  for (std::size_t i = first; i < std::min(size, first + rows_a_page); ++i)
    show(i,
         type.kind == TypeKind::variant ? std::string(shown_name(value[i].type().name))
                                        : std::to_string(i),
         value[i]);
}

void Inspector::show_part(Desk& desk, const std::string& name, const FieldAddress& field,
                          ValueView value) {
  ImGui::PushID(field.path.c_str());
  const float column = greater(ImGui::GetWindowWidth() * 0.38F,
                               ImGui::GetCursorPosX() + ImGui::CalcTextSize(name.c_str()).x + 8);
  if (!is_leaf(value)) {
    const bool counted =
        value.type().kind != TypeKind::structure && value.type().kind != TypeKind::variant;
    const bool open =
        ImGui::TreeNodeEx("node", ImGuiTreeNodeFlags_SpanAvailWidth, "%s",
                          (counted ? fmt::format("{}  ({})", name, value.size()) : name).c_str());
    desk.gui->note_item(shown_name(field));
    show_menu(desk, field, value);
    if (open) {
      show_parts(desk, field, value);
      ImGui::TreePop();
    }
    return ImGui::PopID();
  }
  ImGui::AlignTextToFramePadding();
  label(name, hues::dim);
  ImGui::PushID("name");
  show_menu(desk, field, value);
  ImGui::PopID();
  ImGui::SameLine(column);
  if (const auto* entity = value.as<Entity>()) {
    show_link(desk, *entity);
  } else if (is_vector(value)) {
    const auto count = static_cast<float>(value.size());
    const float width = (ImGui::GetContentRegionAvail().x - 2 * (count - 1)) / count;
    for (std::size_t i = 0; i < value.size(); ++i) {
      if (i > 0) ImGui::SameLine(0, 2);
      ImGui::PushID(static_cast<int>(i));
      ImGui::SetNextItemWidth(width);
      show_editor(desk, within(field, value.type().fields[i].name), value[i]);
      ImGui::PopID();
    }
  } else if (value.type().is_tag()) {
    label(shown_name(value.type().name));
  } else {
    if (const auto* color = value.as<Color>()) {
      ImGui::ColorButton("##swatch", ImColor(for_gui(*color)), ImGuiColorEditFlags_NoTooltip);
      ImGui::SameLine(0, 2);
    }
    ImGui::SetNextItemWidth(-1);
    show_editor(desk, field, value);
  }
  ImGui::PopID();
}

void Inspector::show_whole(Desk& desk, Entity entity, ValueView value) {
  const Type& type = value.type();
  const FieldAddress field{entity, type.name};
  editable_ = is_editable(type);
  const bool is_games = editable_ && shown_name(type.name) == type.name;
  const bool opens = is_games || (entity && editable_ && type.flat && type.fields.size() <= 4);
  ImGui::PushID(type.name.c_str());
  const ImGuiTreeNodeFlags flags = ImGuiTreeNodeFlags_CollapsingHeader |
                                   (type.is_tag() ? ImGuiTreeNodeFlags_Leaf : 0) |
                                   (opens ? ImGuiTreeNodeFlags_DefaultOpen : 0);
  const bool open =
      ImGui::TreeNodeEx("whole", flags, "%s", std::string(shown_name(type.name)).c_str());
  desk.gui->note_item(shown_name(field));
  show_menu(desk, field, value);
  if (open && type.kind >= TypeKind::structure && !is_vector(value)) {
    show_parts(desk, field, value);
  } else if (open) {
    ImGui::PushID("own");
    show_part(desk, is_vector(value) ? (value.size() == 2 ? "x, y" : "x, y, z") : "value", field,
              value);
    ImGui::PopID();
  }
  ImGui::PopID();
}

void Inspector::show(Desk& desk) {
  const World& world = desk.world();
  const Entity entity = desk.pick.entity;
  if (entity)
    label(world.alive(entity) ? describe(world, entity)
                              : fmt::format("Entity {} is not alive at this tick.", entity.index),
          hues::accent);
  if (const std::optional<Vec3> at = entity ? std::nullopt : desk.place_of_pick(world))
    label(fmt::format("Draw {} is at {:.2f}, {:.2f}, {:.2f}", desk.pick.landmark, at->x, at->y,
                      at->z),
          hues::accent);
  const std::vector<ValueView> values = entity ? world.components_of(entity) : world.resources();
  ImGui::BeginChild("values");
  // The game's own first.
  for (const bool own : {true, false}) {
    for (const ValueView& value : values) {
      const Type& type = value.type();
      if ((is_editable(type) && shown_name(type.name) == type.name) == own)
        show_whole(desk, entity, value);
    }
  }
  ImGui::EndChild();
}

}  // namespace orrery::workbench
