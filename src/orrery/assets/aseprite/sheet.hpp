// A sprite sheet as Aseprite exports it: a JSON file and an image. This is the description alone,
// in pixels and milliseconds. It keeps no time and plays nothing.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <orrery/core/result.hpp>
#include <orrery/frame/atlas.hpp>

namespace orrery::aseprite {

struct Frame {
  std::string name;
  PixelRect area;        ///< in the image, as it lies there
  bool rotated = false;  ///< it lies a quarter turn clockwise
  Int2 offset;           ///< of its top left corner on the canvas, which trimming moves
  Int2 source_size;      ///< of the canvas
  int milliseconds = 100;
};

enum class Direction : std::uint8_t { forward, reverse, ping_pong, ping_pong_reverse };
/// The word that the file uses.
std::string_view name_of(Direction direction);

/// A named run of frames.
struct Tag {
  std::string name;
  int from = 0;
  int to = 0;  ///< inclusive
  Direction direction = Direction::forward;
  int repeat = 0;    ///< 0 is for ever. Each way of a ping-pong counts as one.
  std::string data;  ///< the artist's "user data"

  /// The frames of one loop, in order. A ping-pong over 1, 2 and 3 gives 1, 2, 3, 2.
  [[nodiscard]] std::vector<int> order() const;
  /// How many frames it shows, going round `order()`, until it rests on the last of them.
  /// Nothing if it loops for ever.
  [[nodiscard]] std::optional<std::int64_t> steps() const;
};

/// Where a slice is, from one frame until the next key.
struct SliceKey {
  int frame = 0;
  PixelRect area;                   ///< on the canvas; empty while the slice is hidden
  std::optional<Int2> pivot;        ///< from the corner of `area`
  std::optional<PixelRect> center;  ///< of a nine-patch, from the corner of `area`
};

struct Slice {
  std::string name;
  std::vector<SliceKey> keys;  ///< by frame
  std::string data;

  /// Null before the first key.
  [[nodiscard]] const SliceKey* key_at(int frame) const;
};

/// Whether the file has its frames in an object or in a list.
enum class Form : std::uint8_t { hash, array };

struct Sheet {
  std::filesystem::path image;  ///< where it was found
  Int2 image_size;
  std::vector<Frame> frames;  ///< in the file's order, and at least one
  std::vector<Tag> tags;
  std::vector<Slice> slices;
  Form form = Form::hash;

  /// The first of that name, or null.
  [[nodiscard]] const Tag* tag(std::string_view name) const;
  [[nodiscard]] const Slice* slice(std::string_view name) const;
  /// Of all frames, each shown once.
  [[nodiscard]] std::int64_t milliseconds() const;
};

/// The sprite of a frame: "hero/3".
[[nodiscard]] std::string frame_sprite(std::string_view sheet, int frame);

/// Adds these sprites. Every frame is upright and as large as its canvas, however it was packed.
///
///     hero          the whole image
///     hero/3        frame 3, counting from 0
///     hero/3:head   what the slice "head" covers of frame 3
///     hero:head     the same, in the first frame that shows the slice
Result<> add_sprites(Atlas& atlas, std::string_view name, const Sheet& sheet,
                     Filter filter = Filter::nearest);

}  // namespace orrery::aseprite

namespace orrery {

/// Reads the hash and the array form: `assets.load("hero.json", load_aseprite)`.
Result<aseprite::Sheet> load_aseprite(const std::filesystem::path& file);

}  // namespace orrery
