#include <orrery/frame/mesh_shelf.hpp>

#include <algorithm>
#include <utility>

#include <cmath>
#include <orrery/core/log.hpp>
#include <orrery/frame/pose.hpp>

namespace orrery {
namespace {

Image halved(const Image& image, bool srgb) {
  Image half({std::max(image.width() / 2, 1), std::max(image.height() / 2, 1)});
  // Squares stand in for the sRGB curve, which is near enough for an average and far quicker.
  const auto average = [](const std::array<Color, 4>& four, auto channel, bool squared) {
    float sum = 0;
    for (const Color texel : four) sum += (texel.*channel) * (squared ? texel.*channel : 1);
    return detail::to_channel(squared ? square_root(sum / 4) : sum / 4);
  };
  for (int y = 0; y < half.height(); ++y) {
    const int below = std::min(2 * y + 1, image.height() - 1);
    for (int x = 0; x < half.width(); ++x) {
      const int right = std::min(2 * x + 1, image.width() - 1);
      const std::array four{image.at(2 * x, 2 * y), image.at(right, 2 * y), image.at(2 * x, below),
                            image.at(right, below)};
      half.at(x, y) = {average(four, &Color::r, srgb), average(four, &Color::g, srgb),
                       average(four, &Color::b, srgb), average(four, &Color::a, false)};
    }
  }
  return half;
}

std::vector<ReadyMesh::Texture> take_textures(Mesh& mesh) {
  std::vector<ReadyMesh::Texture> textures;
  std::map<std::pair<int, bool>, int> made;
  for (MeshPart& part : mesh.parts) {
    for (std::size_t use = 0; use < Surface::map_count; ++use) {
      int& image = part.surface.maps[use].image;
      if (image < 0) continue;
      const bool srgb = use == Surface::color_map || use == Surface::glow_map;
      const auto [entry, fresh] = made.try_emplace({image, srgb}, std::ssize(textures));
      if (fresh) {
        std::vector<Image> levels{mesh.images[image]};
        while (levels.back().size() != Int2{1, 1}) levels.push_back(halved(levels.back(), srgb));
        textures.push_back({std::move(levels), srgb});
      }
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

/// For each joint, a box that holds all the vertices that it moves, under any of their morphs.
std::vector<Extent> extents_of_joints(const Mesh& mesh) {
  std::vector<Extent> extents(mesh.rig.joints.size());
  for (std::size_t i = 0; i < mesh.rig.influences.size(); ++i) {
    const Rig::Influence& one = mesh.rig.influences[i];
    float stretch = 0;
    for (std::size_t k = 0; k < one.morphs; ++k)
      stretch += length(mesh.rig.morphs[one.first_morph + k].position);
    for (std::size_t k = 0; k < 4; ++k) {
      if (one.shares[k] == 0) continue;
      for (const float way : {-stretch, stretch})
        extents[one.joints[k]].add(mesh.vertices[i].position + Vec3{way, way, way});
    }
  }
  return extents;
}

float farthest_in_clips(const Mesh& mesh, Vec3 middle) {
  constexpr int samples = 48;
  constexpr float between_samples = 1.1F;
  const std::vector<Extent> extents = extents_of_joints(mesh);
  std::vector<float> pose(pose_size(mesh.rig));
  Poser poser;
  float farthest = 0;
  for (const Rig::Clip& clip : mesh.rig.clips) {
    for (int sample = 0; sample <= samples; ++sample) {
      poser.pose(mesh.rig, {&clip, clip.seconds * static_cast<float>(sample) / samples}, {}, 0,
                 pose);
      for (std::size_t joint = 0; joint < extents.size(); ++joint) {
        const auto& [box, any] = extents[joint];
        for (int corner = 0; any && corner < 8; ++corner) {
          Vec3 local;
          Vec3 point;
          for (int axis = 0; axis < 3; ++axis)
            local[axis] = ((corner >> axis & 1) != 0 ? box.max : box.min)[axis];
          for (int axis = 0; axis < 3; ++axis) {
            const float* row = &pose[joint * joint_numbers + 4 * axis];
            point[axis] = dot({row[0], row[1], row[2]}, local) + row[3];
          }
          farthest = greater(farthest, length(point - middle));
        }
      }
    }
  }
  return farthest * between_samples;
}

}  // namespace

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
  radius = farthest_in_clips(mesh, bounds.center());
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
