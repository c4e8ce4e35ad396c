#include "sampling.hpp"

#include <algorithm>
#include <cmath>

namespace orrery::maps {
namespace {

/// Empty if the file does not cover the site.
std::optional<Point> pixel_in(const HeightFile& file, EarthSite site) {
  const auto& [projection, corner, step] = *file.footprint;
  Point point = projection.project(site);
  if (projection.kind != Projection::Kind::utm) {
    const double around = projection.kind == Projection::Kind::geographic ? 360 : equator_metres;
    const double middle = corner.x + step.x * file.size.x / 2;
    point.x -= around * std::round((point.x - middle) / around);
  }
  const Point pixel{(point.x - corner.x) / step.x, (point.y - corner.y) / step.y};
  if (pixel.x >= 0 && pixel.y >= 0 && pixel.x < file.size.x && pixel.y < file.size.y) return pixel;
  return {};
}

/// Between the four nearest samples, leaving out voids.
float blended(const HeightFile& file, Point pixel) {
  const Point low{std::floor(pixel.x - 0.5), std::floor(pixel.y - 0.5)};
  double sum = 0;
  double weights = 0;
  for (const double y : {low.y, low.y + 1}) {
    for (const double x : {low.x, low.x + 1}) {
      const float metres = file.at(std::clamp(static_cast<int>(x), 0, file.size.x - 1),
                                   std::clamp(static_cast<int>(y), 0, file.size.y - 1));
      if (std::isnan(metres)) continue;
      const double weight = (1 - std::abs(pixel.x - 0.5 - x)) * (1 - std::abs(pixel.y - 0.5 - y));
      sum += weight * metres;
      weights += weight;
    }
  }
  return static_cast<float>(sum / weights);
}

struct Reading {
  bool is_covered = false;
  float nearest = void_height;
  float smooth = void_height;
  const HeightFile* file = nullptr;
};

Reading read_at(std::span<const HeightFile> sources, EarthSite site) {
  Reading reading;
  for (const HeightFile& file : sources) {
    const std::optional<Point> pixel = pixel_in(file, site);
    if (!pixel) continue;
    reading.is_covered = true;
    const float nearest = file.at(static_cast<int>(pixel->x), static_cast<int>(pixel->y));
    if (!std::isnan(nearest)) return {true, nearest, blended(file, *pixel), &file};
  }
  return reading;
}

/// Stretches a smooth sheet over each void: a coarser copy gives the first guess, and each cell
/// then settles towards the mean of its neighbours. At least one height must be known.
void fill_voids(const Grid& grid, std::vector<float>& heights) {
  std::vector<int> voids;
  for (int cell = 0; cell < grid.size(); ++cell) {
    if (std::isnan(heights[cell])) voids.push_back(cell);
  }
  if (voids.empty()) return;
  const Grid coarse{.count = {(grid.count.x + 1) / 2, (grid.count.y + 1) / 2}};
  const auto above = [&](int cell) {
    return coarse.number_of({grid.numbered(cell).x / 2, grid.numbered(cell).y / 2});
  };
  std::vector<float> guess(coarse.size());
  std::vector<float> known(coarse.size());
  for (int cell = 0; cell < grid.size(); ++cell) {
    if (std::isnan(heights[cell])) continue;
    guess[above(cell)] += heights[cell];
    known[above(cell)] += 1;
  }
  for (int cell = 0; cell < coarse.size(); ++cell)
    guess[cell] = known[cell] > 0 ? guess[cell] / known[cell] : void_height;
  fill_voids(coarse, guess);
  for (const int cell : voids) heights[cell] = guess[above(cell)];
  for (int round = 0; round < 40; ++round) {
    for (const int cell : voids) {
      float sum = 0;
      for (int edge = 0; edge < 4; ++edge)
        sum += heights[grid.number_of(grid.clamped(grid.neighbour(grid.numbered(cell), edge)))];
      heights[cell] = sum / 4;
    }
  }
}

Error outside_data(const RecipeFile& file, std::span<const HeightFile> sources, int cells) {
  const auto span_of = [](EarthSite from, EarthSite to) {
    return fmt::format("from [{:.4f}, {:.4f}] to [{:.4f}, {:.4f}]", from.latitude, from.longitude,
                       to.latitude, to.longitude);
  };
  const Recipe& recipe = file.recipe;
  std::string message = fmt::format(
      "{} of the map's {} cells are outside the data. The map runs {}", cells, recipe.grid().size(),
      span_of(recipe.site_at({0, 0}),
              recipe.site_at({recipe.cells.x - 1.0, recipe.cells.y - 1.0})));
  if (sources.size() == 1) {
    const HeightFile& only = sources[0];
    message += ", and the data " + span_of(only.footprint->site_of({0, 1.0 * only.size.y}),
                                           only.footprint->site_of({1.0 * only.size.x, 0}));
  }
  return file["center"].error(message + ". Move or shrink the map, or add to `heights`.",
                              ErrorCode::not_found);
}

}  // namespace

Result<Samples> sample_heights(const RecipeFile& file, std::span<const HeightFile> sources) {
  const Recipe& recipe = file.recipe;
  const Grid grid = recipe.grid();
  Samples samples;
  samples.mean.resize(grid.size(), void_height);
  samples.plain = samples.mean;
  int outside = 0;
  for (int cell = 0; cell < grid.size(); ++cell) {
    const Point at{1.0 * grid.numbered(cell).x, 1.0 * grid.numbered(cell).y};
    const Reading middle = read_at(sources, recipe.site_at(at));
    outside += middle.is_covered ? 0 : 1;
    if (middle.file == nullptr) {
      ++samples.voids;
      continue;
    }
    const Footprint& footprint = *middle.file->footprint;
    const auto pixel = static_cast<float>(std::abs(footprint.step.y) *
                                          footprint.projection.metres_a_unit(recipe.center));
    samples.pixel = greater(samples.pixel, pixel);
    const int across = static_cast<int>(clamp_number(std::round(grid.side / pixel), 1, 5));
    double sum = middle.smooth;
    int count = 1;
    for (int i = 0; across > 1 && i < across * across; ++i) {
      const int row = i / across;
      const Point part{at.x + (i % across + 0.5) / across - 0.5, at.y + (row + 0.5) / across - 0.5};
      const Reading reading = read_at(sources, recipe.site_at(part));
      if (reading.file == nullptr) continue;
      sum += reading.smooth;
      ++count;
    }
    samples.mean[cell] = static_cast<float>(sum / count);
    // Pixels that are larger than cells would give a shore square corners.
    samples.plain[cell] = pixel > 1.5F * grid.side ? middle.smooth : middle.nearest;
    if (!is_earthly(samples.mean[cell])) {
      return file[recipe.encoding ? "encoding" : "heights"].error(
          fmt::format("the data has a height of {:.0f} m, which the Earth has not. Check its "
                      "`encoding`, its unit and its no-data value.",
                      samples.mean[cell]));
    }
  }
  const bool are_sea = recipe.voids == Voids::sea;
  if (outside > (are_sea ? grid.size() - 1 : 0)) return outside_data(file, sources, outside);
  if (samples.voids > (are_sea ? grid.size() - 1 : grid.size() / 2)) {
    return file["center"].error(
        fmt::format("the data has no height for {} of the map's {} cells, which is too many to "
                    "fill. Move the map{}.",
                    samples.voids, grid.size(), are_sea ? "" : ", or give `voids: sea`"),
        ErrorCode::not_found);
  }
  if (!are_sea) fill_voids(grid, samples.mean);
  for (int cell = 0; cell < grid.size(); ++cell) {
    if (std::isnan(samples.mean[cell])) samples.mean[cell] = 0;
    if (std::isnan(samples.plain[cell])) samples.plain[cell] = samples.mean[cell];
  }
  return samples;
}

}  // namespace orrery::maps
