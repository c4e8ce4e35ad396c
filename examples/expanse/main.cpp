// A hundred thousand boxes, of which only those near the camera or the comet are awake.
#include <orrery/app/app.hpp>
#include <orrery/core/random.hpp>
#include <orrery/game/play_commands.hpp>
#include <orrery/plugins/bands/bands.hpp>
#include <orrery/plugins/collision/collision.hpp>
#include <orrery/plugins/minimap/mark.hpp>
#include <orrery/rules/commands.hpp>

#include "expanse.hpp"

namespace expanse {

struct Options {
  int boxes = 100'000;
};

struct Home {
  Vec2 place;
};

namespace {

Result<> scatter(Resource<const Options> options, Spawner spawner, Resource<Random> random) {
  if (options->boxes < 0 || options->boxes > 400'000)
    return Error{ErrorCode::malformed, "give from 0 to 400000 `boxes`."};
  for (int i = 0; i < options->boxes; ++i) {
    const Position at = Position::at(random->within({{}, {side, side}}));
    const float size = random->between(2.5F, 5);
    spawner.spawn(Banded{}, at, Home{at.xy()}, Velocity::of(random->in_disc(24)), Box{{size, size}},
                  Collider{size * size, 1});
  }
  spawner
      .create(BandAnchor{}, Position{1200, 1300}, Velocity{70, 25}, MinimapMark{rgb(0xffd84a), 8})
      .name("comet");
  return {};
}

/// Or they would all drift out of the bands in time, and fall asleep along the rim.
void turn_for_home(BandedQuery<Velocity, const Position, const Home> boxes,
                   Resource<const Space> space) {
  boxes.each([&](float /*dt*/, Velocity& velocity, const Position& at, const Home& home) {
    const Vec2 back = space->offset(at.xy(), home.place);
    if (length(back) > 24 && dot(back, velocity.xy()) < 0) velocity.set_xy(-velocity.xy());
  });
}

}  // namespace
}  // namespace expanse

ORRERY_GAME {
  using namespace expanse;
  return Game{{.title = "Expanse", .demo = "demo.yaml"},
              Options{},
              stage("expanse")
                  .space({{side, side}, Edges::wrap})
                  .plugins([](Plugins& plugins) {
                    plugins.add<Collision>(plugins.add<Motion>());
                    plugins.add<Bands>(
                        BandSettings{.bands = {{130, 1}, {300, 4}}, .sector = 64, .margin = 8});
                  })
                  .spawn(scatter)
                  .systems(turn_for_home)
                  .controls({{command(ToggleScene{"bands"}), {Key::b}, "show the bands"},
                             {command(SwitchBands{}), {Key::o}, "switch them off or on"}})
                  .scenes(add_picture)};
}
