#include <orrery/assets/gltf/detail/hierarchy.hpp>

#include <algorithm>

namespace orrery::detail::gltf {
namespace {

std::vector<std::size_t> nodes_named(Source& source, const Fields& owner, std::string_view key) {
  std::vector<std::size_t> named;
  for (const Fields& item : items_of(owner, key)) {
    if (const std::optional<std::size_t> node = source.index(item, "nodes")) named.push_back(*node);
  }
  return named;
}

Rig::Node node_of(const Fields& fields, int parent) {
  Rig::Node node{parent, read_value(fields, "translation", Vec3{}),
                 normalized(read_value(fields, "rotation", Quat{})),
                 read_value(fields, "scale", Vec3{1, 1, 1})};
  if (const Mat4 matrix = read_value(fields, "matrix", Mat4()); matrix != Mat4())
    node.matrix = matrix;
  return node;
}

std::vector<float> as_floats(const Table& table) {
  return {table.numbers.begin(), table.numbers.end()};
}

}  // namespace

float determinant(const Mat4& matrix) {
  const auto& [x, y, z, offset] = matrix.columns;
  return dot(cross(Vec3{x.x, x.y, x.z}, Vec3{y.x, y.y, y.z}), Vec3{z.x, z.y, z.z});
}

Hierarchy::Hierarchy(Source& source, Rig& rig)
    : source_(source), rig_(rig), nodes_(source.all("nodes").size()) {
  rig.nodes = {{.rotation = file_to_world}};
  std::vector<bool> is_child(nodes_.size());
  for (const Fields& node : source.all("nodes")) {
    for (const std::size_t child : nodes_named(source, node, "children")) is_child[child] = true;
  }
  std::optional<Fields> scene = source.follow(source.root(), "scene", "scenes");
  if (!scene && !source.all("scenes").empty()) scene = source.all("scenes")[0];
  for (const std::size_t root :
       scene ? nodes_named(source, *scene, "nodes") : std::vector<std::size_t>())
    add_tree(root, true);
  // A joint may lie outside the scene.
  for (std::size_t node = 0; node < nodes_.size(); ++node) {
    if (!is_child[node] && nodes_[node].in_rig < 0) add_tree(node, !scene);
  }
  const auto lost = std::ranges::find(nodes_, -1, &Placed::in_rig);
  if (lost != nodes_.end())
    source.all("nodes")[lost - nodes_.begin()].fail("this node or an ancestor is its own ancestor");
}

void Hierarchy::add_tree(std::size_t root, bool shown) {
  const Placed top{0};
  std::vector<std::pair<std::size_t, const Placed*>> waiting{{root, &top}};
  while (!waiting.empty() && !source_.failure) {
    const auto [index, parent] = waiting.back();
    waiting.pop_back();
    const Fields& fields = source_.all("nodes")[index];
    if (nodes_[index].in_rig >= 0)
      return fields.fail("this node has two parents, or is its own ancestor");
    const Rig::Node& node = rig_.nodes.emplace_back(node_of(fields, parent->in_rig));
    const Mat4 local =
        node.matrix.value_or(Mat4::placing(node.position, node.rotation, node.scale));
    nodes_[index] = {static_cast<int>(rig_.nodes.size() - 1), parent->matrix * local, shown};
    for (const std::size_t child : nodes_named(source_, fields, "children"))
      waiting.emplace_back(child, &nodes_[index]);
  }
}

Hierarchy::Joints Hierarchy::joints_for(std::size_t node) {
  const Fields& fields = source_.all("nodes")[node];
  const std::optional<Fields> skin = source_.follow(fields, "skin", "skins");
  if (skin && skins_.contains(&skin->node())) return skins_[&skin->node()];
  const std::vector<std::size_t> bones =
      skin ? nodes_named(source_, *skin, "joints") : std::vector{node};
  const std::optional<Fields> binds =
      skin ? source_.follow(*skin, "inverseBindMatrices", "accessors") : std::nullopt;
  const std::vector<float> numbers =
      binds ? as_floats(source_.table(*binds, 16, 16)) : std::vector<float>();
  if (bones.empty() || (binds && numbers.size() < 16 * bones.size()))
    skin->fail("a skin needs joints, and a matrix for each or for none");
  if (rig_.joints.size() + bones.size() > 0xffff)
    fields.fail("an animated model has at most 65,535 joints and nodes with meshes",
                ErrorCode::too_large);
  if (source_.failure) return {};
  Joints joints{rig_.joints.size(), bones.size()};
  for (std::size_t i = 0; i < bones.size(); ++i) {
    Rig::Joint& joint = rig_.joints.emplace_back(Rig::Joint{nodes_[bones[i]].in_rig});
    for (std::size_t column = 0; binds && column < 4; ++column) {
      const float* four = &numbers[16 * i + 4 * column];
      joint.from_mesh.columns[column] = {four[0], four[1], four[2], four[3]};
    }
  }

  if (skin) skins_[&skin->node()] = joints;
  return joints;
}

void Hierarchy::add_weights(std::size_t node, const Fields& mesh, std::size_t count) {
  const Fields& fields = source_.all("nodes")[node];
  const std::size_t first = rig_.weights.size();
  if (count == 0) return;
  if (first + count > 0xffff)
    return mesh.fail("a model has at most 65,535 morph targets", ErrorCode::too_large);
  nodes_[node].first_weight = first;
  nodes_[node].weights = count;
  rig_.weights.resize(first + count);
  read_numbers(fields.has("weights") ? fields : mesh, "weights",
               std::span(rig_.weights).last(count));
}

std::optional<Rig::Track> Hierarchy::read_track(const Fields& channel,
                                                const std::vector<Fields>& samplers) {
  using Track = Rig::Track;
  channel.require({"sampler", "target"}, "a channel");
  const Fields target = channel.near("target");
  const auto index = static_cast<std::size_t>(channel.whole("sampler", 0, 0, 0x7fffffff));
  if (index >= samplers.size())
    channel.near("sampler").fail(fmt::format("its animation has no sampler {}", index));
  const std::optional<std::size_t> node =
      target.has("node") ? source_.index(target.near("node"), "nodes") : std::nullopt;
  if (!node) return std::nullopt;
  const Fields& sampler = samplers[index];
  target.require({"path"}, "a channel's target");
  sampler.require({"input", "output"}, "a sampler");
  constexpr std::array<std::string_view, 4> paths{"translation", "rotation", "scale", "weights"};
  constexpr std::array<std::string_view, 3> curves{"LINEAR", "STEP", "CUBICSPLINE"};
  Track track{target.choice("path", Track::Target::position, paths),
              sampler.choice("interpolation", Track::Curve::linear, curves),
              static_cast<std::uint32_t>(nodes_[*node].in_rig)};
  const bool of_weights = track.target == Track::Target::weights;
  if (track.target == Track::Target::rotation) track.width = 4;
  if (of_weights) {
    track.index = nodes_[*node].first_weight;
    track.width = nodes_[*node].weights;
  } else if (rig_.nodes[track.index].matrix) {
    target.fail("a node that is animated cannot have a \"matrix\"");
  }
  const std::optional<Fields> input = source_.follow(sampler, "input", "accessors");
  const std::optional<Fields> output = source_.follow(sampler, "output", "accessors");
  if (!input || !output || track.width == 0) return std::nullopt;
  const std::size_t row = of_weights ? 1 : track.width;
  track.times = as_floats(source_.table(*input, 1, 1));
  track.values = as_floats(source_.table(*output, row, row));
  const std::size_t needed =
      track.times.size() * track.width * (track.curve == Track::Curve::cubic ? 3 : 1);
  if (track.times.empty() || !std::ranges::is_sorted(track.times))
    sampler.fail("a sampler needs times, in rising order");
  if (track.values.size() != needed)
    sampler.fail(fmt::format("this sampler has {} numbers, and its times need {}",
                             track.values.size(), needed));
  return source_.failure ? std::nullopt : std::optional(std::move(track));
}

void Hierarchy::read_clips() {
  std::set<std::string> taken;
  for (const Fields& animation : source_.all("animations")) {
    Rig::Clip clip{animation.text("name")};
    if (clip.name.empty() || taken.contains(clip.name))
      clip.name = std::to_string(rig_.clips.size());
    while (!taken.insert(clip.name).second) clip.name += '_';
    const std::vector<Fields> samplers = animation.records("samplers");
    for (const Fields& channel : animation.records("channels")) {
      std::optional<Rig::Track> track = read_track(channel, samplers);
      if (!track) continue;
      clip.seconds = greater(clip.seconds, track->times.back());
      clip.tracks.push_back(std::move(*track));
    }
    rig_.clips.push_back(std::move(clip));
  }
}

std::vector<Hierarchy::Winding> Hierarchy::windings() const {
  const auto of = [](float volume) { return volume < 0 ? mirrored : kept; };
  const auto joined = [](Winding outer, Winding inner) {
    return outer == either || inner == either ? either : outer == inner ? kept : mirrored;
  };
  std::vector<Winding> nodes;
  nodes.reserve(rig_.nodes.size());
  for (const Rig::Node& node : rig_.nodes)
    nodes.push_back(
        of(node.matrix ? determinant(*node.matrix) : node.scale.x * node.scale.y * node.scale.z));
  for (const Rig::Clip& clip : rig_.clips) {
    for (const Rig::Track& track : clip.tracks) {
      if (track.target != Rig::Track::Target::scale) continue;
      const bool cubic = track.curve == Rig::Track::Curve::cubic;
      for (std::size_t at = cubic ? 3 : 0; at < track.values.size(); at += cubic ? 9 : 3) {
        const float volume = track.values[at] * track.values[at + 1] * track.values[at + 2];
        if (volume != 0 && of(volume) != nodes[track.index]) nodes[track.index] = either;
      }
    }
  }
  for (std::size_t i = 1; i < nodes.size(); ++i)
    nodes[i] = joined(nodes[rig_.nodes[i].parent], nodes[i]);
  std::vector<Winding> joints;
  joints.reserve(rig_.joints.size());
  for (const Rig::Joint& joint : rig_.joints)
    joints.push_back(joined(nodes[joint.node], of(determinant(joint.from_mesh))));
  return joints;
}

}  // namespace orrery::detail::gltf
