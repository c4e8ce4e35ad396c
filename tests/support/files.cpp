#include "support/files.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <csignal>

#include <orrery/core/file.hpp>

namespace orrery::testing {
namespace {

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& string : strings) pointers.push_back(string.data());
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> changed_environment(const std::vector<std::string>& changes) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) entries.emplace_back(*entry);
  for (const std::string& change : changes) {
    const std::string prefix = change.substr(0, change.find('=')) + "=";
    std::erase_if(entries, [&](const std::string& entry) { return entry.starts_with(prefix); });
    if (change.starts_with(prefix)) entries.push_back(change);
  }
  return entries;
}

}  // namespace

std::filesystem::path data_path(std::string_view relative) {
  return (std::filesystem::path(ORRERY_TEST_DATA) / relative).lexically_normal();
}

std::filesystem::path source_path(std::string_view relative) {
  return std::filesystem::path(ORRERY_SOURCE) / relative;
}

std::string program(std::string_view name) { return std::filesystem::path(ORRERY_PROGRAMS) / name; }

Scratch::Scratch() {
  std::string pattern = std::filesystem::temp_directory_path() / "orrery-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) stop("cannot make a folder like {}", pattern);
  folder_ = pattern;
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

std::filesystem::path Scratch::write(std::string_view name, std::string_view content) const {
  std::filesystem::path path = folder_ / name;
  std::filesystem::create_directories(path.parent_path());
  write_file(path, content).value();
  return path;
}

Process::Process(const std::vector<std::string>& arguments,
                 const std::vector<std::string>& environment) {
  std::vector<std::string> words = arguments;
  std::vector<std::string> entries = changed_environment(environment);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, 1, scratch_.write("out", "").c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&files, 2, scratch_.write("error", "").c_str(), O_WRONLY, 0);
  const int failure = posix_spawnp(&id_, words[0].c_str(), &files, nullptr,
                                   pointers_to(words).data(), pointers_to(entries).data());
  posix_spawn_file_actions_destroy(&files);
  if (failure != 0) stop("cannot start {}", words[0]);
}

Process::~Process() {
  if (id_ == 0) return;
  kill(id_, SIGTERM);
  waitpid(id_, nullptr, 0);
}

std::string Process::out() const { return read_file(scratch_ / "out").value(); }

std::string Process::error() const { return read_file(scratch_ / "error").value(); }

Outcome Process::wait() {
  int status = 0;
  waitpid(std::exchange(id_, 0), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), out(), error()};
}

::testing::AssertionResult contains(std::string_view text, std::string_view part) {
  if (text.find(part) != std::string_view::npos) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "\"" << part << "\" is not in:\n" << text;
}

}  // namespace orrery::testing
