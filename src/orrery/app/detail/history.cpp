#include <orrery/app/detail/history.hpp>

#include <orrery/codec/detail/carrier.hpp>
#include <orrery/core/log.hpp>

namespace orrery {

History::History(RunningGame& game, CueListener& listener, std::size_t budget_bytes,
                 std::optional<ReplayPlayer> replay, InputLog input)
    : game_(&game), listener_(&listener), budget_(budget_bytes), replay_(std::move(replay)) {
  if (replay_) input = replay_->replay().input;
  begin_timeline(std::move(input));
  if (!replay_) return;
  timeline_->after_each_step([this] { compare_with_replay(); });
  timeline_->borrow_keyframes(
      [this](Tick after, Tick latest) { return replay_->keyframe(*game_, after, latest); });
  compare_with_replay();
}

void History::begin_timeline(InputLog input) {
  given_until_ = input.length();
  timeline_.emplace(*game_, budget_, std::move(input));
  timeline_->listen(listener_);
}

void History::compare_with_replay() {
  if (timeline_->branch() == 0 && game_->tick() <= replay_->replay().last())
    replay_->compare(*game_);
  for (; changes_told_ < replay_->changes().size(); ++changes_told_) {
    notify("{}: since it was recorded, there is a change in {}.", replay_->file(),
           replay_->changes()[changes_told_]);
  }
  // A headless run says it once, at its end, when more is known.
  if (budget_ != 0 && replay_->departure() && !std::exchange(departure_told_, true)) {
    notify("{}: {}", replay_->file(), replay_->departure()->text());
  }
}

Result<> History::advance(const Input& input) {
  const Tick tick = game_->tick();
  const Input played = is_replaying() ? timeline_->log().at(tick) : input;
  if (recorder_ && (tick < recorded_from_ || tick < timeline_->inherited_until())) {
    note_recording(recorder_->flush());
    if (recorder_) note_recording(begin_next_recording());
  }
  if (recorder_) note_recording(catch_up_recording(tick));
  if (recorder_) note_recording(recorder_->before_step(*game_, played));
  if (before_each_) before_each_(played);
  ORRERY_TRY(timeline_->advance(played));
  recorded_branch_ = timeline_->branch();
  if (recorder_) note_recording(recorder_->after_step(*game_));
  return {};
}

Result<> History::amend(const EncodedCommand& command, const Input& held) {
  const Tick tick = game_->tick();
  const Tick last = timeline_->last();
  Input input = tick < last ? timeline_->log().at(tick) : held;
  input.commands.push_back(command);
  const std::vector<InputChange> later =
      tick + 1 < last ? timeline_->log().slice(tick + 1, last) : std::vector<InputChange>();
  const Tick given = std::exchange(given_until_, 0);
  ORRERY_TRY(advance(input));
  if (!later.empty()) timeline_->extend(later, last);
  given_until_ = given;
  return {};
}

Result<bool> History::seek_if_of_this_play(const SaveInfo& save) {
  const std::vector<Stage>& stages = game_->game().stages;
  const auto stage = std::ranges::find(stages, save.stage, &Stage::name);
  if (stage == stages.end() || !stage->loaded.empty() ||
      save.game != game_->game().settings.title || save.seed != game_->beginning().seed ||
      save.tick < timeline_->first() || save.tick > timeline_->last()) {
    return false;
  }
  const Tick now = game_->tick();
  if (seek(save.tick) && game_->fingerprint() == save.fingerprint) return true;
  ORRERY_TRY(seek(now));
  return false;
}

Result<Loaded> History::load(const std::filesystem::path& path, FunctionRef<Result<>()> accept) {
  ORRERY_TRY_ASSIGN(const SaveFile save, SaveFile::read(path));
  ORRERY_TRY_ASSIGN(const bool found, seek_if_of_this_play(save.info()));
  if (found) return Loaded{view_in(save)};

  ORRERY_TRY_ASSIGN(const RunningGame before, game_->copy());
  ORRERY_TRY_ASSIGN(Loaded loaded, load_game(*game_, path));
  if (const Result<> accepted = accept(); !accepted) {
    ORRERY_TRY(game_->become(before));
    return accepted.error();
  }
  if (recorder_) note_recording(finish_recording_of(before));
  verdict_ = verdict();
  replay_.reset();
  begin_timeline({});
  if (recorder_) note_recording(begin_next_recording());
  return loaded;
}

Result<> History::record(const std::filesystem::path& path, bool from_save) {
  record_path_ = path;
  recorded_from_ = game_->tick();
  recorded_branch_ = timeline_->branch();
  ORRERY_TRY_ASSIGN(recorder_, Recorder::start(path, *game_, from_save));
  return {};
}

Result<> History::begin_next_recording() {
  ORRERY_TRY(set_replay_aside(record_path_));
  return record(record_path_, true);
}

Result<> History::catch_up_recording(Tick tick) {
  if (recorder_->length() >= tick && recorded_branch_ == timeline_->branch()) return {};
  return recorder_->follow(timeline_->log(), tick);
}

Result<> History::finish_recording_of(const RunningGame& game) {
  if (game.tick() < recorded_from_) return recorder_->flush();
  const bool same_branch = recorded_branch_ == timeline_->branch();
  ORRERY_TRY(catch_up_recording(same_branch ? game.tick() : timeline_->last()));
  return recorder_->finish(game);
}

Result<> History::finish_recording() {
  if (recorder_) recording_ = finish_recording_of(*game_);
  recorder_.reset();
  return recording_;
}

void History::abandon_recording() {
  if (recorder_) note_recording(recorder_->flush());
  recorder_.reset();
}

void History::note_recording(const Result<>& outcome) {
  if (outcome) return;
  if (budget_ != 0) notify("{}. Play goes on without it.", outcome.error().text());
  recording_ = outcome;
  recorder_.reset();
}

}  // namespace orrery
