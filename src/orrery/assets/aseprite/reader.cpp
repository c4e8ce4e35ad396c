// A sheet's JSON into a Sheet.
#include <algorithm>
#include <array>

#include <orrery/assets/aseprite/detail/artwork.hpp>
#include <orrery/assets/aseprite/sheet.hpp>
#include <orrery/assets/detail/document.hpp>
#include <orrery/frame/image_file.hpp>

namespace orrery::aseprite {
namespace {

using orrery::detail::DocumentNode;
using orrery::detail::excerpt;
using orrery::detail::Fields;

constexpr int longest_side = longest_image_file_side;
constexpr int largest_count = 65535;  // what Aseprite's own files can hold
constexpr std::size_t most_slice_sprites = 1 << 18;
constexpr std::array<std::string_view, 4> directions{"forward", "reverse", "pingpong",
                                                     "pingpong_reverse"};

int pixels(const Fields& fields, std::string_view key, int least) {
  return static_cast<int>(fields.whole(key, std::max(least, 0), least, longest_side));
}

Int2 read_point(const Fields& point) {
  point.require({"x", "y"}, excerpt(point.node().key));
  return {pixels(point, "x", -longest_side), pixels(point, "y", -longest_side)};
}

Int2 read_size(const Fields& size, int least) {
  size.require({"w", "h"}, excerpt(size.node().key));
  return {pixels(size, "w", least), pixels(size, "h", least)};
}

PixelRect read_rectangle(const Fields& area, int least) {
  return {read_point(area), read_size(area, least)};
}

void find_image(const Fields& meta, Sheet& sheet) {
  const std::filesystem::path& file = meta.document().path;
  const std::filesystem::path stated = meta.path("image");
  const std::filesystem::path namesake = std::filesystem::path(file).replace_extension(".png");
  for (const std::filesystem::path& path :
       {stated, file.parent_path() / stated.filename(), namesake}) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) continue;
    const Result<Int2> size = read_image_size(path);
    if (!size) return meta.fail(size.error());
    sheet.image = path;
    sheet.image_size = *size;
    return;
  }
  meta.near("image").fail(
      stated.empty() ? fmt::format("the sheet names no image, and there is no {} beside it",
                                   excerpt(namesake.filename().string()))
                     : fmt::format("the image {} is neither there nor beside the sheet",
                                   excerpt(meta.text("image"))),
      ErrorCode::not_found);
}

Frame read_frame(const Fields& entry, const Sheet& sheet) {
  entry.require({"frame"}, "a frame");
  Frame frame{entry.text("filename", entry.node().key), read_rectangle(entry.near("frame"), 1),
              entry.flag("rotated", false)};
  frame.source_size = frame.area.size;
  if (const std::optional<Fields> kept = entry.find("spriteSourceSize")) {
    const PixelRect trimmed = read_rectangle(*kept, 1);
    frame.offset = trimmed.corner;
    // "Inner padding" widens the frame's rectangle by the same amount on each side.
    const Int2 spare = frame.area.size - trimmed.size;
    if (spare.x > 0 && spare.x == spare.y && spare.x % 2 == 0) {
      frame.area = {frame.area.corner + Int2{spare.x / 2, spare.y / 2}, trimmed.size};
    }
  }
  if (const std::optional<Fields> canvas = entry.find("sourceSize")) {
    frame.source_size = read_size(*canvas, 1);
  }
  // The file gives a rotated frame's upright size.
  if (frame.rotated) std::swap(frame.area.size.x, frame.area.size.y);
  frame.milliseconds = static_cast<int>(entry.whole("duration", 100, 1, 86'400'000));
  const auto [corner, size] = frame.area;
  if (corner.x < 0 || corner.y < 0 || corner.x + size.x > sheet.image_size.x ||
      corner.y + size.y > sheet.image_size.y) {
    entry.near("frame").fail(fmt::format(
        "the frame is {}x{} at ({}, {}), which reaches outside {} ({}x{}). Export both again.",
        size.x, size.y, corner.x, corner.y, excerpt(sheet.image.filename().string()),
        sheet.image_size.x, sheet.image_size.y));
  }
  return frame;
}

/// A tool that sorts a hash's keys leaves "hero 10" before "hero 2".
void undo_sorting(std::vector<Frame>& frames) {
  const auto without_digits = [](std::string name) {
    std::erase_if(name, [](char letter) { return letter >= '0' && letter <= '9'; });
    return name;
  };
  const auto is_numbered = [&](const Frame& frame) {
    return without_digits(frame.name) == without_digits(frames.front().name);
  };
  if (!std::ranges::is_sorted(frames, {}, &Frame::name) ||
      !std::ranges::all_of(frames, is_numbered))
    return;
  std::ranges::sort(frames, {}, [](const Frame& frame) {
    return std::pair(frame.name.size(), std::string_view(frame.name));
  });
}

void read_frames(const Fields& frames, Sheet& sheet) {
  if (frames.node().children.empty()) frames.fail("the sheet has no frames");
  if (frames.node().children.size() > largest_count) {
    frames.fail(fmt::format("a sheet may have {} frames at most", largest_count),
                ErrorCode::too_large);
  }
  if (frames.node().kind == DocumentNode::Kind::list) sheet.form = Form::array;
  std::int64_t canvas_pixels = 0;
  for (const Fields& entry : frames.children()) {
    if (frames.failed()) return;
    const Int2 canvas = sheet.frames.emplace_back(read_frame(entry, sheet)).source_size;
    canvas_pixels += std::int64_t{canvas.x} * canvas.y;
    if (canvas_pixels > most_image_file_pixels) {
      entry.near("sourceSize")
          .fail(fmt::format("the frames, untrimmed, have more than the limit of {} pixels",
                            most_image_file_pixels),
                ErrorCode::too_large);
    }
  }
  if (sheet.form != Form::array) undo_sorting(sheet.frames);
}

Tag read_tag(const Fields& entry, int frames) {
  entry.require({"name", "from", "to"}, "a tag");
  Tag tag{entry.text("name"),
          static_cast<int>(entry.whole("from", 0, 0, largest_count)),
          static_cast<int>(entry.whole("to", 0, 0, largest_count)),
          entry.choice("direction", Direction::forward, directions),
          static_cast<int>(entry.whole("repeat", 0, 0, largest_count)),
          entry.text("data")};
  if (tag.from > tag.to || tag.to >= frames) {
    entry.fail(fmt::format("the tag {} runs from frame {} to {}, but the frames run from 0 to {}",
                           excerpt(tag.name), tag.from, tag.to, frames - 1));
  }
  return tag;
}

Slice read_slice(const Fields& entry) {
  entry.require({"name"}, "a slice");
  Slice slice{entry.text("name"), {}, entry.text("data")};
  for (const Fields& written : entry.records("keys")) {
    written.require({"bounds"}, "a slice's key");
    SliceKey key;
    key.frame = static_cast<int>(written.whole("frame", 0, 0, largest_count));
    key.area = read_rectangle(written.near("bounds"), 0);
    if (const auto pivot = written.find("pivot")) key.pivot = read_point(*pivot);
    if (const auto center = written.find("center")) key.center = read_rectangle(*center, 0);
    slice.keys.insert(std::ranges::upper_bound(slice.keys, key.frame, {}, &SliceKey::frame), key);
  }
  return slice;
}

Sheet read_sheet(const Fields& root) {
  Sheet sheet;
  root.require({"frames"}, "an Aseprite sheet");
  const Fields meta = root.near("meta");
  if (meta.node().kind != DocumentNode::Kind::record) {
    meta.fail(R"("meta" must be an object in braces)");
  }
  find_image(meta, sheet);
  read_frames(root.near("frames"), sheet);
  for (const Fields& tag : meta.records("frameTags")) {
    sheet.tags.push_back(read_tag(tag, static_cast<int>(sheet.frames.size())));
  }
  for (const Fields& slice : meta.records("slices")) sheet.slices.push_back(read_slice(slice));
  if (sheet.slices.size() * sheet.frames.size() > most_slice_sprites) {
    meta.near("slices").fail(
        fmt::format("slices times frames may be {} at most", most_slice_sprites),
        ErrorCode::too_large);
  }
  return sheet;
}

}  // namespace

std::string_view name_of(Direction direction) { return directions[static_cast<int>(direction)]; }

}  // namespace orrery::aseprite

namespace orrery {

Result<aseprite::Sheet> load_aseprite(const std::filesystem::path& file) {
  if (aseprite::is_artwork(file)) {
    return Error{ErrorCode::unsupported,
                 "this is Aseprite's own format. Export a sprite sheet with JSON data, and load "
                 "the JSON.",
                 {file.string()}};
  }
  ORRERY_TRY_ASSIGN(detail::Document document, detail::read_document(file, 64 << 20));
  detail::DocumentAllowance allowance{.values = 2'000'000, .depth = 32};
  ORRERY_TRY(detail::parse_json(document, allowance, {}));
  std::optional<Error> failure;
  aseprite::Sheet sheet = aseprite::read_sheet({document, document.root, failure});
  if (failure) return *failure;
  return sheet;
}

}  // namespace orrery
