// The libFuzzer target of the save reader or of the replay reader. `./run fuzz` runs both.
#include <algorithm>

#include "readers.hpp"

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t most);

extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t most,
                                               unsigned seed) {
  const auto open = seed % 2 == 0 ? orrery::fuzz::unseal({data, size}) : std::nullopt;
  if (!open || open->size() > most) return LLVMFuzzerMutate(data, size, most);
  std::ranges::copy(*open, data);
  return open->size();
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  orrery::fuzz::read_all(orrery::FileKind::ORRERY_FUZZED, {data, size});
  return 0;
}
// NOLINTEND(readability-identifier-naming)
