#include <orrery/plugins/materials/detail/paint_glslc.hpp>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <cstdio>
#include <cstring>
#include <memory>

#include <orrery/core/file.hpp>
#include <orrery/plugins/materials/detail/paint_source.hpp>

namespace orrery::detail {
namespace {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using NamelessFile = std::unique_ptr<std::FILE, CloseFile>;

std::string contents_of(std::FILE* file) {
  std::string all;
  std::array<char, 4096> piece{};
  if (std::fseek(file, 0, SEEK_SET) != 0) return all;
  while (const std::size_t count = std::fread(piece.data(), 1, piece.size(), file)) {
    all.append(piece.data(), count);
  }
  return all;
}

struct GlslcOutcome {
  bool succeeded = false;
  std::string code;
  std::string messages;
};

/// No word of the game's is among its arguments: the text is its input, and the folder its own.
Result<GlslcOutcome> run_glslc(const std::string& text, const std::filesystem::path& folder) {
  const auto failure = [](int number) {
    return Error{ErrorCode::unavailable,
                 fmt::format("it must be compiled, and the program glslc cannot be run: {}. On "
                             "Debian: apt install glslc",
                             std::strerror(number))};
  };
  // Files, since pipes could fill.
  const std::array streams{NamelessFile(std::tmpfile()), NamelessFile(std::tmpfile()),
                           NamelessFile(std::tmpfile())};
  if (std::ranges::any_of(streams, std::logical_not()) ||
      std::fwrite(text.data(), 1, text.size(), streams[0].get()) != text.size() ||
      std::fseek(streams[0].get(), 0, SEEK_SET) != 0) {
    return failure(errno);
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < 3; ++i)
    posix_spawn_file_actions_adddup2(&actions, fileno(streams[i].get()), i);
  if (!folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  const char* arguments[] = {"glslc", "-fshader-stage=frag", "-o", "-", "-", nullptr};
  pid_t child = 0;
  const int refused =
      posix_spawnp(&child, arguments[0], &actions, nullptr, const_cast<char**>(arguments), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (refused != 0) return failure(refused);
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) return failure(errno);
  }
  return GlslcOutcome{WIFEXITED(status) && WEXITSTATUS(status) == 0, contents_of(streams[1].get()),
                      contents_of(streams[2].get())};
}

/// From "FILE:LINE" or "FILE", and what the compiler says of it.
Error glslc_error(std::string_view where, std::string_view message,
                  const std::filesystem::path& path) {
  Place place{path.string()};
  if (const std::size_t colon = where.rfind(':'); colon != std::string_view::npos) {
    std::from_chars(where.data() + colon + 1, where.data() + where.size(), place.line);
    where = where.substr(0, colon);
  }
  if (message.starts_with("'' :")) message.remove_prefix(message.find_first_not_of("': "));
  if (where == inputs_label) {
    return {ErrorCode::fault,
            fmt::format("a field of its inputs has a name that GLSL keeps for itself: {}", message),
            {place.file}};
  }
  if (place.line > 0 && where != material_label) place.file = (path.parent_path() / where).string();
  return {ErrorCode::malformed, std::string(message), place};
}

std::vector<Error> glslc_errors(std::string_view messages, const std::filesystem::path& path) {
  constexpr std::string_view mark = ": error: ";
  constexpr std::size_t most_told = 20;
  if (messages.find("(body) found") != std::string_view::npos &&
      messages.find(" shade(") != std::string_view::npos) {
    return {{ErrorCode::malformed, "it must define `vec4 shade(vec2 uv)`.", {path.string()}}};
  }
  std::vector<Error> errors;
  for (std::string_view rest = messages; !rest.empty() && errors.size() < most_told;) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    const std::size_t at = line.find(mark);
    if (at == std::string_view::npos) continue;
    errors.push_back(glslc_error(line.substr(0, at), line.substr(at + mark.size()), path));
  }
  if (!errors.empty()) return errors;
  return {{ErrorCode::fault, fmt::format("glslc failed. {:.400}", messages), {path.string()}}};
}

std::size_t occurrences(std::string_view text, std::string_view part) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = text.find(part, at)) != std::string_view::npos; ++at) ++count;
  return count;
}

/// Whether it wants anything from the renderer that the prelude does not, which a driver may answer
/// with a crash. Code that is not optimised keeps all that was declared.
bool declares_more(const std::vector<std::uint32_t>& code, std::string_view prelude) {
  // Numbers of the SPIR-V specification.
  constexpr std::uint32_t op_variable = 59;
  constexpr std::uint32_t op_decorate = 71;
  constexpr std::uint32_t push_constant = 9;
  constexpr std::uint32_t location = 30;
  constexpr std::uint32_t binding = 33;
  std::size_t slots = 0;
  for (std::size_t at = 5; at + 3 < code.size(); at += std::max(code[at] >> 16, 1U)) {
    const std::uint32_t operation = code[at] & 0xffff;
    if (operation == op_variable && code[at + 3] == push_constant) return true;
    if (operation == op_decorate && (code[at + 2] == location || code[at + 2] == binding)) ++slots;
  }
  return slots > occurrences(prelude, "location =") + occurrences(prelude, "binding =");
}

}  // namespace

CompiledMaterial compile_material(const std::filesystem::path& path, const std::string& prelude,
                                  const std::string& text) {
  const Result<GlslcOutcome> ran = run_glslc(prelude + text, path.parent_path());
  if (!ran) return {.errors = {{ran.error().code, ran.error().message, {path.string()}}}};
  if (!ran->succeeded || !ran->code.starts_with("\x03\x02\x23\x07")) {
    return {.errors = glslc_errors(ran->messages, path)};
  }
  std::vector<std::uint32_t> code(ran->code.size() / sizeof(std::uint32_t));
  std::memcpy(code.data(), ran->code.data(), code.size() * sizeof(std::uint32_t));
  if (!declares_more(code, prelude)) return {std::move(code)};
  const std::size_t at = std::min(text.find("layout"), text.find("uniform"));
  return {.errors = {{ErrorCode::unsupported,
                      "a material may declare no uniform, buffer, `in` or `out`. It has `inputs`, "
                      "`seconds` and `picture(uv)`.",
                      {path.string(), at < text.size() ? place_of({}, text, at).line : 0}}}};
}

}  // namespace orrery::detail
