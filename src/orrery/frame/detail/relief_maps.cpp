#include <orrery/frame/detail/relief_maps.hpp>

#include <algorithm>

#include <orrery/core/jobs.hpp>
#include <orrery/frame/mesh.hpp>

namespace orrery::detail {
namespace {

constexpr std::uint8_t deep_water = 8;  ///< nodes from the shore

/// For each node, the nearest of those that are `wanted`.
struct NearestKinds {
  NearestKinds(const Landscape& land, bool liquid, std::uint8_t farthest)
      : kinds(land.kinds), steps(kinds.size(), farthest) {
    for (std::size_t i = 0; i < kinds.size(); ++i) {
      if (land.palette[kinds[i]].liquid == liquid) steps[i] = 0;
    }
    const auto take = [&](int to, int from) {
      if (steps[from] + 1 >= steps[to]) return;
      steps[to] = steps[from] + 1;
      kinds[to] = kinds[from];
    };
    const auto [width, height] = land.count;
    for (int y = 0, at = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x, ++at) {
        if (x > 0) take(at, at - 1);
        if (y > 0) take(at, at - width);
      }
    }
    for (int y = height - 1, at = width * height - 1; y >= 0; --y) {
      for (int x = width - 1; x >= 0; --x, --at) {
        if (x < width - 1) take(at, at + 1);
        if (y < height - 1) take(at, at + width);
      }
    }
  }

  std::vector<std::uint8_t> kinds;
  std::vector<std::uint8_t> steps;
};

int node_at(const Landscape& land, int x, int y) {
  return std::clamp(y, 0, land.count.y - 1) * land.count.x + std::clamp(x, 0, land.count.x - 1);
}

Color surface_at(const Landscape& land, const NearestKinds& dry, const NearestKinds& wet, int x,
                 int y) {
  const int node = node_at(land, x, y);
  const auto rise = [&](int right, int up) {
    return (land.heights[node_at(land, x + right, y + up)] - land.heights[node]) / land.spacing;
  };
  const Vec3 normal = normalized(Vec3{rise(-1, 0) - rise(1, 0), rise(0, -1) - rise(0, 1), 2});
  const float hollow = (rise(2, 0) + rise(-2, 0) + rise(0, 2) + rise(0, -2)) / 8 +
                       (rise(4, 4) + rise(-4, 4) + rise(4, -4) + rise(-4, -4)) / 20;
  // A steep bank pulls the shore towards the water's own node, so that no water climbs it.
  const float bank = -lesser(lesser(rise(-1, 0), rise(1, 0)), lesser(rise(0, -1), rise(0, 1)));
  const float water = dry.steps[node] > 0    ? 0.62F + 0.38F * dry.steps[node] / deep_water
                      : wet.steps[node] == 1 ? 0.33F - 0.6F * clamp(bank, 0, 0.4F)
                                             : 0.2F * static_cast<float>(wet.steps[node] == 2);
  return {to_channel(127 + 127 * normal.x), to_channel(127 + 127 * normal.y),
          to_channel(255 * clamp(0.85F - hollow, 0.35F, 1)), to_channel(255 * water)};
}

void add_kinds(const Landscape& land, std::vector<Vec4>& records) {
  for (const GroundKind& kind : land.palette) {
    const Vec4 color = to_linear(kind.color);
    records.push_back({color.x, color.y, color.z, kind.glow});
    records.push_back({kind.foliage, kind.holds_snow, kind.bumps, kind.liquid ? 1.0F : 0.0F});
    records.push_back({static_cast<float>(kind.image), 1 / greater(kind.image_size, 1e-3F)});
  }
}

/// Each square lists the legs that come near it, so that a pixel measures its way to few.
void add_ways(const Landscape& land, ReliefMaps& maps) {
  constexpr float margin = 0.3F;
  constexpr std::uint32_t most_legs = 48;
  struct Leg {
    int square;
    Vec4 ends;
    Vec4 manner;
    std::size_t serial;
  };
  std::vector<Leg> legs;
  for (const GroundWay& way : land.ways) {
    const float half = clamp_number(way.width / 2 / land.spacing, 0, 8);
    float along = 0;
    for (std::size_t i = 1; i < way.line.size(); ++i) {
      const Vec2 from = (way.line[i - 1] - land.origin) / land.spacing;
      const Vec2 to = (way.line[i] - land.origin) / land.spacing;
      if (!(length(to - from) > 1e-4F && length(to - from) < 1e6F)) continue;
      const Rect box =
          Rect{lesser(from, to), greater(from, to)}.grown({half + margin, half + margin});
      const auto node = [&](Vec2 point) {
        return Int2{static_cast<int>(clamp_number(point.x, 0, to_vec2(land.count).x - 1)),
                    static_cast<int>(clamp_number(point.y, 0, to_vec2(land.count).y - 1))};
      };
      for (int y = node(box.min).y; y <= node(box.max).y; ++y) {
        for (int x = node(box.min).x; x <= node(box.max).x; ++x) {
          const Vec2 middle = to_vec2({x, y}) + Vec2{0.5F, 0.5F};
          if (magnitude(cross(normalized(to - from), middle - from)) > half + margin + 1.5F)
            continue;
          legs.push_back({y * land.count.x + x,
                          {from.x, from.y, to.x, to.y},
                          {half, static_cast<float>(way.kind), along,
                           land.palette[way.kind].liquid ? 1.0F : 0.0F},
                          legs.size()});
        }
      }
      along += length(to - from);
    }
  }
  std::ranges::sort(legs, {}, [](const Leg& leg) { return std::pair(leg.square, leg.serial); });
  for (const Leg& leg : legs) {
    std::uint32_t* words = &maps.squares[3 * leg.square];
    if (words[2] >> 8 == most_legs) continue;
    if (words[2] >> 8 == 0) words[1] = maps.records.size();
    words[2] += 1 << 8;
    maps.records.insert(maps.records.end(), {leg.ends, leg.manner});
  }
}

std::vector<ReliefMaps::Spans> spans_of(const Landscape& land) {
  const auto widen = [](Vec2& span, Vec2 other) {
    span = {lesser(span.x, other.x), greater(span.y, other.y)};
  };
  constexpr Vec2 none{1e30F, -1e30F};
  const Int2 count{land.count.x / patch_side + 1, land.count.y / patch_side + 1};
  std::vector<ReliefMaps::Spans> levels{{count, std::vector(count.x * count.y, none)}};
  parallel_for(count.y, [&](std::size_t row) {
    for (int column = 0; column < count.x; ++column) {
      for (int y = 0; y <= patch_side; ++y) {
        for (int x = 0; x <= patch_side; ++x) {
          const float height = land.heights[node_at(land, column * patch_side + x,
                                                    static_cast<int>(row) * patch_side + y)];
          widen(levels[0].heights[row * count.x + column], {height, height});
        }
      }
    }
  });
  while (levels.back().count != Int2{1, 1}) {
    const ReliefMaps::Spans& fine = levels.back();
    ReliefMaps::Spans coarse{{(fine.count.x + 1) / 2, (fine.count.y + 1) / 2}};
    coarse.heights.assign(coarse.count.x * coarse.count.y, none);
    for (int i = 0; i < std::ssize(fine.heights); ++i)
      widen(coarse.heights[i / fine.count.x / 2 * coarse.count.x + i % fine.count.x / 2],
            fine.heights[i]);
    levels.push_back(std::move(coarse));
  }
  return levels;
}

}  // namespace

ReliefMaps::ReliefMaps(const Landscape& land)
    : squares(3 * land.heights.size()), spans(spans_of(land)), transposed(land.heights.size()) {
  const NearestKinds dry(land, false, deep_water);
  const NearestKinds wet(land, true, 4);
  Image image(land.count);
  parallel_for(land.count.y, [&](std::size_t row) {
    const auto y = static_cast<int>(row);
    for (int x = 0; x < land.count.x; ++x) {
      const int node = node_at(land, x, y);
      image.pixels()[node] = surface_at(land, dry, wet, x, y);
      int wettest = node;
      for (int corner = 0; corner < 4; ++corner) {
        const int other = node_at(land, x + corner % 2, y + corner / 2);
        squares[3 * node] |= std::uint32_t{dry.kinds[other]} << 8 * corner;
        if (wet.steps[other] < wet.steps[wettest]) wettest = other;
      }
      squares[3 * node + 2] = wet.kinds[wettest];
      transposed[x * land.count.y + y] = land.heights[node];
    }
  });
  surface = Mipmaps::of(std::move(image), false);
  add_kinds(land, records);
  add_ways(land, *this);
}

}  // namespace orrery::detail
