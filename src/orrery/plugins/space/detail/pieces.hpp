// Sharing a long loop among threads, and scratch arrays that stop allocating once they are warm.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include <orrery/core/jobs.hpp>

namespace orrery::detail {

/// With fewer boxes than this, waking a thread costs more than it saves.
inline constexpr std::size_t boxes_worth_threads = 8192;

constexpr std::size_t pieces_in(std::size_t count, std::size_t piece_size) {
  return (count + piece_size - 1) / piece_size;
}

/// Calls `work(piece, begin, end)` for each piece of [0, count), in any order if `threaded`.
template <class Work>
void in_pieces(std::size_t count, std::size_t piece_size, bool threaded, const Work& work) {
  const auto one = [&](std::size_t piece) {
    work(piece, static_cast<std::uint32_t>(piece * piece_size),
         static_cast<std::uint32_t>(std::min(count, (piece + 1) * piece_size)));
  };
  if (threaded) {
    parallel_for(pieces_in(count, piece_size), one);
  } else {
    for (std::size_t piece = 0; piece < pieces_in(count, piece_size); ++piece) one(piece);
  }
}

/// Asks the system for large pages, where it has them, which speeds up reading at random.
void prefer_huge_pages(std::span<std::byte> memory);

/// Leaves room to spare, so that a count which wavers from tick to tick does not allocate again.
template <class T>
void make_room(std::vector<T>& list, std::size_t count) {
  if (list.capacity() >= count) [[likely]] {
    return;
  }
  list.reserve(count + count / 2 + 64);
  prefer_huge_pages({reinterpret_cast<std::byte*>(list.data()), list.capacity() * sizeof(T)});
}

/// Empties a list that is filled one by one, with room for somewhat more than it held.
template <class T>
void reuse(std::vector<T>& list) {
  const std::size_t held = list.size();
  list.clear();
  make_room(list, held + held / 4 + 1);
}

/// Never shrinks, and so never clears again what it has cleared once.
template <class T>
void grow_to(std::vector<T>& list, std::size_t count) {
  make_room(list, count);
  if (list.size() < count) list.resize(count);
}

}  // namespace orrery::detail
