#include <orrery/core/random.hpp>
#include <orrery/game/play_commands.hpp>
#include <orrery/input/labels.hpp>
#include <orrery/input/rebinding.hpp>

#include "hands.hpp"

namespace orrery::testing::input {

using Controls = std::vector<Control>;

struct Rebinds : ::testing::Test {
  ControlRowKey key(std::size_t row) const { return changes.rows(defaults).at(row).key; }
  Controls controls(std::size_t row) const { return changes.rows(defaults).at(row).controls; }

  const Bindings defaults{{{"jump", {Key::space, Pad::south}},
                           {"move_left", {Key::a}},
                           {"jump", {Key::w}, "Leap"},
                           {"jump", {Key::up, Pad::south}, 1},
                           {command(Shout{3}), {Key::s}},
                           Binding(command(Pause{}), {Key::p}).with_shift()}};
  Rebinding changes;
};

TEST_F(Rebinds, a_row_joins_the_bindings_of_one_action_of_one_player) {
  std::string listed;
  for (const ControlRow& row : changes.rows(defaults)) {
    listed += fmt::format("{} {}:", row.label, row.key.player);
    for (const Control control : row.controls) listed += " [" + label_of(control) + "]";
    listed += "\n";
  }
  EXPECT_EQ(listed,
            "Leap 0: [Space] [Pad A] [W]\nMove left 0: [A]\nJump 1: [Up] [Pad A]\n"
            "Shout 0: [S]\nPause 0: [P]\n");
}

TEST_F(Rebinds, a_key_is_taken_from_any_row_and_a_pads_button_only_from_the_same_player) {
  auto losers = changes.replace(defaults, key(1), 0, Key::up);
  ASSERT_EQ(losers.size(), 1U);
  EXPECT_EQ(losers[0].key.player, 1);
  EXPECT_EQ(losers[0].controls, Controls{Pad::south});

  losers = changes.add(defaults, key(3), Pad::south);
  ASSERT_EQ(losers.size(), 1U);
  EXPECT_EQ(losers[0].label, "Leap");
  EXPECT_EQ(controls(2), Controls{Pad::south});
  EXPECT_TRUE(changes.add(defaults, key(0), Key::p).empty());  // Pause has it with Shift

  Hands hands{changes.applied_to(defaults)};
  for (const Control control : Controls{Key::a, Key::up, Pad::south}) hands.tap(control);
  EXPECT_EQ(hands.tick(), (Input{{{"move_left", 0, true}}, {command(Shout{3})}}));
}

TEST_F(Rebinds, clearing_and_resetting) {
  changes.clear(defaults, key(0), 1);
  EXPECT_EQ(controls(0), (Controls{Key::space, Key::w}));
  changes.replace(defaults, key(0), 0, Key::w);
  EXPECT_EQ(controls(0), Controls{Key::w});
  changes.add(defaults, key(1), Key::space);
  const auto losers = changes.reset(defaults, key(0));
  ASSERT_EQ(losers.size(), 1U);
  EXPECT_FALSE(losers[0].changed);
  EXPECT_TRUE(changes.changes.empty());
}

TEST_F(Rebinds, a_change_holds_in_another_stage_and_wins_over_its_defaults) {
  changes.replace(defaults, key(1), 0, Key::j);
  const Bindings other{{{"journal", {Key::j, Key::tab}}, {"move_left", {Key::left}}}};
  const Bindings applied = changes.applied_to(other);
  EXPECT_EQ(applied.all[0].controls, Controls{Key::tab});
  EXPECT_EQ(applied.all[1].controls, Controls{Key::j});
  EXPECT_EQ(changes.applied_to({{other.all[0]}}).all[0].controls, other.all[0].controls);
}

TEST_F(Rebinds, random_edits_never_give_a_key_two_rows_and_survive_json) {
  const Controls pool{Key::a,     Key::w,    Key::space,          Key::up,
                      Pad::south, Wheel::up, PointerButton::back, static_cast<Key>(140)};
  Random random = hash_random(11);
  for (int edit = 0; edit < 300; ++edit) {
    const auto row = random.below(4);
    const Control control = pool[random.below(pool.size())];
    if (random.chance(0.7F)) {
      changes.replace(defaults, key(row), random.below(3), control);
      ASSERT_EQ(std::ranges::count(controls(row), control), 1);
    } else if (random.chance(0.5F)) {
      changes.clear(defaults, key(row), random.below(2));
    } else {
      changes.reset(defaults, key(row));
      ASSERT_EQ(controls(row), Rebinding().rows(defaults)[row].controls);
    }
    for (const Control one : pool) {
      if (!std::holds_alternative<Key>(one)) continue;
      const auto has_it = [&](const Binding& binding) { return binding.has(one); };
      ASSERT_LE(std::ranges::count_if(changes.applied_to(defaults).all, has_it), 1) << edit;
    }
    Rebinding read;
    read_json(to_json(ValueView::of(changes)), ValueRef::of(read)).value();
    ASSERT_EQ(read, changes);
  }
}

TEST(Labels, are_what_a_us_keyboard_has_printed) {
  const std::vector<std::pair<Control, std::string>> cases{
      {Key::digit_0, "0"},         {Key::f10, "F10"},
      {Key::page_up, "Page Up"},   {Key::left_bracket, "["},
      {Key::keypad_7, "Keypad 7"}, {static_cast<Key>(140), "Key 140"},
      {Wheel::down, "Wheel down"}, {PointerButton::right, "Right click"},
      {Pad::right, "D-pad right"}, {Pad::right_stick_down, "R stick down"}};
  for (const auto& [control, label] : cases) EXPECT_EQ(label_of(control), label);
  EXPECT_EQ(label_of(Binding(command(ShowScene{"map"}), {})), "Show scene: map");
}

}  // namespace orrery::testing::input
