// Sun, lamps and shadows on a flat board: a tower's shadow swings round, and lava glows.
#include <orrery/app/app.hpp>
#include <orrery/core/random.hpp>
#include <orrery/game/kinds.hpp>
#include <orrery/game/play_commands.hpp>
#include <orrery/game/spawns.hpp>
#include <orrery/plugins/board/board.hpp>
#include <orrery/plugins/calendar/calendar.hpp>
#include <orrery/plugins/driving/driving.hpp>
#include <orrery/plugins/looks/look.hpp>
#include <orrery/plugins/meshes/mesh_look.hpp>
#include <orrery/rules/commands.hpp>

#include "yard.hpp"

namespace yard {

struct Stroller {};

namespace {

BoardLayout ground() {
  return {.kinds = {{"lava", {.land = false, .color = rgb(0xff5a14)}},
                    {"rock", {.color = rgb(0x5c5654)}},
                    {"road", {.color = rgb(0xb4a890)}},
                    {"wall", {.solid = true, .height = 1.1F, .color = rgb(0xb0a898)}}},
          .legend = {{"!", {"lava"}},
                     {"^", {"rock"}},
                     {"*", {"lava", "glow"}},
                     {"I", {"road", "tower"}},
                     {"i", {"road", "pillar"}},
                     {"L", {"road", "lantern"}},
                     {"w", {"grass", "stroller"}}},
          .rows = {"..............................", "..TTT.....................TT..",
                   ".TTTTT..........T........TTTT.", "..TTT....................TTT..",
                   "...T.....=====.......^^^......", ".........=====......^^!!^^....",
                   ".........==I==..w..^^!!!!^^...", "...w.....=====.....^!!*!!!^...",
                   ".........=====.....^^!!!!^^...", "...##......==.......^^!!^^....",
                   "...#.......======i===^!!^.....", "...#...w...=========.^!*^.....",
                   "...........==i===L==..^!!^....", "..~~~........=======...^^^....",
                   ".~~~~~.......=====i=..w.......", ".~~~~~~...w...................",
                   "..~~~~.............###.....T..", "....,....................TTT..",
                   "..T...........w...........T...", ".............................."}};
}

void add_plugins(Plugins& plugins) {
  plugins.add<Driving>(plugins.add<Motion>());
  plugins.add<Board>(ground());
  plugins.add<Calendar>(
      CalendarSettings{{2026, 5, 1}, plugins.world().resource<Options>()->hour, 80, 0, {50, 0}});
}

void define_kinds(Kinds& kinds) {
  kinds.add("tower", MeshLook{"tower"}, Fixture{.size = {2.6F, 2.6F}, .height = 6});
  kinds.add("pillar", MeshLook{"pillar"}, Fixture{});
  kinds.add("lantern", Lantern{}, MeshLook{"post"}, Fixture{});
  kinds.add("glow", LampLook{rgb(0xff6a28), 1.5F, 5.5F, {0, 0, 1}});
  kinds.add("stroller", Stroller{}, Mobility{}, Steering{1.1F, 4},
            Look{"stroller", {0.9F, 1.35F}, colors::white, pivots::bottom}, Shading{Casts::patch});
  kinds.add("hero", Hero{}, Mobility{}, Steering{4, 30}, Driver{DriveStyle::compass},
            Look{"hero", {1.7F, 1.9F}, colors::white, pivots::bottom}, Shading{Casts::silhouette});
}

void set_out(KindSpawner spawns, Spawner spawner) {
  spawns.spawn("hero", Position{12, 6}).name("hero");
  spawner.spawn(Sun{.color = colors::white, .reach = 24});
}

void stroll(Time time, Resource<const Seed> seed,
            Query<Course, const Position, With<Stroller>> strollers) {
  strollers.each([&](Entity entity, Course& course, const Position& at) {
    Random random = hash_random(seed->value, (time.tick + 37 * entity.id()) / 150, entity.id());
    const Vec2 homeward = (Vec2{14, 9} - at.xy()) / 14;
    course.direction = random.chance(0.25F) ? Vec2{} : random.direction() + homeward;
  });
}

std::vector<Binding> controls() {
  std::vector<Binding> all = driving_controls();
  all.push_back({command(SetCalendar{.hours_on = 2}), {Key::t}, "later"});
  all.push_back({command(ToggleScene{"settings"}), {Key::l}, "the lantern's switch"});
  return all;
}

}  // namespace
}  // namespace yard

ORRERY_GAME {
  using namespace yard;
  return Game{{.title = "Light", .demo = "demo.yaml"},
              Options{},
              stage("yard")
                  .plugins(add_plugins)
                  .kinds(define_kinds)
                  .spawn(set_out)
                  .systems(before<Motion>(stroll))
                  .controls(controls())
                  .scenes(add_picture)};
}
