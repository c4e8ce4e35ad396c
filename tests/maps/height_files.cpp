#include "height_files.hpp"

#include <tiffio.h>

#include <cmath>
#include <cstring>

#include <orrery/frame/image_file.hpp>

namespace orrery::maps_test {
namespace {

void store(const TiffPlan& plan, double value, char* bytes) {
  const auto put = [&](auto number) { std::memcpy(bytes, &number, sizeof number); };
  if (plan.format == SAMPLEFORMAT_IEEEFP)
    return plan.bits == 32 ? put(static_cast<float>(value)) : put(value);
  const auto whole = static_cast<std::int64_t>(value);
  if (plan.bits == 8) return put(static_cast<std::uint8_t>(whole));
  plan.bits == 16 ? put(static_cast<std::uint16_t>(whole)) : put(static_cast<std::uint32_t>(whole));
}

void write_geo_tags(TIFF* tiff, const TiffPlan& plan) {
  static std::string name = "geo";
  const std::array<TIFFFieldInfo, 7> fields{
      {{33550, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, name.data()},
       {33922, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, name.data()},
       {34264, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, name.data()},
       {34735, -1, -1, TIFF_SHORT, FIELD_CUSTOM, 1, 1, name.data()},
       {34736, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, name.data()},
       {42112, -1, -1, TIFF_ASCII, FIELD_CUSTOM, 1, 0, name.data()},
       {42113, -1, -1, TIFF_ASCII, FIELD_CUSTOM, 1, 0, name.data()}}};
  TIFFMergeFieldInfo(tiff, fields.data(), fields.size());
  const std::array<double, 3> scale{plan.step, plan.step, plan.scale_z};
  const std::array<double, 6> tie{0, 0, 0, plan.corner[0], plan.corner[1], plan.corner_z};
  const std::array<double, 16> matrix{scale[0], 0, 0,        tie[3], 0, -scale[1], 0, tie[4],
                                      0,        0, scale[2], tie[5], 0, 0,         0, 1};
  std::vector<std::uint16_t> keys{1, 1, 0, static_cast<std::uint16_t>(plan.keys.size() / 2)};
  for (std::size_t i = 0; i < plan.keys.size(); i += 2)
    keys.insert(keys.end(), {plan.keys[i], 0, 1, plan.keys[i + 1]});
  std::vector<double> numbers;
  for (const auto& [key, number] : plan.number_keys) {
    keys.insert(keys.end(), {key, 34736, 1, static_cast<std::uint16_t>(numbers.size())});
    ++keys[3];
    numbers.push_back(number);
  }
  if (!numbers.empty()) TIFFSetField(tiff, 34736, static_cast<int>(numbers.size()), numbers.data());
  if (plan.as_matrix) {
    TIFFSetField(tiff, 34264, 16, matrix.data());
  } else {
    TIFFSetField(tiff, 33550, 3, scale.data());
    TIFFSetField(tiff, 33922, 6, tie.data());
  }
  TIFFSetField(tiff, 34735, static_cast<int>(keys.size()), keys.data());
  if (!plan.metadata.empty()) TIFFSetField(tiff, 42112, plan.metadata.c_str());
  if (!plan.no_data.empty()) TIFFSetField(tiff, 42113, plan.no_data.c_str());
}

}  // namespace

void write_tiff(const std::filesystem::path& path, const TiffPlan& plan) {
  TIFF* tiff = TIFFOpen(path.c_str(), plan.big_endian ? "wb" : "wl");
  ASSERT_NE(tiff, nullptr);
  const Int2 block = plan.tiled ? Int2{16, 16} : Int2{plan.size.x, 7};
  TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, plan.size.x);
  TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, plan.size.y);
  TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, plan.bits);
  TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, plan.format);
  TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
  TIFFSetField(tiff, TIFFTAG_COMPRESSION, plan.tiled ? COMPRESSION_ADOBE_DEFLATE : COMPRESSION_LZW);
  if (plan.tiled) TIFFSetField(tiff, TIFFTAG_TILEWIDTH, block.x);
  TIFFSetField(tiff, plan.tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, block.y);
  write_geo_tags(tiff, plan);
  const int size = plan.bits / 8;
  int number = 0;
  for (int top = 0; top < plan.size.y; top += block.y) {
    for (int left = 0; left < plan.size.x; left += block.x, ++number) {
      if (number == 0 && plan.lacks_first_block) continue;
      const int rows = plan.tiled ? block.y : std::min(block.y, plan.size.y - top);
      std::string bytes(rows * block.x * size, '\0');
      for (int i = 0; i < rows * block.x; ++i)
        store(plan, plan.sample(left + i % block.x, top + i / block.x), &bytes[i * size]);
      (plan.tiled ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip)(tiff, number, bytes.data(),
                                                                  std::ssize(bytes));
    }
  }
  TIFFClose(tiff);
}

std::string write_land(const testing::Scratch& scratch, Int2 cells,
                       const std::function<double(int x, int y)>& metres) {
  // Where UTM zone 31's meridian meets the equator, its grid is true but for its scale of 0.9996.
  constexpr double step = 99.96;
  write_tiff(scratch / "land.tif",
             {.size = cells,
              .sample = [&](int column, int row) { return metres(column, cells.y - 1 - row); },
              .keys = {1024, 1, 3072, 32631},
              .corner = {500'000 - cells.x * step / 2, cells.y * step / 2},
              .step = step});
  return fmt::format("center: [0, 3]\ncells: [{}, {}]\ncell_size: 100\nheights: land.tif\n",
                     cells.x, cells.y);
}

std::string terrarium_tile(const std::function<double(int column, int row)>& metres) {
  Image image({64, 64});
  for (int i = 0; i < 64 * 64; ++i) {
    image.pixels()[i] =
        rgb(static_cast<std::uint32_t>(std::lround((metres(i % 64, i / 64) + 32768) * 256)));
  }
  return encode_png(image).value();
}

}  // namespace orrery::maps_test
