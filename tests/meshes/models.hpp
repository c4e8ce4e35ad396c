// Small glTF files, written by hand, and scenes to draw meshes in.
#pragma once

#include <orrery/raster/cpu_renderer.hpp>
#include <orrery/testing.hpp>

#include "support/files.hpp"

namespace orrery::testing {

class ModelFile {
 public:
  /// Gives the accessor's number. `more` is more of its JSON.
  template <class Number = float>
  int accessor(std::string_view type, std::initializer_list<Number> numbers,
               std::string_view more = "") {
    const std::size_t width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
    const int code = std::is_same_v<Number, float> ? 5126 : sizeof(Number) == 1 ? 5121 : 5123;
    views_.push_back(fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}}})",
                                 bytes_.size(), numbers.size() * sizeof(Number)));
    bytes_.append(reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(Number));
    accessors_.push_back(
        fmt::format(R"({{"bufferView": {}, "componentType": {}, "count": {}, "type": "{}"{}}})",
                    views_.size() - 1, code, numbers.size() / width, type, more));
    return static_cast<int>(accessors_.size()) - 1;
  }
  /// As accessor 0: the corners of a square that faces the front, in the order of a strip.
  ModelFile& square() {
    accessor("VEC3", {0.F, 0.F, 0.F, 1.F, 0.F, 0.F, 0.F, 1.F, 0.F, 1.F, 1.F, 0.F});
    return *this;
  }

  std::filesystem::path write(std::string_view body) const {
    scratch.write("da ta#.bin", bytes_);
    return scratch.write("model.gltf", fmt::format(R"({{"asset": {{"version": "2.0"}},
{},
"buffers": [{{"uri": "da%20ta%23.bin", "byteLength": {}}}], "bufferViews": [{}], "accessors": [{}]}})",
                                                   body, bytes_.size(), fmt::join(views_, ", "),
                                                   fmt::join(accessors_, ", ")));
  }
  [[nodiscard]] Mesh load(std::string_view body) const {
    return load_gltf(write(body)).value().mesh;
  }

  Scratch scratch;

 private:
  std::string bytes_;
  std::vector<std::string> views_;
  std::vector<std::string> accessors_;
};

struct Studio {
  /// From straight above, with ten pixels to a metre and the origin at the pixel (50, 50).
  Frame& begin(Camera camera = {.height = 10}, Int2 size = {100, 100}) {
    frame.begin(atlas, size);
    frame.set_camera(camera);
    return frame;
  }
  Image picture() {
    frame.finish();
    return CpuRenderer().render(frame).value();
  }
  void add_plane(std::string_view name, const MeshSurface& surface,
                 std::vector<Image> images = {}) {
    Mesh mesh = Mesh::plane();
    mesh.parts[0].surface = surface;
    mesh.images = std::move(images);
    atlas.meshes().add(name, std::move(mesh));
  }

  Atlas atlas;
  Frame frame;
};

inline ::testing::AssertionResult is_near(Vec3 found, Vec3 wanted, float within = 1e-4F) {
  if (length(found - wanted) <= within) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure()
         << to_json(ValueView::of(found)) << " is not " << to_json(ValueView::of(wanted));
}

inline int distance_between(Color a, Color b) {
  return std::max(
      {std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

inline ::testing::AssertionResult looks_like(Color found, Color wanted, int within = 2) {
  if (distance_between(found, wanted) <= within) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure()
         << to_json(ValueView::of(found)) << " is not " << to_json(ValueView::of(wanted));
}

}  // namespace orrery::testing
