// Posing a rig. A pose is plain numbers: twelve for each joint, which are the rows of its matrix,
// and then the weights of the morphs.
#pragma once

#include <span>

#include <orrery/frame/mesh.hpp>

namespace orrery {

inline constexpr std::size_t joint_numbers = 12;

[[nodiscard]] inline std::size_t pose_size(const Rig& rig) {
  return rig.joints.size() * joint_numbers + rig.weights.size();
}

/// Keeps its buffers from one pose to the next.
class Poser {
 public:
  struct Moment {
    const Rig::Clip* clip = nullptr;  ///< null for rest
    float seconds = 0;
  };

  /// `blend` is the share of `other`.
  void pose(const Rig& rig, Moment now, Moment other, float blend, std::span<float> into);

 private:
  struct Stance {
    void take(const Rig& rig, Moment moment);

    std::vector<Rig::Node> nodes;
    std::vector<float> weights;
  };

  std::array<Stance, 2> stances_;
  std::vector<Mat4> placed_;
};

/// A vertex of a mesh that has influences, under a pose. Its normal is not of length 1.
[[nodiscard]] Vertex posed_vertex(const Mesh& mesh, std::size_t index, std::span<const float> pose);

}  // namespace orrery
