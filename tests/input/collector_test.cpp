#include <cmath>

#include <orrery/core/random.hpp>

#include "hands.hpp"

namespace orrery::testing::input {

TEST(Collector, a_key_a_button_the_wheel_and_a_pad_each_give_one_tick_of_an_action) {
  const std::vector<Control> controls{Key::space, PointerButton::left, Wheel::up, Pad::south,
                                      Pad::right_trigger};
  Hands hands{{{{"jump", controls}}}};
  for (const Control control : controls) {
    hands.tap(control);
    EXPECT_EQ(hands.tick().held, (Held{{"jump", 0, true}}));
    EXPECT_EQ(hands.tick(), Input());
  }
}

TEST(Collector, a_stick_gives_its_share_of_the_way_from_the_dead_zone_to_the_rim) {
  Hands hands{{{{"right", {Key::d, Pad::left_stick_right}}, {"gas", {Pad::right_trigger}}}}};
  hands.move(Pad::left_stick_right, 0.24F);
  EXPECT_EQ(hands.tick(), Input());
  hands.move(Pad::left_stick_right, 0.6F);  // half way from 0.25 to 0.95
  EXPECT_EQ(hands.tick().held, (Held{{"right", 0, true, 50}}));
  hands.move(Pad::left_stick_right, 0.32F);
  EXPECT_EQ(hands.tick().held, (Held{{"right", 0, false, 10}}));
  hands.move(Key::d, 1);
  EXPECT_EQ(hands.tick().held.at(0).amount, 100);
  hands.move(Key::d, 0);
  hands.move(Pad::left_stick_right, 0.96F);
  hands.move(Pad::right_trigger, 0.27F);  // a fifth of the way from 0.1 to 0.95
  EXPECT_EQ(hands.tick().held, (Held{{"right"}, {"gas", 0, true, 20}}));
  hands.move(Pad::left_stick_right, std::nanf(""));
  hands.move(Pad::right_trigger, 0.1F);
  EXPECT_EQ(hands.tick(), Input());
}

TEST(Collector, a_trembling_trigger_gives_one_press_and_one_command) {
  Hands hands{{{{"aim", {Pad::left_trigger}}, {command(Shout{1}), {Pad::left_trigger}}}}};
  int presses = 0;
  std::size_t commands = 0;
  for (const float amount : {0.11F, 0.09F, 0.14F, 0.11F, 0.14F, 0.51F, 0.49F, 0.52F, 0.45F, 0.9F}) {
    hands.move(Pad::left_trigger, amount);
    const Input input = hands.tick();
    presses += !input.held.empty() && input.held[0].again;
    commands += input.commands.size();
  }
  EXPECT_EQ(presses, 1);
  EXPECT_EQ(commands, 1U);
}

TEST(Collector, commands_come_in_the_order_of_presses_once_a_notch_and_never_for_a_repeat) {
  Hands hands{{{{command(Shout{1}), {Wheel::down}}, {command(Shout{2}), {Key::s}}}}};
  hands.move(Key::s, 1);
  EXPECT_EQ(hands.send(ControlMoved{Key::s, 1, true}).stroke, Stroke::repeat);
  hands.move(Wheel::down, 2);
  EXPECT_EQ(hands.tick().commands,
            (std::vector{command(Shout{2}), command(Shout{1}), command(Shout{1})}));
}

TEST(Collector, a_local_command_is_offered_and_never_enters_an_input) {
  Hands hands{{{{command(Peek{}), {Key::m}}, {command(Shout{}), {Key::m}}}}};
  const Gesture gesture = hands.move(Key::m, 1);
  EXPECT_EQ(hands.collector.local_commands_for(gesture, hands.bindings),
            std::vector{command(Peek{})});
  EXPECT_EQ(hands.tick().commands, std::vector{command(Shout{})});
}

TEST(Collector, shift_chooses_between_two_bindings_of_a_key_and_leaves_the_others_alone) {
  Hands hands{{{{"punch", {Key::p}},
                Binding("pose", {Key::p, Pad::start}).with_shift(),
                {"walk", {Key::w}}}}};
  hands.tap(Key::p);
  EXPECT_EQ(hands.tick().held, (Held{{"punch", 0, true}}));
  hands.tap(Pad::start);
  EXPECT_EQ(hands.tick().held, (Held{{"pose", 0, true}}));
  hands.move(Key::right_shift, 1);
  hands.tap(Key::p);
  hands.tap(Key::w);
  EXPECT_EQ(hands.tick().held, (Held{{"pose", 0, true}, {"walk", 0, true}}));
}

TEST(Collector, after_letting_go_a_key_counts_only_once_it_is_pressed_again) {
  Hands hands{{{{"walk", {Key::w}}}}};
  hands.move(Key::w, 1);
  hands.tick();
  hands.collector.let_go();
  hands.send(ControlMoved{Key::w, 1, true});
  EXPECT_EQ(hands.tick(), Input());
  hands.move(Key::w, 0);
  hands.move(Key::w, 1);
  EXPECT_EQ(hands.tick().held, (Held{{"walk", 0, true}}));
  hands.collector.note(ControlMoved{Key::w, 0});  // and a menu takes it
  EXPECT_EQ(hands.tick(), Input());
}

TEST(Collector, the_mouse_sets_off_only_its_players_bindings_and_a_drag_stays_theirs) {
  Hands hands{{{{"fire", {PointerButton::left}, 0}, {"fire", {PointerButton::left}, 1}}}};
  hands.collector.devices().give_mouse_to(1);
  hands.move(PointerButton::left, 1);
  hands.collector.devices().give_mouse_to(0);
  EXPECT_EQ(hands.tick().held, (Held{{"fire", 1, true}}));
  hands.move(PointerButton::left, 0);
  hands.collector.devices().give_mouse_to(std::nullopt);
  hands.tap(PointerButton::left);
  EXPECT_EQ(hands.tick(), Input());
}

TEST(Collector, agrees_with_a_model_of_keys_under_random_events) {
  const std::array keys{Key::a, Key::b, Key::c};
  Hands hands{{{{"ab", {Key::a, Key::b}}, {"c", {Key::c}, 1}}}};
  Random random = hash_random(5);
  std::array<bool, 3> down{};
  for (int tick = 0; tick < 2000; ++tick) {
    std::array<bool, 3> pressed{};
    for (auto events = random.below(4); events > 0; --events) {
      const auto which = random.below(3);
      if (random.chance(0.05F)) {
        hands.send(FocusLost{});
        down = {};
        continue;
      }
      const bool goes_down = random.chance(0.5F);
      hands.move(keys[which], goes_down ? 1 : 0);
      pressed[which] |= goes_down && !down[which];
      down[which] = goes_down;
    }
    Held expected;
    const bool fresh = pressed[0] || pressed[1];
    if (fresh || down[0] || down[1]) expected.push_back({"ab", 0, fresh});
    if (pressed[2] || down[2]) expected.push_back({"c", 1, pressed[2]});
    ASSERT_EQ(hands.tick().held, expected) << tick;
  }
}

struct Seats : ::testing::Test, Hands {
  Seats() {
    bindings = {{{"jump", {Key::space, Pad::south}, each_player}}};
    collector.devices().give_pads_to({0, 1});
  }
  void plug(int pad, const char* identity) { send(PadPlugged{pad, identity}); }
  void unplug(int pad) { send(PadPlugged{pad, "", false}); }
};

TEST_F(Seats, pads_go_to_players_in_order_and_come_back_in_any_order) {
  plug(7, "red");
  plug(3, "blue");
  tap(Pad::south, 3);
  EXPECT_EQ(tick().held, (Held{{"jump", 1, true}}));
  unplug(7);
  unplug(3);
  plug(8, "blue");
  plug(9, "red");
  EXPECT_EQ(player_of(8), 1);
  EXPECT_EQ(player_of(9), 0);
}

TEST_F(Seats, either_of_two_identical_pads_returns_to_its_player) {
  plug(0, "same");
  plug(1, "same");
  unplug(1);
  plug(2, "same");
  EXPECT_EQ(player_of(2), 1);
  unplug(0);
  plug(3, "same");
  EXPECT_EQ(player_of(3), 0);
  EXPECT_EQ(player_of(2), 1);
}

TEST_F(Seats, a_new_pad_prefers_a_player_who_never_had_one_and_then_replaces_a_lost_one) {
  plug(0, "red");
  unplug(0);
  plug(1, "blue");
  EXPECT_EQ(player_of(1), 1);
  plug(2, "green");
  EXPECT_EQ(player_of(2), 0);
  plug(3, "red");
  EXPECT_EQ(player_of(3), 0);
}

TEST_F(Seats, all_pads_serve_a_stage_of_one_player_and_part_again_in_one_of_more) {
  collector.devices().give_pads_to({0});
  plug(0, "red");
  plug(1, "blue");
  EXPECT_EQ(player_of(1), 0);
  collector.devices().give_pads_to({1, 2});
  EXPECT_EQ(player_of(0), 1);
  EXPECT_EQ(player_of(1), 2);
}

TEST_F(Seats, unplugging_releases_what_that_pad_held_and_nothing_else) {
  plug(0, "red");
  plug(1, "blue");
  move(Pad::south, 1, 0);
  move(Pad::south, 1, 1);
  tick();
  unplug(1);
  EXPECT_EQ(tick().held, (Held{{"jump", 0}}));
  move(Key::space, 1);
  tick();
  unplug(0);
  EXPECT_EQ(tick().held, (Held{{"jump", 0}}));
}

}  // namespace orrery::testing::input
