// A relief: land as heights on a square lattice, with kinds of ground, water and ways. To have one
// follow a board, see plugins/relief.
#pragma once

#include <array>
#include <optional>
#include <span>

#include <orrery/frame/camera.hpp>
#include <orrery/frame/mipmaps.hpp>

namespace orrery {

struct GroundKind {
  Color color = rgb(0x7fae5a);  ///< wherever it has no image, and in the painted style
  int image = -1;               ///< among the GroundImages
  float image_size = 4;         ///< spacings that the image covers
  bool liquid = false;          ///< it has waves, and along a way it runs
  float glow = 0;               ///< the share of its colour that needs no light and takes no shade
  float foliage = 0;            ///< how much it changes with the seasons, from 0 to 1
  float holds_snow = 1;         ///< the share of it that deep snow hides
  float bumps = 0.3F;
};

/// Pictures that repeat, each brought to one size. It is immutable.
class GroundImages {
 public:
  static constexpr int side = 256;

  /// None may be empty.
  explicit GroundImages(std::span<const Image> images);
  [[nodiscard]] std::span<const Mipmaps> layers() const { return layers_; }

 private:
  std::vector<Mipmaps> layers_;
};

/// A road, or with a liquid kind a watercourse, which runs from its first point to its last.
struct GroundWay {
  std::uint8_t kind = 0;
  float width = 1;  ///< metres
  std::vector<Vec2> line;
};

/// What is drawn outside the lattice, duller and with no ways.
enum class Beyond : std::uint8_t {
  mirrored,  ///< the same land, so that hills go on
  extended,  ///< its edge, so that a sea or a plain goes on
};

/// What a Relief is made from. Nodes are listed row by row, from the least Y.
struct Landscape {
  static constexpr int most_nodes = 4096;  ///< along a side

  Int2 count;
  float spacing = 1;  ///< metres
  Vec2 origin;        ///< of the first node
  std::vector<float> heights;
  std::vector<std::uint8_t> kinds;  ///< of each node, in the palette; empty for the first of it
  std::vector<GroundKind> palette{{}};
  std::shared_ptr<const GroundImages> images;
  std::vector<GroundWay> ways;
  Beyond beyond = Beyond::mirrored;
};

namespace detail {
struct ReliefMaps;
}

/// It is immutable: when the land changes, make another.
class Relief {
 public:
  /// It stops if the counts do not agree, or an index leads nowhere. It uses the workers.
  explicit Relief(Landscape land);
  Relief(const Relief&) = delete;
  Relief& operator=(const Relief&) = delete;
  ~Relief();

  [[nodiscard]] const Landscape& land() const { return land_; }
  /// To half a spacing beyond the outer nodes, and from the lowest to the highest.
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }
  /// As it is drawn, outside its bounds too.
  [[nodiscard]] float height(Vec2 point) const;
  /// Where a ray first goes into it, within `reach` metres.
  [[nodiscard]] std::optional<Vec3> hit(const Ray& ray, float reach) const;
  /// A map with north up, lit from the north-west. Each node has `scale` by `scale` pixels.
  [[nodiscard]] Image chart(int scale = 1) const;

  /// For renderers.
  [[nodiscard]] const detail::ReliefMaps& maps() const { return *maps_; }

 private:
  Landscape land_;
  Bounds bounds_;
  std::unique_ptr<const detail::ReliefMaps> maps_;
};

enum class GroundStyle : std::uint8_t {
  textured,  ///< from the kinds' images, under smooth light
  painted,   ///< in the kinds' colours, with the light in bands
};

struct ReliefDraw {
  std::shared_ptr<const Relief> relief;
  GroundStyle style = GroundStyle::textured;
  double seconds = 0;    ///< by which water moves
  float coarseness = 8;  ///< pixels along a triangle's side, about, where it has detail to spare
};

/// What weather and season have done to a relief.
struct Weathering {
  [[nodiscard]] float snow_at(float height) const;

  /// From 0 to 1, at even steps from the height `lowest` to `highest`.
  std::array<float, 8> snow{};
  float lowest = 0;
  float highest = 1;
  float wetness = 0;
  float waves = 0.4F;             ///< from 0 in a calm to 1 in a gale
  Color foliage = colors::clear;  ///< the hue that it takes, by this alpha
};

}  // namespace orrery
