#include <orrery/timeline/replay.hpp>

#include <algorithm>

#include <orrery/codec/json.hpp>
#include <orrery/core/file.hpp>

namespace orrery {

struct ReplayFile {
  std::string format;
  std::string game;
  std::uint64_t seed = 0;
  std::string stage;
  std::string options;
  Tick ticks = 0;
  std::optional<std::uint64_t> fingerprint;
  std::vector<InputChange> input;
};

namespace {

constexpr std::string_view replay_format = "orrery replay 1";

Result<Replay> parse_replay(std::string_view text) {
  ORRERY_TRY_ASSIGN(const Node document, parse_json(text));
  const auto format = std::ranges::find(document.children, "format", &Node::key);
  if (format == document.children.end() || !format->text.starts_with("orrery replay")) {
    return Error{ErrorCode::malformed, "this is not a replay. Make one with --record."};
  }
  if (format->text != replay_format) {
    return format->error(fmt::format(R"(the format is "{:.40}", and this build reads "{}".)",
                                     format->text, replay_format),
                         ErrorCode::unsupported);
  }
  ReplayFile file;
  ORRERY_TRY(read_value(document, ValueRef::of(file)));
  ORRERY_TRY_ASSIGN(InputLog log, InputLog::from(std::move(file.input), file.ticks));
  return Replay{file.game, file.seed, file.stage, file.options, std::move(log), file.fingerprint};
}

}  // namespace

Result<> save_replay(const std::filesystem::path& path, const Replay& replay) {
  const ReplayFile file{std::string(replay_format),
                        replay.game,
                        replay.seed,
                        replay.stage,
                        replay.options,
                        replay.input.length(),
                        replay.fingerprint,
                        replay.input.changes()};
  return write_file(path, to_json(ValueView::of(file)) + "\n");
}

Result<Replay> load_replay(const std::filesystem::path& path) {
  ORRERY_TRY_ASSIGN(const std::string text, read_file(path, 64 << 20));
  return in_file(path.string(), parse_replay(text));
}

}  // namespace orrery
