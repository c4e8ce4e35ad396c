#include <orrery/frame/image_file.hpp>

#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <optional>

#include <orrery/core/file.hpp>

namespace orrery {
namespace {

/// Feeds stb, and notices when it wants bytes that are not there. Left alone, stb takes them as
/// zeros in most formats and reports success.
class ImageBytes {
 public:
  explicit ImageBytes(std::string_view bytes) : rest_(bytes) {}
  [[nodiscard]] bool ran_out() const { return ran_out_; }

  static const stbi_io_callbacks callbacks;

 private:
  static ImageBytes& cast(void* self) { return *static_cast<ImageBytes*>(self); }

  int read(char* into, std::size_t size) {
    // The first read fills stb's look-ahead, which may come up short. Any other must be whole.
    if (look_ahead_ == nullptr) look_ahead_ = into;
    const std::size_t count = rest_.copy(into, size);
    rest_.remove_prefix(count);
    if (into == look_ahead_ ? count == 0 : count < size) ran_out_ = true;
    return static_cast<int>(count);
  }
  void skip(std::size_t size) {
    if (size > rest_.size()) ran_out_ = true;
    rest_.remove_prefix(std::min(size, rest_.size()));
  }

  std::string_view rest_;
  const char* look_ahead_ = nullptr;
  bool ran_out_ = false;
};

const stbi_io_callbacks ImageBytes::callbacks{
    [](void* self, char* into, int size) { return cast(self).read(into, size); },
    [](void* self, int size) { cast(self).skip(size); },
    [](void* self) { return static_cast<int>(cast(self).rest_.empty()); }};

bool has_known_format(std::string_view bytes, std::string_view file) {
  // TGA has no signature, so almost anything would pass for one.
  return bytes.starts_with("\x89PNG") || bytes.starts_with("\xff\xd8") || bytes.starts_with("BM") ||
         bytes.starts_with("GIF8") || file.ends_with(".tga") || file.ends_with(".TGA");
}

struct ClaimedSize {
  std::int64_t width = 0;
  std::int64_t height = 0;
};

std::optional<ClaimedSize> claimed_size(std::string_view bytes) {
  // stb calls a very large PNG corrupt, so that header is read here.
  if (bytes.starts_with("\x89PNG") && bytes.size() >= 24 && bytes.substr(12, 4) == "IHDR") {
    const auto big_endian = [&](std::size_t offset) {
      std::int64_t value = 0;
      for (const char byte : bytes.substr(offset, 4)) {
        value = value << 8 | static_cast<unsigned char>(byte);
      }
      return value;
    };
    return ClaimedSize{big_endian(16), big_endian(20)};
  }
  ImageBytes source(bytes);
  Int2 size;
  if (stbi_info_from_callbacks(&ImageBytes::callbacks, &source, &size.x, &size.y, nullptr) == 0) {
    return std::nullopt;
  }
  return ClaimedSize{size.x, std::abs(std::int64_t{size.y})};  // negative in a top-down BMP
}

Result<Int2> accepted_size(std::string_view bytes, std::string_view file) {
  const auto failure = [&](ErrorCode code, std::string message) {
    return Error{code, std::move(message), {std::string(file)}};
  };
  if (bytes.size() < 4) return failure(ErrorCode::malformed, "the image is cut short.");
  if (!has_known_format(bytes, file)) {
    return failure(ErrorCode::unsupported, "this is not a PNG, JPEG, BMP, GIF or TGA image.");
  }
  const std::optional<ClaimedSize> claimed = claimed_size(bytes);
  if (!claimed || claimed->width < 1 || claimed->height < 1) {
    return failure(ErrorCode::malformed, "the image's header is damaged or cut short.");
  }
  if (std::max(claimed->width, claimed->height) > longest_image_file_side ||
      claimed->width * claimed->height > most_image_file_pixels) {
    return failure(ErrorCode::too_large,
                   fmt::format("the image is {}x{}. The limit is {} a side and {} pixels in all.",
                               claimed->width, claimed->height, longest_image_file_side,
                               most_image_file_pixels));
  }
  return Int2{static_cast<int>(claimed->width), static_cast<int>(claimed->height)};
}

}  // namespace

Result<Int2> read_image_size(const std::filesystem::path& path) {
  ORRERY_TRY_ASSIGN(const std::string bytes, read_file(path));
  return accepted_size(bytes, path.string());
}

Result<Image> decode_image(std::string_view bytes, std::string_view file) {
  const auto failure = [&](ErrorCode code, std::string message) {
    return Error{code, std::move(message), {std::string(file)}};
  };
  ORRERY_TRY(accepted_size(bytes, file));
  ImageBytes source(bytes);
  Int2 size;
  int channels = 0;
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_callbacks(&ImageBytes::callbacks, &source, &size.x, &size.y, &channels, 4),
      stbi_image_free);
  if (source.ran_out()) return failure(ErrorCode::malformed, "the image is cut short.");
  if (!pixels) {
    const char* reason = stbi_failure_reason();
    return failure(ErrorCode::malformed,
                   fmt::format("the image is damaged ({}).", reason ? reason : "no reason given"));
  }
  Image image(size);
  std::memcpy(image.pixels().data(), pixels.get(), image.pixels().size_bytes());
  return image;
}

Result<Image> load_image(const std::filesystem::path& path) {
  ORRERY_TRY_ASSIGN(const std::string bytes, read_file(path));
  return decode_image(bytes, path.string());
}

Result<std::string> encode_png(const Image& image) {
  constexpr std::size_t most_pixels = std::size_t{16384} * 16384;  // stb counts bytes in an int
  if (image.empty()) return Error{ErrorCode::unsupported, "a PNG cannot hold an empty image."};
  if (image.pixels().size() > most_pixels) {
    return Error{ErrorCode::too_large,
                 fmt::format("the image is {}x{}. The limit for writing a PNG is {} pixels.",
                             image.width(), image.height(), most_pixels)};
  }
  std::string bytes;
  const auto append = [](void* text, void* data, int size) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(data), size);
  };
  if (stbi_write_png_to_func(append, &bytes, image.width(), image.height(), 4,
                             image.pixels().data(), 0) == 0) {
    return Error{ErrorCode::cannot_write, "there is not enough memory to encode the PNG."};
  }
  return bytes;
}

Result<> save_png(const std::filesystem::path& path, const Image& image) {
  const Result<std::string> bytes = encode_png(image);
  if (!bytes) return Error{bytes.error().code, bytes.error().message, {path.string()}};
  return write_file(path, *bytes);
}

}  // namespace orrery
