// KHR_draco_mesh_compression.
#include <draco/compression/decode.h>

#include <orrery/assets/gltf/detail/source.hpp>

namespace orrery::detail::gltf {
namespace {

std::unique_ptr<draco::Mesh> decoded_mesh(std::string_view bytes) {
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  try {
    auto mesh = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    return mesh.ok() ? std::move(mesh).value() : nullptr;
  } catch (const std::exception&) {  // damaged data may ask for any amount of memory
    return nullptr;
  }
}

}  // namespace

std::map<std::string, Table> unpack_draco(Source& source, const Fields& primitive,
                                          const Fields& packed) {
  packed.require({"bufferView", "attributes"}, "a Draco primitive");
  const std::optional<Fields> view = source.follow(packed, "bufferView", "bufferViews");
  const std::unique_ptr<draco::Mesh> mesh = view ? decoded_mesh(source.bytes_in(*view)) : nullptr;
  if (!mesh) packed.fail("its Draco data is damaged");
  if (!mesh || !source.spend(packed, 24.0 * mesh->num_faces())) return {};

  std::map<std::string, Table> tables;
  std::vector<double>& indices = tables["indices"].numbers;
  for (draco::FaceIndex face(0); face < mesh->num_faces(); ++face) {
    for (const draco::PointIndex& corner : mesh->face(face)) indices.push_back(corner.value());
  }
  for (const Fields& named : packed.near("attributes").children()) {
    const draco::PointAttribute* attribute =
        mesh->GetAttributeByUniqueId(named.as_whole(0, 0, 0x7fffffff));
    const std::optional<Fields> accessor =
        source.follow(primitive.near("attributes"), named.node().key, "accessors");
    if (attribute == nullptr || attribute->num_components() < 1 ||
        attribute->num_components() > 4 || !accessor) {
      named.fail("the Draco data or the primitive lacks this attribute");
      return {};
    }
    if (!source.spend(named, 32.0 * mesh->num_points())) return {};
    Table& table = tables[named.node().key];
    table.width = attribute->num_components();
    const bool is_scaled = attribute->normalized() || attribute->data_type() == draco::DT_FLOAT32;
    const double divisor = is_scaled ? 1 : divisor_of(*accessor);
    for (draco::PointIndex point(0); point < mesh->num_points(); ++point) {
      std::array<float, 4> value{};
      const draco::AttributeValueIndex place = attribute->mapped_index(point);
      if (place.value() >= attribute->size() || !attribute->ConvertValue(place, value.data())) {
        packed.fail("its Draco data is damaged");
        return {};
      }
      for (std::size_t i = 0; i < table.width; ++i) table.numbers.push_back(value[i] / divisor);
    }
  }
  return tables;
}

}  // namespace orrery::detail::gltf
