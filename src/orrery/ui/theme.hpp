// How the UI looks. `scenes.shared<ui::Theme>()` serves every screen, the engine's own too, and
// `Element::themed` one part of a tree.
#pragma once

#include <orrery/core/color.hpp>
#include <orrery/core/name.hpp>

namespace orrery::ui {

/// Lengths are in units: pixels of a window that is 720 high.
struct Theme {
  Name font;  ///< empty for the built-in one
  float text_size = 18;
  float heading_size = 26;
  float radius = 8;    ///< of a control's corners; a panel's are half as much again
  float gap = 10;      ///< between the children of a row or a column
  float padding = 20;  ///< inside a panel

  Color text = rgb(0xeef1f8);
  Color quiet = rgb(0x98a2ba);
  Color accent = rgb(0xffc857);
  Color on_accent = rgb(0x241a06);
  Color danger = rgb(0xff7a70);
  Color panel = rgb(0x191d2c);
  Color edge = rgba(0xffffff22);
  Color control = rgb(0x2b3249);
  Color control_lit = rgb(0x3f4a6c);  ///< under the pointer, or with the focus
  Color well = rgb(0x0e111b);         ///< inside fields and tracks
  Color veil = rgba(0x06081099);
};

/// One of a theme's colours, by what it means.
enum class Tone : std::uint8_t { normal, quiet, accent, danger };

}  // namespace orrery::ui
