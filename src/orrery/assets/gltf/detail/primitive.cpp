#include <orrery/assets/gltf/detail/primitive.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace orrery::detail::gltf {
namespace {

enum DrawMode : std::uint8_t { triangle_list = 4, triangle_strip, triangle_fan };

class PrimitiveReader {
 public:
  PrimitiveReader(Source& source, const Fields& fields)
      : source_(source),
        fields_(fields),
        attributes_(object_of(fields, "attributes").value_or(fields)) {
    if (const std::optional<Fields> packed = extension(fields, "KHR_draco_mesh_compression"))
      unpacked_ = unpack_draco(source, fields, *packed);
  }

  Primitive read(const MapPlacing& placing, std::int64_t mode) {
    const Table positions = attribute("POSITION", 3, 3);
    if (!source_.spend(fields_, static_cast<double>(positions.rows() * 128))) return {};
    made_.vertices.resize(positions.rows());
    made_.influences.resize(positions.rows());
    const Table normals = attribute("NORMAL", 3, 3);
    const Table places = attribute(fmt::format("TEXCOORD_{}", placing.set), 2, 2);
    const Table colors = attribute("COLOR_0", 3, 4);
    for (std::size_t i = 0; i < positions.rows(); ++i) {
      Vertex& vertex = made_.vertices[i];
      vertex.position = positions.vector(i);
      if (i < normals.rows()) vertex.normal = normalized(normals.vector(i));
      if (i < places.rows()) vertex.uv = {places.at(i, 0), places.at(i, 1)};
      if (placing != MapPlacing()) vertex.uv = placing.applied(vertex.uv);
      if (i >= colors.rows()) continue;
      const auto [red, green, blue] = colors.vector(i);
      vertex.color = from_linear({red, green, blue, colors.width == 4 ? colors.at(i, 3) : 1});
    }
    read_skin();
    read_morphs();
    if (positions.rows() > 0) read_indices(unpacked_.empty() ? mode : std::int64_t{triangle_list});
    if (source_.failure) return {};
    if (normals.rows() == 0) make_flat();
    return std::move(made_);
  }

 private:
  Table table_of(const Fields& owner, const std::string& name, std::size_t least,
                 std::size_t most) {
    const std::optional<Fields> accessor = source_.follow(owner, name, "accessors");
    if (!accessor) return {};
    const bool packed = &owner == &attributes_ && unpacked_.contains(name);
    Table table = packed ? std::move(unpacked_[name]) : source_.table(*accessor, least, most);
    const std::size_t count = made_.vertices.size();
    if (table.width < least || table.width > most || (count > 0 && table.rows() != count)) {
      owner.near(name).fail(
          fmt::format("{} has {} values of {} numbers, which does not fit its primitive", name,
                      table.rows(), table.width));
    }
    if (source_.failure) return {};
    return table;
  }

  Table attribute(const std::string& name, std::size_t least, std::size_t most) {
    return table_of(attributes_, name, least, most);
  }

  /// Of all its joints, a vertex keeps the four that weigh most.
  void read_skin() {
    // Weights and joints, the heaviest first. The fifth place is for the next to be tried.
    std::vector<std::array<std::pair<float, float>, 5>> heaviest(made_.influences.size());
    for (int set = 0; attributes_.has(fmt::format("JOINTS_{}", set)) && !source_.failure; ++set) {
      const Table joints = attribute(fmt::format("JOINTS_{}", set), 4, 4);
      const Table weights = attribute(fmt::format("WEIGHTS_{}", set), 4, 4);
      for (std::size_t i = 0; i < std::min({heaviest.size(), joints.rows(), weights.rows()}); ++i) {
        for (std::size_t k = 0; k < 4; ++k) {
          if (!(weights.at(i, k) > 0)) continue;
          heaviest[i].back() = {weights.at(i, k), joints.at(i, k)};
          std::ranges::sort(heaviest[i], std::greater());
        }
      }
    }
    for (std::size_t i = 0; i < heaviest.size(); ++i) {
      const auto& pulls = heaviest[i];
      const float sum = pulls[0].first + pulls[1].first + pulls[2].first + pulls[3].first;
      for (std::size_t k = 0; k < 4 && sum > 0; ++k) {
        made_.influences[i].shares[k] = pulls[k].first / sum;
        made_.influences[i].joints[k] =
            static_cast<std::uint16_t>(clamp_number(pulls[k].second, 0, 0xffff));
      }
    }
  }

  void read_morphs() {
    const std::vector<Fields> targets = fields_.records("targets");
    const std::size_t count = made_.vertices.size();
    if (!source_.spend(fields_, static_cast<double>(count * targets.size() * sizeof(Rig::Morph))))
      return;
    made_.morphs.resize(count * targets.size());
    for (std::size_t target = 0; target < targets.size() && count > 0; ++target) {
      const Table positions = table_of(targets[target], "POSITION", 3, 3);
      const Table normals = table_of(targets[target], "NORMAL", 3, 3);
      for (const DocumentNode& moved : targets[target].node().children) {
        if (moved.key.starts_with("TEXCOORD_") || moved.key.starts_with("COLOR_"))
          source_.notes.insert("Morphs of colours and texture coordinates are left out.");
      }
      for (std::size_t i = 0; i < count; ++i) {
        made_.morphs[i * targets.size() + target] = {
            i < positions.rows() ? positions.vector(i) : Vec3{},
            i < normals.rows() ? normals.vector(i) : Vec3{}};
        made_.influences[i].first_morph = i * targets.size();
        made_.influences[i].morphs = targets.size();
      }
    }
  }

  void read_indices(std::int64_t mode) {
    std::vector<double> listed(made_.vertices.size());
    std::iota(listed.begin(), listed.end(), 0);
    if (!unpacked_.empty()) {
      listed = std::move(unpacked_["indices"].numbers);
    } else if (const std::optional<Fields> accessor =
                   source_.follow(fields_, "indices", "accessors")) {
      listed = source_.table(*accessor, 1, 1).numbers;
    }
    for (const double index : listed) {
      if (index >= 0 && index == std::floor(index) &&
          index < static_cast<double>(made_.vertices.size()))
        continue;
      return fields_.near("indices").fail(
          fmt::format("an index is {}, and there are {} vertices", index, made_.vertices.size()));
    }
    for (std::size_t i = 0; i + 2 < listed.size(); i += mode == triangle_list ? 3 : 1) {
      std::array corners{mode == triangle_fan ? 0 : i, i + 1, i + 2};
      if (mode == triangle_strip && i % 2 == 1) std::swap(corners[1], corners[2]);
      for (const std::size_t corner : corners)
        made_.indices.push_back(static_cast<std::uint32_t>(listed[corner]));
    }
  }

  /// Each triangle gets corners of its own, with its normal at rest and in each morph target.
  void make_flat() {
    const std::size_t targets = made_.influences.empty() ? 0 : made_.influences[0].morphs;
    const std::size_t bytes = made_.indices.size() * (128 + targets * sizeof(Rig::Morph));
    if (!source_.spend(fields_, static_cast<double>(bytes))) return;
    const std::vector<Vertex> vertices = std::exchange(made_.vertices, {});
    const std::vector<Rig::Influence> influences = std::exchange(made_.influences, {});
    const std::vector<Rig::Morph> morphs = std::exchange(made_.morphs, {});
    made_.morphs.resize(made_.indices.size() * targets);
    const auto normal_of = [](const auto& corner) {
      return normalized(cross(corner(1) - corner(0), corner(2) - corner(0)));
    };
    for (std::size_t i = 0; i < made_.indices.size(); i += 3) {
      const auto at_rest = [&](std::size_t k) { return vertices[made_.indices[i + k]].position; };
      const Vec3 normal = normal_of(at_rest);
      for (std::size_t k = i; k < i + 3; ++k) {
        made_.vertices.emplace_back(vertices[made_.indices[k]]).normal = normal;
        made_.influences.emplace_back(influences[made_.indices[k]]).first_morph = k * targets;
      }
      for (std::size_t target = 0; target < targets; ++target) {
        const auto shift = [&](std::size_t k) {
          return morphs[influences[made_.indices[i + k]].first_morph + target].position;
        };
        const Vec3 morphed = normal_of([&](std::size_t k) { return at_rest(k) + shift(k); });
        for (std::size_t k = 0; k < 3; ++k)
          made_.morphs[(i + k) * targets + target] = {shift(k), morphed - normal};
      }
    }
    std::iota(made_.indices.begin(), made_.indices.end(), 0);
  }

  Source& source_;
  const Fields& fields_;
  Fields attributes_;
  std::map<std::string, Table> unpacked_;
  Primitive made_;
};

}  // namespace

Primitive Primitive::read(Source& source, const Fields& fields, const MapPlacing& placing) {
  fields.require({"attributes"}, "a primitive");
  const std::int64_t mode = fields.whole("mode", triangle_list, 0, triangle_fan);
  if (mode >= triangle_list) return PrimitiveReader(source, fields).read(placing, mode);
  source.notes.insert("Points and lines are left out.");
  return {};
}

}  // namespace orrery::detail::gltf
