// The moving picture in the README: the sandbox is wrecked, and R is held until it is whole.
#include <orrery/codec/json.hpp>
#include <orrery/frame/movie.hpp>
#include <orrery/raster/cpu_renderer.hpp>
#include <orrery/testing.hpp>

#include "support/pictures.hpp"

namespace orrery::matter_test {

TEST(Rewinding, shows_the_pictures_of_the_way_there_and_is_the_readmes_movie) {
  Game sandbox = define_game();
  read_json(R"({"bare": true})", sandbox.options->ref()).value();
  RunningGame game = RunningGame::start(sandbox, {.asset_folder = ORRERY_ASSETS}).value();
  Play play(game, {.script = load_script("demo.yaml", game).value()});
  const auto picture = [&](bool bare) {
    return CpuRenderer()
        .render(*(bare ? play.paint_tick({640, 360}) : play.paint({640, 360})).value())
        .value();
  };
  constexpr Tick first = 254;
  constexpr auto a_frame = std::chrono::microseconds(50'000);
  while (game.tick() < first) play.step().value();
  picture(true);
  play.view().feeds[0].camera.center.x -= 4;
  std::vector<Image> frames{picture(true)};
  while (game.tick() < first + 130) {
    play.pass(a_frame).value();
    frames.push_back(picture(false));
  }
  EXPECT_NE(frames.back(), frames[0]);
  play.press(Key::r);
  while (game.tick() > first + 6 && frames.size() < 200) {
    play.pass(a_frame).value();
    frames.push_back(picture(false));
  }
  play.release(Key::r);
  EXPECT_LE(game.tick(), first + 6);
  play.seek(first).value();
  EXPECT_EQ(picture(true), frames[0]);

  const std::string movie = encode_movie(frames, 20).value();
  EXPECT_EQ(decode_image(movie).value(), frames[0]);
  EXPECT_FALSE(encode_movie({}, 20));
  const std::filesystem::path path = testing::source_path("docs/pictures/rewind.png");
  if (std::getenv("ORRERY_WRITE_PICTURES") != nullptr) write_file(path, movie).value();
  EXPECT_EQ(load_image(path).value(), frames[0]);
}

}  // namespace orrery::matter_test
