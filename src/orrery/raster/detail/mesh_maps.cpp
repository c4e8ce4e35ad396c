#include <orrery/raster/detail/mesh_maps.hpp>

#include <algorithm>

namespace orrery::detail {
namespace {

using ChannelTable = std::array<float, 256>;

const ChannelTable& channel_table(bool srgb) {
  static const std::array<ChannelTable, 2> tables = [] {
    std::array<ChannelTable, 2> both{};
    for (int i = 0; i < 256; ++i) {
      const auto byte = static_cast<std::uint8_t>(i);
      const Vec4 linear = to_linear({byte, byte, byte, byte});
      both[0][i] = linear.w;
      both[1][i] = linear.x;
    }
    return both;
  }();
  return tables[srgb ? 1 : 0];
}

int within_edges(int texel, int size, MapEdge edge) {
  if (texel >= 0 && texel < size) return texel;
  if (edge == MapEdge::clamp) return std::clamp(texel, 0, size - 1);
  const int period = edge == MapEdge::mirror ? 2 * size : size;
  const int place = (texel % period + period) % period;
  return place < size ? place : period - 1 - place;
}

/// Red, green, blue and alpha in the four lanes.
Lanes read_level(const Image& image, const ChannelTable& table, const SurfaceMap& map, Vec2 uv,
                 bool smooth) {
  const Vec2 point = uv * to_vec2(image.size()) - (smooth ? Vec2{0.5F, 0.5F} : Vec2{});
  const auto rounded_down = [](float place) {
    const float limited = clamp_number(place, -1e9F, 1e9F);
    const auto whole = static_cast<int>(limited);
    return static_cast<float>(whole) > limited ? whole - 1 : whole;
  };
  const Int2 low{rounded_down(point.x), rounded_down(point.y)};
  const auto texel = [&](int right, int down) {
    const Color color =
        image.pixels()[within_edges(low.y + down, image.height(), map.down) * image.width() +
                       within_edges(low.x + right, image.width(), map.across)];
    return Lanes{table[color.r], table[color.g], table[color.b], color.a * (1.0F / 255)};
  };
  if (!smooth) return texel(0, 0);
  const Vec2 share = point - to_vec2(low);
  const Lanes upper = texel(0, 0) * (1 - share.x) + texel(1, 0) * share.x;
  const Lanes lower = texel(0, 1) * (1 - share.x) + texel(1, 1) * share.x;
  return upper + (lower - upper) * share.y;
}

/// To within 0.01.
Lanes log_two(Lanes x) {
  const auto bits = std::bit_cast<WholeLanes>(x);
  const Lanes fraction = as_lanes(bits & 0x7fffff) * 0x1p-23F;
  return as_lanes((bits >> 23) - 127) + fraction + 0.345F * fraction * (1.0F - fraction);
}

Lanes between_levels(const Mipmaps& picture, float depth, const auto& read) {
  const float limited = clamp_number(depth, 0, static_cast<float>(picture.levels.size() - 1));
  const auto level = static_cast<std::size_t>(limited);
  const float share = limited - static_cast<float>(level);
  const Lanes color = read(picture.levels[level]);
  return share > 0 ? color + (read(picture.levels[level + 1]) - color) * share : color;
}

}  // namespace

Lanes read_mipmaps(const Mipmaps& picture, const SurfaceMap& map, Vec2 uv, float level) {
  const ChannelTable& table = channel_table(picture.srgb);
  return between_levels(picture, level, [&](const Image& image) {
    return read_level(image, table, map, uv, map.smooth || level > 0);
  });
}

Lanes read_tiling(const Mipmaps& picture, Vec2 uv, float level) {
  const ChannelTable& table = channel_table(picture.srgb);
  return between_levels(picture, level, [&](const Image& image) {
    const int side = image.width();
    // In 256ths of a texel, as a GPU's sampler counts.
    const auto fixed = [&](float place) {
      return static_cast<std::int64_t>(clamp_number(place, -1e9F, 1e9F) *
                                       static_cast<float>(side * 256)) -
             128;
    };
    const std::int64_t x = fixed(uv.x);
    const std::int64_t y = fixed(uv.y);
    const auto texel = [&](int right, int down) {
      const Color color = image.pixels()[(((y >> 8) + down) & (side - 1)) * side +
                                         (((x >> 8) + right) & (side - 1))];
      if (picture.srgb) return Lanes{table[color.r], table[color.g], table[color.b], 1} * 255.0F;
      const WholeLanes bytes = (WholeLanes{} + std::bit_cast<std::int32_t>(color)) &
                               WholeLanes{0xff, 0xff00, 0xff0000, 0};
      return as_lanes(bytes | WholeLanes{0, 0, 0, color.a}) * Lanes{1, 0x1p-8F, 0x1p-16F, 1};
    };
    const float across = static_cast<float>(x & 255) * 0x1p-8F;
    const Lanes upper = texel(0, 0) + (texel(1, 0) - texel(0, 0)) * across;
    const Lanes lower = texel(0, 1) + (texel(1, 1) - texel(0, 1)) * across;
    return (upper + (lower - upper) * (static_cast<float>(y & 255) * 0x1p-8F)) * (1.0F / 255);
  });
}

MapColors read_map(const ReadyMesh& mesh, const SurfaceMap& map, const MapPlaces& places,
                   int count) {
  const Mipmaps& picture = mesh.textures[map.image];
  const Vec2 size = to_vec2(picture.levels[0].size());
  const auto squared = [&](Lanes u, Lanes v) {
    return u * u * (size.x * size.x) + v * v * (size.y * size.y);
  };
  const Lanes across = squared(places.u_across, places.v_across);
  const Lanes down = squared(places.u_down, places.v_down);
  const Lanes depths = 0.5F * log_two(at_least(across > down ? across : down, 1));
  MapColors colors{};
  for (int i = 0; i < count; ++i) {
    const Lanes color = read_mipmaps(picture, map, {places.u[i], places.v[i]}, depths[i]);
    colors.rgb.x[i] = color[0];
    colors.rgb.y[i] = color[1];
    colors.rgb.z[i] = color[2];
    colors.alpha[i] = color[3];
  }
  return colors;
}

}  // namespace orrery::detail
