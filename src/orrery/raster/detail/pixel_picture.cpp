#include <orrery/raster/detail/pixel_picture.hpp>

#include <algorithm>

#include <orrery/core/jobs.hpp>
#include <orrery/core/trace.hpp>

namespace orrery::detail {
namespace {

bool is_sky(Texel texel) { return texel.place >= Texel::depth_bits(Texel::sky_depth); }

}  // namespace

void PixelPicture::find_occluders(bool mirrors) {
  if (!mirrors && std::ranges::none_of(
                      plan_->lamps, [](const shading::PixelLamp& lamp) { return lamp.seen.w > 0; }))
    return;
  const shading::PixelSetup& setup = plan_->setup;
  occluders_.assign(static_cast<std::size_t>(setup.cells_across) * (setup.height / 8 + 3), {});
  find_occluder_depths({.plan = plan_, .texels = texels_.data()}, occluders_);
  first_solid_rows_.assign(setup.cells_across, setup.height);
  for (int top = (setup.height - 1) / 8 * 8; top >= 0; top -= 8) {
    for (int column = 0; column < setup.cells_across; ++column) {
      if (occluders_[top / 8 * setup.cells_across + column].nearest < Texel::sky_depth)
        first_solid_rows_[column] = top;
    }
  }
  for (const int apart : {1, 1, setup.cells_across}) {
    for (std::size_t i = 0; i + apart < occluders_.size(); ++i) {
      const DepthSpan next = occluders_[i + apart];
      occluders_[i] = {lesser(occluders_[i].nearest, next.nearest),
                       greater(occluders_[i].farthest, next.farthest)};
    }
  }
}

void PixelPicture::draw(const PixelLayer& layer) {
  plan_ = &layer.plan();
  zoom_ = layer.zoom();
  texels_ = layer.raster().texels();
  if (!plan_->draws.empty()) {
    layer.raster().copy_to(merged_);
    merge_posed(*plan_, merged_);
    texels_ = merged_;
  }
  find_occluders(layer.raster().may_have_mirrors() || layer.weather.wetness > 0 ||
                 std::ranges::any_of(plan_->draws,
                                     [](const PosedDraw& one) { return one.painting->mirrors; }));
  const ProfileZone zone("raster.pixels.shade");
  const auto run = [&](const Color* from, std::vector<Color>& into) {
    constexpr int band_rows = 16;
    const int height = plan_->setup.height;
    into.resize(texels_.size());
    const PixelWork work{plan_,       texels_.data(),    layer.raster().veil().data(), from,
                         into.data(), occluders_.data(), first_solid_rows_.data()};
    parallel_for((height + band_rows - 1) / band_rows, [&](std::size_t band) {
      const int top = static_cast<int>(band) * band_rows;
      shade_pixel_rows(work, top, std::min(top + band_rows, height));
    });
  };
  run(nullptr, shown_);
  if (!plan_->reflects) return;
  std::swap(shown_, shaded_);
  run(shaded_.data(), shown_);
}

float PixelPicture::depth_at(Int2 pixel) const {
  const Texel texel = texels_[index_at(pixel, plan_->slip)];
  return is_sky(texel) ? 1 : plan_->frame_depth(texel.place);
}

void PixelPicture::lay_row(std::span<Color> into, Int2 start, const float* mesh_depths) const {
  int index = index_at(start, plan_->slip);
  int left = zoom_ - (start.x + plan_->slip.x) % zoom_;
  int still = index_at(start, {});
  int still_left = zoom_ - start.x % zoom_;
  for (int x = 0; x < std::ssize(into); ++x) {
    // The sky does not slip with the camera, or it would tremble.
    const Color top = shown_[is_sky(texels_[index]) && is_sky(texels_[still]) ? still : index];
    if (mesh_depths == nullptr || depth_at(start + Int2{x, 0}) <= mesh_depths[x]) {
      if (top.a == 255) {
        into[x] = top;
      } else if (top.a != 0) {
        into[x] = over(straightened(top), into[x]);
      }
    }
    if (--left == 0) ++index, left = zoom_;
    if (--still_left == 0) ++still, still_left = zoom_;
  }
}

void PixelPicture::lay(Image& picture, Int2 origin, Int2 first, Int2 end,
                       const float* mesh_depths) const {
  const bool fills = plan_->setup.has_sky != 0 && mesh_depths == nullptr;
  const std::size_t count = end.x - first.x;
  for (int y = first.y; y < end.y; ++y) {
    const Int2 start = Int2{first.x, y} - origin;
    const std::span<Color> row(&picture.at(first.x, y), count);
    if (fills && zoom_ == 1) {
      std::copy_n(&shown_[index_at(start, {})], count, row.begin());
    } else if (fills && y > first.y && start.y % zoom_ != 0 &&
               (start.y + plan_->slip.y) % zoom_ != 0) {
      std::copy_n(&picture.at(first.x, y - 1), count, row.begin());
    } else {
      lay_row(row, start,
              mesh_depths != nullptr ? mesh_depths + start.y * plan_->screen.x + start.x : nullptr);
    }
  }
}

}  // namespace orrery::detail
