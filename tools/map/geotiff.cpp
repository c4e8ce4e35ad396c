// GeoTIFF: libtiff decodes the samples, and the tags that place them are read here.
#include <tiffio.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <memory>
#include <span>

#include "epsg.hpp"
#include "height_file.hpp"

namespace orrery::maps {
namespace {

enum class GeoTag : std::uint32_t {
  pixel_scale = 33'550,
  tie_points = 33'922,
  transformation = 34'264,
  keys = 34'735,
  key_numbers = 34'736,
  metadata = 42'112,
  no_data = 42'113,
};

enum class GeoKey : std::uint16_t {
  model = 1024,
  raster = 1025,
  geographic_system = 2048,
  datum = 2050,
  meridian = 2051,
  angle_unit = 2054,
  ellipsoid = 2056,
  semi_major_axis = 2057,
  meridian_longitude = 2061,
  projected_system = 3072,
  projection = 3074,
  length_unit = 3076,
  vertical_system = 4096,
  height_unit = 4099,
};

/// In place of a code: other keys define the thing.
constexpr int user_defined = 32'767;

/// Empty if it is absent or of another type.
template <class T>
std::span<const T> tag_values(TIFF* tiff, GeoTag which, TIFFDataType type) {
  const auto tag = static_cast<std::uint32_t>(which);
  const TIFFField* field = TIFFFindField(tiff, tag, TIFF_ANY);
  if (field == nullptr || TIFFFieldDataType(field) != type) return {};
  const T* values = nullptr;
  // How a tag is asked for depends on whether this libtiff knows it.
  if (TIFFFieldPassCount(field) == 0) {
    if constexpr (std::is_same_v<T, char>) {
      if (TIFFGetField(tiff, tag, &values) == 1) return {values, std::strlen(values)};
    }
  } else if (TIFFFieldReadCount(field) == TIFF_VARIABLE2) {
    if (std::uint32_t count = 0; TIFFGetField(tiff, tag, &count, &values) == 1)
      return {values, count};
  } else if (std::uint16_t count = 0; TIFFGetField(tiff, tag, &count, &values) == 1) {
    return {values, count};
  }
  return {};
}

std::string tag_text(TIFF* tiff, GeoTag tag) {
  const auto letters = tag_values<char>(tiff, tag, TIFF_ASCII);
  return {letters.begin(), std::ranges::find(letters, '\0')};
}

int geo_key(TIFF* tiff, GeoKey key, int otherwise = 0) {
  const auto keys = tag_values<std::uint16_t>(tiff, GeoTag::keys, TIFF_SHORT);
  for (std::size_t at = 4; at + 4 <= keys.size(); at += 4) {
    if (keys[at] == static_cast<std::uint16_t>(key) && keys[at + 1] == 0) return keys[at + 3];
  }
  return otherwise;
}

double geo_number(TIFF* tiff, GeoKey key, double otherwise) {
  const auto keys = tag_values<std::uint16_t>(tiff, GeoTag::keys, TIFF_SHORT);
  const auto numbers = tag_values<double>(tiff, GeoTag::key_numbers, TIFF_DOUBLE);
  for (std::size_t at = 4; at + 4 <= keys.size(); at += 4) {
    if (keys[at] == static_cast<std::uint16_t>(key) &&
        keys[at + 1] == static_cast<std::uint16_t>(GeoTag::key_numbers) &&
        keys[at + 3] < numbers.size())
      return numbers[keys[at + 3]];
  }
  return otherwise;
}

/// Empty if the key is absent, or leaves the matter to other keys.
std::optional<int> epsg_code(TIFF* tiff, GeoKey key) {
  const int code = geo_key(tiff, key);
  return code == 0 || code == user_defined ? std::nullopt : std::optional(code);
}

Error unplaced(std::string_view why) {
  return {ErrorCode::unsupported,
          fmt::format(
              "{}. Geographic, UTM and Web Mercator grids on WGS 84 are read. Convert it, as with "
              "`gdalwarp -t_srs EPSG:4326 IN.tif OUT.tif`.",
              why)};
}

/// On another datum, the same numbers name a place that may be hundreds of metres away.
Result<> check_datum(TIFF* tiff) {
  constexpr int greenwich = 8901, grs80 = 7019, wgs84 = 7030;
  constexpr double wgs84_radius = 6'378'137;
  if (epsg_code(tiff, GeoKey::meridian).value_or(greenwich) != greenwich ||
      geo_number(tiff, GeoKey::meridian_longitude, 0) != 0)
    return unplaced("its longitudes are not from Greenwich");
  const auto verdict = [](bool fits, std::string_view what, int code) {
    return fits ? Result<>() : unplaced(fmt::format("its {} is EPSG:{}", what, code));
  };
  if (const auto code = epsg_code(tiff, GeoKey::geographic_system))
    return verdict(epsg::system_is_like_wgs84(*code), "geographic system", *code);
  if (const auto code = epsg_code(tiff, GeoKey::datum))
    return verdict(epsg::datum_is_like_wgs84(*code), "datum", *code);
  if (const auto code = epsg_code(tiff, GeoKey::ellipsoid))
    return verdict(*code == grs80 || *code == wgs84, "ellipsoid", *code);
  const double radius = geo_number(tiff, GeoKey::semi_major_axis, wgs84_radius);
  if (std::abs(radius - wgs84_radius) < 1) return {};
  return unplaced(fmt::format("its ellipsoid has a radius of {}", radius));
}

Result<Projection> projection_of(TIFF* tiff) {
  constexpr int projected = 1, geographic = 2;
  constexpr int metre = 9001, degree = 9102, other_degree = 9122;
  const int model = geo_key(tiff, GeoKey::model);
  if (model == geographic) {
    const int unit = geo_key(tiff, GeoKey::angle_unit, degree);
    if (unit != degree && unit != other_degree) return unplaced("its angles are not degrees");
    ORRERY_TRY(check_datum(tiff));
    return Projection{};
  }
  const int code = geo_key(tiff, GeoKey::projected_system);
  if (model != projected && code == 0) return unplaced("it names no coordinate system");
  if (geo_key(tiff, GeoKey::length_unit, metre) != metre)
    return unplaced("its grid is not in metres");
  if (code == 3857 || code == 3785) return Projection{Projection::Kind::web_mercator};
  struct Zones {
    int code_of_zero;
    int first;
    int last;
    int sign;
  };
  // WGS 84, ETRS89, NAD83, NAD83(2011), GDA94, GDA2020, and the bare projections.
  constexpr std::array<Zones, 9> families{{{32'600, 1, 60, 1},
                                           {32'700, 1, 60, -1},
                                           {25'800, 28, 38, 1},
                                           {26'900, 1, 23, 1},
                                           {6'329, 1, 19, 1},
                                           {28'300, 48, 58, -1},
                                           {7'800, 46, 59, -1},
                                           {16'000, 1, 60, 1},
                                           {16'100, 1, 60, -1}}};
  const bool is_own = code == user_defined || code == 0;
  if (is_own) ORRERY_TRY(check_datum(tiff));
  for (const Zones& zones : families) {
    const int zone = (is_own ? geo_key(tiff, GeoKey::projection) : code) - zones.code_of_zero;
    if (zone >= zones.first && zone <= zones.last)
      return Projection{Projection::Kind::utm, zone * zones.sign};
  }
  return unplaced(is_own ? "it defines a projection of its own"
                         : fmt::format("its grid is EPSG:{}", code));
}

Result<Footprint> geotiff_footprint(TIFF* tiff) {
  Footprint footprint;
  ORRERY_TRY_ASSIGN(footprint.projection, projection_of(tiff));
  const auto scale = tag_values<double>(tiff, GeoTag::pixel_scale, TIFF_DOUBLE);
  const auto tie = tag_values<double>(tiff, GeoTag::tie_points, TIFF_DOUBLE);
  const auto matrix = tag_values<double>(tiff, GeoTag::transformation, TIFF_DOUBLE);
  auto& [projection, corner, step] = footprint;
  if (scale.size() >= 2 && tie.size() >= 6) {
    step = {scale[0], -scale[1]};
    corner = {tie[3] - tie[0] * step.x, tie[4] - tie[1] * step.y};
  } else if (matrix.size() == 16) {
    if (matrix[1] != 0 || matrix[4] != 0) return unplaced("its grid is rotated");
    step = {matrix[0], matrix[5]};
    corner = {matrix[3], matrix[7]};
  }
  if (!std::isnormal(step.x) || !std::isnormal(step.y) || !std::isfinite(corner.x + corner.y))
    return unplaced("it does not say where its pixels lie");
  if (constexpr int pixel_is_point = 2; geo_key(tiff, GeoKey::raster) == pixel_is_point)
    corner = {corner.x - step.x / 2, corner.y - step.y / 2};
  return footprint;
}

using SampleReader = double (*)(const unsigned char*);

template <class T>
double read_sample(const unsigned char* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return static_cast<double>(value);
}

SampleReader sample_reader(int format, int bits) {
  if (format == SAMPLEFORMAT_IEEEFP)
    return bits == 32 ? read_sample<float> : bits == 64 ? read_sample<double> : nullptr;
  if (format != SAMPLEFORMAT_INT && format != SAMPLEFORMAT_UINT) return nullptr;
  const bool has_sign = format == SAMPLEFORMAT_INT;
  switch (bits) {
    case 8: return has_sign ? read_sample<std::int8_t> : read_sample<std::uint8_t>;
    case 16: return has_sign ? read_sample<std::int16_t> : read_sample<std::uint16_t>;
    case 32: return has_sign ? read_sample<std::int32_t> : read_sample<std::uint32_t>;
    case 64: return has_sign ? read_sample<std::int64_t> : read_sample<std::uint64_t>;
    default: return nullptr;
  }
}

/// One of the items in which GDAL describes the band.
std::optional<std::string> band_item(TIFF* tiff, std::string_view role) {
  const std::string metadata = tag_text(tiff, GeoTag::metadata);
  const std::size_t at = metadata.find('>', metadata.find(fmt::format("role=\"{}\"", role)));
  if (at == std::string::npos || metadata[at - 1] == '/') return {};
  return metadata.substr(at + 1, metadata.find('<', at) - at - 1);
}

/// A band's unit is free text.
std::optional<double> metres_in_named_unit(std::string name) {
  constexpr std::pair<std::string_view, int> units[] = {{"m", 9001},
                                                        {"metre", 9001},
                                                        {"metres", 9001},
                                                        {"meter", 9001},
                                                        {"meters", 9001},
                                                        {"ft", 9002},
                                                        {"foot", 9002},
                                                        {"feet", 9002},
                                                        {"us survey foot", 9003},
                                                        {"us survey feet", 9003},
                                                        {"ftus", 9003},
                                                        {"us-ft", 9003},
                                                        {"foot_us", 9003},
                                                        {"cm", 1033},
                                                        {"centimetre", 1033},
                                                        {"mm", 1025},
                                                        {"millimetre", 1025},
                                                        {"km", 9036},
                                                        {"kilometre", 9036},
                                                        {"fathom", 9014}};
  for (char& letter : name) letter = static_cast<char>(std::tolower(letter & 0xff));
  for (const auto& [known, code] : units) {
    if (name == known) return epsg::metres_in(code);
  }
  return {};
}

/// The metres upwards in a unit of the file's heights: below 0 if they are depths.
Result<double> height_unit_of(TIFF* tiff) {
  const auto refuse = [](std::string_view why) {
    return Error{ErrorCode::unsupported,
                 fmt::format("{}. Save it with its heights in metres, and marked so.", why)};
  };
  const epsg::VerticalAxis axis = epsg::axis_of(geo_key(tiff, GeoKey::vertical_system));
  const double sign = axis.is_depth ? -1 : 1;
  const std::string name = band_item(tiff, "unittype").value_or("");
  const std::optional<double> named = metres_in_named_unit(name);
  if (const int code = geo_key(tiff, GeoKey::height_unit); code != 0) {
    const std::optional<double> coded = epsg::metres_in(code);
    if (!coded) return refuse(fmt::format("its heights are in the unit EPSG:{}", code));
    // The feet differ by less, and a name seldom says which is meant.
    if (named && std::abs(*named / *coded - 1) > 1e-5)
      return refuse(fmt::format("its heights are both in {} and in the unit EPSG:{}", name, code));
    return sign * *coded;
  }
  if (named) return sign * *named;
  if (name.empty() || epsg_code(tiff, GeoKey::vertical_system)) return sign * axis.metres;
  return refuse(fmt::format("its heights are in the unknown unit {:?}", name.substr(0, 40)));
}

/// From a stored number to metres.
class SampleMeaning {
 public:
  SampleMeaning(TIFF* tiff, double unit) {
    if (const std::string text = tag_text(tiff, GeoTag::no_data); !text.empty())
      no_data_ = std::strtod(text.c_str(), nullptr);
    const auto band_scale = band_item(tiff, "scale");
    const auto band_offset = band_item(tiff, "offset");
    const auto scale = tag_values<double>(tiff, GeoTag::pixel_scale, TIFF_DOUBLE);
    const auto tie = tag_values<double>(tiff, GeoTag::tie_points, TIFF_DOUBLE);
    const auto matrix = tag_values<double>(tiff, GeoTag::transformation, TIFF_DOUBLE);
    // The tags that place the pixels have a third axis, whose scale is 0 if it is not used.
    if (band_scale || band_offset) {
      scale_ = std::strtod(band_scale.value_or("1").c_str(), nullptr);
      offset_ = std::strtod(band_offset.value_or("0").c_str(), nullptr);
    } else if (scale.size() >= 3 && tie.size() >= 6 && scale[2] != 0) {
      scale_ = scale[2];
      offset_ = tie[5] - tie[2] * scale_;
    } else if (matrix.size() == 16 && matrix[10] != 0) {
      scale_ = matrix[10];
      offset_ = matrix[11];
    }
    scale_ *= unit;
    offset_ *= unit;
  }

  float operator()(double sample) const {
    // Many files use -32768 or the like without saying so.
    const double no_data = no_data_.value_or(-32'768);
    // The text of a float's no-data value has more digits than the float, or fewer.
    if (!(std::abs(sample) < 1e30) || std::abs(sample - no_data) <= std::abs(sample) * 1e-7)
      return void_height;
    const double metres = sample * scale_ + offset_;
    return std::abs(metres) < 32'000 ? static_cast<float>(metres) : void_height;
  }

  /// Of the blocks that a sparse file leaves out.
  [[nodiscard]] float left_out() const { return no_data_ ? void_height : (*this)(0); }

 private:
  std::optional<double> no_data_;
  double scale_ = 1;
  double offset_ = 0;
};

Error damaged_tiff(std::string_view why) {
  return {ErrorCode::malformed, fmt::format("cannot read it as a TIFF file: {}.", why)};
}

Result<HeightFile> read_samples(TIFF* tiff, const std::string& complaint) {
  std::uint32_t width = 0, height = 0;
  std::uint16_t bands = 1, bits = 0, format = 0;
  TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width);
  TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height);
  TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLESPERPIXEL, &bands);
  TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &bits);
  TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLEFORMAT, &format);
  const SampleReader reader = sample_reader(format, bits);
  if (bands != 1 || reader == nullptr) {
    return Error{ErrorCode::unsupported,
                 fmt::format("it has {} bands of {} bits. Heights are one band of integers, or of "
                             "floats of 32 or 64 bits.",
                             bands, bits)};
  }
  const bool tiled = TIFFIsTiled(tiff) != 0;
  std::uint32_t across = width, down = height;
  if (tiled) TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &across);
  TIFFGetField(tiff, tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, &down);
  if (!tiled) down = std::min(down, height);
  if (std::min({width, height, across, down}) == 0) return damaged_tiff("it has no pixels");
  if (std::max(std::uint64_t{width} * height, std::uint64_t{across} * down) > most_height_samples) {
    return Error{ErrorCode::too_large,
                 fmt::format("it has {} by {} samples, and the limit is {} in a file or a tile of "
                             "it. Cut out the part that you need.",
                             width, height, most_height_samples)};
  }
  HeightFile heights{.format = HeightFormat::geotiff,
                     .size = {static_cast<int>(width), static_cast<int>(height)}};
  ORRERY_TRY_ASSIGN(const double unit, height_unit_of(tiff));
  const SampleMeaning meaning(tiff, unit);
  heights.metres.resize(std::size_t{width} * height, meaning.left_out());
  const std::size_t bytes = bits / 8;
  std::vector<unsigned char> block(bytes * across * down);
  std::uint32_t number = 0;
  for (std::size_t top = 0; top < height; top += down) {
    for (std::size_t left = 0; left < width; left += across, ++number) {
      int broken = 0;
      if (TIFFGetStrileByteCountWithErr(tiff, number, &broken) == 0 && broken == 0) continue;
      const std::size_t rows = std::min<std::size_t>(down, height - top);
      const tmsize_t got = (tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(
          tiff, number, block.data(), std::ssize(block));
      if (std::cmp_less(got, rows * across * bytes))
        return damaged_tiff(complaint.empty() ? "it is cut short" : complaint);
      for (std::size_t y = 0; y < rows; ++y) {
        for (std::size_t x = 0; x < across && left + x < width; ++x)
          heights.metres[(top + y) * width + left + x] =
              meaning(reader(&block[(y * across + x) * bytes]));
      }
    }
  }
  return heights;
}

}  // namespace

Result<HeightFile> load_geotiff(const std::filesystem::path& file) {
  if (std::error_code ignored; !is_regular_file(file, ignored))
    return Error{ErrorCode::not_found, "there is no such file."};
  const TIFFErrorHandlerExtR keep = [](TIFF*, void* text, const char*, const char* format,
                                       va_list arguments) {
    if (text == nullptr) return 1;
    std::array<char, 256> line{};
    std::vsnprintf(line.data(), line.size(), format, arguments);
    *static_cast<std::string*>(text) = line.data();
    return 1;
  };
  std::string complaint;
  const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                             TIFFOpenOptionsFree);
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keep, &complaint);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), keep, nullptr);
  const std::unique_ptr<TIFF, void (*)(TIFF*)> tiff(TIFFOpenExt(file.c_str(), "rm", options.get()),
                                                    TIFFClose);
  if (!tiff) return damaged_tiff(complaint);
  ORRERY_TRY_ASSIGN(HeightFile heights, read_samples(tiff.get(), complaint));
  heights.footprint = geotiff_footprint(tiff.get());
  if (const char* credit = nullptr; TIFFGetField(tiff.get(), TIFFTAG_COPYRIGHT, &credit) == 1)
    heights.credit = credit;
  return heights;
}

}  // namespace orrery::maps
