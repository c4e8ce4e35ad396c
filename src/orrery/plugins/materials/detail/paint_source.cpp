#include <orrery/plugins/materials/detail/paint_source.hpp>

#include <algorithm>
#include <set>

#include <orrery/core/file.hpp>
#include <orrery/core/hash.hpp>
#include <orrery/core/random.hpp>

namespace orrery::detail {
namespace {

/// What follows `#name` in the line. Empty for any other line.
std::string_view after_directive(std::string_view line, std::string_view name) {
  for (const std::string_view word : {std::string_view("#"), name}) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    if (!line.starts_with(word)) return {};
    line.remove_prefix(word.size());
  }
  return line;
}

/// An include that is commented out or not taken counts too, which at worst costs a compilation.
Result<MaterialSource> read_glsl(const std::filesystem::path& path,
                                 std::set<std::filesystem::path>& seen) {
  constexpr std::size_t largest = 1 << 20;
  ORRERY_TRY_ASSIGN(std::string bytes, read_file(path, largest));
  if (bytes.starts_with("\xef\xbb\xbf")) bytes.erase(0, 3);
  if (bytes.find('\0') != std::string::npos) {
    return Error{ErrorCode::malformed, "it is not GLSL text. Save it as UTF-8.", {path.string()}};
  }
  if (bytes.find('\n') == std::string::npos) std::ranges::replace(bytes, '\r', '\n');
  std::erase(bytes, '\r');

  MaterialSource source;
  for (std::string_view rest = bytes; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    const std::string_view included = after_directive(line, "include");
    if (included.find("<orrery/gpu/sprite.glsl>") == std::string_view::npos &&
        after_directive(line, "version").empty()) {
      source.text += line;
    }
    source.text += '\n';

    const std::size_t open = included.find('"');
    if (open == std::string_view::npos) continue;
    const std::string_view name =
        included.substr(open + 1, included.find('"', open + 1) - open - 1);
    std::error_code problem;
    const auto other = std::filesystem::canonical(path.parent_path() / name, problem);
    if (problem || !seen.insert(other).second) continue;
    ORRERY_TRY_ASSIGN(const MaterialSource part, read_glsl(other, seen));
    source.hash = hash_random(source.hash, part.hash).state;
  }
  source.hash = hash_random(source.hash, hash_text(source.text)).state;
  return source;
}

}  // namespace

std::string material_prelude(std::string_view inputs) {
  constexpr std::string_view engine =
#include <sprite.glsl.text>
      ;
  return fmt::format("#version 450\n{}\n#line 1 \"{}\"\n{}#line 1 \"{}\"\n", engine, inputs_label,
                     inputs, material_label);
}

Result<MaterialSource> read_material(const std::filesystem::path& path) {
  std::set<std::filesystem::path> seen;
  return read_glsl(path, seen);
}

}  // namespace orrery::detail
