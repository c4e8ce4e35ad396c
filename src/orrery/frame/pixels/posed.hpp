// Posed paintings. A thing of jointed parts is painted once, and from then on its parts' pixels are
// only moved. To draw one, see PixelLayer::draw.
//
//     const PosedPainting mill(projection, {{-3, 0, -1}, {3, 8, 1}}, [&](Easel& easel) {
//       easel.part().cone({}, 1, {0, 5, 0}, 0.6F, stone);
//       easel.part(0, {0, 5, 1}).box(sail, cloth);
//     });
//     layer.draw(mill, {.position = hill}, std::array{PartPose{}, PartPose{.angle = seconds}});
#pragma once

#include <memory>

#include <orrery/core/function_ref.hpp>
#include <orrery/frame/pixels/pen.hpp>

namespace orrery {

/// What a part does, on top of what its parent does.
struct PartPose {
  float angle = 0;       ///< about its joint, anticlockwise as seen
  Int2 shift;            ///< in pixels, with Y down. This alone can part it from its parent
  bool upright = false;  ///< it follows its joint, but not its parent's angle
  bool hidden = false;   ///< with all that hangs from it
};

class Easel {
 public:
  static constexpr int no_part = -1;

  /// Begins the next part, and gives the pen for it. Parts are numbered from 0. Each is painted by
  /// itself, so it keeps what the others hide. What is translucent is dithered.
  /// All the pens paint in the latest part, so finish each before the next.
  /// Thin lines stay whole as a part turns, unless it is `loose`, which is quicker for foliage.
  virtual Pen part(int parent = no_part, Vec3 joint = {}, bool loose = false) = 0;
  /// The number of the latest.
  [[nodiscard]] virtual int latest() const = 0;

 protected:
  ~Easel() = default;
};

/// It is immutable, and its copies share their pixels, on the GPU too.
class PosedPainting {
 public:
  static constexpr int most_parts = 65536;
  static constexpr float deepest = 120;  ///< metres either way; what is beyond is flattened

  /// A pixel of a part. Its bytes go to the GPU.
  struct Speck {
    std::int16_t x = 0;  ///< from the joint
    std::int16_t y = 0;
    std::uint16_t part = 0;
    /// A bit for each neighbour that a turn could part it from: right, and the three below.
    std::uint16_t links = 0;
    Texel texel;
  };
  struct Part {
    int parent = Easel::no_part;
    Int2 joint;
    std::uint32_t first = 0;  ///< of its specks
    std::uint32_t count = 0;
    std::uint32_t linked = 0;    ///< the first so many have links
    std::uint32_t in_fours = 0;  ///< the last so many lie side by side, four at a time
    bool loose = false;
    int reach = 0;  ///< pixels from the joint, within which they stay however it turns
    bool emits = false;
    /// If its specks are among the `compact` too: their glow, and the depth bits of the nearest.
    std::optional<Texel> compact_base;
  };
  struct Contents {
    std::vector<Part> parts;
    std::vector<Speck> specks;
    /// The same in half the bytes, where a part is small and has one glow, since reading them is
    /// what takes the CPU's time. Each is a Texel from the part's base, with x and y in the top
    /// bytes of its two words.
    std::vector<std::uint64_t> compact;
    PixelRect area;  ///< at rest
    bool mirrors = false;
    bool emits = false;
  };

  PosedPainting() = default;
  /// It is painted through `projection.parallel()`.
  /// What is painted outside `room` may be cut off. With `trim` above 0, a pixel is dropped if at
  /// rest two are before it, or all within that many of it are nearer. That is faster, and suits
  /// foliage.
  PosedPainting(const Projection& projection, const Bounds& room, FunctionRef<void(Easel&)> paint,
                int trim = 0);

  /// A copy in which each part, at rest, has had `paint` done to it. The pen stains: see PenBlend.
  [[nodiscard]] PosedPainting stained(const Projection& projection,
                                      FunctionRef<void(const Pen&)> paint) const;

  [[nodiscard]] bool empty() const { return !contents_ || contents_->specks.empty(); }
  [[nodiscard]] std::size_t part_count() const { return contents_ ? contents_->parts.size() : 0; }
  /// For renderers. It may be null.
  [[nodiscard]] const std::shared_ptr<const Contents>& contents() const { return contents_; }

 private:
  class Maker;

  std::shared_ptr<const Contents> contents_;
};

/// The frames of a cycle, each painted when it is first asked for and then kept.
class Flipbook {
 public:
  /// `paint` gets the share of the cycle, from 0 to under 1.
  Flipbook(int frames, const Bounds& room, std::function<void(const Pen&, float share)> paint);

  /// Only the fraction of `cycles` counts.
  const PosedPainting& frame(const Projection& projection, double cycles);

 private:
  Bounds room_;
  std::function<void(const Pen&, float)> paint_;
  std::optional<Projection> projection_;
  std::vector<PosedPainting> frames_;
};

}  // namespace orrery
