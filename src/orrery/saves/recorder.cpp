#include <orrery/saves/recorder.hpp>

#include <algorithm>

#include <orrery/assets/store.hpp>
#include <orrery/core/log.hpp>
#include <orrery/saves/save.hpp>

namespace orrery {
namespace {

namespace replay_tag = detail::replay_tag;

constexpr std::size_t fingerprints_a_record = 64;
constexpr Tick seconds_between_keyframes = 30;
/// Keyframes of a large World lie further apart, so that they add no more than this to the file.
constexpr std::size_t keyframe_bytes_a_second = 16 << 10;

}  // namespace

Result<> set_replay_aside(const std::filesystem::path& path) {
  std::error_code problem;
  std::filesystem::path earlier;
  for (int number = 1; earlier.empty() || std::filesystem::exists(earlier, problem); ++number) {
    earlier = path;
    earlier.replace_extension(fmt::format(".{}{}", number, path.extension().string()));
  }
  if (std::filesystem::is_regular_file(path, problem)) {
    std::filesystem::rename(path, earlier, problem);
    if (problem)
      return Error{
          ErrorCode::cannot_write, "cannot rename the file: " + problem.message(), {path.string()}};
    notify("The replay so far is now {}.", earlier.string());
  }
  return {};
}

Result<Recorder> Recorder::start(const std::filesystem::path& path, const RunningGame& game,
                                 bool from_save) {
  ORRERY_TRY_ASSIGN(auto file, detail::OpenFile::open(path, detail::OpenFile::Mode::overwrite));
  Recorder recorder(std::move(file), game.tick());
  const ReplayInfo info{game.game().settings.title,
                        from_save || game.tick() != 0 || game.loads() != 0, Identity::of(game)};
  recorder.add(replay_tag::info, describe_and_encode(ValueView::of(info)));
  recorder.add(replay_tag::input_type, describe_and_encode(ValueView::of(Input())));
  recorder.log_.append(Input(), game.tick());
  recorder.add_what_is_new(game);
  recorder.note_fingerprint(game);
  ORRERY_TRY(recorder.add_keyframe(game));
  ORRERY_TRY(recorder.flush());
  return recorder;
}

void Recorder::add(char tag, std::string_view content, detail::Packing packing) {
  waiting_ += detail::encode_record(tag, content, header_.length + waiting_.size(), packing);
}

// The header goes last, and says how far the file is whole.
Result<> Recorder::commit() {
  if (outcome_) outcome_ = file_.write_at(header_.length, waiting_);
  header_.length += waiting_.size();
  header_.ticks = log_.length();
  waiting_.clear();
  if (outcome_) outcome_ = file_.write_at(0, header_.bytes());
  return outcome_;
}

void Recorder::add_input(const Input& input, Tick ticks) {
  const std::size_t before = log_.changes().size();
  log_.append(input, ticks);
  if (log_.changes().size() == before) return;
  Encoder out;
  out.number(log_.changes().back().tick);
  out.value(ValueView::of(input));
  add(replay_tag::input, out.bytes());
}

void Recorder::note_fingerprint(const RunningGame& game) {
  if (printed_ >= game.tick()) return;
  if (printed_ != game.tick() - 1) add_fingerprints();
  fingerprints_.push_back(game.fingerprint());
  printed_ = game.tick();
}

void Recorder::add_fingerprints() {
  if (fingerprints_.empty()) return;
  Encoder out;
  out.number(*printed_ + 1 - fingerprints_.size());
  for (const std::uint64_t fingerprint : std::exchange(fingerprints_, {})) out.word(fingerprint);
  add(replay_tag::fingerprints, out.bytes(), detail::Packing::plain);
}

void Recorder::add_what_is_new(const RunningGame& game) {
  if (content_.size() != game.assets().content().size()) {
    for (const auto& [path, hash] : game.assets().content()) {
      if (!content_.insert(path).second) continue;
      Encoder out;
      out.text(path);
      out.word(hash);
      add(replay_tag::content, out.bytes());
    }
  }
  if (std::exchange(entered_, game.entered()) == game.entered()) return;
  for (const Type* type : game.command_types()) {
    if (!commands_.insert(type->name).second) continue;
    add(replay_tag::command_type,
        describe_and_encode(Value(*type).view(), game.game().migrations.version()));
  }
}

Result<> Recorder::add_keyframe(const RunningGame& game) {
  if (!keyframes_.insert(game.tick()).second) return {};
  ORRERY_TRY_ASSIGN(const std::string save, encode_game(game));
  Encoder out;
  out.number(game.tick());
  out.raw(save);
  add(replay_tag::keyframe, out.bytes(), detail::Packing::plain);
  keyframe_spacing_ =
      std::max<Tick>(seconds_between_keyframes, save.size() / keyframe_bytes_a_second) *
      game.game().settings.tick_rate;
  return {};
}

Result<> Recorder::check_has(Tick tick) const {
  if (tick < first_ || tick > log_.length()) {
    return Error{ErrorCode::fault,
                 fmt::format("the game is at tick {}, and its recording runs from {} to {}.", tick,
                             first_, log_.length())};
  }
  return {};
}

Result<> Recorder::cut(Tick tick) {
  ORRERY_TRY(check_has(tick));
  if (tick == log_.length()) return {};
  add_fingerprints();
  Encoder out;
  out.number(tick);
  add(replay_tag::cut, out.bytes());
  log_.truncate(tick);
  printed_ = std::min(*printed_, tick);
  keyframes_.erase(keyframes_.upper_bound(tick), keyframes_.end());
  entered_.reset();
  return {};
}

Result<> Recorder::before_step(const RunningGame& game, const Input& input) {
  const Tick tick = game.tick();
  if (tick >= first_ && tick < length() && log_.at(tick) == input) return outcome_;
  ORRERY_TRY(cut(tick));
  add_what_is_new(game);
  add_input(input, 1);
  return commit();
}

Result<> Recorder::after_step(const RunningGame& game) {
  note_fingerprint(game);
  if (fingerprints_.size() >= fingerprints_a_record) add_fingerprints();
  if (game.tick() >= *keyframes_.rbegin() + keyframe_spacing_) ORRERY_TRY(add_keyframe(game));
  return outcome_;
}

Result<> Recorder::append(const RunningGame& game, const Input& input,
                          std::optional<std::uint64_t> fingerprint) {
  add_what_is_new(game);
  add_input(input, 1);
  if (fingerprint) {
    fingerprints_.push_back(*fingerprint);
    printed_ = length();
  }
  if (!fingerprint || fingerprints_.size() >= fingerprints_a_record) add_fingerprints();
  return commit();
}

Result<> Recorder::follow(const InputLog& log, Tick tick) {
  ORRERY_TRY(cut(std::clamp(log_.agrees_until(log), first_, std::max(first_, tick))));
  const std::vector<InputChange> missed = log.slice(log_.length(), tick);
  for (std::size_t i = 0; i < missed.size(); ++i) {
    add_input(missed[i].input,
              (i + 1 < missed.size() ? missed[i + 1].tick : tick) - missed[i].tick);
  }
  return commit();
}

Result<> Recorder::flush() {
  add_fingerprints();
  return commit();
}

Result<> Recorder::finish(const RunningGame& game) {
  ORRERY_TRY(check_has(game.tick()));
  add_what_is_new(game);
  note_fingerprint(game);
  add_fingerprints();
  ORRERY_TRY(add_keyframe(game));
  add(replay_tag::end, "");
  ORRERY_TRY(commit());
  return outcome_ = file_.sync();
}

}  // namespace orrery
