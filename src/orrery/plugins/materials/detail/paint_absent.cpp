// Where ORRERY_WITH_GPU is off, only a material's stand-in can run, so none is compiled.
#include <orrery/plugins/materials/detail/paint_store.hpp>

namespace orrery::detail {

std::shared_ptr<const CompiledMaterial> MaterialStore::get(const std::filesystem::path& path,
                                                           std::string_view /*inputs*/) {
  constexpr std::uint32_t spirv_magic = 0x07230203;
  auto& kept = kept_[{path, 0, 0}];
  if (!kept) kept = std::make_shared<const CompiledMaterial>(CompiledMaterial{{spirv_magic}});
  return kept;
}

}  // namespace orrery::detail
