#include "readers.hpp"

#include <algorithm>

#include <orrery/game/dump.hpp>
#include <orrery/saves/detail/container.hpp>
#include <orrery/saves/replay_player.hpp>
#include <orrery/saves/save.hpp>

#include "../keep.hpp"
#include "../menagerie.hpp"

namespace orrery::fuzz {
namespace {

constexpr std::size_t memory = 8 << 20;

/// A keyframe's record begins with its tick.
std::size_t length_of_number(std::string_view content) {
  const auto last = std::ranges::find_if(content, [](char byte) { return (byte & 0x80) == 0; });
  return std::min<std::size_t>(last - content.begin() + 1, content.size());
}

std::size_t take_length(std::string_view& open) {
  std::size_t length = 0;
  for (int shift = 0; shift < 16 && !open.empty(); shift += 8, open.remove_prefix(1)) {
    length |= std::size_t{static_cast<std::uint8_t>(open[0])} << shift;
  }
  return length;
}

std::string length_bytes(std::size_t length) {
  return {static_cast<char>(length), static_cast<char>(length >> 8)};
}

std::string seal(FileKind kind, std::string_view open) {
  const std::size_t ticks = take_length(open);
  std::string file(detail::FileHeader::size, '\0');
  while (!open.empty()) {
    const char tag = open[0];
    open.remove_prefix(1);
    const std::size_t length = take_length(open);
    std::string content(open.substr(0, length));
    open.remove_prefix(content.size());
    if (kind == FileKind::replay && tag == detail::replay_tag::keyframe) {
      const std::size_t start = length_of_number(content);
      content = content.substr(0, start) + seal(FileKind::save, content.substr(start));
    }
    file += detail::encode_record(tag, content, file.size(), detail::Packing::plain);
  }
  return file.replace(0, detail::FileHeader::size,
                      detail::FileHeader{kind, file.size(), ticks}.bytes());
}

const std::array<Game, 2>& games() {
  static const std::array all{keep::game(), menagerie::game()};
  return all;
}

bool read_save(const SaveFile& save) {
  const Result<GameState> stored = save.state_as_stored();
  if (!stored) return false;
  const World world(stored->world);
  const SaveFile again = SaveFile::decode(SaveFile::encode(world, save.parts()).value()).value();
  if (dump_json(again.state_as_stored().value()) != dump_json(*stored))
    stop("it changed when written again.");
  for (const Game& game : games()) {
    const Result<Resumed> resumed = resume_game(game, save);
    if (resumed) (void)differences(world, resumed->game.world(), {.most = 100});
  }
  return true;
}

bool read_replay(const Replay& replay) {
  for (const Game& game : games()) (void)ReplayPlayer(replay).start(game, {}, replay.last());
  const Result<SaveFile> keyframe = replay.keyframe_for(replay.first());
  return keyframe && keyframe->state_as_stored();
}

}  // namespace

std::optional<std::string> unseal(std::string_view file) {
  const std::optional<FileKind> kind = kind_of_bytes(file);
  const Result<detail::FileHeader> header =
      detail::FileHeader::read(file, kind.value_or(FileKind::save));
  if (!header) return std::nullopt;
  Allowance allowance(memory);
  std::string open = length_bytes(header->ticks);
  for (detail::RecordReader records(file, allowance); !records.at_end();) {
    Result<detail::FileRecord> record = records.next();
    if (!record) return std::nullopt;
    std::string& content = record->content;
    if (kind == FileKind::replay && record->tag == detail::replay_tag::keyframe) {
      const std::size_t start = length_of_number(content);
      content = content.substr(0, start) + unseal(content.substr(start)).value_or("");
    }
    open += record->tag + length_bytes(content.size()) + content;
  }
  return open;
}

bool read_all(FileKind kind, std::string_view bytes) {
  const std::string file = kind_of_bytes(bytes) ? std::string(bytes) : seal(kind, bytes);
  if (kind == FileKind::save) {
    const Result<SaveFile> save = SaveFile::decode(file, memory);
    return save && read_save(*save);
  }
  const Result<Replay> replay = Replay::decode(file, memory);
  return replay && read_replay(*replay);
}

}  // namespace orrery::fuzz
