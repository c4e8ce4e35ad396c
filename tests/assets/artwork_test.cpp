// Files built here byte by byte, as Aseprite's published format lays them out.
#include <orrery/assets/aseprite/detail/artwork.hpp>
#include <orrery/assets/ldtk/map.hpp>
#include <orrery/assets/tiled/detail/images.hpp>

#include "support/files.hpp"
#include "support/ldtk.hpp"

namespace orrery::testing::artwork {
namespace {

std::string words(std::initializer_list<int> values) {
  std::string bytes;
  for (const int value : values) bytes += {static_cast<char>(value), static_cast<char>(value >> 8)};
  return bytes;
}

std::string chunk(int type, const std::string& content) {
  return words({static_cast<int>(content.size()) + 6, 0, type}) + content;
}

std::string art_layer(int flags, int type = 0, int depth = 0, int blend = 0, int opacity = 255) {
  return chunk(0x2004, words({flags, type, depth, 0, 0, blend, opacity, 0, 0}));
}

/// One row, not compressed.
std::string cel(int layer, int x, int width, const std::string& pixels, int raised = 0) {
  return chunk(0x2005, words({layer, x, 0}) + '\xff' + words({0, raised}) + std::string(5, '\0') +
                           words({width, 1}) + pixels);
}

/// Three pixels by one.
std::string file_of(int bits, const std::string& chunks, int flags = 1) {
  std::string header = words({0, 0, 0xa5e0, 1, 3, 1, bits, flags});
  header.resize(128);
  return header + words({static_cast<int>(chunks.size()) + 16, 0, 0xf1fa, 0, 0, 0, 0, 0}) + chunks;
}

Result<Image> decoded(const std::string& bytes) {
  const Scratch folder;
  return aseprite::load_artwork(folder.write("a.aseprite", bytes));
}

const std::string white = "\xff\xff\xff\xff";

TEST(AsepriteArtwork, lays_visible_layers_over_one_another) {
  const Image image =
      decoded(file_of(32, art_layer(1) + art_layer(1, 0, 0, 0, 51) + art_layer(0, 1) +
                              art_layer(1, 0, 1) + cel(1, 1, 2, white + white) +
                              cel(0, -1, 3, white + "\x01\x02\x03\xff" + words({0, 0xff00})) +
                              cel(3, 0, 1, white)))
          .value();
  EXPECT_EQ(image.at(0, 0), rgb(0x010203));  // the layer in the hidden group does not cover it
  EXPECT_EQ(image.at(1, 0), rgb(0x333333));
  EXPECT_EQ(image.at(2, 0), rgba(0xffffff33));
}

TEST(AsepriteArtwork, a_group_fades_as_a_whole_if_the_header_says_so) {
  const std::string chunks = art_layer(1, 1, 0, 0, 51) + art_layer(1, 0, 1) + art_layer(1, 0, 1) +
                             cel(1, 0, 1, "\x01\x02\x03\xff") + cel(2, 0, 1, white);
  EXPECT_EQ(decoded(file_of(32, chunks, 3)).value().at(0, 0), rgba(0xffffff33));
  EXPECT_EQ(decoded(file_of(32, chunks, 1)).value().at(0, 0), colors::white);

  std::string nested;
  for (int depth = 0; depth < 65; ++depth) nested += art_layer(1, 1, depth);
  EXPECT_EQ(decoded(file_of(32, nested, 3)).error().code, ErrorCode::too_large);
}

TEST(AsepriteArtwork, a_raised_cel_leaves_its_group_only_if_groups_are_not_painted_apart) {
  const std::string chunks = art_layer(1, 1) + art_layer(1, 0, 1) + art_layer(1) +
                             cel(1, 0, 1, white, 1) + cel(2, 0, 1, "\x01\x02\x03\xff");
  EXPECT_EQ(decoded(file_of(32, chunks, 1)).value().at(0, 0), colors::white);
  EXPECT_EQ(decoded(file_of(32, chunks, 3)).value().at(0, 0), rgb(0x010203));
}

TEST(AsepriteArtwork, a_cel_without_pixels_paints_nothing) {
  const std::string chunks = art_layer(1) + art_layer(1) + cel(0, 0, 1, white) + cel(1, 0, 0, "");
  EXPECT_EQ(decoded(file_of(32, chunks)).value().at(0, 0), colors::white);
}

TEST(AsepriteArtwork, reads_grey_and_indexed_pixels) {
  EXPECT_EQ(decoded(file_of(16, art_layer(1) + cel(0, 0, 1, "\x40\x80")))->at(0, 0),
            rgba(0x40404080));
  const std::string palette = chunk(
      0x2019, words({2, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0}) + white + words({0}) + "\x09\x08\x07\xff");
  const Image indexed =
      decoded(file_of(8, palette + art_layer(1) + cel(0, 0, 2, words({1})))).value();
  EXPECT_EQ(indexed.at(0, 0), rgb(0x090807));
  EXPECT_EQ(indexed.at(1, 0), colors::clear);
  // The oldest palette has channels from 0 to 63.
  const std::string old = chunk(0x0011, words({1}) + "\x01\x01\x3f\x15\x2a");
  EXPECT_EQ(decoded(file_of(8, old + art_layer(1) + cel(0, 0, 1, "\x01")))->at(0, 0),
            rgb(0xff55aa));
}

TEST(AsepriteArtwork, refuses_what_is_cut_short_or_blends_otherwise) {
  const std::string whole = file_of(32, art_layer(1) + cel(0, 0, 1, white));
  for (std::size_t size = 0; size < whole.size(); ++size) {
    EXPECT_EQ(decoded(whole.substr(0, size)).error().code, ErrorCode::malformed) << size;
  }
  EXPECT_TRUE(
      contains(decoded(file_of(32, art_layer(1, 0, 0, 1) + cel(0, 0, 1, white))).error().text(),
               "a.aseprite: it has a tilemap layer, or a blend mode"));
}

TEST(AsepriteArtwork, serves_as_an_image_of_an_ldtk_project) {
  const Scratch folder;
  folder.write("sky.aseprite", file_of(32, art_layer(1) + cel(0, 2, 1, white)));
  const std::string text =
      ldtk_text::project(ldtk_text::level("A", "", R"("bgRelPath":"sky.aseprite",)"));
  EXPECT_EQ(load_pixels(load_map(folder.write("p.ldtk", text))->images[0])->at(2, 0),
            colors::white);
}

}  // namespace
}  // namespace orrery::testing::artwork
