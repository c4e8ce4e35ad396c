// SDL's own path for gamepads, from a virtual one to the input of ticks.
#include <orrery/app/detail/sdl/pads.hpp>

#include "hands.hpp"
#include "support/display.hpp"
#include "support/virtual_pad.hpp"

namespace orrery::testing::input {

struct RealPads : ::testing::Test, Hands {
  RealPads() {
    bindings = {{{"jump", {Pad::south}, each_player}}};
    collector.devices().give_pads_to({0, 1});
  }
  std::vector<ControlMoved> pump() {
    std::vector<ControlMoved> moves;
    while (const std::optional<DeviceEvent> event = pads.poll()) {
      send(*event);
      if (const auto* moved = std::get_if<ControlMoved>(&*event)) moves.push_back(*moved);
    }
    return moves;
  }
  int jumper(VirtualPad& pad) {
    pump();
    pad.press(Pad::south);
    pump();
    pad.release(Pad::south);
    pump();
    return tick().held.at(0).player;
  }

  // A pad on the developer's desk would take the first seat.
  const bool only_virtual = SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT,
                                        "0xf055/0x0001,0xf055/0x0002") == SDL_TRUE;
  Pads pads;
};

TEST_F(RealPads, every_button_trigger_and_way_of_a_stick_arrives_as_itself) {
  VirtualPad pad;
  pump();
  for (const Enumerator& one : type_of<Pad>().enumerators) {
    const auto control = static_cast<Pad>(one.value);
    const float amount = control < Pad::left_trigger ? 1 : 0.75F;
    pad.push(control, amount);
    const std::vector<ControlMoved> moves = pump();
    ASSERT_EQ(moves.size(), 1U) << one.name;
    EXPECT_EQ(moves[0].control, Control(control)) << one.name;
    EXPECT_NEAR(moves[0].amount, amount, 0.001F) << one.name;
    pad.release(control);
    std::vector<ControlMoved> after;  // SDL holds back the release of the guide button a little
    ASSERT_TRUE(eventually([&] { return !(after = pump()).empty(); })) << one.name;
    EXPECT_EQ(after[0].amount, 0) << one.name;
  }
}

TEST_F(RealPads, a_stick_that_jumps_across_lets_go_of_the_side_that_it_left) {
  VirtualPad pad;
  pump();
  pad.press(Pad::left_stick_right);
  pump();
  pad.press(Pad::left_stick_left);
  pump();
  EXPECT_FALSE(collector.devices().is_down(Pad::left_stick_right));
  EXPECT_TRUE(collector.devices().is_down(Pad::left_stick_left));
}

TEST_F(RealPads, a_replugged_pad_returns_to_its_player_and_holds_nothing_while_away) {
  std::optional<VirtualPad> first(std::in_place, 1);
  std::optional<VirtualPad> second(std::in_place, 2);
  EXPECT_EQ(jumper(*second), 1);
  first->press(Pad::south);
  pump();
  EXPECT_EQ(tick().held, (Held{{"jump", 0, true}}));
  first.reset();
  second.reset();
  pump();
  EXPECT_EQ(tick(), Input());
  EXPECT_EQ(jumper(second.emplace(2)), 1);
  EXPECT_EQ(jumper(first.emplace(1)), 0);
}

TEST_F(RealPads, so_does_one_of_two_that_are_identical) {
  std::optional<VirtualPad> first(std::in_place);
  std::optional<VirtualPad> second(std::in_place);
  pump();
  first.reset();
  pump();
  EXPECT_EQ(jumper(*second), 1);
  EXPECT_EQ(jumper(first.emplace()), 0);
  second.reset();
  pump();
  EXPECT_EQ(jumper(second.emplace()), 1);
}

TEST(PadSeats, one_that_returns_to_a_taken_seat_gets_a_free_one) {
  PadSeats seats;  // a menu of one player
  seats.note({1, "a"});
  seats.note({1, "a", false});
  seats.note({2, "b"});
  seats.note({3, "a"});
  seats.give_to({0, 1});
  EXPECT_EQ(seats.player_of(2), 0);
  EXPECT_EQ(seats.player_of(3), 1);
}

}  // namespace orrery::testing::input
