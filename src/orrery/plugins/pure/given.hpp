// What a pure game's `init` and `step` are given. A test makes both by hand:
//
//     Model model = init({.seed = 7, .meshes = Manifest::of({"hero"})});
//     model = step(std::move(model), Input().holding("up").pressing("jump"), 1 / 60.0F);
#pragma once

#include <string>
#include <vector>

#include <orrery/core/name.hpp>
#include <orrery/core/vector.hpp>
#include <orrery/plugins/pure/memory.hpp>

namespace orrery {
class Actions;
}

namespace orrery::pure {

/// It comes from the mesh's name, so it is the same in every build, and a model may keep it.
using MeshId = Name;

struct Manifest {
  struct Entry {
    std::string name;
    MeshId id;
  };

  /// Those, and the built-in meshes.
  static Manifest of(std::vector<std::string> names);
  /// For an unknown name it prints the nearest, once, and gives the id 0, which is drawn in
  /// magenta.
  [[nodiscard]] MeshId find(std::string_view name) const;

  std::vector<Entry> entries;  ///< in order of name
};

struct Config {
  std::uint64_t seed = 1;
  Manifest meshes = Manifest::of({});
};

/// In a game, asking for an action that its controls lack stops it, with the nearest name.
class Input {
 public:
  Input() = default;
  Input(const Actions& actions, std::pmr::memory_resource& scratch)
      : actions_(&actions), scratch_(&scratch) {}

  // For tests. What is pressed is held too.
  [[nodiscard]] Input holding(std::string action, float amount = 1) const;
  [[nodiscard]] Input pressing(std::string action) const;

  [[nodiscard]] bool held(std::string_view action) const { return amount(action) > 0; }
  /// True for one tick at each press.
  [[nodiscard]] bool pressed(std::string_view action) const;
  /// From 0 to 1. Only a stick or a trigger gives what lies between.
  [[nodiscard]] float amount(std::string_view action) const;
  [[nodiscard]] float axis(std::string_view negative, std::string_view positive) const {
    return amount(positive) - amount(negative);
  }
  /// Of "left", "right", "down" and "up", and no longer than 1.
  [[nodiscard]] Vec2 direction() const;

  /// For a Scratch. All of it is taken back after the step.
  [[nodiscard]] std::pmr::memory_resource* scratch() const { return scratch_; }

 private:
  struct Given {
    std::string action;
    float amount = 1;
    bool pressed = false;
  };

  const Actions* actions_ = nullptr;
  std::vector<Given> given_;
  std::pmr::memory_resource* scratch_ = std::pmr::new_delete_resource();
};

}  // namespace orrery::pure
