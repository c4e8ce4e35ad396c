// Merges, lights and lays the pixel layers of a Frame and its insets.
#pragma once

#include <array>

#include <orrery/frame/detail/draw_plan.hpp>
#include <orrery/frame/pixels/detail/plan.hpp>
#include <orrery/gpu/detail/uploads.hpp>

namespace orrery::gpu {

/// The pixels of posed paintings, in one buffer. Each stays until that is full.
class ResidentSpecks {
 public:
  using Painting = std::shared_ptr<const PosedPainting::Contents>;

  /// Sees to it that all those of the layers are there.
  Result<> update(std::span<const PixelLayer* const> layers, Uploader& uploader);
  [[nodiscard]] std::uint32_t first_of(const Painting& painting) const {
    return kept_.at(painting.get()).first;
  }
  [[nodiscard]] const Buffer& buffer() const { return *buffer_; }

 private:
  struct Kept {
    std::weak_ptr<const PosedPainting::Contents> painting;
    std::uint32_t first = 0;
  };
  /// Gives those a place that have none, and lists them.
  void place(std::span<const PixelLayer* const> layers);

  std::unique_ptr<Buffer> buffer_;
  std::size_t used_ = 0;
  std::map<const PosedPainting::Contents*, Kept> kept_;
  std::vector<const PosedPainting::Contents*> fresh_;
};

class PixelPass {
 public:
  explicit PixelPass(Device& device) : device_(device) {}

  Result<> prepare(const DrawPlan& plan, Uploader& uploader);
  /// Before the picture's pass.
  Result<> compute();
  /// In that pass, once for each stretch that has a layer, in order.
  Result<> lay_next(Pass& pass, const Stretch& stretch);
  /// Between rounds.
  void forget_unused();

 private:
  /// The device's copy of a raster, and ours of what it holds.
  struct Rows {
    Result<> update(std::span<const std::byte> wanted, std::size_t row_bytes, Uploader& uploader);

    std::unique_ptr<Buffer> buffer;
    std::vector<std::byte> sent;
  };
  struct Slot {
    Rows raster;
    Rows veil;
    std::unique_ptr<Buffer> setup;
    std::unique_ptr<Buffer> lamps;
    std::unique_ptr<Buffer> words;
    std::unique_ptr<Buffer> draws;
    std::unique_ptr<Buffer> parts;
    std::unique_ptr<Buffer> planes;  ///< see pixel_planes.glsl
    std::uint32_t groups = 0;        ///< that the specks take
  };

  Result<> prepare(const PixelLayer& layer, Slot& slot, Uploader& uploader);

  Device& device_;
  std::vector<const PixelLayer*> layers_;
  std::vector<Slot> slots_;
  std::size_t laid_ = 0;
  ResidentSpecks specks_;
  std::unique_ptr<Buffer> grain_;
  std::array<std::unique_ptr<Pipeline>, 6> steps_;
  std::array<std::unique_ptr<Pipeline>, 2> layings_;  ///< alone, and over meshes
};

}  // namespace orrery::gpu
