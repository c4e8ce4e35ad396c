// `orrery lint`: hands over to the determinism lint, which is a script in the package.
#include <unistd.h>

#include "commands.hpp"
#include "project.hpp"

namespace orrery::tool {

Result<> lint(const LintOptions& options) {
  std::vector<std::string> words{"python3", "-B", package_folder() / "determinism_lint.py"};
  if (!options.build.empty()) words.push_back("--build=" + options.build);
  words.emplace_back("--");
  words.insert(words.end(), options.paths.begin(), options.paths.end());
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
  execvp(arguments[0], arguments.data());
  return Error{ErrorCode::not_found, "the lint needs python3. On Debian: apt install python3"};
}

}  // namespace orrery::tool
