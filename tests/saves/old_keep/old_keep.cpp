// The first version of a small game, whose saves and replays the later one in keep.hpp must open.
// It wrote the fixtures, so a change here must leave its simulation as it is.
#include <orrery/app/app.hpp>
#include <orrery/input/actions.hpp>
#include <orrery/rules/commands.hpp>
using namespace orrery;

struct Options {
  std::int16_t guards = 3;
};
enum class Mood : std::uint8_t { calm, angry, fleeing };
struct Sword {
  int sharpness = 0;
};
struct Bow {
  std::vector<std::uint8_t> arrows;
};
struct Life {
  std::int16_t hp = 10;
  float armour = 0.5F;
  Mood mood = Mood::calm;
};
struct Guard {
  std::string name;
  std::variant<Sword, Bow> weapon;
  Entity captain;
};
struct Purse {
  int gold = 0;
  int cents = 0;
};
struct Curse {
  std::string words;
  std::map<std::string, std::optional<float>> strengths;
  std::array<Name, 2> gods;
};
struct Haunted {};
struct Omens {
  std::vector<Curse> seen;
};
struct Bell {
  int stroke = 0;
};
struct Tower {
  int rung = 0;
};
struct Ears {
  std::vector<int> heard;
};
struct Pay {
  int amount = 0;
};

struct Ringer : Plugin {
  void install(Setup& setup) override {
    setup.add(
        System("ring", [](Resource<Tower> tower, Emit<Bell> bells) { bells({++tower->rung}); }));
  }
};
struct Listener : Plugin {
  void install(Setup& setup) override {
    setup.add(System("listen", [](Resource<Ears> ears, Events<Bell> bells) {
      for (const Bell& bell : bells) ears->heard.push_back(bell.stroke);
    }));
  }
};

void muster(World& world) {
  const Curse curse{
      "begone", {{"cold", 0.25F}, {"fear", std::nullopt}}, {Name(std::string("Nox")), {}}};
  const Entity captain =
      world.spawn(Life{30}, Guard{"captain", Sword{7}}, Purse{2, 50}, curse, Haunted{});
  for (int i = 0; i < world.resource<Options>()->guards; ++i) {
    world.spawn(Life{static_cast<std::int16_t>(10 + i), 1, static_cast<Mood>(i % 3)},
                Guard{"guard " + std::to_string(i), Bow{{1, 2, 200}}, captain});
  }
  world.despawn(world.spawn(Life{}));
  world.set_resource(Omens{{curse}});
}

void live(Actions actions, Commands<Pay> payments, Query<Life> lives, Query<Purse> purses) {
  lives.each([&](Life& life) {
    life.hp = static_cast<std::int16_t>(life.hp + (actions.held("rest") ? 1 : 0));
  });
  for (const auto& payment : payments)
    purses.each([&](Purse& purse) { purse.gold += payment.value.amount; });
}

ORRERY_GAME {
  return Game{{.title = "Keep", .tick_rate = 1},
              Options{},
              stage("yard")
                  .plugins([](Plugins& plugins) {
                    plugins.add<Listener>();
                    plugins.add<Ringer>();
                  })
                  .spawn(muster)
                  .systems(System("live", live))
                  .controls({{"rest"}})};
}
