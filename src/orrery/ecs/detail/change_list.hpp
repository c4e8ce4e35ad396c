// Work put off until later, in order, without an allocation for each piece.
#pragma once

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace orrery::detail {

class Storage;

class ChangeList {
 public:
  ChangeList() = default;
  ChangeList(ChangeList&&) = default;
  ChangeList& operator=(ChangeList&&) = delete;
  ~ChangeList() { finish(nullptr); }

  [[nodiscard]] bool empty() const { return entries_.empty(); }

  /// `change` is callable with a Storage&.
  template <class Change>
  void push(Change change) {
    entries_.push_back({new (allocate(sizeof change, alignof(Change))) Change(std::move(change)),
                        [](void* erased, Storage* storage) {
                          auto* kept = static_cast<Change*>(erased);
                          if (storage != nullptr) (*kept)(*storage);
                          kept->~Change();
                        }});
  }

  /// Runs the changes and forgets them.
  void apply(Storage& storage) { finish(&storage); }

 private:
  struct Entry {
    void* change;
    void (*finish)(void* change, Storage* storage);
  };

  void* allocate(std::size_t size, std::size_t alignment);
  void finish(Storage* storage);

  std::vector<Entry> entries_;
  std::vector<std::vector<std::byte>> blocks_;
  std::size_t block_ = 0;
  std::size_t used_ = 0;
};

/// Inside a parallel loop, this batch's list of what to do after the loop. Null elsewhere.
extern thread_local constinit ChangeList* after_parallel_loop;

/// Stops with a message when called inside a parallel loop.
void forbid_in_parallel(const char* what);

/// Pushes now, or from a parallel loop afterwards, in the order of the loop's rows.
template <class Change>
void push_in_order(ChangeList& list, Change change) {
  if (after_parallel_loop == nullptr) {
    list.push(std::move(change));
    return;
  }
  after_parallel_loop->push(
      [&list, kept = std::move(change)](Storage&) mutable { list.push(std::move(kept)); });
}

}  // namespace orrery::detail
