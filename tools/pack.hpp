// The parts of `orrery pack`.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include <orrery/core/result.hpp>

namespace orrery::tool {

struct Ended {
  int status = 0;
  std::string output;
};
/// With `shown`, what it prints goes to the terminal too.
Ended run_to_end(const std::vector<std::string>& arguments, bool shown = false);

/// By the name that the loader asks for.
using Libraries = std::map<std::string, std::filesystem::path>;

/// Adds all that a program loads as it starts, apart from the C library.
Result<> find_libraries(const std::filesystem::path& program, Libraries& libraries);
void pack_libraries(const Libraries& libraries, const std::filesystem::path& pack);
/// The script that starts the program of its own name in `bin`.
Result<> write_launcher(const std::filesystem::path& file);

/// Of the libraries, of what is built into the program, and of the project, which may be empty.
Result<> pack_notices(const Libraries& libraries, const std::filesystem::path& project,
                      const std::filesystem::path& pack);

Result<> write_contents(const std::filesystem::path& pack);
/// Fails if either is there and holds what no earlier pack put in it.
Result<> check_replaceable(const std::filesystem::path& folder,
                           const std::filesystem::path& archive);

/// Fails if two names in one folder would be the same on Windows or macOS.
Result<> check_names(const std::filesystem::path& folder);

}  // namespace orrery::tool
