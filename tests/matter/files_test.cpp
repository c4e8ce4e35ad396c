// Models from .vox files, written here by the format's specification, and from slices.
#include <orrery/core/random.hpp>
#include <orrery/frame/image.hpp>
#include <orrery/plugins/voxels/model_files.hpp>

#include "yard.hpp"

namespace orrery::matter_test {
namespace {

std::string bytes_of(std::initializer_list<std::size_t> numbers) {
  std::string bytes;
  for (const std::size_t number : numbers) {
    for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(number >> shift);
  }
  return bytes;
}

std::string chunk(const std::string& id, const std::string& content) {
  return id + bytes_of({content.size(), 0}) + content;
}
std::string vox_file(const std::string& chunks) {
  return "VOX " + bytes_of({150}) + "MAIN" + bytes_of({0, chunks.size()}) + chunks;
}

/// Each voxel is 0xCCZZYYXX.
const std::string two_models = chunk("PACK", bytes_of({2})) + chunk("SIZE", bytes_of({1, 1, 1})) +
                               chunk("XYZI", bytes_of({1, 0x01000000})) +
                               chunk("nTRN", "passed over") + chunk("SIZE", bytes_of({2, 3, 4})) +
                               chunk("XYZI", bytes_of({2, 0x02030001, 0x01000200}));
const std::string two_colors =
    chunk("RGBA", bytes_of({0xff0000ff, 0xffff8000}) + std::string(1016, '\0'));

Color color_at(const VoxelModel& model, VoxelPlace place) {
  return model.palette.at(model.at(place) - 1).color;
}

}  // namespace

TEST(VoxFiles, stand_upright_with_their_colours_and_the_tables_substances) {
  const VoxelModel model =
      read_vox(vox_file(two_models + two_colors), {{{rgb(0x0080ff), "glass", 2}}, "steel", 0.1F}, 1)
          .value();
  EXPECT_EQ(model.size, (VoxelPlace{2, 4, 3}));
  EXPECT_EQ(model.count(), 2U);
  EXPECT_EQ(model.palette.at(model.at({1, 3, 2}) - 1),
            (VoxelPaint{rgb(0x0080ff), substances::glass, 2}));
  EXPECT_EQ(model.palette.at(model.at({0, 0, 0}) - 1),
            (VoxelPaint{rgb(0xff0000), substances::steel}));
  EXPECT_NEAR(model.bounds().max.y, 0.2, 1e-6);
}

TEST(VoxFiles, without_a_palette_have_the_default_one) {
  for (const auto& [index, color] : {std::pair(1U, 0xffffffU),
                                     {2, 0xffffcc},
                                     {7, 0xffccff},
                                     {37, 0xccffff},
                                     {215, 0x000033},
                                     {216, 0xee0000},
                                     {218, 0xbb0000},
                                     {225, 0x110000},
                                     {226, 0x00ee00},
                                     {240, 0x000088},
                                     {255, 0x111111}}) {
    const std::string file =
        vox_file(chunk("SIZE", bytes_of({1, 1, 1})) + chunk("XYZI", bytes_of({1, index << 24})));
    EXPECT_EQ(color_at(read_vox(file, {}).value(), {}), rgb(color)) << index;
  }
}

TEST(VoxFiles, that_are_cut_or_spoilt_fail_with_a_cause) {
  const std::string file = vox_file(two_models + two_colors);
  for (std::size_t size = 0; size < file.size(); ++size)
    ASSERT_FALSE(read_vox(file.substr(0, size), {}));
  Random random{6};
  for (int i = 0; i < 3000; ++i) {
    std::string spoilt = file;
    spoilt[random.below(190)] = static_cast<char>(random.chance(0.5F) ? 255 : random.below(9));
    const Result<VoxelModel> model = read_vox(spoilt, {}, i % 2);
    ASSERT_TRUE(!model || model->check());
  }
  EXPECT_TRUE(contains(read_vox(file, {}, 2).error().message, "The file has 2"));
  EXPECT_TRUE(
      contains(read_vox(file, {.otherwise = "wod"}).error().message, "Did you mean \"wood\""));
  EXPECT_TRUE(contains(read_vox(vox_file(chunk("SIZE", bytes_of({1, 1, 1})) +
                                         chunk("XYZI", bytes_of({1, 0x01000001}))),
                                {})
                           .error()
                           .message,
                       "outside"));
  EXPECT_EQ(
      read_vox(vox_file(chunk("SIZE", bytes_of({1, 0xffffffff, 1})) + chunk("XYZI", bytes_of({0}))),
               {})
          .error()
          .code,
      ErrorCode::too_large);
}

TEST(VoxelPalettes, come_from_yaml_and_a_mistake_has_its_place) {
  const testing::Scratch scratch;
  const auto load = [&](std::string_view text) {
    return load_voxel_palette(scratch.write("table.yaml", text));
  };
  const VoxelPalette palette =
      load("voxel: 0.5\nrows:\n  - {color: '#102030', substance: rubber}\n").value();
  EXPECT_EQ(palette.voxel, 0.5F);
  EXPECT_EQ(palette.rows.at(0).color, rgb(0x102030));
  EXPECT_TRUE(contains(load("otherwise: wood\nvoxle: 1\n").error().text(), "table.yaml:2:1"));
  EXPECT_TRUE(contains(load("rows: [{color: '#102030', substance: glas}]").error().text(),
                       "table.yaml:1:38: unknown substance"));
  EXPECT_TRUE(contains(
      load("rows: [{color: '#102030', substance: wood}, {color: '#102030', substance: glass}]")
          .error()
          .text(),
      "#102030"));
}

TEST(Slices, stack_from_the_bottom_or_from_the_front) {
  const Image sheet = pixel_art({"r..g", "...."}, {{'r', rgb(0xff0000)}, {'g', rgb(0x00ff00)}});
  const VoxelModel level = stack_slices(sheet, {2, 2}, Slicing::bottom_up, {}).value();
  EXPECT_EQ(color_at(level, {0, 0, 0}), rgb(0xff0000));
  EXPECT_EQ(color_at(level, {1, 1, 0}), rgb(0x00ff00));
  const VoxelModel upright = stack_slices(sheet, {2, 2}, Slicing::front_to_back, {}).value();
  EXPECT_EQ(color_at(upright, {0, 1, 1}), rgb(0xff0000));
  EXPECT_EQ(color_at(upright, {1, 1, 0}), rgb(0x00ff00));
  EXPECT_EQ(upright.count(), 2U);
  EXPECT_TRUE(contains(stack_slices(sheet, {3, 2}, Slicing::bottom_up, {}).error().message,
                       "no whole number"));
}

}  // namespace orrery::matter_test
