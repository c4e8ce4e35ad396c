#include <orrery/plugins/materials/detail/paint_store.hpp>

#include <cstring>
#include <optional>

#include <orrery/core/file.hpp>
#include <orrery/core/hash.hpp>
#include <orrery/core/log.hpp>
#include <orrery/plugins/materials/detail/paint_source.hpp>

namespace orrery::detail {
namespace {

/// The SPIR-V follows it.
struct CompiledHeader {
  std::array<char, 8> mark{'O', 'R', 'R', 'M', 'A', 'T', '0', '1'};
  std::uint64_t prelude = 0;
  std::uint64_t source = 0;
  std::uint64_t code = 0;  ///< so that half a file never reaches a driver
};

/// With no `source`, whichever it was made from.
std::optional<std::vector<std::uint32_t>> read_compiled(const std::filesystem::path& path,
                                                        std::uint64_t prelude,
                                                        std::optional<std::uint64_t> source) {
  const Result<std::string> bytes = read_file(path);
  CompiledHeader header;
  if (!bytes || bytes->size() <= sizeof header) return std::nullopt;
  std::memcpy(&header, bytes->data(), sizeof header);
  const std::string_view words = std::string_view(*bytes).substr(sizeof header);
  if (header.mark != CompiledHeader().mark || header.prelude != prelude ||
      header.source != source.value_or(header.source) || header.code != hash_text(words)) {
    return std::nullopt;
  }
  std::vector<std::uint32_t> code(words.size() / sizeof(std::uint32_t));
  std::memcpy(code.data(), words.data(), code.size() * sizeof(std::uint32_t));
  return code;
}

Result<> write_compiled(const std::filesystem::path& path, std::uint64_t prelude,
                        std::uint64_t source, std::span<const std::uint32_t> code) {
  const std::string_view words(reinterpret_cast<const char*>(code.data()), code.size_bytes());
  const CompiledHeader header{.prelude = prelude, .source = source, .code = hash_text(words)};
  return write_file(
      path, std::string(reinterpret_cast<const char*>(&header), sizeof header).append(words));
}

CompiledMaterial obtain_material(const std::filesystem::path& path, const std::string& prelude,
                                 const Result<MaterialSource>& source) {
  const std::filesystem::path compiled_path = std::filesystem::path(path) += ".compiled";
  if (!source && source.error().code != ErrorCode::not_found) return {.errors = {source.error()}};
  const std::optional<std::uint64_t> hash = source ? std::optional(source->hash) : std::nullopt;
  if (auto code = read_compiled(compiled_path, hash_text(prelude), hash)) return {std::move(*code)};
  if (!source) {
    if (std::error_code ignored; !std::filesystem::exists(compiled_path, ignored)) {
      return {.errors = {source.error()}};
    }
    return {
        .errors = {{ErrorCode::malformed,
                    "it is damaged or was made for another build, and its source is not beside it.",
                    {compiled_path.string()}}}};
  }
  CompiledMaterial made = compile_material(path, prelude, source->text);
  if (!made.errors.empty()) return made;
  if (const Result<> kept = write_compiled(compiled_path, hash_text(prelude), *hash, made.code);
      !kept) {
    notify("{} The material will be compiled again in the next run.", kept.error().text());
  }
  return made;
}

}  // namespace

std::shared_ptr<const CompiledMaterial> MaterialStore::get(const std::filesystem::path& path,
                                                           std::string_view inputs) {
  const std::string prelude = material_prelude(inputs);
  const Result<MaterialSource> source = read_material(path);
  auto& kept =
      kept_[{path, hash_text(prelude), source ? source->hash : hash_text(source.error().message)}];
  if (kept) return kept;
  kept = std::make_shared<const CompiledMaterial>(obtain_material(path, prelude, source));
  for (const Error& error : kept->errors) notify("{}", error.text());
  return kept;
}

}  // namespace orrery::detail
