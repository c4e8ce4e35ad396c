// Selecting units, and the commands that name the selection.
#include "cameras.snippets.hpp"
#include "input.snippets.hpp"
#include "seat.hpp"

namespace orrery::testing::selecting {

struct Order {
  std::vector<Entity> units;
  Vec2 to;
};
struct Attack {
  Entity entity;
  Entity target;
};
struct Given {
  std::vector<Order> orders;
  std::vector<Attack> attacks;
  std::vector<int> players;
};
using Units = std::vector<Entity>;

// In a window of 800 by 400, each player's feed shows 20 m on 400 pixels.
constexpr Entity first{0, 1};
constexpr Entity second{1, 1};
constexpr Entity foe{2, 1};
constexpr Entity far_off{3, 1};

Game armies(Camera camera = {{10, 10}, 20}) {
  const auto muster = [](Spawner spawner, Resource<Given> given) {
    *given = {};
    spawner.spawn(Position{5, 15}, Selectable{}, OwnedBy{"Red"});
    spawner.spawn(Position{10, 15}, Selectable{}, OnSide{"east"});
    spawner.spawn(Position{10, 10}, Selectable{}, OwnedBy{"Blue"});
    spawner.spawn(Position{39, 5}, Selectable{}, OwnedBy{"Red"});
  };
  const auto note = [](Commands<Order> orders, Commands<Attack> attacks, Resource<Given> given) {
    for (const auto& [order, player] : orders) {
      given->orders.push_back(order);
      given->players.push_back(player);
    }
    for (const auto& [attack, player] : attacks) given->attacks.push_back(attack);
  };
  const auto feeds = [camera](Scenes& scenes) {
    scenes.feed({"left", {{0, 0}, {0.5F, 1}}, 0, camera, true});
    scenes.feed({"right", {{0.5F, 0}, {1, 1}}, 1, camera, true});
  };
  return Game{{},
              stage("field")
                  .space({{40, 40}, Edges::wrap})
                  .spawn(muster)
                  .systems(note)
                  .players({{"Red", rgb(0xff0000), "east"}, {"Blue", rgb(0x0000ff)}})
                  .controls({{command(Order{{the_selected}, the_cursor}, each_player),
                              {PointerButton::right}},
                             {command(Attack{the_selected, the_hovered}), {Key::a}},
                             {command(SelectNext{}), {Key::tab}},
                             {command(SelectAll{}), {Key::q}}})
                  .scenes(feeds, selection())};
}

struct Selecting : ::testing::Test {
  Units selected(int player = 0) {
    const std::span<const Entity> all = selected_by(player, seat.play.view());
    return {all.begin(), all.end()};
  }
  const Given& given() {
    seat.play.step().value();
    return *seat.game.world().resource<Given>();
  }

  Scratch scratch;
  Seat seat{armies(), {.slots = SaveSlots(scratch / "saves")}, {800, 400}};
};

TEST_F(Selecting, a_click_takes_ones_own_unit_and_shift_adds_and_drops) {
  seat.click({108, 100});
  EXPECT_EQ(selected(), Units{first});
  seat.play.press(Key::left_shift);
  seat.click({200, 100});
  EXPECT_EQ(selected(), (Units{first, second}));
  seat.click({100, 100});
  EXPECT_EQ(selected(), Units{second});
  seat.play.release(Key::left_shift);
  seat.click({200, 200});
  EXPECT_EQ(selected(), Units{});
  seat.click({112, 100});  // its radius is 10 pixels
  EXPECT_EQ(selected(), Units{});
}

TEST_F(Selecting, a_marquee_takes_what_it_touches_for_the_player_of_the_feed_where_it_began) {
  seat.drag({250, 250}, {105, 50});
  EXPECT_EQ(selected(), (Units{first, second}));
  seat.drag({700, 250}, {20, 20});
  EXPECT_EQ(selected(1), Units{foe});
  EXPECT_EQ(selected(), (Units{first, second}));
}

TEST_F(Selecting, rings_are_in_the_owners_colour_and_a_selection_shows_in_its_players_feed_alone) {
  seat.click({100, 100});
  seat.point({200, 200});
  const Image picture = seat.picture();
  EXPECT_EQ(picture.at(111, 100), rgb(0xff0000));
  EXPECT_EQ(picture.at(511, 100), picture.at(550, 150));
  EXPECT_GT(picture.at(210, 200).b, picture.at(210, 200).r + 100);
}

TEST_F(Selecting, stand_ins_become_entities_and_a_place_before_a_command_is_given) {
  seat.tap({PointerButton::right, Key::a});
  EXPECT_TRUE(given().orders.empty());
  seat.drag({50, 50}, {250, 150});
  seat.point({300, 300});
  seat.tap({PointerButton::right, Key::a});
  ASSERT_EQ(given().orders.size(), 1U);
  EXPECT_EQ(given().orders[0].units, (Units{first, second}));
  EXPECT_LT(length(given().orders[0].to - Vec2{15, 5}), 0.01F);
  EXPECT_TRUE(given().attacks.empty());

  seat.point({200, 200});
  seat.tap({Key::a});
  ASSERT_EQ(given().attacks.size(), 2U);
  EXPECT_EQ(given().attacks[1].entity, second);
  EXPECT_EQ(given().attacks[1].target, foe);

  seat.click({600, 200});
  seat.tap({PointerButton::right});
  EXPECT_EQ(given().players, (std::vector{0, 1}));
  EXPECT_EQ(given().orders.back().units, Units{foe});
}

TEST_F(Selecting, commands_select_all_or_the_next_and_a_save_keeps_the_selection) {
  seat.tap({Key::q});
  EXPECT_EQ(selected(), (Units{first, second, far_off}));
  seat.tap({Key::tab, Key::tab, Key::f5, Key::tab});
  EXPECT_EQ(selected(), Units{far_off});
  seat.tap({Key::f9});
  EXPECT_EQ(selected(), Units{second});
  seat.play.give(command(Select{{foe, first}, true}));
  EXPECT_EQ(selected(), (Units{first, second}));
}

TEST(Selection, picks_what_any_camera_shows_also_across_a_seam) {
  for (const Camera& camera : {Camera{{2, 5}, 20, 1}, Camera::isometric({2, 5}, 20),
                               Camera::looking_at({4, -4, 7}, {2, 5, 0}, 1)}) {
    Seat seat(armies(camera), {}, {800, 400});
    seat.click(camera.to_screen({-1, 5}, {400, 400}));
    ASSERT_EQ(selected_by(0, seat.play.view()).size(), 1U);
    EXPECT_EQ(selected_by(0, seat.play.view())[0], far_off);
  }
}

TEST(InputManual, the_selected_march_to_the_cursor) {
  Seat seat(Game{{}, manual::input::field()});
  const Camera camera = seat.play.view().feeds[0].camera;
  seat.click(camera.to_screen({3, 0}, seat.size));
  seat.point(camera.to_screen({1, 2}, seat.size));
  seat.tap({PointerButton::right});
  seat.wait(120);
  EXPECT_LT(length(seat.game.world().get<Position>(second)->xy() - Vec2{1, 2}), 0.05F);
  EXPECT_EQ(seat.play.shared<ControlHints>().of_each({"left", "right"}), "A D");
  seat.tap({Pad::south});
  EXPECT_EQ(seat.play.shared<ControlHints>().of_each({"left", "right"}), "L stick");
}

TEST(CamerasManual, each_feed_follows_its_own_players_hero) {
  using manual::cameras::Hero;
  Stage valley = manual::cameras::valley();
  valley.players = {{{"Red"}, {"Blue"}}};
  valley.spawn.emplace_back([](Spawner spawner) {
    spawner.spawn(Position{10, 10}, Hero{}, OwnedBy{"Blue"});
    spawner.spawn(Position{30, 40}, Hero{}, OwnedBy{"Red"});
  });
  Seat seat(Game{{}, valley});
  EXPECT_EQ(seat.play.view().feeds[0].camera.center, (Vec2{30, 40}));
  EXPECT_EQ(seat.play.view().feeds[1].camera.center, (Vec2{10, 10}));
}

}  // namespace orrery::testing::selecting
