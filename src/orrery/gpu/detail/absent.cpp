// In place of this module where ORRERY_WITH_GPU is off. No GpuRenderer is ever made.
#include <orrery/gpu/gpu_renderer.hpp>

namespace orrery {
namespace {

Error no_gpu() { return {ErrorCode::unavailable, "this game was built without ORRERY_WITH_GPU."}; }

}  // namespace

struct GpuRenderer::Parts {
  GpuWork work;
};

Result<std::unique_ptr<GpuRenderer>> GpuRenderer::open(const GpuOptions& /*options*/) {
  return no_gpu();
}

GpuRenderer::~GpuRenderer() = default;
std::string GpuRenderer::name() const { return {}; }
void GpuRenderer::forget_unused() {}
const GpuWork& GpuRenderer::work() const { return parts_->work; }
Result<> GpuRenderer::render_into(const Frame& /*frame*/, Image& /*picture*/) { return no_gpu(); }
Result<Presented> GpuRenderer::present(const Frame& /*frame*/,
                                       std::chrono::microseconds /*patience*/) {
  return no_gpu();
}

}  // namespace orrery
