// Examples that are linked with the stand-ins of all the optional parts.
#include <orrery/frame/image_file.hpp>

#include "support/files.hpp"

namespace orrery::testing {

TEST(WithoutParts, a_game_plays_and_looks_as_it_does_with_them_on_the_cpu) {
  for (const std::string name : {"platformer", "material"}) {
    const Scratch scratch;
    std::filesystem::copy(program("../tests/bin/lean-" + name), scratch / name);
    std::filesystem::copy(program(name + "-assets"), scratch / (name + "-assets"),
                          std::filesystem::copy_options::recursive);
    const Outcome lean =
        run({scratch / name, "--headless", "--ticks", "40", "--screenshot", scratch / "lean.png"});
    const Outcome whole = run({program(name), "--headless", "--ticks", "40", "--renderer", "cpu",
                               "--screenshot", scratch / "whole.png"});
    ASSERT_EQ(lean.status, 0) << lean.error;
    EXPECT_EQ(lean.out, whole.out);
    EXPECT_EQ(load_image(scratch / "lean.png").value(), load_image(scratch / "whole.png").value());

    const std::string libraries = run({"ldd", scratch / name}).out;
    EXPECT_TRUE(contains(libraries, "libSDL2"));
    EXPECT_FALSE(contains(libraries, "libenet") || contains(libraries, "libsodium"));
    EXPECT_TRUE(contains(run({scratch / name, "--headless", "--renderer", "gpu"}).error,
                         "without ORRERY_WITH_GPU"));
    EXPECT_TRUE(contains(run({scratch / name, "--headless", "--host", "0"}).error,
                         "without ORRERY_WITH_NET"));
  }
}

}  // namespace orrery::testing
