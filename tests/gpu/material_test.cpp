#include <orrery/app/presenter.hpp>
#include <orrery/core/file.hpp>
#include <orrery/gpu/gpu_renderer.hpp>
#include <orrery/raster/cpu_renderer.hpp>

#include "checked.hpp"
#include "materials.snippets.hpp"
#include "support/files.hpp"

namespace orrery::testing {

enum class Mood : std::uint8_t { calm, cross, wild };
struct Assorted {
  bool lit = false;
  Color color;
  Mood mood = Mood::calm;
  int count = 0;
  Vec2 place;
};
struct Lifted {
  Vec3 up;
};
struct Reserved {
  float sample = 0;
};

namespace {

/// While it lives, no program can be found.
class WithoutGlslc {
 public:
  WithoutGlslc() { setenv("PATH", "/nowhere", 1); }
  WithoutGlslc(const WithoutGlslc&) = delete;
  WithoutGlslc& operator=(const WithoutGlslc&) = delete;
  ~WithoutGlslc() { setenv("PATH", path_.c_str(), 1); }

 private:
  std::string path_ = std::getenv("PATH");
};

class Materials : public ::testing::Test {
 protected:
  using Define = std::function<Result<>(Scenes&)>;

  /// A white square with these components fills the picture.
  template <class... Components>
  RunningGame start(const Define& define, Components... components) {
    using namespace orrery::language;
    const Stage square = stage("square")
                             .space({{2, 2}, {}, {-1, -1}})
                             .rules([](Rules& rules) { rules.effect("doused", lasts(1s)); })
                             .spawn([=](Spawner spawner) {
                               spawner.spawn(Position{}, Look{.size = {2, 2}}, components...);
                             })
                             .scenes(define);
    return RunningGame::start(Game{{}, square}, {.asset_folder = folder}).value();
  }

  Image picture(RunningGame& game, Renderer& renderer) {
    return renderer.render(*presenter->paint(game, {8, 8}).value()).value();
  }

  /// As a new run of the game would draw "a.frag".
  template <class Inputs = Lifted>
  Color shown() {
    presenter.emplace();
    RunningGame game = start(
        [&](Scenes& scenes) {
          const Material<Inputs> material(scenes, "a.frag");
          errors.assign(material.errors().begin(), material.errors().end());
          return Looks().each(material.fed_by_component())(scenes);
        },
        Inputs{});
    const detail::LogCapture log;
    const Color color = picture(game, *gpu).at(4, 4);
    EXPECT_EQ(picture(game, cpu).at(4, 4), errors.empty() ? colors::white : colors::magenta);
    EXPECT_EQ(log.first_line().has_value(), !errors.empty());
    return color;
  }

  /// The first error of that text.
  std::string refusal(std::string_view glsl) {
    write("a.frag", glsl);
    EXPECT_EQ(shown(), colors::magenta);
    return errors.empty() ? "none" : errors[0].text();
  }

  void write(const std::string& name, std::string_view text) const {
    scratch.write((folder.filename() / name).string(), text);
  }
  [[nodiscard]] std::string path(const std::string& name) const { return folder / name; }

  Scratch scratch;
  std::filesystem::path folder = scratch / "-my \"assets\": $(x)";
  std::optional<Presenter> presenter{std::in_place};
  std::unique_ptr<GpuRenderer> gpu = GpuRenderer::open(checked_options()).value();
  CpuRenderer cpu;
  std::vector<Error> errors;
};

constexpr std::string_view green_glsl = "vec4 shade(vec2 uv) { return vec4(0, 1, 0, 1); }";

TEST_F(Materials, each_kind_of_input_and_the_time_reach_the_glsl_and_the_stand_in) {
  write("a.frag", R"(vec4 shade(vec2 uv) {
    if (uv.x < 0.25) return vec4(inputs.color.abg, 1);
    if (uv.x < 0.5) return vec4(inputs.place, inputs.lit ? inputs.color.r : 0.0, 1);
    return vec4(inputs.mood / 255.0, -inputs.count / 255.0, seconds, 1);
  })");
  const auto stand_in = [](const ShaderFragment& fragment) {
    const auto [inputs, seconds] = Material<Assorted>::fed(fragment);
    const auto byte = [](float number) { return static_cast<std::uint8_t>(std::lround(number)); };
    const Color color = inputs.color;
    if (fragment.uv.x < 0.25F) return Color{color.a, color.b, color.g};
    if (fragment.uv.x < 0.5F) {
      return Color{byte(inputs.place.x * 255), byte(inputs.place.y * 255),
                   byte(inputs.lit ? color.r : 0)};
    }
    return Color{static_cast<std::uint8_t>(inputs.mood), byte(-inputs.count), byte(seconds * 255)};
  };
  RunningGame game = start(
      [&](Scenes& scenes) {
        return Looks().each(Material<Assorted>(scenes, "a.frag", stand_in).fed_by_component())(
            scenes);
      },
      Assorted{true, rgba(0x01fdff83), Mood::wild, -77, {0.2F, 0.8F}});
  game.run(24).value();
  for (Renderer* renderer : std::initializer_list<Renderer*>{gpu.get(), &cpu}) {
    const Image image = picture(game, *renderer);
    EXPECT_EQ(image.at(0, 4), rgb(0x83fffd));
    EXPECT_EQ(image.at(2, 4), (Color{51, 204, 1}));
    EXPECT_EQ(image.at(6, 4), (Color{2, 77, 102}));
  }
}

TEST_F(Materials, a_painter_draws_one_by_itself_with_or_without_inputs) {
  write("a.frag", "vec4 shade(vec2 uv) { return vec4(inputs.up, 1); }");
  write("b.frag", "vec4 shade(vec2 uv) { return picture(uv).rgba * vec4(0, 1, 1, 1); }");
  RunningGame game = start([](Scenes& scenes) -> Result<> {
    scenes.add([a = Material<Lifted>(scenes, "a.frag"),
                b = Material<>(scenes, "b.frag")](Painting& painting) {
      a.draw(painting, {.position = {-0.5F, 0}}, {{0.2F, 0.4F, 0.6F}});
      b.draw(painting, {.position = {0.5F, 0}, .tint = rgb(0xff80ff)});
    });
    return {};
  });
  EXPECT_EQ(picture(game, *gpu).at(1, 4), (Color{51, 102, 153}));
  EXPECT_EQ(picture(game, *gpu).at(6, 4), rgb(0x0080ff));
}

TEST_F(Materials, the_glow_of_the_manual_follows_its_fuel_and_gives_way_under_an_effect) {
  const std::string page = read_file(source_path("docs/materials.md")).value();
  const std::size_t begin = page.find("```glsl") + 7;
  write("glow.frag", page.substr(begin, page.find("```", begin) - begin));
  RunningGame game = start(manual::materials::add_looks, manual::materials::Charcoal{0.5F});
  const double near = 1 - 2 * std::hypot(1.0 / 16, 1.0 / 16);
  const auto red_at = [&](double seconds) {
    return 255 * near * 0.5 * (0.9 + 0.1 * std::sin(9 * seconds));
  };
  EXPECT_NEAR(picture(game, *gpu).at(4, 4).r, red_at(0), 1);

  const Entity square =
      game.world().spawn(Position{0, 0, 1}, Look{.size = {2, 2}}, manual::materials::Charcoal{0});
  game.run(10, {.commands = {command(
                    ChangeEffect{.effect = "doused", .target = {.entities = {{square}}}})}})
      .value();
  EXPECT_EQ(picture(game, *gpu).at(4, 4), colors::white);
  game.run(60).value();
  EXPECT_NEAR(picture(game, *gpu).at(4, 4).r, red_at(70 / 60.0), 1);
}

TEST_F(Materials, an_error_names_its_file_and_line_and_the_material_is_magenta) {
  EXPECT_EQ(refusal("#version 450\n#include <orrery/gpu/sprite.glsl>\n\n"
                    "vec4 shade(vec2 uv) { return vec4(heat); }"),
            path("a.frag") + ":4: 'heat' : undeclared identifier");
  EXPECT_TRUE(contains(refusal("vec4 shade(vec2 uv) {\r\n return vec4(inputs.down, 1);\r\n}"),
                       "a.frag:2: 'down' : no such field"));
  write("parts/noise.glsl", "\n\nfloat noise() { return 1.0 }");
  EXPECT_TRUE(contains(refusal("#include \"parts/noise.glsl\""),
                       path("parts/noise.glsl") + ":3: syntax error"));
  EXPECT_TRUE(contains(refusal("\n#include \"none.glsl\""), "a.frag:2: '#include'"));
  EXPECT_TRUE(contains(refusal(""), "a.frag: it must define `vec4 shade(vec2 uv)`."));
  EXPECT_TRUE(contains(refusal(std::string_view("v\0e\0c\0", 6)), "Save it as UTF-8"));
  for (const std::string more :
       {"layout(binding = 7) uniform sampler2D more;", "layout(location = 5) in float more;",
        "layout(push_constant) uniform More { float more; };"}) {
    EXPECT_TRUE(contains(refusal("\n" + more + std::string(green_glsl)),
                         "a.frag:2: a material may declare no"));
  }

  write("a.frag", green_glsl);
  EXPECT_EQ(shown<Reserved>(), colors::magenta);
  EXPECT_TRUE(contains(errors.at(0).text(), "a name that GLSL keeps for itself"));
  std::filesystem::remove(path("a.frag"));
  EXPECT_EQ(shown(), colors::magenta);
  EXPECT_EQ(errors.at(0).code, ErrorCode::not_found);
}

TEST_F(Materials, once_compiled_it_needs_no_glslc_until_its_content_changes) {
  write("level.glsl", "const float level = 0.2;");
  const std::string glsl =
      "#include \"level.glsl\"\nvec4 shade(vec2 uv) { return vec4(level, 0, 0, 1); }\n";
  write("a.frag", glsl);
  EXPECT_EQ(shown(), rgb(0x330000));
  {
    const WithoutGlslc without;
    EXPECT_EQ(shown(), rgb(0x330000));
    write("a.frag",
          "\xef\xbb\xbf" + std::string(glsl).insert(glsl.find('\n'), "\r"));  // as Windows saves it
    EXPECT_EQ(shown(), rgb(0x330000));
    EXPECT_EQ(shown<Assorted>(), colors::magenta);
    write("level.glsl", "const float level = 0.4;");
    EXPECT_EQ(shown(), colors::magenta);
    EXPECT_TRUE(contains(errors.at(0).text(), "apt install glslc"));
  }
  EXPECT_EQ(shown(), rgb(0x660000));

  const std::string compiled = read_file(path("a.frag.compiled")).value();
  write("a.frag.compiled", compiled.substr(0, compiled.size() / 2));
  EXPECT_EQ(shown(), rgb(0x660000));

  const WithoutGlslc without;
  std::filesystem::remove(path("a.frag"));
  std::filesystem::remove(path("level.glsl"));
  EXPECT_EQ(shown(), rgb(0x660000));
  write("a.frag.compiled", compiled.substr(0, compiled.size() / 2));
  EXPECT_EQ(shown(), colors::magenta);
  EXPECT_TRUE(contains(errors.at(0).text(), "a.frag.compiled: it is damaged"));
}

}  // namespace
}  // namespace orrery::testing
