// The libFuzzer target of the reader that ORRERY_FUZZED names. With no such name it lists them.
#include <orrery/core/file.hpp>

#include "readers/readers.hpp"

namespace {
std::optional<orrery::testing::Feeder> feeder;
}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  const char* name = std::getenv("ORRERY_FUZZED");
  for (const auto& reader : orrery::testing::all_readers()) {
    if (name == nullptr) std::puts(reader.name.c_str());
    if (name != nullptr && reader.name == name) feeder.emplace(reader);
  }
  if (!feeder) std::exit(name == nullptr ? 0 : 2);
  if (*count > 1 && std::filesystem::is_directory((*arguments)[1]))
    orrery::write_file(std::filesystem::path((*arguments)[1]) / "sample", feeder->sample()).value();
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  std::ignore = feeder->feed({data, size});
  return 0;
}
// NOLINTEND(readability-identifier-naming)
