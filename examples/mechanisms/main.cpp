// A dungeon whose lever, plate, gate and trapdoors are wired by sentences: see rules.cpp.
#include <orrery/app/app.hpp>
#include <orrery/rules/commands.hpp>

#include "paint.hpp"

using namespace mechanisms;

ORRERY_GAME {
  return Game{{.title = "Mechanisms", .demo = "demo.yaml"},
              Options{},
              stage("dungeon")
                  .space({.size = {26, 13}, .edges = Edges::stop})
                  .plugins([](Plugins& plugins) {
                    auto& motion = plugins.add<Motion>();
                    plugins.add<Collision>(motion);
                    auto& board =
                        plugins.add<Board>(BoardLayout{.legend = {{"x", {.thing = "trapdoor"}}}});
                    plugins.add<Navigation>(board, plugins.add<Travel>(motion));
                  })
                  .rules(define_rules)
                  .kinds(define_kinds)
                  .spawn(load_dungeon, lay_cells(), fit_space, settle_briefing)
                  .systems(systems())
                  .controls({{"left", {Key::left, Key::a}},
                             {"right", {Key::right, Key::d}},
                             {"up", {Key::up, Key::w}},
                             {"down", {Key::down, Key::s}},
                             {"use", {Key::e, Key::space}},
                             {command(PlayOn{}), {Key::enter}}})
                  .scenes(add_art, paint_dungeon, paint_hud)};
}
