// How `orrery dev`, which watches and builds, talks to `orrery-host`, which plays: each keeps one
// JSON file in a folder that both know.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <orrery/codec/json.hpp>
#include <orrery/core/file.hpp>
#include <orrery/core/reflect.hpp>

namespace orrery::dev {

struct Order {
  static constexpr const char* file = "order.json";

  std::uint64_t serial = 0;  ///< at each new one, the host loads the module and the assets afresh
  std::string module;        ///< the path of one build, which is never written again
  std::string assets;
  std::string replay;  ///< for a host that starts after a crash: it pauses at its last good tick
  bool building = false;
  std::string message;  ///< shown for as long as it is here
  float again_seconds = 0;
  std::string trail;
};

/// Written once a frame has been shown after an order.
struct Report {
  static constexpr const char* file = "report.json";

  std::uint64_t serial = 0;
  std::string module;  ///< that runs, which is the one before if the ordered one was refused
  std::string replay;  ///< that is being written
  std::vector<std::string> files;  ///< that the game has read
  std::uint64_t tick = 0;
  std::string refusal;
  std::uint64_t taken = 0;  ///< the latest order that it has begun on, which is written at once
};

/// The host's exit status when the game cannot start. For bad flags or no display it is 2.
inline constexpr int cannot_start = 3;

template <class Note>
Result<Note> read_note(const std::filesystem::path& folder) {
  ORRERY_TRY_ASSIGN(const std::string text, read_file(folder / Note::file));
  Note note;
  ORRERY_TRY(read_json(text, ValueRef::of(note)));
  return note;
}

/// A reader gets all of the old one or all of the new.
template <class Note>
Result<> write_note(const std::filesystem::path& folder, const Note& note) {
  const std::filesystem::path draft = folder / fmt::format("{}.new", Note::file);
  ORRERY_TRY(write_file(draft, to_json(ValueView::of(note))));
  std::error_code problem;
  std::filesystem::rename(draft, folder / Note::file, problem);
  return problem ? Error{ErrorCode::cannot_write, problem.message(), {draft.string()}} : Result<>();
}

}  // namespace orrery::dev
