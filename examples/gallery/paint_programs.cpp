#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include <orrery/app/app.hpp>
#include <orrery/frame/image_file.hpp>

#include "programs.hpp"

namespace gallery {
namespace {

using namespace orrery;

Result<int> spawn(std::vector<std::string> arguments) {
  std::vector<char*> words;
  words.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) words.push_back(argument.data());
  words.push_back(nullptr);
  posix_spawn_file_actions_t quiet;
  posix_spawn_file_actions_init(&quiet);
  posix_spawn_file_actions_addopen(&quiet, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t process = 0;
  const int cause = posix_spawn(&process, words[0], &quiet, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&quiet);
  if (cause == 0) return process;
  return Error{ErrorCode::not_found,
               fmt::format("cannot start it: {}", std::strerror(cause)),
               {arguments[0]}};
}

bool has_ended(int process) { return waitpid(process, nullptr, WNOHANG) != 0; }

}  // namespace

const std::vector<Example>& examples() {
  static const std::vector<Example> all{
#include <examples.text>
  };
  return all;
}

Programs::Programs() : folder_(program_folder()) {}

Programs::~Programs() {
  if (photographer_ != 0) waitpid(photographer_, nullptr, 0);
}

Result<> Programs::start(const std::string& name) {
  ORRERY_TRY_ASSIGN(const int process, spawn({folder_ / name}));
  running_.push_back({name, process});
  return {};
}

bool Programs::is_running(const std::string& name) const {
  return std::ranges::count(running_, name, &Running::name) != 0;
}

std::filesystem::path Programs::picture_of(const std::string& name) const {
  return folder_ / "gallery-pictures" / (name + ".png");
}

void Programs::look_after(Atlas& atlas) {
  std::erase_if(running_, [](const Running& one) { return has_ended(one.process); });
  if (pictured_ == examples().size() || (photographer_ != 0 && !has_ended(photographer_))) return;
  const std::string& name = examples()[pictured_].name;
  std::error_code absent;
  const bool is_fresh =
      last_write_time(picture_of(name), absent) > last_write_time(folder_ / name, absent);
  if (std::exchange(photographer_, 0) == 0 && !is_fresh) {
    create_directories(picture_of(name).parent_path(), absent);
    std::vector<std::string> arguments{folder_ / name, "--headless",    "--ticks", "150",
                                       "--renderer",   "cpu",           "--size",  "640x360",
                                       "--screenshot", picture_of(name)};
    if (const auto demo = folder_ / (name + "-assets") / "demo.yaml"; exists(demo, absent))
      arguments.insert(arguments.end(), {"--input", demo});
    if (const Result<int> process = spawn(arguments)) photographer_ = *process;
    if (photographer_ != 0) return;
  }
  if (Result<Image> picture = load_image(picture_of(name)))
    atlas.add(name, std::move(*picture), Filter::smooth);
  ++pictured_;
}

}  // namespace gallery
