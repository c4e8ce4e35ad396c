// The examples that paint their own ground show what falls on it.
#include "support/pictures.hpp"

namespace orrery::testing {
namespace {

Image picture_after_order(const std::string& example, const std::string& order) {
  const Scratch scratch;
  const Outcome outcome =
      run({program(example), "--headless", "--ticks", "20", "--size", "640x360", "--renderer",
           "cpu", "--set", "bare=true", "--screenshot", scratch / "a.png", "--input",
           scratch.write("a.yaml", "- {tick: 1, command: " + order + "}\n")});
  EXPECT_EQ(outcome.error, "");
  return load_image(scratch / "a.png").value();
}

}  // namespace

// Each beside the same blow deep under the ground, which marks nothing.
TEST(GroundMarks, show_in_the_forest_and_on_the_street) {
  EXPECT_FALSE(picture_after_order("forest", "Use, with: {tool: axe, point: [74, 0, 2.6]}") ==
               picture_after_order("forest", "Use, with: {tool: axe, point: [74, -9, 2.6]}"));
  EXPECT_FALSE(picture_after_order("tv_shop", "Wield, with: {weapon: gun, point: [41, 0, -1.5]}") ==
               picture_after_order("tv_shop", "Wield, with: {weapon: gun, point: [41, -9, -1.5]}"));
}

}  // namespace orrery::testing
