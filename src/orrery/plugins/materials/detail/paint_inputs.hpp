// How a material's struct travels in a sprite's parameters. The first of those is the time.
#pragma once

#include <boost/pfr/core.hpp>

#include <orrery/core/reflect.hpp>
#include <orrery/frame/shader.hpp>

namespace orrery::detail {

enum class InputKind : std::uint8_t { number, whole, truth, vec2, vec3, color };

template <class T>
constexpr InputKind input_kind() {
  if constexpr (std::is_same_v<T, bool>) {
    return InputKind::truth;
  } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    return InputKind::whole;
  } else if constexpr (std::is_same_v<T, Vec2>) {
    return InputKind::vec2;
  } else if constexpr (std::is_same_v<T, Vec3>) {
    return InputKind::vec3;
  } else if constexpr (std::is_same_v<T, Color>) {
    return InputKind::color;
  } else {
    static_assert(std::is_same_v<T, float>,
                  "A material's input is a float, an integer, an enum, a bool, a Vec2, a Vec3 or a "
                  "Color.");
    return InputKind::number;
  }
}

/// A float holds 24 bits exactly, so a colour takes one for red, green and blue, and one for alpha.
constexpr std::size_t numbers_in(InputKind kind) {
  return kind == InputKind::vec3 ? 3 : kind == InputKind::vec2 || kind == InputKind::color ? 2 : 1;
}

template <class Inputs>
inline constexpr auto input_kinds = []<std::size_t... i>(std::index_sequence<i...>) {
  static_assert((numbers_in(input_kind<boost::pfr::tuple_element_t<i, Inputs>>()) + ... + 1) <=
                    ShaderParameters().size(),
                "A material's inputs may hold seven numbers. A Color counts as two.");
  return std::array<InputKind, sizeof...(i)>{
      input_kind<boost::pfr::tuple_element_t<i, Inputs>>()...};
}(std::make_index_sequence<boost::pfr::tuple_size_v<Inputs>>());

template <class Inputs>
ShaderParameters pack_inputs(const Inputs& inputs, float seconds) {
  ShaderParameters numbers{seconds};
  std::size_t at = 1;
  boost::pfr::for_each_field(inputs, [&]<class T>(const T& field) {
    constexpr InputKind kind = input_kind<T>();
    if constexpr (kind == InputKind::color) {
      numbers[at++] = static_cast<float>(field.r | field.g << 8 | field.b << 16);
      numbers[at++] = field.a;
    } else if constexpr (kind == InputKind::vec2 || kind == InputKind::vec3) {
      numbers[at++] = field.x;
      numbers[at++] = field.y;
      if constexpr (kind == InputKind::vec3) numbers[at++] = field.z;
    } else {
      numbers[at++] = static_cast<float>(field);
    }
  });
  return numbers;
}

template <class Inputs>
Inputs unpack_inputs(const ShaderParameters& numbers) {
  Inputs inputs{};
  std::size_t at = 1;
  boost::pfr::for_each_field(inputs, [&]<class T>(T& field) {
    constexpr InputKind kind = input_kind<T>();
    if constexpr (kind == InputKind::color) {
      const auto bits = static_cast<std::uint32_t>(numbers[at]);
      field = {static_cast<std::uint8_t>(bits), static_cast<std::uint8_t>(bits >> 8),
               static_cast<std::uint8_t>(bits >> 16), static_cast<std::uint8_t>(numbers[at + 1])};
    } else if constexpr (kind == InputKind::vec2) {
      field = {numbers[at], numbers[at + 1]};
    } else if constexpr (kind == InputKind::vec3) {
      field = {numbers[at], numbers[at + 1], numbers[at + 2]};
    } else if constexpr (kind == InputKind::number) {
      field = numbers[at];
    } else {
      field =
          static_cast<T>(static_cast<std::int64_t>(clamp_number(numbers[at], -0x1p62F, 0x1p62F)));
    }
    at += numbers_in(kind);
  });
  return inputs;
}

/// The GLSL that declares `inputs` and `seconds`, and reads them from the parameters.
std::string declare_inputs(const Type& type, std::span<const InputKind> kinds);

}  // namespace orrery::detail
