// Reads samples where they lie, so that a WAV file takes no more memory than its size.
#include <algorithm>
#include <bit>
#include <cstring>

#include <orrery/audio/detail/formats.hpp>

namespace orrery::detail::audio {
namespace {

static_assert(std::endian::native == std::endian::little);

template <class Float>
void convert_floats(const char* from, std::span<float> to) {
  for (std::size_t i = 0; i < to.size(); ++i) {
    Float sample;
    std::memcpy(&sample, from + i * sizeof sample, sizeof sample);
    to[i] = static_cast<float>(sample);
  }
}

template <int width>
void convert_integers(const char* from, std::span<float> to) {
  for (std::size_t i = 0; i < to.size(); ++i) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, from + i * width, width);
    bits <<= 32 - 8 * width;
    if (width == 1) bits ^= 0x8000'0000;
    to[i] = static_cast<float>(static_cast<std::int32_t>(bits)) * 0x1p-31F;
  }
}

class UncompressedReader final : public SampleReader {
 public:
  UncompressedReader(std::shared_ptr<const std::string> bytes, SampleLayout layout)
      : bytes_(std::move(bytes)),
        layout_(layout),
        frame_size_(static_cast<std::size_t>(layout.width) * layout.channels) {}

  std::size_t read(std::span<float> samples) override {
    const std::size_t count =
        std::min(samples.size() / layout_.channels, (bytes_->size() - at_) / frame_size_);
    converter()(bytes_->data() + at_, samples.first(count * layout_.channels));
    at_ += count * frame_size_;
    return count;
  }

  void seek(std::uint64_t frame) override {
    at_ = std::min<std::uint64_t>(frame, bytes_->size() / frame_size_) * frame_size_;
  }

 private:
  using Converter = void (*)(const char*, std::span<float>);

  [[nodiscard]] Converter converter() const {
    if (layout_.floating)
      return layout_.width == 4 ? convert_floats<float> : convert_floats<double>;
    constexpr Converter by_width[] = {convert_integers<1>, convert_integers<2>, convert_integers<3>,
                                      convert_integers<4>};
    return by_width[layout_.width - 1];
  }

  std::shared_ptr<const std::string> bytes_;
  SampleLayout layout_;
  std::size_t frame_size_;
  std::size_t at_ = 0;
};

}  // namespace

SoundFile uncompressed_sound(std::string samples, SampleLayout layout) {
  const auto bytes = std::make_shared<const std::string>(std::move(samples));
  return {.rate = layout.rate,
          .channels = layout.channels,
          .frames = bytes->size() / layout.width / layout.channels,
          .open = [bytes, layout] { return std::make_unique<UncompressedReader>(bytes, layout); }};
}

}  // namespace orrery::detail::audio
