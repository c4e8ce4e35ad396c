// Where tests find files and programs, and how they run a program as a user would.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace orrery::testing {

/// A path among other people's files with known answers. See ORRERY_NEEDS_DATA.
std::filesystem::path data_path(std::string_view relative);
/// A path in the repository.
std::filesystem::path source_path(std::string_view relative);
/// A program of this build.
std::string program(std::string_view name);

#define ORRERY_NEEDS_DATA(relative)                                     \
  if (!std::filesystem::exists(::orrery::testing::data_path(relative))) \
  GTEST_SKIP() << ::orrery::testing::data_path(relative) << " is absent"

/// An empty folder that goes away with this object.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  std::filesystem::path operator/(std::string_view name) const { return folder_ / name; }
  /// Writes a file, and the folders above it.
  std::filesystem::path write(std::string_view name, std::string_view content) const;

 private:
  std::filesystem::path folder_;
};

struct Outcome {
  int status = 0;  ///< the exit status, or 128 plus the signal
  std::string out;
  std::string error;
};

/// A running program. No shell reads its arguments. It is killed if this object ends first.
class Process {
 public:
  /// `environment` holds NAME=VALUE entries to add, or a bare NAME to remove.
  explicit Process(const std::vector<std::string>& arguments,
                   const std::vector<std::string>& environment = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  [[nodiscard]] int id() const { return id_; }
  /// What it has printed so far.
  std::string out() const;
  std::string error() const;
  Outcome wait();

 private:
  Scratch scratch_;
  int id_ = 0;
};

inline Outcome run(const std::vector<std::string>& arguments,
                   const std::vector<std::string>& environment = {}) {
  return Process(arguments, environment).wait();
}

/// Passes when `text` holds `part`, and prints both otherwise.
::testing::AssertionResult contains(std::string_view text, std::string_view part);

}  // namespace orrery::testing
