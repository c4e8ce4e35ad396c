// What a per-frame function of Looks gets to change: one entity, as it is about to be drawn.
#pragma once

#include <orrery/core/small_list.hpp>
#include <orrery/frame/shader.hpp>
#include <orrery/frame/sprite.hpp>

namespace orrery {

struct Appearance {
  /// Between the ticks, animated and sorted, as the earlier functions have left it.
  Sprite sprite;
  bool hidden = false;  ///< leaves out the sprite, for a function that draws in its place
  const Shader* shader = nullptr;  ///< it must last as long as the painter
  ShaderParameters parameters{};
  /// Drawn over the sprite, in order. Their positions and depths count from the sprite's.
  SmallList<Sprite, 2> overlays;

  void shade(const Shader& with, const ShaderParameters& numbers = {}) {
    shader = &with;
    parameters = numbers;
  }
  void overlay(const Sprite& over) { overlays.push_back(over); }
  /// Flips the sprite about its pivot, horizontally, vertically or both.
  void mirror(Flip across) {
    sprite.flip = static_cast<Flip>(static_cast<int>(sprite.flip) ^ static_cast<int>(across));
    if (has(across, Flip::horizontal)) sprite.pivot.x = 1 - sprite.pivot.x;
    if (has(across, Flip::vertical)) sprite.pivot.y = 1 - sprite.pivot.y;
  }
};

}  // namespace orrery
