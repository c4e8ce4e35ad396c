#include <orrery/frame/detail/pose.hpp>

#include <algorithm>

namespace orrery {
namespace {

using Track = Rig::Track;

/// A time among a track's keys.
struct Between {
  Between(const Track& of, float seconds) : track(of) {
    const std::vector<float>& times = track.times;
    const auto later =
        static_cast<std::size_t>(std::ranges::upper_bound(times, seconds) - times.begin());
    from = later == 0 ? 0 : later - 1;
    to = std::min(later, times.size() - 1);
    span = times[to] - times[from];
    if (span > 0 && track.curve != Track::Curve::step) share = (seconds - times[from]) / span;
  }

  [[nodiscard]] float number(std::size_t index) const {
    const auto at = [&](std::size_t value) { return track.values[value * track.width + index]; };
    if (track.curve != Track::Curve::cubic) return mix(at(from), at(to), share);
    const float rest = 1 - share;
    return mix(at(3 * from + 1), at(3 * to + 1), share * share * (3 - 2 * share)) +
           span * share * rest * (rest * at(3 * from + 2) - share * at(3 * to));
  }
  [[nodiscard]] Vec3 vector() const { return {number(0), number(1), number(2)}; }
  [[nodiscard]] Quat rotation() const {
    if (track.curve == Track::Curve::cubic)
      return normalized(Quat{number(0), number(1), number(2), number(3)});
    const auto at = [&](std::size_t key) {
      const float* four = &track.values[4 * key];
      return normalized(Quat{four[0], four[1], four[2], four[3]});
    };
    return share == 0 ? at(from) : mix(at(from), at(to), share);
  }

  const Track& track;
  std::size_t from;
  std::size_t to;
  float span;
  float share = 0;
};

}  // namespace

void Poser::Stance::take(const Rig& rig, Moment moment) {
  nodes = rig.nodes;
  weights = rig.weights;
  if (moment.clip == nullptr) return;
  for (const Track& track : moment.clip->tracks) {
    const Between keys(track, moment.seconds);
    switch (track.target) {
      case Track::Target::position: nodes[track.index].position = keys.vector(); break;
      case Track::Target::rotation: nodes[track.index].rotation = keys.rotation(); break;
      case Track::Target::scale: nodes[track.index].scale = keys.vector(); break;
      case Track::Target::weights:
        for (std::size_t i = 0; i < track.width; ++i) weights[track.index + i] = keys.number(i);
    }
  }
}

void Poser::pose(const Rig& rig, Moment now, Moment other, float blend, std::span<float> into) {
  auto& [own, second] = stances_;
  own.take(rig, now);
  if (blend > 0) {
    second.take(rig, other);
    for (std::size_t i = 0; i < own.nodes.size(); ++i) {
      Rig::Node& node = own.nodes[i];
      node.position = mix(node.position, second.nodes[i].position, blend);
      node.rotation = mix(node.rotation, second.nodes[i].rotation, blend);
      node.scale = mix(node.scale, second.nodes[i].scale, blend);
    }
    for (std::size_t i = 0; i < own.weights.size(); ++i)
      own.weights[i] = mix(own.weights[i], second.weights[i], blend);
  }
  placed_.clear();
  for (const Rig::Node& node : own.nodes) {
    const Mat4 local =
        node.matrix ? *node.matrix : Mat4::placing(node.position, node.rotation, node.scale);
    placed_.push_back(node.parent < 0 ? local : placed_[node.parent] * local);
  }
  auto next = into.begin();
  for (const Rig::Joint& joint : rig.joints) {
    const Mat4 matrix = placed_[joint.node] * joint.from_mesh;
    for (const auto row : {&Vec4::x, &Vec4::y, &Vec4::z}) {
      for (const Vec4& column : matrix.columns) *next++ = column.*row;
    }
  }
  std::ranges::copy(own.weights, next);
}

Vertex posed_vertex(const Mesh& mesh, std::size_t index, std::span<const float> pose) {
  const Rig& rig = mesh.rig;
  const Rig::Influence& influence = rig.influences[index];
  Vertex vertex = mesh.vertices[index];
  for (std::size_t i = 0; i < influence.morphs; ++i) {
    const float weight = pose[rig.joints.size() * joint_numbers + influence.first_weight + i];
    vertex.position += rig.morphs[influence.first_morph + i].position * weight;
    vertex.normal += rig.morphs[influence.first_morph + i].normal * weight;
  }
  std::array<float, joint_numbers> m{};
  for (std::size_t i = 0; i < 4; ++i) {
    const float* joint = &pose[influence.joints[i] * joint_numbers];
    for (std::size_t k = 0; k < joint_numbers; ++k) m[k] += joint[k] * influence.shares[i];
  }
  const Vec3 x{m[0], m[1], m[2]};
  const Vec3 y{m[4], m[5], m[6]};
  const Vec3 z{m[8], m[9], m[10]};
  const auto& [at, normal, uv, color] = vertex;
  // Cofactors keep a normal upright on its surface under any scale.
  const Vec3 turned{dot(cross(y, z), normal), dot(cross(z, x), normal), dot(cross(x, y), normal)};
  return {{dot(x, at) + m[3], dot(y, at) + m[7], dot(z, at) + m[11]},
          dot(cross(x, y), z) < 0 ? -turned : turned,
          uv,
          color};
}

}  // namespace orrery
