// "The selected" and "the cursor", in a command of a binding or a button. They belong to the View,
// so they become plain entities and a plain place before the command is recorded.
//
//     {command(March{.units = {the_selected}, .to = the_cursor}), {PointerButton::right}}
//     {command(put("haste").on(entities({the_selected}))), {Key::h}}
#pragma once

#include <optional>
#include <vector>

#include <orrery/core/vector.hpp>
#include <orrery/ecs/entity.hpp>
#include <orrery/input/input.hpp>

namespace orrery {

class World;
struct View;

/// As the whole of a list, it becomes the player's selection. Anywhere else, the command is given
/// once for each selected entity.
inline constexpr Entity the_selected{0xffffffff, 0xfffffffe};
/// The entity under the pointer, whoever owns it.
inline constexpr Entity the_hovered{0xffffffff, 0xfffffffd};
/// The pointer's place in the world. It may also be the x and y of a Vec3 or a Position.
inline constexpr Vec2 the_cursor{-7'654'321, 7'654'321};

/// What the three stand for.
struct Pointing {
  /// That player's, without the dead. A cursor beyond a wrapping edge is brought into the Space.
  static Pointing of(int player, const View& view, const World& world, std::optional<Vec2> cursor);

  std::vector<Entity> selected;
  Entity hovered;
  std::optional<Vec2> cursor;
};

/// What to give in place of the command. Nothing, if it names one of the three and there is none.
std::vector<EncodedCommand> filled_in(EncodedCommand command, const Pointing& pointing);
[[nodiscard]] bool has_stand_ins(const EncodedCommand& command);

}  // namespace orrery
