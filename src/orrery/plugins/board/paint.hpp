// Draws the board from above: in plain colours, or with a game's own pictures and materials.
#pragma once

#include <map>

#include <orrery/frame/sprite.hpp>
#include <orrery/game/scenes.hpp>
#include <orrery/plugins/board/survey.hpp>
#include <orrery/rules/mistakes.hpp>

namespace orrery {

/// Depths of the layers that lie beneath and above all entities.
namespace board_depth {
inline constexpr float cells = -2e6F;
inline constexpr float ornaments = -1.9e6F;
inline constexpr float marks = -1.8e6F;  ///< outlines, routes and cones
inline constexpr float fog = 2e6F;
}  // namespace board_depth

/// Of the current tick. It shares its memory with all painters.
Survey survey_of(const Painting& painting);

/// For the engine. In `shared`. Taking one tool in hand puts any other down.
struct ToolInHand {
  Name tool;
};

/// A cell as it is about to be drawn.
struct PaintedCell {
  Entity entity;
  Int2 index;
  Name kind;
  /// It fills the box around the cell. With no image, the cell's shape is filled with its tint.
  Sprite sprite;
  float light = 1;        ///< from the slope; it is in the tint already
  bool ornaments = true;  ///< the plain look's trees, waves and tops of walls
  bool hidden = false;    ///< for a function that draws in its place
};

struct BoardStyle {
  using Function = std::function<void(Painting&, PaintedCell&)>;
  struct Tint {
    SourceName effect;
    Color color;  ///< laid over the cell by its alpha
  };

  /// By kind of cell. Each cell keeps one of the pictures, which on hexagons need clear corners.
  std::map<std::string, std::vector<Name>> images;
  std::vector<Tint> tints;
  /// By kind, and under "" for every cell: the game's own look, such as a Material's `draw`.
  std::map<std::string, Function> functions;
  float shading = 0.5F;            ///< how much slopes are lit from the north-west
  Color lines = rgba(0x00000014);  ///< between cells
  Color held = colors::clear;      ///< the outline of the cells that each unit holds
};

/// `BoardStyle{}` as a plain painter, which a minimap may have as its ground.
void paint_board(Painting& painting);
void paint_board_as(Painting& painting, const BoardStyle& look);
/// For the `scenes` section. It refuses an unknown kind or effect.
ScenesPart board_painter(BoardStyle look = {});

/// Along the edge of a set of cells.
void outline_cells(Painting& painting, std::span<const Int2> cells, Color color);
/// A painter that aims the camera: the whole Space above a help bar, until the player moves it.
void look_at_board(Painting& painting);

// For a game that has no art yet.

/// A unit as a little walker seen from above, who strides as it moves.
void paint_figure(Painting& painting, Entity entity, Color coat, Color head = rgb(0xf2cfa6));
/// Each unit so, in its owner's colour.
void paint_units(Painting& painting);

}  // namespace orrery
