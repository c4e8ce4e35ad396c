// A plugin from outside the engine: it includes no `detail` header and names nothing in one.
#include <orrery/check/gtest.hpp>
#include <orrery/game/kinds.hpp>
#include <orrery/game/spawns.hpp>
#include <orrery/rules/rules.hpp>

#include "support/files.hpp"

namespace kitchen {
using namespace orrery;

struct Element {  // a knob
  int degrees_a_tick = 5;
};
struct Water {  // running state
  int degrees = 20;
};
struct Boiled {  // a moment
  Entity entity;
  int degrees = 0;
};
struct Hot {};   // a fact
struct Refill {  // a command
  Entity entity;
  int degrees = 20;
};
struct Mains {  // a knob of the plugin itself
  bool on = true;
};
struct Wiring {  // a section of the stage
  static constexpr int order = 250;
  int boils_at = 100;
};

class Kettles : public Plugin {
 public:
  void install(Setup& setup) override {
    const int boils_at =
        setup.section<Wiring>() != nullptr ? setup.section<Wiring>()->boils_at : 100;
    setup.kinds().supply<Water>(Element{});
    setup.add(System("refills", [](Commands<Refill> refills, Lookup<Water> waters) {
      for (const auto& [refill, player] : refills) {
        if (Water* water = waters.get(refill.entity)) water->degrees = refill.degrees;
      }
    }));
    setup.add(System("kettles",
                     [boils_at](Resource<const Mains> mains, Query<Water, const Element> kettles,
                                Notice<Boiled> boiled, Tell<Hot> hot) {
                       kettles.each([&](Entity kettle, Water& water, const Element& element) {
                         const int before = water.degrees;
                         if (mains->on && before < boils_at)
                           water.degrees += element.degrees_a_tick;
                         if (before < boils_at && water.degrees >= boils_at)
                           boiled({kettle, water.degrees});
                         water.degrees > 60 ? hot(kettle) : hot.retract(kettle);
                       });
                     }));
  }
};

void define_rules(Rules& rules) {
  using namespace orrery::language;
  rules.effect("furred", alter([](Element& element) { element.degrees_a_tick = 2; }));
  rules.effect("blown", lasts(ticks(4)), alter([](Mains& mains) { mains.on = false; }));
  rules.effect("steaming");
  rules.role("kettle", on<Boiled>("boils")
                           .when(self.has([](const Water& water) { return water.degrees == 90; }))
                           .then(put("furred").on(self), put("blown").on(plugin<Kettles>()),
                                 self.does(Refill{})));
  rules.plan("steam", loop("steam").when(self.is<Hot>()).then(hold("steaming").on(self)));
}

Game kitchen() {
  return Game{{},
              stage("kitchen")
                  .plugins([](Plugins& plugins) { plugins.add<Kettles>(); })
                  .section(Wiring{.boils_at = 90})
                  .rules(define_rules)
                  .kinds([](Kinds& kinds) {
                    kinds.add("kettle", Water{}).plays("kettle").follows("steam");
                  })
                  .spawn([](KindSpawner spawns) { spawns.spawn("kettle").name("kettle"); })};
}

TEST(ThirdParty, adds_a_moment_a_fact_a_knob_a_command_and_a_section) {
  RunningGame game = RunningGame::start(kitchen()).value();
  const World& world = game.world();
  const Entity kettle = world.named("kettle");
  const auto degrees = [&] { return world.get<Water>(kettle)->degrees; };
  game.run(9).value();
  EXPECT_EQ(degrees(), 65);
  EXPECT_FALSE(bears(world, kettle, "steaming"));
  game.run(5).value();
  EXPECT_EQ(degrees(), 90);
  EXPECT_TRUE(bears(world, kettle, "steaming"));
  EXPECT_TRUE(bears(world, plugin_entity<Kettles>(world), "blown"));
  game.run(3).value();
  EXPECT_EQ(degrees(), 20);
  EXPECT_FALSE(bears(world, kettle, "steaming"));
  game.run(3).value();
  EXPECT_EQ(degrees(), 26);
  game.step({.commands = {command(Refill{kettle, 50})}}).value();
  EXPECT_EQ(degrees(), 52);
}

TEST(ThirdParty, passes_the_checks) {
  EXPECT_TRUE(passes_checks(kitchen(), {.ticks = 120, .wait_for_clock = false}));
}

TEST(ThirdParty, its_section_without_the_plugin_is_a_mistake) {
  const auto started = RunningGame::start(Game{{}, stage("x").section(Wiring{})});
  EXPECT_TRUE(orrery::testing::contains(started.error().message,
                                        "no plugin reads the section kitchen::Wiring"));
}

}  // namespace kitchen
