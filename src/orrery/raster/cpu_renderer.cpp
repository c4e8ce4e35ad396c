#include <orrery/raster/cpu_renderer.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

#include <orrery/core/jobs.hpp>
#include <orrery/core/trace.hpp>
#include <orrery/raster/detail/figure.hpp>

namespace orrery {

/// The picture is cut into bands of rows, each small enough for a core's cache, and each with its
/// own list of the figures that touch it.
class CpuRenderer::Bands {
 public:
  void render(const Frame& frame, Image& picture) {
    size_ = frame.size();
    const std::size_t count = (size_.y + band_rows - 1) / band_rows;
    if (bands_.size() < count) bands_.resize(count);
    for (auto& band : bands_) band.clear();
    figures_.clear();
    for (const Stretch& stretch : frame.plan().stretches()) {
      origin_ = to_vec2(stretch.origin);
      clip_ = stretch.clip;
      add(*frame.plan().lists()[stretch.list], stretch.batches);
    }

    parallel_for(count, [&](std::size_t band) {
      const int top = static_cast<int>(band) * band_rows;
      const int bottom = std::min(top + band_rows, size_.y);
      detail::fill_row(&picture.at(0, top), (bottom - top) * size_.x, frame.background());
      for (const std::uint32_t index : bands_[band]) {
        detail::draw_figure(figures_[index], frame.atlas(), top, bottom, picture);
      }
    });
  }

 private:
  static constexpr int band_rows = 32;

  void add(const DrawList& list, std::span<const DrawBatch> batches) {
    for (const DrawBatch& batch : batches) {
      for (std::uint32_t i = batch.first; i < batch.first + batch.count; ++i) {
        if (const TileDraw* draw = batch.tiles) {
          Quad tile = draw->layer->quads[i];
          tile.source = list.palettes()[draw->palette + tile.source];
          tile.tint = tile.source == Atlas::missing ? colors::white : tile.tint * draw->tint;
          add(tile, draw->to_pixels, nullptr, nullptr);
        } else if (batch.shader != nullptr) {
          add(list[i], list.to_pixels(), batch.shader->on_cpu(),
              &list.parameters()[list[i].detail]);
        } else {
          add(list[i], list.to_pixels(), nullptr, nullptr);
        }
      }
    }
  }

  void add(const Quad& quad, const Affine& to_pixels, Shader::OnCpu shade,
           const ShaderParameters* parameters) {
    const auto place = [&](Vec2 corner) {
      const Vec2 fine = to_pixels(corner) * subpixels;
      return Vec2{std::floor(fine.x + 0.5F), std::floor(fine.y + 0.5F)} / subpixels + origin_;
    };
    const Vec2 third = quad.source == Quad::triangle ? quad.bottom_left : quad.bottom_right();
    const std::array corners{place(quad.top_left), place(quad.top_right), place(third),
                             place(quad.bottom_left)};
    Rect box{corners[0], corners[0]};
    for (const Vec2 corner : corners) {
      if (!std::isfinite(corner.x + corner.y)) return;
      box = box.joined({corner, corner});
    }
    const Int2 limit = clip_.corner + clip_.size;
    const Int2 first{std::max(detail::first_pixel(box.min.x, limit.x), clip_.corner.x),
                     std::max(detail::first_pixel(box.min.y, limit.y), clip_.corner.y)};
    const Int2 end{detail::first_pixel(box.max.x, limit.x),
                   detail::first_pixel(box.max.y, limit.y)};
    if (first.x >= end.x || first.y >= end.y) return;
    for (int band = first.y / band_rows; band <= (end.y - 1) / band_rows; ++band) {
      bands_[band].push_back(static_cast<std::uint32_t>(figures_.size()));
    }
    figures_.push_back(
        {corners, first, end, quad.tint, quad.source, quad.detail, shade, parameters});
  }

  Int2 size_;
  Vec2 origin_;  ///< these two are of the stretch that is being added
  PixelRect clip_;
  std::vector<detail::Figure> figures_;
  std::vector<std::vector<std::uint32_t>> bands_;
};

CpuRenderer::CpuRenderer() : bands_(std::make_unique<Bands>()) {}
CpuRenderer::~CpuRenderer() = default;

Result<> CpuRenderer::render_into(const Frame& frame, Image& picture) {
  const Zone zone("raster.render");
  const StandardFloats floats;
  if (picture.size() != frame.size()) picture = Image(frame.size());
  if (!picture.empty()) bands_->render(frame, picture);
  return {};
}

}  // namespace orrery
