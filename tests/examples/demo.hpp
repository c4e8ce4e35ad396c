// Runs a built example through its demo script.
#pragma once

#include "support/pictures.hpp"

namespace orrery::testing {

inline Outcome play_demo(const std::string& example, int ticks, std::vector<std::string> flags) {
  flags.insert(flags.begin(),
               {program(example), "--headless", "--ticks", std::to_string(ticks), "--input",
                source_path("examples/" + example + "/assets/demo.yaml")});
  return run(flags);
}

/// The example must have nothing to complain of.
inline Image picture_of_demo(const std::string& example, int ticks,
                             std::vector<std::string> flags = {}) {
  const Scratch scratch;
  flags.insert(flags.end(), {"--renderer", "cpu", "--screenshot", scratch / "demo.png"});
  EXPECT_EQ(play_demo(example, ticks, flags).error, "");
  return load_image(scratch / "demo.png").value();
}

/// How often a text is in the World at that tick, as JSON.
inline int mentions(const std::string& example, int ticks, std::string_view text,
                    std::vector<std::string> flags = {}) {
  flags.insert(flags.end(), {"--dump", "-"});
  const std::string dump = play_demo(example, ticks, flags).out;
  int count = 0;
  for (std::size_t at = dump.find(text); at != std::string::npos; at = dump.find(text, at + 1))
    ++count;
  return count;
}

inline void expect_to_pass_the_checks(const std::string& example, int ticks) {
  const Outcome outcome = play_demo(example, ticks, {"--check"});
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.error;
}

}  // namespace orrery::testing
