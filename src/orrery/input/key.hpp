// Keys by position on the keyboard, named as on a US one. The numbers are USB usage ids.
#pragma once

#include <cstdint>

namespace orrery {

// clang-format off
enum class Key : std::uint8_t {
  none = 0,
  a = 4, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
  digit_1, digit_2, digit_3, digit_4, digit_5, digit_6, digit_7, digit_8, digit_9, digit_0,
  enter, escape, backspace, tab, space, minus, equals, left_bracket, right_bracket, backslash,
  semicolon = 51, apostrophe, grave, comma, period, slash, caps_lock,
  f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
  print_screen, scroll_lock, pause, insert, home, page_up, del, end, page_down,
  right, left, down, up,
  num_lock, keypad_divide, keypad_multiply, keypad_minus, keypad_plus, keypad_enter,
  keypad_1, keypad_2, keypad_3, keypad_4, keypad_5, keypad_6, keypad_7, keypad_8, keypad_9,
  keypad_0, keypad_period, non_us_backslash, menu,
  left_control = 224, left_shift, left_alt, left_meta,
  right_control, right_shift, right_alt, right_meta,
};
// clang-format on

}  // namespace orrery
