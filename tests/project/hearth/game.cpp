// The simulation, and the stages.
#include "game.hpp"

namespace hearth {
namespace {

constexpr int ticks_between_packs = 200;
constexpr int ticks_between_waves = 360;
constexpr int hay_per_wave = 4;
constexpr int packs_in(int wave) { return 3 + wave; }

struct WolfRow {
  Vec2 at;
  Entity den;
};

void define_rules(Rules& rules) {
  using namespace orrery::language;
  rules.effect("ablaze", alter([](Fixture& bale) { bale.cost = 3; }),
               alter([](SoundLoop& crackle) { crackle.volume = 0.5F; }));
  rules.effect("bold");
  rules.effect("wary", lasts(2.5s));
  rules.effect("fleeing", alter([](Steering& legs) { legs.max_speed *= 2; }));
  rules.effect("thieving");

  rules.role("bale",
             on<CaughtFire>("flares").then(put("ablaze").on(self), self.does(Sound{"flare"})),
             on<FireWentOut>("goes out").then(take("ablaze").from(self)),
             on<BurntUp>("crumbles").then(self.does(Despawn{})));

  const Subject den = found_by("its den", [](const Wolf& wolf) { return wolf.den; });
  const Step go_home = self.does(GoTo{.radius = 0.6F}, &GoTo::target, den);
  const Step prowl = self.does(GoTo{.radius = 0.9F}, &GoTo::target, named("hearth"));
  const Step count_scared = the_world.edits([](Night& night) { ++night.scared; });
  const Step take_ember =
      the_world.edits([](Night& night) { night.embers = std::max(night.embers - 1, 0); });
  const Condition is_hunting = not self.bears("fleeing") and not self.bears("wary");
  rules.role(
      "wolf", every(0.25s, "prowls").when(is_hunting).then(prowl),
      every_tick("shies")
          .when(is_hunting and nearby(scare_radius).bears("ablaze"))
          .then(
              self.does(Sound{"yelp"}), go_home,
              first_of(
                  in_order(take("bold").from(self), put("wary").on(self)).when(self.bears("bold")),
                  in_order(put("fleeing").on(self), count_scared))),
      on<ReachedGoal>("steals")
          .when(is_hunting and other.has<Hearth>())
          .then(take_ember, self.does(Sound{"growl"}), put("thieving").on(self),
                put("fleeing").on(self), go_home),
      on<ReachedGoal>("slips away")
          .when(self.bears("fleeing") and other.has<Den>())
          .then(self.does(Despawn{})));
}

void define_kinds(Kinds& kinds) {
  const Steering brisk{.max_speed = 5, .max_acceleration = 50};
  kinds.add("ash", Warden{}, Mobility{}, brisk).owned_by("Ash");
  kinds.add("birch", Warden{}, Mobility{}, brisk).owned_by("Birch");
  kinds.add("hearth", Hearth{}, Position{});
  kinds.add<Den>("den", Position{}, [](const Den& den) { return den; });
  // A layer 5 cm deep burns for about 13 seconds.
  kinds
      .add("bale", Bale{}, Position{}, Fuel::box({0.8F, 0.8F, 0.05F}, substances::grass, 0.4F),
           Fixture{.solid = false}, SoundLoop{"crackle", 0})
      .plays("bale");
  const auto from_den = [](const WolfRow& row) { return Wolf{row.den}; };
  kinds.add<WolfRow>("wolf", from_den, Mobility{}, Steering{.max_speed = 1.8F}).plays("wolf");
  kinds.add<WolfRow>("old wolf", from_den, Mobility{}, Steering{.max_speed = 1.5F})
      .plays("wolf")
      .bears("bold");
}

void steer(Owners owners, Query<Course, With<Warden>> wardens) {
  wardens.each([&](Entity warden, Course& course) {
    const PlayerActions hand = owners.actions_of(warden);
    course.direction = {hand.axis("left", "right"), hand.axis("down", "up")};
  });
}

void lay_hay(Owners owners, Query<const Position, With<Warden>> wardens,
             Query<const Position, With<Bale>> bales, Query<const Position, With<Hearth>> hearths,
             Resource<const CellMap> cells, Resource<Night> night, KindSpawner spawns,
             Cue<Sound> sound) {
  std::vector<Vec2> taken;
  bales.each([&](const Position& at) { taken.push_back(at.xy()); });
  wardens.each([&](Entity warden, const Position& feet) {
    if (!owners.actions_of(warden).pressed("lay")) return;
    const Vec2 place = cells->grid.center_of(cells->grid.cell_at(feet.xy()));
    bool may = night->hay > 0 && std::ranges::count(taken, place) == 0;
    hearths.each([&](const Position& at) { may = may && length(at.xy() - place) > bare_radius; });
    sound({may ? Name("thud") : Name("no")}, warden);
    if (!may) return;
    taken.push_back(place);
    --night->hay;
    spawns.spawn("bale", Position::at(place));
  });
}

void light_hay(Owners owners, Query<const Position, With<Warden>> wardens,
               Query<const Position, const Fuel> bales, Emit<Command<Kindle>> kindle) {
  wardens.each([&](Entity warden, const Position& hand) {
    if (!owners.actions_of(warden).pressed("light")) return;
    std::optional<Vec3> nearest;
    float least = torch_reach;
    bales.each([&](const Position& at, const Fuel& fuel) {
      const float gap = length(at.xy() - hand.xy());
      if (gap >= least || fuel.is_alight()) return;
      least = gap;
      nearest = at.xyz();
    });
    if (nearest) kindle({{.point = *nearest, .seconds = 1, .kilowatts = 60}});
  });
}

void send_packs(Resource<Night> night, Query<const Den, const Position> dens, KindSpawner spawns,
                Cue<Sound> sound) {
  if (night->outcome != Outcome::open || night->packs_sent == packs_in(night->wave)) return;
  if (--night->wait > 0) return;
  night->wait = ticks_between_packs;
  if (++night->packs_sent == 1) sound({"howl"});
  const Name kind = night->wave > 1 && night->packs_sent == 3 ? Name("old wolf") : Name("wolf");
  dens.each([&](Entity entity, const Den& den, const Position& at) {
    if (den.first_wave <= night->wave) spawns.spawn(kind, WolfRow{at.xy(), entity});
  });
}

void judge(Resource<Night> night, Query<const Wolf> wolves, Cue<Sound> sound) {
  if (night->outcome != Outcome::open) return;
  if (night->embers == 0) {
    night->outcome = Outcome::lost;
    sound({"howl", 1, 0.7F});
    return;
  }
  if (night->packs_sent < packs_in(night->wave) || !wolves.empty()) return;
  sound({"chime"});
  if (night->wave == waves) {
    night->outcome = Outcome::won;
    return;
  }
  ++night->wave;
  night->packs_sent = 0;
  night->wait = ticks_between_waves;
  night->hay += hay_per_wave * (night->wave - 1);
}

std::vector<PlayerSettings> wardens() {
  return {{.name = "Ash", .color = rgb(0xd890f0)}, {.name = "Birch", .color = rgb(0x68b8f0)}};
}

std::vector<Binding> night_controls() {
  return {{"up", {Key::w, Pad::left_stick_up}},
          {"left", {Key::a, Pad::left_stick_left}},
          {"down", {Key::s, Pad::left_stick_down}},
          {"right", {Key::d, Pad::left_stick_right}},
          {"light", {Key::space, Pad::south}},
          {"lay", {Key::e, Pad::west}},
          {"up", {Key::up, Pad::left_stick_up}, 1},
          {"left", {Key::left, Pad::left_stick_left}, 1},
          {"down", {Key::down, Pad::left_stick_down}, 1},
          {"right", {Key::right, Pad::left_stick_right}, 1},
          {"light", {Key::enter, Pad::south}, 1},
          {"lay", {Key::slash, Pad::west}, 1},
          {command(ToggleScene{"pause"}), {Key::escape, Pad::start}}};
}

Stage title() {
  return stage("title").space({.size = {25, 14}}).players(wardens()).scenes(add_yard, add_title);
}

Stage night() {
  return stage("night")
      .plugins([](Plugins& plugins) {
        auto& motion = plugins.add<Motion>();
        auto& board = plugins.add<Board>();
        plugins.add<Navigation>(board, plugins.add<Travel>(motion));
        plugins.add<Fire>(FireSettings{.up = {0, 0, 1}});
        plugins.add<SoundCommands>();
      })
      .rules(define_rules)
      .kinds(define_kinds)
      .spawn(from_board_file(level_file))
      // `judge` is first, since a pack that has just been sent is not yet alive.
      .systems(before<Motion>(steer), lay_hay, light_hay, judge, send_packs)
      .players(wardens())
      .controls(night_controls())
      .scenes(add_yard, add_night_screens, add_sounds);
}

}  // namespace
}  // namespace hearth

ORRERY_GAME {
  using namespace orrery;
  return Game{{.title = "Hearth",
               .demo = "demo.yaml",
               .online = {.usual_commands = false, .open_commands = {&type_of<EnterStage>()}}},
              hearth::title(),
              hearth::night()};
}
