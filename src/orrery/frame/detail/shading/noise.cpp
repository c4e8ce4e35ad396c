#include <algorithm>
#include <numeric>

#include <orrery/core/noise.hpp>
#include <orrery/frame/detail/environment.hpp>

namespace orrery {

const Mipmaps& shading_noise() {
  static const Mipmaps noise = [] {
    constexpr int side = 256;
    const auto field = [](std::uint64_t key, int period, int layers, float roughness) {
      std::vector<float> values(side * side);
      for (int i = 0; i < side * side; ++i)
        values[i] =
            rough_noise(key, to_vec2({i % side, i / side}) * (static_cast<float>(period) / side),
                        layers, period, roughness);
      return values;
    };
    const std::vector<float> even = field(100, 6, 5, 0.52F);
    const std::vector<float> bunched = field(200, 12, 4, 0.62F);
    const std::vector<float> hills = field(300, 16, 3, 0.42F);
    std::vector<int> order(even.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](int texel) { return std::pair(even[texel], texel); });
    Image image({side, side});
    for (int rank = 0; rank < side * side; ++rank) {
      const int x = order[rank] % side;
      const int y = order[rank] / side;
      const auto hill = [&](int right, int down) {
        return hills[(y + down + side) % side * side + (x + right + side) % side];
      };
      image.at(x, y) = {static_cast<std::uint8_t>(rank / side),
                        detail::to_channel(127.5F + 140 * bunched[order[rank]]),
                        detail::to_channel(127.5F + 330 * (hill(1, 0) - hill(-1, 0))),
                        detail::to_channel(127.5F + 330 * (hill(0, 1) - hill(0, -1)))};
    }
    return Mipmaps::of(std::move(image), false);
  }();
  return noise;
}

}  // namespace orrery
