// The example's state, and its parts.
#pragma once

#include <array>
#include <cmath>

#include <orrery/core/random.hpp>
#include <orrery/game/kinds.hpp>
#include <orrery/game/owners.hpp>
#include <orrery/game/scenes.hpp>
#include <orrery/game/spawns.hpp>
#include <orrery/plugins/animation/figures.hpp>
#include <orrery/plugins/motion/velocity.hpp>
#include <orrery/plugins/particles/particles.hpp>

namespace race {
using namespace orrery;

inline constexpr float meadow_side = 40;
inline constexpr int crystals_to_win = 12;
inline constexpr std::array team_names{"Amber", "Violet"};
inline constexpr std::array team_colors{rgb(0xffb02e), rgb(0xb07cff)};

/// Up the screen is `bearing`. It steers the runner, so it is in the World and not in the View.
struct Runner {
  float bearing = 0;
  bool turns_on_the_spot = false;  ///< left and right turn the bearing, instead of walking sideways
};

/// It picks up crystals for its owner.
struct Gatherer {};
struct Crystal {};

struct Scores {
  [[nodiscard]] std::optional<int> winner() const {
    if (crystals[0] >= crystals_to_win) return 0;
    return crystals[1] >= crystals_to_win ? std::optional(1) : std::nullopt;
  }

  std::array<int, 2> crystals{};
};

void define_kinds(Kinds& kinds);
void define_figures(Figures& figures);
void define_particles(ParticleStyles& styles);
void lay_out(KindSpawner spawns, Resource<Random> random, Resource<Scores> scores);
void run(Time time, Owners owners, Query<Runner, Velocity, Rotation> runners);
void gather(Owners owners, Query<Position, With<Crystal>> crystals,
            Query<const Position, With<Gatherer>> gatherers, Resource<const Space> space,
            Resource<Random> random, Resource<Scores> scores, Emit<Teleported> teleported,
            Emit<Command<Burst>> burst);

void draw_pictures(Scenes& scenes);
void paint_ground(Painting& painting);
Result<> add_meadow(Scenes& scenes);
void add_hud(Scenes& scenes);

}  // namespace race
