// Compiled materials, kept by their content: for the run, and in NAME.compiled beside each source.
#pragma once

#include <map>
#include <memory>

#include <orrery/plugins/materials/detail/paint_glslc.hpp>

namespace orrery::detail {

class MaterialStore {
 public:
  /// It reads the source every time, and compiles only what it has not seen. New errors are
  /// reported. The result lives as long as the store, since a frame may still hold its code.
  std::shared_ptr<const CompiledMaterial> get(const std::filesystem::path& path,
                                              std::string_view inputs);

 private:
  /// The path, and the hashes of the prelude and the source.
  using Key = std::tuple<std::filesystem::path, std::uint64_t, std::uint64_t>;
  std::map<Key, std::shared_ptr<const CompiledMaterial>> kept_;
};

}  // namespace orrery::detail
