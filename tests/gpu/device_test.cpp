#include <orrery/gpu/detail/device.hpp>

#include <array>
#include <cstring>

#include <cover.frag.hpp>
#include <cover.vert.hpp>
#include <gpu/checked.hpp>

namespace orrery::testing {
namespace {

/// The colour left by covers drawn in this order, each of red, green, blue and depth.
Color after_covers(gpu::Device& device, gpu::DepthUse depth, std::span<const Vec4> covers) {
  const auto pipeline =
      device.make_pipeline({shaders::cover_vert, shaders::cover_frag, {}, sizeof(Vec4), depth})
          .value();
  const auto color_target = device.make_texture({gpu::TextureUsage::color_target, {2, 2}}).value();
  const auto depth_target = device.make_texture({gpu::TextureUsage::depth_target, {2, 2}}).value();
  constexpr std::array<std::uint16_t, 4> triangle{0, 1, 2};
  const auto indices = device.make_buffer(gpu::BufferUsage::index, sizeof triangle).value();
  device.begin().value();
  std::memcpy(device.write(*indices, sizeof triangle)->data(), triangle.data(), sizeof triangle);
  gpu::Pass& pass = device.begin_pass({color_target.get(), *depth_target});
  pass.set_pipeline(*pipeline);
  pass.set_index_buffer(*indices, gpu::IndexWidth::bits16);
  for (const Vec4& cover : covers) {
    pass.set_constants(std::as_bytes(std::span(&cover, 1)));
    pass.draw_indexed(3, 0);
  }
  pass.end();
  const std::span<const Color> pixels = device.read(*color_target).value();
  device.submit(nullptr).value();
  device.wait(gpu::forever).value();
  return pixels[0];
}

TEST(Device, the_depth_buffer_keeps_the_nearest_of_what_writes_to_it) {
  const auto device = gpu::open_vulkan_device(checked_options()).value();
  constexpr std::array<Vec4, 3> covers{{{1, 0, 0, 0.5F}, {0, 1, 0, 0.25F}, {0, 0, 1, 0.75F}}};
  EXPECT_TRUE(after_covers(*device, gpu::DepthUse::test_and_write, covers) == rgb(0x00ff00));
  EXPECT_TRUE(after_covers(*device, gpu::DepthUse::test, covers) == rgb(0x0000ff));
}

TEST(Device, is_chosen_by_a_part_of_its_name) {
  const std::string name = gpu::open_vulkan_device({}).value()->name();
  setenv("ORRERY_GPU", "no such card", 1);
  const auto refused = gpu::open_vulkan_device({});
  setenv("ORRERY_GPU", name.substr(0, 5).c_str(), 1);
  const auto chosen = gpu::open_vulkan_device({});
  unsetenv("ORRERY_GPU");
  EXPECT_EQ(chosen.value()->name(), name);
  EXPECT_NE(refused.error().message.find("is not what ORRERY_GPU names"), std::string::npos);
}

TEST(Device, the_validation_layer_is_really_listening) {
  std::string messages;
  const auto note = [&](std::string_view message) { messages += message; };
  const auto device =
      gpu::open_vulkan_device({.validate = true, .on_validation_message = note}).value();
  const auto buffer = device->make_buffer(gpu::BufferUsage::storage, 64).value();
  device->begin().value();
  device->write(*buffer, 64).value();
  device->write(*buffer, 64).value();  // twice in a round, with no barrier between
  EXPECT_NE(messages.find("WRITE-AFTER-WRITE"), std::string::npos) << messages;
}

}  // namespace
}  // namespace orrery::testing
