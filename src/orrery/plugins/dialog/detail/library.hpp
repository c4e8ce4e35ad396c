// A stage's scripts, with the game's terms bound for the system that runs them.
#pragma once

#include <orrery/plugins/dialog/detail/script.hpp>
#include <orrery/plugins/dialog/dialog.hpp>

namespace orrery::detail::dialog {

struct Library {
  /// Reads the files. What is wrong goes to the stage's Mistakes.
  Library(const Vocabulary& vocabulary, Access& access);

  /// `unknown script "hots". Did you mean "host"? ...`
  [[nodiscard]] std::string unknown_script(Name script) const;

  Scripts scripts;
  bool is_whole = true;  ///< every file is a map of scripts
  std::string first_file;
  TermNames names;
  std::vector<BoundCondition> conditions;
  std::vector<BoundStep> changes;
  std::vector<BoundReading> arguments;
};

}  // namespace orrery::detail::dialog
