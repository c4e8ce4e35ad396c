#include <orrery/app/detail/reports.hpp>

#include <fmt/chrono.h>

#include <orrery/app/detail/outputs.hpp>
#include <orrery/check/checks.hpp>
#include <orrery/codec/json.hpp>

namespace orrery {
namespace {

std::string local_time(std::int64_t seconds) {
  const auto time = static_cast<std::time_t>(seconds);
  std::tm parts{};
  return localtime_r(&time, &parts) != nullptr ? fmt::format("{:%F %T}", parts) : "no date";
}

}  // namespace

Result<> print_slots(const Game& game) {
  ORRERY_TRY_ASSIGN(const SaveSlots slots, SaveSlots::of_user(game.settings.title));
  const std::vector<SaveSlot> all = slots.list();
  fmt::print("{} in {}\n", all.empty() ? "No saves" : "Saves", slots.folder().string());
  for (const SaveSlot& slot : all) {
    const std::string about = slot.info
                                  ? fmt::format("{}  tick {} in {}", local_time(slot.info->written),
                                                slot.info->tick, json_string(slot.info->stage))
                                  : slot.info.error().message;
    fmt::print("{:<16} {}\n", json_string(slot.name), about);
  }
  return {};
}

Result<> print_stages(const Game& game) {
  std::string names;
  for (const Stage& stage : game.stages) names += stage.name + "\n";
  return write_report("-", names);
}

Result<> check_launched(const Launch& launched, const Flags& flags,
                        std::shared_ptr<const FreshProcess> fresh_process, std::FILE* out) {
  const RunningGame& game = launched.game;
  const PlaySettings& play = launched.play;
  if (play.stop_at <= game.tick()) {
    return Error{ErrorCode::malformed,
                 fmt::format("play begins at tick {} and ends at tick {}, so there is nothing to "
                             "check. Give a later --ticks.",
                             game.tick(), play.stop_at),
                 {"--check"}};
  }
  CheckSettings settings{play.stop_at - game.tick(), game.beginning()};
  if (launched.from_save) settings.from = game.state();
  settings.input = [&](Tick tick) {
    return play.replay ? play.replay->replay().input.at(tick) : play.script.at(tick);
  };
  settings.random_seed = game.beginning().seed;
  settings.record = flags.record;
  settings.fresh_process = std::move(fresh_process);
  settings.print = [out](const std::string& line) {
    fmt::print(out, "{}\n", line);
    std::fflush(out);
  };
  ORRERY_TRY_ASSIGN(const CheckReport report, run_checks(game.game(), settings));
  const CheckOutcome* failed = report.first_failure();
  if (failed == nullptr) return {};
  return Error{ErrorCode::fault, fmt::format("the check \"{}\" failed.", name_of(failed->check))};
}

}  // namespace orrery
