// The elements that a tree is made of. A control shows the value that it is given, and changes
// nothing itself: it gives the command that it is handed, or that its function makes.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include <orrery/ecs/entity.hpp>
#include <orrery/ui/element.hpp>

namespace orrery {
class Frame;
struct Interaction;
struct Painting;
}  // namespace orrery

namespace orrery::ui {

using Elements = std::vector<Element>;
template <class T>
using Gives = std::function<EncodedCommand(T)>;

// Layout.

/// Children on top of each other, each where `at` puts it, or else in the middle.
Element stack(Elements children);
Element row(Elements children);
Element column(Elements children);
/// Takes the room that is left in a row or a column.
Element space();
/// A thin line across a column.
Element rule();
/// A column on a plate, which takes the clicks that fall on it.
Element panel(Elements children);
/// A panel with a title, by which it can be dragged. With a command, it has a button to close it
/// and gives that for Escape too.
Element window(std::string title, Elements children, EncodedCommand close = {});
/// A column that scrolls when there is too little room for it.
Element list(Elements children);
/// Dims all that lies under its screen, behind `content`.
Element veil(Element content);

// Content.

/// It wraps to the room that it has.
Element text(std::string words);
Element heading(std::string words);
/// A key and what it does: `hint(hints.of("jump"), "jump")`. It is nothing if the key is empty.
Element hint(std::string key, std::string deed);
/// A sprite of the atlas, as large as fits its size. With none given, a pixel is a unit.
Element picture(Name image);
/// Filled from 0 to 1.
Element bar(float fraction);
/// What a feed's camera sees. The pointer acts on the world through it.
Element feed(std::string name);
/// Anything else: `draw` gets a frame of the element's size. `take` gets the pointer's events on
/// it, and those of a drag that began on it, with the place in pixels of that frame.
Element drawing(std::function<void(const Painting&, Frame&)> draw,
                std::function<void(Interaction&, Vec2 place, Vec2 size)> take = {});

// Controls.

Element button(std::string label, EncodedCommand command);
/// The local commands act at once, in order, and the others at the next tick.
Element button(std::string label, std::initializer_list<EncodedCommand> commands);
Element button(Element content, std::vector<EncodedCommand> commands);
Element toggle(std::string label, bool on, Gives<bool> change);

struct Range {
  float least = 0;
  float most = 1;
  float step = 0;  ///< 0 for any value; a key then moves it a twentieth of the way
};
Element slider(float value, Range range, Gives<float> change);
/// One of several, with an arrow each way.
Element choice(std::vector<std::string> options, std::size_t chosen, Gives<std::size_t> change);

struct FieldSettings {
  std::string placeholder;
  std::size_t longest = 256;  ///< in bytes
  bool each_change = false;   ///< gives its command at every edit
};
/// One line of text. Enter, or leaving it, gives the command if the text has changed, and Escape
/// puts it back. Enter gives it for an unchanged text too.
Element field(std::string value, Gives<std::string> change, FieldSettings settings = {});

// Following.

/// `{.name = "hero"}`, `{.effect = "talking"}` or `{.entity = hero}`.
struct Followed {
  Name name;
  Name effect;  ///< every entity that bears it
  Entity entity;
  Vec3 offset;  ///< from its position, in metres
};
/// Stands above the entity in each feed that shows it. `at` on the content says which of its points
/// is there instead.
Element following(Followed whom, Element content);
Element following(Followed whom, std::function<Element(Entity)> content);

}  // namespace orrery::ui
