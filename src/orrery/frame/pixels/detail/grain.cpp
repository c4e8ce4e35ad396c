// The table from which a pixel layer's clouds, puddles and patches of snow come.
#include <orrery/core/noise.hpp>
#include <orrery/core/random.hpp>
#include <orrery/frame/pixels/detail/plan.hpp>

namespace orrery::detail {
namespace {

constexpr Int2 grain_size{1024, 512};

/// A cloud's rows run up from the horizon. Where puffs meet, the one that comes first shows.
class CloudBank {
 public:
  /// A heap of puffs on a flat base. It is whole at a cover of `rank`, and grows after that.
  void add_cloud(Random& random, Vec2 base, float width, float rank) {
    const int puffs = 6 + static_cast<int>(width / 4);
    for (int i = 0; i < puffs; ++i) {
      const float across = random.between(-1, 1);
      const float room = 1 - across * across;
      const float radius = width * random.between(0.05F, 0.11F) * (0.45F + room) + 1;
      const float lift = random.unit() * room * width * 0.15F;
      add_puff(base + Vec2{across * width / 2, lift + radius * 0.3F}, radius, base.y, width,
               rank + 0.03F * across * across + 0.012F * random.unit());
    }
  }

  [[nodiscard]] std::uint32_t bytes_at(int index) const {
    return to_channel(ranks_[index] * 255) | to_channel(tones_[index] * 255) << 8;
  }

 private:
  void add_puff(Vec2 center, float radius, float base, float width, float rank) {
    const Vec2 reach{radius * 1.45F, radius};
    const Int2 first = pixel_holding(center - reach);
    const Int2 last = pixel_holding(center + reach);
    for (int y = std::max(first.y, 0); y <= last.y && y < grain_size.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) {
        const Vec2 off = (to_vec2({x, y}) - center) / reach;
        const float height = static_cast<float>(y) - base;
        const int index = y * grain_size.x + (x & (grain_size.x - 1));
        const float here = rank + 0.012F * dot(off, off);
        if (dot(off, off) > 1 || height < 0 || here >= ranks_[index]) continue;
        ranks_[index] = here;
        tones_[index] = 0.16F + 0.34F * off.y - 0.16F * off.x + 3.6F * height / width;
      }
    }
  }

  static constexpr std::size_t count = std::size_t{grain_size.x} * grain_size.y;
  std::vector<float> ranks_ = std::vector(count, 0.97F);
  std::vector<float> tones_ = std::vector(count, 0.2F);
};

std::vector<std::uint32_t> make_grain() {
  CloudBank bank;
  Random random{11};
  constexpr int clouds = 520;
  for (int i = 0; i < clouds; ++i) {
    const Vec2 place = random.within({{}, {1, 1}});
    const float height = 450 * place.y * (0.2F + 0.8F * place.y);
    const float width = mix(34, 150, lesser(height / 220, 1)) * random.between(0.6F, 1.3F);
    bank.add_cloud(random, {place.x * grain_size.x, height - 2}, width,
                   0.92F * pow(static_cast<float>(i) / clouds, 0.42F));
  }
  std::vector<std::uint32_t> words(std::size_t{pixel_grain_stride} * grain_size.y);
  for (int y = 0; y < grain_size.y; ++y) {
    std::uint32_t* row = &words[y * pixel_grain_stride];
    for (int x = 0; x < pixel_grain_stride; ++x) {
      row[x] = bank.bytes_at(y * grain_size.x + x % grain_size.x);
      if (y >= 256) continue;
      row[x] |= x >= 256
                    ? row[x - 256] & 0xffff0000
                    : to_channel(128 + 330 * rough_noise(5, to_vec2({x, y}) / 32, 3, 8)) << 16 |
                          static_cast<std::uint32_t>(random.bits()) << 24;
    }
  }
  return words;
}

}  // namespace

std::span<const std::uint32_t> pixel_grain() {
  static const std::vector<std::uint32_t> words = make_grain();
  return words;
}

}  // namespace orrery::detail
