// A Tiled map, ready to draw. Make it once, and draw it into each frame:
//
//     MapPicture picture = MapPicture::make(map, atlas).value();
//     frame.set_camera(camera);
//     picture.draw(frame, seconds);
#pragma once

#include <functional>
#include <memory>

#include <orrery/assets/tiled/geometry.hpp>
#include <orrery/assets/tiled/map.hpp>
#include <orrery/frame/atlas.hpp>
#include <orrery/frame/canvas.hpp>
#include <orrery/frame/sprite.hpp>

namespace orrery {

struct MapPictureOptions {
  MapPlacement placement;
  Filter filter = Filter::nearest;
  /// The depths of the first and the last layer. The others lie evenly between.
  float back_z = -2;
  float front_z = -1;
  bool parallax = true;
  /// Moves images that are not scaled, flipped or turned to the nearest whole pixel of the map.
  bool whole_pixels = false;
  bool text = true;     ///< text objects, in the built-in font
  bool shapes = false;  ///< the editor's outlines of objects that have no picture

  // What to leave out, besides what the map hides. They are called only by `make`.
  std::function<bool(const tiled::Layer&)> skip_layer;  ///< a group takes its layers with it
  std::function<bool(const tiled::Layer&, Int2 cell, tiled::Gid)> skip_tile;
  std::function<bool(const tiled::Layer&, const tiled::Object&)> skip_object;
};

/// An immutable value, cheap to copy, that does not refer to the map it was made from.
class MapPicture {
 public:
  /// Loads the map's images into the atlas, which must be the one that frames begin with.
  static Result<MapPicture> make(const TiledMap& map, Atlas& atlas,
                                 const MapPictureOptions& options = {});

  /// `seconds` is the time of the animations, and may run backwards. The map's background colour
  /// is left to the caller.
  void draw(Canvas& canvas, double seconds = 0) const;

  /// Any tile of the map's tilesets at a time: its image, its own size in metres and its flips.
  [[nodiscard]] Sprite sprite(tiled::Gid gid, double seconds = 0) const;
  /// The same in a pose from MapGeometry, whose flips take the place of the gid's.
  [[nodiscard]] Sprite sprite(tiled::Gid gid, const TilePose& pose, double seconds = 0) const;
  /// The depth of a layer, by its index in `TiledMap::layers`. What is drawn at that depth after
  /// the map covers that layer and lies behind the next.
  [[nodiscard]] float z_of(std::size_t layer) const;

 private:
  struct Contents;
  explicit MapPicture(std::shared_ptr<const Contents> contents) : contents_(std::move(contents)) {}
  std::shared_ptr<const Contents> contents_;
};

}  // namespace orrery
