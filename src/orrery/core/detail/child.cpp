#include <orrery/core/detail/child.hpp>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstring>
#include <fstream>
#include <thread>

namespace orrery {

Child::Child(const std::vector<std::string>& arguments, Heard heard) {
  constexpr int cannot_run = 127;
  std::vector<char*> words;
  words.reserve(arguments.size() + 1);
  for (const std::string& argument : arguments)
    words.push_back(const_cast<char*>(argument.c_str()));
  words.push_back(nullptr);
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    stop("cannot run {}: {}", arguments[0], std::strerror(errno));
  id_ = fork();
  if (id_ < 0) stop("cannot run {}: {}", arguments[0], std::strerror(errno));
  if (id_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (heard != Heard::nothing) dup2(ends[1], STDERR_FILENO);
    if (heard == Heard::everything) {
      dup2(ends[1], STDOUT_FILENO);
      setenv("LC_MESSAGES", "C", 1);
    }
    execvp(words[0], words.data());
    std::fputs(
        fmt::format("error: cannot run {}: {}\n", arguments[0], std::strerror(errno)).c_str(),
        stderr);
    _exit(cannot_run);
  }
  close(ends[1]);
  output_ = ends[0];
  fcntl(output_, F_SETFL, O_NONBLOCK);
}

Child::~Child() {
  using namespace std::chrono_literals;
  if (!status()) kill(id_, SIGTERM);
  // A game in an endless loop hears no request.
  for (const auto deadline = std::chrono::steady_clock::now() + 3s; !status();
       std::this_thread::sleep_for(10ms)) {
    take_output();
    if (std::chrono::steady_clock::now() > deadline) kill(id_, SIGKILL);
  }
  close(output_);
}

std::string Child::take_output() {
  std::string text;
  std::array<char, 4096> room{};
  while (text.size() < (1 << 20)) {
    const ssize_t count = read(output_, room.data(), room.size());
    if (count <= 0) break;
    text.append(room.data(), count);
  }
  return text;
}

std::optional<int> Child::status() {
  int raw = 0;
  if (!status_ && waitpid(id_, &raw, WNOHANG) == id_)
    status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : -WTERMSIG(raw);
  return status_;
}

bool Child::abort() const {
  std::ifstream facts("/proc/" + std::to_string(id_) + "/status");
  for (std::string line; std::getline(facts, line);) {
    if (line.starts_with("State:\tt") || line.starts_with("State:\tT")) return false;
  }
  return !status_ && kill(id_, SIGABRT) == 0;
}

}  // namespace orrery
