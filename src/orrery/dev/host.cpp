#include <orrery/dev/host.hpp>

#include <algorithm>

#include <orrery/app/detail/outputs.hpp>
#include <orrery/app/detail/window_loop.hpp>
#include <orrery/assets/store.hpp>
#include <orrery/core/jobs.hpp>
#include <orrery/core/log.hpp>
#include <orrery/dev/detail/banner.hpp>
#include <orrery/dev/detail/protocol.hpp>
#include <orrery/dev/detail/session.hpp>
#include <orrery/workbench/workbench.hpp>

namespace orrery::dev {
namespace {

namespace fs = std::filesystem;
using HostClock = std::chrono::steady_clock;

constexpr std::size_t reloads_marked = 16;

Result<> check_for_dev(const Flags& flags) {
  const bool fits = !flags.headless && !flags.slots && flags.record.empty() &&
                    flags.trace.empty() && flags.explain.empty() && !flags.online;
  if (fits) return {};
  return Error{
      ErrorCode::malformed,
      "`orrery dev` plays in a window and keeps its own replays. For --headless, --check, "
      "--time-frames, --slots, --record, --trace, --explain and online play, run the built game."};
}

class Host {
 public:
  Host(fs::path folder, Order order, std::vector<const char*> arguments)
      : folder_(std::move(folder)), order_(std::move(order)), arguments_(std::move(arguments)) {
    reloading_.again_seconds = order_.again_seconds;
  }

  /// The exit status, if it cannot.
  std::optional<int> begin(std::shared_ptr<GameModule> module, const std::string& title,
                           const Flags& flags) {
    const Session::Setting setting = setting_for(std::move(module));
    Result<std::unique_ptr<Session>> begun = Session::begin(setting, order_.replay);
    if (!begun) {
      report_.refusal = begun.error().text();
      write_report(*setting.assets);
      return fail(begun.error(), cannot_start);
    }
    Result<std::unique_ptr<Window>> window = open_window(title, flags);
    if (!window) return fail(window.error(), 2);
    window_ = std::move(*window);
    workbench_.emplace(window_.get(), &reloading_);
    paused_by_fault_ = !order_.replay.empty();
    adopt(std::move(*begun));
    if (const Result<> picked = order_.trail.empty() ? Result<>() : workbench_->pick(order_.trail);
        !picked)
      complain("--trail: " + picked.error().text());
    record();
    return std::nullopt;
  }

  int play() {
    const LastWords keep_fingerprints([&] {
      if (session_) session_->play().history().abandon_recording();
    });
    while (true) {
      const Result<> shown = run_in_window(
          session_->play(), *window_, [&](Result<> ticks) { return survive(std::move(ticks)); },
          [&] { return after_frame(); });
      if (!shown) return fail(shown.error(), 1);
      if (session_->play().finished()) break;
      reload();
    }
    if (const Result<> written =
            write_outputs(session_->play(), session_->flags(), window_.get(), nullptr);
        !written)
      return fail(written.error(), 2);
    std::fputs(last_line(session_->play().game()).c_str(),
               session_->flags().dump == "-" ? stderr : stdout);
    return 0;
  }

  ~Host() { drop_session(); }

  static int fail(const Error& error, int status) {
    notify("{}", error.text());
    return status;
  }

 private:
  [[nodiscard]] Session::Setting setting_for(std::shared_ptr<GameModule> module) const {
    return {std::move(module), arguments_, std::make_shared<Assets>(order_.assets)};
  }

  void complain(const std::string& text) {
    notify("{}", text);
    banner_.trouble = text;
  }

  /// A tick that fails is undone, and waits for better code.
  Result<> survive(Result<> ticks) {
    if (ticks) return {};
    Play& play = session_->play();
    complain(ticks.error().text() + "\nThe game is paused before that tick.");
    play.pause(paused_by_fault_ = true);
    ORRERY_TRY(play.history().seek(play.timeline().failed_at().value_or(play.game().tick())));
    play.history().redo();
    play.show_present_tick();
    return play.prepare();
  }

  void write_report(const Assets& assets) {
    for (const fs::path& file : assets.files())
      files_.insert(fs::absolute(file).lexically_normal().string());
    report_.files.assign(files_.begin(), files_.end());
    report_.serial = order_.serial;
    if (const Result<> written = write_note(folder_, report_); !written)
      notify_once("{}", written.error().text());
  }

  /// False when it is time to reload.
  bool after_frame() {
    const RunningGame& game = session_->play().game();
    if (std::exchange(reported_files_, game.assets().files().size()) !=
        game.assets().files().size()) {
      report_.tick = game.tick();
      write_report(game.assets());
    }
    if (paused_by_fault_ && !session_->play().is_paused()) {
      paused_by_fault_ = false;
      banner_.trouble.clear();
    }
    restarts_ = banner_.take_restart();
    if (!restarts_ && HostClock::now() < next_look_) return true;
    next_look_ = HostClock::now() + std::chrono::milliseconds(30);
    if (Result<Order> order = read_note<Order>(folder_)) order_ = std::move(*order);
    banner_.building = order_.building;
    banner_.message = order_.message;
    return !restarts_ && order_.serial == report_.serial;
  }

  /// The window may still hold what the game's code made, and must let go while that is loaded.
  void drop_session() {
    if (!session_) return;
    const std::shared_ptr<GameModule> module = session_->module();
    session_.reset();
    window_->renderer().forget_unused();
  }

  void adopt(std::unique_ptr<Session> next) {
    drop_session();
    session_ = std::move(next);
    session_->module()->prefer(nullptr);
    session_->play().attach(*workbench_);
    session_->play().attach(banner_);
    report_.module = session_->module()->file().string();
    report_.refusal.clear();
  }

  void record() {
    const fs::path replays = folder_ / "replays";
    std::error_code ignored;
    fs::create_directories(replays, ignored);
    do {
      report_.replay =
          (replays / fmt::format("{}-{}.replay", order_.serial, ++recordings_)).string();
    } while (fs::exists(report_.replay, ignored));
    if (const Result<> begun = session_->play().history().record(report_.replay, true); !begun)
      complain(begun.error().text());
    reported_files_.reset();
  }

  void play_again(Tick from, std::vector<Vec3> old_path) {
    Play& play = session_->play();
    const Tick now = play.game().tick();
    Result<> outcome = play.history().seek(from);
    if (outcome) play.history().timeline().recompute_future();
    if (outcome) outcome = play.history().seek(now);
    play.show_present_tick();
    if (!survive(outcome)) return;
    reloading_.old_path = std::move(old_path);
    reloading_.new_path = workbench_->path_of_picked(from, play.game().tick());
  }

  Result<> swap(std::shared_ptr<GameModule>& module, std::shared_ptr<Assets>& assets) {
    const std::shared_ptr<GameModule> old = session_->module();
    const Timeline& timeline = session_->play().timeline();
    const Tick now = timeline.tick();
    const Tick again = Time{0, session_->play().game().game().settings.tick_rate}.ticks_in(
        reloading_.again_seconds);
    const Tick from = restarts_ ? now : now - std::min(again, now - timeline.first());
    std::vector<Vec3> old_path =
        from < now ? workbench_->path_of_picked(from, now) : std::vector<Vec3>();
    std::vector<Tick> marks = reloading_.ticks;
    marks.push_back(from);
    ORRERY_TRY_ASSIGN(Handover handover, restarts_ ? Handover() : session_->hand_over(marks));

    const bool is_new_code = fs::absolute(order_.module) != old->file();
    ORRERY_TRY_ASSIGN(module, is_new_code ? GameModule::load(order_.module) : old);
    module->prefer(old.get());
    const Session::Setting setting = setting_for(module);
    assets = setting.assets;
    detail::forget_notices();
    if (is_new_code && paused_by_fault_) handover.paused = false;
    ORRERY_TRY_ASSIGN(auto next, restarts_ ? Session::begin(setting, "")
                                           : Session::take_over(setting, std::move(handover)));

    adopt(std::move(next));
    banner_.trouble.clear();
    banner_.tell(restarts_ ? "Started afresh" : is_new_code ? "New code" : "New assets");
    notify("{} at tick {}.",
           restarts_     ? "Started afresh"
           : is_new_code ? "The new code runs"
                         : "The assets are reloaded",
           session_->play().game().tick());
    std::erase_if(reloading_.ticks, [&](Tick tick) { return restarts_ || tick >= from; });
    if (reloading_.ticks.size() == reloads_marked) reloading_.ticks.erase(reloading_.ticks.begin());
    if (!restarts_) reloading_.ticks.push_back(from);
    reloading_.old_path = reloading_.new_path = {};
    if (from < now) play_again(from, std::move(old_path));
    return {};
  }

  void reload() {
    report_.taken = order_.serial;
    std::ignore = write_note(folder_, report_);  // the next report says so if it cannot be written
    // Whatever the new code does, the replay so far is whole.
    if (const Result<> finished = session_->play().history().finish_recording(); !finished)
      notify("{}", finished.error().text());
    std::shared_ptr<GameModule> module;
    std::shared_ptr<Assets> assets;
    if (const Result<> swapped = swap(module, assets); !swapped) {
      session_->module()->prefer(module.get());
      report_.refusal = swapped.error().text();
      complain(report_.refusal +
               "\nThe game goes on with its old code and assets. F2 starts it afresh.");
      for (const fs::path& file : assets ? assets->files() : std::set<fs::path>())
        files_.insert(fs::absolute(file).lexically_normal().string());
    }
    assets.reset();
    module.reset();
    session_->module()->prefer(nullptr);
    record();
  }

  fs::path folder_;
  Order order_;
  std::vector<const char*> arguments_;
  Report report_;
  std::set<std::string> files_;
  std::optional<std::size_t> reported_files_;  ///< empty while a report is due
  std::uint64_t recordings_ = 0;
  HostClock::time_point next_look_;
  bool paused_by_fault_ = false;
  bool restarts_ = false;
  Reloading reloading_;
  Banner banner_;
  std::unique_ptr<Window> window_;
  std::optional<Workbench> workbench_;
  std::unique_ptr<Session> session_;
};

}  // namespace

int run_host(std::span<const char* const> arguments) {
  if (arguments.size() < 2 || arguments[1][0] == '-')
    return Host::fail(
        {ErrorCode::malformed, "`orrery dev` starts this program, as: orrery-host FOLDER [FLAGS]"},
        2);
  const Result<Order> order = read_note<Order>(arguments[1]);
  if (!order) return Host::fail(order.error(), 2);
  std::vector<const char*> games_arguments(arguments.begin() + 1, arguments.end());
  games_arguments[0] = "orrery dev --";

  Result<std::shared_ptr<GameModule>> module = GameModule::load(order->module);
  if (!module) return Host::fail(module.error(), cannot_start);
  (*module)->prefer(nullptr);
  std::string title;
  Flags flags;
  {
    const Result<Game> game = (*module)->define();
    if (!game) return Host::fail(game.error(), cannot_start);
    Result<Flags> parsed = parse_flags(*game, games_arguments);
    if (const Result<> fits = parsed ? check_for_dev(*parsed) : parsed.error(); !fits)
      return Host::fail(fits.error(), 2);
    title = game->settings.title;
    flags = std::move(*parsed);
    flags.options.reset();  // they are of the module's type
  }
  if (!flags.help.empty()) return std::fputs(flags.help.c_str(), stdout) < 0 ? 2 : 0;
  const Display display;
  if (!display)
    return Host::fail({ErrorCode::unavailable,
                       "`orrery dev` needs a display. Without one, run it under xvfb-run."},
                      2);
  set_simd(flags.simd);
  int status = 0;
  Workers(flags.threads).run([&] {
    Host host(arguments[1], *order, games_arguments);
    const std::optional<int> failure = host.begin(std::move(*module), title, flags);
    status = failure ? *failure : host.play();
  });
  return status;
}

}  // namespace orrery::dev
