#include <orrery/raster/detail/mesh_layer.hpp>

#include <mutex>

#include <orrery/core/trace.hpp>
#include <orrery/raster/detail/backdrop.hpp>
#include <orrery/raster/detail/mesh_shading.hpp>
#include <orrery/raster/detail/outside.hpp>

namespace orrery::detail {
namespace {

using Samples = MeshRasterizer::Samples;

constexpr int mesh_band_rows = 8;
constexpr int shadow_band_rows = 32;
/// Vulkan's standard places.
constexpr SamplePattern four_samples{
    {0.375F, 0.875F, 0.125F, 0.625F}, {0.125F, 0.375F, 0.625F, 0.875F}, 1};
constexpr SamplePattern all_in_the_middle{{0.5F, 0.5F, 0.5F, 0.5F}, {0.5F, 0.5F, 0.5F, 0.5F}, 1};
constexpr SamplePattern four_texels{{0.5F, 1.5F, 2.5F, 3.5F}, {0.5F, 0.5F, 0.5F, 0.5F}, 4};
constexpr std::int32_t no_triangle = -1;

WholeLanes laid_over(std::int32_t top, WholeLanes bottom) {
  const int through = 255 - (top >> 24 & 255);
  WholeLanes sum{};
  for (int shift = 0; shift < 32; shift += 8)
    sum |= ((top >> shift & 255) + ((bottom >> shift & 255) * through + 127) / 255) << shift;
  return sum;
}

Color averaged(WholeLanes four) {
  const auto pairs = [](WholeLanes bytes) {
    const WholeLanes apart = bytes & 0x00ff00ff;
    return static_cast<std::uint32_t>(apart[0] + apart[1] + apart[2] + apart[3] + 0x00020002) >> 2 &
           0x00ff00ff;
  };
  return std::bit_cast<Color>(pairs(four) | pairs(four >> 8) << 8);
}

/// One band in one wave. Solid triangles first only claim samples, so that each is shaded once.
class BandPainter {
 public:
  BandPainter(const TriangleWaves::Band& band, std::span<Samples> samples,
              const SamplePattern& pattern, int width, shading::Outside& outside)
      : band_(band), samples_(samples), pattern_(pattern), width_(width), outside_(outside) {}

  void paint() {
    thread_local std::vector<WholeLanes> owners;
    owners.assign(samples_.size(), WholeLanes{} + no_triangle);
    owners_ = owners;
    std::size_t index = 0;
    for (; index < band_.triangles.size() && !band_.triangles[index]->blended; ++index) {
      const MeshTriangle& triangle = *band_.triangles[index];
      triangle.surface->alpha == AlphaMode::mask ? paint_now(triangle) : claim(triangle, index);
    }
    shade_claimed();
    for (; index < band_.triangles.size(); ++index) paint_now(*band_.triangles[index]);
  }

 private:
  struct Packet : ShadePoints {
    std::array<std::size_t, 4> pixels;
    std::array<WholeLanes, 4> covered;
    std::array<Lanes, 4> depths;
  };

  [[nodiscard]] std::size_t pixel_at(int x, int y) const { return (y - band_.top) * width_ + x; }

  void claim(const MeshTriangle& triangle, std::size_t index) {
    // The relief leaves its depths alone.
    const WholeLanes owner =
        WholeLanes{} + (triangle.mesh != nullptr ? static_cast<std::int32_t>(index) : no_triangle);
    scan(triangle, band_.top, band_.bottom, pattern_,
         [&](int x, int y, WholeLanes covered, Lanes depths) {
           const std::size_t pixel = pixel_at(x, y);
           Lanes& nearest = samples_[pixel].depths;
           const WholeLanes wins = covered & (depths <= nearest);
           nearest = wins ? depths : nearest;
           owners_[pixel] = wins ? owner : owners_[pixel];
         });
  }

  void paint_now(const MeshTriangle& triangle) {
    Packet packet{{&triangle}};
    scan(triangle, band_.top, band_.bottom, pattern_,
         [&](int x, int y, WholeLanes covered, Lanes depths) {
           const WholeLanes wins = covered & (depths <= samples_[pixel_at(x, y)].depths);
           if (any(wins)) add(packet, x, y, wins, depths);
         });
    flush(packet);
  }

  void shade_claimed() {
    std::array<Packet, 32> packets{};
    for (int y = band_.top; y < band_.bottom; ++y) {
      for (int x = 0; x < width_; ++x) {
        const std::size_t pixel = pixel_at(x, y);
        WholeLanes owners = owners_[pixel];
        for (int i = 0; i < 4 && any(owners != no_triangle); ++i) {
          const std::int32_t owner = owners[i];
          if (owner == no_triangle) continue;
          Packet& packet = packets[owner % packets.size()];
          if (packet.triangle != band_.triangles[owner]) flush(packet);
          packet.triangle = band_.triangles[owner];
          const WholeLanes own = owners == owner;
          add(packet, x, y, own, samples_[pixel].depths);
          owners |= own;
        }
      }
    }
    for (Packet& packet : packets) flush(packet);
  }

  void add(Packet& packet, int x, int y, WholeLanes covered, Lanes depths) {
    const int lane = packet.count++;
    const Lanes across = in_all(static_cast<float>(x) + 0.5F);
    const Lanes down = in_all(static_cast<float>(y) + 0.5F);
    const WholeLanes rest = WholeLanes{0, 1, 2, 3} >= lane;
    packet.x = rest ? across : packet.x;
    packet.y = rest ? down : packet.y;
    packet.pixels[lane] = pixel_at(x, y);
    packet.covered[lane] = covered;
    packet.depths[lane] = depths;
    if (packet.count == 4) flush(packet);
  }

  void flush(Packet& packet) {
    if (packet.count == 0) return;
    const Shades shades = shade(packet, outside_);
    for (int lane = 0; lane < packet.count; ++lane) {
      const std::size_t pixel = packet.pixels[lane];
      auto& [depths, colors] = samples_[pixel];
      const WholeLanes covered = packet.covered[lane] & shades.kept[lane];
      if (packet.triangle->blended) {
        colors = covered ? laid_over(shades.colors[lane], colors) : colors;
      } else {
        colors = covered ? WholeLanes{} + shades.colors[lane] : colors;
        depths = covered ? packet.depths[lane] : depths;
        owners_[pixel] |= covered;
      }
    }
    packet.count = 0;
  }

  const TriangleWaves::Band& band_;
  std::span<Samples> samples_;
  const SamplePattern& pattern_;
  std::span<WholeLanes> owners_;  ///< the band's triangle that has yet to colour each sample
  int width_;
  shading::Outside& outside_;
};

}  // namespace

void MeshLayer::lay(Image& picture, Int2 origin, Int2 first, Int2 end) const {
  for (int y = first.y; y < end.y; ++y) {
    const Color* from = &colors[(y - origin.y) * size.x + first.x - origin.x];
    for (Color& pixel : std::span(&picture.at(first.x, y), end.x - first.x)) {
      const Color top = *from++;
      if (top.a == 255) {
        pixel = top;
      } else if (top.a != 0) {
        pixel = over(straightened(top), pixel);
      }
    }
  }
}

void MeshRasterizer::draw_depths(const MeshList& list, std::span<const MeshBatch> casters,
                                 const Mat4& lens, int side, std::span<Lanes> map) {
  const ProfileZone zone("raster.shadows");
  const std::size_t row = side / 4;
  waves_.run(list, casters, {lens, {side, side}, shadow_band_rows, true},
             [&](const TriangleWaves::Band& band) {
               if (band.first_wave)
                 std::fill_n(&map[band.top * row], (band.bottom - band.top) * row, in_all(1));
               for (const MeshTriangle* triangle : band.triangles) {
                 const bool masked = triangle->surface->alpha == AlphaMode::mask;
                 scan(*triangle, band.top, band.bottom, four_texels,
                      [&](int x, int y, WholeLanes covered, Lanes depths) {
                        if (masked) {
                          covered &= kept_by_mask({triangle, four_texels.x + static_cast<float>(x),
                                                   four_texels.y + static_cast<float>(y), 4});
                        }
                        Lanes& nearest = map[y * row + static_cast<unsigned>(x) / 4];
                        nearest = (covered & (depths < nearest)) ? depths : nearest;
                      });
               }
             });
}

void MeshRasterizer::refresh_shadows(const MeshList& list) {
  const MeshShading& light = list.view().shading;
  if (list.view().has_shadows() &&
      std::exchange(sun_stamp_, list.sun_stamp()) != list.sun_stamp()) {
    shadows_.resize(shadow_side / 4 * shadow_side);
    draw_depths(list, list.casters(), light.to_shadow, shadow_side, shadows_);
  }
  if (light.shadowing_lamps == 0 ||
      std::exchange(lamp_stamp_, list.lamp_stamp()) == list.lamp_stamp())
    return;
  constexpr std::size_t each = lamp_face_side / 4 * lamp_face_side;
  lamp_shadows_.resize(light.shadowing_lamps * lamp_faces * each);
  for (std::size_t face = 0; face < light.shadowing_lamps * lamp_faces; ++face)
    draw_depths(list, list.casters_on(face), light.to_lamp_faces[face], lamp_face_side,
                std::span(lamp_shadows_).subspan(face * each, each));
}

void MeshRasterizer::draw(const MeshList& list, MeshLayer& layer) {
  const MeshShading& light = list.view().shading;
  refresh_shadows(list);
  shading::Outside outside(list, shadows_, lamp_shadows_);
  const ProfileZone zone("raster.meshes");
  const Int2 size{static_cast<int>(light.size.x), static_cast<int>(light.size.y)};
  const auto width = static_cast<std::size_t>(size.x);
  layer.size = size;
  layer.colors.resize(width * size.y);
  layer.depths.resize(width * size.y);
  std::once_flag made_room;
  waves_.run(list, list.batches(), {light.to_pixels, size, mesh_band_rows, false},
             [&](const TriangleWaves::Band& band) {
               const std::size_t first = band.top * width;
               const std::size_t count = (band.bottom - band.top) * width;
               // In a frame of one wave, a band's samples never leave the core's cache.
               thread_local std::vector<Samples> own;
               std::span<Samples> samples;
               if (band.first_wave && band.last_wave) {
                 own.resize(std::max(own.size(), count));
                 samples = std::span(own).first(count);
               } else {
                 std::call_once(made_room, [&] { samples_.resize(layer.colors.size()); });
                 samples = std::span(samples_).subspan(first, count);
               }
               if (band.first_wave) std::ranges::fill(samples, Samples{in_all(1), {}});
               if (!band.triangles.empty())
                 BandPainter(band, samples,
                             list.view().samples > 1 ? four_samples : all_in_the_middle, size.x,
                             outside)
                     .paint();
               for (std::size_t i = 0; band.last_wave && i < count; ++i) {
                 const auto& [depths, colors] = samples[i];
                 layer.colors[first + i] = averaged(colors);
                 layer.depths[first + i] =
                     greater(greater(depths[0], depths[1]), greater(depths[2], depths[3]));
               }
               if (band.last_wave && list.environment().is_seen())
                 fill_in_backdrop(samples, std::span(layer.colors).subspan(first, count), band.top,
                                  list.view().samples > 1, outside);
             });
}

}  // namespace orrery::detail
