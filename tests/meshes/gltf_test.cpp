#include "models.hpp"

namespace orrery::testing {
namespace {

struct ModelFacts {
  const char* file;
  int triangles;
  Vec3 min;
  Vec3 max;
  int animations;
};

constexpr Vec3 half_cube{0.5F, 0.5F, 0.5F};
constexpr Vec3 whole_cube{1, 1, 1};
/// From the README of the shared data.
constexpr std::array<ModelFacts, 16> model_facts{{
    {"Box.glb", 12, -half_cube, half_cube, 0},
    {"BoxTextured/BoxTextured.gltf", 12, -half_cube, half_cube, 0},
    {"Box.gltf", 12, -half_cube, half_cube, 0},
    {"BoxInterleaved.glb", 12, -half_cube, half_cube, 0},
    {"BoxVertexColors.glb", 12, -half_cube, half_cube, 0},
    {"Duck.glb", 4212, {-0.693F, 0.0993F, -0.6133F}, {0.9618F, 1.6397F, 0.5393F}, 0},
    {"Fox/Fox.gltf", 576, {-12.5927F, -0.1217F, -88.095F}, {12.5927F, 78.9072F, 66.6249F}, 3},
    {"RiggedSimple.glb", 188, {-1, -4.5751F, -1}, {1, 4.5751F, 1}, 1},
    {"CesiumMan.glb", 4672, {-0.131F, 0, -0.5691F}, {0.181F, 1.5065F, 0.5691F}, 1},
    {"SimpleSparseAccessor/SimpleSparseAccessor.gltf", 12, {}, {6, 4, 0}, 0},
    {"TriangleWithoutIndices/TriangleWithoutIndices.gltf", 1, {}, {1, 1, 0}, 0},
    {"OrientationTest.glb", 524, whole_cube * -5.3307F, whole_cube * 5.3307F, 0},
    {"NegativeScaleTest.glb", 7724, {-5.1617F, -4.4535F, -0.5F}, {5.1617F, 4.4535F, 0.5F}, 0},
    {"Box_Draco.glb", 12, -half_cube, half_cube, 0},
    {"Box With Spaces/Box With Spaces.gltf", 12, -whole_cube, whole_cube, 0},
    {"AnimatedMorphCube.glb", 12, -whole_cube, whole_cube, 1},
}};

Vec3 in_engine_axes(Vec3 in_file) { return {in_file.z, in_file.x, in_file.y}; }

Vec3 face_normal(const Mesh& mesh, std::size_t first) {
  const auto corner = [&](std::size_t k) {
    return mesh.vertices[mesh.indices[first + k]].position;
  };
  return normalized(cross(corner(1) - corner(0), corner(2) - corner(0)));
}

Vertex posed_point(const Mesh& mesh, std::size_t vertex, const MeshPose& pose) {
  const ReadyMesh ready(mesh);
  std::vector<float> numbers(ready.rest.size());
  Poser().pose(ready.mesh.rig, ready.moment_of(pose.now), ready.moment_of(pose.other), pose.blend,
               numbers);
  return posed_vertex(ready.mesh, vertex, numbers);
}

Vec3 posed_corner(const Mesh& mesh, std::size_t vertex, const MeshPose& pose) {
  return posed_point(mesh, vertex, pose).position;
}

Image rendered(const std::string& model, std::vector<std::string> flags = {}) {
  const Scratch scratch;
  flags.insert(flags.begin(), {program("orrery"), "render", data_path("gltf/" + model),
                               scratch / "a.png", "--scale", "0.2"});
  EXPECT_EQ(run(flags).error, "");
  return load_image(scratch / "a.png").value();
}

constexpr std::string_view one_node = R"("nodes": [{"mesh": 0}], )";
constexpr std::string_view strip_mesh =
    R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5}]}])";

}  // namespace

TEST(Gltf, inspect_gives_the_listed_facts_of_all_sixteen_models_and_skins_keep_those_bounds) {
  ORRERY_NEEDS_DATA("gltf");
  for (const ModelFacts& known : model_facts) {
    SCOPED_TRACE(known.file);
    const std::filesystem::path file = data_path("gltf") / known.file;
    const Node facts = parse_json(run({program("orrery"), "inspect", "--json", file}).out).value();
    ModelFacts found{};
    read_value(*child_called(facts, "triangles"), ValueRef::of(found.triangles)).value();
    read_value(*child_called(facts, "animations"), ValueRef::of(found.animations)).value();
    read_value(*child_called(facts, "bounds_min"), ValueRef::of(found.min)).value();
    read_value(*child_called(facts, "bounds_max"), ValueRef::of(found.max)).value();
    EXPECT_EQ(found.triangles, known.triangles);
    EXPECT_EQ(found.animations, known.animations);
    EXPECT_TRUE(is_near(found.min, known.min));
    EXPECT_TRUE(is_near(found.max, known.max));
    const Bounds drawn = ReadyMesh(load_gltf(file)->mesh).bounds;
    EXPECT_TRUE(is_near(drawn.min, in_engine_axes(known.min), 2e-3F));
    EXPECT_TRUE(is_near(drawn.max, in_engine_axes(known.max), 2e-3F));
  }
}

TEST(Gltf, of_two_properties_with_one_name_the_last_counts) {
  const Mesh mesh = ModelFile().square().load(
      std::string(one_node) +
      R"("meshes": [{"primitives": [{"attributes": {"POSITION": 9, "POSITION": 0}, "mode": 0, "mode": 5}]}])");
  EXPECT_EQ(mesh.indices.size(), 6U);
}

TEST(Gltf, render_frames_every_model_whole_and_large) {
  ORRERY_NEEDS_DATA("gltf");
  for (const ModelFacts& known : model_facts) {
    const Image picture = rendered(known.file);
    Rect covered{to_vec2(picture.size()), {}};
    for (int y = 0; y < picture.height(); ++y) {
      for (int x = 0; x < picture.width(); ++x) {
        if (picture.at(x, y).a != 0)
          covered = covered.joined({to_vec2({x, y}), to_vec2({x + 1, y + 1})});
      }
    }
    EXPECT_TRUE(covered.min.x > 0 && covered.min.y > 0 && covered.max.x < 160 &&
                covered.max.y < 120)
        << known.file;
    EXPECT_GT(greater(covered.size().x, covered.size().y), 80) << known.file;
  }
}

TEST(Gltf, one_box_looks_the_same_as_binary_as_text_and_through_draco_and_a_clip_moves_a_fox) {
  ORRERY_NEEDS_DATA("gltf");
  const Image box = rendered("Box.glb");
  EXPECT_TRUE(box == rendered("Box.gltf"));
  EXPECT_TRUE(looks_like(rendered("Box_Draco.glb").at(70, 70), box.at(70, 70)));
  EXPECT_GT(box.at(70, 70).r, 3 * box.at(70, 70).g);  // its material is red
  EXPECT_FALSE(rendered("Fox/Fox.gltf", {"--clip", "Run", "--seconds", "0.3"}) ==
               rendered("Fox/Fox.gltf", {"--clip", "Run"}));
  const Scratch scratch;
  const Outcome mistyped = run({program("orrery"), "render", data_path("gltf/Fox/Fox.gltf"),
                                scratch / "a.png", "--clip", "Wlak"});
  EXPECT_EQ(mistyped.status, 2);
  EXPECT_TRUE(contains(mistyped.error, R"(Did you mean "Walk"?)"));
}

TEST(Gltf, strips_fans_and_mirrored_nodes_all_face_the_front_and_get_flat_normals) {
  ModelFile file;
  file.square().accessor<std::uint8_t>("SCALAR", {0, 1, 3, 2});
  const Mesh mesh = file.load(R"("nodes": [{"mesh": 0}, {"mesh": 0, "scale": [-1, 1, 1]}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5},
                               {"attributes": {"POSITION": 0}, "indices": 1, "mode": 6},
                               {"attributes": {"POSITION": 0}, "mode": 1}]}])");
  ASSERT_EQ(mesh.indices.size(), 8U * 3);
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
    EXPECT_TRUE(is_near(face_normal(mesh, i), {1, 0, 0}));
  for (const Vertex& vertex : mesh.vertices) EXPECT_TRUE(is_near(vertex.normal, {1, 0, 0}));
}

TEST(Gltf,
     a_material_keeps_its_numbers_and_a_vertex_its_quantized_colour_and_moved_place_in_a_map) {
  ModelFile file;
  file.square().accessor<std::uint8_t>(
      "VEC4", {255, 0, 55, 128, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}, R"(, "normalized": true)");
  file.accessor("VEC2", {1.F, 0.F, 0.F, 0.F, 0.F, 0.F, 0.F, 0.F});
  save_png(file.scratch / "a b.png", Image({2, 2}, colors::white)).value();
  const Mesh mesh = file.load(R"("nodes": [{"mesh": 0}], "images": [{"uri": "a%20b.png"}],
    "samplers": [{"wrapS": 33648, "wrapT": 33071, "magFilter": 9728}], "textures": [{"source": 0, "sampler": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "COLOR_0": 1, "TEXCOORD_1": 2}, "mode": 5, "material": 0}]}],
    "materials": [{"alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true, "emissiveFactor": [1, 0.5, 0],
      "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}},
      "pbrMetallicRoughness": {"baseColorFactor": [0.2159, 1, 0, 1], "metallicFactor": 0.5, "baseColorTexture":
        {"index": 0, "texCoord": 1, "extensions": {"KHR_texture_transform": {"offset": [0, 5], "scale": [2, 2], "rotation": 1.5707963}}}}}])");
  const MeshSurface& surface = mesh.parts[0].surface;
  EXPECT_TRUE(surface.color == rgb(0x80ff00));
  EXPECT_TRUE(surface.alpha == AlphaMode::mask && surface.cutoff == 0.25F && surface.two_sided);
  EXPECT_TRUE(surface.metallic == 0.5F && surface.roughness == 1 &&
              surface.glow == (Vec3{4, 2, 0}));
  const SurfaceMap& map = surface.maps[MeshSurface::color_map];
  EXPECT_TRUE(map.image == 0 && map.across == MapEdge::mirror && map.down == MapEdge::clamp &&
              !map.smooth);
  EXPECT_TRUE(mesh.vertices[0].color == rgba(0xff008080));
  EXPECT_TRUE(is_near(to_vec3(mesh.vertices[0].uv), {0, 3, 0}));
}

TEST(Gltf, keys_are_joined_by_steps_lines_and_hermite_curves_and_clips_loop_or_stay_or_fade) {
  ModelFile file;
  file.square().accessor("SCALAR", {0.F, 2.F});
  file.accessor("VEC3", {0.F, 0.F, 0.F, 0.F, 8.F, 0.F});
  file.accessor("VEC3", {0.F, 0.F, 0.F, 0.F, 0.F, 0.F, 0.F, 4.F, 0.F, 0.F, 0.F, 0.F, 0.F, 8.F, 0.F,
                         0.F, 0.F, 0.F});
  file.accessor("VEC4", {0.F, 0.F, 0.F, 1.F, 0.F, 0.F, 0.70710678F, 0.70710678F});
  const auto clip = [](const char* name, const char* path, int output) {
    return fmt::format(
        R"({{"name": "{0}", "channels": [{{"sampler": 0, "target": {{"node": 0, "path": "{1}"}}}}],
      "samplers": [{{"input": 1, "output": {2}, "interpolation": "{3}"}}]}})",
        name, path, output, output == 4 ? "LINEAR" : name);
  };
  const Mesh mesh = file.load(fmt::format(
      R"("nodes": [{{"children": [1]}}, {{"mesh": 0, "translation": [1, 0, 0]}}], {}, "animations": [{}, {}, {}, {}])",
      strip_mesh, clip("STEP", "translation", 2), clip("LINEAR", "translation", 2),
      clip("CUBICSPLINE", "translation", 3), clip("turn", "rotation", 4)));
  const auto at = [&](const MeshPose& pose) { return posed_corner(mesh, 0, pose); };
  EXPECT_TRUE(is_near(at({}), {0, 1, 0}));
  EXPECT_TRUE(is_near(at({{"STEP", 1.9}}), {0, 1, 0}));
  EXPECT_TRUE(is_near(at({{"LINEAR", 0.5}}), {0, 1, 2}));
  EXPECT_TRUE(is_near(at({{"LINEAR", 4.5}}), {0, 1, 2}));
  EXPECT_TRUE(is_near(at({{"LINEAR", -0.5}}), {0, 1, 6}));
  EXPECT_TRUE(is_near(at({{"LINEAR", 4.5, false}}), {0, 1, 8}));
  // A quarter of the way: (t^3 - 2t^2 + t) * 2 * 4 + (3t^2 - 2t^3) * 8.
  EXPECT_TRUE(is_near(at({{"CUBICSPLINE", 0.5}}), {0, 1, 1.125F + 1.25F}));
  EXPECT_TRUE(is_near(at({{"turn", 2.0 / 3}}), {0, 0.8660254F, 0.5F}));
  EXPECT_TRUE(is_near(at({{"LINEAR", 1}, {}, 0.25F}), {0, 1, 3}));
  EXPECT_GT(ReadyMesh(mesh).radius, 8);
}

TEST(Gltf, a_vertex_is_morphed_and_then_shared_between_its_joints_whatever_its_own_node_does) {
  ModelFile file;
  file.square().accessor<std::uint8_t>("VEC4", {0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
  file.accessor(
      "VEC4", {0.25F, 0.75F, 0.F, 0.F, 1.F, 0.F, 0.F, 0.F, 1.F, 0.F, 0.F, 0.F, 1.F, 0.F, 0.F, 0.F});
  file.accessor("VEC3", {2.F, 0.F, 0.F, 0.F, 0.F, 0.F, 0.F, 0.F, 0.F, 0.F, 0.F, 0.F});
  const Mesh mesh = file.load(
      R"("nodes": [{"mesh": 0, "skin": 0, "translation": [99, 0, 0]}, {}, {"translation": [0, 4, 0], "scale": [3, 3, 3]}],
    "skins": [{"joints": [1, 2]}], "meshes": [{"weights": [0.5], "primitives":
      [{"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}, "targets": [{"POSITION": 3}], "mode": 5}]}])");
  EXPECT_TRUE(is_near(posed_corner(mesh, 0, {}),
                      in_engine_axes(Vec3{1, 0, 0} * 0.25F + Vec3{3, 4, 0} * 0.75F)));
}

TEST(Gltf, flat_normals_follow_a_morph) {
  ModelFile file;
  // The second target lays the square on its back.
  file.square().accessor("VEC3", {0.F, 0.F, 0.F, 0.F, 0.F, 0.F, 0.F, -1.F, -1.F, 0.F, -1.F, -1.F});
  const Mesh mesh =
      file.load(R"("nodes": [{"mesh": 0}], "meshes": [{"weights": [0, 1], "primitives":
    [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 0}, {"POSITION": 1}], "mode": 5}]}])");
  ASSERT_EQ(mesh.vertices.size(), 6U);
  for (std::size_t i = 0; i < 6; ++i) {
    const Vec3 rest = mesh.vertices[i].position;
    const Vertex posed = posed_point(mesh, i, {});
    EXPECT_TRUE(is_near(posed.position, in_engine_axes({rest.x, 0, -rest.y})));
    EXPECT_TRUE(is_near(normalized(posed.normal), in_engine_axes({0, 1, 0})));
  }
}

TEST(Gltf, a_morph_of_colours_is_left_out_with_a_note) {
  ModelFile file;
  const GltfModel model =
      load_gltf(file.square().write(R"("nodes": [{"mesh": 0}], "meshes": [{"primitives":
    [{"attributes": {"POSITION": 0, "COLOR_0": 0}, "targets": [{"COLOR_0": 0}], "mode": 5}]}])"))
          .value();
  ASSERT_EQ(model.notes.size(), 1U);
  EXPECT_TRUE(contains(model.notes[0], "Morphs of colours"));
}

TEST(Gltf, the_heaviest_joint_may_be_in_any_set) {
  ModelFile file;
  file.square().accessor<std::uint8_t>("VEC4", {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
  file.accessor<std::uint8_t>("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
  const auto weights = [&](std::uint8_t w) {
    file.accessor<std::uint8_t>("VEC4", {w, 0, 0, 0, w, 0, 0, 0, w, 0, 0, 0, w, 0, 0, 0},
                                R"(, "normalized": true)");
  };
  for (const std::uint8_t weight : {51, 0, 204}) weights(weight);
  const Mesh mesh = file.load(R"("nodes": [{"mesh": 0, "skin": 0}, {}, {"translation": [0, 5, 0]}],
    "skins": [{"joints": [1, 2]}], "meshes": [{"primitives": [{"mode": 5, "attributes": {"POSITION": 0,
      "JOINTS_0": 1, "WEIGHTS_0": 3, "JOINTS_1": 1, "WEIGHTS_1": 4, "JOINTS_2": 2, "WEIGHTS_2": 5}}]}])");
  EXPECT_TRUE(is_near(posed_corner(mesh, 0, {}), in_engine_axes({0, 5 * 0.8F, 0})));
}

/// From the front, half a metre up.
static Color seen_at(const Mesh& mesh, float across, double seconds = 0) {
  Studio studio;
  studio.atlas.meshes().add("model", mesh);
  Frame& frame =
      studio.begin(Camera::looking_at({5, across, 0.5F}, {0, across, 0.5F}, degrees(20)));
  frame.set_background(colors::clear);
  frame.mesh({.mesh = "model"}, {{mesh.rig.clips.empty() ? Name() : Name("0"), seconds, false}});
  return studio.picture().at(50, 50);
}

TEST(Gltf, a_clip_may_mirror_a_node_grow_it_from_nothing_or_bring_it_from_afar_for_a_moment) {
  ModelFile file;
  file.square().accessor("SCALAR", {0.F, 5.02F, 5.15F, 10.F});
  file.accessor("VEC3", {1.F, 1.F, 1.F, -1.F, 1.F, 1.F, 1.F, 1.F, 1.F, 1.F, 1.F, 1.F});
  file.accessor("VEC3", {0.F, 0.F, 0.F, 99.F, 0.F, 0.F, 0.F, 0.F, 0.F, 0.F, 0.F, 0.F});
  const auto model = [&](std::string_view nodes, std::string_view path, int values) {
    return file.load(fmt::format(
        R"("nodes": {}, "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "mode": 5}}]}}],
      "animations": [{{"samplers": [{{"input": 1, "output": {}, "interpolation": "STEP"}}],
                      "channels": [{{"sampler": 0, "target": {{"node": 0, "path": "{}"}}}}]}}])",
        nodes, values, path));
  };
  const Mesh turning = model(R"([{"mesh": 0}])", "scale", 2);
  EXPECT_EQ(seen_at(turning, 0.5F).a, 255);
  EXPECT_TRUE(looks_like(seen_at(turning, -0.5F, 5.1), seen_at(turning, 0.5F)));
  EXPECT_EQ(
      seen_at(model(R"([{"mesh": 0, "scale": [0, 0, 0]}, {"scale": [-1, 1, 1], "children": [0]}])",
                    "scale", 2),
              -0.5F)
          .a,
      255);
  EXPECT_EQ(seen_at(model(R"([{"mesh": 0}])", "translation", 3), 99.5F, 5.1).a, 255);
}

TEST(Gltf, the_nearer_of_two_translucent_nodes_lies_on_top) {
  ModelFile file;
  file.square();
  for (const int red : {-1, 1}) {
    const Color seen = seen_at(
        file.load(fmt::format(R"("nodes": [{{"mesh": 0, "translation": [0, 0, {}]}}, {{"mesh": 1}}],
      "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "mode": 5, "material": 0}}]}},
                 {{"primitives": [{{"attributes": {{"POSITION": 0}}, "mode": 5, "material": 1}}]}}],
      "materials": [{{"alphaMode": "BLEND", "pbrMetallicRoughness": {{"baseColorFactor": [1, 0, 0, 0.9]}}}},
                    {{"alphaMode": "BLEND", "pbrMetallicRoughness": {{"baseColorFactor": [0, 0, 1, 0.9]}}}}])",
                              red)),
        0.5F);
    EXPECT_EQ(seen.r > seen.b, red > 0);
  }
}

TEST(Gltf, each_mistake_is_told_with_its_place) {
  ModelFile file;
  file.square().accessor<std::uint8_t>("SCALAR", {0, 1, 9});
  file.accessor("VEC3", {0.F, 0.F, 0.F}, R"(, "byteOffset": 4)");
  const std::string primitive = R"("meshes": [{"primitives": [{"attributes": {"POSITION": )";
  for (
      const auto& [body, words] : std::vector<std::pair<std::string, std::string>>{
          {R"("nodes": [{"mesh": 7}])", R"(there is no number 7 among the file's 0 "meshes")"},
          {R"("nodes": [{"children": [1]}, {"children": [0]}])", "its own ancestor"},
          {R"("nodes": [{"children": 1}, {}])", "must be a list"},
          {R"("scenes": [{"nodes": 0}], "nodes": [{}])", "must be a list"},
          {std::string(one_node) + R"("meshes": [{}])", "needs \"primitives\""},
          {std::string(one_node) + R"("meshes": [{"primitives": [{"attributes": [0]}]}])",
           "must be an object"},
          {R"("animations": [{}], "nodes": [{"scale": [1e30, 1, 1], "children": [1]}, {"scale": [1e30, 1, 1], "mesh": 0}],)" +
               primitive + "0}}]}]",
           "too large"},
          {std::string(one_node) + primitive +
               R"(0}, "material": 0}]}], "materials": [{"normalTexture": {"index": 0}}], "textures": [{"source": 0}], "images": [{"uri": "a%00%1b"}])",
           "no control characters"},
          {R"("nodes": [{"scale": [1, 2]}])", "a list of 3 numbers"},
          {R"("extensionsRequired": ["EXT_meshopt_compression"])",
           "needs the extension \"EXT_meshopt_compression\""},
          {std::string(one_node) + primitive + R"(0}, "indices": 1}]}])",
           "an index is 9, and there are 4 vertices"},
          {std::string(one_node) + primitive + "1}}]}]", "has 1 numbers a value"},
          {std::string(one_node) + primitive + "2}}]}]", "ends at byte 16, and its view has 12"},
          {std::string(one_node) + primitive +
               R"(0}, "material": 0}]}], "materials": [{"normalTexture": {"index": 0}}], "textures": [{"source": 0}], "images": [{"uri": "lost.png"}])",
           "lost.png"}}) {
    const Result<GltfModel> model = load_gltf(file.write(body));
    ASSERT_FALSE(model) << body;
    EXPECT_TRUE(contains(model.error().message, words));
    EXPECT_GT(model.error().place.line, 1);
    EXPECT_EQ(model.error().exit_status(), 2);
  }
  const auto bomb = file.scratch.write(
      "bomb.gltf",
      fmt::format(
          R"({{"asset": {{"version": "2.0"}}, {}{}, "accessors": [{{"componentType": 5126, "type": "VEC3", "count": 2000000000}}]}})",
          one_node, strip_mesh));
  EXPECT_EQ(load_gltf(bomb).error().code, ErrorCode::too_large);
}

TEST(Gltf, a_damaged_file_is_refused_or_can_be_drawn) {
  ORRERY_NEEDS_DATA("gltf");
  const Scratch scratch;
  Random random{3};
  int refused = 0;
  Studio studio;
  for (const char* name : {"Box_Draco.glb", "RiggedSimple.glb", "AnimatedMorphCube.glb"}) {
    const std::string whole = read_file(data_path("gltf") / name).value();
    EXPECT_FALSE(load_gltf(scratch.write("cut.glb", whole.substr(0, whole.size() - 1))));
    for (int trial = 0; trial < 300; ++trial) {
      std::string bytes = whole;
      std::size_t at = random.below(bytes.size());
      if (trial % 2 == 0)
        at = std::min(bytes.find_first_of("0123456789", at % 2000), bytes.size() - 1);
      bytes[at] = static_cast<char>(trial % 2 == 0 ? '0' + random.below(10) : random.bits());
      const Result<GltfModel> model = load_gltf(scratch.write("damaged.glb", bytes));
      refused += model ? 0 : 1;
      if (!model) continue;
      studio.atlas.meshes().add("one", model->mesh);
      studio.begin({}, {16, 16}).set_lighting({.sun = {.shadows = false}});
      studio.frame.mesh({"one"});
      EXPECT_EQ(studio.picture().width(), 16);
    }
  }
  EXPECT_GT(refused, 200);
}

TEST(Gltf, the_folder_gives_each_model_by_its_stem_and_refuses_two_of_one) {
  const Scratch scratch;
  const std::string drop = read_file(source_path("examples/sprout/assets/meshes/drop.glb")).value();
  for (const char* name :
       {"meshes/gem.glb", "meshes/deep/Rock.GLB", "meshes/._gem.glb", "meshes/gem.txt"})
    scratch.write(name, drop);
  Assets assets(scratch / "");
  MeshShelf shelf;
  load_meshes(assets, shelf).value();
  EXPECT_EQ(shelf.names(), (std::vector<std::string>{"Rock", "cube", "gem", "plane", "sphere"}));
  scratch.write("meshes/deep/gem.gltf", drop);
  EXPECT_TRUE(
      contains(load_meshes(assets, shelf).error().message, R"(would both be the mesh "gem")"));
}

}  // namespace orrery::testing
