#include <orrery/raster/cpu_renderer.hpp>

#include <algorithm>
#include <cmath>
#include <deque>
#include <vector>

#include <orrery/core/jobs.hpp>
#include <orrery/core/trace.hpp>
#include <orrery/raster/detail/figure.hpp>
#include <orrery/raster/detail/mesh_layer.hpp>
#include <orrery/raster/detail/pixel_picture.hpp>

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
    warps_.clear();
    std::size_t layers = 0;
    for (const Stretch& stretch : frame.plan().stretches()) {
      origin_ = to_vec2(stretch.origin);
      clip_ = stretch.clip;
      meshes_ = nullptr;
      if (stretch.meshes != nullptr || stretch.pixels != nullptr) add_layer(stretch, layers++);
      add(*frame.plan().lists()[stretch.list], stretch.batches);
    }

    const ProfileZone zone("raster.quads");
    const bool is_filled = frame.has_pixels() && frame.pixels().sky && frame.mesh_list().empty();
    parallel_for(count, [&](std::size_t band) {
      const int top = static_cast<int>(band) * band_rows;
      const int bottom = std::min(top + band_rows, size_.y);
      if (!is_filled)
        detail::fill_row(&picture.at(0, top), (bottom - top) * size_.x, frame.background());
      for (const std::uint32_t index : bands_[band]) {
        detail::draw_figure(figures_[index], warps_, frame.atlas(), top, bottom, picture);
      }
    });
  }

 private:
  static constexpr int band_rows = 32;

  struct Layer {
    detail::MeshLayer meshes;
    detail::PixelPicture pixels;
    detail::PlacedLayer placed{};
  };

  void add_layer(const Stretch& stretch, std::size_t index) {
    Layer& layer = index < layers_.size() ? layers_[index] : layers_.emplace_back();
    if (stretch.meshes != nullptr) rasterizer_.draw(*stretch.meshes, layer.meshes);
    if (stretch.pixels != nullptr) layer.pixels.draw(*stretch.pixels);
    layer.placed = {stretch.meshes != nullptr ? &layer.meshes : nullptr,
                    stretch.pixels != nullptr ? &layer.pixels : nullptr, stretch.origin};
    meshes_ = &layer.placed;
    const Vec2 end = to_vec2(stretch.clip.corner + stretch.clip.size);
    detail::Figure figure{.corners = {origin_, origin_, end, end},
                          .source = detail::Figure::mesh_layer};
    add(figure);
  }

  void add(const DrawList& list, std::span<const DrawBatch> batches) {
    for (const DrawBatch& batch : batches) {
      for (std::uint32_t i = batch.first; i < batch.first + batch.count; ++i) {
        if (const TileDraw* draw = batch.tiles) {
          Quad tile = draw->layer->quads[i];
          tile.source = list.palettes()[draw->palette + tile.source];
          tile.tint = tile.source == Atlas::missing ? colors::white : tile.tint * draw->tint;
          tile.z = draw->z;
          add(tile, draw->lens, nullptr, nullptr);
        } else if (batch.shader != nullptr) {
          add(list[i], list.lens(), batch.shader->on_cpu(),
              &list.parameters()[list[i].detail & ~Quad::upright]);
        } else {
          add(list[i], list.lens(), nullptr, nullptr);
        }
      }
    }
  }

  static Vec2 on_subpixel(Vec2 pixel) {
    const Vec2 fine = pixel * subpixels;
    return Vec2{std::floor(fine.x + 0.5F), std::floor(fine.y + 0.5F)} / subpixels;
  }

  void add(const Quad& quad, const Lens& lens, Shader::OnCpu shade,
           const ShaderParameters* parameters) {
    detail::Figure figure{{}, {}, {}, quad.tint, quad.source, quad.detail, shade, parameters};
    if (!lens.flat && !quad.is_upright()) return add_warped(figure, quad, lens);
    figure.depth = lens.flat ? clamp(0.5F - quad.z / flat_depth_range, 0, 1) : quad.z;
    const auto place = [&](Vec2 corner) {
      return on_subpixel(lens.flat ? lens.flat_place(corner) : corner) + origin_;
    };
    const Vec2 third = quad.source == Quad::triangle ? quad.bottom_left : quad.bottom_right();
    figure.corners = {place(quad.top_left), place(quad.top_right), place(third),
                      place(quad.bottom_left)};
    add(figure);
  }

  /// Clipping may leave up to six corners, which take two figures.
  void add_warped(detail::Figure& figure, const Quad& quad, const Lens& lens) {
    const std::optional<detail::WarpedQuad> seen = detail::warped(quad, lens, origin_);
    if (!seen) return;
    figure.warp = static_cast<int>(warps_.size());
    warps_.push_back(seen->warp);
    const auto corner = [&](std::size_t i) {
      return on_subpixel(seen->corners[std::min(i, seen->count - 1)]);
    };
    for (std::size_t i = 1; i + 1 < seen->count; i += 2) {
      figure.corners = {corner(0), corner(i), corner(i + 1), corner(i + 2)};
      add(figure);
    }
  }

  void add(detail::Figure& figure) {
    Rect box{figure.corners[0], figure.corners[0]};
    for (const Vec2 corner : figure.corners) {
      if (!std::isfinite(corner.x + corner.y)) return;
      box = box.joined({corner, corner});
    }
    const Int2 limit = clip_.corner + clip_.size;
    figure.first = {std::max(detail::first_pixel(box.min.x, limit.x), clip_.corner.x),
                    std::max(detail::first_pixel(box.min.y, limit.y), clip_.corner.y)};
    figure.end = {detail::first_pixel(box.max.x, limit.x), detail::first_pixel(box.max.y, limit.y)};
    if (figure.first.x >= figure.end.x || figure.first.y >= figure.end.y) return;
    for (int band = figure.first.y / band_rows; band <= (figure.end.y - 1) / band_rows; ++band) {
      bands_[band].push_back(static_cast<std::uint32_t>(figures_.size()));
    }
    figure.meshes = meshes_;
    figures_.push_back(figure);
  }

  Int2 size_;
  Vec2 origin_;  ///< these three are of the stretch that is being added
  PixelRect clip_;
  const detail::PlacedLayer* meshes_ = nullptr;
  detail::MeshRasterizer rasterizer_;
  std::deque<Layer> layers_;
  std::vector<detail::Figure> figures_;
  std::vector<detail::Warp> warps_;
  std::vector<std::vector<std::uint32_t>> bands_;
};

CpuRenderer::CpuRenderer() : bands_(std::make_unique<Bands>()) {}
CpuRenderer::~CpuRenderer() = default;

Result<> CpuRenderer::render_into(const Frame& frame, Image& picture) {
  const ProfileZone zone("raster.render");
  const StandardFloats floats;
  if (picture.size() != frame.size()) picture = Image(frame.size());
  if (!picture.empty()) bands_->render(frame, picture);
  return {};
}

}  // namespace orrery
