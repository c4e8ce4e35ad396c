#include "height_file.hpp"

#include <zlib.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include <orrery/codec/node.hpp>
#include <orrery/core/detail/ascii.hpp>
#include <orrery/core/file.hpp>
#include <orrery/frame/image_file.hpp>

namespace orrery::maps {
namespace {

std::optional<int> natural_number(std::string_view text) {
  int number = 0;
  const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (problem != std::errc() || end != text.data() + text.size() || number < 0) return {};
  return number;
}

std::uint32_t big_endian(std::string_view bytes) {
  std::uint32_t value = 0;
  for (const char byte : bytes) value = value << 8 | static_cast<unsigned char>(byte);
  return value;
}

/// The image decoder reads no checksums, and one wrong byte in a tile is a cliff.
Result<> check_png(std::string_view bytes) {
  if (!bytes.starts_with("\x89PNG") || bytes.size() < 8)
    return Error{ErrorCode::malformed, "this is not a PNG image, as a height tile must be."};
  for (bytes.remove_prefix(8); bytes.size() >= 12;) {
    const std::size_t length = big_endian(bytes.substr(0, 4));
    if (length > bytes.size() - 12) break;
    const std::string_view chunk = bytes.substr(4, length + 4);
    if (crc32_z(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size()) !=
        big_endian(bytes.substr(length + 8, 4)))
      return Error{ErrorCode::malformed, "the image is damaged: a checksum is wrong."};
    if (chunk.starts_with("IEND")) return {};
    bytes.remove_prefix(length + 12);
  }
  return Error{ErrorCode::malformed, "the image is cut short."};
}

float height_of(Color pixel, TileEncoding encoding) {
  const int packed = pixel.r << 16 | pixel.g << 8 | pixel.b;
  if (pixel.a == 0 || packed == 0) return void_height;
  return static_cast<float>(encoding == TileEncoding::terrarium ? packed / 256.0 - 32'768
                                                                : packed / 10.0 - 10'000);
}

/// No colour is an earthly height in both encodings.
Result<TileEncoding> encoding_of(const Image& image) {
  for (const TileEncoding encoding : {TileEncoding::terrarium, TileEncoding::terrain_rgb}) {
    std::size_t known = 0;
    std::size_t earthly = 0;
    for (const Color pixel : image.pixels()) {
      const float metres = height_of(pixel, encoding);
      known += std::isnan(metres) ? 0 : 1;
      earthly += is_earthly(metres) ? 1 : 0;
    }
    if (earthly * 100 >= known * 99) return encoding;
  }
  return Error{ErrorCode::unsupported,
               "its colours are not heights on the Earth, as Terrarium or as Terrain-RGB. If it "
               "is a height tile, state its encoding."};
}

Result<Footprint> tile_footprint(const std::filesystem::path& file, Int2 size) {
  std::error_code ignored;
  const std::filesystem::path whole = absolute(file, ignored).lexically_normal();
  const auto y = natural_number(whole.stem().string());
  const auto x = natural_number(whole.parent_path().filename().string());
  const auto zoom = natural_number(whole.parent_path().parent_path().filename().string());
  if (x && y && zoom && *zoom <= deepest_zoom && std::max(*x, *y) < 1 << *zoom && size.x == size.y)
    return footprint_of({*zoom, *x, *y}, size.x);
  return Error{ErrorCode::not_found,
               "a tile is square, and its path tells where it lies. Keep it as ZOOM/X/Y.png."};
}

Result<Footprint> srtm_footprint(const std::filesystem::path& file, int side) {
  const std::string name = detail::lower_case(file.filename().string()) + "       ";
  const auto latitude = natural_number(name.substr(1, 2));
  const auto longitude = natural_number(name.substr(4, 3));
  if (!latitude || !longitude || (name[0] != 'n' && name[0] != 's') ||
      (name[3] != 'e' && name[3] != 'w')) {
    return Error{ErrorCode::not_found,
                 "only its name tells where an SRTM file lies. Name it for its south-west corner, "
                 "as in N44W072.hgt."};
  }
  // The outer samples lie on the whole degrees.
  const double step = 1.0 / (side - 1);
  return Footprint{{},
                   {(name[3] == 'e' ? *longitude : -*longitude) - step / 2,
                    (name[0] == 'n' ? *latitude : -*latitude) + 1 + step / 2},
                   {step, -step}};
}

Result<HeightFile> load_srtm(const std::filesystem::path& file) {
  ORRERY_TRY_ASSIGN(const std::string bytes, read_file(file));
  const auto side = static_cast<int>(std::lround(std::sqrt(static_cast<double>(bytes.size()) / 2)));
  // A whole number of samples to the minute tells a square from a file that is cut short.
  if (side < 61 || side % 60 != 1 || std::size_t{2} * side * side != bytes.size()) {
    return Error{ErrorCode::malformed,
                 fmt::format("it has {} bytes, and an SRTM file has 2884802 or 25934402. It may be "
                             "cut short, or still zipped.",
                             bytes.size())};
  }
  HeightFile heights{.format = HeightFormat::srtm,
                     .size = {side, side},
                     .footprint = srtm_footprint(file, side),
                     .credit = "Heights: SRTM, by NASA and the U.S. Geological Survey."};
  heights.metres.reserve(bytes.size() / 2);
  for (std::size_t at = 0; at < bytes.size(); at += 2) {
    const auto metres = static_cast<std::int16_t>(big_endian({&bytes[at], 2}));
    heights.metres.push_back(metres == -32'768 ? void_height : static_cast<float>(metres));
  }
  return heights;
}

}  // namespace

HeightRange HeightFile::range() const {
  HeightRange range;
  double sum = 0;
  for (int row = 0; row < size.y; ++row) {
    for (int column = 0; column < size.x; ++column) {
      const float height = at(column, row);
      if (std::isnan(height)) {
        ++range.voids;
        continue;
      }
      sum += height;
      if (!(height <= range.most)) range.highest = {column, row};
      range.most = greater(height, range.most);
      range.least = lesser(height, range.least);
    }
  }
  range.mean = static_cast<float>(sum / static_cast<double>(std::ssize(metres) - range.voids));
  return range;
}

Footprint footprint_of(TileAddress tile, int pixels_a_side) {
  const double side = equator_metres / (1 << tile.zoom);
  return {{Projection::Kind::web_mercator},
          {tile.x * side - equator_metres / 2, equator_metres / 2 - tile.y * side},
          {side / pixels_a_side, -side / pixels_a_side}};
}

std::string srtm_name(int latitude, int longitude) {
  return fmt::format("{}{:02}{}{:03}", latitude < 0 ? 'S' : 'N', std::abs(latitude),
                     longitude < 0 ? 'W' : 'E', std::abs(longitude));
}

std::optional<HeightFormat> height_format_of(const std::filesystem::path& file) {
  const std::string ending = detail::lower_case(file.extension().string());
  if (ending == ".png" || ending == ".pngraw") return HeightFormat::tile;
  if (ending == ".hgt") return HeightFormat::srtm;
  if (ending == ".tif" || ending == ".tiff") return HeightFormat::geotiff;
  return {};
}

Result<HeightFile> decode_tile(std::string_view bytes, std::optional<TileEncoding> encoding) {
  ORRERY_TRY(check_png(bytes));
  ORRERY_TRY_ASSIGN(const Image image, decode_image(bytes));
  HeightFile heights{.encoding = encoding, .size = image.size()};
  if (!encoding) {
    ORRERY_TRY_ASSIGN(heights.encoding, encoding_of(image));
  }
  heights.metres.reserve(image.pixels().size());
  for (const Color pixel : image.pixels()) {
    const float metres = height_of(pixel, *heights.encoding);
    heights.metres.push_back(encoding || is_earthly(metres) ? metres : void_height);
  }
  return heights;
}

Result<HeightFile> load_heights(const std::filesystem::path& file,
                                std::optional<TileEncoding> encoding) {
  const std::optional<HeightFormat> format = height_format_of(file);
  if (!format) {
    return Error{ErrorCode::unsupported,
                 "heights are read from files that end in .png, .hgt, .tif or .tiff.",
                 {file.string()}};
  }
  if (format == HeightFormat::srtm) return in_file(file.string(), load_srtm(file));
  if (format == HeightFormat::geotiff) return in_file(file.string(), load_geotiff(file));
  ORRERY_TRY_ASSIGN(const std::string bytes, read_file(file));
  ORRERY_TRY_ASSIGN(HeightFile tile, in_file(file.string(), decode_tile(bytes, encoding)));
  tile.footprint = tile_footprint(file, tile.size);
  return tile;
}

}  // namespace orrery::maps
