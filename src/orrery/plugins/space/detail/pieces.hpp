// Sharing a long loop among threads, and scratch arrays that stop allocating once they are warm.
#pragma once

#include <algorithm>
#include <cstdint>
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

/// Leaves room to spare, so that a count which wavers from tick to tick does not allocate again.
template <class T>
void make_room(std::vector<T>& list, std::size_t count) {
  if (list.capacity() < count) list.reserve(count + count / 2 + 64);
}

/// Never shrinks, and so never clears again what it has cleared once.
template <class T>
void grow_to(std::vector<T>& list, std::size_t count) {
  make_room(list, count);
  if (list.size() < count) list.resize(count);
}

}  // namespace orrery::detail
