// `orrery pack`: a game as a folder and an archive, for machines that have only a C library.
#include "pack.hpp"

#include <thread>

#include <orrery/core/detail/child.hpp>
#include <orrery/core/log.hpp>

#include "commands.hpp"
#include "project.hpp"

namespace orrery::tool {
namespace {

namespace fs = std::filesystem;

Result<BuiltGame> build_for_players(const Project& project, const PackOptions& options) {
  const Error failed{ErrorCode::fault, "the game does not build.", {options.source}};
  ORRERY_TRY_ASSIGN(
      const auto configure,
      project.configuring({"-DCMAKE_BUILD_TYPE=Release", "-DORRERY_DEV=OFF",
                           options.workbench ? "-UORRERY_WORKBENCH" : "-DORRERY_WORKBENCH=OFF"}));
  if (run_to_end(configure, true).status != 0) return failed;
  ORRERY_TRY_ASSIGN(BuiltGame game, project.game(options.game));
  if (fs::is_directory(game.assets)) ORRERY_TRY(check_names(game.assets));
  if (run_to_end({"cmake", "--build", project.tree, "--target", game.name + "-all"}, true).status !=
      0)
    return failed;
  return game;
}

void copy_all_but_hidden(const fs::path& from, const fs::path& to) {
  fs::create_directory(to);
  for (const fs::path& path : fs::directory_iterator(from)) {
    if (path.filename().string().starts_with('.')) continue;
    if (fs::is_directory(path)) {
      copy_all_but_hidden(path, to / path.filename());
    } else {
      fs::copy_file(path, to / path.filename());
    }
  }
}

/// Showing a stage compiles its materials, and tells of the art that it lacks. It runs from the
/// pack, so it finds no other files.
Result<> show_each_stage(const fs::path& launcher, const fs::path& assets) {
  const fs::path before = fs::current_path();
  fs::current_path(launcher.parent_path());
  const fs::path picture = launcher.parent_path() / "bin/.stage.png";
  const Ended stages = run_to_end({launcher, "--stages"});
  std::vector<Ended> shown;
  for (const std::string& stage : lines_of(stages.status == 0 ? stages.output : ""))
    shown.push_back(run_to_end({launcher, "--headless", "--ticks", "0", "--stage=" + stage,
                                "--renderer", "cpu", "--screenshot", picture}));
  fs::current_path(before);
  fs::remove(picture);

  const Ended& first = shown.empty() ? stages : shown[0];
  if (shown.empty() || first.status != 0)
    return Error{ErrorCode::fault, "the packed game does not start:\n" + first.output};
  std::string said;
  for (const auto& [status, output] : shown) {
    said += output;
    // It may need what another stage carries over.
    if (status != 0) {
      notify("A stage does not start by itself, and is not checked:\n{}", output);
      continue;
    }
    for (const std::string& line : lines_of(output)) {
      if (!line.starts_with("tick 0 ")) notify("The packed game says: {}", line);
    }
  }
  std::error_code absent;
  for (const fs::path& file : fs::recursive_directory_iterator(assets, absent)) {
    if (file.extension() != ".frag" || fs::exists(file.string() + ".compiled")) continue;
    const std::string name = file.lexically_relative(assets);
    if (said.find(file.string() + ":") != std::string::npos)
      return Error{ErrorCode::malformed, "this material does not compile:\n" + said, {name}};
    notify("No stage has compiled {}, so players could not see it.", name);
  }
  return {};
}

Result<> fill_pack(const fs::path& program, const fs::path& project, const fs::path& pack) {
  const std::string name = program.filename();
  const auto beside = [&](const char* ending) { return fs::path(program) += ending; };
  if (name == "bin" || name == "lib" || name == "licences")
    return Error{
        ErrorCode::cannot_write, "a pack has a folder of that name. Rename the game.", {name}};
  fs::create_directories(pack / "bin");
  Libraries libraries;
  for (const fs::path& file : {program, beside("-server")}) {
    if (!fs::exists(file)) continue;
    ORRERY_TRY(find_libraries(file, libraries));
    fs::copy_file(file, pack / "bin" / file.filename());
    ORRERY_TRY(write_launcher(pack / file.filename()));
  }
  for (const fs::path& folder : {beside("-assets"), beside("-page")}) {
    if (!fs::is_directory(folder)) continue;
    ORRERY_TRY(check_names(folder));
    copy_all_but_hidden(folder, pack / "bin" / folder.filename());
  }
  pack_libraries(libraries, pack);
  ORRERY_TRY(pack_notices(libraries, project, pack));
  return show_each_stage(pack / name, pack / "bin" / (name + "-assets"));
}

/// It is made beside the output, which stays as it was unless all goes well.
Result<> pack_program(const fs::path& program, const fs::path& project, fs::path output) {
  output = fs::weakly_canonical(fs::absolute(output));
  if (!output.has_filename()) output = output.parent_path();
  const fs::path archive = fs::path(output) += ".tar.gz";
  ORRERY_TRY(check_replaceable(output, archive));
  fs::create_directories(output.parent_path());
  std::string work = output.parent_path() / ".orrery-pack-XXXXXX";
  if (mkdtemp(work.data()) == nullptr)
    return Error{ErrorCode::cannot_write, "cannot write here.", {output.parent_path().string()}};
  const auto remove_work = [](const std::string* folder) {
    std::error_code ignored;
    fs::remove_all(*folder, ignored);
  };
  const std::unique_ptr<const std::string, decltype(remove_work)> tidy(&work);

  const fs::path pack = work / output.filename();
  const fs::path packed = work / archive.filename();
  ORRERY_TRY(fill_pack(program, project, pack));
  ORRERY_TRY(write_contents(pack));
  const Ended tar =
      run_to_end({"tar", "--create", "--gzip", "--sort=name", "--owner=0", "--group=0",
                  "--numeric-owner", "--mode=a+rX", "--force-local", "--no-unquote", "--file",
                  packed, "--directory", work, "--", output.filename()});
  if (tar.status != 0) return Error{ErrorCode::cannot_write, tar.output, {archive.string()}};
  fs::rename(packed, archive);
  fs::remove_all(output);
  fs::rename(pack, output);
  return print(fmt::format("Packed {} and {} ({:.1f} MB). Players start {}.\n", output.string(),
                           archive.filename().string(),
                           static_cast<double>(fs::file_size(archive)) / 1e6,
                           (output.filename() / program.filename()).string()));
}

Result<> pack_source(const PackOptions& options) {
  const auto output_for = [&](const fs::path& program, const fs::path& usual) {
    return options.output.empty() ? usual / "dist" / program.filename() : fs::path(options.output);
  };
  if (fs::is_regular_file(options.source)) {
    if (options.workbench || !options.build.empty() || !options.game.empty()) {
      return Error{ErrorCode::unsupported,
                   "this is built already. --workbench, --build and --game are for a project.",
                   {options.source}};
    }
    const fs::path program = fs::canonical(options.source);
    return pack_program(program, {}, output_for(program, "."));
  }
  ORRERY_TRY_ASSIGN(const Project project, Project::open(options.source, options.build, "pack"));
  ORRERY_TRY_ASSIGN(const BuiltGame game, build_for_players(project, options));
  return pack_program(game.file, project.folder, output_for(game.file, project.folder));
}

}  // namespace

Ended run_to_end(const std::vector<std::string>& arguments, bool shown) {
  Child child(arguments, Child::Heard::everything);
  for (std::string output;; std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
    const std::optional<int> status = child.status();
    const std::string more = child.take_output();
    if (shown) std::fputs(more.c_str(), stderr);
    output += more;
    if (status) return {*status, output};
  }
}

Result<> pack(const PackOptions& options) {
  try {
    return pack_source(options);
  } catch (const fs::filesystem_error& problem) {
    return Error{
        ErrorCode::cannot_write, problem.code().message() + ".", {problem.path1().string()}};
  }
}

}  // namespace orrery::tool
