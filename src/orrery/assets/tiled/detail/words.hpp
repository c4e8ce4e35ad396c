// How Tiled's files spell the enumerators of map.hpp, in the same order.
#pragma once

#include <array>
#include <string_view>

namespace orrery::tiled::words {

template <class... SourceName>
constexpr std::array<std::string_view, sizeof...(SourceName)> list(SourceName... word) {
  return {word...};
}

inline constexpr auto orientations = list("orthogonal", "isometric", "staggered", "hexagonal");
inline constexpr auto render_orders = list("right-down", "right-up", "left-down", "left-up");
inline constexpr auto stagger_axes = list("x", "y");
inline constexpr auto stagger_indices = list("odd", "even");
inline constexpr auto layer_kinds = list("tilelayer", "objectgroup", "imagelayer", "group");
inline constexpr auto draw_orders = list("topdown", "index");
inline constexpr auto encodings = list("xml", "array", "csv", "base64");
inline constexpr auto compressions = list("none", "zlib", "gzip", "zstd");
inline constexpr auto text_aligns_x = list("left", "center", "right", "justify");
inline constexpr auto text_aligns_y = list("top", "center", "bottom");
inline constexpr auto render_sizes = list("tile", "grid");
inline constexpr auto fill_modes = list("stretch", "preserve-aspect-fit");
inline constexpr auto alignments = list("unspecified", "topleft", "top", "topright", "left",
                                        "center", "right", "bottomleft", "bottom", "bottomright");

}  // namespace orrery::tiled::words
