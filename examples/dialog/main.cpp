// An inn on a wet night. What you say makes a friend or an enemy of its keeper.
#include <orrery/app/app.hpp>
#include <orrery/contracts/side.hpp>
#include <orrery/plugins/dialog/dialog.hpp>
#include <orrery/plugins/dialog/paint.hpp>
#include <orrery/plugins/motion/motion.hpp>
#include <orrery/plugins/text/paint.hpp>
#include <orrery/rules/rules.hpp>

#include "paint.hpp"

namespace inn {
namespace {
using namespace std::string_view_literals;  // such a name keeps its text, for dumps and messages

void add_plugins(Plugins& plugins) {
  plugins.add<Motion>();
  define_terms(plugins.add<Dialog>().read(plugins.world().resource<Options>()->script));
}

void place_people(Spawner spawner) {
  spawner
      .create(Position{2.5F, 0}, Velocity{}, Course{}, Steering{.max_speed = 4}, Purse{},
              OnSide{"travellers"sv}, plays("traveller"))
      .name("traveller");
  spawner.create(Position{9.6F, 0}, Talker{"carter"sv}).name("Bram");
  spawner
      .create(Position{15.2F, 0}, Talker{"innkeeper"sv}, Regard{}, OnSide{"locals"sv},
              plays("innkeeper"))
      .name("Odile");
}

Result<> translate(Scenes& scenes) {
  return load_translations(scenes, "text", scenes.world().resource<Options>()->language);
}

Stage taproom() {
  return stage("taproom")
      .space({.size = {18, 2}, .edges = Edges::stop, .origin = {1, -1}})
      .plugins(add_plugins)
      .rules(define_rules)
      .spawn(place_people)
      .systems(systems())
      .controls({{"left", {Key::left, Key::a, Pad::left, Pad::left_stick_left}},
                 {"right", {Key::right, Key::d, Pad::right, Pad::left_stick_right}},
                 {"talk", {Key::space, Key::enter, Key::e, Pad::south}}})
      .scenes(translate, set_theme, draw_room, draw_people, paint_inn, dialog_window);
}

}  // namespace
}  // namespace inn

ORRERY_GAME {
  return orrery::Game{{.title = "Dialog", .demo = "demo.yaml"}, inn::Options{}, inn::taproom()};
}
