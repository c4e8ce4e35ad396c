// The CPU renderer: the reference for every other, and the fallback where there is no Vulkan.
#pragma once

#include <memory>

#include <orrery/frame/renderer.hpp>

namespace orrery {

/// Gives the same pixels whatever the processor, vector width or number of threads. It never fails.
class CpuRenderer final : public Renderer {
 public:
  CpuRenderer();
  ~CpuRenderer() override;

  [[nodiscard]] std::string name() const override { return "CPU"; }
  Result<> render_into(const Frame& frame, Image& picture) override;

 private:
  class Bands;
  std::unique_ptr<Bands> bands_;
};

}  // namespace orrery
