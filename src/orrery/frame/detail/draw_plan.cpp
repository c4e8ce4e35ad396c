#include <orrery/frame/detail/draw_plan.hpp>

#include <algorithm>

#include <orrery/frame/frame.hpp>

namespace orrery {

void DrawPlan::make(const Frame& frame) {
  lists_.clear();
  stretches_.clear();
  add(frame, {}, {{}, frame.size()});
}

void DrawPlan::add(const Frame& frame, Int2 origin, const PixelRect& clip) {
  const Int2 end = origin + frame.size();
  const Int2 clip_end = clip.corner + clip.size;
  const Int2 corner{std::max(origin.x, clip.corner.x), std::max(origin.y, clip.corner.y)};
  const Int2 size = Int2{std::min(end.x, clip_end.x), std::min(end.y, clip_end.y)} - corner;
  if (size.x <= 0 || size.y <= 0) return;
  const MeshList* meshes = frame.mesh_list().empty() ? nullptr : &frame.mesh_list();
  const PixelLayer* pixels = frame.has_pixels() ? &frame.pixels() : nullptr;
  add(frame.list(), {.origin = origin, .clip = {corner, size}, .meshes = meshes, .pixels = pixels});
  add(frame.overlay().list(), {.origin = origin, .clip = {corner, size}});
}

void DrawPlan::add(const DrawList& list, Stretch stretch) {
  stretch.list = static_cast<std::uint32_t>(lists_.size());
  lists_.push_back(&list);
  std::span<const DrawBatch> rest = list.batches();
  if (rest.empty() && (stretch.meshes != nullptr || stretch.pixels != nullptr))
    stretches_.push_back(stretch);
  while (!rest.empty()) {
    const auto next = std::ranges::find_if(rest, [](const DrawBatch& one) { return one.inset; });
    stretch.batches = {rest.begin(), next};
    if (!stretch.batches.empty()) stretches_.push_back(stretch);
    if (next == rest.end()) return;
    add(*next->inset->frame, stretch.origin + next->inset->area.corner, stretch.clip);
    rest = {next + 1, rest.end()};
  }
}

}  // namespace orrery
