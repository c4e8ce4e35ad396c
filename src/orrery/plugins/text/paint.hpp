// Text for painters and scenes, through the run's shared Fonts and Strings.
#pragma once

#include <orrery/frame/sprite.hpp>
#include <orrery/game/scenes.hpp>
#include <orrery/text/fonts.hpp>
#include <orrery/text/strings.hpp>

namespace orrery {

/// Loads a folder of tables from the assets, and adds Language to the settings screen. `initial` is
/// the language until the player chooses one; if empty, it is the source language.
Result<> load_translations(const Scenes& scenes, const std::filesystem::path& folder,
                           std::string_view initial = {});
/// Loads a font from the assets, as `Fonts::add` takes it.
Result<> load_font(const Scenes& scenes, std::string_view name, const std::filesystem::path& file,
                   const std::filesystem::path& bold_file = {});

struct LabelStyle {
  TextFormat format;
  Color color = colors::white;
  Color shadow = colors::clear;
  Color backing = colors::clear;  ///< a rounded box around it
  Vec2 pivot = pivots::bottom;    ///< of the text with its backing
  bool translated = true;         ///< false for a player's own words
  float z = 0;
};

// These give the box that the text takes on the overlay.

/// On the overlay, at a pixel.
Rect caption(const Painting& painting, std::string_view text, Vec2 pixel,
             const LabelStyle& style = {});
/// On the overlay, at a point of the world. It stays upright and keeps its size in any camera.
Rect label(const Painting& painting, std::string_view text, Vec2 point,
           const LabelStyle& style = {});
/// The same in space. It draws nothing, and gives no box, for a point behind the camera.
std::optional<Rect> label_in_space(const Painting& painting, std::string_view text, Vec3 point,
                                   const LabelStyle& style = {});
/// Among the world's sprites, with lines `line_height` metres high.
void signboard(const Painting& painting, std::string_view text, Vec2 point, float line_height,
               const LabelStyle& style = {});

}  // namespace orrery
