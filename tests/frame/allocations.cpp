#include <frame/allocations.hpp>

#include <cstdlib>
#include <new>

namespace {
thread_local std::size_t allocations_made = 0;
}

std::size_t orrery::testing::allocations() { return allocations_made; }

// Not inlined, or g++ sees `free` called on what `new` gave.
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++allocations_made;
  return std::malloc(size == 0 ? 1 : size);
}
[[gnu::noinline]] void* operator new(std::size_t size) {
  void* memory = operator new(size, std::nothrow);
  if (memory == nullptr) std::abort();
  return memory;
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
  std::free(memory);
}
