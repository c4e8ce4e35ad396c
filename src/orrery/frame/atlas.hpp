// The atlas: every picture and mesh that a Frame can show, by name. It is not simulation state.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <orrery/core/name.hpp>
#include <orrery/core/result.hpp>
#include <orrery/frame/image.hpp>
#include <orrery/frame/mesh_shelf.hpp>

namespace orrery {

/// How a picture is scaled. Neither way ever reads a pixel from outside the sprite.
enum class Filter : std::uint8_t {
  nearest,  ///< square pixels
  smooth,   ///< bilinear
};

/// Add pictures at any time, except while another thread is drawing. Adding a name again replaces
/// its picture, and costs the renderers nothing if the pixels are the same.
class Atlas {
 public:
  Atlas();
  Atlas(Atlas&&) = default;
  Atlas& operator=(Atlas&&) = default;

  void add(std::string_view name, Image image, Filter filter = Filter::nearest);
  /// Names a rectangle of the sprite `whole`, whose pixels and filter it shares. Fails when there
  /// is no such sprite, or the rectangle is empty or reaches outside it.
  Result<> add_part(std::string_view name, Name whole, const PixelRect& area);

  [[nodiscard]] bool contains(Name name) const { return find(name) != missing; }
  /// In pixels; zero for an unknown name.
  [[nodiscard]] Int2 size_of(Name name) const;

  [[nodiscard]] MeshShelf& meshes() { return meshes_; }
  [[nodiscard]] const MeshShelf& meshes() const { return meshes_; }

  // The rest is for renderers.

  static constexpr int page_side = 1024;

  /// An image, and its place in the pages. One that is larger than a page lies on a grid of
  /// consecutive pages, row by row.
  struct Sheet {
    Image image;
    int page = 0;
    int pages_across = 1;
    PixelRect room;              ///< from the corner of `page`; at least as large as the image
    std::uint64_t revision = 0;  ///< the atlas's, when these pixels last changed
    bool opaque = false;
  };
  /// A sprite: a rectangle of a sheet.
  struct Region {
    std::uint32_t sheet = 0;
    PixelRect area;
    Filter filter = Filter::nearest;
  };
  // Regions that every atlas has.
  static constexpr std::uint32_t missing = 0;      ///< magenta
  static constexpr std::uint32_t blank = 1;        ///< white, under the empty name
  static constexpr std::uint32_t first_glyph = 2;  ///< the built-in font, from the space on

  /// The index of a name's region, which never changes, or `missing`.
  [[nodiscard]] std::uint32_t find(Name name) const {
    // The first step has no branch, which a crowd of mixed sprites would often mispredict.
    std::size_t at = first_slot(name);
    for (at += slots_[at].name != name ? 1 : 0;; ++at) {
      at &= slot_mask_;
      if (slots_[at].name == name || slots_[at].region == missing) return slots_[at].region;
    }
  }
  /// The same, and reports an unknown name the first time. Safe on many threads.
  [[nodiscard]] std::uint32_t resolve(Name name) const {
    const std::uint32_t region = find(name);
    if (region == missing) [[unlikely]]
      report_unknown(name);
    return region;
  }
  [[nodiscard]] std::span<const Sheet> sheets() const { return sheets_; }
  [[nodiscard]] std::span<const Region> regions() const { return regions_; }
  [[nodiscard]] int pages() const { return static_cast<int>(page_heights_.size()); }
  /// Tells this atlas from every other of the process.
  [[nodiscard]] std::uint64_t identity() const { return identity_; }
  /// Grows with every change.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

 private:
  struct Slot {
    Name name;
    std::uint32_t region = missing;  ///< `missing` marks a free slot
    std::uint32_t own_sheet = 0;     ///< the sheet that `add` made for this name, if any
  };
  struct Shelf {
    int page = 0;
    int top = 0;
    int height = 0;
    int used = 0;
  };

  [[nodiscard]] std::size_t first_slot(Name name) const {
    return (name.id() * 0x9e3779b97f4a7c15 >> 32) & slot_mask_;
  }
  Slot& slot_for(Name name);
  Slot& claim(std::string_view name);
  void set_pixels(Sheet& sheet, Image image);
  void place(Sheet& sheet);
  void report_unknown(Name name) const;

  std::vector<Slot> slots_;  ///< open addressing, at most a quarter full
  std::size_t slot_mask_;
  std::vector<Region> regions_;
  std::vector<Sheet> sheets_;
  std::vector<Shelf> shelves_;
  std::vector<int> page_heights_;  ///< how many rows of each page are taken
  std::uint64_t identity_;
  std::uint64_t revision_ = 0;
  MeshShelf meshes_;
};

}  // namespace orrery
