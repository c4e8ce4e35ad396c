// Dear ImGui, fed with the engine's events and drawn on a Frame's overlay.
#pragma once

#include <imgui.h>

#include <deque>
#include <map>

#include <orrery/frame/frame.hpp>
#include <orrery/input/device.hpp>
#include <orrery/ui/desk.hpp>

namespace orrery::workbench {

namespace hues {
inline constexpr Color accent = rgb(0x59b7ff);
inline constexpr Color warm = rgb(0xffb454);
inline constexpr Color good = rgb(0x7fd98a);
inline constexpr Color bad = rgb(0xff7a70);
inline constexpr Color dim = rgb(0x8d99ab);
inline constexpr Color well = rgb(0x10141b);
}  // namespace hues

inline ImVec2 for_gui(Vec2 point) { return {point.x, point.y}; }
inline Vec2 from_gui(ImVec2 point) { return {point.x, point.y}; }
inline ImU32 for_gui(Color color) { return std::bit_cast<ImU32>(color); }

/// It has a context of its own, which `begin` makes the current one.
class Gui {
 public:
  Gui();
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui();

  void queue(const DeviceEvent& event) { events_.push_back(event); }
  [[nodiscard]] bool wants_pointer() const { return io_->WantCaptureMouse; }
  [[nodiscard]] bool wants_text() const { return io_->WantTextInput; }

  void begin(Int2 size, float seconds, ui::Desk& desk);
  void end();
  /// What was made between the last `begin` and `end`.
  void paint(Canvas& overlay, Atlas& atlas);

  // Between those two.

  /// A line with soft edges, in the current window.
  void stroke(std::vector<Vec2> points, Color color);
  /// Notes where the last item is.
  void note_item(std::string label);
  bool button(const char* label, const char* tip = nullptr);
  [[nodiscard]] std::optional<Rect> locate(std::string_view label) const;

 private:
  struct Stroke {
    std::vector<Vec2> points;
    Color color;
  };

  void set_scale(int scale);
  void feed_events();
  void feed(const ControlMoved& moved);
  void paint_triangles(const ImDrawList& list, const ImDrawCmd& command, Vec2 corner,
                       Canvas& canvas, Atlas& atlas);
  Name glyph_sprite(Vec2 from, Vec2 to, Atlas& atlas);

  ImGuiContext* context_;
  ImGuiIO* io_;
  int scale_ = 0;
  Image font_;
  ui::Desk* desk_ = nullptr;
  std::string pasted_;
  std::deque<DeviceEvent> events_;
  std::deque<Stroke> strokes_;
  std::map<std::uint64_t, Name> glyphs_;
  std::map<std::string, Rect, std::less<>> items_;
};

// These show their text as it is, whatever it holds.
void label(std::string_view text);
void label(std::string_view text, Color color);
void paragraph(std::string_view text, Color color);
void tip(std::string_view text);

}  // namespace orrery::workbench
