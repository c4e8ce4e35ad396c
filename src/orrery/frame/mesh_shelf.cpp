#include <orrery/frame/mesh_shelf.hpp>

#include <algorithm>
#include <atomic>
#include <utility>

#include <cmath>
#include <orrery/core/log.hpp>
#include <orrery/frame/detail/pose.hpp>

namespace orrery {
namespace {

std::vector<Mipmaps> take_textures(Mesh& mesh) {
  std::vector<Mipmaps> textures;
  std::map<std::pair<int, bool>, int> made;
  for (MeshPart& part : mesh.parts) {
    for (std::size_t use = 0; use < MeshSurface::map_count; ++use) {
      int& image = part.surface.maps[use].image;
      if (image < 0) continue;
      const bool srgb = use == MeshSurface::color_map || use == MeshSurface::glow_map;
      const auto [entry, fresh] = made.try_emplace({image, srgb}, std::ssize(textures));
      if (fresh) textures.push_back(Mipmaps::of(mesh.images[image], srgb));
      image = entry->second;
    }
  }
  mesh.images.clear();
  return textures;
}

struct Extent {
  void add(Vec3 point) {
    if (!std::exchange(any, true)) box = {point, point};
    for (int axis = 0; axis < 3; ++axis) {
      box.min[axis] = lesser(box.min[axis], point[axis]);
      box.max[axis] = greater(box.max[axis], point[axis]);
    }
  }

  Bounds box;
  bool any = false;
};

/// No value of a track, between its keys too, has a number or a length larger than these.
struct Largest {
  float number = 0;
  float length = 0;
};

Largest largest_in(const Rig::Track& track) {
  const std::size_t each = track.curve == Rig::Track::Curve::cubic ? 3 : 1;
  std::array<Largest, 2> found;  // of values, and of tangents
  for (std::size_t i = 0; i < track.times.size() * each; ++i) {
    Largest& most = found[each == 3 && i % 3 != 1 ? 1 : 0];
    float squares = 0;
    for (const float number : std::span(track.values).subspan(i * track.width, track.width)) {
      most.number = greater(most.number, magnitude(number));
      squares += number * number;
    }
    most.length = greater(most.length, square_root(squares));
  }
  float gap = 0;
  for (std::size_t i = 1; i < track.times.size(); ++i)
    gap = greater(gap, track.times[i] - track.times[i - 1]);
  // A Hermite curve's two tangents weigh at most a quarter together.
  return {found[0].number + found[1].number * gap / 4, found[0].length + found[1].length * gap / 4};
}

/// A distance from the origin that no vertex exceeds in any clip, or in any blend of clips.
float farthest_in_clips(const Mesh& mesh) {
  const Rig& rig = mesh.rig;
  struct Reach {
    float distance = 0;
    float gain = 0;
  };
  std::vector<Reach> nodes;
  nodes.reserve(rig.nodes.size());
  for (const Rig::Node& node : rig.nodes) {
    const auto [x, y, z, offset] =
        node.matrix.value_or(Mat4::placing(node.position, {}, node.scale)).columns;
    const auto size = [](Vec4 column) { return length(Vec3{column.x, column.y, column.z}); };
    nodes.push_back({size(offset), greater(size(x), greater(size(y), size(z)))});
  }
  float weight = 0;
  for (const float one : rig.weights) weight = greater(weight, magnitude(one));
  for (const Rig::Clip& clip : rig.clips) {
    for (const Rig::Track& track : clip.tracks) {
      using Target = Rig::Track::Target;
      const Largest most = largest_in(track);
      if (track.target == Target::weights) weight = greater(weight, most.number);
      if (track.target == Target::scale)
        nodes[track.index].gain = greater(nodes[track.index].gain, most.number);
      if (track.target == Target::position)
        nodes[track.index].distance = greater(nodes[track.index].distance, most.length);
    }
  }
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (rig.nodes[i].parent < 0) continue;
    const Reach outer = nodes[rig.nodes[i].parent];
    nodes[i] = {outer.distance + outer.gain * nodes[i].distance, outer.gain * nodes[i].gain};
  }
  float farthest = 0;
  for (std::size_t i = 0; i < rig.influences.size(); ++i) {
    const Rig::Influence& one = rig.influences[i];
    for (std::size_t k = 0; k < 4; ++k) {
      if (one.shares[k] == 0) continue;
      const Rig::Joint& joint = rig.joints[one.joints[k]];
      const Vec3 place = mesh.vertices[i].position;
      const Vec3 local = transformed(joint.from_mesh, place);
      float away = length(local);
      for (const Rig::Morph& morph : std::span(rig.morphs).subspan(one.first_morph, one.morphs))
        away += weight * length(transformed(joint.from_mesh, place + morph.position) - local);
      farthest = greater(farthest, nodes[joint.node].distance + nodes[joint.node].gain * away);
    }
  }
  return farthest;
}

}  // namespace

std::uint64_t detail::fresh_identity() {
  static std::atomic<std::uint64_t> last = 0;
  return ++last;
}

ReadyMesh::ReadyMesh(Mesh source) : mesh(std::move(source)), rest(pose_size(mesh.rig)) {
  if (const Result<> sound = mesh.check(); !sound)
    stop("this Mesh cannot be drawn: {}", sound.error().message);
  textures = take_textures(mesh);
  for (const MeshPart& part : mesh.parts) {
    Stretch& used = vertices_of.emplace_back();
    if (part.count == 0) continue;
    const auto [least, most] =
        std::ranges::minmax(std::span(mesh.indices).subspan(part.first, part.count));
    used = {least, most - least + 1};
  }
  Poser().pose(mesh.rig, {}, {}, 0, rest);
  std::vector<Vec3> points;
  Extent extent;
  for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
    extent.add(
        points.emplace_back((has_rig() ? posed_vertex(mesh, i, rest) : mesh.vertices[i]).position));
  }
  bounds = extent.box;
  for (Stretch& used : vertices_of) {
    Extent own;
    for (const Vec3 point : std::span(points).subspan(used.first, used.count)) own.add(point);
    used.middle = own.box.center();
  }
  if (!mesh.rig.clips.empty()) radius = farthest_in_clips(mesh) + length(bounds.center());
  for (const Vec3 point : points) radius = greater(radius, length(point - bounds.center()));
  blends = std::ranges::any_of(
      mesh.parts, [](const MeshPart& part) { return part.surface.alpha == AlphaMode::blend; });
}

const Rig::Clip* ReadyMesh::clip(Name name) const {
  const auto found = std::ranges::find_if(
      mesh.rig.clips, [&](const Rig::Clip& one) { return name.spells(one.name); });
  return found == mesh.rig.clips.end() ? nullptr : &*found;
}

Poser::Moment ReadyMesh::moment_of(const ClipTime& time) const {
  if (!time.clip) return {};
  const Rig::Clip* found = clip(time.clip);
  if (found == nullptr) {
    std::vector<std::string> known;
    known.reserve(mesh.rig.clips.size());
    for (const Rig::Clip& one : mesh.rig.clips) known.push_back(one.name);
    notify_once("{} The mesh is drawn at rest.",
                unknown_name("clip", likely_text(time.clip, known), known));
    return {};
  }
  const double rounds =
      time.loops && found->seconds > 0 ? std::floor(time.seconds / found->seconds) : 0;
  const auto seconds = static_cast<float>(time.seconds - rounds * found->seconds);
  return {found, clamp_number(seconds, 0, found->seconds)};
}

MeshShelf::MeshShelf() {
  static const std::array built_in = [] {
    Mesh magenta = Mesh::cube();
    magenta.parts[0].surface = {.color = colors::magenta, .unlit = true};
    const auto ready = [](Mesh mesh) { return std::make_shared<const ReadyMesh>(std::move(mesh)); };
    return std::array{ready(magenta), ready(Mesh::cube()), ready(Mesh::sphere()),
                      ready(Mesh::plane())};
  }();
  meshes_.push_back(built_in[0]);
  add("cube", built_in[1]);
  add("sphere", built_in[2]);
  add("plane", built_in[3]);
}

void MeshShelf::add(std::string_view name, Mesh mesh) {
  add(name, std::make_shared<const ReadyMesh>(std::move(mesh)));
}

void MeshShelf::add(std::string_view name, std::shared_ptr<const ReadyMesh> mesh) {
  if (name.empty()) stop("a mesh needs a name: the empty one stands for a missing mesh.");
  const auto [entry, fresh] = indices_.try_emplace(Name(name), meshes_.size());
  if (fresh) meshes_.emplace_back();
  meshes_[entry->second] = std::move(mesh);
}

const ReadyMesh* MeshShelf::find(Name name) const {
  const auto found = indices_.find(name);
  return found == indices_.end() ? nullptr : meshes_[found->second].get();
}

std::vector<std::string> MeshShelf::names() const {
  std::vector<std::string> texts;
  texts.reserve(indices_.size());
  for (const auto& entry : indices_) texts.push_back(entry.first.text());
  std::ranges::sort(texts);
  return texts;
}

std::uint32_t MeshShelf::resolve(Name name) const {
  const auto found = indices_.find(name);
  if (found != indices_.end()) return found->second;
  // A crowd usually lacks the same mesh.
  thread_local Name latest;
  if (name && std::exchange(latest, name) != name)
    report_unknown_mesh(likely_text(name, names()), names());
  return missing;
}

void report_unknown_mesh(std::string_view name, std::span<const std::string> known) {
  notify_once("{} It is drawn in magenta.", unknown_name("mesh", name, known));
}

}  // namespace orrery
