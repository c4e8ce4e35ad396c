// The project's files, its worlds and its images.
#include <orrery/assets/ldtk/detail/reader.hpp>

#include <orrery/assets/aseprite/detail/artwork.hpp>
#include <orrery/assets/tiled/detail/words.hpp>
#include <orrery/core/detail/ascii.hpp>
#include <orrery/frame/image_file.hpp>

namespace orrery::ldtk {
namespace {

enum class Layout { free, grid, row, column };
constexpr auto layouts =
    tiled::words::list("Free", "GridVania", "LinearHorizontal", "LinearVertical");

Result<> expect_project(const Document& document) {
  const DocumentNode& root = document.root;
  if (root.find("defs") != nullptr) return {};
  return document.error(root.offset, ErrorCode::unsupported,
                        root.find("layerInstances") != nullptr
                            ? "this is one level of an LDtk project. Give the project's .ldtk file."
                            : "this is not an LDtk project: it has no \"defs\"");
}

Result<Int2> size_of_image(const std::filesystem::path& file) {
  if (!aseprite::is_artwork(file)) return read_image_size(file);
  ORRERY_TRY_ASSIGN(const Image image, aseprite::load_artwork(file));
  return image.size();
}

}  // namespace

Int2 Tileset::corner_of(std::uint32_t tile) const {
  const int step = tile_side + spacing;
  const auto index = static_cast<int>(tile);
  return {padding + index % size.x * step, padding + index / size.x * step};
}

Result<LdtkProject> Reader::read(const std::filesystem::path& file) {
  ORRERY_TRY_ASSIGN(const Document document, open(file));
  ORRERY_TRY(expect_project(document));
  const Fields root(document, document.root, failure_);
  project_.file = file;
  project_.version = root.text("jsonVersion");
  read_definitions(root.near("defs"));
  const std::vector<Fields> worlds = root.records("worlds");
  if (worlds.empty() || !root.records("levels").empty()) read_world(root);
  for (const Fields& world : worlds) read_world(world);
  if (failure_) return *failure_;
  return std::move(project_);
}

Result<Document> Reader::open(const std::filesystem::path& file) {
  // What only the editor needs, or repeats what is read elsewhere, is most of a file.
  static constexpr auto skipped = tiled::words::list(
      "d", "src", "realEditorValues", "autoRuleGroups", "cachedPixelData", "toc", "__neighbours");
  ORRERY_TRY_ASSIGN(Document document, detail::read_document(file, text_bytes_left_));
  text_bytes_left_ -= std::min(document.text.size(), text_bytes_left_);
  detail::DocumentAllowance allowance{.values = 4'000'000, .depth = 32};
  ORRERY_TRY(detail::parse_json(document, allowance, {"intGridCsv", skipped}));
  return document;
}

void Reader::read_world(const Fields& from) {
  from.require({"levels"}, "a world");
  const Layout layout = from.choice("worldLayout", Layout::free, layouts);
  project_.worlds.push_back(
      {from.text("identifier", "World"), std::string(layouts[static_cast<int>(layout)])});
  Int2 next;
  for (const Fields& entry : from.records("levels")) {
    read_level(entry);
    if (from.failed()) return;
    if (layout != Layout::row && layout != Layout::column) continue;
    Level& level = project_.levels.back();
    level.position = next;
    next = next + (layout == Layout::row ? Int2{level.size.x, 0} : Int2{0, level.size.y});
    if (next.x + next.y > farthest_pixel) {
      entry.fail(fmt::format("with this level the world is longer than {} pixels", farthest_pixel),
                 ErrorCode::too_large);
    }
  }
}

std::filesystem::path Reader::path_in(const Fields& value) const {
  return value.as_path(project_.file.parent_path());
}

std::optional<std::size_t> Reader::read_image(const Fields& path) {
  const std::filesystem::path file = path_in(path);
  if (path.failed()) return std::nullopt;
  if (const auto known = image_of_path_.find(file); known != image_of_path_.end()) {
    return known->second;
  }
  const Result<Int2> size = size_of_image(file);
  if (!size) {
    const bool missing = size.error().code == ErrorCode::not_found;
    const char* advice = missing ? ". Its path is taken from the project's folder." : "";
    path.fail(fmt::format("the image {}{}", size.error().text(), advice), size.error().code);
    return std::nullopt;
  }
  image_pixels_left_ -= std::int64_t{size->x} * size->y;
  if (image_pixels_left_ < 0) {
    path.fail("with this one, the project's images pass the limit of 268435456 pixels in all",
              ErrorCode::too_large);
  }
  project_.images.push_back({file, *size});
  return image_of_path_[file] = project_.images.size() - 1;
}

}  // namespace orrery::ldtk

namespace orrery {

Result<LdtkProject> load_ldtk(const std::filesystem::path& file) {
  return ldtk::Reader().read(file);
}

bool is_ldtk(const std::filesystem::path& file) {
  const std::string extension = orrery::detail::lower_case(file.extension().string());
  return extension == ".ldtk" || extension == ".ldtkl";
}

}  // namespace orrery
