// A graphics device, in the shape of WebGPU's. Nothing above this names a graphics API.
//
// Work goes in rounds: `begin`, writes, passes, reads, `submit`. One round is in flight at most, so
// between `begin` and its first use in the new round, any resource may be destroyed. The device
// places all barriers.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <variant>

#include <orrery/core/result.hpp>
#include <orrery/frame/mesh.hpp>
#include <orrery/gpu/options.hpp>

namespace orrery::gpu {

using Timeout = std::chrono::nanoseconds;
inline constexpr Timeout forever = Timeout::max();

/// Each must be destroyed before its device.
class Resource {
 public:
  Resource() = default;
  Resource(const Resource&) = delete;
  Resource& operator=(const Resource&) = delete;
  virtual ~Resource() = default;
};

enum class BufferUsage { storage, uniform, index };
enum class IndexWidth { bits16, bits32 };

class Buffer : public Resource {
 public:
  [[nodiscard]] virtual std::size_t size() const = 0;
};

enum class TextureUsage {
  sampled,       ///< RGBA8 layers that shaders read
  picture,       ///< the same with one layer, which shaders take as no array
  color_target,  ///< RGBA8
  depth_target,
  computed,  ///< RGBA8, that a computation writes and shaders then read
};

struct TextureDescription {
  TextureUsage usage = TextureUsage::sampled;
  Int2 size;
  int layers = 1;
  int levels = 1;
  int samples = 1;
  bool srgb = false;
};

class Texture : public Resource {
 public:
  [[nodiscard]] virtual const TextureDescription& description() const = 0;
};

struct Sampling {
  MapEdge across = MapEdge::repeat;
  MapEdge down = MapEdge::repeat;
  bool smooth = true;     ///< when it enlarges
  bool compares = false;  ///< it gives the share of depths that are no nearer than the one asked

  friend auto operator<=>(const Sampling&, const Sampling&) = default;
};

struct SampledTexture {
  const Texture* texture = nullptr;
  Sampling sampling;
};

enum class BindingType {
  storage_buffer,
  uniform_buffer,
  texture,
  sampled_texture,
  written_texture
};
using Binding = std::variant<const Buffer*, const Texture*, SampledTexture>;

/// A fragment passes the test when it is no farther than what is there.
enum class DepthUse { ignore, test, test_and_write, overwrite };
/// Colours are premultiplied. With `keep` the pass has a colour target, and with `none` it has not.
enum class ColorUse { blend, replace, keep, none };
/// A front is anticlockwise as seen.
enum class Culling { none, back, front };

/// Triangles with no vertex buffers, or a computation.
struct PipelineDescription {
  std::span<const std::uint32_t> vertex_shader;
  std::span<const std::uint32_t> fragment_shader;  ///< empty to write depths alone
  std::span<const BindingType> bindings;
  std::uint32_t constant_bytes = 0;
  DepthUse depth = DepthUse::ignore;
  ColorUse color = ColorUse::blend;
  Culling culling = Culling::none;
  int samples = 1;
  std::uint32_t variant = 0;                      ///< the shaders' constant 0, if they have one
  std::span<const std::uint32_t> compute_shader;  ///< in place of the other two
};

class Pipeline : public Resource {};

/// The colour is cleared to `clear`, and the depth to the farthest.
struct PassDescription {
  Texture* color = nullptr;
  Texture& depth;
  Vec4 clear;
  bool read_later = false;  ///< by shaders, both of them
};

class Pass {
 public:
  virtual void set_pipeline(const Pipeline& pipeline) = 0;
  // These two follow `set_pipeline`.
  virtual Result<> set_bindings(std::span<const Binding> bindings) = 0;
  virtual void set_constants(std::span<const std::byte> constants) = 0;
  /// What follows is drawn only within `area`, which must lie in the target. At first it is all.
  virtual void set_clip(const PixelRect& area) = 0;
  virtual void set_index_buffer(const Buffer& indices, IndexWidth width) = 0;
  virtual void draw_indexed(std::uint32_t index_count, std::uint32_t base_vertex) = 0;
  virtual void draw_instances(std::uint32_t first_index, std::uint32_t index_count,
                              std::uint32_t first_instance, std::uint32_t instance_count) = 0;
  virtual void end() = 0;

 protected:
  ~Pass() = default;
};

struct Limits {
  int texture_side = 0;
  int texture_layers = 0;
  std::size_t buffer_bytes = 0;
};

class Device : public Resource {
 public:
  [[nodiscard]] virtual std::string name() const = 0;
  [[nodiscard]] virtual Limits limits() const = 0;

  // These fail with `too_large` beyond the limits or the memory.
  virtual Result<std::unique_ptr<Buffer>> make_buffer(BufferUsage usage, std::size_t size) = 0;
  virtual Result<std::unique_ptr<Texture>> make_texture(const TextureDescription& description) = 0;
  virtual Result<std::unique_ptr<Pipeline>> make_pipeline(
      const PipelineDescription& description) = 0;

  /// Whether the last round finished in time.
  virtual Result<bool> wait(Timeout timeout) = 0;
  /// Waits for the last round, however long, and starts one.
  virtual Result<> begin() = 0;
  // These two give memory to be filled before `submit`. Write each byte once in a round.
  virtual Result<std::span<std::byte>> write(Buffer& buffer, std::size_t size,
                                             std::size_t offset = 0) = 0;
  virtual Result<std::span<Color>> write(Texture& texture, int layer, int level,
                                         const PixelRect& area) = 0;
  /// Copies all of one texture into the first layers of another of the same size.
  virtual void copy(Texture& from, Texture& to) = 0;
  virtual Pass& begin_pass(const PassDescription& description) = 0;
  /// Between passes: runs a computation in groups of 8 by 8 over the target, which is among its
  /// bindings.
  virtual Result<> compute(const Pipeline& pipeline, std::span<const Binding> bindings,
                           Texture& target) = 0;
  /// The same over buffers, in at least that many groups, which may be laid out in rows.
  virtual Result<> compute(const Pipeline& pipeline, std::span<const Binding> bindings,
                           std::uint32_t groups) = 0;
  /// Names the work since the last call, for `take_laps`. The name must outlive the round.
  virtual void end_lap(std::string_view name) = 0;
  /// Memory that holds the pixels from the end of this round until the next `begin`.
  virtual Result<std::span<const Color>> read(Texture& texture) = 0;
  /// With a texture, which needs a successful `acquire`, also shows it in the window.
  virtual Result<> submit(Texture* shown) = 0;

  /// Whether the window can take a picture. Call it after a successful `wait`. `size` is the
  /// window's, as the caller knows it.
  virtual Result<bool> acquire(Int2 size, Timeout timeout) = 0;
};

Result<std::unique_ptr<Device>> open_vulkan_device(const GpuOptions& options);

}  // namespace orrery::gpu
