orrery_module(gpu HEAVY PUBLIC orrery::frame PART GPU PART_LIBRARIES ${CMAKE_DL_LIBS})
if(NOT ORRERY_WITH_GPU)
  return()
endif()
# volk loads Vulkan at run time, so a game starts on a machine that has none.
find_path(ORRERY_VOLK_FOLDER volk.c REQUIRED)
find_path(ORRERY_VULKAN_FOLDER vulkan/vulkan.h REQUIRED)
target_include_directories(orrery_gpu SYSTEM PRIVATE ${ORRERY_VOLK_FOLDER} ${ORRERY_VULKAN_FOLDER})
orrery_shaders(orrery_gpu detail/quad.vert detail/quad.frag detail/mesh.vert detail/mesh.frag
  detail/shadow.vert detail/shadow.frag detail/layer.vert detail/layer.frag
  detail/hard_layer.frag detail/filled_layer.frag detail/relief.vert
  detail/backdrop.comp detail/hard_backdrop.comp
  detail/pixel_merge.comp detail/pixel_shade.comp detail/pixel_layer.frag)
