// The shared libraries of a packed game, and the script that chooses among them.
#include <algorithm>
#include <array>

#include <orrery/core/file.hpp>

#include "pack.hpp"
#include "project.hpp"

namespace orrery::tool {
namespace {

/// These belong with the system's loader, and break under another.
bool is_of_c_library(std::string_view name) {
  constexpr std::array own{"libc.so",      "libm.so",   "libdl.so",   "libpthread.so", "librt.so",
                           "libresolv.so", "libanl.so", "libutil.so", "libmvec.so"};
  return name.find("ld-linux") != std::string_view::npos ||
         std::ranges::any_of(own, [&](const char* start) { return name.starts_with(start); });
}

bool is_of_system(const std::string& file) {
  return std::ranges::any_of(std::array{"/lib/", "/lib64/", "/usr/lib/", "/usr/lib64/"},
                             [&](const char* start) { return file.starts_with(start); });
}

constexpr std::string_view launcher = R"script(#!/bin/sh
# Starts the program of this name in bin. A library in lib/spare is used only if the system lacks
# it, because the system's graphics and sound drivers need their own versions.
self=$0
[ ! -L "$self" ] || self=$(readlink -f -- "$self")
case $self in /*) ;; *) self=$PWD/$self ;; esac
home=${self%/*}
program=$home/bin/${self##*/}
case $home in *[:\;]*)
  echo "Move this game to a folder with no : or ; in its path." >&2
  exit 2
  ;;
esac

export LD_LIBRARY_PATH="$home/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
# The loader says what it lacks. A spare may need further spares.
before=
while [ "$before" != "$LD_LIBRARY_PATH" ]; do
  before=$LD_LIBRARY_PATH
  LD_LIBRARY_PATH=$before$(LD_TRACE_LOADED_OBJECTS=1 "$program" 2>&1 | while read -r name rest; do
    spare=$home/lib/spare/$name
    case "$before:" in *":$spare:"*) continue ;; esac
    if [ "$rest" = "=> not found" ] && [ -d "$spare" ]; then printf ':%s' "$spare"; fi
  done)
done
exec "$program" "$@"
)script";

}  // namespace

Result<> find_libraries(const std::filesystem::path& program, Libraries& libraries) {
  const auto [status, output] = run_to_end({"ldd", program});
  if (status != 0) {
    return Error{ErrorCode::unsupported,
                 "this is not a game's program. Name one, or a project's folder.",
                 {program.string()}};
  }
  for (const std::string& line : lines_of(output)) {
    constexpr std::string_view arrow = " => ";
    const std::size_t middle = line.find(arrow);
    if (middle == std::string::npos) continue;
    const std::string name = line.substr(1, middle - 1);
    const std::size_t end = line.rfind(" (0x");
    if (end == std::string::npos) {
      return Error{ErrorCode::not_found,
                   fmt::format("it needs {}, which this system lacks.", name),
                   {program.string()}};
    }
    if (!is_of_c_library(name))
      libraries[name] = line.substr(middle + arrow.size(), end - middle - arrow.size());
  }
  return {};
}

void pack_libraries(const Libraries& libraries, const std::filesystem::path& pack) {
  for (const auto& [name, file] : libraries) {
    const std::filesystem::path folder =
        is_of_system(file) ? pack / "lib/spare" / name : pack / "lib";
    std::filesystem::create_directories(folder);
    std::filesystem::copy_file(file, folder / name);
  }
}

Result<> write_launcher(const std::filesystem::path& file) {
  ORRERY_TRY(write_file(file, launcher));
  std::filesystem::permissions(file, std::filesystem::perms{0755});
  return {};
}

}  // namespace orrery::tool
