// Rules hear what befalls each kind of matter.
#include <orrery/rules/rules.hpp>

#include "yard.hpp"

namespace orrery::matter_test {
namespace {

struct Hear {
  Entity entity;
  std::string moment;
};
struct MomentTally {
  std::map<std::string, int> times;
};

template <class... Moments>
void listen(Rules& rules) {
  using namespace orrery::language;
  rules.role(
      "witness",
      on<Moments>(type_of<Moments>().name).then(self.does(Hear{{}, type_of<Moments>().name}))...);
}

template <class... Moments>
void expect_rules_to_hear() {
  const auto set_out = [](Spawner spawner) {
    const auto add = [&](Vec2 at, auto thing) {
      spawner.spawn(Position::at(at), std::move(thing), plays("witness"));
    };
    add({-15, 0.5F}, box({1, 1}));
    add({-8, 0.1F}, Tub{.full = 1});
    add({-8, 4}, crate());
    add({8, 0.4F}, crate());
    add({8.8F, 0.1F}, VoxelModel::of({2, 2, 2}, 0.05F, {{}}, [](int, int, int) { return 1; }));
    add({10, 0}, StoneWall{.size = {2, 2, 0.5F}});
    add({8, 2}, WindowPane{});
    add({20, 2}, WindowPane{});
  };
  const auto wreck = [](Time time, Emit<Blow> blows, Commands<Hear> news,
                        Resource<MomentTally> heard) {
    if (time.tick == 30) blows({Blow::Kind::blast, {8.8F, 0.3F, 0.2F}, {}, 2e6F, 4});
    if (time.tick == 30) blows({Blow::Kind::strike, {20, 2, 0}, {0, 0, -1}, 200});
    for (const auto& [one, player] : news) ++heard->times[one.moment];
  };
  const auto add_plugins = [](Plugins& plugins) {
    plugins.add<Land>(Landform{.area = {{-30, -3}, {30, 3}}});
    add_matter(plugins, plugins.add<Calendar>());
  };
  RunningGame game = RunningGame::start(Game{{},
                                             stage("yard")
                                                 .plugins(add_plugins)
                                                 .rules(listen<Moments...>)
                                                 .spawn(set_out)
                                                 .systems(wreck)})
                         .value();
  game.run(300).value();
  for (const std::string& moment : {type_of<Moments>().name...})
    EXPECT_TRUE(game.world().resource<MomentTally>()->times.contains(moment)) << moment;
}

}  // namespace

TEST(MatterMoments, reach_the_rules_of_bodies_water_models_walls_and_panes) {
  expect_rules_to_hear<BodySlept, BodyDipped, TubSpilt, GotWet, Chipped, PieceCameOff, CrumbledAway,
                       StonesLoosened, StoneLanded, PaneCracked, PaneShattered>();
}

}  // namespace orrery::matter_test
