#include <orrery/gpu/gpu_renderer.hpp>

#include <algorithm>

#include <orrery/core/jobs.hpp>
#include <orrery/core/trace.hpp>
#include <orrery/gpu/detail/frame_pass.hpp>

namespace orrery {
namespace {

void copy_picture(std::span<const Color> from, std::span<Color> into, bool opaque) {
  constexpr std::size_t piece = 1 << 16;
  parallel_for((from.size() + piece - 1) / piece, [&](std::size_t index) {
    const auto part = from.subspan(index * piece, std::min(piece, from.size() - index * piece));
    if (opaque) {
      std::ranges::copy(part, &into[index * piece]);
    } else {
      std::ranges::transform(part, &into[index * piece], straightened);
    }
  });
}

}  // namespace

struct GpuRenderer::Parts {
  explicit Parts(std::unique_ptr<gpu::Device> opened) : device(std::move(opened)), pass(*device) {}

  std::unique_ptr<gpu::Device> device;
  gpu::FramePass pass;
};

Result<std::unique_ptr<GpuRenderer>> GpuRenderer::open(const GpuOptions& options) {
  ORRERY_TRY_ASSIGN(auto device, gpu::open_vulkan_device(options));
  return std::unique_ptr<GpuRenderer>(new GpuRenderer(std::make_unique<Parts>(std::move(device))));
}

GpuRenderer::GpuRenderer(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

GpuRenderer::~GpuRenderer() {
  // If this fails the device is lost, and is using nothing.
  [[maybe_unused]] const Result<bool> finished = parts_->device->wait(gpu::forever);
}

std::string GpuRenderer::name() const { return parts_->device->name(); }

void GpuRenderer::forget_unused() {
  if (parts_->device->wait(gpu::forever)) parts_->pass.forget_unused();
}

const GpuWork& GpuRenderer::work() const { return parts_->pass.work(); }

Result<> GpuRenderer::render_into(const Frame& frame, Image& picture) {
  const ProfileZone zone("gpu.render");
  if (frame.size().x == 0 || frame.size().y == 0) {
    picture = Image(frame.size());
    return {};
  }
  gpu::Device& device = *parts_->device;
  ORRERY_TRY(device.begin());
  const Result<gpu::Texture*> drawn = parts_->pass.record(frame);
  const Result<std::span<const Color>> pixels = drawn ? device.read(**drawn) : drawn.error();
  ORRERY_TRY(device.submit(nullptr));
  ORRERY_TRY(pixels);
  {
    const ProfileZone waiting("gpu.wait");
    ORRERY_TRY(device.wait(gpu::forever));
  }
  if (picture.size() != frame.size()) picture = Image(frame.size());
  copy_picture(*pixels, picture.pixels(), frame.background().a == 255);
  return {};
}

Result<Presented> GpuRenderer::present(const Frame& frame, std::chrono::microseconds patience) {
  const ProfileZone zone("gpu.present");
  if (frame.size().x == 0 || frame.size().y == 0) return Presented::skipped;
  using Clock = std::chrono::steady_clock;
  const auto deadline =
      Clock::now() + std::min<std::chrono::microseconds>(patience, std::chrono::hours(1));
  const auto time_left = [&] { return std::max<gpu::Timeout>(deadline - Clock::now(), {}); };
  gpu::Device& device = *parts_->device;
  ORRERY_TRY_ASSIGN(const bool idle, device.wait(time_left()));
  if (!idle) return Presented::skipped;
  ORRERY_TRY_ASSIGN(const bool ready, device.acquire(frame.size(), time_left()));
  if (!ready) return Presented::skipped;
  ORRERY_TRY(device.begin());
  const Result<gpu::Texture*> drawn = parts_->pass.record(frame);
  ORRERY_TRY(device.submit(drawn ? *drawn : nullptr));
  ORRERY_TRY(drawn);
  return Presented::shown;
}

}  // namespace orrery
