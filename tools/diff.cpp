// `orrery diff`.
#include <fmt/format.h>

#include <algorithm>

#include <orrery/codec/json.hpp>
#include <orrery/saves/difference.hpp>
#include <orrery/saves/replay.hpp>

#include "commands.hpp"

namespace orrery::tool {
namespace {

/// One of the two files.
struct Side {
  std::string file;
  std::optional<Replay> replay;
  std::optional<SaveFile> save;

  static Result<Side> read(const std::string& file) {
    Side side{file};
    if (kind_of_file(file) == FileKind::replay) {
      ORRERY_TRY_ASSIGN(side.replay, Replay::read(file));
    } else {
      ORRERY_TRY_ASSIGN(side.save, SaveFile::read(file));
    }
    return side;
  }

  [[nodiscard]] Result<SaveFile> state_near(Tick tick) const {
    if (save) return *save;
    return in_file(file, replay->keyframe_for(std::max(tick, replay->first())));
  }
};

class Report {
 public:
  explicit Report(std::size_t most) : most_(most) {}

  template <class Shown>
  void compare(std::string_view what, const Shown& first, const Shown& second) {
    if (first != second) text += fmt::format("{}: {} against {}\n", what, first, second);
  }

  Result<> compare_states(const Side& a, const Side& b, Tick tick) {
    ORRERY_TRY_ASSIGN(const SaveFile first, a.state_near(tick));
    ORRERY_TRY_ASSIGN(const SaveFile second, b.state_near(tick));
    ORRERY_TRY_ASSIGN(const GameState ours, in_file(a.file, first.state_as_stored()));
    ORRERY_TRY_ASSIGN(const GameState theirs, in_file(b.file, second.state_as_stored()));
    compare("the game", json_string(first.info().game), json_string(second.info().game));
    compare("the tick", ours.tick, theirs.tick);
    compare("the stage", json_string(ours.stage), json_string(theirs.stage));
    const std::vector<Difference> found =
        differences(World(ours.world), World(theirs.world), {most_ + 1});
    if (!found.empty() && ours.tick == theirs.tick) text += fmt::format("At tick {}:\n", ours.tick);
    for (std::size_t i = 0; i < std::min(found.size(), most_); ++i) {
      text +=
          fmt::format("  {}{}\n", found[i].text(), writers_of(found[i].type, first.parts().stage));
    }
    if (found.size() > most_) text += "  and more; see --most\n";
    return {};
  }

  Result<> compare_replays(const Side& a, const Side& b) {
    const Replay& first = *a.replay;
    const Replay& second = *b.replay;
    compare("the first tick", first.first(), second.first());
    compare("the last tick", first.last(), second.last());
    compare_input(first, second);

    const auto parts =
        std::ranges::find_if(first.fingerprints, [&](const Replay::Fingerprint& one) {
          return second.fingerprint_at(one.tick).value_or(one.value) != one.value;
        });
    if (parts == first.fingerprints.end()) return {};
    const Tick tick = parts->tick;
    text += fmt::format("The first tick that differs is {}.\n", tick);
    note_changes(first, second);
    const auto common =
        std::find_if(first.keyframes.lower_bound(tick), first.keyframes.end(),
                     [&](const auto& one) { return second.keyframes.contains(one.first); });
    if (common != first.keyframes.end()) ORRERY_TRY(compare_states(a, b, common->first));
    if (common == first.keyframes.end() || common->first != tick) {
      point_to_values(tick);
    }
    return {};
  }

  /// For a tick at which the replay has no keyframe.
  void compare_fingerprints(const Replay& replay, const SaveInfo& save) {
    const std::optional<std::uint64_t> recorded = replay.fingerprint_at(save.tick);
    if (recorded == save.fingerprint) return;
    if (!recorded) {
      text += fmt::format(
          "The save is of tick {}, which the replay has no record of. It runs from {} to {}.\n",
          save.tick, replay.first(), replay.last());
      return;
    }
    text += fmt::format("Their fingerprints differ at tick {}.\n", save.tick);
    point_to_values(save.tick);
  }

  std::string text;

 private:
  void point_to_values(Tick tick) {
    text += fmt::format(
        "For a replay's values at tick {0}, make a save: GAME --headless --replay FILE --seek {0} "
        "--save OUT\n",
        tick);
  }

  /// A file cannot say which system made a difference, but it knows which could have.
  static std::string writers_of(const std::string& type, const SavedStage& stage) {
    std::vector<std::string_view> names;
    for (const auto& system : stage.systems) {
      if (std::ranges::count(system.writes, type) != 0) names.emplace_back(system.name);
    }
    return names.empty() ? "" : fmt::format("; written by {}", fmt::join(names, ", "));
  }

  void compare_input(const Replay& first, const Replay& second) {
    const Tick start = std::max(first.first(), second.first());
    const Tick end = std::min(first.last(), second.last());
    const auto common_part = [&](const Replay& replay) {
      return InputLog::from(replay.input.slice(start, end), end).value();
    };
    const Tick tick = common_part(first).agrees_until(common_part(second));
    if (tick >= end) return;
    compare(fmt::format("the input at tick {}", tick),
            brief_json(ValueView::of(first.input.at(tick))),
            brief_json(ValueView::of(second.input.at(tick))));
  }

  void note_changes(const Replay& first, const Replay& second) {
    std::vector<std::string> changes = first.info.identity.differences(second.info.identity);
    for (const auto& [path, hash] : first.content) {
      const auto other = second.content.find(path);
      if (other != second.content.end() && other->second != hash)
        changes.push_back("the file " + path);
    }
    if (!changes.empty())
      text += fmt::format("They were recorded with a change in {}.\n", fmt::join(changes, ", "));
  }

  std::size_t most_;
};

}  // namespace

Result<> diff(const DiffOptions& options) {
  ORRERY_TRY_ASSIGN(const Side a, Side::read(options.first));
  ORRERY_TRY_ASSIGN(const Side b, Side::read(options.second));
  Report report(options.most);
  if (a.replay && b.replay) {
    ORRERY_TRY(report.compare_replays(a, b));
  } else {
    const SaveInfo& saved = (a.save ? a : b).save->info();
    const std::optional<Replay>& replay = a.save ? b.replay : a.replay;
    if (!replay || replay->keyframes.contains(saved.tick)) {
      ORRERY_TRY(report.compare_states(a, b, saved.tick));
    } else {
      report.compare_fingerprints(*replay, saved);
    }
  }
  if (report.text.empty()) return print("They agree.\n");
  ORRERY_TRY(print(report.text));
  return Error{ErrorCode::fault, fmt::format("{} and {} differ.", options.first, options.second)};
}

}  // namespace orrery::tool
