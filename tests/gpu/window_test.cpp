// Presents to a real window on a private X server, and reads the server's own frame buffer.
#include <SDL.h>
#include <SDL_vulkan.h>

#include <gpu/checked.hpp>
#include <orrery/gpu/gpu_renderer.hpp>
#include <raster/scenes.hpp>
#include <support/display.hpp>

namespace orrery::testing {
namespace {

class GpuWindow : public ::testing::Test {
 protected:
  static constexpr Int2 screen{400, 300};

  void SetUp() override {
    ASSERT_EQ(SDL_VideoInit("x11"), 0) << SDL_GetError();
    window = SDL_CreateWindow("test", 0, 0, 320, 200, SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE);
    ASSERT_NE(window, nullptr) << SDL_GetError();

    std::array<const char*, 16> names{};
    unsigned count = names.size();
    ASSERT_TRUE(SDL_Vulkan_GetInstanceExtensions(window, &count, names.data()));
    GpuOptions options = checked_options();
    options.window = WindowSurface{{names.begin(), names.begin() + count},
                                   [&](VkInstance instance) -> Result<VkSurfaceKHR> {
                                     VkSurfaceKHR surface = nullptr;
                                     if (SDL_Vulkan_CreateSurface(window, instance, &surface))
                                       return surface;
                                     return Error{ErrorCode::unavailable, SDL_GetError()};
                                   }};
    renderer = GpuRenderer::open(options).value();
  }

  void TearDown() override {
    renderer.reset();
    if (window) SDL_DestroyWindow(window);
    SDL_VideoQuit();
  }

  /// The top left of the screen.
  Image on_screen(Int2 size) const {
    const std::string bytes = display.pixels();
    Image image(screen);
    const char* byte = bytes.data();
    for (Color& pixel : image.pixels()) {
      pixel = {static_cast<std::uint8_t>(byte[2]), static_cast<std::uint8_t>(byte[1]),
               static_cast<std::uint8_t>(byte[0])};
      byte += 4;
    }
    return image.cropped({{}, size});
  }

  /// Presents `image`, at its own size, until the screen shows `expected`.
  bool comes_to_show(const Image& image, const Image& expected) {
    atlas.add("image", image);
    begin_in_pixels(frame, atlas, image.size());
    frame.sprite({.image = "image", .size = to_vec2(image.size()), .pivot = pivots::bottom_left});
    frame.finish();
    return eventually([&] {
      SDL_PumpEvents();
      return renderer->present(frame).value() == Presented::shown &&
             on_screen(expected.size()) == expected;
    });
  }
  bool comes_to_show(const Image& image) { return comes_to_show(image, image); }

  VirtualDisplay display{screen.x, screen.y};
  SDL_Window* window = nullptr;
  std::unique_ptr<GpuRenderer> renderer;
  Atlas atlas;
  Frame frame;
};

TEST_F(GpuWindow, shows_frames_through_resizes_hiding_and_screenshots) {
  EXPECT_TRUE(comes_to_show(noise_image({320, 200}, 1)));

  for (const Int2 size : {Int2{390, 290}, Int2{50, 70}, Int2{200, 100}}) {
    SDL_SetWindowSize(window, size.x, size.y);
    EXPECT_TRUE(comes_to_show(noise_image(size, 2))) << size.x;
  }
  EXPECT_TRUE(comes_to_show(Image({20, 10}, rgb(0x336699)), Image({200, 100}, rgb(0x336699))))
      << "a frame of another size is stretched";
  SDL_SetWindowSize(window, 300, 150);
  EXPECT_TRUE(comes_to_show(Image({20, 10}, rgb(0x996633)), Image({300, 150}, rgb(0x996633))))
      << "the swapchain itself notices a resize";
  SDL_SetWindowSize(window, 200, 100);

  frame.begin(atlas, {0, 0});
  frame.finish();
  EXPECT_EQ(renderer->present(frame).value(), Presented::skipped);

  SDL_HideWindow(window);
  frame.begin(atlas, {200, 100});
  frame.finish();
  for (int i = 0; i < 10; ++i) EXPECT_TRUE(renderer->present(frame, {}));
  SDL_ShowWindow(window);
  SDL_SetWindowPosition(window, 0, 0);
  const Image shown = noise_image({200, 100}, 3);
  EXPECT_TRUE(comes_to_show(shown));

  // A second renderer, with no window, must not disturb the first.
  frame.begin(atlas, {33, 44});
  frame.set_background(rgb(0xabcdef));
  frame.finish();
  EXPECT_TRUE(GpuRenderer::open(checked_options()).value()->render(frame).value() ==
              Image({33, 44}, rgb(0xabcdef)));
  EXPECT_TRUE(renderer->render(frame).value() == Image({33, 44}, rgb(0xabcdef)));
  EXPECT_TRUE(on_screen(shown.size()) == shown);
  SDL_SetWindowSize(window, 120, 80);
  EXPECT_TRUE(comes_to_show(noise_image({120, 80}, 4)));
}

}  // namespace
}  // namespace orrery::testing
