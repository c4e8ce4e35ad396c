#include <orrery/app/app.hpp>

#include <unistd.h>

#include <cstdio>

#include <orrery/app/detail/explainer.hpp>
#include <orrery/app/detail/frame_timer.hpp>
#include <orrery/app/detail/launch.hpp>
#include <orrery/app/detail/online_launch.hpp>
#include <orrery/app/detail/outputs.hpp>
#include <orrery/app/detail/reports.hpp>
#include <orrery/app/detail/sdl/window.hpp>
#include <orrery/app/detail/soak.hpp>
#include <orrery/app/detail/window_loop.hpp>
#include <orrery/codec/node.hpp>
#include <orrery/core/file.hpp>
#include <orrery/core/jobs.hpp>
#include <orrery/core/log.hpp>
#include <orrery/core/trace.hpp>

namespace orrery {
namespace {

/// One run of a game, from its start to the files that it leaves.
class GameRun {
 public:
  GameRun(Launch launched, const Flags& flags, InstrumentMaker make_instrument)
      : flags_(flags),
        make_instrument_(make_instrument),
        launch_(std::move(launched)),
        play_(launch_.game, std::move(launch_.play)) {}

  Result<> run() {
    // Before the scenes load their files, which need not be the same for all peers.
    if (flags_.online) ORRERY_TRY(online_.start(play_, flags_));
    ORRERY_TRY(play_.prepare());
    if (launch_.view && !flags_.online) play_.presenter().composition().adopt(*launch_.view);
    ORRERY_TRY(open_outputs());
    if (!flags_.record.empty() && !flags_.online)
      ORRERY_TRY(play_.history().record(flags_.record, launch_.from_save));
    if (const Result<> played = play(); !played) {
      play_.history().abandon_recording();
      if (const Result<> agreed = verdict(); !agreed && !window_)
        notify("{}", agreed.error().text());
      return played;
    }
    if (play_.online() != nullptr) notify("{}", play_.online()->summary());
    ORRERY_TRY(write_outputs(play_, flags_, window_.get(), renderer_.get()));
    return timer_ ? write_report(flags_.time_frames, timer_->json()) : Result<>();
  }

  [[nodiscard]] const RunningGame& game() const { return launch_.game; }

  void explain(Explainer explainer, std::FILE* out) {
    play_.history().before_each([this, out, &kept = explainer_.emplace(std::move(explainer))](
                                    const Input& input) { kept.before_step(game(), input, out); });
  }

  /// Fails if a replay or another peer came out differently, or there was nobody to explain.
  [[nodiscard]] Result<> verdict() {
    if (play_.online() != nullptr) return play_.online()->match().verdict();
    ORRERY_TRY(play_.history().verdict());
    return explainer_ ? explainer_->verdict(game()) : Result<>();
  }

 private:
  Result<> open_outputs() {
    if (!flags_.headless) {
      ORRERY_TRY_ASSIGN(window_, open_window(game().game().settings.title, flags_));
      if (make_instrument_ != nullptr && !flags_.online)
        play_.attach(*(instrument_ = make_instrument_(*window_)));
    } else if (!flags_.screenshot.empty() || !flags_.time_frames.empty() ||
               flags_.renderer == RendererChoice::gpu) {
      ORRERY_TRY_ASSIGN(renderer_, open_renderer(flags_));
      if (!flags_.time_frames.empty()) timer_.emplace(*renderer_, flags_.size);
    }
    return {};
  }

  Result<> play() {
    const LastWords keep_fingerprints([&] { play_.history().abandon_recording(); });
    try {
      return window_ ? play_in_window() : play_headless();
    } catch (const std::exception& thrown) {
      return Error{ErrorCode::fault,
                   fmt::format("at tick {}, the game threw: {}", game().tick(), thrown.what())};
    } catch (...) {
      return Error{ErrorCode::fault, fmt::format("at tick {}, the game threw.", game().tick())};
    }
  }

  Result<> play_headless() {
    if (flags_.online) return online_.run_unseen(play_);
    while (!play_.finished()) {
      ORRERY_TRY(in_file_if_input(timer_ ? timer_->time_frame(play_) : play_.step()));
      ORRERY_TRY(play_.prepare());
    }
    return {};
  }

  /// A command that the game cannot take is the replay's fault.
  [[nodiscard]] Result<> in_file_if_input(Result<> outcome) const {
    if (outcome || outcome.error().exit_status() != 2) return outcome;
    return in_file(flags_.replay, std::move(outcome));
  }

  Result<> play_in_window() {
    if (launch_.seek) {
      ORRERY_TRY(in_file_if_input(play_.seek(*launch_.seek)));
      play_.pause(!flags_.pacing);
    }
    return run_in_window(
        play_, *window_, [&](Result<> outcome) { return in_file_if_input(std::move(outcome)); },
        [] { return true; });
  }

  const Flags& flags_;
  InstrumentMaker make_instrument_;
  Launch launch_;
  std::unique_ptr<Window> window_;
  std::unique_ptr<Instrument> instrument_;
  OnlineLaunch online_;
  Play play_;
  std::optional<Explainer> explainer_;
  std::unique_ptr<Renderer> renderer_;
  std::optional<FrameTimer> timer_;
};

/// With nowhere to show a window, the game plays its demo and leaves a picture.
void adapt_to_no_display(Flags& flags, const Game& game, const std::filesystem::path& assets,
                         const std::string& name) {
  flags.headless = true;
  if (flags.input.empty() && flags.replay.empty() && flags.load.empty()) {
    if (!game.settings.demo.empty()) {
      flags.input = (assets / game.settings.demo).string();
    } else if (!flags.ticks) {
      flags.ticks = Tick{5} * game.settings.tick_rate;
    }
  }
  if (flags.screenshot.empty()) flags.screenshot = name + ".png";
  notify("There is no display, so this is a scripted run. Its last frame goes to {}.",
         flags.screenshot);
}

/// With a flag of the server's, this process becomes NAME-server.
Result<> hand_to_server(std::span<const char* const> arguments) {
  const auto flag = std::ranges::find_if(arguments, [](std::string_view word) {
    word = word.substr(0, word.find('='));
    return word == "--serve" || word == "--verify" || word == "--export" || word == "--sdk";
  });
  if (flag == arguments.end()) return {};
  const std::string server =
      program_folder() / (std::filesystem::path(arguments[0]).stem().string() + "-server");
  std::vector<const char*> words(arguments.begin(), arguments.end());
  words.front() = server.c_str();
  words.push_back(nullptr);
  execv(server.c_str(), const_cast<char* const*>(words.data()));
  return Error{ErrorCode::not_found,
               fmt::format("there is no {}. Add SERVER to the game's orrery_game.", server),
               {*flag}};
}

Result<> run_with(Game game, std::span<const char* const> arguments,
                  InstrumentMaker make_instrument) {
  ORRERY_TRY(hand_to_server(arguments));
  ORRERY_TRY_ASSIGN(Flags flags, parse_flags(game, arguments));
  if (!flags.help.empty()) {
    std::fputs(flags.help.c_str(), stdout);
    return {};
  }
  if (flags.slots) return print_slots(game);
  if (flags.stages) return print_stages(game);
  ORRERY_TRY_ASSIGN(const Explainer explainer, Explainer::of(flags.explain));
  const std::string name = std::filesystem::path(arguments[0]).stem().string();
  const std::filesystem::path assets = program_folder() / (name + "-assets");
  std::optional<Display> display;
  if (!flags.headless && !display.emplace()) {
    display.reset();  // while it is open, Ctrl+C only queues an event
    if (flags.online) {
      return Error{
          ErrorCode::unavailable,
          flags.online.two_windows
              ? "there is no display."
              : "there is no display. To be in a match without a window, give --headless."};
    }
    adapt_to_no_display(flags, game, assets, name);
  }

  set_simd(flags.simd);
  // Before any thread or any of the game's code has run.
  const auto fresh_process = flags.check ? std::make_shared<FreshProcess>(game, assets) : nullptr;
  if (!flags.trace.empty()) start_trace();
  Result<> outcome;
  Workers(flags.threads).run([&] {
    outcome = [&]() -> Result<> {
      ORRERY_TRY_ASSIGN(Launch launched, launch(std::move(game), flags, {.asset_folder = assets}));
      // Standard output stays valid JSON when the dump goes there.
      std::FILE* out = flags.dump == "-" || flags.time_frames == "-" ? stderr : stdout;
      if (flags.soak) {
        const auto ticks =
            static_cast<Tick>(*flags.soak * 60 * launched.game.game().settings.tick_rate);
        ORRERY_TRY(detail::soak(launched.game, ticks, out));
        launched.from_save = true;
        launched.play.stop_at += ticks;
      }
      if (flags.check) ORRERY_TRY(check_launched(launched, flags, fresh_process, out));
      GameRun run(std::move(launched), flags, make_instrument);
      if (!flags.explain.empty()) run.explain(explainer, out);
      ORRERY_TRY(run.run());
      std::fputs(last_line(run.game()).c_str(), out);
      return run.verdict();
    }();
  });
  const Result<> traced =
      flags.trace.empty() ? Result<>() : write_file(flags.trace, finish_trace());
  return outcome ? traced : outcome;
}

}  // namespace

int run_game(Game game, int argument_count, const char* const* arguments,
             InstrumentMaker make_instrument) {
  const Result<> outcome = run_with(
      std::move(game), {arguments, static_cast<std::size_t>(argument_count)}, make_instrument);
  if (outcome) return 0;
  std::fflush(stdout);
  notify("{}", outcome.error().text());
  return outcome.error().exit_status();
}

int detail::play_main(Game (*define)(), int argument_count, char** arguments) {
  return run_game(define(), argument_count, arguments);
}

}  // namespace orrery
