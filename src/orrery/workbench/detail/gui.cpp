#include <orrery/workbench/detail/gui.hpp>

#include <algorithm>
#include <cmath>

#include <orrery/text/detail/built_in_fonts.hpp>

namespace orrery::workbench {
namespace {

void map_keys(ImGuiIO& io) {
  constexpr std::array<std::pair<ImGuiKey, Key>, 19> keys{
      {{ImGuiKey_Tab, Key::tab},
       {ImGuiKey_LeftArrow, Key::left},
       {ImGuiKey_RightArrow, Key::right},
       {ImGuiKey_UpArrow, Key::up},
       {ImGuiKey_DownArrow, Key::down},
       {ImGuiKey_Home, Key::home},
       {ImGuiKey_End, Key::end},
       {ImGuiKey_Delete, Key::del},
       {ImGuiKey_Backspace, Key::backspace},
       {ImGuiKey_Space, Key::space},
       {ImGuiKey_Enter, Key::enter},
       {ImGuiKey_Escape, Key::escape},
       {ImGuiKey_KeyPadEnter, Key::keypad_enter},
       {ImGuiKey_A, Key::a},
       {ImGuiKey_C, Key::c},
       {ImGuiKey_V, Key::v},
       {ImGuiKey_X, Key::x},
       {ImGuiKey_Y, Key::y},
       {ImGuiKey_Z, Key::z}}};
  for (const auto& [role, key] : keys) io.KeyMap[role] = static_cast<int>(key);
}

ImGuiStyle workbench_style() {
  ImGuiStyle style;
  ImGui::StyleColorsDark(&style);
  // Soft edges need a colour for each corner, which a Frame's triangles do not have.
  style.AntiAliasedLines = style.AntiAliasedFill = false;
  style.WindowBorderSize = 0;
  style.FrameRounding = style.GrabRounding = style.TabRounding = style.ScrollbarRounding = 2;
  style.FramePadding = {7, 3};
  style.ItemSpacing = {6, 4};
  style.IndentSpacing = 12;
  style.ScrollbarSize = 10;
  const auto set = [&](Color color, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImColor(for_gui(color));
  };
  set(rgb(0xe6ebf2), {ImGuiCol_Text});
  set(hues::dim, {ImGuiCol_TextDisabled});
  set(rgba(0x1a202afc), {ImGuiCol_WindowBg, ImGuiCol_PopupBg});
  set(rgb(0x232b38), {ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TitleBgCollapsed,
                      ImGuiCol_Tab, ImGuiCol_TableHeaderBg});
  set(hues::well, {ImGuiCol_FrameBg});
  set(rgb(0x2f3b4e),
      {ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_FrameBgHovered, ImGuiCol_Separator});
  set(rgb(0x3f5573), {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_TabHovered,
                      ImGuiCol_TabActive, ImGuiCol_FrameBgActive});
  set(hues::accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
  set(colors::clear, {ImGuiCol_ResizeGrip, ImGuiCol_ScrollbarBg});
  return style;
}

}  // namespace

Gui::Gui() : context_(ImGui::CreateContext()) {
  ImGui::SetCurrentContext(context_);
  io_ = &ImGui::GetIO();
  io_->IniFilename = nullptr;
  io_->BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  io_->ConfigDragClickToInputText = true;
  io_->ClipboardUserData = this;
  io_->GetClipboardTextFn = [](void* self) {
    Gui& gui = *static_cast<Gui*>(self);
    return (gui.pasted_ = gui.desk_->paste ? gui.desk_->paste() : "").c_str();
  };
  io_->SetClipboardTextFn = [](void* self, const char* text) {
    if (const auto& copy = static_cast<Gui*>(self)->desk_->copy) copy(text);
  };
  map_keys(*io_);
}

Gui::~Gui() { ImGui::DestroyContext(context_); }

void Gui::set_scale(int scale) {
  if (std::exchange(scale_, scale) == scale) return;
  ImGui::GetStyle() = workbench_style();
  ImGui::GetStyle().ScaleAllSizes(static_cast<float>(scale));
  static constexpr std::array<ImWchar, 7> letters{0x20, 0x17f, 0x370, 0x4ff, 0x2010, 0x2027, 0};
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 1;
  config.PixelSnapH = true;
  config.RasterizerMultiply = 1.2F;
  const std::string_view file = detail::interface_font(false);
  io_->Fonts->Clear();
  io_->Fonts->AddFontFromMemoryTTF(const_cast<char*>(file.data()), static_cast<int>(file.size()),
                                   static_cast<float>(16 * scale), &config, letters.data());
  unsigned char* cover = nullptr;
  Int2 size;
  io_->Fonts->GetTexDataAsAlpha8(&cover, &size.x, &size.y);
  font_ = Image(size);
  for (Color& pixel : font_.pixels()) pixel = {255, 255, 255, *cover++};
  glyphs_.clear();
}

void Gui::feed(const ControlMoved& moved) {
  const bool down = moved.amount > 0;
  if (const auto* wheel = std::get_if<Wheel>(&moved.control)) {
    if (*wheel == Wheel::up || *wheel == Wheel::down)
      io_->MouseWheel += *wheel == Wheel::up ? moved.amount : -moved.amount;
  } else if (const auto* key = std::get_if<Key>(&moved.control)) {
    io_->KeysDown[static_cast<int>(*key)] = down;
  } else if (moved.control == Control(PointerButton::left)) {
    io_->MouseDown[ImGuiMouseButton_Left] = down;
  } else if (moved.control == Control(PointerButton::right)) {
    io_->MouseDown[ImGuiMouseButton_Right] = down;
  }
}

// ImGui sees only how things stand at each frame, so a frame gets at most one kind of change.
void Gui::feed_events() {
  for (bool pointed = false, typed = false; !events_.empty(); events_.pop_front()) {
    const DeviceEvent& event = events_.front();
    if (const auto* pointer = std::get_if<PointerMoved>(&event)) {
      io_->MousePos = for_gui(pointer->where * from_gui(io_->DisplaySize));
      pointed = true;
    } else if (const auto* text = std::get_if<TextTyped>(&event)) {
      io_->AddInputCharactersUTF8(text->text.c_str());
      typed = true;
    } else if (std::holds_alternative<FocusLost>(event)) {
      std::ranges::fill(io_->KeysDown, false);
      std::ranges::fill(io_->MouseDown, false);
    } else if (const auto* moved = std::get_if<ControlMoved>(&event);
               moved != nullptr && !moved->repeat) {
      if (pointed || typed) break;
      feed(*moved);
      if (std::holds_alternative<Wheel>(moved->control)) continue;
      events_.pop_front();
      break;
    }
  }
  const auto either = [&](Key one, Key other) {
    return io_->KeysDown[static_cast<int>(one)] || io_->KeysDown[static_cast<int>(other)];
  };
  io_->KeyCtrl = either(Key::left_control, Key::right_control);
  io_->KeyShift = either(Key::left_shift, Key::right_shift);
  io_->KeyAlt = either(Key::left_alt, Key::right_alt);
}

void Gui::begin(Int2 size, float seconds, ui::Desk& desk) {
  ImGui::SetCurrentContext(context_);
  desk_ = &desk;
  set_scale(size.y < 1400 ? 1 : 2);
  io_->DisplaySize = for_gui(to_vec2(size));
  io_->DeltaTime = clamp_number(seconds, 1e-4F, 0.1F);
  feed_events();
  strokes_.clear();
  items_.clear();
  ImGui::NewFrame();
}

void Gui::end() { ImGui::Render(); }

void Gui::stroke(std::vector<Vec2> points, Color color) {
  strokes_.push_back({std::move(points), color});
  ImGui::GetWindowDrawList()->AddCallback([](const ImDrawList*, const ImDrawCmd*) {},
                                          &strokes_.back());
}

void Gui::note_item(std::string label) {
  if (ImGui::IsItemVisible())
    items_[std::move(label)] = {from_gui(ImGui::GetItemRectMin()),
                                from_gui(ImGui::GetItemRectMax())};
}

bool Gui::button(const char* label, const char* hint) {
  const bool pressed = ImGui::Button(label);
  note_item(label);
  if (hint != nullptr) tip(hint);
  return pressed;
}

std::optional<Rect> Gui::locate(std::string_view label) const {
  const auto found = items_.find(label);
  return found == items_.end() ? std::nullopt : std::optional(found->second);
}

Name Gui::glyph_sprite(Vec2 from, Vec2 to, Atlas& atlas) {
  const auto texel = [&](Vec2 uv) {
    const Vec2 point = uv * to_vec2(font_.size());
    return Int2{static_cast<int>(std::lround(point.x)), static_cast<int>(std::lround(point.y))};
  };
  const PixelRect area{texel(from), texel(to) - texel(from)};
  const auto key = std::bit_cast<std::uint64_t>(std::array<std::uint16_t, 4>{
      static_cast<std::uint16_t>(area.corner.x), static_cast<std::uint16_t>(area.corner.y),
      static_cast<std::uint16_t>(area.size.x), static_cast<std::uint16_t>(area.size.y)});
  Name& name = glyphs_[key];
  if (name && atlas.contains(name)) return name;
  const std::string sheet = fmt::format("orrery.workbench {}", scale_);
  if (!atlas.contains(sheet)) atlas.add(sheet, font_);
  const std::string text = fmt::format("{} {:x}", sheet, key);
  return name = atlas.add_part(text, sheet, area) ? Name(text) : Name();
}

void Gui::paint_triangles(const ImDrawList& list, const ImDrawCmd& command, Vec2 corner,
                          Canvas& canvas, Atlas& atlas) {
  const ImDrawIdx* indices = list.IdxBuffer.Data + command.IdxOffset;
  const auto vertex = [&](unsigned i) -> const ImDrawVert& {
    return list.VtxBuffer.Data[command.VtxOffset + indices[i]];
  };
  const auto place = [&](unsigned i) { return from_gui(vertex(i).pos) - corner; };
  for (unsigned i = 0; i < command.ElemCount; i += 3) {
    const auto color = std::bit_cast<Color>(vertex(i).col);
    const Vec2 from = from_gui(vertex(i).uv);
    const Vec2 to = from_gui(vertex(i + 2).uv);
    if (from == to) {
      canvas.triangle(place(i), place(i + 1), place(i + 2), color);
      continue;
    }
    // Only glyphs have a texture, and each is two triangles from its top left corner.
    if (const Name glyph = glyph_sprite(from, to, atlas))
      canvas.sprite({.image = glyph,
                     .position = place(i),
                     .size = place(i + 2) - place(i),
                     .pivot = pivots::top_left,
                     .tint = color});
    i += 3;
  }
}

void Gui::paint(Canvas& overlay, Atlas& atlas) {
  ImGui::SetCurrentContext(context_);
  const ImDrawData* data = ImGui::GetDrawData();
  if (data == nullptr) return;
  for (const ImDrawList* list : std::span(data->CmdLists, data->CmdListsCount)) {
    for (const ImDrawCmd& command : list->CmdBuffer) {
      const auto [left, top, right, bottom] = command.ClipRect;
      const Int2 first{static_cast<int>(left), static_cast<int>(top)};
      Canvas& canvas =
          overlay.inset({first, Int2{static_cast<int>(right), static_cast<int>(bottom)} - first})
              .overlay();
      const Vec2 corner = to_vec2(first);
      if (command.UserCallback == nullptr) {
        paint_triangles(*list, command, corner, canvas, atlas);
        continue;
      }
      const auto& [points, color] = *static_cast<const Stroke*>(command.UserCallbackData);
      for (std::size_t i = 1; i < points.size(); ++i)
        canvas.line(points[i - 1] - corner, points[i] - corner, 1.6F * static_cast<float>(scale_),
                    color);
    }
  }
}

void label(std::string_view text) {
  ImGui::TextUnformatted(text.empty() ? "" : text.data(),
                         text.empty() ? nullptr : text.data() + text.size());
}

void label(std::string_view text, Color color) {
  ImGui::PushStyleColor(ImGuiCol_Text, for_gui(color));
  label(text);
  ImGui::PopStyleColor();
}

void paragraph(std::string_view text, Color color) {
  ImGui::PushTextWrapPos();
  label(text, color);
  ImGui::PopTextWrapPos();
}

void tip(std::string_view text) {
  if (!ImGui::IsItemHovered() || ImGui::IsItemActive()) return;
  ImGui::BeginTooltip();
  label(text);
  ImGui::EndTooltip();
}

}  // namespace orrery::workbench
