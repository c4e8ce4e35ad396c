#include <orrery/gpu/detail/mesh_indices.hpp>

#include <algorithm>
#include <array>
#include <bit>

namespace orrery::gpu {
namespace {

constexpr std::uint32_t indices_a_pack = 2304;
constexpr std::uint32_t most_copies = 64;
/// A mesh of more parts than this is not one of a crowd.
constexpr std::size_t most_packed_parts = 64;

/// For each vertex, the first that has its position.
std::vector<std::uint32_t> first_in_place(std::span<const Vertex> vertices) {
  using Key = std::pair<std::array<std::uint32_t, 3>, std::uint32_t>;
  std::vector<Key> keys(vertices.size());
  for (std::uint32_t i = 0; i < keys.size(); ++i)
    keys[i] = {std::bit_cast<Key::first_type>(vertices[i].position + Vec3()), i};  // -0 becomes 0
  std::ranges::sort(keys);
  std::vector<std::uint32_t> firsts(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const bool repeats = i > 0 && keys[i].first == keys[i - 1].first;
    firsts[keys[i].second] = repeats ? firsts[keys[i - 1].second] : keys[i].second;
  }
  return firsts;
}

}  // namespace

MeshIndices::MeshIndices(const ReadyMesh& mesh) : all(mesh.mesh.indices) {
  const Mesh& source = mesh.mesh;
  const bool may_pack =
      source.vertices.size() <= 1U << copy_shift && source.parts.size() <= most_packed_parts;
  // A rig may move apart what lies together at rest.
  const bool welds = may_pack && !mesh.has_rig();
  const auto firsts = welds ? first_in_place(source.vertices) : std::vector<std::uint32_t>();
  for (const MeshPart& part : source.parts) {
    const std::uint32_t copies =
        may_pack ? std::clamp(indices_a_pack / std::max(part.count, 1U), 1U, most_copies) : 1;
    const auto append = [&](bool welded) {
      const auto start = static_cast<std::uint32_t>(all.size());
      for (std::uint32_t copy = 0; copy < copies; ++copy) {
        for (const std::uint32_t index : std::span(source.indices).subspan(part.first, part.count))
          all.push_back((welded ? firsts[index] : index) | copy << copy_shift);
      }
      return start;
    };
    const std::uint32_t shaded = copies > 1 ? append(false) : part.first;
    parts.push_back({shaded, welds ? append(true) : shaded, copies});
  }
}

}  // namespace orrery::gpu
