// Adds posed paintings to a raster. As 64-bit numbers, the nearer of two texels is the less.
#include <cstring>

#include <orrery/core/trace.hpp>
#include <orrery/raster/detail/pixel_picture.hpp>

namespace orrery::detail {
namespace {

/// A tint, as a table for each channel.
class TintTables {
 public:
  void keep_to(const shading::PlacedPart& part) {
    if (std::exchange(tint_, part.tint) == part.tint) return;
    for (std::uint32_t level = 0; level < 256; ++level)
      levels_[level] = posed_paint(part, level * 0x010101);
  }
  [[nodiscard]] std::uint32_t of(std::uint64_t paint) const {
    return (levels_[paint & 255] & 0xff) | (levels_[paint >> 8 & 255] & 0xff00) |
           (levels_[paint >> 16 & 255] & 0xff0000);
  }

 private:
  std::uint32_t tint_ = 0xffffff;
  std::array<std::uint32_t, 256> levels_{};
};

struct MergeTarget {
  void keep_nearer(int index, std::uint64_t given) const {
    Texel* at = texels + index;
    std::uint64_t kept = 0;
    std::memcpy(&kept, at, sizeof kept);
    kept = given < kept ? given : kept;
    std::memcpy(static_cast<void*>(at), &kept, sizeof kept);
  }

  /// For a compact part with no mirroring or quarter turn, which most are.
  template <bool turned, bool inside, bool tinted = false>
  [[gnu::noinline]] void scatter(std::span<const std::uint64_t> specks, std::size_t in_fours,
                                 Texel base, shading::PlacedPart part) const {
    const MergeTarget own = *this;
    const std::uint64_t deeper = std::uint64_t{posed_place(part, base.place)} << 32 | base.paint;
    part.deeper = 0;
    if (!turned) part.shears = 0;
    const auto place_of = [&](const std::uint64_t& bits) {
      return posed(part, {static_cast<std::int32_t>(bits) >> 24,
                          static_cast<std::int32_t>(bits >> 32) >> 24});
    };
    const auto put = [&](int index, std::uint64_t bits) {
      if constexpr (tinted) bits = (bits & ~std::uint64_t{0xffffff}) | own.tints->of(bits);
      own.keep_nearer(index, (bits & 0x00ffffff00ffffff) + deeper);
    };
    const auto put_one = [&](std::uint64_t bits) {
      const Int2 to = place_of(bits);
      if (inside || holds({{}, own.size}, to)) put(to.y * own.stride + to.x, bits);
    };
    // They come from main memory, and may end before that.
    const auto fetch_ahead = [](const std::uint64_t* next) {
      __builtin_prefetch(
          reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(next) + 1024));
    };
    const std::uint64_t* next = specks.data();
    const std::uint64_t* const end = next + specks.size();
    for (; next != end - in_fours; ++next) {
      fetch_ahead(next);
      put_one(*next);
    }
    for (; next != end; next += 4) {
      fetch_ahead(next);
      const Int2 to = place_of(next[0]);
      // If its ends stay in one row, so does all of it.
      if ((!turned || place_of(next[3]).y == to.y) &&
          (inside || (holds({{}, own.size}, to) && to.x + 3 < own.size.x))) {
        for (int i = 0; i < 4; ++i) put(to.y * own.stride + to.x + i, next[i]);
      } else {
        for (int i = 0; i < 4; ++i) put_one(next[i]);
      }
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
    if (!part.compact_base || (placed.deeper & 7) != 0)
      return PixelPlan::each_pixel(specks, placed, put);
    const bool inside = joint.x >= reach && joint.y >= reach && joint.x + reach < size.x &&
                        joint.y + reach < size.y;
    const auto compact = std::span(painting.compact).subspan(part.first, part.count);
    const Texel base = *part.compact_base;
    // Less than that moves none of its pixels.
    const bool turned = std::abs(shading::low_half(placed.shears)) * reach >= 8192 ||
                        std::abs(shading::high_half(placed.shears)) * reach >= 16384;
    static constexpr std::array ways{
        &MergeTarget::scatter<false, false>,       &MergeTarget::scatter<false, true>,
        &MergeTarget::scatter<true, false>,        &MergeTarget::scatter<true, true>,
        &MergeTarget::scatter<false, false, true>, &MergeTarget::scatter<false, true, true>,
        &MergeTarget::scatter<true, false, true>,  &MergeTarget::scatter<true, true, true>};
    const bool tinted = placed.tint != 0xffffff;
    if (tinted) tints->keep_to(placed);
    (this->*ways[(tinted ? 4 : 0) + (turned ? 2 : 0) + (inside ? 1 : 0)])(compact, part.in_fours,
                                                                          base, placed);
    for (const PosedPainting::Speck& speck : specks.first(turned ? part.linked : 0)) {
      PixelPlan::each_filler(speck, {placed.place, placed.shears}, [&](Int2 to) {
        put(to, {posed_paint(placed, speck.texel.paint), posed_place(placed, speck.texel.place)},
            speck);
      });
    }
  }

  Texel* texels;
  int stride;
  Int2 size;
  TintTables* tints;
};

}  // namespace

void merge_posed(const PixelPlan& plan, std::span<Texel> texels) {
  const ProfileZone zone("raster.pixels.merge");
  TintTables tints;
  const MergeTarget target{
      texels.data(), plan.setup.stride, {plan.setup.width, plan.setup.height}, &tints};
  for (const PosedDraw& draw : plan.draws) {
    const shading::PlacedPart* placed = &plan.parts[draw.first_part];
    for (const PosedPainting::Part& part : draw.painting->parts)
      target.add(*draw.painting, part, *placed++);
  }
}

}  // namespace orrery::detail
