#include <orrery/raster/detail/pixel_picture.hpp>

#include <algorithm>

#include <orrery/core/jobs.hpp>
#include <orrery/core/trace.hpp>

namespace orrery::detail {
namespace {

void keep_nearer(Texel& kept, std::uint64_t given) {
  kept = std::bit_cast<Texel>(std::min(std::bit_cast<std::uint64_t>(kept), given));
}

bool is_sky(Texel texel) { return texel.place >= Texel::depth_bits(Texel::sky_depth); }

/// Whether its shears move none of its pixels.
bool is_unturned(shading::PlacedPart part, int reach) {
  return (part.deeper & 7) == 0 && std::abs(shading::low_half(part.shears)) * reach < 8192 &&
         std::abs(shading::high_half(part.shears)) * reach < 16384;
}

}  // namespace

void PixelPicture::merge(const DepthRaster& raster) {
  texels_ = raster.texels();
  if (plan_->draws.empty()) return;
  const Zone zone("raster.pixels.merge");
  merged_.assign(texels_.begin(), texels_.end());
  texels_ = merged_;
  const PixelRect area{{}, raster.area().size};
  const int stride = raster.stride();
  Texel* const texels = merged_.data();
  for (const PosedDraw& draw : plan_->draws) {
    const shading::PlacedPart* next = &plan_->parts[draw.first_part];
    for (const PosedPainting::Part& part : draw.painting->parts) {
      const shading::PlacedPart placed = *next++;
      const Int2 joint = posed(placed, {});
      const Int2 reach{part.reach, part.reach};
      const PixelRect room{joint - reach, reach + reach};
      const PixelRect seen = overlap_of(room, area);
      if ((placed.deeper & shading::part_hidden) != 0 || seen.size.x == 0) continue;
      const auto specks = std::span(draw.painting->specks).subspan(part.first, part.count);
      if (placed.tint == 0xffffff && is_unturned(placed, part.reach)) {
        const std::uint64_t deeper = std::uint64_t{posed_place(placed, 0)} << 32;
        const bool inside = seen == room;
        for (const PosedPainting::Speck& speck : specks) {
          const Int2 to = joint + Int2{speck.x, speck.y};
          if (inside || holds(area, to))
            keep_nearer(texels[to.y * stride + to.x],
                        std::bit_cast<std::uint64_t>(speck.texel) + deeper);
        }
        continue;
      }
      PixelPlan::each_pixel(specks, placed, [&](Int2 to, Texel texel, const PosedPainting::Speck&) {
        if (holds(area, to))
          keep_nearer(texels[to.y * stride + to.x], std::bit_cast<std::uint64_t>(texel));
      });
    }
  }
}

void PixelPicture::draw(const PixelLayer& layer) {
  plan_ = &layer.plan();
  zoom_ = layer.zoom();
  merge(layer.raster());
  const Zone zone("raster.pixels.shade");
  const auto run = [&](const Color* from, std::vector<Color>& into) {
    constexpr int band_rows = 16;
    const int height = plan_->setup.height;
    into.resize(texels_.size());
    const PixelWork work{plan_, texels_.data(), layer.raster().veil().data(), from, into.data()};
    parallel_for((height + band_rows - 1) / band_rows, [&](std::size_t band) {
      const int top = static_cast<int>(band) * band_rows;
      shade_pixel_rows(work, top, std::min(top + band_rows, height));
    });
  };
  run(nullptr, shaded_);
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
