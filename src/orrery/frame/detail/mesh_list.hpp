// The meshes that a Frame has recorded, as renderers read them.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <orrery/frame/detail/mesh_view.hpp>
#include <orrery/frame/detail/pose.hpp>
#include <orrery/frame/light.hpp>
#include <orrery/frame/mesh_draw.hpp>
#include <orrery/frame/mesh_shelf.hpp>

namespace orrery {

class Atlas;
class Environment;

/// Its bytes go to the GPU.
struct MeshInstance {
  static constexpr std::uint32_t at_rest = 0xffffffff;

  Vec3 position;
  Color tint;
  Quat rotation;
  Vec3 scale;
  std::uint32_t pose = at_rest;  ///< where its numbers begin in `MeshList::poses`
};
static_assert(sizeof(MeshInstance) == 48);

/// One part of a mesh, for instances that follow one another.
struct MeshBatch {
  std::uint32_t mesh = 0;  ///< on the shelf
  std::uint32_t part = 0;
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  std::uint32_t rest = 0;  ///< the pose of those that are `at_rest`
  bool mirrored = false;   ///< its triangles wind the other way
  bool blended = false;
  Lit lit = Lit::shaded;
};

class MeshList {
 public:
  MeshList();
  MeshList(const MeshList&) = delete;
  MeshList& operator=(const MeshList&) = delete;
  ~MeshList();

  /// Whether there is no mesh in sight, no relief and no sky.
  [[nodiscard]] bool empty() const;
  [[nodiscard]] const Environment& environment() const { return *environment_; }
  [[nodiscard]] const MeshShelf& shelf() const { return *shelf_; }
  [[nodiscard]] const MeshView& view() const { return view_; }
  /// Those in sight: the solid ones, and then the blended ones from the farthest.
  [[nodiscard]] std::span<const MeshBatch> batches() const { return batches_; }
  /// Those that may cast a shadow into the picture.
  [[nodiscard]] std::span<const MeshBatch> casters() const { return casters_; }
  /// The same for one face of a lamp's cube: see `lamp_faces`.
  [[nodiscard]] std::span<const MeshBatch> casters_on(std::size_t face) const;
  // Hashes of all that the sun's and the lamps' shadow maps show. While one stays, so may the map.
  [[nodiscard]] std::uint64_t sun_stamp() const { return sun_stamp_; }
  [[nodiscard]] std::uint64_t lamp_stamp() const { return lamp_stamp_; }
  [[nodiscard]] std::span<const float> poses() const { return poses_; }

  /// The instances that the batches count in.
  [[nodiscard]] std::size_t size() const { return order_.size(); }
  const MeshInstance& operator[](std::size_t place) const { return instances_[order_[place]]; }
  /// Writes them all, using the workers.
  void copy_to(std::span<MeshInstance> target) const;

 private:
  friend class Frame;
  friend class MeshSlots;

  static constexpr std::uint32_t no_mesh = 0x7fffff;
  struct Posing {
    std::uint32_t slot = 0;
    MeshPose pose;
  };
  struct Choice {
    std::uint32_t mesh : 23 = no_mesh;
    bool casts : 1 = true;
    Lit lit : 8 = Lit::shaded;
  };
  struct Blended {
    float distance = 0;
    std::uint32_t slot = 0;
    std::uint32_t part = 0;
  };

  void open(const MeshShelf& shelf);
  std::size_t add_slots(std::size_t count);
  void put(std::size_t slot, const MeshDraw& draw);
  void finish(const Camera& camera, Int2 size, Color background, const Atlas& atlas);
  [[nodiscard]] std::uint32_t bin_of(std::size_t slot) const;
  void sort_into_bins();
  [[nodiscard]] std::uint64_t stamp_of(std::size_t slot) const;
  [[nodiscard]] std::uint64_t stamp_of_pose(std::size_t slot) const;
  void add_solid_batches(std::uint32_t mesh, bool mirrored, Lit lit);
  void add_lamp_casters();
  void add_blended_batches();
  void work_out_poses();

  const MeshShelf* shelf_ = nullptr;
  Lighting lighting_;
  std::vector<Lamp> lamps_;
  std::vector<Lamp> sorted_lamps_;  ///< which the view may reorder and overwrite
  MeshView view_;
  std::unique_ptr<Environment> environment_;
  // By slot. `instances_` never shrinks, so that reuse writes nothing.
  std::vector<MeshInstance> instances_;
  std::vector<Choice> choices_;
  std::vector<std::uint32_t> bins_;

  std::vector<Posing> posings_;
  std::vector<Poser> posers_;
  std::vector<float> poses_;
  std::vector<std::uint32_t> rests_;   ///< by mesh
  std::vector<std::uint32_t> places_;  ///< for each piece of the slots, where each bin's next goes
  std::vector<std::uint32_t> starts_;  ///< of each bin in `order_`
  std::vector<std::uint32_t> order_;
  std::vector<Blended> blended_;
  std::vector<MeshBatch> batches_;
  std::vector<MeshBatch> casters_;
  std::vector<std::uint32_t> near_lamps_;  ///< slots
  std::vector<MeshBatch> lamp_casters_;
  std::vector<std::size_t> face_starts_;  ///< in those
  std::uint64_t sun_stamp_ = 0;
  std::uint64_t lamp_stamp_ = 0;
};

}  // namespace orrery
