// Adds posed paintings to a raster. As 64-bit numbers, the nearer of two texels is the less.
#include <cstring>

#include <orrery/core/trace.hpp>
#include <orrery/raster/detail/pixel_picture.hpp>

namespace orrery::detail {
namespace {

struct MergeTarget {
  void keep_nearer(int index, std::uint64_t given) const {
    Texel* at = texels + index;
    std::uint64_t kept = 0;
    std::memcpy(&kept, at, sizeof kept);
    kept = given < kept ? given : kept;
    std::memcpy(static_cast<void*>(at), &kept, sizeof kept);
  }

  /// For a compact part with no tint, mirroring or quarter turn, which most are.
  template <bool turned, bool inside>
  [[gnu::noinline]] void scatter(std::span<const std::uint64_t> specks, std::uint32_t base,
                                 shading::PlacedPart part) const {
    const MergeTarget own = *this;
    const std::uint64_t deeper = std::uint64_t{posed_place(part, base)} << 32;
    part.deeper = 0;
    if (!turned) part.shears = 0;
    for (const std::uint64_t& speck : specks) {
      // They come from main memory, and may end before that.
      __builtin_prefetch(
          reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(&speck) + 1024));
      const std::uint64_t bits = speck;
      const Int2 to = posed(part, {static_cast<std::int32_t>(bits) >> 24,
                                   static_cast<std::int32_t>(bits >> 32) >> 24});
      if (inside || holds({{}, own.size}, to))
        own.keep_nearer(to.y * own.stride + to.x, (bits & 0x00ffffff00ffffff) + deeper);
    }
  }

  void add(const PosedPainting::Contents& painting, const PosedPainting::Part& part,
           shading::PlacedPart placed) const {
    const auto specks = std::span(painting.specks).subspan(part.first, part.count);
    const Int2 joint = posed(placed, {});
    const int reach = part.reach;
    if ((placed.deeper & shading::part_hidden) != 0 || joint.x + reach < 0 || joint.y + reach < 0 ||
        joint.x - reach >= size.x || joint.y - reach >= size.y)
      return;
    const auto put = [&](Int2 to, Texel texel, const PosedPainting::Speck& /*speck*/) {
      if (holds({{}, size}, to))
        keep_nearer(to.y * stride + to.x, std::bit_cast<std::uint64_t>(texel));
    };
    if (!part.compact_base || placed.tint != 0xffffff || (placed.deeper & 7) != 0)
      return PixelPlan::each_pixel(specks, placed, put);
    const bool inside = joint.x >= reach && joint.y >= reach && joint.x + reach < size.x &&
                        joint.y + reach < size.y;
    const auto compact = std::span(painting.compact).subspan(part.first, part.count);
    const std::uint32_t base = *part.compact_base;
    // Less than that moves none of its pixels.
    if (std::abs(shading::low_half(placed.shears)) * reach < 8192 &&
        std::abs(shading::high_half(placed.shears)) * reach < 16384)
      return inside ? scatter<false, true>(compact, base, placed)
                    : scatter<false, false>(compact, base, placed);
    inside ? scatter<true, true>(compact, base, placed)
           : scatter<true, false>(compact, base, placed);
    for (const PosedPainting::Speck& speck : specks.first(part.linked)) {
      PixelPlan::each_filler(speck, {placed.place, placed.shears}, [&](Int2 to) {
        put(to, {speck.texel.paint, posed_place(placed, speck.texel.place)}, speck);
      });
    }
  }

  Texel* texels;
  int stride;
  Int2 size;
};

}  // namespace

void merge_posed(const PixelPlan& plan, std::span<Texel> texels) {
  const Zone zone("raster.pixels.merge");
  const MergeTarget target{texels.data(), plan.setup.stride, {plan.setup.width, plan.setup.height}};
  for (const PosedDraw& draw : plan.draws) {
    const shading::PlacedPart* placed = &plan.parts[draw.first_part];
    for (const PosedPainting::Part& part : draw.painting->parts)
      target.add(*draw.painting, part, *placed++);
  }
}

}  // namespace orrery::detail
