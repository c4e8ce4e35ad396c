// The pages on looks, animation and particles compile, and their stages do what they say.
#include <animation.snippets.hpp>
#include <looks.snippets.hpp>
#include <particles.snippets.hpp>

#include "studio.hpp"

namespace looks_test {
namespace {

TEST(Manual, the_smith_strikes_once_a_round) {
  RunningGame game = started(manual::animation::forge());
  game.run(180).value();
  EXPECT_EQ(game.world().resource<manual::animation::Clangs>()->count, 5);
}

TEST(Manual, the_stages_of_looks_and_particles_show) {
  RunningGame den = started(manual::looks::den());
  EXPECT_TRUE(Presenter().prepare(den));
  RunningGame camp = started(manual::particles::camp());
  camp.run(130).value();
  EXPECT_EQ(camp.world().query<With<Spray>>().count(), 2U);
  EXPECT_TRUE(Presenter().prepare(camp));
}

}  // namespace
}  // namespace looks_test
