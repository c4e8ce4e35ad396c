#include <orrery/net/detail/desync.hpp>

#include <orrery/core/file.hpp>
#include <orrery/saves/difference.hpp>
#include <orrery/saves/save_file.hpp>

namespace orrery::net::detail {
namespace {

Result<std::string> first_difference(const std::string& hosts, const std::string& guests) {
  if (hosts.empty() || guests.empty())
    return Error{ErrorCode::not_found, "one side's World is not to be had."};
  ORRERY_TRY_ASSIGN(const SaveFile host_file, SaveFile::decode(hosts));
  ORRERY_TRY_ASSIGN(const SaveFile guest_file, SaveFile::decode(guests));
  ORRERY_TRY_ASSIGN(const GameState host, host_file.state_as_stored());
  ORRERY_TRY_ASSIGN(const GameState guest, guest_file.state_as_stored());
  Difference first{.first = host.stage, .second = guest.stage};
  std::string place = "the stage";
  if (host.stage == guest.stage) {
    const std::vector<Difference> found = differences(World(host.world), World(guest.world));
    if (found.empty()) return Error{ErrorCode::not_found, "the two saves are alike."};
    first = found.front();
    place = first.place();
  }
  return fmt::format("{} is {} on the host and {} on the guest.", place, first.first, first.second);
}

Result<std::filesystem::path> make_folder(const std::filesystem::path& parent, Tick tick) {
  for (int number = 1;; ++number) {
    std::filesystem::path folder =
        parent /
        fmt::format(fmt::runtime(number == 1 ? "desync-{}" : "desync-{}.{}"), tick, number);
    std::error_code problem;
    if (std::filesystem::create_directory(folder, problem)) return folder;
    if (problem && problem != std::errc::file_exists) {
      return Error{ErrorCode::cannot_write,
                   "cannot make the folder: " + problem.message(),
                   {folder.string()}};
    }
  }
}

Result<std::string> write_evidence(const Evidence& host, const Evidence& guest,
                                   const Chronicle& chronicle,
                                   const std::filesystem::path& parent) {
  ORRERY_TRY_ASSIGN(const std::filesystem::path folder, make_folder(parent, host.tick));
  ORRERY_TRY(chronicle.write_replay(folder / "match.replay"));
  if (!host.save.empty()) ORRERY_TRY(write_file(folder / "host.save", host.save));
  if (!guest.save.empty()) ORRERY_TRY(write_file(folder / "guest.save", guest.save));
  return fmt::format("The Worlds and the replay are in {}.", folder.string());
}

}  // namespace

Error report_desync(const Evidence& host, const Evidence& guest, const Game& game,
                    const Chronicle& chronicle, const std::filesystem::path& folder) {
  const auto told = [](const Result<std::string>& text) {
    return text ? *text : text.error().text();
  };
  std::string text = fmt::format("desync at tick {}: {}", host.tick,
                                 told(first_difference(host.save, guest.save)));
  for (const std::string& part : build_differences(host.build, guest.build, game))
    text += fmt::format(" They also differ in {}.", part);
  text = printable(text);
  if (!folder.empty()) text += " " + told(write_evidence(host, guest, chronicle, folder));
  return {ErrorCode::fault, text};
}

}  // namespace orrery::net::detail
