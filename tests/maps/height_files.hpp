// Writes files of heights whose every value a test knows.
#pragma once

#include <functional>

#include <orrery/core/vector.hpp>

#include "support/files.hpp"

namespace orrery::maps_test {

struct TiffPlan {
  Int2 size{40, 30};
  std::function<double(int column, int row)> sample;
  int format = 3;  ///< 1 unsigned, 2 signed, 3 float
  int bits = 32;
  bool tiled = false;
  bool big_endian = false;
  std::vector<std::uint16_t> keys{1024, 2};  ///< each GeoKey and its value
  std::vector<double> corner{10, 50};
  double step = 0.01;
  std::string no_data;
  std::string metadata;
  std::vector<std::pair<std::uint16_t, double>> number_keys;  ///< those of the type DOUBLE
  double scale_z = 0;
  double corner_z = 0;
  bool as_matrix = false;  ///< in place of a scale and a tie point
  bool lacks_first_block = false;
};
void write_tiff(const std::filesystem::path& path, const TiffPlan& plan);

/// Writes land.tif, with a pixel for each cell of 100 m, and gives the start of its recipe.
/// `metres` is asked with the row from the south, as a level counts.
std::string write_land(const testing::Scratch& scratch, Int2 cells,
                       const std::function<double(int x, int y)>& metres);

/// A PNG of 64 by 64 pixels.
std::string terrarium_tile(const std::function<double(int column, int row)>& metres);

}  // namespace orrery::maps_test
