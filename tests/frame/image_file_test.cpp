#include <orrery/frame/image_file.hpp>

#include <stb_image_write.h>

#include <raster/scenes.hpp>
#include <support/files.hpp>

namespace orrery::testing {
namespace {
using namespace std::string_view_literals;

// Two pixels, red and then half-clear blue, written by Python's zlib and struct.
constexpr std::string_view two_pixel_png =
    "\x89\x50\x4e\x47\x0d\x0a\x1a\x0a\x00\x00\x00\x0d\x49\x48\x44\x52\x00\x00\x00\x02\x00\x00"
    "\x00\x01\x08\x06\x00\x00\x00\xf4\x22\x7f\x8a\x00\x00\x00\x0e\x49\x44\x41\x54\x78\x9c\x63"
    "\xf8\xcf\xc0\x00\x42\x0d\x00\x0f\x7a\x03\x7e\x77\xe9\x7f\x97\x00\x00\x00\x00\x49\x45\x4e"
    "\x44\xae\x42\x60\x82"sv;
// The same size, red and then blue.
constexpr std::string_view two_pixel_gif =
    "GIF89a\x02\x00\x01\x00\x80\x00\x00\xff\x00\x00\x00\x00\xff"
    ",\x00\x00\x00\x00\x02\x00\x01\x00\x00\x02\x02\x44\x0a\x00;"sv;

TEST(ImageFile, decodes_files_of_known_pixels) {
  const Swatch red{'r', rgb(0xff0000)};
  EXPECT_TRUE(*decode_image(two_pixel_png) == pixel_art({"rb"}, {red, {'b', rgba(0x0000ff80)}}));
  EXPECT_TRUE(*decode_image(two_pixel_gif) == pixel_art({"rb"}, {red, {'b', rgb(0x0000ff)}}));
}

TEST(ImageFile, a_saved_png_loads_unchanged) {
  const Scratch scratch;
  const Image image = noise_image({37, 21}, 1, false);
  ASSERT_TRUE(save_png(scratch / "noise.png", image));
  EXPECT_TRUE(*load_image(scratch / "noise.png") == image);
}

TEST(ImageFile, a_file_cut_at_any_byte_is_refused_in_every_format) {
  const Image image = noise_image({13, 9}, 2);
  const auto append = [](void* text, void* data, int size) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(data), size);
  };
  std::map<std::string, std::string> files{
      {"a.png", *encode_png(image)},
      // Its last byte only says that no more frames follow.
      {"a.gif", std::string(two_pixel_gif.substr(0, two_pixel_gif.size() - 1))}};
  stbi_write_jpg_to_func(append, &files["a.jpg"], 13, 9, 4, image.pixels().data(), 90);
  stbi_write_bmp_to_func(append, &files["a.bmp"], 13, 9, 4, image.pixels().data());
  stbi_write_bmp_to_func(append, &files["padded.bmp"], 13, 9, 3, image.pixels().data());
  stbi_write_tga_to_func(append, &files["a.tga"], 13, 9, 4, image.pixels().data());
  for (const auto& [name, bytes] : files) {
    EXPECT_TRUE(decode_image(bytes, name)) << name;
    for (std::size_t size = 0; size < bytes.size(); ++size) {
      const Result<Image> cut = decode_image(std::string_view(bytes).substr(0, size), name);
      ASSERT_FALSE(cut) << name << " cut to " << size << " of " << bytes.size();
      EXPECT_EQ(cut.error().code, ErrorCode::malformed) << cut.error().text();
    }
  }
}

TEST(ImageFile, an_absurd_size_is_refused_from_the_header) {
  for (const std::string_view size : {"\x7f\xff\xff\xff\x7f\xff\xff\xff"sv,
                                      "\0\0\x40\x01\0\0\0\x01"sv, "\0\0\x20\x01\0\0\x20\0"sv}) {
    const Result<Image> image =
        decode_image(std::string(two_pixel_png).replace(16, 8, size), "big.png");
    ASSERT_FALSE(image);
    EXPECT_EQ(image.error().code, ErrorCode::too_large);
    EXPECT_TRUE(contains(image.error().text(), "big.png"));
    EXPECT_TRUE(contains(image.error().text(), "16384"));
  }
  EXPECT_EQ(decode_image(std::string(two_pixel_gif).replace(6, 4, "\xff\xff\xff\xff")).error().code,
            ErrorCode::too_large);
}

TEST(ImageFile, other_failures_have_their_own_codes) {
  const Scratch scratch;
  EXPECT_EQ(load_image(scratch / "absent.png").error().code, ErrorCode::not_found);
  EXPECT_EQ(load_image(scratch.write("text.png", "<html></html>")).error().code,
            ErrorCode::unsupported);
  EXPECT_EQ(save_png(scratch / "empty.png", Image()).error().code, ErrorCode::unsupported);
  EXPECT_EQ(save_png(scratch / "text.png" / "a.png", Image({1, 1})).error().code,
            ErrorCode::cannot_write);
}

}  // namespace
}  // namespace orrery::testing
