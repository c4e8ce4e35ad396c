// Names that differ only in case, or in how an accent is encoded.
#include <unicode/normalizer2.h>
#include <unicode/unistr.h>

#include <set>

#include "pack.hpp"

namespace orrery::tool {
namespace {

/// Unicode's canonical caseless form.
std::string caseless(const std::string& name) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* apart = icu::Normalizer2::getNFDInstance(status);
  if (apart == nullptr) stop("ICU has no data: {}", u_errorName(status));
  std::string form;
  return apart
      ->normalize(apart->normalize(icu::UnicodeString::fromUTF8(name), status).foldCase(), status)
      .toUTF8String(form);
}

}  // namespace

Result<> check_names(const std::filesystem::path& folder) {
  namespace fs = std::filesystem;
  const std::set<fs::path> entries(fs::directory_iterator(folder), {});
  std::map<std::string, fs::path> seen;
  for (const fs::path& entry : entries) {
    const auto [first, is_new] = seen.emplace(caseless(entry.filename()), entry);
    if (!is_new) {
      return Error{ErrorCode::malformed,
                   fmt::format("Windows or macOS would take this for \"{}\" beside it. Rename one.",
                               first->second.filename().string()),
                   {entry.string()}};
    }
    if (fs::is_directory(entry)) ORRERY_TRY(check_names(entry));
  }
  return {};
}

}  // namespace orrery::tool
