// `orrery dev`: watches a project, builds it, and keeps a host playing it.
#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <thread>

#include <orrery/core/hash.hpp>
#include <orrery/core/log.hpp>
#include <orrery/dev/detail/protocol.hpp>

#include "dev_build.hpp"
#include "watch.hpp"

namespace orrery::tool {
namespace {

namespace fs = std::filesystem;
using DevClock = std::chrono::steady_clock;

/// How long new code waits for a game that shows no frame, before that counts as hung.
constexpr std::chrono::seconds patience{5};

volatile std::sig_atomic_t is_told_to_end = 0;

bool is_source(const fs::path& file) {
  constexpr std::array endings{".cpp", ".hpp", ".cc",    ".hh", ".cxx",  ".hxx",  ".c",   ".h",
                               ".inl", ".ipp", ".cmake", ".in", ".glsl", ".frag", ".vert"};
  return file.filename() == "CMakeLists.txt" ||
         std::ranges::count(endings, file.extension().string()) != 0;
}

class Supervisor {
 public:
  Supervisor(const DevOptions& options, const fs::path& project, const fs::path& tree)
      : options_(options),
        project_(project),
        tree_(tree),
        folder_(tree / "play"),
        build_(options, {project, tree}) {
    order_.again_seconds = options.again_seconds;
    order_.trail = options.trail;
    code_.counts = is_source;
  }

  Result<> run() {
    std::error_code ignored;
    fs::remove_all(folder_ / "modules", ignored);
    fs::create_directories(folder_ / "modules", ignored);
    code_.set_folder(project_, {tree_});
    ORRERY_TRY(start_build());
    for (; is_told_to_end == 0 && !ended_;
         std::this_thread::sleep_for(std::chrono::milliseconds(10))) {
      if (DevClock::now() >= next_look_) ORRERY_TRY(look_at_files());
      if (build_.is_running()) ORRERY_TRY(follow_build());
      if (host_) ORRERY_TRY(follow_host());
    }
    return {};
  }

 private:
  Result<> send() { return dev::write_note(folder_, order_); }

  Result<> look_at_files() {
    const DevClock::time_point start = DevClock::now();
    const bool code_changed = code_.has_changed();
    const bool assets_changed = assets_.has_changed();
    // A large project is looked at less often.
    next_look_ = DevClock::now() + std::max<DevClock::duration>(std::chrono::milliseconds(40),
                                                                10 * (DevClock::now() - start));
    is_stale_ = is_stale_ || code_changed;
    if (is_stale_ && !build_.is_running()) ORRERY_TRY(start_build());
    return assets_changed && !order_.module.empty() ? order_reload() : Result<>();
  }

  Result<> start_build() {
    if (order_.module.empty()) notify("Building {}.", project_.string());
    is_stale_ = false;
    order_.building = true;
    ORRERY_TRY(build_.start());
    return send();
  }

  Result<> follow_build() {
    ORRERY_TRY_ASSIGN(const std::optional<DevBuild::Outcome> outcome, build_.poll());
    if (!outcome) return {};
    for (const fs::path& file : build_.sources()) code_.add_file(file);
    order_.building = false;
    order_.message = outcome->errors;
    if (!outcome->built) {
      notify("The build failed. {}", host_ ? "The old code goes on." : "Waiting for a change.");
      return send();
    }
    order_.assets = build_.game().assets;
    assets_.set_folder(order_.assets);
    ORRERY_TRY_ASSIGN(const std::string code, read_file(build_.game().file, std::size_t{1} << 31));
    if (std::exchange(code_hash_, hash_text(code)) == hash_text(code) && host_) return send();
    // The system would give the host the code that it has already, if the path were the same.
    order_.module = folder_ / "modules" / fmt::format("{}.so", order_.serial + 1);
    ORRERY_TRY(write_file(order_.module, code));
    code_waits_ = {order_.serial + 1, DevClock::now()};
    return order_reload();
  }

  Result<> order_reload() {
    ++order_.serial;
    ORRERY_TRY(send());
    return host_ ? Result<>() : start_host();
  }

  Result<> start_host() {
    std::error_code ignored;
    fs::remove(folder_ / dev::Report::file, ignored);
    ORRERY_TRY(send());
    std::vector<std::string> arguments{own_folder() / "orrery-host", folder_};
    arguments.insert(arguments.end(), options_.flags.begin(), options_.flags.end());
    host_.emplace(arguments, Child::Heard::errors);
    taken_ = order_.serial;
    has_shown_ = false;
    is_hung_ = false;
    last_words_.clear();
    return {};
  }

  void read_report() {
    const Result<dev::Report> report = dev::read_note<dev::Report>(folder_);
    if (!report) return;
    for (const std::string& file : report->files) assets_.add_file(file);
    taken_ = std::max(taken_, report->taken);
    if (report->module.empty()) return;
    has_shown_ = true;
    if (report->module != running_.module) earlier_module_ = running_.module;
    const bool is_news = report->replay != running_.replay;
    running_ = *report;
    if (is_news) tidy();
  }

  /// Keeps the modules that may be needed, the latest replays, and all those of crashes.
  void tidy() const {
    constexpr std::size_t replays_kept = 20;
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(folder_ / "modules", ignored)) {
      const bool is_older =
          std::strtoull(entry.path().stem().c_str(), nullptr, 10) < running_.serial;
      if (is_older && entry.path() != order_.module && entry.path() != running_.module &&
          entry.path() != earlier_module_)
        fs::remove(entry, ignored);
    }
    std::vector<std::pair<fs::file_time_type, fs::path>> replays;
    for (const auto& entry : fs::directory_iterator(folder_ / "replays", ignored))
      replays.emplace_back(entry.last_write_time(ignored), entry);
    std::ranges::sort(replays, std::greater());
    for (std::size_t i = replays_kept; i < replays.size(); ++i)
      fs::remove(replays[i].second, ignored);
  }

  Result<> follow_host() {
    const std::optional<int> status = host_->status();
    if (const std::string said = host_->take_output(); !said.empty()) {
      std::fputs(said.c_str(), stderr);
      if (const std::size_t at = said.rfind("orrery: "); at != std::string::npos)
        last_words_ = said.substr(at + 8, 400);
    }
    read_report();
    if (!status) {
      const bool is_overdue =
          taken_ < code_waits_.serial && DevClock::now() > code_waits_.since + patience;
      is_hung_ = is_hung_ || (is_overdue && host_->abort());
      return {};
    }
    host_.reset();
    ended_ =
        *status == 0 || *status == 2 || *status == 127 || *status == -SIGINT || *status == -SIGTERM;
    if (!ended_) return recover(*status);
    return *status <= 0 ? Result<>()
                        : Error{ErrorCode::malformed, "the game has ended with that error."};
  }

  /// The game comes back, paused at its last good tick: under the code that ran last, or if that
  /// cannot show it, under the code before.
  Result<> recover(int status) {
    const std::string cause =
        is_hung_     ? "The game hung."
        : status < 0 ? fmt::format("The game crashed ({}).", strsignal(-status))
        : status == dev::cannot_start
            ? "The game could not start."
            : "The game stopped. " + last_words_.substr(0, last_words_.find('\n'));
    const bool was_loading = !is_hung_ && has_shown_ && running_.serial != order_.serial;
    const bool can_go_back = !earlier_module_.empty() && order_.module != earlier_module_;
    if (has_shown_) {
      std::error_code ignored;
      fs::create_directories(folder_ / "crashes", ignored);
      int number = 0;
      do {
        order_.replay = folder_ / "crashes" / fmt::format("{}.replay", ++number);
      } while (fs::exists(order_.replay, ignored));
      if (!fs::copy_file(running_.replay, order_.replay, ignored)) order_.replay = running_.replay;
      if (!is_hung_) order_.module = running_.module;
    } else if (is_hung_) {
      return start_host();
    } else if (can_go_back) {
      order_.module = earlier_module_;
    } else {
      notify("{} Waiting for a change.", cause);
      return {};
    }
    order_.message =
        fmt::format("{} It is paused at its last good tick{}.\nThe replay is {}", cause,
                    was_loading || !has_shown_ ? ", under the code before" : "", order_.replay);
    notify("{}", order_.message);
    ++order_.serial;
    return start_host();
  }

  const DevOptions& options_;
  fs::path project_;
  fs::path tree_;
  fs::path folder_;
  DevBuild build_;
  Watch code_;
  Watch assets_;
  DevClock::time_point next_look_;
  bool is_stale_ = false;
  std::uint64_t code_hash_ = 0;
  dev::Order order_;
  dev::Report running_;  ///< the latest of a host that showed a frame
  std::string earlier_module_;
  std::optional<Child> host_;
  struct {
    std::uint64_t serial = 0;
    DevClock::time_point since;
  } code_waits_;
  std::uint64_t taken_ = 0;
  bool is_hung_ = false;
  bool has_shown_ = false;
  std::string last_words_;
  bool ended_ = false;
};

}  // namespace

Result<> develop(const DevOptions& options) {
  if (!fs::exists(own_folder() / "orrery-host"))
    return Error{
        ErrorCode::unavailable,
        "there is no orrery-host beside this program. It is built with ORRERY_WITH_WORKBENCH."};
  ORRERY_TRY_ASSIGN(const Project opened, Project::open(options.folder, options.build, "dev"));
  const auto& [project, tree] = opened;
  // Held until this process ends.
  if (flock(open(tree.c_str(), O_RDONLY | O_CLOEXEC), LOCK_EX | LOCK_NB) != 0 &&
      errno == EWOULDBLOCK)
    return Error{ErrorCode::cannot_write,
                 "another `orrery dev` builds here. End it, or give --build.",
                 {tree.string()}};
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { is_told_to_end = 1; });
  return Supervisor(options, project, tree).run();
}

}  // namespace orrery::tool
