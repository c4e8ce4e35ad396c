// The cells of a tile layer, in each of their encodings.
#include <charconv>

#include <orrery/assets/detail/encodings.hpp>
#include <orrery/assets/tiled/detail/reader.hpp>
#include <orrery/assets/tiled/detail/words.hpp>

namespace orrery::tiled {
namespace {

using Gids = std::vector<std::uint32_t>;

Gids gids_in_csv(const Fields& data) {
  const std::string_view text = data.node().text;
  const auto skip_space = [&](std::size_t at) {
    while (at < text.size() && (text[at] == ' ' || text[at] == '\n' || text[at] == '\t')) ++at;
    return at;
  };
  Gids gids;
  for (std::size_t at = skip_space(0); at < text.size();) {
    const auto [end, problem] =
        std::from_chars(text.data() + at, text.data() + text.size(), gids.emplace_back());
    const auto after = static_cast<std::size_t>(end - text.data());
    const std::size_t next = skip_space(after);
    const bool comma = next < text.size() && text[next] == ',';
    // A line's end separates cells too, with or without a comma.
    if (problem != std::errc{} || (!comma && next < text.size() && text[after] != '\n')) {
      data.fail(data.document().error(
          data.node().offset + at, ErrorCode::malformed,
          fmt::format("{} is not a cell: write whole numbers from 0 to 4294967295, with commas "
                      "between them",
                      excerpt(text.substr(at, text.find_first_of(",\n", at) - at)))));
      break;
    }
    at = comma ? skip_space(next + 1) : next;
  }
  return gids;
}

Result<Gids> gids_in_base64(std::string_view text, Compression compression, std::size_t count) {
  ORRERY_TRY_ASSIGN(std::string bytes, detail::decode_base64(text));
  if (compression == Compression::zstd) {
    ORRERY_TRY_ASSIGN(bytes, detail::unpack_zstd(bytes, count * 4));
  } else if (compression != Compression::none) {
    ORRERY_TRY_ASSIGN(bytes, detail::inflate_bytes(bytes, count * 4));
  }
  if (bytes.size() % 4 != 0) {
    return Error{ErrorCode::malformed,
                 fmt::format("it has {} bytes, and each cell takes 4", bytes.size())};
  }
  Gids gids(bytes.size() / 4);
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    gids[at / 4] |= std::uint32_t{static_cast<unsigned char>(bytes[at])} << at % 4 * 8;
  }
  return gids;
}

Gids gids_in(const Fields& data, const Layer& layer, std::size_t count) {
  if (!data.node().is_scalar()) return data.node().packed;
  if (layer.encoding != Encoding::base64) return gids_in_csv(data);
  Result<Gids> gids = gids_in_base64(data.node().text, layer.compression, count);
  if (gids) return std::move(*gids);
  data.fail(fmt::format("cannot read the cells of layer {}: {}", excerpt(layer.name),
                        gids.error().message));
  return {};
}

bool holds_nothing(const std::optional<Fields>& data) {
  return !data || (data->node().packed.empty() &&
                   data->node().text.find_first_not_of(" \t\n") == std::string::npos);
}

}  // namespace

void Reader::read_cells(const Fields& from, Layer& layer) {
  layer.encoding = from.choice("encoding", Encoding::array, words::encodings);
  layer.compression = from.choice("compression", Compression::none, words::compressions);
  if (from.has("chunks")) {
    for (const Fields& chunk : from.records("chunks")) {
      chunk.require({"x", "y", "width", "height"}, "a chunk");
      read_chunk(chunk, layer);
      ++layer.chunk_count;
    }
  } else if (!map_.infinite || !holds_nothing(from.find("data"))) {
    read_chunk(from, layer);
  }
}

void Reader::read_chunk(const Fields& from, Layer& layer) {
  from.require({"data"}, "a tile layer");
  const Int2 corner{read_int(from, "x", 0, -farthest_cell, farthest_cell),
                    read_int(from, "y", 0, -farthest_cell, farthest_cell)};
  const Int2 size{read_int(from, "width", map_.size.x, 0, farthest_cell),
                  read_int(from, "height", map_.size.y, 0, farthest_cell)};
  const std::size_t count = static_cast<std::size_t>(size.x) * size.y;
  const auto refuse_size = [&] {
    from.fail(fmt::format("with layer {}, the map passes the limit of {} cells in all layers. "
                          "Split it into several maps.",
                          excerpt(layer.name), limits_.cells),
              ErrorCode::too_large);
  };
  if (from.failed()) return;
  if (count > left_.cells) return refuse_size();
  left_.cells -= count;

  const Fields data = from.near("data");
  const Gids gids = gids_in(data, layer, count);
  if (gids.size() != count) {
    data.fail(fmt::format("layer {} has {} cells here, and its size of {} by {} needs {}",
                          excerpt(layer.name), gids.size(), size.x, size.y, count));
  }
  if (from.failed()) return;

  const std::size_t blocks_before = layer.cells.block_count();
  for (std::size_t index = 0; index < count; ++index) {
    const Gid gid{gids[index]};
    if (!gid) continue;
    const Int2 cell =
        corner + Int2{static_cast<int>(index % size.x), static_cast<int>(index / size.x)};
    if (!is_known(gid)) {
      return data.fail(fmt::format("layer {}, column {}, row {}: {}", excerpt(layer.name), cell.x,
                                   cell.y, unknown_gid(gid)));
    }
    layer.cells.set(cell, gid);
    if (layer.cells.block_count() - blocks_before > blocks_left_) return refuse_size();
  }
  blocks_left_ -= layer.cells.block_count() - blocks_before;
}

}  // namespace orrery::tiled
