#include <orrery/assets/aseprite/detail/artwork.hpp>

#include <algorithm>
#include <array>
#include <map>

#include <orrery/assets/detail/encodings.hpp>
#include <orrery/core/file.hpp>
#include <orrery/frame/image_file.hpp>

namespace orrery::aseprite {
namespace {

/// Little-endian numbers. Reading past the end gives zeros, and is remembered.
struct ByteCursor {
  std::string_view rest;
  bool overran = false;

  std::string_view take(std::size_t count) {
    overran = overran || count > rest.size();
    const std::string_view taken = rest.substr(0, count);
    rest.remove_prefix(taken.size());
    return taken;
  }
  std::uint32_t number(std::size_t size) {
    std::uint32_t value = 0;
    int shift = 0;
    for (const char part : take(size)) {
      value |= std::uint32_t{static_cast<std::uint8_t>(part)} << shift;
      shift += 8;
    }
    return value;
  }
  std::uint8_t byte() { return static_cast<std::uint8_t>(number(1)); }
  int word() { return static_cast<int>(number(2)); }
  int signed_word() { return static_cast<std::int16_t>(number(2)); }
};

class Artwork {
 public:
  Result<Image> read(ByteCursor file) {
    ByteCursor header{file.take(128)};
    header.take(4);
    if (header.word() != 0xa5e0) return Error{ErrorCode::malformed, "this is no Aseprite file"};
    header.take(2);
    const Int2 size{header.word(), header.word()};
    const int bits = header.word();
    flags_ = header.number(4);
    header.take(10);
    clear_index_ = header.byte();
    if (bits != 8 && bits != 16 && bits != 32) return damaged();
    pixel_bytes_ = bits / 8;
    ORRERY_TRY(check_size(size));

    const std::uint32_t frame_bytes = file.number(4);
    if (file.word() != 0xf1fa || frame_bytes < 16) return damaged();
    file.take(10);
    ByteCursor chunks{file.take(frame_bytes - 16)};
    while (!chunks.rest.empty()) {
      const std::uint32_t chunk_bytes = chunks.number(4);
      const int type = chunks.word();
      if (chunk_bytes < 6) return damaged();
      ByteCursor chunk{chunks.take(chunk_bytes - 6)};
      if (type == 0x0004 && !has_new_palette_) read_old_palette(chunk, 255);
      if (type == 0x0011 && !has_new_palette_) read_old_palette(chunk, 63);
      if (type == 0x2019) read_palette(chunk);
      if (type == 0x2004) read_layer(chunk);
      if (type == 0x2005) read_cel(chunk);
      if (chunk.overran) return damaged();
    }
    if (file.overran || chunks.overran) return damaged();

    for (const Cel& cel : cels_) {
      if (cel.layer >= std::ssize(layers_)) return damaged();
      pieces_[layers_[cel.layer].holder].push_back({cel.layer, cel.raised, &cel});
    }
    Image image(size);
    ORRERY_TRY(paint_pieces(no_group, image, 0));
    return image;
  }

 private:
  static constexpr int no_group = -1;
  static constexpr int deepest_group = 64;

  struct Layer {
    int depth = 0;          ///< how many groups hold it
    int holder = no_group;  ///< its group, if groups are painted apart
    int place = 0;          ///< among the layers of that
    bool visible = true;
    bool is_background = false;
    bool blends_plainly = true;
    float opacity = 1;
  };
  struct Cel {
    int layer = 0;
    Int2 corner;
    std::uint8_t opacity = 255;
    int type = 0;
    int raised = 0;  ///< by this many layers
    ByteCursor content;
  };

  /// A cel, or a group that is painted apart.
  struct Piece {
    int layer = 0;
    int raised = 0;
    const Cel* cel = nullptr;
  };

  static Error damaged() { return {ErrorCode::malformed, "the file is damaged or cut short"}; }

  Result<> check_size(Int2 size) {
    if (size.x == 0 || size.y == 0) return damaged();
    const std::int64_t area = std::int64_t{size.x} * size.y;
    pixels_left_ -= area;
    if (std::max(size.x, size.y) <= longest_image_file_side && area <= most_image_file_pixels &&
        pixels_left_ >= 0) {
      return {};
    }
    return Error{ErrorCode::too_large,
                 fmt::format("the limits are {} pixels a side, {} in the image and four times that "
                             "with its layers",
                             longest_image_file_side, most_image_file_pixels)};
  }

  void read_old_palette(ByteCursor& chunk, int full) {
    const auto channel = [&] {
      return static_cast<std::uint8_t>(std::min(chunk.byte() * 255 / full, 255));
    };
    std::size_t index = 0;
    for (int packets = chunk.word(); packets > 0 && !chunk.overran; --packets) {
      index += chunk.byte();
      for (int count = (chunk.byte() + 255) % 256 + 1; count > 0; --count) {
        palette_[index++ % palette_.size()] = {channel(), channel(), channel()};
      }
    }
  }

  void read_palette(ByteCursor& chunk) {
    has_new_palette_ = true;
    chunk.take(4);
    const std::uint32_t first = chunk.number(4);
    const std::uint32_t last = chunk.number(4);
    chunk.take(8);
    for (std::uint32_t index = first; index <= last && index < palette_.size(); ++index) {
      const bool named = (chunk.word() & 1) != 0;
      palette_[index] = {chunk.byte(), chunk.byte(), chunk.byte(), chunk.byte()};
      if (named) chunk.take(chunk.word());
    }
  }

  void read_layer(ByteCursor& chunk) {
    constexpr int shown = 1;
    constexpr int background = 8;
    constexpr int reference = 64;
    const int flags = chunk.word();
    const bool is_group = chunk.word() == 1;
    Layer layer{.depth = chunk.word(),
                .visible = (flags & (shown | reference)) == shown,
                .is_background = (flags & background) != 0};
    chunk.take(4);
    const int blend = chunk.word();
    const std::uint8_t opacity = chunk.byte();
    // The header says whether layers, and whether groups, have these two.
    const bool groups_apart = (flags_ & 2) != 0;
    if (!is_group || groups_apart) {
      layer.blends_plainly = blend == 0;
      if ((flags_ & 1) != 0) layer.opacity = static_cast<float>(opacity) / 255;
    }
    while (!groups_.empty() && layers_[groups_.back()].depth >= layer.depth) groups_.pop_back();
    if (!groups_.empty()) {
      const Layer& group = layers_[groups_.back()];
      layer.visible = layer.visible && group.visible;
      layer.blends_plainly = layer.blends_plainly && group.blends_plainly;
      if (groups_apart) layer.holder = groups_.back();
    }
    layer.place = layers_held_[layer.holder]++;
    const auto index = static_cast<int>(layers_.size());
    if (is_group) groups_.push_back(index);
    if (is_group && groups_apart && layer.visible) pieces_[layer.holder].push_back({index});
    layers_.push_back(layer);
  }

  void read_cel(ByteCursor& chunk) {
    Cel cel{chunk.word(),
            {chunk.signed_word(), chunk.signed_word()},
            chunk.byte(),
            chunk.word(),
            chunk.signed_word()};
    chunk.take(5);
    cel.content = chunk;
    cels_.push_back(cel);
  }

  Result<> paint_pieces(int group, Image& image, int depth) {
    if (depth > deepest_group) {
      return Error{ErrorCode::too_large, fmt::format("groups may be {} deep", deepest_group)};
    }
    std::vector<Piece>& pieces = pieces_[group];
    std::ranges::sort(pieces, {}, [&](const Piece& piece) {
      return std::pair(layers_[piece.layer].place + piece.raised, piece.raised);
    });
    for (const Piece& piece : pieces) {
      ORRERY_TRY(piece.cel != nullptr ? paint(*piece.cel, image)
                                      : paint_group(piece.layer, image, depth + 1));
    }
    return {};
  }

  /// It fades as a whole: its layers do not show through one another.
  Result<> paint_group(int group, Image& image, int depth) {
    const float opacity = layers_[group].opacity;
    if (opacity == 1) return paint_pieces(group, image, depth);
    ORRERY_TRY(check_size(image.size()));
    Image apart(image.size());
    ORRERY_TRY(paint_pieces(group, apart, depth));
    for (Color& pixel : apart.pixels()) pixel = pixel.faded(opacity);
    image.paste(apart, {});
    return {};
  }

  Result<> paint(Cel cel, Image& image) {
    constexpr int raw = 0;
    constexpr int compressed = 2;
    const Layer& layer = layers_[cel.layer];
    if (!layer.visible) return {};
    if (!layer.blends_plainly || (cel.type != raw && cel.type != compressed)) {
      return Error{
          ErrorCode::unsupported,
          "it has a tilemap layer, or a blend mode other than Normal. Export it as a PNG."};
    }
    const Int2 size{cel.content.word(), cel.content.word()};
    if (cel.content.overran) return damaged();
    if (size.x == 0 || size.y == 0) return {};
    ORRERY_TRY(check_size(size));
    const std::size_t needed = static_cast<std::size_t>(size.x) * size.y * pixel_bytes_;
    std::string unpacked;
    if (cel.type == compressed) {
      ORRERY_TRY_ASSIGN(unpacked, detail::inflate_bytes(cel.content.rest, needed));
      cel.content = {unpacked};
    }
    if (cel.content.rest.size() < needed) return damaged();
    Image part(size);
    const float opacity = layer.opacity * static_cast<float>(cel.opacity) / 255;
    for (Color& pixel : part.pixels()) pixel = read_pixel(cel.content, layer).faded(opacity);
    image.paste(part, cel.corner);
    return {};
  }

  Color read_pixel(ByteCursor& from, const Layer& layer) const {
    const std::uint8_t first = from.byte();
    if (pixel_bytes_ == 4) return {first, from.byte(), from.byte(), from.byte()};
    if (pixel_bytes_ == 2) return {first, first, first, from.byte()};
    return first == clear_index_ && !layer.is_background ? colors::clear : palette_[first];
  }

  std::uint32_t flags_ = 0;
  int pixel_bytes_ = 4;
  std::uint8_t clear_index_ = 0;
  bool has_new_palette_ = false;
  std::int64_t pixels_left_ = 4 * most_image_file_pixels;
  std::array<Color, 256> palette_;
  std::vector<Layer> layers_;
  std::vector<int> groups_;  ///< around the last layer
  std::vector<Cel> cels_;
  std::map<int, int> layers_held_;            ///< by each holder
  std::map<int, std::vector<Piece>> pieces_;  ///< of each holder
};

}  // namespace

bool is_artwork(const std::filesystem::path& file) {
  return file.extension() == ".aseprite" || file.extension() == ".ase";
}

Result<Image> load_artwork(const std::filesystem::path& file) {
  ORRERY_TRY_ASSIGN(const std::string bytes, read_file(file));
  Result<Image> image = Artwork().read({bytes});
  if (image) return image;
  return Error{image.error().code, image.error().message, {file.string()}};
}

}  // namespace orrery::aseprite
