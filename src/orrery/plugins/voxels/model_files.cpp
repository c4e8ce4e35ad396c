#include <orrery/plugins/voxels/model_files.hpp>

#include <fmt/format.h>

#include <algorithm>

#include <orrery/codec/yaml.hpp>
#include <orrery/core/file.hpp>
#include <orrery/frame/image.hpp>

namespace orrery {
namespace {

/// `color_at` is clear where there is no voxel.
Result<VoxelModel> model_of_colors(VoxelPlace size, const VoxelPalette& palette,
                                   const Substances& table,
                                   FunctionRef<Color(int x, int y, int z)> color_at) {
  if (std::ranges::min(size) < 1 || std::ranges::max(size) > VoxelModel::longest_side)
    return Error{
        ErrorCode::too_large,
        fmt::format("a model has from 1 to {} voxels to a side, and this has {} by {} by {}.",
                    VoxelModel::longest_side, size[0], size[1], size[2])};
  std::vector<Color> colors;
  VoxelModel model = VoxelModel::of(size, palette.voxel, {}, [&](int x, int y, int z) {
    Color color = color_at(x, y, z);
    if (std::exchange(color.a, 255) < 128 || colors.size() > 255) return 0;
    const auto known = std::ranges::find(colors, color) - colors.begin();
    if (known == std::ssize(colors)) colors.push_back(color);
    return static_cast<int>(known + 1);
  });
  if (colors.size() > 255) return Error{ErrorCode::too_large, "a model has at most 255 colours."};
  for (const Color color : colors) {
    const auto row = std::ranges::find(palette.rows, color, &VoxelPalette::Row::color);
    const bool is_listed = row != palette.rows.end();
    ORRERY_TRY_ASSIGN(const Substance substance,
                      table.find(is_listed ? row->substance : palette.otherwise));
    model.palette.push_back({color, substance, is_listed ? row->glow : 0});
  }
  ORRERY_TRY(model.check());
  return model;
}

/// For a file with no palette: a cube of six steps without its black, and four ramps of the ten
/// steps between those.
Color default_vox_color(int index) {
  const auto step = [](int fifths) { return static_cast<std::uint8_t>(255 - 51 * fifths); };
  if (index <= 215)
    return {step((index - 1) / 36), step((index - 1) / 6 % 6), step((index - 1) % 6)};
  const int ramp = (index - 216) / 10;
  const int place = (index - 216) % 10;
  const auto level = static_cast<std::uint8_t>(17 * (14 - place - place / 2));
  const auto channel = [&](int own) { return ramp == own || ramp == 3 ? level : std::uint8_t{0}; };
  return {channel(0), channel(1), channel(2)};
}

Result<> check_substances(const Node& node, const Substances& table) {
  for (const Node& child : node.children) {
    ORRERY_TRY(check_substances(child, table));
    if (child.key != "substance" && child.key != "otherwise") continue;
    if (const Result<Substance> found = table.find(child.text); !found)
      return child.value_error(found.error().message);
  }
  return {};
}

std::uint32_t vox_number(std::string_view bytes, std::size_t at) {
  std::uint32_t number = 0;
  for (std::size_t i = 4; i-- > 0;) number = number << 8 | static_cast<std::uint8_t>(bytes[at + i]);
  return number;
}

/// The contents of the chunks that make one model.
struct VoxChunks {
  std::string_view size;
  std::string_view voxels;
  std::string_view colors;
};

Result<VoxChunks> chunks_of(std::string_view bytes, int which) {
  const auto wrong = [](std::size_t at, std::string_view why) {
    return Error{ErrorCode::malformed, fmt::format("at byte {}: {}", at, why)};
  };
  constexpr std::size_t header = 12;
  if (bytes.size() < 8 + header || !bytes.starts_with("VOX ") || bytes.substr(8, 4) != "MAIN")
    return wrong(0, "this is not a MagicaVoxel file, which begins with \"VOX \" and a MAIN chunk.");
  const std::uint64_t first = std::uint64_t{8 + header} + vox_number(bytes, 12);
  const std::uint64_t end = first + vox_number(bytes, 16);
  if (end > bytes.size()) return wrong(bytes.size(), "the file is cut short.");
  VoxChunks chunks;
  int models = 0;
  for (std::uint64_t at = first; at < end;) {
    if (end - at < header) return wrong(at, "a chunk is cut short.");
    const std::string_view id = bytes.substr(at, 4);
    const std::uint64_t next = at + header + vox_number(bytes, at + 4) + vox_number(bytes, at + 8);
    if (next > end) return wrong(at, "a chunk is cut short.");
    const std::string_view content = bytes.substr(at + header, vox_number(bytes, at + 4));
    if ((id == "SIZE" && content.size() < 12) || (id == "RGBA" && content.size() < 1020) ||
        (id == "XYZI" && (content.size() < 4 || content.size() / 4 - 1 < vox_number(content, 0))))
      return wrong(at, fmt::format("the {} chunk is too short.", id));
    if (id == "RGBA") chunks.colors = content;
    if (id == "SIZE" && models == which) chunks.size = content;
    if (id == "XYZI" && models++ == which)
      chunks.voxels = content.substr(4, std::size_t{4} * vox_number(content, 0));
    at = next;
  }
  if (which < 0 || which >= models)
    return Error{
        ErrorCode::not_found,
        fmt::format("there is no model {}. The file has {}, counted from 0.", which, models)};
  if (chunks.size.empty()) return wrong(first, "the model has no SIZE chunk before its voxels.");
  return chunks;
}

}  // namespace

Result<VoxelPalette> load_voxel_palette(const std::filesystem::path& path,
                                        const Substances& table) {
  ORRERY_TRY_ASSIGN(const std::string text, read_file(path, most_yaml_bytes));
  return in_file(path.string(), [&]() -> Result<VoxelPalette> {
    ORRERY_TRY_ASSIGN(const Node node, parse_yaml(text));
    VoxelPalette palette;
    ORRERY_TRY(read_value(node, ValueRef::of(palette)));
    ORRERY_TRY(check_substances(node, table));
    for (const VoxelPalette::Row& row : palette.rows) {
      ORRERY_TRY(table.find(row.substance));
      if (std::ranges::count(palette.rows, row.color, &VoxelPalette::Row::color) > 1)
        return Error{ErrorCode::malformed,
                     fmt::format("two rows have the colour #{:02x}{:02x}{:02x}.", row.color.r,
                                 row.color.g, row.color.b)};
    }
    return palette;
  }());
}

Result<VoxelModel> read_vox(std::string_view bytes, const VoxelPalette& palette, int which,
                            const Substances& table) {
  ORRERY_TRY_ASSIGN(const VoxChunks chunks, chunks_of(bytes, which));
  const auto side = [&](std::size_t axis) {
    return static_cast<int>(std::min(vox_number(chunks.size, 4 * axis), 1U << 20));
  };
  VoxelModel numbers{.size = {side(0), side(2), side(1)}};
  if (std::ranges::max(numbers.size) <= VoxelModel::longest_side) {
    numbers.cells.resize(static_cast<std::size_t>(side(0)) * side(1) * side(2));
    for (std::size_t at = 0; at < chunks.voxels.size(); at += 4) {
      const auto byte = [&](std::size_t i) {
        return static_cast<std::uint8_t>(chunks.voxels[at + i]);
      };
      const VoxelPlace place{byte(0), byte(2), side(1) - 1 - byte(1)};
      if (!numbers.holds(place))
        return Error{ErrorCode::malformed,
                     fmt::format("the voxel at ({}, {}, {}) is outside its model.", byte(0),
                                 byte(1), byte(2))};
      numbers.cells[numbers.index_of(place)] = byte(3);
    }
  }
  return model_of_colors(numbers.size, palette, table, [&](int x, int y, int z) {
    const int index = numbers.at({x, y, z});
    if (index == 0) return colors::clear;
    if (chunks.colors.empty()) return default_vox_color(index);
    const auto byte = [&](int i) {
      return static_cast<std::uint8_t>(chunks.colors[4 * (index - 1) + i]);
    };
    return Color{byte(0), byte(1), byte(2)};
  });
}

Result<VoxelModel> load_vox(const std::filesystem::path& path, const VoxelPalette& palette,
                            int which, const Substances& table) {
  ORRERY_TRY_ASSIGN(const std::string bytes, read_file(path));
  return in_file(path.string(), read_vox(bytes, palette, which, table));
}

Result<VoxelModel> stack_slices(const Image& sheet, Int2 slice, Slicing slicing,
                                const VoxelPalette& palette, const Substances& table) {
  if (slice.x < 1 || slice.y < 1 || sheet.width() % slice.x != 0 || sheet.height() % slice.y != 0)
    return Error{ErrorCode::malformed,
                 fmt::format("a sheet of {} by {} is no whole number of slices of {} by {}.",
                             sheet.width(), sheet.height(), slice.x, slice.y)};
  const int columns = sheet.width() / slice.x;
  const int count = columns * (sheet.height() / slice.y);
  const bool is_level = slicing == Slicing::bottom_up;
  return model_of_colors({slice.x, is_level ? count : slice.y, is_level ? slice.y : count}, palette,
                         table, [&](int x, int y, int z) {
                           const int number = is_level ? y : count - 1 - z;
                           return sheet.at(
                               number % columns * slice.x + x,
                               number / columns * slice.y + (is_level ? z : slice.y - 1 - y));
                         });
}

}  // namespace orrery
