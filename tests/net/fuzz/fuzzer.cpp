// The libFuzzer target of the packet reader. `./run fuzz` runs it.
#include <algorithm>

#include "packets.hpp"

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t most);

// Now and then it starts again from something well-formed.
extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t most,
                                               unsigned seed) {
  static const std::vector<std::string> seeds = orrery::fuzz::packet_seeds();
  const std::string& fresh = seeds[seed / 64 % seeds.size()];
  if (seed % 64 != 0 || fresh.size() > most) return LLVMFuzzerMutate(data, size, most);
  std::ranges::copy(fresh, data);
  return fresh.size();
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  orrery::fuzz::read_packets({data, size});
  return 0;
}
// NOLINTEND(readability-identifier-naming)
