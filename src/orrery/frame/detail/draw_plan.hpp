// A Frame and its insets, laid end to end in the order of drawing.
#pragma once

#include <orrery/frame/detail/draw_list.hpp>

namespace orrery {

class MeshList;
class PixelLayer;

/// Batches of one list that no inset comes between.
struct Stretch {
  std::uint32_t list = 0;  ///< in `DrawPlan::lists`
  std::span<const DrawBatch> batches;
  Int2 origin;     ///< where the top left of the list's own frame lies in the picture
  PixelRect clip;  ///< within the picture, and never empty
  /// The meshes that lie under these batches and may hide them. Null for none.
  const MeshList* meshes = nullptr;
  const PixelLayer* pixels = nullptr;  ///< likewise
};

class DrawPlan {
 public:
  /// Those of every frame that is in sight.
  [[nodiscard]] std::span<const DrawList* const> lists() const { return lists_; }
  [[nodiscard]] std::span<const Stretch> stretches() const { return stretches_; }

 private:
  friend class Frame;

  void make(const Frame& frame);
  void add(const Frame& frame, Int2 origin, const PixelRect& clip);
  void add(const DrawList& list, Stretch stretch);

  std::vector<const DrawList*> lists_;
  std::vector<Stretch> stretches_;
};

}  // namespace orrery
